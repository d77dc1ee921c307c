"""Paint outlines and lines with FreeType's rasteriser, at a fraction of the cost of an SVG."""

from array import array
from ctypes import byref, c_short, c_ubyte, pointer
from functools import cache
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

import freetype as ft  # type: ignore[import-untyped]
from PIL import Image, ImageChops

from beetle_kiosk.creatures.drawn.geometry import Line
from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.palette import Colour, mix
from beetle_kiosk.media.svg import ViewBox

_FINE = 64
"""FreeType's units to a pixel."""
_STRIP = 512
"""In pixels. FreeType may refuse a row that is wider."""
_BLENDS = 16
"""The levels from one of a plate's colours to the next."""


class Mark(NamedTuple):
    """Lines of one width with round ends or, with no width, all that they enclose."""

    lines: list[Line]
    paint: Colour
    width: float = 0


class Plate:
    """An image in shades of one colour. At a byte a pixel, it is quick to paint and to encode."""

    def __init__(self, shades: tuple[Colour, ...], view: ViewBox, size: Size) -> None:
        """Only the first shade may touch the clear ground."""
        self._shades = tuple(sorted(set(shades), key=lambda each: dist(each, shades[0])))
        self._corner, self._zoom = complex(*view[:2]), _FINE * size[0] / view[2]
        self._levels = Image.new("L", size)

    def paint(self, marks: list[Mark], within: Image.Image | None = None) -> None:
        for mark in (each for each in marks if each.lines):
            for mask, box in self._masks(mark):
                clipped = ImageChops.darker(mask, within.crop(box)) if within else mask
                self.fill(clipped, mark.paint, box[:2])

    def fill(self, mask: Image.Image, paint: Colour, corner: tuple[int, int] = (0, 0)) -> None:
        self._levels.paste(_BLENDS * (1 + self._shades.index(paint)), corner, mask)

    def inside(self, ring: Line, edge: float) -> Image.Image:
        """A mask of what a ring encloses, clear of an outline that wide."""
        inside = Image.new("L", self._levels.size)
        for level, width in ((255, 0), (0, edge)):
            for mask, box in self._masks(Mark([(*ring, ring[0])], self._shades[0], width)):
                inside.paste(level, box, mask)
        return inside

    def finished(self) -> Image.Image:
        """As a palette image."""
        self._levels.putpalette(_palette(self._shades), "RGBA")
        return self._levels

    def _masks(self, mark: Mark) -> list[tuple[Image.Image, tuple[int, int, int, int]]]:
        # A dot needs two points, for its round ends to show.
        lines = [line if line[1:] else (line[0], line[0] + 2 / self._zoom) for line in mark.lines]
        points = [(point - self._corner) * self._zoom for line in lines for point in line]
        xy = array("l", [int(each) for point in points for each in (point.real, point.imag)])
        outline = _outline(xy, array("h", [end - 1 for end in accumulate(map(len, lines))]))
        if mark.width:
            outline = _stroked(outline, round(mark.width * self._zoom / 2))
        else:
            outline.flags = ft.FT_OUTLINE_EVEN_ODD_FILL
        ft.FT_Outline_Get_CBox(byref(outline), byref(box := ft.FT_BBox()))
        left, top, right = box.xMin // _FINE, box.yMin // _FINE, box.xMax // _FINE + 1
        ft.FT_Outline_Translate(byref(outline), ft.FT_Pos(-left * _FINE), ft.FT_Pos(-top * _FINE))
        masks, high = [], box.yMax // _FINE + 1 - top
        for x in range(left, right, _STRIP):
            pixels = bytearray((wide := min(_STRIP, right - x)) * high)
            start = pointer(c_ubyte.from_buffer(pixels))
            bitmap = ft.FT_Bitmap(high, wide, -wide, start, 256, ft.FT_PIXEL_MODE_GRAY)
            ft.FT_Outline_Get_Bitmap(ft.get_handle(), byref(outline), byref(bitmap))
            ft.FT_Outline_Translate(byref(outline), ft.FT_Pos(-wide * _FINE), ft.FT_Pos(0))
            mask = Image.frombuffer("L", (wide, high), pixels, "raw", "L", 0, 1)
            masks.append((mask, (x, top, x + wide, top + high)))
        return masks


@cache
def _palette(shades: tuple[Colour, ...]) -> bytes:
    levels = [(*shades[0], 255 * n // _BLENDS) for n in range(_BLENDS + 1)]
    for one, other in pairwise(shades):
        levels += [(*mix(one, other, n / _BLENDS), 255) for n in range(1, _BLENDS + 1)]
    return b"".join(map(bytes, levels))


def _outline(xy: "array[int]", ends: "array[int]") -> ft.FT_Outline:
    corners = bytearray([ft.FT_CURVE_TAG_ON]) * (len(xy) // 2)
    buffers = (ft.FT_Vector, xy), (c_ubyte, corners), (c_short, ends)
    starts = (pointer(kind.from_buffer(each)) for kind, each in buffers)
    return ft.FT_Outline(len(ends), len(corners), *starts)


def _stroked(lines: ft.FT_Outline, radius: int) -> ft.FT_Outline:
    stroker = ft.Stroker()
    stroker.set(radius, ft.FT_STROKER_LINECAP_ROUND, ft.FT_STROKER_LINEJOIN_ROUND, 0)
    stroker.parse_outline(ft.Outline(lines), True)
    points, rings = stroker.get_counts()
    room = _outline(array("l", [0, 0]) * (points + 1), array("h", [0]) * (rings + 1))
    room.n_points = room.n_contours = 0
    stroker.export(ft.Outline(room))
    return room

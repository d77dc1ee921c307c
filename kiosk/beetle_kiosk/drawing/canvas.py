"""Something to paint on, with the same calls for smooth colour and for sharp black and white."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, floor

from PIL import Image, ImageDraw

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import deflated, image_bytes, image_cache
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import INK, PAPER, Colour, pale
from beetle_kiosk.drawing.text import ITALIC, PLAIN, Align, Face, TextLayout, layout_text

Point = tuple[float, float]

_FINE = 4
"""Curves are drawn this many times too large, and shrunk."""
_ALL_OR_NOTHING = [0] * 128 + [255] * 128


class Canvas:
    """An image, with the shapes and text that can be painted on it."""

    def __init__(self, size: Size, medium: Medium, ground: Colour | None = PAPER) -> None:
        """With no ground, the canvas is clear."""
        self.medium, self.box = medium, Box(0, 0, *size)
        self.ground = ground or PAPER
        self.ink = INK if pale(self.ground) else PAPER
        self._mode = "RGBA" if ground is None else "RGB" if medium.colour else "L"
        self.image = Image.new(self._mode, size, self._paint(ground) if ground else 0)

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(self._paint(colour), box.corners)

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        self.image.paste(self._paint(colour), (x, y), mask)

    def paste(self, sprite: Image.Image, x: int, y: int) -> None:
        if self._mode == "RGBA":
            self.image.alpha_composite(sprite, (x, y))
        else:
            self.image.paste(sprite, (x, y), sprite)

    def disc(self, box: Box, colour: Colour) -> None:
        self.stamp(_disc(box.size, self.medium.smooth), box.x, box.y, colour)

    def dots(self, points: Iterable[tuple[int, int]], across: int, colour: Colour) -> None:
        """Many small discs, by their centres."""
        pen, disc = ImageDraw.Draw(self.image), _disc((across, across), self.medium.smooth)
        for x, y in points:
            pen.bitmap((x - across // 2, y - across // 2), disc, self._paint(colour))

    def plate(self, box: Box, colour: Colour, radius: float) -> None:
        """A box with round corners."""
        r = max(0, min(round(radius), box.w // 2, box.h // 2))
        corners = product((box.x, box.right - r), (box.y, box.bottom - r))
        for quarter, (x, y) in zip(_quarters(r, self.medium.smooth), corners, strict=True):
            self.stamp(quarter, x, y, colour)
        self.fill(box.inset(0, r), colour)
        self.fill(box.inset(r, 0).cut_top(r)[0], colour)
        self.fill(box.inset(r, 0).cut_bottom(r)[0], colour)

    def panel(self, box: Box, fill: Colour, edge: Colour, line: float, radius: float) -> None:
        """A plate with a line round it."""
        line = max(1, round(line))
        self.plate(box, edge, radius)
        self.plate(box.inset(line), fill, radius - line)

    def border(self, box: Box, colour: Colour, line: float) -> None:
        for cut in (box.cut_top, box.cut_bottom, box.cut_left, box.cut_right):
            self.fill(cut(max(1, line))[0], colour)

    def shape(self, points: Sequence[Point], colour: Colour) -> None:
        self.stamp(*_polygon(tuple(points), self.medium.smooth), colour)

    def fit(
        self, box: Box, words: str, face: Face, size: float, align: Align = "centre", lines: int = 1
    ) -> TextLayout:
        """How `text` would set these words."""
        if face == ITALIC and not self.medium.smooth and min(size, box.h) < 17:
            face = PLAIN  # Small italics crumble in 1 bit.
        return layout_text(words, face, round(size), box.size, lines, align, self.medium.smooth)

    def text(
        self,
        box: Box,
        words: str,
        face: Face,
        size: float,
        colour: Colour | None = None,
        align: Align = "centre",
        lines: int = 1,
    ) -> Box:
        """Write inside the box, as large as fits up to `size`. Returns where the ink went."""
        made = self.fit(box, words, face, size, align, lines)
        inked = made.box.moved(box.x, box.y)
        self.write(made, inked.x, inked.y, colour or self.ink)
        return inked

    def write(self, made: TextLayout, x: int, y: int, colour: Colour) -> None:
        """Stamp fitted words, with the corner of their ink at that point."""
        for mask, across, down in made.words:
            self.stamp(mask, x + across, y + down, colour)

    def _paint(self, colour: Colour) -> int | tuple[int, ...]:
        if self.medium.colour:
            return colour
        level = 255 * pale(colour)
        return level if self._mode == "L" else (level, level, level)


def finish(image: Image.Image, smooth: bool) -> Image.Image:
    """The image as it is, or with each band of each pixel made all or nothing."""
    return image if smooth else image.point(_ALL_OR_NOTHING * len(image.getbands()))


@image_cache(120, 4)
def _disc(size: Size, smooth: bool) -> Image.Image:
    if not all(size):
        return Image.new("L", size)
    mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return finish(mask.reduce(_FINE), smooth)


@image_cache(60, 2, lambda quarters: 4 * image_bytes(quarters[0]))
def _quarters(r: int, smooth: bool) -> list[Image.Image]:
    disc = _disc((2 * r, 2 * r), smooth)
    return [deflated(disc.crop((x, y, x + r, y + r))) for x, y in product((0, r), (0, r))]


@image_cache(120, 2.5, lambda made: image_bytes(made[0]) + 2500)  # With its points.
def _polygon(points: tuple[Point, ...], smooth: bool) -> tuple[Image.Image, int, int]:
    """A polygon's mask, and where that goes."""
    xs, ys = zip(*points, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    size = ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1
    fine = _FINE if size[0] * size[1] < 20_000 else 2
    mask = Image.new("L", (size[0] * fine, size[1] * fine))
    corners = [((x - left) * fine, (y - top) * fine) for x, y in points]
    ImageDraw.Draw(mask).polygon(corners, 255)
    return finish(mask.reduce(fine), smooth), left, top

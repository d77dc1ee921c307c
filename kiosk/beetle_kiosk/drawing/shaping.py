"""Draw a word in any script: HarfBuzz chooses and places the glyphs, and FreeType inks them.

Pillow takes one font at a time, and shapes only where fribidi is installed, which on macOS and
Windows it seldom is. HarfBuzz can ink glyphs too, but in 1 bit it loses thin strokes.
"""

import unicodedata
from collections.abc import Mapping
from math import floor
from typing import NamedTuple

import freetype  # type: ignore[import-untyped]
import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import Image

from beetle_kiosk.drawing.bidi import ordered_runs, right_to_left
from beetle_kiosk.drawing.fonts import Family, Font, font_runs
from beetle_kiosk.drawing.system_fonts import FREETYPE, freetype_face

_SUBPIXELS = 64
_CROWDED = 20  # Below this size, the strokes of a bold Chinese character run together in 1 bit.
_UPRIGHT = freetype.Matrix(0x10000, 0, 0, 0x10000)


class _GlyphRun(NamedTuple):
    font: Font
    axes: list[float]
    glyphs: list[tuple[int, float, float]]
    """Each glyph's number in the font, and how far right and up it goes."""


class _Ink(NamedTuple):
    mask: Image.Image
    x: int
    y: int


def advance(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int
) -> float:
    return _shape(word, family, italic, variations, size)[1]


def draw(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int, smooth: bool
) -> tuple[Image.Image, int, float, float]:
    """The ink, how far below the baseline it starts, and the paper before and after it."""
    if not smooth and size < _CROWDED and "W" in map(unicodedata.east_asian_width, word):
        variations = {**variations, "wght": 400}
    runs, end = _shape(word, family, italic, variations, size)
    with FREETYPE:
        inks = [ink for run in runs for ink in _ink(run, size, smooth)]
    left, top = min((ink.x for ink in inks), default=0), min((ink.y for ink in inks), default=0)
    right = max((ink.x + ink.mask.width for ink in inks), default=0)
    bottom = max((ink.y + ink.mask.height for ink in inks), default=0)
    image = Image.new("L", (right - left, bottom - top))
    for ink in inks:
        image.paste(255, (ink.x - left, ink.y - top), ink.mask)
    return image, top, left, end - right


def _shape(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int
) -> tuple[list[_GlyphRun], float]:
    """The word's glyphs, and where the pen ends."""
    runs, pen = [], 0
    for text, font in ordered_runs(font_runs(word, family, italic, variations["wght"])):
        shaper = hb.Font(hb.Face(hb.Blob.from_file_path(font.path), font.number))
        shaper.scale = size * _SUBPIXELS, size * _SUBPIXELS
        shaper.set_variations(dict(variations))
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left(text) else "ltr"
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(shaper, buffer)
        glyphs = []
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if glyph.codepoint:  # Glyph 0 is the box.
                x, y = (pen + place.x_offset) / _SUBPIXELS, place.y_offset / _SUBPIXELS
                glyphs.append((glyph.codepoint, x, y))
                pen += place.x_advance
        runs.append(_GlyphRun(font, shaper.get_var_coords_design(), glyphs))
    return runs, pen / _SUBPIXELS


def _ink(run: _GlyphRun, size: int, smooth: bool) -> list[_Ink]:
    face = freetype_face(*run.font)
    if run.axes:
        face.set_var_design_coords(run.axes)
    face.set_pixel_sizes(0, size)
    hinting = freetype.FT_LOAD_TARGET_LIGHT if smooth else freetype.FT_LOAD_TARGET_MONO
    mode, inks = "L" if smooth else "1", []
    for glyph, x, y in run.glyphs:
        whole = floor(x) if smooth else round(x)
        face.set_transform(_UPRIGHT, freetype.Vector(round((x - whole) * _SUBPIXELS) * smooth, 0))
        face.load_glyph(glyph, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP | hinting)
        slot, bitmap = face.glyph, face.glyph.bitmap
        if bitmap.width and bitmap.rows:
            pixels = bytes(bitmap.buffer)
            mask = Image.frombytes(
                mode, (bitmap.width, bitmap.rows), pixels, "raw", mode, bitmap.pitch
            )
            inks.append(_Ink(mask, whole + slot.bitmap_left, -round(y) - slot.bitmap_top))
    return inks

"""Draw a word in any script: HarfBuzz chooses and places the glyphs, and FreeType inks them.

Pillow takes one font at a time, and shapes only where fribidi is installed, which on macOS and
Windows it seldom is. HarfBuzz can ink glyphs too, but in 1 bit it loses thin strokes.
"""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from beetle_kiosk.drawing.bidi import ordered_runs, right_to_left
from beetle_kiosk.drawing.fonts import COMMON, Family, Font, font_file, font_runs
from beetle_kiosk.drawing.glyphs import Word, inked

_CROWDED = 20  # Below this size, the strokes of a bold Chinese character run together in 1 bit.


class _GlyphRun(NamedTuple):
    font: Font
    axes: tuple[float, ...]
    glyphs: list[tuple[int, float, float]]


def advance(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int
) -> float:
    return _shape(word, family, italic, variations, size)[1]


def draw(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int, smooth: bool
) -> Word:
    if not smooth and size < _CROWDED and "W" in map(unicodedata.east_asian_width, word):
        variations = {**variations, "wght": 400}
    runs, end = _shape(word, family, italic, variations, size)
    return Word.of([ink for run in runs for ink in inked(*run, size, smooth)], end)


def _shape(
    word: str, family: Family, italic: bool, variations: Mapping[str, int], size: int
) -> tuple[list[_GlyphRun], float]:
    """The word's glyphs, and where the pen ends."""
    if COMMON.issuperset(word):  # Telling scripts apart needs tables that are slow to import.
        parts = [(word, Font(font_file(family, italic)))] if word else []
    else:
        parts = ordered_runs(font_runs(word, family, italic, variations["wght"]))
    runs, pen = [], 0.0
    for text, font in parts:
        shaper = shaper_for(font, tuple(variations.items()))
        unit = size / shaper.scale[0]
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left(text) else "ltr"
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(shaper, buffer)
        glyphs = []
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if glyph.codepoint:  # Glyph 0 is the box.
                glyphs.append((glyph.codepoint, pen + place.x_offset * unit, place.y_offset * unit))
                pen += place.x_advance * unit
        runs.append(_GlyphRun(font, tuple(shaper.get_var_coords_design()), glyphs))
    return runs, pen


@lru_cache(maxsize=24)
def shaper_for(font: Font, variations: tuple[tuple[str, int], ...]) -> Any:
    """A HarfBuzz font. It is shared, so never change it."""
    shaper = hb.Font(_tables(font))
    shaper.set_variations(dict(variations))
    return shaper


@lru_cache(maxsize=8)
def _tables(font: Font) -> Any:
    return hb.Face(hb.Blob.from_file_path(font.path), font.number)

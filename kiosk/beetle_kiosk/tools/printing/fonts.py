"""Text for a sheet: its fonts, order and shapes, and those fonts cut down to embed."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen

from beetle_kiosk.drawing.bidi import ordered_runs, right_to_left, visual_order
from beetle_kiosk.drawing.fonts import COMMON, Family, Font, font_file, font_runs, has_letters
from beetle_kiosk.drawing.shaping import shaper_for

Style = Literal["display", "heading", "italic", "plain"]

STYLES: dict[Style, tuple[Family, bool, dict[str, int]]] = {
    "display": ("literata", False, {"opsz": 24, "wght": 900}),
    "heading": ("literata", False, {"opsz": 12, "wght": 700}),
    "italic": ("literata", True, {"opsz": 12, "wght": 450}),
    "plain": ("noto_sans", False, {"wght": 400}),
}
_OPTIONAL = {"kern": False, "liga": False}


class Span(NamedTuple):
    """Characters in one font, from left to right. Lengths are at size 1."""

    text: str
    font: Font
    width: float
    outline: str | None = None
    """Its SVG path, in thousandths, unless it is common letters that can be set one by one."""


@lru_cache(maxsize=256)
def spans(words: str, style: Style) -> tuple[Span, ...]:
    """The text as spans from left to right, without any character that no font has."""
    family, italic, axes = STYLES[style]
    if COMMON.issuperset(words):
        font = Font(font_file(family, italic))
        return (Span(words, font, sum(advance(letter, font, style) for letter in words)),)
    if not has_letters(family, italic, "".join(filter(str.isalpha, words))):
        family = "noto_sans"  # For every word, so that the name is in one typeface.
    runs = ordered_runs(font_runs(visual_order(words), family, italic, min(700, axes["wght"])))
    return tuple(_shape(text, font, style, right_to_left(text)) for text, font in runs)


def _shape(text: str, font: Font, style: Style, backwards: bool) -> Span:
    shaper, buffer = _shaper(font, style), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if backwards else "ltr"
    hb.shape(shaper, buffer, _OPTIONAL)
    pen, x, em = SVGPathPen(None, ntos="{:.0f}".format), 0, 1000 / shaper.face.upem
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions or [], strict=True):
        move = em, 0, 0, -em, em * (x + at.x_offset), -em * at.y_offset
        shaper.draw_glyph_with_pen(glyph.codepoint, TransformPen(pen, move))
        x += at.x_advance
    text = "".join(each for each in text if shaper.get_nominal_glyph(ord(each)))
    return Span(text[::-1] if backwards else text, font, em * x / 1000, pen.getCommands())


@lru_cache(maxsize=512)
def letter_outline(letter: str, font: Font, style: Style) -> str:
    return _shape(letter, font, style, False).outline or ""


@lru_cache(maxsize=1024)
def advance(letter: str, font: Font, style: Style) -> float:
    shaper = _shaper(font, style)
    glyph = shaper.get_nominal_glyph(ord(letter)) or 0
    return float(shaper.get_glyph_h_advance(glyph) / shaper.face.upem)


def _shaper(font: Font, style: Style) -> Any:
    return shaper_for(font, tuple(STYLES[style][2].items()))


def subset(font: Font, style: Style, letters: str) -> tuple[bytes, list[int]]:
    """The font with only those letters, at the style's weight, and each one's glyph in it."""
    face, wanted = _shaper(font, style).face, hb.SubsetInput()
    wanted.unicode_set.update({ord(each) for each in letters})
    wanted.layout_feature_tag_set.clear()
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GPOS", b"GSUB", b"GDEF")})
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.pin_all_axes_to_default(face)
    for axis, value in STYLES[style][2].items():
        wanted.pin_axis_location(face, axis, value)
    data = bytes(hb.subset(face, wanted).blob.data)
    small = hb.Font(hb.Face(data))
    return data, [small.get_nominal_glyph(ord(letter)) or 0 for letter in letters]

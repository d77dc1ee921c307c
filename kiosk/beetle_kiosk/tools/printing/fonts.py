"""Text for a PDF: which fonts it needs, in what order, and those fonts cut down to embed.

fpdf2's own shaping breaks a word at every combining mark and joiner, so HarfBuzz is called here.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen

from beetle_kiosk.drawing.bidi import ordered_runs, right_to_left, visual_order
from beetle_kiosk.drawing.fonts import COMMON, Family, Font, font_file, font_runs, has_letters

Style = Literal["display", "heading", "italic", "plain"]

_STYLES: dict[Style, tuple[Family, bool, dict[str, int]]] = {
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
    outline: RecordingPen | None
    """Its shape, where the letters join or carry marks and so cannot be set one by one."""


@lru_cache(maxsize=2048)
def spans(words: str, style: Style) -> tuple[Span, ...]:
    """The text as spans from left to right, without any character that no font has."""
    family, italic, axes = _STYLES[style]
    if COMMON.issuperset(words):
        return (_shape(words, Font(font_file(family, italic)), style, False),)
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
    glyphs = [info.codepoint for info in buffer.glyph_infos]
    text, em = text[::-1] if backwards else text, 1 / shaper.face.upem
    plain = [shaper.get_nominal_glyph(ord(each)) for each in text]
    places = buffer.glyph_positions or []
    if (COMMON.issuperset(text) and not backwards) or (
        glyphs == plain and not any(at.x_offset or at.y_offset for at in places)
    ):
        return Span(text, font, em * sum(map(shaper.get_glyph_h_advance, plain)), None)
    outline, x = RecordingPen(), 0
    for glyph, at in zip(glyphs, places, strict=True):
        move = em, 0, 0, -em, em * (x + at.x_offset), -em * at.y_offset
        shaper.draw_glyph_with_pen(glyph, TransformPen(outline, move))
        x += at.x_advance
    text = "".join(each for each, glyph in zip(text, plain, strict=True) if glyph)
    return Span(text, font, em * x, outline)


def outlines(span: Span, style: Style) -> Iterator[tuple[float, RecordingPen]]:
    """The shapes that make up a span, each with how far along it is."""
    if span.outline:
        yield 0, span.outline
        return
    along = 0.0
    for letter in span.text:
        outline, width = _letter(letter, span.font, style)
        yield along, outline
        along += width


@lru_cache(maxsize=512)
def _letter(letter: str, font: Font, style: Style) -> tuple[RecordingPen, float]:
    shaper, outline = _shaper(font, style), RecordingPen()
    glyph, em = shaper.get_nominal_glyph(ord(letter)) or 0, 1 / shaper.face.upem
    shaper.draw_glyph_with_pen(glyph, TransformPen(outline, (em, 0, 0, -em, 0, 0)))
    return outline, em * shaper.get_glyph_h_advance(glyph)


def _shaper(font: Font, style: Style) -> Any:
    shaper = hb.Font(hb.Face(hb.Blob.from_file_path(font.path), font.number))
    shaper.set_variations(_STYLES[style][2])
    return shaper


def subset(font: Font, style: Style, letters: frozenset[str]) -> bytes:
    """The font with only those letters, at the style's weight."""
    face, wanted = _shaper(font, style).face, hb.SubsetInput()
    wanted.unicode_set.update({ord(each) for each in letters})
    wanted.layout_feature_tag_set.clear()
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DOWNGRADE_CFF2
    wanted.pin_all_axes_to_default(face)
    for axis, value in _STYLES[style][2].items():
        wanted.pin_axis_location(face, axis, value)
    return bytes(hb.subset(face, wanted).blob.data)

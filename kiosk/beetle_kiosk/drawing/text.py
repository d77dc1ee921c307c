"""Text layout: words are wrapped in a box, then made smaller, and cut short as a last resort.

Most words in 1 bit need only `glyphs`. `shaping`, which takes 4 MB, draws the rest.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from PIL import Image

from beetle_kiosk.drawing import glyphs
from beetle_kiosk.drawing.bidi import visual_order
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import deflated, image_bytes, image_cache
from beetle_kiosk.drawing.fonts import (
    COMMON,
    Family,
    Font,
    attaches,
    clusters,
    drawable,
    font_file,
    has_letters,
)
from beetle_kiosk.drawing.glyphs import Word

Align = Literal["left", "centre", "right"]

SMALLEST = 9
_LEADING = 1.18
_CAPITAL = 0.71
_SPACE = 0.28
"""Literata's own space all but closes up at small sizes."""
_MEASURED_AT = 100
_BREAK = re.compile(r"(?<=[ /-])(?![!?:;»])")
"""French puts a space before these marks, which must not start a line."""
# There are few sizes, so that more words are shared.
_SIZES = (*range(SMALLEST, 20), *(round(20 * 1.08**step) for step in range(48)))


class Face(NamedTuple):
    """A typeface: a family at one weight, width or optical size."""

    family: Family
    axes: tuple[int, int]
    """Optical size and weight for Literata; weight and width for Noto Sans."""
    italic: bool = False

    @property
    def font(self) -> Font:
        return Font(font_file(self.family, self.italic))

    @property
    def variations(self) -> dict[str, int]:
        tags = ("opsz", "wght") if self.family == "literata" else ("wght", "wdth")
        return dict(zip(tags, self.axes, strict=True))


DISPLAY = Face("literata", (24, 900))
HEADING = Face("literata", (12, 700))
ITALIC = Face("literata", (12, 500), italic=True)
PLAIN = Face("noto_sans", (500, 100))
STRONG = Face("noto_sans", (700, 100))
NARROW = Face("noto_sans", (700, 72))


@dataclass(frozen=True)
class TextLayout:
    """Words as they were fitted to a box."""

    words: tuple[tuple[Image.Image, int, int], ...]
    """Each word's mask, and its place in `box`. Sentences share these, and so do their recipes."""
    box: Box
    """Where the ink lies within the room that it was given."""
    size: int
    whole: bool
    """Nothing was cut short."""


def width(words: str, face: Face, size: float) -> float:
    return _width(words, face) * size / _MEASURED_AT


@lru_cache(maxsize=256)
def _width(words: str, face: Face) -> float:
    if not COMMON.issuperset(words):
        words = drawable(words)
        face = _face_for(words, face)
    pieces = words if _simple(words, face) else re.findall("[^ ]+| ", words)
    return sum(map(_measure, pieces, [face] * len(pieces)))


@image_cache(200, 1.5, lambda made: sum(image_bytes(ink) for ink, _, _ in made.words))
def layout_text(
    words: str, face: Face, size: int, room: Size, lines: int, align: Align, smooth: bool
) -> TextLayout:
    """The words at the largest size, up to `size`, at which all their ink is inside the room."""
    words = " ".join(drawable(" ".join(words.split())).split())
    face = _face_for(words, face)
    largest = max(SMALLEST, min(size, room[1] / 1.05))
    for each in (each for each in reversed(_SIZES) if each <= largest):
        rows = _wrap(words, face, each, room, lines)
        if rows and (made := _set(rows, face, each, room, align, smooth, whole=True)):
            return made
    fitting = int(room[0] * lines / (SMALLEST * 0.4))
    letters = clusters(words)
    for length in range(min(len(letters) - 1, fitting), 0, -1):
        rows = _wrap(f"{''.join(letters[:length]).rstrip()}…", face, SMALLEST, room, lines)
        if rows and (made := _set(rows, face, SMALLEST, room, align, smooth, whole=False)):
            return made
    return TextLayout((), Box(0, 0, 0, 0), SMALLEST, whole=not words)


def _face_for(words: str, face: Face) -> Face:
    """The face to use: Noto Sans for all the words, if any needs its alphabet, as Kɔfi does."""
    sans = Face("noto_sans", (face.variations["wght"], 100), face.italic)
    lacking = (each for each in words if each.isalpha() and not _simple(each, face))
    return sans if any(_simple(each, sans) for each in lacking) else face


def _simple(words: str, face: Face) -> bool:
    """Whether the face has every letter, and none needs shaping, as Noto's Devanagari does."""
    return COMMON.issuperset(words) or (
        has_letters(face.family, face.italic, words)
        and not any(attaches(each) or "\u0900" <= each <= "\u097f" for each in words)
    )


def _wrap(words: str, face: Face, size: int, room: Size, lines: int) -> list[str] | None:
    """The fewest lines that hold the words, made as even as they can be."""
    most = min(lines, max(1, int((room[1] + size * 0.15) / (size * _LEADING))))
    rows = _fill(words, face, size, room[0], split=size == SMALLEST)
    if rows is None or len(rows) > most:
        return None
    phrases = re.split(r"(?<=[:!]) ", words)
    if len(phrases) == len(rows) and all(width(each, face, size) <= room[0] for each in phrases):
        return phrases
    for share in (0.6, 0.7, 0.8, 0.9) if len(rows) > 1 else ():
        even = _fill(words, face, size, room[0] * share, split=False)
        if even and len(even) == len(rows):
            return even
    return rows


def _fill(words: str, face: Face, size: int, across: float, split: bool) -> list[str] | None:
    rows = [""]
    for word in _BREAK.split(words):
        long = width(word.rstrip(), face, size) > across
        if long and not split:
            return None
        for bit in clusters(word) if long else [word]:
            if rows[-1] and width((rows[-1] + bit).rstrip(), face, size) > across:
                rows.append("")
            rows[-1] += bit
    return [row.strip() for row in rows]


def _set(
    rows: list[str], face: Face, size: int, room: Size, align: Align, smooth: bool, whole: bool
) -> TextLayout | None:
    lines = [_line(row, face, size, smooth) for row in rows]
    inks = [box for box, _ in lines]
    step = round(size * _LEADING)
    if not all(_simple(row, face) for row in rows):  # Other scripts reach higher and lower.
        reaches = (upper.bottom - lower.y for upper, lower in pairwise(inks))
        step = max(step, max(reaches, default=0) + 1)
    top = min(row * step + ink.y for row, ink in enumerate(inks))
    bottom = max(row * step + ink.bottom for row, ink in enumerate(inks))
    across, down = max(ink.w for ink in inks), bottom - top
    if across > room[0] or down > room[1]:
        return None
    share = {"left": 0, "centre": 0.5, "right": 1}[align]
    placed = tuple(
        (word.ink, int((across - ink.w) * share) + x, row * step + word.rise - top)
        for row, (ink, run) in enumerate(lines)
        for word, x in run
    )
    # Capitals are centred, so that neighbours share a baseline whatever their accents and tails.
    baseline = round((room[1] + round(size * _CAPITAL) - step * (len(rows) - 1)) / 2 - 0.01)
    y = max(0, min(baseline + top, room[1] - down))
    return TextLayout(placed, Box(int((room[0] - across) * share), y, across, down), size, whole)


def _line(words: str, face: Face, size: int, smooth: bool) -> tuple[Box, list[tuple[Word, int]]]:
    """The box of a line's ink, measured from its baseline, and where each word starts."""
    run = [_word(word, face, size, smooth) for word in visual_order(words).split(" ")]
    space = size * _SPACE
    least = space * 0.6 if face.italic else max(space + 1, 4)  # Leaning words may overhang.
    starts = [0]
    for left, right in pairwise(run):
        gap = max(least, left.after + space + right.before)
        starts.append(starts[-1] + left.ink.width + round(gap))
    top, bottom = min(word.rise for word in run), max(word.rise + word.ink.height for word in run)
    ink = Box(0, top, starts[-1] + run[-1].ink.width, bottom - top)
    return ink, list(zip(run, starts, strict=True))


@image_cache(500, 1.5, lambda word: image_bytes(word.ink))
def _word(word: str, face: Face, size: int, smooth: bool) -> Word:
    if not smooth and _simple(word, face):
        return glyphs.spelt(word, face.font, face.axes, size)
    from beetle_kiosk.drawing import shaping

    made = shaping.draw(word, face.family, face.italic, face.variations, size, smooth)
    return made._replace(ink=deflated(made.ink))


@lru_cache(maxsize=2048)
def _measure(piece: str, face: Face) -> float:
    """The width of one character, or of a whole word if its letters may change each other."""
    if piece == " ":
        return _SPACE * _MEASURED_AT
    if len(piece) == 1 and _simple(piece, face):
        return glyphs.advance(piece, face.font, face.axes) * _MEASURED_AT
    from beetle_kiosk.drawing import shaping

    return shaping.advance(piece, face.family, face.italic, face.variations, _MEASURED_AT)

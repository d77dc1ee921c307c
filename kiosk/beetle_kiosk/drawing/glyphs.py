"""Glyphs, inked by FreeType, and the words that need no more than that.

Pillow would open a font afresh for each size, which costs 10 ms and most of a megabyte.
"""

import ctypes
import mmap
from collections.abc import Sequence
from functools import lru_cache
from math import floor
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import Any, NamedTuple

import freetype  # type: ignore[import-untyped]
from PIL import Image

FREETYPE = Lock()
"""Held to open, use or close a `freetype.Face`, none of which is thread-safe."""

_Font = tuple[str, int]
"""A file's path, and the number of a font in it."""
_SUBPIXELS = 64
_UPRIGHT = freetype.Matrix(0x10000, 0, 0, 0x10000)


class Ink(NamedTuple):
    """A glyph's mask, and its corner's place from the start of the baseline."""

    mask: Image.Image
    x: int
    y: int


class Word(NamedTuple):
    ink: Image.Image
    rise: int
    """How far below the baseline the ink starts."""
    before: float
    after: float
    """The paper that the typeface leaves on each side."""

    @classmethod
    def of(cls, inks: Sequence[Ink], end: float) -> "Word":
        left, top = min((ink.x for ink in inks), default=0), min((ink.y for ink in inks), default=0)
        right = max((ink.x + ink.mask.width for ink in inks), default=0)
        bottom = max((ink.y + ink.mask.height for ink in inks), default=0)
        image = Image.new("L", (right - left, bottom - top))
        for ink in inks:
            image.paste(255, (ink.x - left, ink.y - top), ink.mask)
        return cls(image, top, left, end - right)


def advance(letter: str, font: _Font, axes: tuple[float, ...]) -> float:
    """A letter's width, as a share of its size."""
    with FREETYPE:
        face = _face(font, axes)
        face.load_char(letter, freetype.FT_LOAD_NO_SCALE)
        return float(face.glyph.metrics.horiAdvance / face.units_per_EM)


def spelt(word: str, font: _Font, axes: tuple[float, ...], size: int) -> Word:
    """A word in 1 bit, with each letter and the space that it takes fitted to whole pixels."""
    inks, pen = [], 0
    with FREETYPE:
        face = _face(font, axes)
        face.set_pixel_sizes(0, size)
        for glyph in map(face.get_char_index, word):
            inks += _ink(face, glyph, pen, 0, False, freetype.FT_LOAD_FORCE_AUTOHINT)
            pen += round(face.glyph.advance.x / _SUBPIXELS)
    return Word.of(inks, pen)


def inked(
    font: _Font,
    axes: tuple[float, ...],
    glyphs: Sequence[tuple[int, float, float]],
    size: int,
    smooth: bool,
) -> list[Ink]:
    """Each glyph is its number in the font, and how far right and up it goes."""
    with FREETYPE:
        face = _face(font, axes)
        face.set_pixel_sizes(0, size)
        return [ink for glyph in glyphs for ink in _ink(face, *glyph, smooth)]


def freetype_face(path: str | Path, number: int) -> Any:
    """A FreeType face, opened from bytes, since on Windows it cannot open a path with accents."""
    return freetype.Face(SimpleNamespace(read=lambda: _mapped(path)), number)


@lru_cache(maxsize=4)
def _mapped(path: str | Path) -> Any:
    with Path(path).open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)  # A font can be 20 MB.
    return (ctypes.c_char * len(mapped)).from_buffer(mapped)


@lru_cache(maxsize=10)
def _face(font: _Font, axes: tuple[float, ...]) -> Any:
    face = freetype_face(*font)
    if axes:
        face.set_var_design_coords(axes)
    return face


def _ink(face: Any, glyph: int, x: float, y: float, smooth: bool, flags: int = 0) -> list[Ink]:
    mode, whole = ("L", floor(x)) if smooth else ("1", round(x))
    flags |= freetype.FT_LOAD_TARGET_LIGHT if smooth else freetype.FT_LOAD_TARGET_MONO
    face.set_transform(_UPRIGHT, freetype.Vector(round((x - whole) * _SUBPIXELS) * smooth, 0))
    face.load_glyph(glyph, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP | flags)
    slot = face.glyph
    bitmap = slot.bitmap._FT_Bitmap  # The wrapper's `buffer` copies it a byte at a time.
    if not (bitmap.width and bitmap.rows):
        return []
    pixels = ctypes.string_at(bitmap.buffer, bitmap.rows * bitmap.pitch)
    mask = Image.frombytes(mode, (bitmap.width, bitmap.rows), pixels, "raw", mode, bitmap.pitch)
    return [Ink(mask, whole + slot.bitmap_left, -round(y) - slot.bitmap_top)]

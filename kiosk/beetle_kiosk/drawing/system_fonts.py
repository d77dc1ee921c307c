"""The fonts that are installed on this computer, and the best of them for some letters.

Import it only when it is needed: it loads HarfBuzz.
"""

import os
import sys
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import freetype  # type: ignore[import-untyped]
import uharfbuzz as hb  # type: ignore[import-untyped]
from platformdirs import site_data_dir, user_data_dir

from beetle_kiosk.drawing.glyphs import FREETYPE, freetype_face

ON_THE_CARD = "/boot/firmware/beetle-fonts"
"""A folder that any laptop can put a font in, for a kiosk."""

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINES = {"glyf", "CFF ", "CFF2"}
_COLOUR = {"sbix", "CBDT", "COLR"}
_NO_CHARACTER = 0x378  # Only a font of boxes, such as macOS's LastResort, claims to have it.
_PREFERRED = (
    *("notosans", "segoeui", "nirmala", "leela", "ebrima", "msyh", "malgun", "yugoth"),
    *("hiragino", "applesd", "geeza", "kohinoor", "arial"),
)
"""How the file names of the plain text faces of Linux, Windows and macOS begin."""


class _Installed(NamedTuple):
    """One of the system's fonts, and what it can draw."""

    path: Path
    number: int
    characters: Container[int]
    drawbacks: tuple[bool, ...]
    weights: tuple[float, float]
    """The lightest and the boldest that it can be."""

    def rank(self, weight: int) -> tuple[tuple[bool, ...], float, int, Path, int]:
        """A sort key, best first. A family's plainest member has the shortest name."""
        off = max(self.weights[0] - weight, weight - self.weights[1], 0)
        return self.drawbacks, off, len(self.path.name), self.path, self.number


def best_font(letters: str, weight: int) -> tuple[str, int] | None:
    """The path, and the number within the file, of a font that has all these letters."""
    able = (each for each in _installed() if all(ord(c) in each.characters for c in letters))
    for each in sorted(able, key=lambda each: each.rank(weight)):
        with FREETYPE:
            if _has_outlines(each, letters):
                return str(each.path), each.number
    return None


def characters(path: str) -> Container[int]:
    """The code points that a font has."""
    found: Container[int] = hb.Face(hb.Blob.from_file_path(path)).unicodes
    return found


def folders() -> list[str]:
    """Where this operating system and its user install fonts."""
    if sys.platform == "win32":
        places = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        places = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        shared = site_data_dir("fonts", multipath=True).split(os.pathsep)
        places = [*shared, user_data_dir("fonts"), "~/.fonts", ON_THE_CARD]
    # Path.expanduser raises for an account that has no home.
    return [os.path.expandvars(os.path.expanduser(each)) for each in places]  # noqa: PTH111


@cache
def _installed() -> list[_Installed]:
    """Every installed font, with what it can draw. None of them stays open."""
    paths = (
        Path(parent, name)
        for folder in folders()
        for parent, _, names in os.walk(folder)
        for name in names
    )
    return [each for path in paths if path.suffix.lower() in _SUFFIXES for each in _survey(path)]


def _survey(path: Path) -> Iterator[_Installed]:
    try:
        blob = hb.Blob.from_file_path(path)
    except hb.HarfBuzzError:  # A broken link, or a file that may not be read.
        return
    for number in range(hb.Face(blob).count):
        face = hb.Face(blob, number)
        tables, has = set(face.table_tags), face.unicodes
        if not tables & _OUTLINES or tables & _COLOUR or _NO_CHARACTER in has:
            continue
        style = hb.Font(face).get_style_value
        drawbacks = (
            not tables & {"GSUB", "morx"},  # Without these, letters do not join.
            bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            not path.name.lower().startswith(_PREFERRED),
            style(hb.StyleTag.WIDTH) != 100,
        )
        ranges = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        weights = ranges.get("wght", (style(hb.StyleTag.WEIGHT),) * 2)
        yield _Installed(path, number, has, drawbacks, weights)


def _has_outlines(font: _Installed, letters: str) -> bool:
    """A font may list letters that it leaves blank, or be damaged."""
    try:
        face = freetype_face(font.path, font.number)
        for each in letters:
            face.load_char(each, freetype.FT_LOAD_NO_SCALE)
            if each.isalnum() and not face.glyph.outline.n_points:
                return False
    except (freetype.FT_Exception, OSError):
        return False
    return True

"""Find a font for any text: one of the two bundled typefaces, or else one of the system's.

Text in `COMMON` letters opens no file, and the system's fonts are searched only for letters that
the bundled ones lack.
"""

import unicodedata
from collections.abc import Container
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

Family = Literal["literata", "noto_sans"]

_RANGES = (" ~", "\xa0ž", "Ơơ", "Ưư", "Șț", "Ạỹ", "ΈΊ", "ΎΡ", "Σώ", "ЁЌ", "Ўя", "ёќ", "ўџ", "Ґґ")
COMMON = frozenset("ΆΌ–—‘’“”„•…€−").union(
    *(map(chr, range(ord(first), ord(last) + 1)) for first, last in map(tuple, _RANGES))
)
"""What every bundled font is known to have: most Latin, Greek and Cyrillic."""


class Font(NamedTuple):
    """A font file."""

    path: str
    number: int = 0
    """Which font it is, in a collection (.ttc)."""


class FontRun(NamedTuple):
    """A stretch of text in one script and one font. The font is None if there is none."""

    text: str
    font: Font | None


@cache
def font_file(family: Family, italic: bool = False) -> str:
    """A bundled font's path. `import fontpkg` would say too, but is slow to start."""
    folder = Path(str(files(f"fontpkg_{family}"))) / "files"
    return next(str(path) for path in folder.glob("*.ttf") if ("Italic" in path.name) == italic)


def can_draw(name: str) -> bool:
    """Whether this computer has fonts for all of a name's letters and digits.

    Emoji and other signs that no font has are left out of a name, so long as something remains.
    """
    if COMMON.issuperset(name):
        return True
    runs = font_runs(name)
    lost = any(each.isalnum() for run in runs if not run.font for each in run.text)
    return not lost and any(run.font and _visible(run.text) for run in runs)


def drawable(text: str) -> str:
    """The text with "?" for each letter or digit that no font has, and without other such signs."""
    if COMMON.issuperset(text):
        return text
    runs = font_runs(text, "literata")
    return "".join(run.text if run.font else "?" * run.text[0].isalnum() for run in runs)


def font_runs(
    text: str, family: Family = "noto_sans", italic: bool = False, weight: int = 400
) -> list[FontRun]:
    """The text in reading order, split wherever the script or the font changes."""
    runs = []
    for stretch in _scripts(unicodedata.normalize("NFC", text)):
        # Letters join and match best within one font, so a stretch is split only if it must be.
        whole = _font_for(stretch, family, italic, weight)
        for part in [stretch] if whole else clusters(stretch):
            runs.append(FontRun(part, _font_for(part, family, italic, weight)))
    return runs


def has_letters(family: Family, italic: bool, text: str) -> bool:
    """Whether a bundled font has every character of the text."""
    return all(each in COMMON or ord(each) in _bundled(family, italic) for each in text)


def clusters(text: str) -> list[str]:
    """Each character together with its accents, vowel signs and joiners."""
    found: list[str] = []
    for each in text:
        if found and attaches(each):
            found[-1] += each
        else:
            found.append(each)
    return found


def attaches(character: str) -> bool:
    """Whether it is a mark on the character before, or an unseen control such as a joiner."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def _visible(text: str) -> str:
    """The text without spaces, joiners and variation selectors, which need no glyph."""
    return "".join(
        each
        for each in text
        if not (each.isspace() or unicodedata.category(each) == "Cf")
        and "VARIATION SELECTOR" not in unicodedata.name(each, "")
    )


def _scripts(text: str) -> list[str]:
    """Split by script. Spaces, digits and punctuation stand apart from the letters round them."""
    from fontTools.unicodedata import script

    stretches: list[str] = []
    last = None
    for cluster in clusters(text):
        kind = script(cluster[0]) if cluster[0].isalpha() else ""
        lengthens = kind == "Zyyy" and last  # Arabic's ـ and Japanese ー belong to their word.
        if kind == last or lengthens:
            stretches[-1] += cluster
        else:
            stretches.append(cluster)
            last = kind
    return stretches


@lru_cache(maxsize=1024)
def _font_for(text: str, family: Family, italic: bool, weight: int) -> Font | None:
    wanted = _visible(text)
    # A private character means something else in every font.
    if any(unicodedata.category(each) in ("Co", "Cc", "Cs") for each in wanted):
        return None
    bundled: list[tuple[Family, bool]] = [(family, italic), ("noto_sans", italic)]
    for choice in (*bundled, ("noto_sans", False)):
        if has_letters(*choice, wanted):
            return Font(font_file(*choice))
    from beetle_kiosk.drawing.system_fonts import best_font

    found = best_font(wanted, weight)
    return Font(*found) if found else None


@cache
def _bundled(family: Family, italic: bool) -> Container[int]:
    from beetle_kiosk.drawing.system_fonts import characters

    return characters(font_file(family, italic))

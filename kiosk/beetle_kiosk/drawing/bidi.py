"""The order of words on a line that has Arabic, Hebrew or another right-to-left script in it.

Such text is a name in an English sentence, so each name is turned round by itself. Unicode's own
algorithm would also reverse a list of names, and put a score on the wrong side of its name.
"""

import re
import unicodedata
from itertools import groupby

from beetle_kiosk.drawing.fonts import COMMON, Font, FontRun, clusters

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_NAME = re.compile(r"R(?:[R -]*R)?")
_UNIT = re.compile(r"R+|9+(?:-9+)*|.")


def visual_order(line: str) -> str:
    """The line with its words from left to right. The shaper turns their letters round."""
    if COMMON.issuperset(line):
        return line
    letters = clusters(line)
    kinds = "".join(map(_kind, letters))
    if "R" not in kinds:
        return line
    spans = [each.span() for each in _NAME.finditer(kinds)] if "L" in kinds else [(0, len(kinds))]
    for start, end in reversed(spans):
        units = ("".join(letters[slice(*at.span())]) for at in _UNIT.finditer(kinds, start, end))
        letters[start:end] = [unit.translate(_MIRRORED) for unit in units][::-1]
    return "".join(letters)


def ordered_runs(runs: list[FontRun]) -> list[tuple[str, Font]]:
    """The runs that have a font, from left to right, of text that is in `visual_order`.

    A right-to-left word that needs several fonts grows leftwards.
    """
    drawable = [(text, font) for text, font in runs if font]
    groups = groupby(drawable, lambda run: right_to_left(run[0]))
    return [run for backwards, group in groups for run in [*group][:: -1 if backwards else 1]]


def right_to_left(text: str) -> bool:
    return _kind(text) == "R"


def _kind(cluster: str) -> str:
    """R or L for a letter, 9 for a digit, - for what may be inside a name, and . for the rest."""
    first = cluster[0]
    direction = unicodedata.bidirectional(first)
    if first.isdigit() or first == " ":
        return " " if first == " " else "9"
    if first.isalpha():
        return "R" if direction in ("R", "AL") else "L"
    return "-" if first in "-.:'’\"" or direction in ("R", "AL") else "."

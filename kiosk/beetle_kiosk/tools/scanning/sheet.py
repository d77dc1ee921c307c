"""The colouring sheet's format, which printing writes and scanning reads.

Lengths are tenths of a millimetre from the corner of the frame. That is the same on A4 and Letter,
so a photo need not say which it was. To change the layout, the markers or the built-in art's
shapes is to spoil sheets already printed: raise `VERSION`.
"""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple
from zlib import crc32

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.game.recipe import beetle_part
from beetle_kiosk.game.rules import Rules

VERSION = 1
FRAME = Box(0, 0, 1900, 2560)
PICTURE = FRAME.inset(0, 250)
MARKERS = tuple(Box(x, y, 200, 200) for y in (0, FRAME.h - 200) for x in (0, FRAME.w - 200))
"""Data Matrix codes. Any three will do."""


class Marker(NamedTuple):
    """A corner's code. Thirteen digits fit in 14 by 14 squares, which are large enough to blur."""

    version: int
    corner: int
    seat: int
    creature: int

    def __str__(self) -> str:
        return f"B{self.version}{self.corner}{self.seat}{self.creature:010}"

    @classmethod
    def read(cls, text: str) -> "Marker | None":
        found = re.fullmatch(r"B(\d)([0-3])([0-5])(\d{10})", text, re.ASCII)
        return cls(*map(int, found.groups())) if found else None


def creature_number(rules: Rules) -> int:
    """The same for all rules that draw the same pieces of the same art."""
    return crc32(" ".join([PurePath(rules.art or "").name, *sorted(_pieces(rules))]).encode())


def printed_rules(rules: Rules) -> Rules:
    """Built-in rules that have all these pieces, if any do: any Beetle can read their sheet."""
    fitting = (
        each
        for each in map(load_rules, BUILT_IN)
        if each.art == rules.art and _pieces(rules) <= _pieces(each)
    )
    return next(fitting, rules)


def rules_of(marker: Marker, own: Iterable[Rules]) -> Rules | None:
    known = (each for each in (*own, *map(load_rules, BUILT_IN)) if each.art)
    return next((each for each in known if creature_number(each) == marker.creature), None)


def _pieces(rules: Rules) -> set[str]:
    return {f"{beetle_part(part.name)}-{n}" for part in rules.parts for n in range(part.count)}

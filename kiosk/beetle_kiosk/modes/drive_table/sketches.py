"""How a table's drawings are stored: one value for each sketch, so that a roll writes none.

They last until the next round or the prizes, and are never sent over the kiosks' link.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.game.appearance import Drawn
from beetle_kiosk.modes.drive_table.round import SavedRound

PREFIX = "drive sketch "


@dataclass(frozen=True)
class SavedSketch:
    """A sketch, with the key of the round that it belongs to."""

    round: tuple[str, int, int]
    drawn: Drawn
    version: Literal[1] = 1


def recall(memory: Mapping[str, object]) -> SavedRound | None:
    """The stored round, with its drawings."""
    if not (round_ := SavedRound.recall(memory)):
        return None
    drawn = (each.drawn for each in _read(memory) if each.round == round_.key)
    return replace(round_, drawn=tuple(sorted(drawn, key=lambda each: each.key)))


def changes(old: SavedRound | None, new: SavedRound) -> list[Remember]:
    """What to store, to go from one round's drawings to the other's."""
    before, after = _values(old) if old else {}, _values(new)
    return [
        Remember(key, after.get(key)) for key in before | after if before.get(key) != after.get(key)
    ]


def _values(round_: SavedRound) -> dict[str, SavedSketch]:
    return {
        f"{PREFIX}{each.team} {each.sketch.pieces[0]}": SavedSketch(round_.key, each)
        for each in round_.drawn
    }


def _read(memory: Mapping[str, object]) -> Iterator[SavedSketch]:
    for key, value in memory.items():
        if value and key.startswith(PREFIX):
            with suppress(msgspec.ValidationError):
                yield msgspec.convert(value, SavedSketch)

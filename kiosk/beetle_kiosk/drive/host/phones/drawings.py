"""The winners' own drawings, which go up on the board unless the organiser has turned that off."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from beetle_kiosk.drive.host.phones.store import PhoneStore
from beetle_kiosk.drive.referee.state import Drive, DriveRound, is_player
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.modes.drive_table import sketches
from beetle_kiosk.modes.drive_table.round import SavedRound

MOST_SHOWN = 2
_HALL, _OFF = 0, "no drawings on the board"
"""The stored flag, under a number that no table has. It holds for later drives too."""


class WinnersDrawings:
    """What may be on the board, from the call until the next round starts."""

    def __init__(self, store: PhoneStore, announce: Callable[[], None]) -> None:
        self._store, self._announce = store, announce

    @property
    def on(self) -> bool:
        return not self._store.memory(_HALL).get(_OFF)

    def switch(self, on: bool) -> None:
        self._store.put(_HALL, _OFF, not on)
        self._store.commit()
        self._announce()

    def shown(self, drive: Drive) -> list[Recipe]:
        """Each winner's creature, if they have drawn any of it."""
        round_ = drive.round or (drive.past[-1] if drive.past else None)
        if not (self.on and round_) or drive.tea or drive.stage in ("playing", "prizes"):
            return []
        found = []
        for table, seat in self._winners(round_):
            saved = sketches.recall(self._store.memory(table))
            if saved and saved.key == (drive.id, round_.id, table):
                found.append(saved.appearance.recipe(0, seat))
        return [each for each in found if each.sketches][:MOST_SHOWN]

    def _winners(self, round_: DriveRound) -> Iterator[tuple[int, int]]:
        """Their tables and seats. With card totals, only a phone knows where its caller sits."""
        if not round_.roaming and all(map(is_player, round_.table_of)):
            tables = ((round_.table_of.get(player), player) for player in round_.winners)
            yield from ((at, round_.table(at).index(player)) for at, player in tables if at)
            return
        for table in range(1, len(round_.tables) + 1):
            if saved := self._store.round(table):
                yield from ((table, seat) for seat in _callers(saved))


@lru_cache(maxsize=256)
def _callers(saved: SavedRound) -> tuple[int, ...]:
    return saved.replay().winners

"""What the organiser's pages and the board may ask about the phones on the tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from beetle_kiosk.drive.host.phones.choices import Phones, Way
from beetle_kiosk.drive.referee.state import Drive, is_phone
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.serving import addresses


@dataclass(frozen=True)
class PhonesView:
    _phones: Phones
    _drive: Drive
    _own_address: Callable[[], tuple[str, int]]

    @property
    def on(self) -> bool:
        return self._phones.links.on

    @property
    def drawings_on(self) -> bool:
        return self._phones.drawings.on

    @cached_property
    def drawings(self) -> list[Recipe]:
        """The winners' creatures that are on the board."""
        return self._phones.drawings.shown(self._drive)

    @property
    def unsaved(self) -> bool:
        return self._phones.playing.unsaved

    @property
    def address(self) -> str:
        """What to type on a phone that cannot open its sign's link."""
        return addresses.origin(*self._own_address()).removeprefix("http://") + "/t"

    def code(self, table: int) -> str:
        return self._phones.links.code(table)

    def way(self, table: int) -> Way:
        return self._phones.way(table)

    def has_page(self, table: int) -> bool:
        return self._phones.has_page(table)

    @cached_property
    def playing(self) -> frozenset[int]:
        return frozenset(at for at, kiosk in self._drive.kiosks.items() if is_phone(kiosk))

    @cached_property
    def count(self) -> int:
        return len(self._phones.with_pages())

    @cached_property
    def silent(self) -> list[int]:
        """The tables in use that play on a phone, and have no page open."""
        return sorted(self.playing & {*self._drive.table_of.values()} - self._phones.with_pages())

    def paper_first(self, count: int) -> list[int]:
        """Tables 1 to `count`, with those whose scores the organiser has to type first."""
        sending = self._phones.with_pages().union(self._drive.kiosks)
        return sorted(range(1, count + 1), key=sending.__contains__)

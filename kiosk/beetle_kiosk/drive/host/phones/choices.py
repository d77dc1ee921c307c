"""How each table that has opened its link plays, and which device has it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.phones.drawings import WinnersDrawings
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.host.phones.scheduler import NO_LONGER, Scheduler
from beetle_kiosk.drive.host.phones.store import FLAT, PhoneStore
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import MOST_TABLES, insist, is_phone, phone_id
from beetle_kiosk.game.words import counted

Way = Literal["play", "dice", "kiosk", "paper"]
"""On the phone, with real dice and the phone beside them, at a kiosk, or with no device."""

REPLACED = "The organiser has replaced this table’s link. Ask for the new one."
OFF = "The organiser has turned the tables’ links off."
_DICE, _DEVICE = "real dice in drive", "real dice device"


class Phones:
    """The tables' links and choices. Use it on the manager's event loop, within `running`."""

    def __init__(self, kiosks: Kiosks, store: PhoneStore, folder: Path) -> None:
        self.links = TableLinks(folder, kiosks.manager.keys)
        self.most = MOST_TABLES
        """How many tables may have a page open, for want of file descriptors."""
        self.may_displace: set[int] = set()
        """The tables whose kiosk gives way to a phone, as a rehearsal's does."""
        self._kiosks, self._manager, self._store = kiosks, kiosks.manager, store
        self.playing = Scheduler(kiosks, self._store)
        self.drawings = WinnersDrawings(store, kiosks.announce)
        self._watching, self._issued = Counter[int](), Counter[int]()

    @contextmanager
    def running(self) -> Iterator[None]:
        with (
            closing(self._store),
            self.playing.running(),
            self._manager.subscribe(self._carry_over),
        ):
            yield

    def way(self, table: int) -> Way:
        drive = self._manager.now.drive
        if kiosk := drive.kiosks.get(table):
            return "play" if is_phone(kiosk) else "kiosk"
        chose_dice = self._store.memory(table).get(_DICE) == drive.id
        return "dice" if chose_dice and self.links.on else "paper"

    def lies_flat(self, table: int) -> bool:
        return bool(self._store.memory(table).get(FLAT))

    def has_page(self, table: int) -> bool:
        playing = self.playing.open.get(table)
        return playing.screen.connected if playing else self._watching[table] > 0

    def with_pages(self) -> set[int]:
        return set(filter(self.has_page, {*self.playing.open, *self._watching}))

    def is_taken(self, table: int) -> bool:
        """Whether it has a kiosk that only the organiser can replace."""
        free = table in self.may_displace or self._kiosks.is_free(table)
        return self.way(table) == "kiosk" and not free

    def make_room(self, table: int) -> None:
        """Refuse one more page than the host can hold."""
        insist(
            self.has_page(table) or len(self.with_pages()) < self.most,
            f"The host’s limit on open files allows phones at only {counted(self.most, 'table')}. "
            "Play on paper, or ask the organiser to raise it with “ulimit -n”.",
        )

    def choose(self, table: int, way: Literal["play", "dice"], flat: bool = False) -> None:
        """Change how a table plays, for whoever has its link."""
        insist(not self.is_taken(table), f"Table {table} has a kiosk, so it needs no phone.")
        self.make_room(table)
        drive = self._manager.now.drive
        if way == "play":
            self._manager.apply(do.Ask(phone_id(table), table))
            if flat != self.lies_flat(table):
                self._remember(table, FLAT, flat)
                self.playing.close(table, NO_LONGER)
        elif self.way(table) == "play":
            self._manager.apply(do.Ask(phone_id(table), 0))
            self.playing.close(table, NO_LONGER)
        elif kiosk := drive.kiosks.get(table):  # If it comes back, it is a spare.
            self._manager.apply(do.Place(kiosk, 0, drive.asked.get(kiosk, 0)))
        self._remember(table, _DICE, drive.id if way == "dice" else "")

    def to_paper(self, table: int) -> None:
        """Change a table to paper, as the organiser does when its phone has gone."""
        insist(1 <= table <= MOST_TABLES, "There is no such table.")
        if self.way(table) == "play":
            self._manager.apply(do.Place(phone_id(table), 0))
        self._remember(table, _DICE, "")

    def replace_link(self, table: int) -> None:
        """Give a table a new link. It keeps its way of playing and its rolls."""
        self.links.replace(table)
        self.playing.close(table, REPLACED)
        self._kiosks.announce()

    def switch_links(self, on: bool) -> None:
        """Turn all links on or off. Off puts every table on paper, until it chooses again."""
        was_on = self.links.on
        self.links.switch(on)
        if on != was_on:
            for table in range(1, MOST_TABLES + 1):
                if self._store.memory(table).get(_DICE):
                    self._store.put(table, _DICE, "")
            self._store.commit()
        if not on:
            self.playing.close_all(OFF)
            for kiosk in self._manager.now.drive.kiosks.values():
                if is_phone(kiosk):
                    self._manager.apply(do.Ask(kiosk, 0))
        self._kiosks.announce()

    def erase_drawings(self) -> None:
        for table in self.playing.open.values():
            table.erase_drawings()
        self._store.erase_drawings()

    # A real-dice table's devices. Each scan is given a higher number, and the highest to have
    # opened the page has the table: a link's preview in a chat takes it from nobody.

    def new_device(self, table: int) -> int:
        self._issued[table] = max(self._issued[table], self._holder(table)) + 1
        return self._issued[table]

    def may_hold(self, table: int, device: int) -> bool:
        holder = self._holder(table)
        return self.way(table) == "dice" and holder <= device <= max(holder, self._issued[table])

    @contextmanager
    def holding(self, table: int, device: int) -> Iterator[None]:
        """Give a device the table, and count its page as open for the length of the block."""
        self._watching[table] += 1
        self._remember(table, _DEVICE, device)
        try:
            yield
        finally:
            self._watching[table] -= 1
            self._kiosks.announce()

    def _holder(self, table: int) -> int:
        return int(self._store.memory(table).get(_DEVICE, 0))

    def _remember(self, table: int, key: str, value: object) -> None:
        self._store.put(table, key, value)
        self._store.commit()
        self._kiosks.announce()

    def _carry_over(self, now: Snapshot) -> None:
        """Keep the real-dice tables whose pages are open on real dice in a new drive."""
        for table in +self._watching:
            if self._store.memory(table).get(_DICE) not in ("", now.drive.id):
                self._store.put(table, _DICE, now.drive.id)
        self._store.commit()

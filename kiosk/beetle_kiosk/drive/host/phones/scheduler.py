"""Run every table that plays on a phone, and join each to the host as a kiosk with no wire."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.phones.store import SharedStore, TableStore
from beetle_kiosk.drive.host.phones.table import PhoneTable
from beetle_kiosk.drive.referee.state import phone_id
from beetle_kiosk.protocol.messages import KioskReport
from beetle_kiosk.screens.browser import Renderer

HEARTBEAT = 2.0
TURN, REST = 0.005, 0.01
"""The longest run of tables and, during play, the shortest gap before the next."""
GATHER = 0.25
"""A stop has the host to itself for this long, and a rush of scores makes one lot of news."""
NO_LONGER = "This table no longer plays on this page. To carry on, scan its sign again."


class Scheduler:
    """Everything happens on the manager's event loop, within `running`.

    Screens send only from later callbacks of that loop. So a turn that runs its tables and then
    commits, without yielding, stores every roll before any page sees or hears it.
    """

    def __init__(self, kiosks: Kiosks, store: SharedStore) -> None:
        self.open: dict[int, PhoneTable] = {}
        self._kiosks, self._manager, self._store = kiosks, kiosks.manager, store
        self._awake: dict[PhoneTable, None] = {}
        self._scores: dict[int, KioskReport] = {}
        self._calls: dict[Callable[[], None], asyncio.TimerHandle] = {}
        self._rest_until = 0.0
        self.unsaved = False
        """Whether the disk is refusing the tables' rolls."""
        self._stage, self._erasures = self._manager.now.drive.stage, self._manager.now.erasures

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(hall=asyncio.get_running_loop())

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._manager.subscribe(self._changed), self._kiosks.subscribe(self._gather):
            self._beat()
            try:
                yield
            finally:
                self.close_all("")
                for call in self._calls.values():
                    call.cancel()
                if "_renderer" in vars(self):
                    self._renderer.close()

    def table(self, number: int) -> PhoneTable:
        """It carries on from its stored rolls, or from the last that the host heard."""
        if number not in self.open:
            store = TableStore(self._store, number)
            table = PhoneTable(
                number,
                store,
                self._renderer,
                self._manager.clock,
                self._wake,
                self._kiosks.announce,
            )
            self.open[number] = table
            self._tell([table])
        return self.open[number]

    def close(self, number: int, words: str) -> None:
        if table := self.open.pop(number, None):
            self._awake.pop(table, None)
            self._scores.pop(number, None)
            table.close(words)

    def close_all(self, words: str) -> None:
        for number in list(self.open):
            self.close(number, words)

    def _later(self, delay: float, job: Callable[[], None]) -> None:
        """Call it once, at the earliest of the times that it is asked for."""

        def call() -> None:
            del self._calls[job]
            job()

        events, waiting = asyncio.get_running_loop(), self._calls.get(job)
        if waiting and waiting.when() <= events.time() + delay:
            return
        if waiting:
            waiting.cancel()
        self._calls[job] = events.call_later(delay, call)

    def _wake(self, table: PhoneTable) -> None:
        if self.open.get(table.number) is table:
            self._awake[table] = None
            self._next_turn()

    def _next_turn(self) -> None:
        """A request needs several passes of the event loop. Only a stop may go before it."""
        rest = self._rest_until - self._manager.clock() if self._stage == "playing" else 0
        self._later(max(0, rest), self._turn)

    def _turn(self) -> None:
        """Those left after `TURN` seconds wait for the next turn, so that requests can go first."""
        ran, until = [], self._manager.clock() + TURN
        while self._awake and self._manager.clock() < until:
            del self._awake[table := next(iter(self._awake))]
            table.run()
            ran.append(table)
        self._store.commit()
        self._rest_until = self._manager.clock() + REST
        if self._awake:
            self._next_turn()
        for table in ran:
            if table.is_news:
                self._pass_on(table)

    def _pass_on(self, table: PhoneTable) -> None:
        """A table with no page is silent, like an unplugged kiosk: it may have gone on on paper."""
        report = replace(table.report, clock=self._manager.clock())
        progress, table.is_news = report.progress, False
        if not (table.screen.connected or (progress and progress.caller)):
            return
        if progress and progress.stopped and not progress.caller:
            self._scores[table.number] = report
            self._later(GATHER, self._hear_scores)
        else:
            self._scores.pop(table.number, None)
            self._hear(table.number, report)

    def _hear_scores(self) -> None:
        """One table at a time, since each is a write to the disk, and after all have stopped."""
        if self._scores:
            self._later(0, self._hear_scores)
        if self._scores and not self._awake:
            number = next(iter(self._scores))
            self._hear(number, self._scores.pop(number))

    def _hear(self, number: int, report: KioskReport) -> None:
        self._kiosks.hear(phone_id(number), report, report.clock or 0.0)

    def _beat(self) -> None:
        self._later(HEARTBEAT, self._beat)
        self._store.tend()
        if self.unsaved != bool(self._store.fault):
            self.unsaved = not self.unsaved
            self._kiosks.announce()
        for table in self.open.values():
            table.is_news |= table.number not in self._scores
            self._wake(table)

    def _changed(self, now: Snapshot) -> None:
        """Only a stop and an erasure cannot wait for the organiser's own page to be served."""
        stops = self._stage == "playing" and now.drive.stage != "playing"
        self._stage = now.drive.stage
        self._later(0 if stops or now.erasures != self._erasures else GATHER, self._tell_all)

    def _gather(self) -> None:
        self._later(GATHER, self._tell_all)

    def _tell_all(self) -> None:
        now = self._manager.now
        for number in list(self.open):
            if now.drive.kiosks.get(number) != phone_id(number):
                self.close(number, NO_LONGER)
        self._tell(list(self.open.values()))
        if now.erasures != self._erasures:
            self._erasures = now.erasures
            while self._awake:  # So that none is left to draw a name again.
                self._turn()
            if "_renderer" in vars(self):
                self._renderer.clear()
            for table in self.open.values():
                table.screen.wipe()

    def _tell(self, tables: list[PhoneTable]) -> None:
        if not tables:
            return
        now = self._manager.now
        hall = bulletins.counting_down(bulletins.hall(now), now, self._manager.clock())
        places, rules = bulletins.Assignments(now, self._kiosks), now.drive.plan.rules
        for table in tables:
            table.tell(hall, replace(places.of(phone_id(table.number)), rules=rules))

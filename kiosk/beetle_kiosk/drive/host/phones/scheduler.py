"""Run the tables that play on phones, in short turns on the host's event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from beetle_kiosk.drawing import cache
from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.phones.store import PhoneStore
from beetle_kiosk.drive.host.phones.table import PhoneTable
from beetle_kiosk.drive.referee.state import phone_id
from beetle_kiosk.screens.browser import Renderer

HEARTBEAT = 2.0
TURN, REST = 0.005, 0.01
"""The longest run of tables and, during play, the shortest gap before the next."""
GATHER = 0.25
"""A stop has the host to itself for this long, and a rush of scores makes one lot of news."""
NO_LONGER = "This table no longer plays on this page. To carry on, scan its sign again."


class Scheduler:
    """Opens the phones' tables, runs those that have work, and tells them the hall's news.

    Screens send only from later callbacks of the event loop. So a turn, which runs its tables and
    then commits without yielding, stores every roll before any page sees or hears it.
    """

    def __init__(self, kiosks: Kiosks, store: PhoneStore) -> None:
        self.open: dict[int, PhoneTable] = {}
        self._kiosks, self._manager, self._store = kiosks, kiosks.manager, store
        self._awake: dict[PhoneTable, None] = {}
        self._stopped: dict[int, float] = {}
        """The tables whose scores wait for the judge, and since when."""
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
                cache.serve_hall(0)

    def table(self, number: int) -> PhoneTable:
        """Open a table, which carries on from its own stored rolls or from a kiosk's."""
        if number not in self.open:
            clock, announce = self._manager.clock, self._kiosks.announce
            table = PhoneTable(number, self._store, self._renderer, clock, self._wake, announce)
            self.open[number] = table
            self._tell([table])
        return self.open[number]

    def close(self, number: int, words: str) -> None:
        if table := self.open.pop(number, None):
            self._awake.pop(table, None)
            self._stopped.pop(number, None)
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
        """Run, commit, then report. Tables left after `TURN` seconds let requests go first."""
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
            self._report(table)

    def _report(self, table: PhoneTable) -> None:
        """Tell the judge. A table with no page says nothing, as it may have gone on on paper."""
        progress, now = table.report.progress, self._manager.clock()
        called = progress and progress.caller
        if table.screen.connected and progress and progress.stopped and not called:
            self._stopped.setdefault(table.number, now)
            self._later(GATHER, self._report_scores)
        elif table.screen.connected or called:
            self._stopped.pop(table.number, None)
            self._kiosks.hear(phone_id(table.number), table.report, now, now)

    def _report_scores(self) -> None:
        """Report one stopped table, once all have stopped: each is a write to the disk."""
        if self._stopped:
            self._later(0, self._report_scores)
        if self._stopped and not self._awake:
            since = self._stopped.pop(number := next(iter(self._stopped)))
            self._kiosks.hear(phone_id(number), self.open[number].report, since, since)

    def _beat(self) -> None:
        self._later(HEARTBEAT, self._beat)
        cache.serve_hall(1 + len(self.open))  # The board has pictures too.
        self._store.tend()
        if self.unsaved != bool(self._store.fault):
            self.unsaved = not self.unsaved
            self._kiosks.announce()
        for table in self.open.values():
            self._wake(table)

    def _changed(self, now: Snapshot) -> None:
        """Only a stop and an erasure cannot wait for the organiser's own page to be served."""
        stops = self._stage == "playing" and now.drive.stage != "playing"
        self._stage = now.drive.stage
        if stops:
            self._later(GATHER, cache.turn_over)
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

"""The kiosks in the hall: which are alive, and which table each has.

This is all that a transport needs of the host. It gives each report to `Kiosks.hear`, calls `sweep`
every few seconds, and sends out what `bulletins` makes.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.drive.host import hall_wifi
from beetle_kiosk.drive.host.manager import DriveManager, Snapshot
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.host.tables.judge import Judge, PhoneRounds
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import MOST_TABLES, Refused, is_phone
from beetle_kiosk.protocol.messages import SILENCE, KioskReport, TableProgress, Throws

log = logging.getLogger(__name__)

MOST_KIOSKS = 2 * MOST_TABLES
DRIFT = 0.001
"""How far apart two clocks may run, in seconds a second. It is many times a crystal's error."""


@dataclass(frozen=True)
class Presence:
    """A kiosk's latest report."""

    report: KioskReport
    at: float
    clock: float
    """When it was sent, by the kiosk's clock."""
    offset: float
    """What to add to a time by its clock, to get one by the host's."""


def _offset(at: float, clock: float, before: Presence | None) -> float:
    """A kiosk's offset. Reports can only be delayed, so the quickest of an unbroken run sets it."""
    if before and at - before.at < SILENCE and before.clock <= clock:
        return min(at - clock, before.offset + DRIFT * (at - before.at))
    return at - clock


class Kiosks:
    """The hall's kiosks. Use it on the manager's thread, within `following`, with its folder."""

    def __init__(self, manager: DriveManager, folder: Path, phones: PhoneRounds) -> None:
        self.manager, self._phones = manager, phones
        self.alive: dict[str, Presence] = {}
        self.too_old: dict[str, float] = {}
        """The kiosks that must be upgraded before they can play, and when each was last heard."""
        self.version = 0
        """Rises with every change that the pages show."""
        self.broker = ("", 0)
        self.fault = ""
        """Why no kiosk can be reached."""
        self.folder, self.wifi = folder, hall_wifi.read(folder)
        self.most_devices = 0
        """On a Pi's own Wi-Fi."""
        self._unsaved: set[int] = set()
        self._folder, self._began = folder / "rolls", manager.clock()
        self._judge: Judge | None = None
        self._reviewed: object = None
        self._listeners: list[Callable[[], None]] = []
        if now := manager.now.drive.round:
            self._judge = Judge(self._folder, phones, manager.now.drive, now, self._began)
        self._follow(manager.now)

    @property
    def judge(self) -> Judge | None:
        """The judge of the round in hand."""
        return self._judge if self.manager.now.drive.round else None

    @property
    def unsaved(self) -> list[int]:
        """The tables whose shout or scores wait for a disk that can take them."""
        return sorted(self._unsaved) if self.judge else []

    @contextmanager
    def following(self, soon: Callable[[Callable[[], None]], object]) -> Iterator[None]:
        """Keep up with the manager. `soon` calls back once it has finished with a change."""

        def changed(now: Snapshot) -> None:
            self._follow(now)
            soon(self._review)

        self._follow(self.manager.now)
        with self.manager.subscribe(changed):
            yield

    @contextmanager
    def subscribe(self, listener: Callable[[], None]) -> Iterator[None]:
        """Hear of any change, other than the manager's, to what pages and kiosks are told."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def complain(self, fault: str) -> None:
        if fault != self.fault:
            self.fault = fault
            self.announce()

    def look_at_wifi(self) -> None:
        """Read it again, as the home page can change it too."""
        if (wifi := hall_wifi.read(self.folder)) != self.wifi:
            self.wifi = wifi
            self.announce()

    @property
    def room(self) -> tuple[int, int]:
        """For phones on a Pi's own Wi-Fi, and how many kiosks are on it, the Pi apart."""
        others = max(0, sum(not is_phone(kiosk) for kiosk in self.alive) - 1)
        return hall_wifi.room(self.most_devices, others), others

    def hear(self, kiosk: str, report: KioskReport, at: float, clock: float) -> None:
        """Take a report that came `at` the host's time, and was sent at the kiosk's `clock`."""
        before = self.alive.get(kiosk)
        if not before and len(self.alive) >= MOST_KIOSKS:
            return
        self.alive[kiosk] = Presence(report, at, clock, _offset(at, clock, before))
        if not before or before.report.asks != report.asks:
            self.announce()
        if self.wants(kiosk) and self.is_free(report.asks):
            self._apply(
                do.Ask(kiosk, report.asks, self.manager.now.drive.kiosks.get(report.asks, ""))
            )
        elif not report.asks and self._gives_up(kiosk):
            self._apply(do.Ask(kiosk, 0))
        if (progress := self._progress(kiosk)) and self.judge:
            self._hear_rolls(self.judge, kiosk, progress)

    def turn_away(self, kiosk: str, at: float) -> None:
        """Note a kiosk that is too old to play."""
        if kiosk in self.too_old:
            self.too_old[kiosk] = at
        elif len(self.too_old) < MOST_KIOSKS:
            self.too_old[kiosk] = at
            self.announce()

    def sweep(self) -> None:
        """Give up on the kiosks that have been silent for too long."""
        since = self.manager.clock() - SILENCE
        alive = {kiosk: each for kiosk, each in self.alive.items() if each.at > since}
        too_old = {kiosk: at for kiosk, at in self.too_old.items() if at > since}
        if len(alive) < len(self.alive) or too_old != self.too_old:
            self.alive, self.too_old = alive, too_old
            self.announce()
        self._review()

    def asks(self, kiosk: str) -> int:
        return self.alive[kiosk].report.asks if kiosk in self.alive else 0

    def wants(self, kiosk: str) -> int:
        """The table in a kiosk's settings, unless that has been granted or overruled."""
        return (
            0 if self.asks(kiosk) == self.manager.now.drive.asked.get(kiosk) else self.asks(kiosk)
        )

    def handover(self, kiosk: str, table: int) -> tuple[Throws, int]:
        """That table's rolls, if this kiosk does not have them all, and how many are void."""
        if not (rolls := self.judge and self.judge.tables.get(table)):
            return (), 0
        own = self._progress(kiosk)
        behind = rolls.is_ahead_of(own if own and own.table == table else None)
        return rolls.counted.throws if behind else (), rolls.counted.void

    def _gives_up(self, kiosk: str) -> bool:
        """Whether a kiosk that asks for no table has one only because it once asked."""
        drive = self.manager.now.drive
        holds = drive.kiosks.get(drive.asked.get(kiosk, 0)) == kiosk
        return holds and not drive.round and not is_phone(kiosk)

    def _progress(self, kiosk: str) -> TableProgress | None:
        """A kiosk's last report of the round in hand."""
        progress = self.alive[kiosk].report.progress if kiosk in self.alive else None
        if not (progress and self.judge):
            return None
        return progress if self.judge.files.key == (progress.drive, progress.round) else None

    def _hear_rolls(self, judge: Judge, kiosk: str, progress: TableProgress) -> None:
        """Give the judge a kiosk's rolls, even if its table has since changed to paper."""
        table, presence = progress.table, self.alive[kiosk]
        if table not in judge.tables or self.manager.now.drive.kiosks.get(table, kiosk) != kiosk:
            return
        rolls = judge.tables[table]
        before = rolls.counted.void, rolls.finished_at
        times = [time + presence.offset for time in progress.times]
        if judge.hear(progress, times, presence.at):
            self._rule_on(judge, table)
            judge.save(table)
            if before != (rolls.counted.void, rolls.finished_at):
                self.announce()

    def _follow(self, now: Snapshot) -> None:
        drive, judge = now.drive, self._judge
        if drive.round and not (judge and judge.files.key == (drive.id, drive.round.id)):
            fresh = drive.stage == "playing" and drive.round.attempt == drive.round.id
            since = -float("inf") if fresh else self.manager.clock()
            self._judge = Judge(self._folder, self._phones, drive, drive.round, since)
            self._unsaved = set()
        if self._judge:
            self._judge.follow(now, self.manager.clock())

    def _review(self) -> None:
        """Rule on every table again, if anything has changed that bears on more than one."""
        drive, judge = self.manager.now.drive, self.judge
        if not (judge and (now := drive.round)):
            return
        state = drive.stage, now.attempt, now.winners, now.barred, drive.kiosks
        if (seen := (*state, len(self.alive), self._settled)) != self._reviewed:
            self._reviewed = seen
            for table in judge.tables:
                self._rule_on(judge, table)

    def _rule_on(self, judge: Judge, table: int) -> None:
        kiosk = self.manager.now.drive.kiosks.get(table)
        alive = kiosk is not None and (kiosk in self.alive or not self._settled)
        saved = [self._apply(action) for action in judge.rulings(table, alive)]
        if all(saved) == (table in self._unsaved):
            self._unsaved ^= {table}
            self.announce()

    def _apply(self, action: do.Action) -> bool:
        """Apply an action. False if the disk refused it, so that the next sweep tries again."""
        try:
            with suppress(Refused):
                self.manager.apply(action)
        except NotSaved as error:
            self._reviewed = None
            log.error("A kiosk's report: %s", error)
            return False
        return True

    @property
    def _settled(self) -> bool:
        """Whether the kiosks have had time to find a host that has just started."""
        return self.manager.clock() > self._began + SILENCE

    def is_free(self, table: int) -> bool:
        """Whether a kiosk may take a table unasked. In a round, a silent one may be playing on."""
        drive = self.manager.now.drive
        if table not in drive.kiosks:
            return table not in drive.paper
        return self._settled and not drive.round and drive.kiosks[table] not in self.alive

    def announce(self) -> None:
        """Tell the subscribers that something has changed."""
        self.version += 1
        for listener in tuple(self._listeners):
            listener()

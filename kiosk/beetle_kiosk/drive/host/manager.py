"""The one way to change a drive. Pages, kiosks and rehearsals all use it."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from beetle_kiosk.drive.host.names import named
from beetle_kiosk.drive.host.store import DriveStore, NotSaved, Record
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.movement import Change, Die, changes, retraction
from beetle_kiosk.drive.referee.referee import step
from beetle_kiosk.drive.referee.standings import Award, Standing, awards, standings
from beetle_kiosk.drive.referee.state import Drive, Plan, Refused, insist
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.runtime.dice import roll_die
from beetle_kiosk.serving.keys import Keyring

COUNTDOWN = 3.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    """A drive as it is stored. It never changes, so any thread may read it."""

    drive: Drive
    names: Mapping[int, str]
    last: Record | None = None
    """What undo would take back."""
    version: int = 0
    """Rises with every change, while the host runs."""
    go_at: float = 0.0
    """When the countdown ends, by the manager's clock."""
    recovery: str = ""
    """What was or was not brought back after damage, until the organiser dismisses it."""
    erasures: int = 0
    """How many times the names have been erased."""

    def name(self, player: int) -> str:
        return self.names.get(player) or f"Player {player}"

    @cached_property
    def register(self) -> Mapping[int, str]:
        """The names on the list. A removed player's is stored for Undo, but free to be reused."""
        return {p: name for p, name in self.names.items() if p not in self.drive.removed}

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.drive)

    @cached_property
    def changes(self) -> dict[int, list[Change]]:
        return changes(self.drive)

    @cached_property
    def awards(self) -> tuple[Award, ...]:
        return awards(self.drive, self.standings) if self.drive.stage == "prizes" else ()


def new_drive(plan: Plan) -> do.Begin:
    return do.Begin(secrets.token_hex(6), plan)


class DriveManager:
    """The stored drive, and the way to change it. Use it from the thread that made it.

    `rules` are for the first drive in a new folder.
    """

    def __init__(
        self,
        folder: Path,
        rules: Rules,
        die: Die = roll_die,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.clock, self._die = clock, die
        self._store = DriveStore(folder)
        self.keys = Keyring(folder, self._report)
        self._listeners: list[Callable[[Snapshot], None]] = []
        if not self._store.beginnings():
            first = new_drive(Plan(rules))
            drive = Drive(first.id, first.plan)
            self._store.append(self._store.next_serial(), first, drive, {}, None)
        self.now = self._snapshot(self._stored_names(), version=0, go_at=0.0)

    def close(self) -> None:
        self._store.close()

    def apply(
        self,
        action: do.Action,
        *,
        drive: str | None = None,
        once: str | None = None,
        names: Sequence[str] = (),
    ) -> Snapshot:
        """Referee, store, then announce. A BeetleError means that nothing changed.

        `drive` is the id that the sender believes in. An action with a `once` token that has been
        used is passed over, even after an undo or a restart. `names` go with Add and Rename.
        """
        if once and self._store.spent(once):
            return self.now
        before, serial = self.now.drive, self._store.next_serial()
        insist(drive in (None, before.id), "That was meant for another drive: nothing was changed.")
        after = step(before, action, serial, self._die)
        given = named(action, before, self.now.register, names)
        stands = bool(given) or after != before
        if stands or once:
            self._store.append(serial, action, after if stands else None, given, once)
        if stands:
            fresh = isinstance(action, do.Begin)
            self._announce({} if fresh else {**self.now.names, **given})
        return self.now

    def spent(self, once: str) -> bool:
        return self._store.spent(once)

    def spend(self, once: str) -> None:
        """Use up a token, if no action has: an undo or an erasure must not be repeated either."""
        if not self.spent(once):
            self._store.spend(once)

    def undo(self, serial: int) -> Snapshot:
        """Take back the organiser's last action, if it is still the one with this serial.

        What the kiosks have done since then stays, unless it depended on that action. So do the
        dice of any roll-off, and a note of the seats that people may have set off for.
        """
        last = self.now.last
        insist(last and last.serial == serial, "Something else has happened since: look again.")
        self._store.undo(serial, self._redo)
        drive, serial = self._store.current, self._store.next_serial()
        told = retraction(self.now.drive, drive)
        if told and (after := self._redo(drive, told, serial)):
            with suppress(NotSaved):  # The undo itself is stored, so it must not seem to fail.
                self._store.append(serial, told, after, {}, None)
        self._announce(self._stored_names())
        return self.now

    def erase_names(self) -> Snapshot:
        """Erase the names of every drive. Scores stay, under players' numbers."""
        try:
            self._store.erase_names()
        finally:
            self._announce(self._stored_names())
        return self.now

    def tend(self) -> None:
        """Make again any file that has gone since the last save. Call it now and then."""
        self._store.tend()
        self.keys.tend()
        if self._store.recovery != self.now.recovery:
            self._announce(self.now.names)

    def dismiss_recovery(self) -> None:
        if self.now.recovery:
            self._store.dismiss_recovery()
            self._announce(self.now.names)

    @contextmanager
    def subscribe(self, listener: Callable[[Snapshot], None]) -> Iterator[None]:
        """Hear of every change once it is stored. A listener must not call `apply` itself."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def count_earlier(self) -> int:
        return len(self._store.beginnings()) - 1

    def earlier(self, number: int) -> Snapshot:
        """A drive that came before this one, counting from 1."""
        insist(1 <= number <= self.count_earlier(), "There is no such drive.")
        beginning = self._store.beginnings()[number - 1]
        return Snapshot(self._store.read(beginning).drive, self._store.names(beginning))

    def _report(self, news: str) -> None:
        self._store.report(news)
        self._announce(self.now.names)

    def _redo(self, drive: Drive, action: do.Action, serial: int) -> Drive | None:
        try:
            return step(drive, action, serial, self._die)
        except Refused:
            return None

    def _stored_names(self) -> dict[int, str]:
        return self._store.names(self._store.beginnings()[-1])

    def _snapshot(self, names: Mapping[int, str], version: int, go_at: float) -> Snapshot:
        store = self._store
        return Snapshot(
            store.current, names, store.undoable(), version, go_at, store.recovery, store.erasures
        )

    def _announce(self, names: Mapping[int, str]) -> None:
        was, drive = self.now, self._store.current
        starting = drive.stage == "playing" and was.drive.stage != "playing"
        go_at = self.clock() + COUNTDOWN if starting else was.go_at
        self.now = self._snapshot(names, was.version + 1, go_at)
        for listener in tuple(self._listeners):
            try:
                listener(self.now)
            except Exception:  # The change is stored, so its sender must not be told it failed.
                log.exception("A change to the drive could not be passed on.")

"""The host's store: what each action changed, in order. Reading it needs no referee."""

import secrets
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from beetle_kiosk.drive.host import patches, reclaiming, schema
from beetle_kiosk.drive.host.documents import DocumentedDrive, read_action
from beetle_kiosk.drive.host.schema import FORMAT, beginnings, read
from beetle_kiosk.drive.referee import kinds
from beetle_kiosk.drive.referee.actions import Action, Begin
from beetle_kiosk.drive.referee.state import Drive
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.words import counted
from beetle_kiosk.storage.database import SAVE_ERRORS, Database, Write
from beetle_kiosk.storage.folders import delete_kept

_NO_STEP = "INSERT INTO steps VALUES (?, 0, '', '', '', NULL, ?)"
"""A row that only uses up a serial, and perhaps a token."""
_SERIALS_LOST = 100_000
"""How many serials to skip after a loss, since kiosks and phones may still hold the lost ones."""
_SERIALS_SKIPPED = 20_000
"""The most to skip, at random, at each start: the folder may be a backup, and rolls from after it
must not pass for those of a round that is played again."""


class NotSaved(BeetleError):
    """The disk would not take a change, so the change did not happen."""


@dataclass(frozen=True)
class Record:
    """A stored action."""

    serial: int
    action: Action | None
    """None if it was stored by an earlier Beetle, in a form that this one does not have."""


class DriveStore:
    """Every drive in a folder, as steps with their patches, and the players' names."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder, FORMAT)
        self._db, self._state = self._database.memory, folder.parent
        self._outcome: DocumentedDrive | None = None
        self._unsaved_news: list[str] = []
        self._least_serial = 1
        self._keep_recovery()
        with suppress(*SAVE_ERRORS):  # The next start tries again.
            reclaiming.bring_back(self._database, folder)
        if self.beginnings():
            self._least_serial = self.next_serial() + secrets.randbelow(_SERIALS_SKIPPED)

    def close(self) -> None:
        self._database.close()

    @property
    def recovery(self) -> str:
        """What was or was not brought back after damage, until the organiser has dismissed it."""
        news = self._fact("recovery") or ""
        for each in map(str, filter(None, (self._database.recovery, *self._unsaved_news))):
            news = f"{news.replace(each, '').strip()} {each}".strip()
        return news

    def report(self, news: str) -> None:
        """Add to `recovery` what befell another of the folder's files."""
        self._unsaved_news.append(news)
        self._keep_recovery()

    def dismiss_recovery(self) -> None:
        self._database.recovery, self._unsaved_news = None, []
        self._save(lambda db: db.execute("DELETE FROM facts WHERE key = 'recovery'"))

    def tend(self) -> None:
        """Make again any file that has gone or been spoilt since the last save."""
        with suppress(*SAVE_ERRORS):
            self._database.sync()
        self._keep_recovery()

    @property
    def erasures(self) -> int:
        return int(self._fact("erasures") or 0)

    def next_serial(self) -> int:
        (last,) = self._db.execute("SELECT max(serial) FROM steps").fetchone()
        return max(int(last or 0) + 1, self._least_serial)

    def spent(self, once: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM steps WHERE once = ?", [once]).fetchone())

    def spend(self, once: str) -> None:
        """Store a token that came with no action."""
        row = self.next_serial(), once
        self._save(lambda db: db.execute(_NO_STEP, row))

    def beginnings(self) -> list[int]:
        return beginnings(self._db)

    @property
    def current(self) -> Drive:
        return self._latest().drive

    def read(self, beginning: int) -> DocumentedDrive:
        return read(self._db, beginning)

    def names(self, beginning: int) -> dict[int, str]:
        return schema.names(self._db, beginning)

    def undoable(self) -> Record | None:
        serial, name, fields, undo = self._db.execute(
            "SELECT serial, action, fields, undo FROM steps"
            " WHERE patch NOT NULL AND undo != 'passes' ORDER BY serial DESC LIMIT 1"
        ).fetchone()
        if undo == "stops" or serial == self.beginnings()[0]:
            return None
        return Record(serial, read_action(name, fields))

    def append(
        self,
        serial: int,
        action: Action,
        after: Drive | None,
        names: Mapping[int, str],
        once: str | None,
    ) -> None:
        """Store an action and its outcome. With no `after`, only its token is spent."""
        before = None if isinstance(action, Begin) else self._latest()
        outcome = after and DocumentedDrive.of(after, before)
        row = (
            serial,
            self.beginnings()[-1] if before else serial,
            kinds.STORED_NAMES[type(action)],
            _json(action),
            _undo_role(action),
            outcome and _patch(before, outcome),
            once,
        )

        def write(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            db.executemany(
                "INSERT INTO names VALUES (?, ?, ?)", [(serial, *each) for each in names.items()]
            )

        self._save(write, after)
        self._outcome = outcome or self._outcome
        if before and after and before.drive.round and not after.round:
            self._database.checkpoint()

    def undo(self, serial: int, redo: Callable[[Drive, Action, int], Drive | None]) -> None:
        """Go back to before a step. Each later one stays only if `redo` gives it a new outcome."""
        rows = self._db.execute(
            "SELECT serial, action, fields, patch FROM steps"
            " WHERE serial >= ? AND patch NOT NULL ORDER BY serial",
            [serial],
        ).fetchall()
        changed: dict[int, str | None] = {row[0]: None for row in rows}
        document = self._latest().document
        for *_, patch in reversed(rows):
            document = patches.reverted(document, msgspec.json.decode(patch))
        if document:
            outcome = DocumentedDrive.read(document)
            for later, name, fields, _ in rows[1:]:
                action = read_action(name, fields)
                if after := action and redo(outcome.drive, action, later):
                    before, outcome = outcome, DocumentedDrive.of(after, outcome)
                    changed[later] = _patch(before, outcome)
        else:  # The drive's beginning is undone, and all that followed with it.
            outcome = self.read(self.beginnings()[-2])

        def write(db: sqlite3.Connection) -> None:
            updates = [(patch, later) for later, patch in changed.items()]
            db.executemany("UPDATE steps SET patch = ? WHERE serial = ?", updates)
            db.execute("DELETE FROM names WHERE serial = ?", [serial])

        self._save(write, outcome.drive)
        self._outcome = outcome

    def erase_names(self) -> None:
        """Erase every name from both files, their free pages, their logs and any damaged copy."""

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM names")
            db.execute("REPLACE INTO facts VALUES ('erasures', ?)", [erasures])

        erasures = self.erasures + 1
        self._save(write)
        try:
            self._database.purge()
            delete_kept(self._state)
        except SAVE_ERRORS as error:
            raise NotSaved(
                f"Names may still be on the host's disk ({error}): erase again."
            ) from error

    def _latest(self) -> DocumentedDrive:
        self._outcome = self._outcome or self.read(self.beginnings()[-1])
        return self._outcome

    def _fact(self, key: str) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE key = ?", [key]).fetchone()
        return row and row[0]

    def _save(self, write: Write, after: Drive | None = None) -> None:
        try:
            self._database.save(write, _reached(after) if after else None)
        except SAVE_ERRORS as error:
            raise NotSaved(f"That was not saved ({error}). Check the host's disk.") from error
        self._keep_recovery()

    def _keep_recovery(self) -> None:
        """Store the news, so that a restart does not hide it from the organiser."""
        if not ((recovery := self._database.recovery) or self._unsaved_news):
            return
        news, skip_to = self.recovery, self.next_serial() + _SERIALS_LOST

        def write(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO facts VALUES ('recovery', ?)", [news])
            if recovery and not recovery.is_whole:
                db.execute(_NO_STEP, [skip_to, None])

        with suppress(*SAVE_ERRORS):
            self._database.save(write)
            self._database.recovery, self._unsaved_news = None, []


def _reached(drive: Drive) -> str:
    """Where the evening has got to, to follow "up to"."""
    if now := drive.round:
        where = f"round {now.number}" if now.number else "the practice round"
        where += f", with {counted(len(now.parts), 'score')} in" if now.parts else ""
    elif drive.past:
        where = "the prizes" if drive.stage == "prizes" else f"the end of round {len(drive.past)}"
    else:
        where = f"{counted(drive.listed, 'player')} listed and {len(drive.here)} ticked in"
    return f"{where} (saved {datetime.now():%d %b at %H:%M})"


def _undo_role(action: Action) -> str:
    if isinstance(action, kinds.UNDO_PASSES):
        return "passes"
    return "stops" if isinstance(action, kinds.UNDO_STOPS) else "takes"


def _patch(before: DocumentedDrive | None, after: DocumentedDrive) -> str:
    return _json(list(patches.difference(before.document if before else {}, after.document)))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()

"""A database that outlives a power cut, and the loss of or damage to any one of its files.

It is read from memory. Each save goes to a file and to a second copy, and whichever of the three
is spoilt is made again from the others.
"""

import errno
import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage import ledger
from beetle_kiosk.storage.checking import CannotOpen, Contents, Verdict
from beetle_kiosk.storage.folders import KEPT, delete_kept
from beetle_kiosk.storage.formats import Format
from beetle_kiosk.storage.ledger import Ledger
from beetle_kiosk.storage.recovery import Cause, Recovery, Survey, copy_of, note_of
from beetle_kiosk.storage.replica import DISK_ERRORS, Replica

log = logging.getLogger(__name__)

Write = Callable[[sqlite3.Connection], object]
"""Makes one change. It is called for each of the three, and must do the same to each."""


class Unreachable(BeetleError):
    """The folder may hold a database, but cannot be read, so a blank one must not be begun."""


class Supplanted(OSError):
    """Another state folder has taken the place of ours, so nothing may be written there."""


SAVE_ERRORS = (*DISK_ERRORS, CannotOpen)


class Database:
    """A database in memory and in two files or, with no folder, in memory alone."""

    def __init__(self, folder: Path | None, kind: Format) -> None:
        self.recovery: Recovery | None = None
        """The last repair, until its owner has told somebody and cleared it."""
        self._kind, self._writer = kind, ledger.RUN + secrets.token_hex(6)
        self._files: list[Replica] = []
        self._written: Ledger | None = None
        """What the main file should hold, if we have seen or made one."""
        self._copy_failed = self._supplanted = False
        if not folder:
            self._adopt(None)
            return
        path, survey = folder / kind.file, reach(folder, kind)
        self._files = [Replica(path, flushed=True), Replica(copy_of(path), kind.flush_copy)]
        self.recovery = survey.recovery
        self._adopt(survey.best)
        with suppress(*DISK_ERRORS):  # The first save will meet it again.
            self._clear_way(survey)
            self.sync()
        survey.close(but=self.memory)

    def save(self, write: Write, reached: str | None = None) -> None:
        """Store a change, or raise one of SAVE_ERRORS and change nothing.

        `reached` says where play has got to, if it has moved, for the notice after a recovery.
        """
        reached = self._ledger.reached if reached is None else reached
        if not self._files:
            self.hold(write, reached)
            return
        try:
            self._save_main(write, reached)
        except sqlite3.Error:  # That closed the file, which frees its log's room or finds damage.
            self._save_main(write, reached)
        copy = self._files[1]
        if copy.is_open:
            with self._copying(), copy.using(self.memory) as file:
                _commit(file, write, self._next(reached))
        self._advance(write, reached)
        self._note()

    def hold(self, write: Write, reached: str) -> None:
        """Make a change in memory alone. The files are given it by the next `sync` that works."""
        self._advance(write, reached)
        for each in self._files:
            each.close()

    def sync(self) -> None:
        """Make the files the same as the memory. That costs next to nothing if they are."""
        if not self._files:
            return
        main, copy = self._files
        if main.disturbed() or copy.disturbed():
            self._look_again()
        if self._supplanted:
            raise Supplanted("the state folder has been changed for another, so start Beetle again")
        if not main.is_open:
            with main.using(self.memory):
                self._note()
        if not (copy.is_open or self._copy_failed):
            with self._copying(), copy.using(self.memory):
                pass

    def checkpoint(self) -> None:
        """Move the logs into their files and flush both, giving a copy that failed another try."""
        self._copy_failed = False
        with suppress(*SAVE_ERRORS):  # What is in a log is safe, and a save reports a bad disk.
            self.sync()
            for each in filter(lambda each: each.is_open, self._files):
                with each.using(self.memory) as file:
                    file.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def keeps_copies(self) -> bool:
        """Whether `purge` would delete a file that was set aside, or that a restore kept."""
        return any(f.files_aside() or any(f.path.parent.glob(f"{KEPT}/*")) for f in self._files)

    def purge(self) -> None:
        """Leave no trace of deleted rows in free pages, logs, drafts or files set aside."""
        self.sync()
        if self._files:
            delete_kept(self._files[0].path.parent)
        self.memory.execute("VACUUM")
        for each in self._files:
            for path in each.files_aside():
                path.unlink()
            each.draft.unlink(missing_ok=True)
            with each.using(self.memory) as file:
                file.execute("VACUUM")
                busy, *_ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if busy:
                raise BlockingIOError(f"another program has {each.path.name} open")

    def close(self) -> None:
        self.checkpoint()
        for each in self._files:
            each.close()
        self._files = []
        self.memory.close()

    def _save_main(self, write: Write, reached: str) -> None:
        self.sync()
        with self._files[0].using(self.memory) as file:
            _commit(file, write, self._next(reached))

    def _advance(self, write: Write, reached: str) -> None:
        _commit(self.memory, write, after := self._next(reached))
        self._ledger = after

    def _next(self, reached: str) -> Ledger:
        saves = self._ledger.saves + 1
        return self._ledger._replace(writer=self._writer, saves=saves, reached=reached)

    def _note(self) -> None:
        self._written = self._ledger
        ledger.write_note(note_of(self._files[0].path), self._ledger._replace(writer=self._writer))

    @contextmanager
    def _copying(self) -> Iterator[None]:
        """A copy that fails must not stop play. It waits for the next checkpoint."""
        try:
            yield
        except DISK_ERRORS as error:
            self._copy_failed = True
            log.warning("%s is not being kept up to date (%s).", self._files[1].path, error)

    def _adopt(self, contents: Contents | None) -> None:
        self._written = contents.ledger if contents else None
        contents = contents or _blank(self._kind)
        self.memory, found = contents.database, contents.ledger
        self._ledger = found._replace(writer=found.writer or self._writer)
        self._first_save = found.saves + 1
        ledger.follow(self.memory)
        with self.memory:
            ledger.write(self.memory, self._ledger)

    def _is_ours(self, found: Ledger) -> bool:
        """Whether a file is of this database, and has no save that we lack."""
        seen = found.writer == self._writer or found.saves < self._first_save
        return found.identity == self._ledger.identity and seen

    def _look_again(self) -> None:
        for each in self._files:
            each.close()
        self._copy_failed = False
        survey = Survey.of(self._files[0].path.parent, self._kind)
        try:
            if survey.error:
                raise survey.error
            found = [each.contents for each in (survey.main, survey.copy) if each.contents]
            self._supplanted = bool(found) and not any(self._is_ours(c.ledger) for c in found)
            if self._supplanted:
                for each in self._files:
                    each.trust()
                return
            if not self._written:
                self.recovery = self.recovery or survey.recovery
            elif cause := self._mishap(survey.main, self._written):
                now = self._ledger
                self.recovery = Recovery(self._kind.title, cause, now, now, certain=True)
            self._clear_way(survey)
        finally:
            survey.close(but=self.memory)

    def _mishap(self, main: Verdict, written: Ledger) -> Cause | None:
        if not main.contents:
            return "damaged" if main.damaged else "missing"
        if not self._is_ours(main.contents.ledger):
            return "from another state folder"
        return "damaged" if main.damaged or main.contents.ledger.saves < written.saves else None

    def _clear_way(self, survey: Survey) -> None:
        """Set aside each file that holds, or may hold, something that the memory lacks."""
        if survey.error:
            raise survey.error
        main, copy = self._files
        main.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file, found in ((main, survey.main), (copy, survey.copy)):
            if found.stale_log:
                file.discard_log()
        lost, name = bool(survey.recovery and survey.recovery.lost), ""
        if not (self._is_spare(survey.copy) or survey.copy.error):
            name = copy.set_aside(_why(survey.copy))
        if lost or survey.stranger is survey.main or not self._is_spare(survey.main):
            name = main.set_aside("damaged" if lost else _why(survey.main))
        elif survey.cause != "restored":
            name = ""
        if self.recovery and name:
            self.recovery = replace(self.recovery, set_aside=name)
        # After a power cut, the last run's note would make this run's log pass for a leftover.
        # SQLite flushes the folder with a log's first save, so this needs no flush of its own.
        note_of(main.path).unlink(missing_ok=True)
        main.trust()
        copy.trust()

    def _is_spare(self, found: Verdict) -> bool:
        return bool(found.contents and not found.damaged and self._is_ours(found.contents.ledger))


def reach(folder: Path, kind: Format) -> Survey:
    """What the folder holds. Raises Unreachable, but not for a disk that only takes no more."""
    error: Exception | None = None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as refusal:
        error = None if refusal.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS) else refusal
    survey = Survey.of(folder, kind)
    if error := error or survey.error:
        survey.close()
        why = "it is not a folder" if isinstance(error, FileExistsError) else None
        raise Unreachable(
            f"The state folder {folder} cannot be reached "
            f"({why or getattr(error, 'strerror', None) or error})",
            "check its disk or its network, and who may open it.",
        )
    return survey


def read(folder: Path, kind: Format) -> sqlite3.Connection:
    """What a start would find, in memory. It changes nothing, and works during a game."""
    survey = Survey.of(folder, kind)
    if best := survey.best:
        survey.close(but=best.database)
        return best.database
    if survey.error or survey.cause != "missing":
        raise BeetleError(f"{folder / kind.file} cannot be read ({survey.error or survey.cause}).")
    return _blank(kind).database


def _why(found: Verdict) -> str:
    return "unconverted" if found.unconverted else "damaged" if found.damaged else "other"


def _blank(kind: Format) -> Contents:
    database = sqlite3.connect(":memory:")
    kind.migrate(database, 0)
    ledger.begin(database, first := Ledger(kind.version, secrets.token_hex(6)))
    return Contents(database, first)


def _commit(database: sqlite3.Connection, write: Write, after: Ledger) -> None:
    with database:
        ledger.write(database, after)
        write(database)

"""One file on the disk that is kept the same as a database in memory."""

import errno
import itertools
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from beetle_kiosk.storage import ledger
from beetle_kiosk.storage.checking import is_damage, log_of

DISK_ERRORS = (OSError, sqlite3.Error)
ASIDE = "damaged", "unconverted", "other"
"""Why a file is set aside, as its new name says."""


class Replica:
    def __init__(self, path: Path, flushed: bool) -> None:
        self.path, self._flushed = path, flushed
        self._log = log_of(path)
        self._connection: sqlite3.Connection | None = None
        self._left: list[tuple[int, ...]] | None = None
        """The file and its log as we last left them, or None if they must be examined."""

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def disturbed(self) -> bool:
        """Whether the file has been deleted, replaced or written over, which SQLite misses."""
        return self._left != self._stamps()

    def trust(self) -> None:
        self._left = self._stamps()

    @contextmanager
    def using(self, source: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        """The file, made the same as `source` if it was closed. Any failure closes it."""
        try:
            if not self._connection:
                self._open(source)
            assert self._connection
            inodes = [stamp[:1] for stamp in self._stamps()]
            yield self._connection
        except DISK_ERRORS as error:
            self.close()
            self._left = None if is_damage(error) else self._stamps()
            raise
        after = self._stamps()
        self._left = after if inodes == [stamp[:1] for stamp in after] else None

    def close(self) -> None:
        if self._connection:
            undisturbed = not self.disturbed()
            self._connection.close()
            self._connection, self._left = None, self._stamps() if undisturbed else None

    def discard_log(self) -> None:
        self._log.unlink(missing_ok=True)
        Path(f"{self.path}-shm").unlink(missing_ok=True)

    def set_aside(self, why: str) -> str:
        """Move the file and its log out of the way. Returns its new name, if it was there."""
        aside = move_aside(self.path, self.path, why)
        return aside.name if aside.exists() else ""

    def files_aside(self) -> list[Path]:
        name = self.path.name  # The last pattern is version 1's, for the host.
        patterns = *(f"{name}.{why}-*" for why in ASIDE), f"damaged-*-{name}*"
        return [path for pattern in patterns for path in self.path.parent.glob(pattern)]

    @property
    def draft(self) -> Path:
        return self.path.with_suffix(".draft")

    def _open(self, source: sqlite3.Connection) -> None:
        if not self.path.exists():
            self._make(source)
        self._connection = file = sqlite3.connect(self.path, timeout=1)
        file.execute("PRAGMA journal_mode = WAL")
        file.execute("PRAGMA cache_size = 32")  # Pages. Reading is done from the one in memory.
        file.execute(f"PRAGMA synchronous = {'FULL' if self._flushed else 'NORMAL'}")
        file.executescript("BEGIN IMMEDIATE; COMMIT")  # A backup would wait on a lock for ever.
        if ledger.read(file) != ledger.read(source):
            self._need_room(source)
            source.backup(file)
            file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ledger.follow(file)

    def _make(self, source: sqlite3.Connection) -> None:
        """Write the file under another name first, so that half of it is never taken for damage."""
        self._need_room(source)
        try:
            self.draft.unlink(missing_ok=True)
            self.draft.touch(mode=0o600)
            with closing(sqlite3.connect(self.draft)) as draft:
                draft.execute("PRAGMA journal_mode = OFF")
                source.backup(draft)
            self.draft.replace(self.path)
        finally:
            self.draft.unlink(missing_ok=True)

    def _need_room(self, source: sqlite3.Connection) -> None:
        """Raise if the disk is too full, so that trying again and again costs nothing."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if shutil.disk_usage(self.path.parent).free < source.execute(query).fetchone()[0]:
            raise OSError(errno.ENOSPC, "the disk is full")

    def _stamps(self) -> list[tuple[int, ...]]:
        return [_stamp(self.path), _stamp(self._log)]


def move_aside(file: Path, path: Path, why: str) -> Path:
    """Give a file and its log the next free name of those set aside from `path`."""
    taken = {each.name.removesuffix("-wal") for each in path.parent.glob(f"*.{why}-*")}
    names = (f"{path.name}.{why}-{number}" for number in itertools.count(1))
    aside = path.with_name(next(name for name in names if name not in taken))
    with suppress(OSError):
        Path(f"{file}-shm").unlink()
    for suffix in ("-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{file}{suffix}").rename(f"{aside}{suffix}")
    return aside


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns

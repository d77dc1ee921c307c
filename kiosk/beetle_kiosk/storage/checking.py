"""Read a database file into memory, bring it up to date, and judge it. The file is not changed."""

import logging
import os
import sqlite3
import zlib
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from urllib.parse import quote

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage import ledger as ledgers
from beetle_kiosk.storage.formats import Format
from beetle_kiosk.storage.ledger import Ledger

log = logging.getLogger(__name__)

_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_HIGHEST_VERSION = 9999
_HEADER = 100


class CannotOpen(BeetleError):
    """The file is sound, but is beyond this Beetle, which leaves it alone."""


class _Unconverted(Exception):
    """A migration failed on a file with no checksum, so either of them may be at fault."""


@dataclass(frozen=True)
class Contents:
    """A readable file, in memory and up to date."""

    database: sqlite3.Connection
    ledger: Ledger
    doubtful: bool = False
    """It can be read, but some value in it has changed."""
    pages: int | None = None
    """A checksum of the file's pages, if they were found sound."""


@dataclass(frozen=True)
class Verdict:
    """What was found of one file. With nothing set, it is missing."""

    contents: Contents | None = None
    damaged: bool = False
    error: Exception | None = None
    """Why the disk would not give it up. That says nothing against the file."""
    unconverted: bool = False
    """It is of version 1 and shows no damage, but could not be brought up to date."""
    stale_log: bool = False
    """The log beside it belongs to the file that it was copied over, and was not read."""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not the disk. A missing table is a plain SQLITE_ERROR."""
    if code := getattr(error, "sqlite_errorcode", None):
        return code & 0xFF in _DAMAGE
    return not isinstance(error, OSError)


def examine(
    path: Path, kind: Format, note: Ledger | None = None, twin: Contents | None = None
) -> Verdict:
    """Check one file against the folder's `note`. One equal to its sound `twin` is not summed."""
    logged = False
    with suppress(OSError):
        logged = log_of(path).stat().st_size > 0
    if logged and note and _is_restored(path, note):
        alone = _examine(path, kind, twin, logged=False)
        if alone.contents and not alone.damaged:
            return replace(alone, stale_log=True)
    return _examine(path, kind, twin, logged)


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def address(path: PurePath, logged: bool) -> str:
    """A path as SQLite's URI. Separators are escaped, as SQLite refuses a Windows share's host.

    With nothing in its log a file is whole, and can be read without room for an index.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?{'mode=ro' if logged else 'immutable=1'}"


def _is_restored(path: Path, note: Ledger) -> bool:
    """Whether a backup was copied over the file, which SQLite would then apply the old log to.

    The backup's note ends where its file does, and names a run that never wrote to this log. A
    backup of version 1 brings no note, so there the note and the log are left over together.
    A power cut can leave just such a note beside a good log of Beetle 2.0's, so that is trusted.
    """
    with suppress(OSError, sqlite3.Error, ValueError):
        with closing(_connect(path, logged=False)) as source:
            found = ledgers.read(source)
        if not found:
            return note.identity.encode() in log_of(path).read_bytes()
        if (found.identity, found.saves) == (note.identity, note.saves):
            saved = log_of(path).read_bytes()
            return f'"{ledgers.RUN}'.encode() in saved and note.writer.encode() not in saved
    return False


def _examine(path: Path, kind: Format, twin: Contents | None, logged: bool) -> Verdict:
    with ExitStack() as unless_usable:
        database = unless_usable.enter_context(closing(sqlite3.connect(":memory:")))
        try:
            _load(path, database, logged)
            contents = _checked(database, path, kind, twin)
        except (FileNotFoundError, NotADirectoryError):
            return Verdict()
        except _Unconverted as error:
            log.warning("%s could not be converted: %r", path, error.__cause__)
            return Verdict(unconverted=True)
        except (OSError, sqlite3.Error, ValueError) as error:
            if not is_damage(error):
                return Verdict(error=error)
            log.info("%s is damaged: %r", path, error)
            return Verdict(damaged=True)
        unless_usable.pop_all()
    return Verdict(contents, damaged=contents.doubtful)


def _connect(path: Path, logged: bool) -> sqlite3.Connection:
    if not path.stat().st_size or not path.is_file():  # SQLite would delete an empty file's log.
        raise ValueError("it is empty")
    try:
        return sqlite3.connect(address(path.absolute(), logged), uri=True)
    except sqlite3.Error as error:  # Nothing has been read yet, so the path is at fault.
        raise OSError(str(error)) from error


def _load(path: Path, database: sqlite3.Connection, logged: bool) -> None:
    with closing(_connect(path, logged)) as source:
        source.execute("BEGIN")
        source.execute("PRAGMA schema_version")  # This gives up on a lock, as a backup never does.
        source.backup(database)


def _checked(
    database: sqlite3.Connection, path: Path, kind: Format, twin: Contents | None
) -> Contents:
    version, ledger = _version_and_ledger(database, path, kind)
    pages = zlib.crc32(memoryview(database.serialize())[_HEADER:])
    doubtful = bool(ledger) and not ((twin and twin.pages == pages) or ledgers.adds_up(database))
    try:
        kind.migrate(database, version)
        if doubtful or not ledger:
            kind.check(database)
    except Exception as error:  # Nonsense in a file can trip any line, but so can our own mistake.
        if doubtful:
            raise ValueError(error) from error
        if not ledger:
            raise _Unconverted from error
        raise CannotOpen(
            f"{path} is sound and unchanged, but this Beetle failed to convert it ({error!r})",
            "go back to the Beetle that wrote it, and report this.",
        ) from error
    # Version 1 has no identity, and must be given the same one each time that it is read.
    ledger = ledger or Ledger(1, f"version 1, {ledgers.row_sum(database)}")
    ledger = ledger._replace(version=kind.version)
    if doubtful or version < kind.version:
        ledgers.begin(database, ledger)
    return Contents(database, ledger, doubtful, None if doubtful else pages)


def _version_and_ledger(
    database: sqlite3.Connection, path: Path, kind: Format
) -> tuple[int, Ledger | None]:
    """Checks all but the rows. Damage is raised as a ValueError, or as SQLite's own error."""
    (version,), ledger = database.execute("PRAGMA user_version").fetchone(), ledgers.read(database)
    written = ledger.version if ledger else 1
    # A version that is one bit away from the ledger's is damage.
    if kind.version < version <= _HIGHEST_VERSION and (version ^ written).bit_count() != 1:
        raise CannotOpen(f"{path} was written by a newer Beetle", "upgrade this one to open it.")
    if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise ValueError(verdict)
    if version != written:
        raise ValueError(f"it claims to be of version {version}")
    if not kind.fits(database, version) or (not ledger and ledgers.exists(database)):
        raise ValueError("its tables have changed")
    try:
        database.execute(f"PRAGMA user_version = {version}")
    except sqlite3.Error as error:
        raise ValueError("its header forbids writing") from error
    return version, ledger

"""Read a database file into memory, bring it up to date, and judge it. The file is not changed."""

import logging
import sqlite3
import zlib
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage import ledger as ledgers
from beetle_kiosk.storage.formats import Format
from beetle_kiosk.storage.ledger import Ledger

log = logging.getLogger(__name__)

_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_HIGHEST_VERSION = 9999
_HEADER = 100


class TooNew(BeetleError):
    """A later Beetle wrote the file, so this one leaves it alone."""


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


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not the disk. A missing table is a plain SQLITE_ERROR."""
    if code := getattr(error, "sqlite_errorcode", None):
        return code & 0xFF in _DAMAGE
    return not isinstance(error, OSError)


def examine(path: Path, kind: Format, twin: Contents | None = None) -> Verdict:
    """A file with the same pages as its sound `twin` is not summed again."""
    with ExitStack() as unless_usable:
        database = unless_usable.enter_context(closing(sqlite3.connect(":memory:")))
        try:
            _load(path, database)
        except (FileNotFoundError, NotADirectoryError):
            return Verdict()
        except (OSError, sqlite3.Error, ValueError) as error:
            return _damaged(path, error) if is_damage(error) else Verdict(error=error)
        try:
            contents = _checked(database, path, kind, twin)
        except TooNew:
            raise
        except Exception as error:  # Nonsense in a file can trip any line that reads it.
            return _damaged(path, error)
        unless_usable.pop_all()
    return Verdict(contents, damaged=contents.doubtful)


def _damaged(path: Path, error: Exception) -> Verdict:
    log.info("%s is damaged: %r", path, error)
    return Verdict(damaged=True)


def _load(path: Path, database: sqlite3.Connection) -> None:
    if not path.stat().st_size or not path.is_file():  # SQLite would delete an empty file's log.
        raise ValueError("it is empty")
    # With nothing in its log the file is whole, and can be read without room for an index.
    logged = (wal := Path(f"{path}-wal")).exists() and wal.stat().st_size
    address = f"{path.absolute().as_uri()}?{'mode=ro' if logged else 'immutable=1'}"
    with closing(sqlite3.connect(address, uri=True)) as source:
        source.execute("BEGIN")
        source.execute("PRAGMA schema_version")  # This gives up on a lock, as a backup never does.
        source.backup(database)


def _checked(
    database: sqlite3.Connection, path: Path, kind: Format, twin: Contents | None
) -> Contents:
    (version,), ledger = database.execute("PRAGMA user_version").fetchone(), ledgers.read(database)
    written = ledger.version if ledger else 1
    # A version that is one bit away from the ledger's is damage.
    if kind.version < version <= _HIGHEST_VERSION and (version ^ written).bit_count() != 1:
        raise TooNew(f"{path} was written by a newer Beetle", "upgrade this one to open it.")
    if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise ValueError(verdict)
    if version != written:
        raise ValueError(f"it claims to be of version {version}")
    pages = zlib.crc32(memoryview(database.serialize())[_HEADER:])
    doubtful = bool(ledger) and not ((twin and twin.pages == pages) or ledgers.adds_up(database))
    kind.migrate(database, version)
    if not kind.fits(database):
        raise ValueError("its tables have changed")
    if doubtful or not ledger:
        kind.check(database)
    # Version 1 has no identity, and must be given the same one each time that it is read.
    ledger = ledger or Ledger(1, f"version 1, {ledgers.row_sum(database)}")
    ledger = ledger._replace(version=kind.version)
    if doubtful or version < kind.version:
        ledgers.begin(database, ledger)
    return Contents(database, ledger, doubtful, None if doubtful else pages)

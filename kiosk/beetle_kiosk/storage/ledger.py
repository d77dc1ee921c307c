"""A database's record of itself: which one it is, how far it has got, and a sum of its rows.

SQLite notices neither a changed value nor a log that has lost its end. The sum shows the first,
and the count of saves shows the second.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

RUN = "run-"
"""Begins each writer's name, but for Beetle 2.0's, which left the last run's note in place."""
_NOTE_BYTES = 512


class Ledger(NamedTuple):
    """The entry that each save rewrites."""

    version: int
    identity: str
    """The same in a database and its copy, for life."""
    writer: str = ""
    """Which run of the program saved last or, in the note, had the database open last."""
    saves: int = 0
    reached: str = ""
    """Where play had got to, in words that name nobody."""

    def sealed(self) -> bytes:
        text = msgspec.json.encode(self)
        return b"%08x %s" % (zlib.crc32(text), text)

    @classmethod
    def unsealed(cls, sealed: bytes) -> "Ledger | None":
        with suppress(ValueError, msgspec.DecodeError):
            if (ledger := msgspec.json.decode(sealed[9:], type=cls)).sealed() == sealed:
                return ledger
        return None


def exists(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'ledger'").fetchone())


def read(database: sqlite3.Connection) -> Ledger | None:
    """A database's ledger. None if it is damaged, or of version 1, which had none."""
    if not exists(database):
        return None
    row = database.execute("SELECT CAST(entry AS BLOB) FROM ledger").fetchone()
    return Ledger.unsealed(row[0] or b"") if row else None


def write(database: sqlite3.Connection, ledger: Ledger) -> None:
    database.execute("UPDATE ledger SET entry = ?", [ledger.sealed()])


def begin(database: sqlite3.Connection, ledger: Ledger) -> None:
    """Vouch for the database as it now stands."""
    with database:
        database.execute("CREATE TABLE IF NOT EXISTS ledger (entry BLOB, sum INTEGER)")
        database.execute("DELETE FROM ledger")
        database.execute("INSERT INTO ledger VALUES (?, ?)", [ledger.sealed(), row_sum(database)])


def adds_up(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT sum FROM ledger").fetchone()[0] == row_sum(database))


def row_sum(database: sqlite3.Connection) -> int:
    return sum(
        database.execute(f"SELECT coalesce(sum({crc}), 0) FROM {table} AS row").fetchone()[0]
        for table, crc in _checksums(database)
    )


def follow(database: sqlite3.Connection) -> None:
    """Keep the sum right through every change that this connection makes, to any table."""
    database.execute("PRAGMA temp_store = MEMORY")  # Otherwise VACUUM copies names to a file.
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA recursive_triggers = ON")  # REPLACE then counts as a DELETE too.
    for table, crc in _checksums(database):
        new, old = (crc.replace("row.", f"{which}.") for which in ("new", "old"))
        for event, change in (("INSERT", new), ("DELETE", f"-{old}"), ("UPDATE", f"{new}-{old}")):
            database.execute(
                f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table}"
                f" BEGIN UPDATE ledger SET sum = sum + {change}; END"
            )


def _checksums(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """Each table, with the SQL for the checksum of its `row`. That is part of the format."""
    database.create_function("crc", 1, zlib.crc32, deterministic=True)
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in database.execute(f"{tables} AND name != 'ledger'").fetchall():
        query = "SELECT name, type FROM pragma_table_info(?)"
        values = [
            f'row."{name}"' if kind == "INTEGER" else f'quote(row."{name}")'
            for name, kind in database.execute(query, [table]).fetchall()
        ]
        yield table, f"crc(CAST(printf('{'%s,' * len(values)}', {', '.join(values)}) AS BLOB))"


def read_note(path: Path) -> Ledger | None:
    try:
        return Ledger.unsealed(path.read_bytes().rstrip())
    except OSError:
        return None


def write_note(path: Path, ledger: Ledger) -> None:
    """The ledger once more, in a file of its own, to tell which files belong and what is lost.

    It follows a save and is not flushed, so it can be behind but never ahead. It is written in
    place, since ext4 flushes a file that is truncated or renamed.
    """
    with suppress(OSError), os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        file.write(ledger.sealed().ljust(_NOTE_BYTES))

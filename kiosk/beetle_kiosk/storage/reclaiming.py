"""Bring back the games in a file that was set aside, if it proves to be sound.

Beetle 2.0 could not open a database on a Windows share, and at each start took it for damaged.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from beetle_kiosk.storage import archive, ledger, writing
from beetle_kiosk.storage.checking import CannotOpen, Contents, examine
from beetle_kiosk.storage.database import Database
from beetle_kiosk.storage.formats import Format
from beetle_kiosk.storage.replica import move_aside

_NEWS = "Games that had been set aside were not damaged, and have been brought back."
_MATCHES = """
SELECT id, started, mode, asked, setup,
    CASE WHEN state = 'playing' AND ? THEN 'shelved' ELSE state END, moved, appearance
FROM matches
"""


def sound_files(database: Database, folder: Path, kind: Format) -> Iterator[tuple[Path, Contents]]:
    """Each that was set aside and is another, sound database. The latest comes first."""
    aside = [
        (int(number), path)
        for why in ("damaged", "unconverted")
        for path in folder.glob(f"{kind.file}.{why}-*")
        if (number := path.name.rpartition("-")[2]).isdecimal()
    ]
    for _, path in sorted(aside, reverse=True):
        with suppress(CannotOpen):
            if found := examine(path, kind).contents:
                with closing(found.database):
                    ours = ledger.read(database.memory)
                    if not (found.doubtful or (ours and ours.identity == found.ledger.identity)):
                        yield path, found


def bring_back(database: Database, folder: Path) -> str:
    """Take in the kiosk's sound files. Returns the news, if there were any."""
    news = ""
    for path, found in sound_files(database, folder, archive.FORMAT):
        done = f"brought back {found.ledger.identity}"
        if done not in archive.memory(database.memory):
            database.save(partial(_copy, found.database, done))
            news = _NEWS
        # Of two lessons or choices under one key only the later is taken, so the file is kept.
        move_aside(path, folder / archive.FILE, "other")
    return news


def _copy(theirs: sqlite3.Connection, done: str, ours: sqlite3.Connection) -> None:
    """Their matches and beetles go before ours, which are numbered again."""
    query = "SELECT coalesce(max(id), 0), coalesce(max(moved), 0) FROM matches"
    shift = theirs.execute(query).fetchone()
    earlier, later = _rows(theirs, bool(archive.newest(ours)), 0, 0), _rows(ours, False, *shift)
    ours.execute("DELETE FROM matches")
    ours.execute("DELETE FROM collection")
    for table in earlier:
        for row in (*earlier[table], *later[table]):
            ours.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    counts = archive.counters(ours)
    writing.counters(ours, {k: n + counts.get(k, 0) for k, n in archive.counters(theirs).items()})
    writing.memory(ours, {**archive.memory(theirs), **archive.memory(ours), done: True})


def _rows(
    database: sqlite3.Connection, shelve: bool, ids: int, moves: int
) -> dict[str, list[tuple[object, ...]]]:
    matches = database.execute(_MATCHES, [shelve])
    rows = {
        "matches": [(n + ids, *rest, moved + moves, looks) for n, *rest, moved, looks in matches]
    }
    for table in ("rolls", "sketches"):
        rows[table] = [(n + ids, *rest) for n, *rest in database.execute(f"SELECT * FROM {table}")]
    beetles = database.execute("SELECT NULL, id, beetle FROM collection ORDER BY number")
    return {**rows, "collection": beetles.fetchall()}

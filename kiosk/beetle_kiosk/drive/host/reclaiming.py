"""Bring back the drives in a file that was set aside, if it proves to be sound.

Beetle 2.0 took two faults of its own for damage: it could not convert a drive that was run from
1.0's pages, nor open any on a Windows share.
"""

import sqlite3
from functools import partial
from pathlib import Path

from beetle_kiosk.drive.host.schema import FORMAT
from beetle_kiosk.storage.database import Database
from beetle_kiosk.storage.reclaiming import sound_files

_NEWS = "A drive that had been set aside was not damaged, and has been brought back"


def bring_back(database: Database, folder: Path) -> None:
    """Take in each sound file, latest first, as each goes before the drives already there."""
    for path, found in sound_files(database, folder, FORMAT):
        if _is_blank(found.database):
            continue
        done = f"brought back {found.ledger.identity}"
        if not database.memory.execute("SELECT 1 FROM facts WHERE key = ?", [done]).fetchone():
            database.save(partial(_copy, found.database, done, _is_blank(database.memory)))
        for suffix in ("", "-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)


def _is_blank(database: sqlite3.Connection) -> bool:
    """Whether the organiser has done nothing. Kiosks join, and --rules applies, by themselves."""
    (steps,) = database.execute(
        "SELECT count(*) FROM steps"
        " WHERE patch NOT NULL AND undo != 'passes' AND coalesce(once, '') NOT LIKE 'rules %'"
    ).fetchone()
    return bool(steps <= 1)


def _copy(theirs: sqlite3.Connection, done: str, current: bool, ours: sqlite3.Connection) -> None:
    """Copy their steps in below ours. To make their last drive `current`, ours is undone."""
    if current:
        ours.execute("UPDATE steps SET patch = NULL")
    (lowest,) = ours.execute("SELECT coalesce(min(serial), 1) FROM steps").fetchone()
    (highest,) = theirs.execute("SELECT max(serial) FROM steps").fetchone()
    shift = [min(0, lowest - 1 - highest)]
    spent = {once for (once,) in ours.execute("SELECT once FROM steps")}
    steps = "SELECT serial + ?1, drive + ?1, action, fields, undo, patch, once FROM steps"
    ours.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*row, None if once in spent else once) for *row, once in theirs.execute(steps, shift)],
    )
    ours.executemany(
        "INSERT INTO names VALUES (?, ?, ?)",
        theirs.execute("SELECT serial + ?, player, name FROM names", shift),
    )
    # So that no round is given an id which a kiosk may still hold from one of theirs.
    ours.execute("INSERT OR IGNORE INTO steps VALUES (?, 0, '', '', '', NULL, NULL)", [highest])
    news = f"{_NEWS}." if current else f"{_NEWS}: it is among the earlier drives, under More."
    ours.executemany("REPLACE INTO facts VALUES (?, ?)", [("recovery", news), (done, 1)])

"""The kiosk's database: its migrations, and reading from it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.appearance import Appearance, Drawn
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import Setup
from beetle_kiosk.game.sketch import Sketch
from beetle_kiosk.storage.database import read
from beetle_kiosk.storage.formats import Format, Migration

log = logging.getLogger(__name__)

FILE = "beetle.sqlite"
_DAMAGE = (msgspec.DecodeError, BeetleError, ValueError, LookupError, TypeError)
_FIRST_TABLES = """
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    mode TEXT NOT NULL,
    asked TEXT NOT NULL,  -- The settings that it was played under, to know when to resume it.
    setup TEXT NOT NULL,  -- With its whole rules, so that it outlives a change to their file.
    state TEXT NOT NULL,  -- See writing.State.
    moved INTEGER NOT NULL  -- The order in which matches last changed state.
);
CREATE TABLE rolls (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    dice BLOB NOT NULL,  -- One byte a die.
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
CREATE TABLE counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""
_APPEARANCE_AND_COLLECTION = """
ALTER TABLE matches ADD COLUMN appearance TEXT;
CREATE TABLE collection (number INTEGER PRIMARY KEY, id TEXT NOT NULL, beetle TEXT NOT NULL)
"""
_SKETCHES = """
CREATE TABLE sketches (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    round INTEGER NOT NULL,
    team INTEGER NOT NULL,
    pieces TEXT NOT NULL,  -- As JSON.
    code TEXT NOT NULL,  -- See game.sketch. It begins with its version.
    PRIMARY KEY (match, round, team, pieces)
) WITHOUT ROWID
"""


@dataclass(frozen=True)
class Entry:
    """A stored match, with its number."""

    id: int
    match: Match
    started: str
    """In UTC, or empty if the clock had not been set."""


def entries(database: sqlite3.Connection, clause: str, *values: object) -> Iterator[Entry]:
    """The matches that an SQL clause picks, each rebuilt by playing its rolls again."""
    found = database.execute(f"SELECT id, setup, started, appearance FROM matches {clause}", values)
    for number, setup, started, appearance in found.fetchall():
        if match := _replayed(database, number, setup, appearance):
            yield Entry(number, match, started)


def _replayed(
    database: sqlite3.Connection, number: int, setup: str, appearance: str | None = None
) -> Match | None:
    rows = database.execute(
        "SELECT seat, dice FROM rolls WHERE match = ? ORDER BY number", [number]
    )
    try:
        throws = [(seat, tuple(dice)) for seat, dice in rows]
        looks = msgspec.json.decode(appearance or "{}", type=Appearance)
        looks = replace(looks, drawn=drawn(database, number)) if appearance else looks
        return Match.replay(msgspec.json.decode(setup, type=Setup), throws, looks)
    except _DAMAGE as error:
        log.warning("Stored match %s is damaged, and is passed over (%s).", number, error)
        return None


def drawn(database: sqlite3.Connection, match: int) -> tuple[Drawn, ...]:
    query = "SELECT round, team, pieces, code FROM sketches WHERE match = ?"
    found = (
        Drawn(round_, team, Sketch(msgspec.json.decode(pieces, type=tuple[str, ...]), code))
        for round_, team, pieces, code in database.execute(query, [match])
    )
    return tuple(sorted(found, key=lambda each: each.key))


def newest(database: sqlite3.Connection) -> int:
    """The highest number that a match has."""
    return int(database.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()[0])


def setups(database: sqlite3.Connection) -> Iterator[tuple[int, Setup]]:
    """Each match's number and setup, less any that is damaged."""
    for number, setup in database.execute("SELECT id, setup FROM matches").fetchall():
        with suppress(*_DAMAGE):
            yield number, msgspec.json.decode(setup, type=Setup)


def names(database: sqlite3.Connection) -> set[str]:
    return {player.name for _, setup in setups(database) for player in setup.players}


def counters(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT name, count FROM counters"))


def memory(database: sqlite3.Connection) -> dict[str, Any]:
    rows = database.execute("SELECT key, value FROM memory")
    return {key: msgspec.json.decode(value) for key, value in rows}


def _check(database: sqlite3.Connection) -> None:
    msgspec.convert((counters(database), memory(database)), tuple[dict[str, int], dict[str, Any]])
    database.execute("SELECT * FROM matches").fetchall()


def _tell_abandoned_from_finished(database: sqlite3.Connection) -> None:
    """Give each match that version 1 called `closed` its true state."""
    closed = database.execute("SELECT id, setup FROM matches WHERE state = 'closed'").fetchall()
    for number, setup in closed:
        match = _replayed(database, number, setup)
        state = "finished" if match and match.winners else "abandoned"
        database.execute("UPDATE matches SET state = ? WHERE id = ?", [state, number])


MIGRATIONS: list[Migration] = [
    [_FIRST_TABLES],
    [_tell_abandoned_from_finished],
    [_APPEARANCE_AND_COLLECTION],
    [_SKETCHES],
]
"""Add to the end, and change none. A new table is one more entry: `["CREATE TABLE ..."]`."""
FORMAT = Format(FILE, "The file of games", MIGRATIONS, _check)


def reading(folder: Path) -> AbstractContextManager[sqlite3.Connection]:
    """The database, copied into memory. It works while the kiosk runs, or on a locked disk."""
    return closing(read(folder, FORMAT))


def memory_in(folder: Path) -> dict[str, Any]:
    with reading(folder) as database:
        return memory(database)

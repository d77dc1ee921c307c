"""The host's database: its migrations, and reading a drive from it."""

import sqlite3

import msgspec

from beetle_kiosk.drive.host import patches
from beetle_kiosk.drive.host.documents import DocumentedDrive
from beetle_kiosk.drive.host.version_1 import store_outcomes
from beetle_kiosk.drive.referee.standings import awards, standings
from beetle_kiosk.storage.formats import Format, Migration

FILE = "drive.sqlite3"

_ACTIONS = """
CREATE TABLE actions (
    serial INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,
    faces BLOB NOT NULL,
    once TEXT UNIQUE,
    stands INTEGER NOT NULL
);
CREATE TABLE names (
    serial INTEGER NOT NULL REFERENCES actions,
    player INTEGER NOT NULL,
    name TEXT NOT NULL
);
"""
_STEPS = """
CREATE TABLE steps (
    serial INTEGER PRIMARY KEY,
    drive INTEGER NOT NULL,  -- The serial of its drive's first step.
    action TEXT NOT NULL,
    fields TEXT NOT NULL,
    undo TEXT NOT NULL,  -- Whether Undo takes this step back, passes over it or stops at it.
    patch TEXT,  -- What it changed. NULL once undone: its serial and its token stay spent.
    once TEXT UNIQUE
);
CREATE INDEX beginnings ON steps (serial) WHERE serial = drive AND patch NOT NULL;
CREATE TABLE facts (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
"""
_NAMES = """
ALTER TABLE names RENAME TO old_names;
CREATE TABLE names (
    serial INTEGER NOT NULL REFERENCES steps,
    player INTEGER NOT NULL,
    name TEXT NOT NULL
);
INSERT INTO names SELECT * FROM old_names;
DROP TABLE old_names;
DROP TABLE actions;
"""
MIGRATIONS: list[Migration] = [[_ACTIONS], [_STEPS, store_outcomes, _NAMES]]
"""Add to the end, and change none."""


def beginnings(database: sqlite3.Connection) -> list[int]:
    """The serial that each drive starts at, oldest first."""
    query = "SELECT serial FROM steps WHERE serial = drive AND patch NOT NULL ORDER BY serial"
    return [serial for (serial,) in database.execute(query)]


def read(database: sqlite3.Connection, beginning: int) -> DocumentedDrive:
    document: patches.JsonObject = {}
    query = "SELECT patch FROM steps WHERE drive = ? AND patch NOT NULL ORDER BY serial"
    for (patch,) in database.execute(query, [beginning]):
        document = patches.applied(document, msgspec.json.decode(patch))
    return DocumentedDrive.read(document)


def names(database: sqlite3.Connection, beginning: int) -> dict[int, str]:
    """The latest name of each player in a drive."""
    query = "SELECT player, name FROM names JOIN steps USING (serial) WHERE drive = ?"
    return dict(database.execute(f"{query} ORDER BY serial", [beginning]))


def _check(database: sqlite3.Connection) -> None:
    for beginning in beginnings(database):
        drive = read(database, beginning).drive
        awards(drive, standings(drive))
    msgspec.convert(database.execute("SELECT * FROM names").fetchall(), list[tuple[int, int, str]])


FORMAT = Format(FILE, "The drive’s file", MIGRATIONS, _check, flush_copy=True)

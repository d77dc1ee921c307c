"""The database of the tables with phones: their rounds, drawings and choices. It has no names."""

import logging
import sqlite3
from pathlib import Path
from typing import Any

import msgspec

from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.modes.drive_table import sketches
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.storage.database import SAVE_ERRORS, Database
from beetle_kiosk.storage.formats import Format

log = logging.getLogger(__name__)

FLAT = "lies flat"
"""The stored flag for a device in the middle of its table, with a player on each side."""
_MEMORY = """
CREATE TABLE memory (
    at INTEGER NOT NULL,  -- The table's number.
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (at, key)
);
"""


def _read(database: sqlite3.Connection) -> dict[int, dict[str, Any]]:
    found: dict[int, dict[str, Any]] = {}
    for table, key, value in database.execute("SELECT at, key, value FROM memory"):
        found.setdefault(table, {})[key] = msgspec.json.decode(value)
    return found


FORMAT = Format("tables.sqlite3", "The file of the phones’ rolls", [[_MEMORY]], _read)


class PhoneStore:
    """Each table's values. Changes gather until `commit`, so many rolls share one flush."""

    def __init__(self, folder: Path) -> None:
        self.fault = ""
        """Why nothing is being saved. Play goes on, as it does at a kiosk."""
        self._database = Database(folder, FORMAT)
        self._memories = _read(self._database.memory)
        self._unsaved: set[tuple[int, str]] = set()

    def memory(self, table: int) -> dict[str, Any]:
        return self._memories.setdefault(table, {})

    def round(self, table: int) -> SavedRound | None:
        return SavedRound.recall(self.memory(table))

    def put(self, table: int, key: str, value: object) -> None:
        if self.memory(table).get(key) != value:
            self.memory(table)[key] = value
            self._unsaved.add((table, key))

    def commit(self) -> None:
        if not self._unsaved:
            return
        rows = [
            (table, key, msgspec.json.encode(self._memories[table][key]).decode())
            for table, key in self._unsaved
        ]

        def write(database: sqlite3.Connection) -> None:
            database.executemany(
                "INSERT INTO memory VALUES (?, ?, ?)"
                " ON CONFLICT DO UPDATE SET value = excluded.value",
                rows,
            )

        try:
            self._database.save(write)
            self.fault = ""
        except SAVE_ERRORS as error:
            self._database.hold(write, "")
            self._fail(error)
        self._unsaved.clear()

    def erase_drawings(self) -> None:
        """Erase every table's, open or not, leaving no trace in the files."""
        for table, memory in self._memories.items():
            for key in [key for key in memory if key.startswith(sketches.PREFIX)]:
                self.put(table, key, None)
        self.commit()
        try:
            self._database.purge()
        except SAVE_ERRORS as error:
            cause = f"Drawings may still be on the host’s disk ({error}): erase again."
            raise NotSaved(cause) from error

    def tend(self) -> None:
        """Catch up with a disk that has come right."""
        try:
            self._database.sync()
            self.fault = ""
        except SAVE_ERRORS as error:
            self._fail(error)
        if recovery := self._database.recovery:
            self._database.recovery = None
            log.warning("%s", recovery)

    def close(self) -> None:
        self.commit()
        self._database.close()

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            log.error("The phones’ rolls are not being saved (%s).", error)
        self.fault = "Rolls are not being saved: tell the organiser to check the host’s disk."

"""What a kind of database is called, and the migrations that make it."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]
"""SQL scripts and functions that take a database to its next version. They run in memory."""


@dataclass(frozen=True)
class Format:
    """One kind of database."""

    file: str
    title: str
    """What a notice calls the file, at the start of a sentence."""
    migrations: Sequence[Migration]
    """The first makes version 1."""
    check: Callable[[sqlite3.Connection], object]
    """Raises if what a start needs makes no sense. It is for files that no checksum vouches for."""
    flush_copy: bool = False
    """Whether each save waits for the second copy to reach the disk too."""

    @property
    def version(self) -> int:
        return len(self.migrations)

    def migrate(self, database: sqlite3.Connection, found: int) -> None:
        for migration in self.migrations[found:]:
            for part in migration:
                if isinstance(part, str):
                    database.executescript(part)
                else:
                    part(database)
        database.executescript(f"PRAGMA user_version = {self.version}")

    def fits(self, database: sqlite3.Connection) -> bool:
        """Whether it has every table and index, as the migrations define them."""
        return self._definitions <= _definitions(database)

    @cached_property
    def _definitions(self) -> set[str]:
        with closing(sqlite3.connect(":memory:")) as blank:
            self.migrate(blank, 0)
            return _definitions(blank)


def _definitions(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")
    return {re.sub(r"--.*|\s", "", sql) for (sql,) in rows}

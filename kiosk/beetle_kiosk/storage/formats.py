"""What a kind of database is called, and the migrations that make it."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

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
    _blanks: dict[int, set[str]] = field(default_factory=dict, init=False, compare=False)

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

    def fits(self, database: sqlite3.Connection, version: int) -> bool:
        """Whether it has every table and index, as the migrations up to its version define them."""
        if version not in self._blanks:
            with closing(sqlite3.connect(":memory:")) as blank:
                replace(self, migrations=self.migrations[:version]).migrate(blank, 0)
                self._blanks[version] = _definitions(blank)
        return self._blanks[version] <= _definitions(database)


def _definitions(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE sql NOT NULL")
    return {re.sub(r"--.*|\s", "", sql) for (sql,) in rows}

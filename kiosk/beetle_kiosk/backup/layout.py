"""What a backup holds, and under which names."""

import re
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.drive.host import schema
from beetle_kiosk.drive.host.phones import store as phones
from beetle_kiosk.settings import own_files
from beetle_kiosk.settings.sources import EDITED
from beetle_kiosk.storage import archive, crayons

VERSION = 1
MANIFEST, SETTINGS, SET_ASIDE = "beetle-backup.json", "beetle.toml", "set-aside"
SIGNS_KEY = "drive/tables.key"
SERIAL = Path("/proc/device-tree/serial-number")

DATABASES = {
    archive.FILE: archive.FORMAT,
    f"drive/{phones.FORMAT.file}": phones.FORMAT,
    f"drive/{schema.FILE}": schema.FORMAT,
}
FOLDERS = "drive", "drive-files", own_files.FOLDER, *crayons.FOLDERS
"""The state folder may be shared, so only these and the names below are taken for Beetle's."""
OUR_FILES = re.compile(
    rf"(copy-of-)?(beetle\.(sqlite.*|last-save|draft)|(browser|guests)\.(old-)?key)|{EDITED}"
)
AS_THEY_ARE = re.compile(
    rf"(copy-of-)?(browser|guests)\.key|{EDITED}|drive/(copy-of-)?([a-z]+\.key|table-links\.json)"
    rf"|drive/(wifi|host-card)\.json|drive/rolls/[\w-]+\.json|drive-files/\w+\.\w+|{own_files.FOLDER}/.+"
    r"|exports/[^/]+\.(csv|png)"
)
CRAYON = re.compile(rf"{crayons.FOLDER}/\w+\.(svg|json)")
JSON_TEXT = r'"(?:[^"\\]|\\.)*"'


@dataclass(frozen=True)
class Manifest:
    """A backup's first entry."""

    version: int
    made: str
    """The local date and time, in ISO form."""
    computer: str
    files: list[str]
    moved: dict[str, str]
    """For each full path that was stored or set, its place within the state folder."""
    settings: dict[str, str]
    """The same, for the settings that name a file or a folder."""
    asked: str
    """From `Sources.asked`. A match resumes by its checksum, and it may hold such a path."""


def this_computer() -> str:
    """Its name and, since every Pi is called raspberrypi, any serial number."""
    with suppress(OSError):
        return f"{socket.gethostname()} {SERIAL.read_bytes().hex()}"
    return socket.gethostname()


def our_names(state: Path) -> list[str]:
    found = (path.name for path in state.glob("*"))
    return [name for name in found if name in FOLDERS or OUR_FILES.fullmatch(name)]


def text_columns(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """Each table and column that can hold JSON, and so a path."""
    yield from database.execute(
        "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
        " WHERE m.type = 'table' AND c.type = 'TEXT' AND m.name NOT IN ('names', 'counters')"
    ).fetchall()

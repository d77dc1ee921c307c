"""Everything in one file, and back again on any computer."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from beetle_kiosk.storage.folders import KEPT

MOST_BYTES = 500_000_000
_NAME = "Beetle-%Y-%m-%d-%H%M%S.beetle-backup"
"""It is a zip, but Safari would unpack a .zip as it arrived."""


def name_for(when: datetime) -> str:
    return when.strftime(_NAME)


def kept_copies(state: Path) -> dict[Path, datetime]:
    """The backups of what each restore replaced, newest first, with when that was."""
    found = {}
    for path in sorted((state / KEPT).glob("*"), reverse=True):
        with suppress(ValueError):
            found[path] = datetime.strptime(path.name, _NAME)
    return found

"""One state folder, with everything in it, as version 1.0.0 wrote it. Never make it again.

Its second drive has every kind of action, and its third is in mid-round.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

DUMPS = Path(__file__).parent / "released"


def released(folder):
    (folder / "drive").mkdir(parents=True)
    for dump in DUMPS.rglob("*.sql"):
        with closing(sqlite3.connect(folder / dump.relative_to(DUMPS).with_suffix(""))) as db:
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript(dump.read_text(encoding="utf-8"))
    return folder

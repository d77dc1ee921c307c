import sqlite3

import pytest


@pytest.fixture(autouse=True)
def unflushed(monkeypatch):
    """Here a power cut is a second kiosk on the folder, so no commit need wait for the disk."""
    connect = sqlite3.connect

    def keep_it_off(action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "synchronous" else sqlite3.SQLITE_OK

    def connect_unflushed(*given, **named):
        database = connect(*given, **named)
        database.execute("PRAGMA synchronous = OFF")
        database.set_authorizer(keep_it_off)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_unflushed)

"""Evenings that Beetle 1.0 stored open exactly as it left them, whatever today's referee says."""

import json
import lzma
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Refused
from tests.drive.hall import CLASSIC

FOLDER = Path(os.environ.get("BEETLE_EVENINGS", Path(__file__).parent / "evenings"))


@pytest.fixture(params=sorted(FOLDER.glob("*.json.xz")), ids=lambda path: path.name)
def evening(request, tmp_path):
    evening = json.loads(lzma.decompress(request.param.read_bytes()))
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript(evening["database"])
    return evening


def plain(value, like):
    """As JSON, without any field that has been added since `like` was recorded."""
    if hasattr(value, "__dataclass_fields__") and like:
        return {name: plain(getattr(value, name), like[name]) for name in like}
    if isinstance(value, list | tuple) and len(value) == len(like):
        return list(map(plain, value, like))
    return json.loads(json.dumps(msgspec.to_builtins(value, str_keys=True, order="deterministic")))


def same(now, then):
    for name in ("drive", "names", "standings", "awards"):
        assert plain(getattr(now, name), then[name]) == then[name]
    assert (now.last and now.last.serial) == then["undo"]


def test_every_drive_and_token_is_as_it_was_with_no_referee(evening, tmp_path, monkeypatch):
    def refuse(*_):
        raise Refused("Not any more.")

    monkeypatch.setattr("beetle_kiosk.drive.host.manager.step", refuse)
    monkeypatch.setattr("beetle_kiosk.drive.referee.state.Plan.__post_init__", refuse)
    for _ in ("migrated", "opened again"):
        with closing(DriveManager(tmp_path, CLASSIC)) as manager:
            same(manager.now, evening["undoing"][0])
            assert manager.count_earlier() == len(evening["earlier"])
            for number, then in enumerate(evening["earlier"], 1):
                same(manager.earlier(number), then)
            for once in evening["spent"]:
                assert manager.apply(do.Add(1), once=once).version == 0


def test_undo_goes_back_through_the_same_states(evening, tmp_path):
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        for then in evening["undoing"][1:]:
            same(manager.undo(manager.now.last.serial), then)


def test_seats_that_only_the_cards_know_are_not_named(evening, tmp_path):
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        drives = [manager.earlier(number + 1).drive for number in range(manager.count_earlier())]
        for drive in (*drives, manager.now.drive):
            lost = drive.plan.cards and drive.past and drive.plan.movement != "none"
            assert drive.table_of.keys() == (set() if lost or not drive.tables else drive.here)

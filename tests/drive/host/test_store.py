"""The host stores outcomes, so that the referee, its actions and its state are free to change."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from beetle_kiosk.drive.host import patches
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.kinds import STORED_NAMES
from beetle_kiosk.drive.referee.state import Drive, Refused
from tests.drive.hall import CLASSIC

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.none() | st.integers(0, 2), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_a_patch_goes_both_ways_and_changes_neither_document(old, new):
    texts = json.dumps([old, new])
    patch = json.loads(json.dumps(list(patches.difference(old, new))))
    assert (patches.applied(old, patch), patches.reverted(new, patch)) == (new, old)
    assert json.dumps([old, new]) == texts


def test_every_action_has_a_stored_name_of_its_own():
    assert set(STORED_NAMES) == set(get_args(do.Action))
    assert len(set(STORED_NAMES.values())) == len(STORED_NAMES)


def stopped(manager, players=8):
    manager.apply(do.Add(players, here=True))
    manager.apply(do.Seat(shuffle=True))
    attempt = manager.apply(do.Start(1)).drive.round.attempt
    manager.apply(do.Claim(attempt, 1))
    return attempt


def test_a_drive_opens_and_undoes_under_a_referee_that_knows_none_of_it(tmp_path, monkeypatch):
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        states = [manager.now.drive]
        with manager.subscribe(lambda now: states.append(now.drive)):
            stopped(manager)

    def refuse(*_):
        raise Refused("Not any more.")

    monkeypatch.setattr("beetle_kiosk.drive.host.manager.step", refuse)
    monkeypatch.setattr("beetle_kiosk.drive.host.documents.STORED_NAMES", {do.Fix: "name-caller"})
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        assert manager.now.drive == states.pop()
        while states:
            assert manager.now.last.action is None
            assert manager.undo(manager.now.last.serial).drive == states.pop()


def test_a_new_field_takes_its_default_and_is_stored_from_then_on(tmp_path, monkeypatch):
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        stopped(manager)

    @dataclass(frozen=True)
    class Later(Drive):
        days: dict[int, date] = field(default_factory=dict)

    days = {3: date(2030, 1, 2)}
    monkeypatch.setattr("beetle_kiosk.drive.host.documents.Drive", Later)
    monkeypatch.setattr("beetle_kiosk.drive.host.manager.step", lambda d, *_: replace(d, days=days))
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        before = manager.now.drive
        manager.apply(do.EvenOut())
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        assert (before.days, manager.now.drive.days) == ({}, days)
        assert manager.undo(manager.now.last.serial).drive == before


def test_a_tables_scores_take_a_few_bytes_however_large_the_hall(tmp_path):
    with closing(DriveManager(tmp_path, CLASSIC)) as manager:
        attempt = stopped(manager, 1000)
        serial = manager.apply(do.Score(attempt, 99, (1, 2, 3, 4))).last.serial
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        (patch,) = database.execute("SELECT patch FROM steps WHERE serial = ?", [serial]).fetchone()
    assert len(patch) < 300

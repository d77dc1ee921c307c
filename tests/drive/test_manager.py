"""The store: restarts, undo, erasing and keys."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from beetle_kiosk.drive.host.manager import DriveManager, new_drive
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Refused
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.keys import Keyring
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names


@pytest.fixture
def manager(tmp_path):
    with closing(DriveManager(tmp_path, CLASSIC, clock=lambda: 100.0)) as manager:
        manager.apply(do.Add(8, here=True), names=names(8))
        manager.apply(do.Seat())
        yield manager


def reopened(folder):
    with closing(DriveManager(folder, CLASSIC)) as manager:
        return manager.now


def play_a_tied_round(manager):
    attempt = manager.apply(do.Start(manager.now.drive.next_number)).drive.round.attempt
    manager.apply(do.Claim(attempt, 1))
    for table in (1, 2):
        manager.apply(do.Score(attempt, table, (5, 5, 5, 5)))
    return manager.apply(do.Finish(attempt))


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_a_restart_gives_the_same_shuffle_and_roll_offs(manager, tmp_path):
    manager.apply(do.Seat(shuffle=True))
    before, after = play_a_tied_round(manager), reopened(tmp_path)
    assert (after.drive, after.names, after.last) == (before.drive, before.names, before.last)


def test_undo_walks_back_through_every_state_after_a_restart(manager, tmp_path):
    states = [manager.now]
    with manager.subscribe(states.append):
        manager.apply(do.Rename(1), names=["Nan"])
        play_a_tied_round(manager)
        manager.apply(new_drive(manager.now.drive.plan))
    with closing(DriveManager(tmp_path, CLASSIC)) as again:
        for state in reversed(states[:-1]):
            now = again.undo(again.now.last.serial)
            unseen = {"faces": state.drive.faces, "retracted": ()}
            assert (replace(now.drive, **unseen), now.names) == (state.drive, state.names)
        with pytest.raises(Refused, match="has happened since"):
            again.undo(states[1].last.serial)


def test_an_undone_attempt_and_its_token_stay_spent(manager):
    first = manager.apply(do.Start(1), once="tap")
    assert first.go_at == 103.0
    manager.undo(first.last.serial)
    assert manager.apply(do.Start(1), once="tap").drive.stage == "ready"
    manager.apply(do.Start(1))
    with pytest.raises(Refused, match="moved on"):
        manager.apply(do.Claim(first.drive.round.attempt, 1))


def test_a_subscriber_hears_only_of_what_is_already_stored(manager, tmp_path):
    heard = []
    with manager.subscribe(lambda now: heard.append(reopened(tmp_path).drive == now.drive)):
        attempt = manager.apply(do.Start(1)).drive.round.attempt
        manager.apply(do.Stop(attempt))
        manager.apply(do.Stop(attempt))
    assert heard == [True, True]


def test_a_new_drive_keeps_the_old_results_and_refuses_the_old_drives_actions(manager):
    old = play_a_tied_round(manager)
    assert manager.apply(new_drive(old.drive.plan)).names == {}
    assert (manager.earlier(1).standings, manager.earlier(1).names) == (old.standings, old.names)
    with pytest.raises(Refused, match="another drive"):
        manager.apply(do.Add(1), drive=old.drive.id, names=["Nan"])


def test_no_two_players_share_a_name(manager):
    now = manager.apply(do.Add(3), names=["Sam", " sam ", "Sam"])
    assert [now.name(player) for player in (9, 10, 11)] == ["Sam", "sam (2)", "Sam (3)"]
    with pytest.raises(Refused, match="has that name"):
        manager.apply(do.Rename(1), names=["SAM"])


def test_erasing_leaves_no_old_undone_or_earlier_name_in_any_file(manager, tmp_path):
    play_a_tied_round(manager)
    manager.apply(do.Rename(1), names=["Quillon"])
    manager.undo(manager.apply(do.Add(900), names=[f"Undone {n}" for n in range(900)]).last.serial)
    manager.apply(new_drive(manager.now.drive.plan))
    manager.apply(do.Add(1), names=["Tonight"])
    (tmp_path / f"damaged-1-{FILE}").write_text("Tonight")
    everyone = [name.encode() for name in (*names(8), "Quillon", "Undone", "Tonight")]
    assert all(name in stored(tmp_path) for name in everyone)
    for name in (FILE, f"copy-of-{FILE}"):
        shutil.copy(tmp_path / name, tmp_path / f"{name}.damaged-1")
        shutil.copy(tmp_path / f"{name}-wal", tmp_path / f"{name}.damaged-1-wal")
    assert manager.erase_names().name(1) == "Player 1"
    assert manager.now.erasures == reopened(tmp_path).erasures == 1
    assert not any(name in stored(tmp_path) for name in everyone)
    assert manager.earlier(1).standings[0].total == 13


def test_a_damaged_file_is_set_aside_and_a_newer_one_refused(tmp_path):
    (tmp_path / FILE).write_bytes(b"not a database" * 99)
    assert reopened(tmp_path).drive.stage == "doors"
    assert (tmp_path / f"{FILE}.damaged-1").read_bytes() == b"not a database" * 99
    assert "Nothing could be brought back" in reopened(tmp_path).recovery
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(BeetleError, match="newer"):
        reopened(tmp_path)


def test_keys_are_separate_kept_and_private(manager, tmp_path, caplog):
    def key(holder):
        return Keyring(tmp_path).key(holder)

    assert key("organiser") == key("organiser") != key("board")
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}
    (tmp_path / "board.key").write_text("")
    assert key("board") == key("board") != ""
    assert "board.key was damaged, and has been mended" in caplog.text


@pytest.mark.parametrize(
    ("bind", "port", "wanted"),
    [
        ("127.0.0.1", None, ("127.0.0.1", 8013)),
        ("127.0.0.1:0", None, ("127.0.0.1", 0)),
        ("localhost", 9000, ("localhost", 9000)),
        (":9000", None, ("0.0.0.0", 9000)),
        ("::1", 0, ("::1", 0)),
        ("[::1]:9000", None, ("::1", 9000)),
    ],
)
def test_reading_an_address(bind, port, wanted):
    assert addresses.split(bind, port) == wanted

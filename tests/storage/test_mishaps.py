"""What befalls the state folder while a game is on, and which game comes off the shelf."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from beetle_hardware.inputs import Closed
from beetle_kiosk.modes.table.flow import Gathering
from beetle_kiosk.storage import archive
from tests import needs
from tests.journey import DESKTOP, Journey
from tests.storage.disks import full_disk


def tamper(folder, statement):
    with closing(sqlite3.connect(folder / archive.FILE)) as database, database:
        database.execute(statement)


def resume(table):
    return table.keys("escape", "down", "enter")


def faces(match):
    return [roll.face for roll in match.rolls]


@pytest.mark.parametrize(
    ("mishap", "notice"),
    [
        pytest.param(shutil.rmtree, "was missing", marks=needs.removing_open_files),
        pytest.param(
            lambda folder: (folder / archive.FILE).unlink(),
            "was missing",
            marks=needs.removing_open_files,
        ),
        (lambda folder: tamper(folder, "DROP TABLE rolls"), "kept as beetle.sqlite.damaged-1"),
        (lambda folder: (folder / archive.FILE).write_bytes(b"?" * 9999), "damaged-1"),
    ],
    ids=["folder deleted", "file deleted", "table lost", "overwritten"],
)
def test_a_file_spoilt_in_mid_game_is_made_again_from_what_the_kiosk_knows(
    tmp_path, mishap, notice
):
    folder = tmp_path / "state"
    Journey(folder, DESKTOP, players=2).roll(6).keys("new", " ").roll(1).store.close()
    table = Journey(folder, DESKTOP, players=2).roll(2)
    mishap(folder)
    assert notice in table.roll(3).notice
    assert "Nothing was lost" in table.notice and "not being saved" not in table.notice
    again = Journey(folder, DESKTOP, players=2)
    assert (faces(again.match), faces(again.store.shelved)) == ([1, 2, 3], [6])
    assert again.store.counters["presses"] == 5


def test_a_disk_that_is_mounted_over_the_folder_in_mid_game_is_left_alone(tmp_path):
    state = tmp_path / "disk/state"
    Journey(tmp_path / "late/state", players=2).roll(6, 5).store.close()
    table = Journey(state, players=2).roll(1)
    (tmp_path / "disk").rename(tmp_path / "mount point")
    (tmp_path / "late").rename(tmp_path / "disk")
    before = {path: path.read_bytes() for path in state.iterdir()}
    assert "not being saved" in table.roll(2, 3).notice and "start Beetle again" in table.notice
    table.store.close()
    assert {path: path.read_bytes() for path in state.iterdir()} == before
    assert faces(Journey(state, players=2).match) == [6, 5]


def test_a_full_disk_at_the_first_start_is_not_later_taken_for_damage(tmp_path):
    with full_disk():
        assert "not being saved" in Journey(tmp_path, players=2).roll(1).notice
    assert Journey(tmp_path, players=2).notice == ""


def test_a_full_disk_at_a_later_start_still_resumes_the_match(tmp_path):
    Journey(tmp_path, players=2).roll(1).store.close()
    with full_disk():
        table = Journey(tmp_path, players=2).roll(2)
        assert "not being saved" in table.notice
    assert list(map(faces, table.roll(3).stored())) == [[1, 2, 3]]


@needs.unix
def test_a_disk_with_no_room_for_the_logs_index_can_still_be_read(tmp_path):
    Journey(tmp_path, players=2).roll(1).store.close()
    (tmp_path / f"{archive.FILE}-wal").touch()
    (tmp_path / f"{archive.FILE}-shm").symlink_to("no/room")
    table = Journey(tmp_path, players=2).roll(2)
    assert (faces(table.match), "not being saved" in table.notice) == ([1, 2], True)
    (tmp_path / f"{archive.FILE}-shm").unlink(missing_ok=True)
    assert list(map(faces, table.roll(3).stored())) == [[1, 2, 3]]


def test_one_damaged_match_does_not_hide_the_others(tmp_path, caplog):
    table = Journey(tmp_path, DESKTOP, players=2).roll(1).keys("new", " ").roll(2).keys("new", " ")
    table.store.close()
    (tmp_path / f"copy-of-{archive.FILE}").unlink()
    tamper(tmp_path, "UPDATE matches SET setup = '{' WHERE id = 2")
    assert list(map(faces, table.stored())) == [[1], []]
    assert "match 2 is damaged" in caplog.text
    assert faces(resume(Journey(tmp_path, DESKTOP, players=2)).match) == [1]


def test_the_game_that_was_left_last_is_resumed_first_even_after_a_restart(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=2).roll(1).keys("new", " ").roll(2)
    assert faces(resume(table).keys("new", " ").store.shelved) == [1]
    assert faces(resume(Journey(tmp_path, DESKTOP, players=2)).match) == [1]


def test_resuming_uncovers_the_game_that_was_left_before(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=2).roll(1).keys("new", " ").roll(2).keys("new", " ")
    assert faces(resume(table).match) == [2]
    assert faces(resume(table).match) == [1]


def test_a_timer_that_fails_does_not_swallow_the_signal_to_stop(tmp_path, monkeypatch):
    table = Journey(tmp_path).press()
    monkeypatch.setattr(Gathering, "step", lambda *_: 1 / 0)
    table.inbox.time += 1
    table.inbox.post(Closed())
    with pytest.raises(ZeroDivisionError):
        table.loop.advance()
    assert table.loop.quit

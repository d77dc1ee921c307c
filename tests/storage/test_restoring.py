"""A backup copied over the folder, a database from elsewhere, and faults that are not damage."""

import asyncio
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from beetle_kiosk.drive.host import version_1
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.host.tables.rolls import CountedRolls
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.storage import archive, checking, ledger
from beetle_kiosk.storage.checking import CannotOpen
from beetle_kiosk.storage.database import Database, Unreachable
from tests.drive.hall import CLASSIC
from tests.drive.phones.hall import phone_hall
from tests.journey import PERFECT, Journey
from tests.storage.disks import killed
from tests.storage.releases import released
from tests.storage.test_recovery import COPY, call, opened, same, three_rounds_and_a_half

ALONE = {"players": 1, "computer": False}


def restore(backup, folder):
    return shutil.copytree(backup, folder, dirs_exist_ok=True)


def play_on(folder, to, rounds=0):
    """Gives the folder as a kill leaves it. Each round's end empties the logs into the files."""
    with closing(DriveManager(folder, CLASSIC)) as manager:
        manager.apply(do.Rename(1), names=["Afterwards"])
        for _ in range(rounds):
            now = manager.now.drive.round
            manager.apply(do.Score(attempt := now.attempt, 2, (1, 2, 3, 4)))
            manager.apply(do.Finish(attempt))
            call(manager)
        return killed(folder, to)


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    three_rounds_and_a_half(folder).close()
    return folder


@pytest.mark.parametrize("rounds", [0, 3])
@pytest.mark.parametrize("whose", ["its own", "another's"])
def test_a_host_comes_back_as_the_backup_despite_the_logs(backup, tmp_path, rounds, whose):
    live = tmp_path / "live"
    restore(backup, live) if whose == "its own" else three_rounds_and_a_half(live).close()
    folder = restore(backup, play_on(live, tmp_path / "killed", rounds))
    now = opened(folder)
    assert same(now, opened(restore(backup, tmp_path / "clean"))) and now.recovery == ""
    assert same(opened(folder), now)
    assert not [path for path in folder.iterdir() if b"Afterwards" in path.read_bytes()]


def test_a_round_played_again_after_a_restore_has_none_of_the_abandoned_rolls(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("secrets.randbelow", random.Random(1).randrange)

    def start(hall):
        hall.manager.apply(do.Start(1))
        return hall.site.kiosks.judge

    async def evening():
        async with phone_hall(tmp_path / "live") as hall:
            hall.seat(4)
        backup = killed(tmp_path / "live", tmp_path / "backup")
        async with phone_hall(tmp_path / "live") as hall:
            start(hall).files.write("table-1", CountedRolls(throws=((1,), (2,))))
        async with phone_hall(restore(backup, tmp_path / "live")) as hall:
            assert start(hall).tables[1].counted.throws == ()

    asyncio.run(evening())


@pytest.mark.parametrize("later", [(3,), (*PERFECT[2:], 1, 1)])
@pytest.mark.parametrize("stopped", [True, False])
def test_a_kiosk_comes_back_as_the_backup_despite_the_logs(tmp_path, later, stopped):
    before = Journey(tmp_path / "live", **ALONE).roll(*PERFECT[:2])
    unplugged = killed(tmp_path / "live", tmp_path / "unplugged")
    before.store.close()
    backup = killed(tmp_path / "live", tmp_path / "stopped") if stopped else unplugged
    Journey(tmp_path / "live", **ALONE).roll(*later)
    folder = restore(backup, killed(tmp_path / "live", tmp_path / "killed"))
    with archive.reading(folder) as database:
        assert [each.match for each in archive.entries(database, "")] == [before.match]
    table = Journey(folder, **ALONE)
    assert (table.match, table.notice, table.store.collection) == (before.match, "", ())


def test_a_backup_of_version_1_comes_back_and_the_later_copy_is_kept(tmp_path):
    backup = released(tmp_path / "backup") / "drive"
    sqlite3.connect(backup / FILE).execute("PRAGMA wal_checkpoint").connection.close()
    folder = play_on(restore(backup, tmp_path / "live"), tmp_path / "killed")
    now = opened(restore(backup, folder))
    assert same(now, opened(backup))
    assert f"kept as {COPY}.other-1" in now.recovery


@pytest.mark.skipif(sys.platform == "win32", reason="Windows removes no open file")
@pytest.mark.parametrize("flushed", ["as it was at the start", "not at all"])
def test_a_note_that_a_power_cut_left_behind_does_not_disown_the_log(backup, tmp_path, flushed):
    note = restore(backup, tmp_path / "live") / "drive.last-save"
    with note.open("rb") as last_runs, closing(DriveManager(note.parent, CLASSIC)) as manager:
        early = note.read_bytes()
        assert last_runs.read() != early  # It is a new file, so the old one cannot come back.
        now = manager.apply(do.Rename(1), names=["Nan"])
        folder = killed(note.parent, tmp_path / "cut")
    (folder / note.name).write_bytes(b"" if flushed == "not at all" else early)
    assert same(opened(folder), now)


def test_a_log_from_beetle_2_0_is_used_though_the_note_is_the_run_befores(tmp_path, monkeypatch):
    Journey(tmp_path / "live", **ALONE).roll(*PERFECT[:2]).store.close()
    unflushed = (tmp_path / "live" / "beetle.last-save").read_bytes()
    with monkeypatch.context() as as_then:
        as_then.setattr(ledger, "RUN", "", raising=False)
        before = Journey(tmp_path / "live", **ALONE).roll(*PERFECT[2:5])
    folder = killed(tmp_path / "live", tmp_path / "cut")
    (folder / "beetle.last-save").write_bytes(unflushed)
    table = Journey(folder, **ALONE)
    assert (table.match, table.notice) == (before.match, "")


@pytest.mark.parametrize("kin", ["a stranger", "once a copy of it"])
def test_a_database_from_another_folder_gives_way_to_the_copy(backup, tmp_path, kin):
    folder, other = restore(backup, tmp_path / "here"), tmp_path / "there"
    opened(other) if kin == "a stranger" else play_on(restore(backup, other), tmp_path / "x", 2)
    with closing(DriveManager(folder, CLASSIC)) as manager:
        ours = manager.apply(do.Rename(1), names=["Nan"])
    shutil.copy(other / FILE, folder)
    now = opened(folder)
    assert same(now, ours)
    assert f"from another state folder, and is kept as {FILE}.other-1" in now.recovery
    assert "Nothing was lost" in now.recovery
    assert (folder / f"{FILE}.other-1").read_bytes() == (other / FILE).read_bytes()
    with closing(DriveManager(folder, CLASSIC)) as manager:
        assert manager.count_earlier() == 0
        manager.erase_names()
    assert not list(folder.glob("*.other-*"))


def test_a_migration_that_fails_on_a_sound_file_stops_the_start_and_touches_nothing(tmp_path):
    Database(tmp_path, archive.FORMAT).close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    faulty = replace(archive.FORMAT, migrations=[*archive.MIGRATIONS, [lambda _: 1 / 0]])
    with pytest.raises(CannotOpen, match=r"is sound.*ZeroDivisionError.*go back"):
        Database(tmp_path, faulty)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_version_1_that_cannot_be_converted_comes_back_once_it_can(tmp_path, monkeypatch):
    folder = released(tmp_path) / "drive"
    with monkeypatch.context() as patch:
        patch.setattr(version_1, "_DEFAULTS", {})
        told = opened(folder).recovery
    assert "could not be converted" in told and "keep that file" in told and "damaged" not in told
    assert opened(folder).drive.stage == "playing"


def test_a_path_that_sqlite_refuses_is_not_damage(backup, tmp_path, monkeypatch):
    before = sorted(restore(backup, tmp_path).iterdir())
    monkeypatch.setattr(checking, "address", lambda *_: "file://server/share/drive.sqlite3")
    with pytest.raises(Unreachable, match="invalid uri authority"):
        opened(tmp_path)
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.skipif(sys.platform == "win32", reason="there it would be a real share")
@pytest.mark.parametrize(
    "path", [PureWindowsPath(r"\\server\share\Zoë #1 100%?.db"), PurePosixPath("a b?c#d%41.db")]
)
def test_sqlite_is_given_the_very_path_whatever_is_in_it(tmp_path, monkeypatch, path):
    """Away from Windows, a share's path is only an odd name for a file."""
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(str(path))) as database:
        database.execute("PRAGMA user_version = 7")
    with closing(sqlite3.connect(checking.address(path, logged=False), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)

"""Any one file can be spoilt and nothing is lost. When more are, the loss is stated."""

import os
import random
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.storage import ledger
from beetle_kiosk.storage.database import Database
from beetle_kiosk.storage.formats import Format
from tests import needs
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names
from tests.journey import PERFECT, Journey
from tests.storage.disks import flip, full_disk, killed, spoil
from tests.storage.releases import released

COPY = f"copy-of-{FILE}"
TRIALS = int(os.environ.get("BEETLE_FLIPS", 20))


def call(manager):
    attempt = manager.apply(do.Start(manager.now.drive.next_number)).drive.round.attempt
    manager.apply(do.Claim(attempt, 1))
    manager.apply(do.Score(attempt, 1, (5, 6, 7, 8)))
    return attempt


def three_rounds_and_a_half(folder):
    manager = DriveManager(folder, CLASSIC)
    manager.apply(do.Add(8, here=True), names=names(8))
    manager.apply(do.Seat())
    for _ in range(3):
        manager.apply(do.Score(attempt := call(manager), 2, (1, 2, 3, 4)))
        manager.apply(do.Finish(attempt))
    call(manager)
    return manager


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    with closing(three_rounds_and_a_half(folder / "live")) as manager:
        return killed(folder / "live", folder / "killed"), manager.now


@pytest.fixture
def folder(evening, tmp_path):
    return killed(evening[0], tmp_path / "drive")


def opened(folder):
    with closing(DriveManager(folder, CLASSIC)) as manager:
        return manager.now


def same(one, other):
    return (one.drive, one.names, one.last) == (other.drive, other.names, other.last)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda folder: (folder / FILE).write_bytes(b""),
        lambda folder: (folder / FILE).unlink(),
        lambda folder: opened(folder) and flip(folder / FILE, 18 * 8 + 2),
        lambda folder: flip(folder / f"{FILE}-wal", 1000),
        lambda folder: (folder / f"{FILE}-wal").unlink(),
        lambda folder: flip(folder / FILE, (folder / FILE).read_bytes().index(b'"parts"') * 8 + 9),
    ],
    ids=["emptied", "removed", "header flipped", "log flipped", "log removed", "value flipped"],
)
def test_the_evening_comes_back_whole_and_the_organiser_is_told(evening, folder, mishap):
    mishap(folder)
    now = opened(folder)
    assert same(now, evening[1])
    assert "up to round 4, with 5 scores in" in now.recovery and "Nothing was lost" in now.recovery
    with closing(DriveManager(folder, CLASSIC)) as manager:
        assert manager.now.recovery == now.recovery
        manager.dismiss_recovery()
    assert opened(folder).recovery == ""


def test_with_both_logs_lost_the_finished_rounds_stand_and_the_rest_is_counted(evening, folder):
    for name in (FILE, COPY):
        flip(folder / f"{name}-wal", 1000)
    with closing(DriveManager(folder, CLASSIC)) as manager:
        assert (manager.now.drive.past, manager.now.drive.round) == (evening[1].drive.past, None)
        assert "up to the end of round 3" in manager.now.recovery
        assert "Lost: 3 later changes, up to round 4, with 5 scores in" in manager.now.recovery
        assert call(manager) > evening[1].last.serial


def test_with_both_files_lost_the_host_starts_and_says_how_far_it_had_got(folder):
    for name in (FILE, COPY):
        (folder / name).write_bytes(b"")
    log = (folder / f"{FILE}-wal").read_bytes()
    now = opened(folder)
    assert now.drive.listed == 0
    assert f"kept as {FILE}.damaged-1. Nothing could be brought back" in now.recovery
    assert "it had got to round 4" in now.recovery
    assert (folder / f"{FILE}.damaged-1-wal").read_bytes() == log


def test_a_changed_value_with_no_copy_to_mend_it_is_used_with_a_warning(evening, folder):
    opened(folder)
    (folder / COPY).unlink()
    flip(folder / FILE, (folder / FILE).read_bytes().index(names(8)[7].encode()) * 8 + 5)
    now = opened(folder)
    assert now.drive == evening[1].drive
    assert "check the names and scores" in now.recovery and "Nothing was lost" not in now.recovery


@pytest.mark.parametrize("gone", [FILE, f"{FILE}-wal", COPY, ""])
@pytest.mark.parametrize("then", ["save", "idle"])
@needs.removing_open_files
def test_what_is_removed_while_the_host_runs_is_made_again(folder, tmp_path, gone, then):
    with closing(DriveManager(folder, CLASSIC)) as manager:
        manager.apply(do.Rename(1), names=["Nan"])
        (folder / gone).unlink() if gone else shutil.rmtree(folder)
        manager.apply(do.Leave(2)) if then == "save" else manager.tend()
        assert ("Nothing was lost" in manager.now.recovery) == (gone in (FILE, ""))
        for name in (FILE, COPY):
            alone = killed(folder, tmp_path / f"without {name}")
            (alone / name).unlink()
            assert same(opened(alone), manager.now)


def test_a_change_that_cannot_be_stored_does_not_happen(folder):
    with closing(DriveManager(folder, CLASSIC)) as manager:
        before = manager.now
        with full_disk(), pytest.raises(NotSaved, match="not saved"):
            manager.apply(do.Leave(2), once="tap")
        assert manager.now is before
        after = manager.apply(do.Leave(2), once="tap")
    assert (2 in after.drive.here, after.recovery) == (False, "")
    assert same(opened(folder), after)


def test_a_migrated_drive_is_not_lost_with_its_first_log(tmp_path):
    (released(tmp_path / "state") / "drive").rename(tmp_path / "old")
    with closing(DriveManager(tmp_path / "old", CLASSIC)) as manager:
        now = manager.apply(do.Rename(1), names=["Nan"])
        folder = killed(tmp_path / "old", tmp_path / "killed")
    flip(folder / f"{FILE}-wal", 1000)
    assert same(opened(folder), now)


def test_a_later_table_is_summed_and_copied_with_no_more_than_its_migration(tmp_path):
    first = Format("a.sqlite", "It", [["CREATE TABLE a (x)"], []], lambda _: None)
    later = Format("a.sqlite", "It", [*first.migrations, ["CREATE TABLE b (y)"]], first.check)
    Database(tmp_path, first).close()
    with closing(Database(tmp_path, later)) as database:
        assert database.recovery is None
        database.save(lambda db: db.execute("INSERT INTO b VALUES ('beetle')"))
    flip(tmp_path / "a.sqlite", (tmp_path / "a.sqlite").read_bytes().index(b"beetle") * 8)
    with closing(Database(tmp_path, later)) as database:
        assert database.memory.execute("SELECT y FROM b").fetchall() == [("beetle",)]
        assert database.recovery.cause == "damaged"


def test_the_sum_of_a_row_is_part_of_the_format():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE a (n INTEGER, words TEXT, dice BLOB, blank TEXT)")
        database.execute("INSERT INTO a VALUES (-7, ?, x'0306', NULL)", ["Zoë's"])
        assert ledger.row_sum(database) == zlib.crc32("-7,'Zoë''s',X'0306',NULL,".encode())


def spoilt(source, tmp_path, files):
    """Copies of a folder, each with this many of its files spoilt."""
    luck = random.Random(files)
    for _ in range(TRIALS):
        folder = killed(source, tmp_path / "spoilt")
        filled = sorted(p for p in folder.iterdir() if p.stat().st_size and "-shm" not in p.name)
        for path in luck.sample(filled, files):
            spoil(path, luck)
        yield folder
        shutil.rmtree(folder)


@pytest.mark.parametrize("files", [1, 4])
def test_no_flip_or_truncation_stops_the_host_or_changes_a_drive_unsaid(evening, tmp_path, files):
    for folder in spoilt(evening[0], tmp_path, files):
        with closing(DriveManager(folder, CLASSIC)) as manager:
            whole = same(manager.now, evening[1])
            # With both logs and the note gone, nothing is left to tell of the last saves.
            told = manager.now.recovery and "Nothing was lost" not in manager.now.recovery
            assert whole or (
                files > 1 and (told or manager.now.drive.past == evening[1].drive.past)
            )
            after = manager.apply(do.Add(1), names=["Latecomer"])
        assert same(opened(folder), after)


@pytest.mark.parametrize("files", [1, 4])
def test_no_flip_or_truncation_stops_the_kiosk(tmp_path, files):
    game = {"players": 1, "computer": False}
    table = Journey(tmp_path / "live", **game).roll(*PERFECT).wait(4).press().roll(1, 2, 6)
    for folder in spoilt(tmp_path / "live", tmp_path, files):
        again = Journey(folder, **game)
        assert files > 1 or again.match == table.match
        assert again.wait(4).press().roll(1).stored()[-1] == again.match
        again.store.close()


def test_no_flip_in_version_1_prevents_a_start(tmp_path):
    kiosk = released(tmp_path / "kiosk")
    for folder in spoilt((kiosk / "drive").rename(tmp_path / "host"), tmp_path, 1):
        with closing(DriveManager(folder, CLASSIC)) as manager:
            assert len(manager.now.standings) <= manager.now.drive.listed
            assert manager.apply(do.Add(1), names=["Latecomer"]).version == 1
    for folder in spoilt(kiosk, tmp_path, 1):
        table = Journey(folder, players="Siân,Zoë").roll(6)
        assert table.stored()[-1] == table.match
        table.store.close()

import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from beetle_hardware.inputs import Closed, Pressed, Released
from beetle_kiosk.engine.effects import BeginMatch, Count, Save, Shelve
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.game.setup import Options, Player, Setup
from beetle_kiosk.modes.table.scenes import Joining
from beetle_kiosk.storage import archive, writing
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.storage.store import Store
from tests.journey import PERFECT, Journey
from tests.storage.disks import full_disk
from tests.storage.releases import released

FRESH = Match.begin(Setup(Rules("Tiny", (Part("body", (1,)),)), (Player("Ann"),), Options(goal=1)))


def test_a_roll_is_stored_before_it_is_shown_or_said(tmp_path):
    table, on_disk = Journey(tmp_path, players=2), []
    table.glass.show = table.speaker.say = lambda *_: on_disk.append(len(table.stored()[0].rolls))
    table.press()
    assert on_disk == [1, 1]


def test_the_same_command_resumes_and_the_first_press_rolls(tmp_path):
    before = Journey(tmp_path, players="Ann,Ben").roll(1, 3, 2).match
    other = Journey(tmp_path, players="Cy,Di").roll(6)
    table = Journey(tmp_path, players="Ann,Ben")
    assert (table.match, table.scene.prompt) == (before, "Ben, press the button")
    assert table.said == ["welcome-back", "seat-2", "your-turn"]
    assert table.roll(1).scene.headline == "Ben gets the body!"
    assert table.stored() == [table.match, other.match]


def test_those_who_joined_keep_their_seats_through_a_power_cut(tmp_path):
    Journey(tmp_path).press().press().press().wait(5)
    assert len(Journey(tmp_path).match.setup.players) == 3


def test_after_a_won_round_the_first_press_rolls_in_the_next(tmp_path):
    Journey(tmp_path, players=1, computer=False).roll(*PERFECT)
    match = Journey(tmp_path, players=1, computer=False).roll(1).match
    assert (len(match.rounds), match.totals, match.round.parts(0)) == (2, (13,), 1)


def test_a_finished_match_is_not_resumed(tmp_path):
    Journey(tmp_path, rounds=1).press().press().wait(5).finish_match()
    assert isinstance(Journey(tmp_path, rounds=1).scene, Joining)


def test_a_match_outlives_a_change_to_its_rules_file(tmp_path):
    rules = tmp_path / "own.toml"
    rules.write_text('name = "Old"\n[parts.cog]\nfaces = [1]\ncount = 3')
    Journey(tmp_path, players=2, rules=str(rules)).roll(1)
    rules.write_text('name = "New"\n[parts.bolt]\nfaces = [2]')
    table = Journey(tmp_path, players=2, rules=str(rules)).roll(1)
    assert table.scene.headline == "Player 2 gets a cog!"


@pytest.mark.parametrize("damage", [b"", b"not a database, by a long way" * 100, "half"])
def test_a_damaged_file_is_set_aside_and_the_kiosk_says_so(tmp_path, damage):
    path = tmp_path / archive.FILE
    if damage == "half":
        Journey(tmp_path, players=2).roll(1).store.close()
        damage = path.read_bytes()[:4096] + b"\xff" * 16384
    for number in (1, 2):
        path.write_bytes(damage)
        table = Journey(tmp_path, players=2).roll(1)
        assert (tmp_path / f"{archive.FILE}.damaged-{number}").read_bytes() == damage
        assert f"damaged-{number}" in table.notice
        assert table.stored() == [table.match]
        table.store.close()


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / archive.FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / archive.FILE).read_bytes()
    with pytest.raises(BeetleError, match="newer Beetle"):
        Store(tmp_path)
    assert (tmp_path / archive.FILE).read_bytes() == before


def test_play_goes_on_when_writes_fail_and_catches_up_afterwards(tmp_path):
    table = Journey(tmp_path, players=2).roll(1)
    with full_disk():
        assert table.roll(1).said == ["not-saving"]
        assert "not being saved" in table.roll(2).notice
    assert (len(table.match.rolls), len(table.stored()[0].rolls)) == (3, 1)
    assert table.wait(1).notice == ""
    assert table.stored() == [table.match]
    assert table.roll(2).stored() == [table.match]


def test_every_match_played_on_a_full_disk_is_stored_once_there_is_room(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.keep([BeginMatch(FRESH), Save(FRESH.roll((1,)))])
        with full_disk():
            for _ in range(25):
                store.keep([BeginMatch(FRESH), Save(FRESH.roll((1,))), Count("games")])
            assert store.fault
        store.tend()
        with archive.reading(tmp_path) as database:
            assert len(list(archive.entries(database, ""))) == 26
            assert (archive.counters(database), store.fault) == ({"games": 25}, "")


def test_a_store_with_no_folder_works_in_memory():
    with closing(Store(None)) as store:
        store.keep([BeginMatch(FRESH), Save(played := FRESH.roll((2,))), Shelve()])
        store.tend()
        store.take_up("", "")
        assert (store.shelved, store.fault) == (played, "")


def test_a_second_kiosk_on_one_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("beetle_kiosk.storage.folders.CLAIM_SECONDS", 0)
    with claim(tmp_path, "play"), pytest.raises(BeetleError, match="already running"):
        claim(tmp_path, "play").__enter__()


@pytest.mark.parametrize("where", ["die", "store"])
def test_an_unexpected_exception_is_logged_and_the_same_turn_comes_back(
    tmp_path, caplog, monkeypatch, where
):
    table = Journey(tmp_path, players=2).roll(1)
    with monkeypatch.context() as patch:
        target = (table.adapters, "die") if where == "die" else (writing, "match")
        patch.setattr(*target, lambda *_: 1 / 0)
        for message in (Pressed("big"), Released("big"), Closed()):
            table.inbox.post(message)
        table.loop.run()
    assert "ZeroDivisionError" in caplog.text
    assert (table.wait(1).scene.prompt, table.lit) == ("Player 2, press the button", {"big"})
    table.store.commit()
    assert table.roll(1).stored() == [table.match]
    assert len(table.match.rolls) == 2


def test_history_is_bounded_and_no_kind_of_match_pushes_out_another(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MOST_MATCHES", 5)
    store = Store(tmp_path)
    store.take_up("table", "")
    for _ in range(7):
        store.keep([BeginMatch(FRESH), Save(FRESH.roll((2,))), Shelve()])
    for _ in range(7):
        store.keep([BeginMatch(FRESH), Save(FRESH.roll((1,))), Count("games")])
    for _ in range(7):
        store.keep([BeginMatch(FRESH), Save(FRESH.roll((2,))), Shelve(resumable=False)])
    with archive.reading(tmp_path) as database:
        left = [each.id for each in archive.entries(database, "ORDER BY id")]
        assert left == [*range(3, 8), *range(10, 15), *range(17, 22)]
        assert database.execute("SELECT count(*) FROM rolls").fetchone() == (15,)
        assert archive.counters(database) == {"games": 7}


def test_version_ones_finished_matches_are_told_from_its_walk_aways(tmp_path):
    with closing(sqlite3.connect(released(tmp_path) / archive.FILE)) as database, database:
        for number, face in ((8, 1), (9, 2)):
            row = number, msgspec.json.encode(FRESH.setup).decode(), number
            database.execute("INSERT INTO matches VALUES (?, '', '', '', ?, 'closed', ?)", row)
            database.execute("INSERT INTO rolls VALUES (?, 0, 0, ?)", (number, bytes([face])))
    with archive.reading(tmp_path) as database:
        states = database.execute("SELECT state FROM matches ORDER BY id").fetchall()
    assert states == [("finished",)] * 2 + [("playing",), ("finished",), ("abandoned",)]


def test_every_commit_is_flushed_to_the_disk(tmp_path):
    """A killed process cannot show this, as the system still holds what was written."""
    with closing(Store(tmp_path)) as store:
        file = store._database._files[0]._connection
        found = [file.execute(f"PRAGMA {n}").fetchone()[0] for n in ("journal_mode", "synchronous")]
    assert found == ["wal", 2]


def test_a_finished_round_is_in_both_files_and_not_only_in_their_logs(tmp_path):
    table = Journey(tmp_path / "live", players=1, computer=False).roll(*PERFECT).wait(1)
    for name in (archive.FILE, f"copy-of-{archive.FILE}"):
        (tmp_path / name).mkdir()
        shutil.copy(tmp_path / "live" / name, tmp_path / name)
        with archive.reading(tmp_path / name) as database:
            assert next(archive.entries(database, "")).match == table.match

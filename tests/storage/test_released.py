"""One state folder, with everything in it, as version 1.0.0 wrote it."""

from contextlib import closing

import pytest

from beetle_kiosk.drive.host.keys import key
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.modes.exhibit import book
from tests.journey import DESKTOP, Journey
from tests.storage.version_1 import released

KEY = "0123456789abcdef01234567"


@pytest.fixture
def folder(tmp_path):
    (released(tmp_path) / "drive" / "kiosk.key").write_text(f"beetle-key-1 {KEY}\n")
    return tmp_path


def test_the_match_goes_on_under_the_menus_choices(folder):
    table = Journey(folder)
    assert [roll.face for roll in table.match.rolls] == [6, 1, 5, 6, 3]
    assert (table.match.setup.rules.name, table.match.round.turn) == ("British Beetle", 1)
    assert (table.loop.kiosk.plan.settings.volume, table.notice) == (9, "")
    assert [len(match.rolls) for match in table.roll(5).stored()] == [7, 10, 2, 6, 3]


def test_a_match_between_named_players_goes_on(folder):
    table = Journey(folder, players="Siân,Zoë")
    assert [roll.face for roll in table.match.rolls] == [6, 1, 5]
    assert table.scene.prompt == "Zoë, press the button"
    assert table.match.setup.rules.name == "British Beetle"
    assert table.store.counters["presses"] == 29
    assert table.loop.kiosk.plan.settings.rules == "british"


def test_the_lesson_comes_back_at_its_slide(folder):
    lesson = Journey(folder, DESKTOP, mode="classroom", rules="classic").loop.kiosk.state.lesson
    assert (lesson.page, lesson.guesses, lesson.hands) == ("results", (20, 35), (19, 11))
    assert (lesson.throws, [*map(str, lesson.results)]) == (((1,), (2,)), ["40", "52u"])


def test_the_exhibit_still_knows_its_visitors(folder):
    kiosk = Journey(folder, mode="exhibit", rules="quick")
    assert book.earlier(load_rules("quick"), kiosk.loop.adapters.now(0)) == (7, 10)
    assert kiosk.store.counters["games"] == 2


def test_the_drive_is_in_mid_round_and_its_key_still_opens_it(folder):
    with closing(DriveManager(folder / "drive", load_rules("classic"))) as manager:
        now = manager.now
        assert (now.drive.stage, now.drive.round.tables) == (
            "playing",
            ((5, 8, 3, 4), (1, 6, 7, 2)),
        )
        totals = {now.name(row.player): row.total for row in now.standings}
        assert totals == {
            "Ben": 13,
            "Siân": 12,
            "Di": 9,
            "Flo": 8,
            "Gus": 8,
            "Cy": 7,
            "Ann": 4,
            "Ed": 3,
        }
        assert manager.apply(do.Claim(now.drive.round.attempt, 8)).drive.round.winners == (8,)
    assert key(folder / "drive", "kiosk") == KEY


def test_an_earlier_drive_keeps_its_results(folder):
    with closing(DriveManager(folder / "drive", load_rules("classic"))) as manager:
        now = manager.earlier(2)
    assert [(now.name(row.player), row.total, row.points) for row in now.standings[:3]] == [
        ("Zoë", 30, (5, 3)),
        ("Ben", 30, (4, 18)),
        ("Hal", 13, (7, 1)),
    ]
    assert now.drive.tables == ((8, 2, 1, 7), (3, 5, 6, 4))
    assert [award.winners for award in now.awards] == [(1,), (3,)]
    assert (now.drive.kiosks, now.drive.pace) == ({1: "a" * 12, 2: "c" * 12}, 2.5)

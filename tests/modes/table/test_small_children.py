"""The first minute: choosing a game, undoing a slip, mashing, kind misses and par."""

from itertools import pairwise

import pytest

from beetle_kiosk.drawing.die import TUMBLE
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game import odds
from beetle_kiosk.modes.table import commentary, rolling
from beetle_kiosk.modes.table.scenes import Joining
from beetle_kiosk.runtime import voice
from tests.journey import DESKTOP, PERFECT, SEAT_BUTTONS, TERMINAL, TOUCH, Journey
from tests.screens.samples import ROBOT, begin, roll_on, rolled


def test_junior_for_three_takes_about_29_presses():
    assert round(odds.odds_of(load_rules("junior")).presses(3)) == 29


def test_a_game_and_one_round_are_each_a_tap_away_and_are_remembered(tmp_path):
    table = Journey(tmp_path, TOUCH).tap("big").wait(4).tap("game 1").tap("1 round").wait(5)
    assert [each.label for each in table.scene.offers if each.chosen] == ["Junior", "1 round"]
    assert (table.wait(4).match.setup.rules.name, table.scene.title) == (
        "Junior Beetle",
        "Round 1 of 1",
    )
    assert table.tap("menu").tap("back").match.setup.rules.name == "Junior Beetle"
    assert Journey(tmp_path, TOUCH).loop.kiosk.plan.settings.rules == "junior"


def test_a_familys_own_game_is_pictured_first(tmp_path):
    rules = tmp_path / "robot.toml"
    rules.write_text('name = "Robot"\n[parts.cog]\nfaces = [1]')
    table = Journey(tmp_path, TOUCH, rules=str(rules)).tap("game 2").tap("game 1")
    assert table.scene.rules.name == table.scene.offers[0].label == "Robot"


@pytest.mark.parametrize("way", ["tap", "key", "line", "menu"])
def test_a_player_who_joined_by_mistake_can_be_removed(tmp_path, way):
    table = Journey(tmp_path, {"line": TERMINAL, "menu": SEAT_BUTTONS}.get(way, TOUCH))
    table.press().press().press()
    {
        "tap": lambda: table.tap("remove 2"),
        "key": lambda: table.keys("backspace"),
        "line": lambda: table.lines("remove"),
        "menu": lambda: table.press("organiser").menu_to("Remove a player").hold("organiser", 1),
    }[way]()
    assert [each.name for each in table.wait(5).match.setup.players] == ["Player 1", "Player 2"]


def test_a_player_can_be_removed_until_the_first_roll(tmp_path):
    table = Journey(tmp_path, DESKTOP).keys(" ", " ", "m").wait(5).keys("backspace")
    assert isinstance(table.scene, Joining) and table.store.shelved is None
    assert len(table.wait(5).roll(1).keys("backspace").match.setup.players) == 2


def test_mashing_the_keyboard_rolls_once_until_the_die_has_landed(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=4)
    for _ in range(7):
        table.keys(" ", "a", "l", "g", "m", "enter").wait(TUMBLE / 7)
    assert (len(table.match.rolls), table.lit) == (1, set())
    assert len(table.wait(rolling.LANDING - TUMBLE + 0.01).keys(" ").match.rolls) == 2


def test_piped_lines_and_a_cool_down_of_nothing_lose_no_roll(tmp_path):
    assert len(Journey(tmp_path / "a", TERMINAL, players=2).lines(*[""] * 9).match.rolls) == 9
    quick = Journey(tmp_path / "b", DESKTOP, players=2, cooldown=0)
    assert len(quick.keys(*" " * 9).match.rolls) == 9


def test_speed_starts_with_3_2_1_and_again_after_the_menu(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=2, pace="speed").wait(2).keys("escape", "escape")
    for count in (3, 2, 1):
        assert (table.keys("a").scene.count, table.match.rolls) == (count, [])
        table.wait(1)
    assert [clips[0].stem for clips in table.speaker.said][-3:] == ["number-2", "number-1", "go"]
    assert len(table.keys("a").match.rolls) == 1


@pytest.mark.parametrize("rules", ["classic", "wings", "cootie", "snowman", ROBOT], ids=range(5))
def test_every_miss_has_its_reason_and_a_recorded_joke_that_is_not_the_last_one(rules):
    jokes = []
    for match in roll_on(begin(3, rules, goal=1)):
        if not (miss := match.round.rolls[-1].outcome).pieces:
            scene = commentary.playing(match)
            assert not miss.lacks or f"no {miss.lacks.name} yet" in scene.headline
            clips = commentary.roll_said(match).clips
            assert voice.clips(*clips)[3].stem.startswith("joke-")
            jokes.append(scene.remark)
    assert len(set(jokes)) > 4
    assert all(one != other for one, other in pairwise(jokes))


def test_one_more_part_is_said_once_for_one_part_and_not_for_two_pieces(tmp_path):
    table = Journey(tmp_path, players=1, computer=False, rules="junior").roll(1, 3, 4, 5)
    assert not table.match.round.needs_one(0)
    assert table.roll(2).scene.headline == "Player 1 gets the head! Just one more!"
    assert table.said[-1] == "one-more"
    assert "one-more" not in table.roll(2).said


@pytest.mark.parametrize(
    ("misses", "verdict"),
    [(0, "13 rolls: 31 under par!"), (31, "44 rolls: right on par!"), (33, "46 rolls: 2 over par")],
)
def test_the_whole_table_plays_against_par(misses, verdict):
    match = rolled(begin(3, teams="table"), *[6] * misses, *PERFECT[:-1])
    assert commentary.playing(match).par == f"{misses + 12} rolls, par 44"
    assert commentary.won(match := rolled(match, 6)).record == verdict
    assert voice.clips(*commentary.win_said(match).clips)[-2].stem.endswith("-par")


def test_par_is_for_every_round_at_the_end_and_only_for_one_team():
    match = rolled(rolled(begin(2, teams="table", goal=2), *PERFECT).onward(), 6, *PERFECT)
    assert commentary.won(match).record == "27 rolls: 61 under par!"
    assert commentary.playing(begin(2)).par == ""

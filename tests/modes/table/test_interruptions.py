"""The menu, a power cut or a long night, in the middle of something else."""

from beetle_kiosk.modes.table.scenes import Joining, Playing, Won
from tests.journey import DESKTOP, ONE_BUTTON, PERFECT, SEAT_BUTTONS, TOUCH, Journey

ALONE = {"players": 1, "computer": False}


def test_the_countdown_waits_for_the_menu_and_then_starts_again(tmp_path):
    table = Journey(tmp_path, DESKTOP).keys(" ").wait(3).keys("escape").wait(30).keys("escape")
    assert isinstance(table.scene, Joining)
    assert table.scene.countdown == 5
    assert isinstance(table.wait(5).scene, Playing)


def test_the_computer_does_not_roll_behind_the_menu(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=1).keys(" ", "escape").wait(30).keys("escape")
    assert len(table.wait(1.9).match.rolls) == 1
    assert len(table.wait(0.2).match.rolls) == 2


def test_the_win_screen_is_still_there_after_a_long_visit_to_the_menu(tmp_path):
    table = Journey(tmp_path, DESKTOP, rounds=1, **ALONE).roll(*PERFECT).keys("escape")
    for _ in range(4):
        table.wait(50).keys("down")
    assert isinstance(table.keys("escape", " ").scene, Won)
    assert isinstance(table.wait(3).keys(" ").scene, Playing)


def test_rules_chosen_just_before_a_power_cut_apply_from_the_rematch(tmp_path):
    before = Journey(tmp_path, DESKTOP, rounds=1).keys(" ", " ").wait(5).roll(1)
    before.keys("escape", "down", "right")
    table = Journey(tmp_path, DESKTOP, rounds=1)
    assert table.finish_match().match.setup.rules.name == "Beetle"
    rematch = table.wait(3).press().match.setup
    assert (rematch.rules.name, rematch.players) == (
        "British Beetle",
        before.stored()[0].setup.players,
    )


def test_a_round_won_just_before_a_power_cut_is_announced(tmp_path):
    Journey(tmp_path, **ALONE).roll(*PERFECT)
    assert Journey(tmp_path, **ALONE).scene.headline == "Welcome back! Player 1 wins round 1"


def test_speed_resumed_without_its_seat_buttons_goes_on_in_turns(tmp_path):
    game = {"players": 1, "pace": "speed", "rounds": 2}
    Journey(tmp_path, SEAT_BUTTONS, **game).wait(3).roll(1, button="seat-1")
    table = Journey(tmp_path, ONE_BUTTON, **game)
    assert table.scene.prompt == "Computer is rolling"
    assert table.wait(2).scene.prompt == "Player 1, press the button"
    (stored,) = table.finish_match().stored()
    assert (stored.rolls, stored.totals) == (table.match.rolls, table.match.totals)
    assert table.wait(3).press().match.setup.options.pace == "together"


def test_set_players_are_not_called_to_play_all_night(tmp_path):
    table = Journey(tmp_path, players=2)
    assert len(table.wait(3700).speaker.said) == 1


def test_a_click_keeps_the_names_that_have_been_typed(tmp_path):
    table = Journey(tmp_path, TOUCH).tap("menu").tap("choose 4").keys(*"Ann; Ann; Ben")
    players = table.tap("name 1").keys("escape", "escape", " ").match.setup.players
    assert [player.name for player in players] == ["Ann (1)", "Ann (2)", "Ben"]


def test_in_the_classroom_the_menu_speaks_of_lessons(tmp_path):
    rows = Journey(tmp_path, mode="classroom").press("organiser").scene.rows
    assert (rows[0].label, rows[-1].label) == ("New lesson", "Back to the lesson")

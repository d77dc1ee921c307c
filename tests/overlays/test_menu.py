from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beetle_hardware.inputs import Chosen, Pressed, Released
from beetle_kiosk.engine.effects import Choose, Quit
from beetle_kiosk.modes.table.scenes import Joining, Playing, Won
from beetle_kiosk.overlays.scenes import MenuPage, MessageCard, ScreenTest, TextRow
from tests.journey import DESKTOP, ONE_BUTTON, SEAT_BUTTONS, TOUCH, Journey
from tests.storage.disks import full_disk


def change(table, label, times=1):
    table.menu_to(label)
    for _ in range(times):
        table.hold("organiser", 1).wait(0.1)
    return table


def test_the_organisers_button_alone_chooses_a_game_and_it_is_remembered(tmp_path):
    table = Journey(tmp_path).press("organiser")
    assert change(table, "Rules").row == TextRow("Rules", "British Beetle", turns=True)
    assert "44 rolls" in table.scene.about
    change(change(change(change(table, "Players", 3), "Scoring"), "Length"), "Screen")
    assert table.glass.views[-1].layout == "table"
    setup = change(table, "Back to the game").press().match.setup
    assert (setup.rules.name, len(setup.players)) == ("British Beetle", 3)
    assert (setup.options.bonus, setup.options.goal) == (5, 1)
    again = Journey(tmp_path)
    assert (again.match.setup, again.glass.views[-1].layout) == (setup, "table")


def test_each_mode_keeps_the_rules_that_were_chosen_in_it(tmp_path):
    def rules(config=None):
        modes = ("table", "classroom", "exhibit")
        kiosks = (Journey(tmp_path, config=config, mode=mode) for mode in modes)
        return [each.press("organiser").menu_to("Rules").row.value for each in kiosks]

    Journey(tmp_path, TOUCH).tap("game 1")
    assert rules() == ["Junior Beetle", "Beetle", "Quick Beetle"]
    change(Journey(tmp_path, mode="classroom").press("organiser"), "Rules")
    assert rules() == ["Junior Beetle", "British Beetle", "Quick Beetle"]
    (config := tmp_path / "beetle.toml").write_text('rules = "spider"')
    assert rules(config) == ["Spider"] * 3


def test_rules_that_were_stored_for_no_mode_in_particular_are_still_played(tmp_path):
    Journey(tmp_path).store.keep([Choose({"rules": "spider"})])
    exhibit = Journey(tmp_path, mode="exhibit")
    assert exhibit.press("organiser").menu_to("Rules").row.value == "Spider"


def test_a_familys_rows_come_first_and_the_rest_are_under_more(tmp_path):
    table = Journey(tmp_path).press("organiser")
    first = [row.label for row in table.scene.rows]
    assert first[:5] == ["New game", "Rules", "Players", "Length", "Volume"]
    assert first[-2:] == ["More…", "Back to the game"] and len(first) < 9
    every = [row.label for row in change(table, "More…").scene.rows]
    assert {*first, "Play", "Teams", "Rotation", "Test"} - {*every} == {"More…"}
    assert (table.scene.cursor, every[-1]) == (first.index("More…"), "Back to the game")


def test_a_change_of_volume_leaves_the_game_alone(tmp_path):
    table = Journey(tmp_path, players=2).roll(1).press("organiser")
    change(table, "Volume", 2)
    assert (table.row.value, table.speaker.volume) == ("10", 1.0)
    assert len(change(table, "Back to the game").match.rolls) == 1


def test_holding_on_steps_through_values_and_a_jam_stops(tmp_path):
    table = Journey(tmp_path).press("organiser").menu_to("Rotation").hold("organiser", 2.1)
    assert table.glass.views[-1].rotate == 180
    assert isinstance(table.wait(1).send(Pressed("organiser")).wait(75).scene, Joining)


def test_a_pairing_that_makes_no_sense_is_passed_over_with_the_reason(tmp_path):
    table = change(Journey(tmp_path, players=3).press("organiser"), "Teams")
    assert table.row.value == "The whole table"
    assert "4 or 6 players" in table.scene.about


def test_new_game_goes_back_to_joining_and_keeps_the_old_one(tmp_path):
    table = Journey(tmp_path).press().press().wait(5).roll(1)
    assert isinstance(change(table.press("organiser"), "New game").scene, Joining)
    assert len(table.stored()[0].rolls) == 1


def test_the_big_button_does_nothing_in_the_menu_which_closes_by_itself(tmp_path):
    table = Journey(tmp_path, players=2).press("organiser")
    menu = table.scene
    assert (table.press().hold("big", 2).scene, table.lit) == (menu, set())
    assert table.wait(58).match.rolls == []


@given(
    st.lists(st.tuples(st.sampled_from(["big", "seat-1", "seat-2"]), st.floats(0, 12)), min_size=20)
)
def test_no_use_of_the_play_buttons_reaches_the_menu(steps):
    table, down = Journey(None, SEAT_BUTTONS), set()
    for button, pause in steps:
        down ^= {button}
        table.send((Pressed if button in down else Released)(button)).wait(pause)
    assert all(isinstance(view.scene, Joining | Playing | Won) for view in table.glass.views)
    assert not table.store.memory["menu"]


KEYS = ["escape", "up", "down", "down", "left", "right", "right", "enter", "a", ",", "new"]


@given(st.lists(st.sampled_from(KEYS), min_size=60))
def test_whatever_is_chosen_the_kiosk_starts_again_on_it(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("state")
    table = Journey(folder, DESKTOP).keys("escape", *keys)
    chosen = table.loop.kiosk.shown_plan().settings
    assert Journey(folder, DESKTOP).loop.kiosk.plan.settings == chosen


def test_the_hands_on_test_tries_each_button_and_lamp(tmp_path):
    table = change(Journey(tmp_path, SEAT_BUTTONS).press("organiser"), "Test")
    assert isinstance(table.scene, ScreenTest)
    for button in SEAT_BUTTONS.buttons:
        assert button in table.lit
        assert button not in table.press(button).lit
    assert table.said == ["sound-test"]
    assert table.scene.prompt.startswith("Every button works")
    assert isinstance(table.press("organiser").scene, Joining)


def test_the_counters_are_shown_and_saved(tmp_path):
    table = change(Journey(tmp_path, players=2).roll(1, 2, 3).press("organiser"), "Counters")
    assert isinstance(table.scene, MessageCard)
    assert TextRow("Presses", "3") in table.scene.rows
    assert "presses,3" in (tmp_path / "exports/counters.csv").read_text("utf-8-sig").splitlines()


def test_only_the_service_offers_to_shut_down(tmp_path):
    plain = Journey(tmp_path).press("organiser").scene
    assert isinstance(plain, MenuPage)
    assert TextRow("Shut down") not in plain.rows
    table = Journey(tmp_path, replace(ONE_BUTTON, power_off=True)).press("organiser")
    assert change(table, "Shut down").loop.quit == Quit(power_off=True)


def test_the_minutes_are_left_out_where_nobody_takes_turns(tmp_path):
    table = Journey(tmp_path, pace="together").press("organiser").menu_to("Rules")
    assert table.scene.about.endswith("About 44 rolls to finish.")


@pytest.mark.parametrize(
    ("label", "options"),
    [
        ("New game", {}),
        ("New lesson", {"mode": "classroom"}),
        ("Back to the drive", {"drive_key": "sesame"}),
    ],
)
def test_on_a_full_disk_no_row_promises_to_keep_anything(tmp_path, label, options):
    table = Journey(tmp_path, DESKTOP, **options).keys("new")
    assert "kept" in table.keys("escape").menu_to(label).scene.about
    with full_disk():
        table.keys("escape", "space", "escape")
        assert "will be lost" in table.menu_to(label).scene.about
        for row in range(len(table.scene.rows)):
            assert "kept" not in table.send(Chosen(f"show {row + 1}")).scene.about

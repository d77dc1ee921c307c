"""Slips of the finger, on every kind of control, and the quick play that must still count."""

from dataclasses import replace

import pytest

from beetle_hardware.inputs import Chosen, Clicked, Key, Pressed, Released
from beetle_kiosk.engine.clicks import Tapped
from beetle_kiosk.engine.effects import Quit
from tests.journey import DESKTOP, TERMINAL, TOUCH, Journey, struck

PAGE = replace(TOUCH, touch=True)
BIG_BUTTONS = {
    "a page's or a window's": [Pressed("big"), Released("big")],
    "a key": struck(" "),
    "a clicker": struck("pagedown"),
    "a screen reader": [Chosen("big")],
    "a finger": [Tapped("big", (5, 5))],
}


def quickly(kiosk, *inputs):
    """Eight a second, with none of the pauses that a journey would make."""
    for events in inputs:
        for event in events:
            kiosk.inbox.post(event)
        kiosk.wait(0).wait(0.125)
    return kiosk


@pytest.mark.parametrize("control", BIG_BUTTONS.values(), ids=BIG_BUTTONS)
def test_a_double_tap_joins_one_player_and_turns_one_slide(tmp_path, control):
    table = quickly(Journey(tmp_path / "table", TOUCH), control, control)
    assert len(table.scene.names) == 1
    assert len(quickly(table.wait(0.1), control).scene.names) == 2
    room = quickly(Journey(tmp_path / "class", TOUCH, mode="classroom"), control, control)
    assert room.scene.place[0] == 2


def test_the_lamp_is_out_for_as_long_as_a_press_would_be_a_double(tmp_path):
    table = Journey(tmp_path, TOUCH).press(then=0.2)
    assert not table.lit and table.wait(0.1).lit


def test_players_can_join_at_once_by_their_own_keys_or_fingers(tmp_path):
    table = Journey(tmp_path, TOUCH).keys("a", "l", " ")
    assert len(table.send(Tapped("big", (5, 5)), Tapped("big", (200, 5))).scene.names) == 5


def test_quick_rolls_count_but_not_a_double_tap_that_has_just_reached_the_die(tmp_path):
    room, space = Journey(tmp_path, DESKTOP, mode="classroom"), struck(" ")
    while room.loop.kiosk.state.lesson.page != "build":
        quickly(room.wait(1), space, space)
    assert not room.loop.kiosk.state.lesson.throws
    assert len(quickly(room, *[space] * 5).loop.kiosk.state.lesson.throws) == 5


def test_quick_typing_steering_and_piped_lines_all_count(tmp_path):
    room = Journey(tmp_path / "class", TOUCH, mode="classroom")
    quickly(room, *map(struck, ["1", "1", "1", "1", "backspace", "backspace", "enter"]))
    quickly(room, [*struck("7"), Key("enter"), *struck("7"), Key("enter")])
    one = [Clicked(*map(int, dict(room.glass.targets())["type 1"].centre))]
    assert quickly(room, one, one, [Key("enter")]).loop.kiosk.state.lesson.guesses == (11, 7, 7, 11)
    table = quickly(Journey(tmp_path / "menu", DESKTOP).keys("escape"), *[struck("down")] * 3)
    assert table.scene.cursor == 3
    assert len(Journey(tmp_path / "lines", TERMINAL).lines("", "", "").scene.names) == 3


@pytest.mark.parametrize("label", ["Quit", "Shut down"])
def test_a_page_asks_before_it_stops_the_server(tmp_path, label):
    table = Journey(tmp_path, replace(PAGE, power_off=label != "Quit"), players=2)

    def choose(label):
        place = [row.label for row in table.scene.rows].index(label)
        return table.send(Chosen(f"choose {place + 1}")).wait(1)

    table.roll(1).tap("menu")
    assert choose(label).scene.title == f"{label}?"
    assert len(choose("No, carry on").match.rolls) == 1 and not table.loop.quit
    table.tap("menu")
    choose(label)
    assert choose(f"Yes, {label.lower()}").loop.quit == Quit(power_off=label != "Quit")

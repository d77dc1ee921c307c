import pytest

from beetle_hardware.inputs import Chosen
from beetle_kiosk.modes.table.scenes import Joining, Playing
from tests.journey import DESKTOP, SEAT_BUTTONS, TOUCH, Journey
from tests.storage.disks import killed


def names(table):
    return [player.name for player in table.match.setup.players]


def test_each_press_joins_and_restarts_the_countdown(tmp_path):
    table = Journey(tmp_path).wait(600)
    assert (table.scene.names, table.said, table.lit) == ((), ["press-to-join"], {"big"})
    table.press(then=4.5).press(then=4.5).press(then=4.5)
    assert (len(table.scene.names), table.scene.countdown) == (3, 1)
    assert table.said == ["seat-3", "joins"]
    table.wait(0.5)
    assert names(table) == ["Player 1", "Player 2", "Player 3"]
    assert (table.scene.headline, table.match.rolls) == ("Player 1 starts", [])


def test_a_seventh_press_does_not_count(tmp_path):
    table = Journey(tmp_path)
    for _ in range(7):
        table.press()
    assert (len(table.scene.names), table.lit) == (6, set())
    assert len(names(table.wait(5))) == 6


def test_one_player_gets_the_computer(tmp_path):
    table = Journey(tmp_path).press().wait(5)
    assert names(table) == ["Player 1", "Computer"]
    assert table.scene.title == "Round 1, best of 3"


def test_one_player_can_choose_to_play_alone(tmp_path):
    assert names(Journey(tmp_path, computer=False).press().wait(5)) == ["Player 1"]


def test_named_players_skip_joining_and_the_first_press_rolls(tmp_path):
    table = Journey(tmp_path, players="Siân, Zoë").roll(1)
    assert table.scene.words() == (
        "Siân gets the body!",
        "Round 1 of 3. Parts of 13: Siân 1, Zoë 0",
        "Zoë, press the button",
    )


def test_players_keep_the_seat_button_that_they_joined_on(tmp_path):
    table = Journey(tmp_path, SEAT_BUTTONS).press("seat-5").press("seat-5").press("seat-2").wait(5)
    assert (names(table), table.lit) == (["Player 2", "Player 5"], {"big", "seat-2"})
    assert not table.press("seat-5").match.rolls
    table.roll(1, button="seat-2")
    assert (table.said[-2:], table.lit) == (["seat-5", "your-turn"], {"big", "seat-5"})


def test_pairs_wait_for_four_players_but_not_for_ever(tmp_path):
    table = Journey(tmp_path, teams="pairs").press().press().press().wait(30)
    assert "4 or 6" in table.scene.prompt
    assert table.wait(120).scene.names == ()
    assert isinstance(table.press().press().press().press().wait(5).scene, Playing)


def test_space_and_enter_are_the_button(tmp_path):
    table = Journey(tmp_path, DESKTOP).keys(" ", "enter", "x")
    assert isinstance(table.scene, Joining)
    assert len(table.scene.names) == 2


@pytest.mark.parametrize("named_first", [True, False])
def test_named_players_keep_their_species_through_a_power_cut(tmp_path, named_first):
    table = Journey(tmp_path / "on", TOUCH).press().press()
    steps = [
        lambda: table.send(Chosen("name 1")).keys(*"Ada", "enter"),
        lambda: table.send(Chosen("species 2"), Chosen("species 2")),
    ]
    for step in steps if named_first else reversed(steps):
        step()
    again = Journey(killed(tmp_path / "on", tmp_path / "cut"), TOUCH)
    assert again.scene.names == ("Ada", "Player 2")
    looks = again.press().match.appearance
    assert [looks.pick(seat).species for seat in (0, 1)] == ["ladybird", "longhorn"]


def test_strangers_leave_no_species_behind(tmp_path):
    Journey(tmp_path / "on", TOUCH).press().send(Chosen("species 1"))
    again = Journey(killed(tmp_path / "on", tmp_path / "cut"), TOUCH, players=2)
    assert again.match.appearance.pick(0).species == "ladybird"

"""Numbers, as a teacher types them."""

import pytest

from beetle_hardware.inputs import Key, Typed
from beetle_kiosk.screens.browser.inputs import Controls
from tests.journey import DESKTOP, TERMINAL, TOUCH
from tests.modes.classroom.samples import Class


def test_results_are_typed_undone_and_unfinished_ones_counted_apart(tmp_path):
    room = Class(tmp_path).go_to("results").enter("40", "50, 30 ", "60U", "44", "77")
    room.keys("backspace").enter("-44").keys("9", "backspace", "2", "0", "right")
    assert list(map(str, room.lesson.results)) == ["40", "50", "30", "60u", "20"]
    assert room.facts == {
        "Finished": "4",
        "Unfinished": "1",
        "Our finished mean": "35.0",
        "Median": "35",
    }
    assert room.scene.body.dots[1] == (40, 50, 30, 20)


@pytest.mark.parametrize("equipment", [DESKTOP, TERMINAL])
@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("35 u", "35u"),
        ("35, U 42", "35u 42"),
        ("5 u", "5u"),
        ("2,500u", "2500u"),
        ("35,42,51,38,29,44", "35 42 51 38 29 44"),
        ("35; 42 - 35", "42"),
        ("40 4x u", "40"),
        ("40 12,500", "40"),
        ("40 35,2,500", "40"),
    ],
)
def test_counts_are_read_as_people_type_them(tmp_path, equipment, line, taken):
    room = Class(tmp_path, equipment).go_to("results")
    room.lines(line) if equipment.by_line else room.enter(line)
    room.keys("y")
    assert " ".join(map(str, room.lesson.results)) == taken
    assert room.scene.alert == (taken == "40")


def test_a_guess_may_have_a_comma_for_its_thousands(tmp_path):
    assert Class(tmp_path).enter("2,500", "2, 500").lesson.guesses == (2500, 2, 500)


@pytest.mark.parametrize(("three", "five", "u", "w"), [("3", "5", "г", "ц"), ('"', "(", "u", "z")])
def test_the_keys_work_on_russian_and_french_keyboards(tmp_path, three, five, u, w):
    room = Class(tmp_path).go_to("results")
    for position, letter in zip("35uw", (three, five, u, w), strict=True):
        room.send(Key(position, letter), Typed(letter))
    assert ([*map(str, room.lesson.results)], room.lesson.table) == (["35u"], 2)


def test_a_result_below_the_minimum_is_queried(tmp_path):
    room = Class(tmp_path).go_to("results").enter("13", "5u", "12")
    assert room.scene.prompt == "Only 12 rolls? It takes at least 13 to finish"
    assert room.keys("enter", "right").scene.alert and room.lesson.page == "results"
    room.keys("n").enter("444")
    assert room.scene.prompt == "444 rolls? Hardly any game ever takes so long"
    assert list(map(str, room.keys("y").lesson.results)) == ["13", "5u", "444"]


@pytest.mark.parametrize("typed", ["4.5", "4o", "0", "10000", "²", "-7", "4u4", "9" * 50, "=1+1"])
def test_what_is_not_a_count_is_refused_in_a_sentence(tmp_path, typed):
    room = Class(tmp_path).go_to("results").enter("40", typed)
    assert room.scene.alert and room.lesson.finished == (40,)


def test_tallies_count_by_the_whole_sheet_and_can_be_taken_back(tmp_path):
    room = Class(tmp_path).go_to("build").roll(6).go_to("faces").enter("1 2 3 4 5 0", "9 9 9")
    assert room.scene.body.counts == (1, 2, 3, 4, 5, 1) and "total for 4" in room.scene.prompt
    assert Class(tmp_path).lesson == room.lesson
    room.keys(*["backspace"] * 4).enter("6", "2 2 2 2 2 2", "-21").keys("s")
    assert room.lesson.tallies == ((2,) * 6,)
    assert ["tally", "2", "Sheet 1, face 6"] in room.saved("entries.csv")


def test_in_a_terminal_the_enter_after_a_line_is_not_the_button(tmp_path):
    room = Class(tmp_path, TERMINAL, screen="terminal")
    room.lines("20, 30", "sam", "s", "", "right", "right", "41 4 38u", "n", "w", "undo")
    assert (room.lesson.page, room.lesson.guesses) == ("results", (20, 30))
    assert "Typed: 41" in room.scene.words() and room.lesson.table == 2


def test_a_spread_of_one_value_is_that_value(tmp_path):
    room = Class(tmp_path).enter("40", "40")
    assert room.facts["Spread"] == "40"
    assert room.enter("25").facts["Spread"] == "25 to 40"


def test_a_pages_big_button_says_roll_only_where_it_rolls(tmp_path):
    room, controls = Class(tmp_path, TOUCH), Controls(menu=True)
    for page, label in (("six", "Go on"), ("build", "Roll"), ("results", "Go on")):
        controls.offer(room.go_to(page).loop.kiosk.actions())
        assert controls.describe(())["big"] == label

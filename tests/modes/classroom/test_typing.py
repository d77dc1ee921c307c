"""Numbers, as a teacher types them."""

import pytest

from beetle_hardware.inputs import Key, Typed
from tests.journey import DESKTOP, PERFECT, TERMINAL, TOUCH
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
    room.keys(*["backspace"] * 4)
    assert (room.lesson.tallying, room.scene.body.counts) == ((), (0, 0, 0, 0, 0, 1))
    room.enter("2 2 2 2 2 2", "3 3 3 3 3 3", "-18").keys("s")
    assert room.scene.body.counts == (2, 2, 2, 2, 2, 3)
    tallied = [row for row in room.saved("entries.csv") if row[0] == "tally"]
    assert tallied == [["tally", "2", f"Sheet 2, face {face}"] for face in range(1, 7)]


def test_one_of_two_sheets_with_the_same_total_is_taken_out_from_the_list(tmp_path):
    room = Class(tmp_path, TOUCH).go_to("faces").enter("2 2 2 9 15 15", "7 8 7 8 7 8", "-45")
    assert room.scene.alert and room.facts["Sheets"] == "2"
    room.tap("list sheets").tap("sheet 1", times=2)
    assert room.lesson.pooled == Class(tmp_path).lesson.pooled == (7, 8, 7, 8, 7, 8)
    assert len(room.tap("undo").lesson.counted) == 2
    room.tap("sheet 2").tap("sheet 2").enter("1").tap("show the chart")
    assert room.scene.body.counts == (7, 8, 7, 8, 7, 8)


def test_a_whole_classs_sheets_can_be_reached(tmp_path):
    room = Class(tmp_path, TERMINAL, screen="terminal").go_to("faces")
    room.lines("5 " * 6 * 13, "l", "m", "13", "14")
    assert room.scene.alert and "Taken out: sheet 13 (5, 5, 5, 5, 5, 5)" in room.scene.words()
    assert room.lines("m").scene.label == "Sheets 1 to 12 of 13"


def test_a_typed_tally_that_is_hard_to_believe_is_queried(tmp_path):
    room = Class(tmp_path).go_to("faces").enter("0 0 0 0 0 0", "7 8 7 88 7 8")
    assert room.scene.prompt.startswith("No rolls at all?") and not room.lesson.tallies
    assert room.keys("n").scene.prompt.startswith("88 of 125 rolls were 4s?")
    assert room.keys("y").lesson.tallies == ((7, 8, 7, 88, 7, 8),)


def test_the_guesses_alone_set_their_axis(tmp_path):
    room = Class(tmp_path)
    assert (room.scene.body.graph.reach, room.enter("8").scene.body.graph.reach) == (0, 12)
    assert room.enter("9 900").scene.body.graph.dots_label(15) == "Our guesses (1 off the chart)"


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
    room = Class(tmp_path, TOUCH)
    assert room.go_to("six").scene.press_label == "Go on"
    assert room.go_to("build").scene.press_label == "Roll"
    assert room.roll(*PERFECT).scene.press_label == "Go on"
    assert room.go_to("review").scene.press_label == ""


def test_taking_out_the_hands_for_yes_never_turns_the_noes_into_yeses(tmp_path):
    room = Class(tmp_path).go_to("six").enter("5", "20", "-5")
    assert (room.lesson.hands, room.scene.alert) == ((5, 20), True)
    assert room.enter("-20", "-5", "6", "20").lesson.hands == (6, 20)

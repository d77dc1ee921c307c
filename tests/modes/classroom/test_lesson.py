"""The lesson, taught on the real loop and store."""

import random
import re

import pytest
from hypothesis import given, settings

from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.graph import draw_graph
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.palette import GREEN
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.odds import Curve, odds_of
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.modes import classroom
from beetle_kiosk.modes.classroom import faces, maths
from beetle_kiosk.screens.picture import render
from tests.game.strategies import rule_sets
from tests.journey import ONE_BUTTON, PERFECT, TOUCH
from tests.modes.classroom.samples import Class, slides
from tests.modes.exhibit.samples import Stepper
from tests.screens.samples import CASTLE


def test_the_button_alone_goes_through_the_whole_lesson(tmp_path):
    room, places = Class(tmp_path, ONE_BUTTON), set()
    for _ in range(150):
        places.add(room.scene.place[0])
        room.press()
    assert places == set(range(1, 14)) and room.stored()[0].winners


def test_the_class_beetle_has_live_odds_and_a_tally(tmp_path):
    room = Class(tmp_path).go_to("build")
    assert room.facts["Chance of a part"] == "1 out of 6"
    room.roll(4, 1)
    assert (room.facts["Chance of a part"], room.scene.body.useful) == ("3 out of 6", (2, 3, 6))
    assert room.roll(2).facts["Wasted rolls"] == "1"
    assert room.scene.body.tally == (1, 1, 0, 1, 0, 0)
    assert [roll.face for roll in room.stored()[0].rolls] == [4, 1, 2]


def test_one_press_too_many_does_not_skip_the_shout(tmp_path):
    room = Class(tmp_path).go_to("build").roll(*PERFECT).press()
    assert (room.scene.body.news, room.facts["Rolls in all"]) == ("Beetle!", "13")
    assert room.wait(3).press().lesson.page == "results"


def test_a_clicker_turns_the_slides_and_does_not_roll(tmp_path):
    room = Class(tmp_path).keys(*["pagedown"] * 3)
    assert (room.lesson.page, room.lesson.throws) == ("results", ())
    assert room.keys("pageup").lesson.page == "build"


def test_the_whole_lesson_is_taught_by_touch(tmp_path):
    room = Class(tmp_path, TOUCH)

    def pad(*entries):
        for entry in entries:
            for key in entry:
                room.tap(f"type {key}")
            room.tap("add").tap("add")  # A double tap does no harm.

    pad("20", "35")
    room.tap("next")
    pad("19", "11")
    room.tap("next")
    room.faces.extend(PERFECT)
    for _ in PERFECT:
        room.tap("big")
    room.tap("next")
    pad("40", "52u", "77", "44", "4")
    room.tap("leave it out").tap("undo").tap("whose counts")
    pad("-77")
    while room.lesson.page != "faces":
        room.tap("next").wait(3)
    pad("9", "12", "8", "11", "10", "7")
    while room.lesson.page != "review":
        room.tap("next").wait(3)
    room.tap("save")
    taught = room.lesson
    assert (taught.guesses, taught.hands, taught.table) == ((20, 35), (19, 11), 2)
    assert taught.tallies == ((9, 12, 8, 11, 10, 7),)
    assert [*map(str, taught.results)] == ["40", "52u"] and taught.match.winners
    assert ["unfinished game", "52"] in [row[:2] for row in room.saved("entries.csv")]
    assert room.tap("new lesson").lesson.is_blank


def test_simulations_share_their_axes_and_close_on_the_exact_curve(tmp_path):
    room = Class(tmp_path).go_to("results").enter("40 50")
    graphs = [room.go_to(page).scene.body for page in ("ten", "hundred", "many", "exact")]
    assert len({(graph.reach, graph.guide) for graph in graphs}) == 1
    assert [graph.bars[0].split()[0] for graph in graphs] == ["10", "100", "10,000", "10,000"]
    assert [bool(graph.curves) for graph in graphs] == [False, False, False, True]
    assert room.facts["Exact mean"] == "44.3"
    assert graphs[-1].bars[1].mean == pytest.approx(44.25, abs=0.5)


def test_keys_work_while_the_computer_plays_and_it_can_play_again(tmp_path):
    room = Class(tmp_path).go_to("hundred")
    hundred = room.scene.body
    assert room.keys("right").scene.busy
    assert room.keys("left").scene.body == hundred != room.keys("a").scene.body


def test_winners_only_is_labelled_and_changes_what_is_compared(tmp_path):
    room = Class(tmp_path).go_to("results")
    assert room.scene.label == "Beetle: every player's count"
    room.keys("w", "w", "w").go_to("exact").wait(10)
    assert room.scene.label == "Beetle: only the winner's count, at tables of 4"
    assert round(float(room.facts["Exact mean"])) == 32
    assert float(room.facts["Computer's mean"]) == pytest.approx(31.8, abs=0.4)


def test_a_changed_rule_is_predicted_before_it_is_shown(tmp_path):
    room = Class(tmp_path).go_to("predict").enter("20 30")
    assert len(room.scene.body.curves) == 1 and "New mean" not in room.facts
    room.keys("right")
    assert room.facts == {"Old mean": "44.3", "Median prediction": "25", "New mean": "29.2"}
    assert (room.keys("c", "c").lesson.page, room.scene.body.dots[1]) == ("predict", ())
    assert "6 for the body" in room.scene.label
    assert room.keys("right").scene.prompt == "No change at all! Why not?"


def test_the_lesson_ends_by_looking_back_at_the_guesses(tmp_path):
    room = Class(tmp_path).enter("20 30 999", "", "19", "11").go_to("review")
    assert room.facts["Median guess"] == "30" and "19 of 30" in room.facts.values()
    assert room.scene.prompt == "Is 6 the hardest? We need more of our tallies to tell"


@pytest.mark.parametrize(
    ("rules", "sheets", "verdict"),
    [
        (
            "classic",
            "22 18 20 25 19 16",
            "6 came up 16 times in 120; an equal share is 20. It was no harder",
        ),
        ("classic", "22 23 25 25 19 6", "Check the tallies"),
        ("classic", "15 15 15 20 20 35", "It was lucky"),
        (
            "snowman",
            "10 20 30 40 50 60 50 40 30 20 10",
            "12 came up 10 times in 360; an equal share is 33. It really",
        ),
    ],
)
def test_the_classs_own_tallies_say_whether_six_is_hardest(tmp_path, rules, sheets, verdict):
    room = Class(tmp_path, rules=rules).go_to("faces").enter(sheets)
    assert verdict in room.scene.label and verdict in room.keys("right").scene.prompt


def test_luck_holds_a_fair_count_19_times_in_20():
    dice, (least, most) = random.Random(1), faces.luck(300, 6)
    counts = [dice.choices(range(6), k=300).count(5) for _ in range(1000)]
    assert 0.93 < sum(least <= count <= most for count in counts) / 1000 < 0.97


def test_nothing_gives_the_answer_before_the_class_and_the_computer_have_played(tmp_path):
    room, shown = Class(tmp_path), []
    while room.lesson.page != "ten":
        shown += room.scene.words()
        shown += room.keys("escape", "down").scene.words()
        room.keys("escape", "right")
    assert not re.search(r"4[2-5]", " ".join(shown))


def test_the_first_slide_gives_each_parts_count_and_turn(tmp_path):
    said = " ".join(Class(tmp_path).scene.words())
    assert (
        "3: 6 legs, 1 a roll, after the body" in said
        and "4: 2 eyes, 1 a roll, after the head" in said
    )


def test_the_exact_curve_fills_its_chart(tmp_path):
    graph = Class(tmp_path).go_to("exact").wait(10).scene.body
    canvas = Canvas((600, 400), COLOUR_DISPLAY)
    draw_graph(canvas, graph, 1)
    hump = canvas.image.crop((200, 40, 320, 400))
    rows = [
        y for y in range(hump.height) if any(hump.getpixel((x, y)) == GREEN for x in range(120))
    ]
    assert min(rows) < 60


def test_games_with_no_exact_odds_are_simulated_fairly():
    rules, games = load_rules("snowman"), maths._leaping(load_rules("snowman"), "seed")
    played, curve = Curve.of(next(games) for _ in range(600)), odds_of(rules).curve
    assert max(abs(played.within(n) - curve.within(n)) for n in range(200)) < 0.06


@settings(max_examples=6, deadline=None)
@given(rule_sets())
def test_any_keys_with_any_rules_leave_a_slide_that_can_be_drawn(rules):
    stepper, luck = Stepper(classroom, rules), random.Random(rules.size)
    keys = [*"1234u -wacyns", "enter", "enter", "backspace", "left", *["right"] * 3]
    for step in range(120):
        scene = stepper.keys(luck.choice(keys)) if step % 7 else stepper.press()
        assert scene.words()[0].endswith(scene.title)
        if step % 30 == 29:
            assert render(scene, Look((400, 300), E_PAPER)).size == (400, 300)


@pytest.mark.parametrize("rules", [CASTLE, Rules("Sure", (Part("lot", (1, 2)),), sides=2)])
def test_every_slide_is_drawn_for_the_largest_and_smallest_rules(rules, monkeypatch):
    monkeypatch.setattr(maths, "batch", lambda rules, table, seed: (rules.size,) * 500)
    for _, scene in slides(rules):
        assert render(scene, Look((300, 400), E_PAPER), "Saved").size == (300, 400)

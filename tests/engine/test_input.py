"""Keys, taps and typed lines."""

import random
from dataclasses import replace

import pytest

from beetle_hardware.inputs import Chosen, Clicked, Key, Typed
from beetle_kiosk.drawing.look import FINGER
from beetle_kiosk.drawing.region import actions_at
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.modes.table.scenes import Joining, Won
from beetle_kiosk.overlays.scenes import MenuPage
from tests.journey import DESKTOP, PERFECT, TERMINAL, TOUCH, Journey


def rollers(table):
    return [roll.seat for roll in table.match.rolls]


@pytest.mark.parametrize("line", ["mneu", "hello there", "1", "\x1b[2J"])
def test_a_mistyped_word_in_a_terminal_does_not_roll(tmp_path, line):
    table = Journey(tmp_path, TERMINAL, players=2).lines(line)
    assert rollers(table) == [] and "does nothing here" in table.notice
    assert "\x1b" not in table.notice
    assert (rollers(table.lines("")), table.notice) == ([0], "")


@pytest.mark.parametrize("line", ["quit", "Q", "exit"])
def test_a_terminal_is_left_by_a_word(tmp_path, line):
    assert Journey(tmp_path, TERMINAL).lines(line).loop.quit == Quit()


def test_page_down_is_the_big_button(tmp_path):
    assert rollers(Journey(tmp_path, DESKTOP, players=2).keys("pagedown", "pageup")) == [0]


@pytest.mark.parametrize("letters", ["фдп", "αλγ", "qlg"])
def test_seat_keys_go_by_position(tmp_path, letters):
    table = Journey(tmp_path, DESKTOP, players=5, pace="speed", cooldown=0).wait(3)
    for position, letter in zip("alg4", (*letters, "'"), strict=True):
        table.send(Key(position, letter), Typed(letter))
    assert rollers(table) == [0, 1, 2, 3]


def test_speed_shows_what_is_printed_on_each_key(tmp_path):
    french = replace(DESKTOP, key_caps=tuple("QLG,AP"))
    assert Journey(tmp_path, french, players=3, pace="speed").scene.keys == ("Q", "L", "G")


@pytest.mark.parametrize("layout", ["wall", "table"])
@pytest.mark.parametrize("rotate", [0, 90])
def test_a_tap_on_the_die_or_on_your_own_seat_rolls(tmp_path, layout, rotate):
    table = Journey(tmp_path, TOUCH, players=3, layout=layout, rotate=rotate)
    assert rollers(table.tap("big").tap("seat-1").tap("seat-3").tap("seat-2")) == [0, 1]


def test_a_double_click_counts_once_except_on_a_letter_or_an_arrow(tmp_path):
    table = Journey(tmp_path, TOUCH).tap("big", 2)
    assert table.scene.names == ("Player 1",)
    table.tap("menu", 2).tap("choose 4", 2)
    assert table.row.value == "2"
    table.tap("choose 5", 2).tap("type A").tap("type n", 2).tap("next", 2).tap("type B")
    table.tap("done", 2).tap("back", 2)
    assert table.scene.names == ("Ann", "B")
    assert rollers(table.tap("big", 2).tap("big", 2)) == [0]


def test_a_double_click_turns_one_slide_and_takes_back_one_number(tmp_path):
    kiosk = Journey(tmp_path, TOUCH, mode="classroom")
    kiosk.tap("type 3", 2).tap("add", 2).tap("type 4", 2).tap("add").tap("undo", 2).tap("next", 2)
    lesson = kiosk.loop.kiosk.state.lesson
    assert (lesson.guesses, lesson.page) == ((33,), "six")


def test_partners_share_a_card_and_a_tap_rolls_for_whoever_is_next(tmp_path):
    table = Journey(tmp_path, TOUCH, players=4, teams="pairs")
    assert rollers(table.tap("seat-1").tap("seat-2").tap("seat-1")) == [0, 1, 2]


def test_a_match_is_joined_and_played_by_touch(tmp_path):
    table = Journey(tmp_path, TOUCH, rounds=1, computer=False).tap("big").wait(5)
    table.faces.extend(PERFECT)
    for _ in range(len(PERFECT) + 3):
        table.tap("big")
    assert isinstance(table.scene, Won)
    assert rollers(table.wait(6.5).tap("big")) == []
    assert isinstance(table.tap("menu").tap("choose 1").scene, Joining)


def test_every_row_of_the_menu_is_reached_on_the_smallest_screen(tmp_path):
    table = Journey(tmp_path, TOUCH)
    table.glass.look = replace(table.glass.look, size=(400, 300))
    table.tap("menu")
    seen = set()
    for _ in table.scene.rows:
        shown = [name for name, _ in table.glass.targets()]
        seen.update(name for name in shown if name.startswith("choose"))
        table.tap(shown[-1])
    assert len(seen) == len(table.scene.rows)


def test_an_action_that_is_not_on_offer_does_nothing(tmp_path):
    table = Journey(tmp_path, TOUCH, players=2).send(Chosen("choose 1"), Chosen("seat-2"))
    assert rollers(table.tap("menu").send(Chosen("choose 99")).tap("back")) == []


def test_a_tap_on_the_volume_meter_changes_the_volume_and_does_not_roll(tmp_path):
    kiosk = Journey(tmp_path, TOUCH, mode="exhibit").tap("louder").send(Clicked(640, 660))
    assert (kiosk.scene.volume.level, kiosk.stored()) == (2, [])


def test_no_tap_takes_a_visitor_to_the_menu(tmp_path):
    kiosk = Journey(tmp_path, TOUCH, mode="exhibit")
    for x, y in ((1275, 5), (5, 5), (5, 715), (1275, 715), (640, 360)) * 30:
        assert not isinstance(kiosk.send(Clicked(x, y)).wait(0.6).scene, MenuPage)
    assert kiosk.store.counters["games"]


@pytest.mark.parametrize("size", [(400, 300), (1200, 720), (480, 800), (1920, 1080)])
@pytest.mark.parametrize("mode", ["table", "exhibit", "classroom"])
@pytest.mark.sweep(every=5)
def test_whatever_is_tapped_each_target_fits_a_finger_and_can_be_hit(tmp_path, mode, size):
    kiosk, luck = Journey(tmp_path, TOUCH, mode=mode, rules="quick"), random.Random(sum(size))
    kiosk.glass.look = replace(kiosk.glass.look, size=size)
    for _ in range(40):
        targets = kiosk.glass.targets()
        for name, box in targets:
            assert min(box.size) >= (FINGER if min(size) > 300 else 24), name
            assert min(box[:2]) >= 0 and box.right <= size[0] and box.bottom <= size[1], name
            assert name == "big" or name in actions_at(targets, *map(int, box.centre))[:2]
        harmless = [name for name, _ in targets if name != "save"]
        kiosk.tap(luck.choice(harmless)).wait(0.6) if harmless else kiosk.wait(5)

"""Drawing one's own parts: choosing to, the pad, the shout, storage and erasing."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from beetle_hardware.inputs import Chosen, Clicked, Drew
from beetle_kiosk.cli.history import command as history
from beetle_kiosk.game.sketch import MOST_STROKES
from beetle_kiosk.modes.table.scenes import Playing, Won
from beetle_kiosk.screens.browser.sizes import Room
from tests.journey import TOUCH, Journey

LOOP = ((400, 400), (600, 410), (610, 700), (390, 690), (401, 403))
LINE = ((500, 800), (523, 951))
ALL_BUT_THE_TAIL = (1, 2, 3, 4, 5)


def table_of(folder, players="Ann,Ben", look=None, **options):
    options = {"rules": "junior", "draw": True, "players": players, "computer": False, **options}
    table = Journey(folder, TOUCH, **{k: v for k, v in options.items() if v is not None})
    table.glass.look = look or replace(table.glass.look, size=(640, 440))
    return table


def strokes(recipe):
    return {each.pieces[0]: each.strokes for each in recipe.sketches}


def drawn(table, team=0):
    return strokes(table.match.recipe(team))


def areas(table):
    return [each.label for each in table.glass.laid_out().ink_areas]


def finished(folder, **options):
    """Ann has drawn her body, and has just won with her tail."""
    table = table_of(folder, "Ann", **options).roll(1).draw("body", *LOOP)
    return table.roll(2, 3, 4, 5, 6)


def test_each_player_chooses_on_the_joining_screen_and_is_invited_to_draw_what_they_win(tmp_path):
    table = table_of(tmp_path, None, draw=None).press().press().tap("pencil 2")
    assert (table.scene.headline, table.scene.artists) == ("Player 2 will draw!", (1,))
    table.wait(9).roll(1)
    assert not areas(table) and "draw-it" not in table.said
    assert areas(table.roll(3)) == ["Draw Player 2’s legs"] and "draw-it" in table.said
    assert table.scene.headline == "Player 2 gets 6 legs! Draw one, or all!"
    table.draw("leg", *LINE).draw("leg", (300, 300))
    assert table.speaker.played[-1].stem == "inked"
    (legs,) = table.match.recipe(1).sketches
    assert (len(legs.pieces), legs.strokes) == (6, (LINE, ((300, 300),)))
    assert areas(table.tap("pencil 1")) == ["Draw Player 1’s body", "Draw Player 2’s legs"]
    assert table_of(tmp_path, None, draw=None).match == table.match


@pytest.mark.parametrize("options", [{"draw": False}, {"pace": "speed"}])
def test_there_is_no_drawing_in_speed_or_with_no_draw(tmp_path, options):
    table = table_of(tmp_path, **options).wait(4).roll(1, button="seat-1")
    assert table.match.rolls and not areas(table) and not table.scene.actions


def test_rubbing_out_going_back_and_styles_are_choices_of_the_pad_and_are_stored(tmp_path):
    table = table_of(tmp_path, "Ann").roll(1).draw("body", *LOOP).roll(6).draw("tail", *LINE)
    table.tap("part 1").draw("body", (500, 500)).draw("body", (450, 600))
    assert drawn(table.tap("rub 1", times=2)) == {"body": (LOOP,), "tail": (LINE,)}
    style = table.match.recipe(0).style("tail")
    assert drawn(table.tap("part 1").tap("style 1")) == {"body": (LOOP,)}
    assert table.tap("style 1").match.recipe(0).style("tail") != style
    assert drawn(table.tap("rub 1"))["tail"] == (LINE,)
    assert len(table.match.rolls) == 2 and table.stored() == [table.match]


def test_drawing_takes_nothing_from_the_dice_and_a_touch_on_that_seat_never_rolls(tmp_path):
    plain, table = table_of(tmp_path / "a", draw=False), table_of(tmp_path / "b")
    for _ in range(8):
        plain.press()
        for pad in table.press().scene.pads:
            table.send(Drew(pad.area, LINE), Chosen(f"style {pad.team + 1}"))
        table.send(Clicked(160, 20), Clicked(480, 20)).wait(0.4)
    assert table.match.rolls == plain.match.rolls and table.match.appearance.drawn


def test_a_roll_a_new_part_the_menu_and_a_new_round_cost_no_stroke(tmp_path):
    table = table_of(tmp_path, "Ann").roll(1)
    lift = table.touch("body")
    assert areas(table.roll(2)) == ["Draw Ann’s body"]
    table.keys("escape")
    lift(*LOOP).keys("escape")
    assert areas(table.wait(3)) == ["Draw Ann’s head"]
    lift = table.roll(3, 4, 5, 6).touch("tail")
    assert not table.wait(4).lit
    assert len(table.wait(15).press().wait(4).press().match.rounds) == 2
    lift(*LINE)
    assert strokes(table.store.collection[0].recipe) == {"body": (LOOP,), "tail": (LINE,)}


def test_a_press_for_all_leaves_a_part_with_whoever_is_still_drawing_it(tmp_path):
    table = table_of(tmp_path, pace="together")
    table.faces.extend((1, 1, 2, 2))
    table.press().draw("Ann", *LINE).press()
    assert areas(table) == ["Draw Ann’s body", "Draw Ben’s head"]
    assert areas(table.wait(3))[0] == "Draw Ann’s head"


def test_quick_dots_all_count_and_a_full_part_says_so(tmp_path):
    table = table_of(tmp_path, "Ann").roll(1)
    for number in range(MOST_STROKES + 1):
        table.send(Drew(table.scene.pads[0].area, ((500, 500),), str(number)))
    assert len(drawn(table)["body"]) == MOST_STROKES and table.said == ["draw-full"]
    assert table.glass.views[-1].inked == str(MOST_STROKES)
    before = table.match
    assert table.send(Drew("0 0 head", LINE), Drew("nonsense", LINE)).match == before


def test_a_phone_opens_one_large_pad_at_a_time_and_never_takes_it_from_a_busy_hand(tmp_path):
    table = table_of(tmp_path, look=Room(390, 568).look()).roll(1)
    (area,) = table.glass.laid_out().ink_areas
    assert area.box[2] > 0.7 * table.glass.look.size[0]
    assert areas(table.draw("Ann", *LOOP).roll(2)) == ["Draw Ann’s body"]
    assert areas(table.tap("done 1")) == ["Draw Ben’s head"]
    assert areas(table.roll(1)) == []
    assert areas(table.tap("pad 2")) == ["Draw Ben’s head"] and len(table.match.rolls) == 3


def test_common_phones_have_one_size_of_pad_so_that_a_hall_shares_its_pieces(tmp_path):
    table, sizes = table_of(tmp_path).roll(1), set()
    for room in (Room(360, 560), Room(390, 620), Room(430, 740)):
        table.glass.look = room.look()
        sizes |= {each.box for each in table.glass.laid_out().ink_areas}
    assert len(sizes) == 1


def test_the_shout_is_at_once_and_the_name_waits_for_every_tick(tmp_path):
    table = table_of(tmp_path).roll(*(f for face in ALL_BUT_THE_TAIL for f in (face, 1)), 6)
    assert "shout-beetle" in table.said and "meet" not in table.said
    assert isinstance(table.press().draw("Ann’s tail", *LINE).tap("done 1").scene, Playing)
    table.draw("Ben’s body", *LOOP).tap("done 2")
    assert isinstance(table.scene, Won) and "meet" in table.said
    (beetle,) = table.store.collection
    assert strokes(beetle.recipe) == {"tail": (LINE,)} and drawn(table, 1) == {"body": (LOOP,)}


@pytest.mark.parametrize("rounds", [1, 2])
def test_walking_away_or_pulling_the_plug_after_the_shout_loses_nothing(tmp_path, rounds):
    table = finished(tmp_path, rounds=rounds).draw("tail", *LINE)
    again = table_of(tmp_path, "Ann", rounds=rounds)
    (beetle,) = again.store.collection
    assert strokes(beetle.recipe) == {"body": (LOOP,), "tail": (LINE,)}
    assert areas(again) == ["Draw Ann’s tail"] * (rounds == 2)
    assert isinstance(table.wait(61).scene, Won)


def test_history_says_which_pieces_were_drawn(tmp_path):
    finished(tmp_path).draw("tail", *LINE).draw("tail", *LINE).tap("part 1").draw("feeler", *LINE)
    printed = CliRunner().invoke(history, ["--json", "--state-dir", str(tmp_path)]).stdout
    rolls = json.loads(printed)["rolls"]
    assert [each["part"] for each in rolls if each["drawn"]] == ["body", "feeler", "tail"]


def test_a_drawn_beetle_is_picked_again_and_drawing_on_it_leaves_the_first_as_it_was(tmp_path):
    table = finished(tmp_path, rounds=1).tap("done 1").wait(7).press().tap("crayon 1")
    (first,) = table.store.collection
    assert table.match.recipe(0) == first.recipe
    table.roll(*ALL_BUT_THE_TAIL, 6).draw("tail", *LINE)
    assert [list(strokes(e.recipe)) for e in table.store.collection] == [["body", "tail"], ["body"]]
    assert [each.recipe for each in table.tap("rub 1").store.collection] == [first.recipe]


@pytest.mark.parametrize("action", ["erase", "erase all"])
def test_erasing_leaves_no_stroke_in_any_file(tmp_path, action):
    table = finished(tmp_path, rounds=1).tap("done 1").wait(7).press().tap("crayon 1")
    table.roll(*ALL_BUT_THE_TAIL, 6).tap("done 1")
    codes = [table.store.collection[0].recipe.sketches[0].code.encode()]
    table.wait(7).press().roll(6).draw("tail", *LINE)
    codes += [table.match.recipe(0).sketches[-1].code.encode()] * (action != "erase")

    def found():
        files = [each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()]
        return [code for code in codes if any(code in each for each in files)]

    assert found() == codes
    table.keys("escape").menu_to("Our beetles").keys("enter")
    table.send(Chosen(action), Chosen("yes")).wait(3)
    assert not found()
    table.send(Chosen("back"), Chosen("back"))
    assert drawn(table) == ({"tail": (LINE,)} if action == "erase" else {})

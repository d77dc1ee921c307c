from dataclasses import replace

import pytest

from beetle_kiosk.drawing.palette import BLUE, SEATS
from beetle_kiosk.overlays.scenes import MenuPage
from tests.journey import DESKTOP, TERMINAL, TOUCH, Journey


def naming(folder, equipment=DESKTOP, **options):
    table = Journey(folder, equipment, **options).keys("escape")
    while table.row.label != "Names":
        table.keys("down")
    return table.keys(" ")


def names(table):
    return table.loop.kiosk.shown_plan().settings.players


@pytest.mark.parametrize(
    "typed",
    [
        "Mia\nGrandad\nZoë\n\n",
        "Mia, Grandad;Zoë\n",
        " Mia \nGrandad,,Zoë, \n",
        "Mia\tGrandad\tZoë\n\n",
    ],
)
def test_three_names_are_three_players_however_they_are_parted(tmp_path, typed):
    table = naming(tmp_path).keys(*({"\n": "enter", "\t": "tab"}.get(each, each) for each in typed))
    assert isinstance(table.scene, MenuPage)
    players = table.keys("escape", " ").match.setup.players
    assert [each.name for each in players] == ["Mia", "Grandad", "Zoë"]
    assert Journey(tmp_path, DESKTOP).match.setup == table.match.setup


@pytest.mark.parametrize("lines", [("Mia", "Mary Ann", ""), ("Mia, Mary Ann",)])
def test_a_terminal_takes_a_name_a_line_or_all_at_once(tmp_path, lines):
    table = naming(tmp_path, TERMINAL, players="Old, Older").lines(*lines)
    assert (names(table), type(table.scene)) == (("Mia", "Mary Ann"), MenuPage)


def test_escape_loses_only_the_name_in_hand(tmp_path):
    table = naming(tmp_path).keys(*"Mia", "enter", *"Gra", "escape")
    assert (names(table), type(table.scene)) == (("Mia",), MenuPage)


def test_opening_and_leaving_keeps_a_number_of_players(tmp_path):
    assert names(naming(tmp_path, players=3).keys("escape")) == 3


def test_old_names_are_kept_replaced_or_rubbed_out_and_nobody_leaves(tmp_path):
    table = naming(tmp_path, players="Ann, Ben, Cy")
    table.keys("enter", "backspace", "enter", *"Mary Ann", "enter", "enter")
    assert names(table) == ("Ann", "Player 2", "Mary Ann")
    assert names(table.keys("enter", *"Di,", "enter")) == ("Di", "Player 2", "Mary Ann")


def test_a_seventh_name_and_a_long_one_are_refused_and_run_into_no_other(tmp_path):
    table = naming(tmp_path).keys(*"a,b,c,d,e,f,g")
    assert table.scene.remark == "A table seats up to 6 players."
    assert names(table.keys("enter")) == tuple("abcdef")
    assert "up to 30 characters" in table.keys("enter", *"x" * 31).scene.remark


def test_too_few_names_for_pairs_are_not_lost(tmp_path):
    table = naming(tmp_path, teams="pairs").keys(*"a,b,c", "enter")
    assert "4 or 6" in table.keys("escape").wait(600).scene.prompt
    assert table.keys(" ").scene.names == names(table) == (*"abc", "Player 4")


def test_a_name_that_no_font_has_is_taken_with_a_warning(tmp_path):
    equipment = replace(DESKTOP, can_draw=str.isascii)
    table = naming(tmp_path, equipment).keys(*"Jo", "enter", *"王伟", "enter")
    assert "shown as Player 2" in table.scene.remark and names(table) == ("Jo", "王伟")
    assert "shown as Player 2" in Journey(tmp_path, equipment).notice


def test_names_are_entered_by_touch(tmp_path):
    table = Journey(tmp_path, TOUCH).tap("menu")
    table.tap(f"choose {[row.label for row in table.scene.rows].index('Names') + 1}")
    for key in ("type Z", "type o", "type e", *["accent"] * 4, "next", "type L", "accent"):
        table.tap(key)
    for key in ("undo", "type M", "type c", "shift", "type K", "type -", "type A", "done", "back"):
        table.tap(key)
    assert [each.name for each in table.press().match.setup.players] == ["Zoë", "McK-A"]


def test_a_terminal_takes_a_shorter_name_after_refusing_a_long_one(tmp_path):
    table = naming(tmp_path, TERMINAL).lines("Bartholomew " * 3)
    assert table.scene.remark == "A name can have up to 30 characters."
    assert (table.lines("Bart").scene.names, table.scene.remark) == (("Bart",), "")


def test_typing_another_name_leaves_the_others_their_pencils(tmp_path):
    table = Journey(tmp_path, TOUCH).keys("m").tap("pencil 1").tap("name 1")
    table.keys(*"Ann", "tab", *"Ben", "enter")
    assert (table.scene.names, table.scene.artists) == (("Ann", "Ben"), (0,))
    assert table.wait(10).match.appearance.artists == (0,)


def test_no_name_is_in_a_seats_usual_colour_which_its_beetle_may_not_have(tmp_path):
    table = Journey(tmp_path, TOUCH).tap("big").wait(1).tap("big").tap("species 1").tap("name 1")
    image = table.glass.laid_out().image().convert("RGB")
    for card in ("name 1", "name 2"):
        (box,) = (box for name, box in table.glass.targets() if name == card)
        inks = image.crop((box.x, box.y, box.right, box.bottom)).getcolors(box.w * box.h)
        assert {ink for _, ink in inks} & {*SEATS} == {BLUE}

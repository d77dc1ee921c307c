"""A family's choices are theirs until they change them."""

import random

import pytest

from beetle_hardware.inputs import Chosen, Key, Repeating, Typed
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.modes.table.scenes import Games, Joining, Playing
from beetle_kiosk.overlays.scenes import MenuPage
from tests.journey import DESKTOP, PERFECT, TERMINAL, TOUCH, Journey


def do(table, *actions):
    for action in actions:
        table.send(Typed(action[1:]) if action[0] == "+" else Chosen(action)).wait(0.35)
    return table


def choose(table, label):
    """In the menu, which is opened if need be, and left open."""
    if not isinstance(table.scene, MenuPage):
        do(table, "menu")
    labels = [row.label for row in table.scene.rows]
    if label not in labels:
        return choose(choose(table, "More…"), label)
    return do(table, f"choose {labels.index(label) + 1}")


def rename(table, seat, name):
    return do(choose(table, "Names"), f"name {seat + 1}", f"+{name}", "done", "back")


def seats(table):
    """Each person's name and species, as the screen has them."""
    if isinstance(scene := table.scene, Joining):
        return [(name, pick.species) for name, pick in zip(scene.names, scene.picks, strict=False)]
    setup, looks = scene.match.setup, scene.match.appearance
    return [(setup.players[s].name, looks.pick(setup.team_of(s)).species) for s in setup.people]


def three_join(folder, **options):
    return do(Journey(folder, TOUCH, **options).press().press().press(), "species 2")


THREE = [("Player 1", "ladybird"), ("Player 2", "longhorn"), ("Player 3", "scarab")]


@pytest.mark.parametrize("wait", [0, 9], ids=["joining", "before the first roll"])
def test_three_join_and_one_is_named(tmp_path, wait):
    table = three_join(tmp_path).wait(wait)
    choose(table, "Names").keys(*"Mia", "enter").wait(1).keys("enter", "escape")
    assert seats(table.wait(9)) == [("Mia", "ladybird"), *THREE[1:]]
    assert not table.match.setup.against_computer


def test_a_name_is_tapped_and_typed_while_the_countdown_waits(tmp_path):
    table = three_join(tmp_path).tap("name 2").wait(30).tap("type J").tap("type o").tap("done")
    assert (table.scene.names[1], table.scene.countdown) == ("Jo", 9)
    table.tap("name 3").keys(*"Mary Ann", "enter").press()
    assert table.scene.names == ("Player 1", "Jo", "Mary Ann", "Player 4")


def test_a_name_mended_in_mid_match_reaches_the_history_and_the_collection(tmp_path):
    table = Journey(tmp_path, TOUCH, players="Ann", rounds=3)
    for face in PERFECT:
        table.faces.extend([face, 6])
        table.press(then=2.5)
    table.faces.clear()
    before = table.wait(3).press().wait(3).roll(1).match
    do(choose(table, "Names"), "+Anne", "next", "+Ben")
    assert "New game to add a player" in table.scene.remark
    again = Journey(tmp_path, TOUCH, players="Ann", rounds=3)  # Killed with the names still open.
    assert [each.name for each in again.match.setup.players] == ["Anne", "Computer"]
    assert (again.match.rolls, again.match.appearance) == (before.rolls, before.appearance)
    assert again.stored() == [again.match]
    assert [each.makers for each in again.store.collection] == [("Anne",)]
    assert do(again, "new").scene.names == ("Anne",)


@pytest.mark.parametrize("players", ["Ann,Ben", 2])
def test_new_game_seats_set_players_to_choose_and_one_press_starts(tmp_path, players):
    table = do(Journey(tmp_path, TOUCH, players=players), "species 1").roll(1)
    before = seats(table)
    assert seats(do(table, "new").wait(3600)) == before and table.scene.press_label == "Start"
    table.tap("game 1").tap("join").press()
    assert (table.match.setup.rules.name, table.match.rolls) == ("Junior Beetle", [])
    assert seats(table) == [*before, ("Player 3", "ladybird")]


def test_new_game_keeps_picked_beetles_for_a_while_and_a_second_clears_the_table(tmp_path):
    table = do(three_join(tmp_path / "a").wait(9).roll(1), "new")
    assert seats(table.wait(110)) == THREE and seats(table.wait(11)) == []
    assert seats(do(three_join(tmp_path / "b").wait(9), "new", "new")) == []


def test_a_tap_on_a_spider_joins_nobody(tmp_path):
    table = Journey(tmp_path, TOUCH, rules="spider").press()
    assert "species 1" not in dict(table.glass.targets())
    assert table.tap("name 1").scene.names == ("",)


def test_typed_names_are_waiting_the_next_day_and_can_all_be_removed(tmp_path):
    do(three_join(tmp_path), "name 1", "+Mia", "done")
    table = Journey(tmp_path, TOUCH)
    assert (table.scene.names, table.scene.countdown) == (("Mia", "Player 2", "Player 3"), None)
    assert do(table, "remove 3", "remove 2", "remove 1").scene.press_label == "Join"
    assert Journey(tmp_path, TOUCH).scene.names == ()


def test_a_player_who_was_removed_by_a_slip_comes_back_with_a_press(tmp_path):
    table = do(three_join(tmp_path), "name 2", "+Mia", "done", "remove 2").press()
    assert seats(table)[-1] == ("Mia", "longhorn")


def test_a_setting_that_leaves_the_game_the_same_leaves_the_match_alone(tmp_path):
    table = three_join(tmp_path).wait(9).roll(1)
    assert len(do(choose(table, "One player"), "back").match.rolls) == 1
    assert (seats(do(choose(table, "Rules"), "back")), table.match.rolls) == (THREE, [])


SETTINGS = ("Rules", "Length", "Play", "Teams", "Scoring", "Starter", "Beetles", "One player")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep(first=4)
def test_whatever_is_changed_the_players_keep_their_names_and_species(tmp_path, seed):  # noqa: C901
    luck, table = random.Random(seed), Journey(tmp_path, TOUCH)
    for _ in range(luck.randint(1, 6)):
        table.press()
    wanted = seats(table)
    for number in range(30):
        seat, offered = luck.randrange(len(wanted)), {each.name for each in table.scene.actions}
        rolls, name = table.match.rolls if isinstance(table.scene, Playing) else [], f"N{number}"
        named = any(each.startswith("N") for each, _ in wanted)
        match luck.choice(["name", "species", "setting", "setting", "game", "wait", "roll", "new"]):
            case "name" if f"name {seat + 1}" in offered and luck.random() < 0.5:
                do(table, f"name {seat + 1}", f"+{name}", "done")
                wanted[seat] = name, wanted[seat][1]
            case "name":
                rename(table, seat, name)
                wanted[seat] = name, wanted[seat][1]
                if rolls:
                    assert table.match.rolls[: len(rolls)] == rolls
                    assert table.stored()[-1].setup == table.match.setup
            case "species" if f"species {seat + 1}" in offered:
                wanted[seat] = seats(do(table, f"species {seat + 1}"))[seat]
            case "setting":
                for label in luck.choices(SETTINGS, k=luck.randint(1, 3)):
                    choose(table, label)
                do(table, "back")
            case "game" if "games" in offered:
                do(table, "games", f"game {luck.randint(1, 9)}")
            case "wait":
                table.wait(9)
            case "roll" if isinstance(table.scene, Playing) or table.scene.ready:
                table.press()
            case "new" if named:
                assert isinstance(do(table, "new").scene, Joining)
        sharing = isinstance(table.scene, Playing) and len(table.match.setup.teams)
        assert seats(table) == [
            (each, wanted[at % (sharing or 6)][1]) for at, (each, _) in enumerate(wanted)
        ]


def test_four_games_are_shown_and_the_rest_are_a_tap_away_each_with_its_own_picture(tmp_path):
    def shown():
        return [each.label for each in table.scene.offers if each.rules]

    table = Journey(tmp_path, TOUCH).press()
    assert shown() == ["Junior", "Beetle", "Spider", "Snowman"]
    every = table.tap("games").wait(30).scene
    assert isinstance(every, Games)
    assert len({(each.rules.art, each.looks) for each in every.offers}) == len(BUILT_IN)
    table.tap(next(each.action for each in every.offers if each.label == "Cootie"))
    assert (shown()[4:], table.scene.rules.name, table.scene.countdown) == (["Cootie"], "Cootie", 9)
    assert table.tap("games").press().scene.names == ("Player 1",)


def test_one_button_chooses_junior_by_a_long_hold_which_joins_nobody(tmp_path):
    table = Journey(tmp_path, rounds=1).press().hold("big", 2.9).wait(1)
    assert table.scene.other_game == "Small children? For Junior, hold the button down"
    assert len(table.hold("big", 3.1).scene.names) == 2
    assert table.scene.other_game == "This is Junior. For Beetle, hold the button down"
    table.wait(9).roll(1)
    table = Journey(tmp_path, rounds=1).finish_match().wait(3).press()
    assert table.match.setup.rules.name == "Junior Beetle"
    assert table.finish_match().wait(130).scene.rules.name == "Beetle", "for the next group"


def test_junior_is_chosen_by_a_key_a_line_or_a_button_that_sends_space(tmp_path):
    held = Journey(tmp_path / "a", DESKTOP).send(Key("space")).wait(1).send(Repeating())
    assert (held.scene.rules.name, len(held.scene.names)) == ("Beetle", 1)
    held.wait(2.1).send(Repeating(), Repeating())
    keyed, typed = Journey(None, DESKTOP).keys("j"), Journey(None, TERMINAL).lines("junior")
    for table in (held, keyed, typed):
        assert (table.scene.rules.name, table.scene.names) == ("Junior Beetle", ())


def test_a_hold_by_set_players_chooses_junior_and_does_not_start(tmp_path):
    table = do(Journey(tmp_path, players=2), "new").hold("big", 3.1).wait(1)
    assert (table.press().match.setup.rules.name, len(seats(table))) == ("Junior Beetle", 2)

"""Mixed beetles: picked, stored, and walking."""

from dataclasses import replace

import pytest

from beetle_hardware.inputs import Chosen
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.engine.events import CollectionChanged, Tick
from beetle_kiosk.game.appearance import Appearance, colours
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.modes.table import commentary, flow
from beetle_kiosk.modes.table.scenes import Joining, Playing, Won
from beetle_kiosk.modes.table.seats import seat_view
from beetle_kiosk.screens import picture
from tests.journey import PERFECT, TOUCH, Journey
from tests.screens.samples import begin, rolled

WINDOW = Look((400, 300), COLOUR_DISPLAY)


def touch(folder, **options):
    table = Journey(folder, TOUCH, **options)
    table.glass.look = replace(table.glass.look, size=(640, 400))
    return table


def test_a_body_stays_for_the_match_and_a_rematch_and_every_round_is_a_new_mix(tmp_path):
    table = touch(tmp_path, rules="junior").press().press().tap("species 1")
    assert table.scene.headline == "Player 1 has the scarab beetle"
    first = table.wait(9).finish_match().match.appearance
    second = table.wait(7).press().match.appearance
    recipes = [
        each.recipe(n, team) for each in (first, second) for n in range(3) for team in (0, 1)
    ]
    assert [each.species for each in recipes] == ["scarab", "stag"] * 6
    assert len({each.styles for each in recipes}) == 12


def test_a_keyboard_picks_for_the_last_to_join_and_the_collection_is_a_tap_away(tmp_path):
    table = touch(tmp_path).keys("m", "a", "s")
    assert [each.species for each in table.scene.picks[:2]] == ["scarab", "ladybird"]
    assert not isinstance(table.tap("collection").wait(20).scene, Joining | Playing)
    assert table.keys("escape").scene.countdown == 9


def test_named_players_can_pick_until_the_first_roll(tmp_path):
    table = touch(tmp_path, players="Ann,Ben").tap("species 2")
    assert (table.match.recipe(1).species, table.scene.showing) == ("scarab", 1)
    card = seat_view(table.scene, (1,))
    assert (sum(card.creature), card.parts) == (13, 0)
    assert table.roll(1).send(Chosen("species 2")).match.recipe(1).species == "scarab"


def test_a_persons_finished_beetle_is_collected_once_and_wanders_over_the_next_joining(tmp_path):
    table = touch(tmp_path, rounds=1, teams="table").press().press().wait(5).roll(*PERFECT)
    finished = table.match.recipe(0)
    (beetle,) = touch(tmp_path).scene.collected
    assert (beetle.recipe, beetle.makers) == (finished, ("Player 1", "Player 2"))
    scene = table.wait(130).scene
    assert table.press().scene.moment == scene.moment
    assert picture.render(scene, WINDOW, age=1) != picture.render(scene, WINDOW, age=2)


def test_the_computers_beetle_is_not_collected(tmp_path):
    table = Journey(tmp_path, players=1)
    table.faces.extend(face for each in PERFECT for face in (6, each))
    assert table.finish_round().match.round.winners == (1,)
    assert not table.adapters.now(0).collection


def test_a_crayon_beetle_is_picked_unmixed_and_only_for_its_own_game(tmp_path):
    table = Journey(tmp_path, TOUCH)
    drawn = Collected("a", "", table.scene.rules, Recipe("weevil", skin="/a.svg"), coloured=True)
    state, now = table.press().loop.kiosk.state, replace(table.adapters.now(0), collection=(drawn,))

    def played(*events):
        stepped = state
        for event in (*events, *[Tick()] * 9):
            stepped = stepped.step(event, now)[0] if hasattr(stepped, "news") else stepped
        return stepped.match.recipe(0)

    assert played(Chosen("crayon 1")) == drawn.recipe
    assert played(Chosen("crayon 1"), Chosen("crayon 1")).species == "ladybird"
    spider = next(each.action for each in table.scene.offers if each.label == "Spider")
    assert played(Chosen("crayon 1"), Chosen(spider)).skin is None


def test_a_photo_taken_before_the_first_roll_can_be_picked_at_once_and_after_a_power_cut(tmp_path):
    table = Journey(tmp_path, TOUCH, players="Ann,Ben")
    kiosk, rules = table.loop.kiosk, table.match.setup.rules
    drawn = Collected("a", "", rules, Recipe("weevil", skin="/a.svg"), coloured=True)
    now = replace(table.adapters.now(0), collection=(drawn,))
    scanned = kiosk.step(CollectionChanged(), now)[0]
    restarted = flow.start(kiosk.plan.changed(players=()), table.match, now)[0]
    erased = scanned.step(CollectionChanged(), table.adapters.now(0))[0]
    offered = [[a.name for a in each.scene().actions] for each in (scanned, restarted, erased)]
    assert ["crayon 1" in names for names in offered] == [True, True, False]


def test_the_finale_is_seen_however_hard_the_button_is_hit(tmp_path):
    table = touch(tmp_path, players=1, computer=False, rounds=1).roll(*PERFECT)
    scene, shown_at = table.scene, table.inbox.time - 0.63
    while isinstance(table.scene, Won):
        table.press(then=0.05)
    assert table.inbox.time - shown_at >= picture.motion(scene)


@pytest.mark.parametrize("rounds", [1, 2])
def test_everyone_keeps_moving_by_sprites_alone_and_the_loop_has_no_jump(rounds):
    faces = [face for each in PERFECT for face in (each, 1)][:-1]
    match = replace(rolled(begin(2, goal=rounds), *faces), appearance=Appearance(1))
    scene = commentary.won(match)
    start, period = picture.motion(scene), picture.loop(scene)
    region = picture.arrange(scene, WINDOW, age=start)
    first, later, again = (region.overlays(start + age + 0.01) for age in (0, 0.15, period))
    assert len({id(each.source) for each in later} - {id(each.source) for each in first}) == 2
    assert [each[:2] for each in first] == [each[:2] for each in again]
    assert picture.arrange(scene, WINDOW, age=start + 2).tiles == region.tiles


def test_no_two_players_share_a_colour():
    crayon = Recipe("stag", skin="crayon.svg")
    assert colours((crayon, Recipe("stag"), Recipe("ladybird"))) == (2, 1, 0)
    assert colours(tuple(map(Recipe.pure, (1, 1, 2, 3, 4, 5)))) == (0, 1, 2, 3, 4, 5)


def test_no_tap_in_a_race_changes_a_beetle(tmp_path):
    table = Journey(tmp_path, TOUCH, players="Ann,Ben", pace="speed")
    assert "species 1" in dict(table.glass.targets())
    table.wait(4).roll(1, button="seat-1")
    assert set(dict(table.glass.targets())) == {"seat-1", "seat-2", "big", "menu"}

"""Whatever a hand draws makes a creature. `BEETLE_HANDS=500` tries many more."""

import os
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import ImageChops, ImageFilter

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.drawn.geometry import area, traced
from beetle_kiosk.creatures.drawn.plates import Mark, Plate
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.poses import STRIDE, pose
from beetle_kiosk.creatures.rig import find_rig
from beetle_kiosk.creatures.sprite import above, amount, margin
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.palette import INK
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.sketch import Sketch
from beetle_kiosk.media.pictures import on_white
from beetle_kiosk.modes.table.drawing.pad import pixels_per_unit
from tests.gallery.creatures import EXAMPLE
from tests.hands import HANDS, drawn
from tests.screens.samples import marked

CLASSIC, JUNIOR = load_rules("classic"), load_rules("junior")
GAMES = ("classic", "junior", "wings", "spider", "snowman", "cootie", "quick")
SIZE = (160, 200)


def oval(x, y, wide, high=None):
    ways = (1j ** (n / 10) for n in range(39))
    return [(x + wide * way.real, y + (high or wide) * way.imag) for way in ways]


def with_strokes(recipe, pieces, *strokes):
    sketch = Sketch(tuple(pieces.split()))
    for stroke in strokes:
        sketch = sketch.adding(stroke)
    return recipe.sketched(sketch)


def islands(image):
    """How many separate things there are, leaving out specks such as a light bulb's rays."""
    solid = above(image.getchannel("A"), 60).filter(ImageFilter.MaxFilter(3))
    return sum(area(ring) > 45 for ring in traced(solid, 0, 1))


def boxes(rules, recipe):
    sprites = figure(rules, recipe, SIZE, COLOUR_DISPLAY).sprites
    return {piece: each.box.inset(margin(each.scale)) for piece, each in sprites.items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("BEETLE_HANDS", len(HANDS)))))
def test_any_hand_makes_one_creature_that_stays_in_its_picture_and_walks(seed):
    rules = load_rules(GAMES[seed % len(GAMES)])
    recipe = drawn(HANDS[seed % len(HANDS)], rules, seed, 0.5 if seed % 3 else 1)
    for box in boxes(rules, recipe).values():
        assert min(box.x, box.y, SIZE[0] - box.right, SIZE[1] - box.bottom) >= -3
    assert islands(portrait(rules, rules.whole, recipe, SIZE, COLOUR_DISPLAY)) == 1
    steps = [pose(rules, rules.whole, recipe, SIZE, COLOUR_DISPLAY, STRIDE * n) for n in (0.2, 0.7)]
    assert [islands(image) for image, _ in steps] == [1, 1] and steps[0] != steps[1]
    made = figure(rules, recipe, SIZE, COLOUR_DISPLAY, framed=True)
    joints = find_rig(rules, made.sprites, made.pivots).joints
    assert all(joints[leg].swing for leg in recipe.sketches_for(rules) if leg.startswith("leg"))


def in_picture(point):
    unit = pixels_per_unit(CLASSIC, SIZE)
    return tuple((value - 500) * unit + side / 2 for value, side in zip(point, SIZE, strict=True))


def test_a_stroke_appears_under_the_finger_whatever_the_box():
    for size in ((160, 200), (300, 150), (120, 400)):
        finger = size[0] / 2 + 20, size[1] / 2 - 30
        point = tuple(500 + each / pixels_per_unit(CLASSIC, size) for each in (20, -30))
        recipe = with_strokes(Recipe(), "body", [point])
        body = figure(CLASSIC, recipe, size, COLOUR_DISPLAY).sprites["body"]
        assert body.box.centre == pytest.approx(finger, abs=1.5)


def test_a_nearly_closed_loop_takes_the_seats_colour_and_a_spot_in_it_turns_gold():
    recipe = with_strokes(Recipe.pure(3), "body", oval(500, 600, 220)[:-4], oval(560, 640, 45))
    image = marked(CLASSIC, CLASSIC.whole, recipe, SIZE, COLOUR_DISPLAY)
    ground, spot = (image.getpixel(in_picture((x, 640))) for x in (440, 560))
    assert ground[2] > ground[0] + 40 and spot[0] > spot[2] + 120


def test_the_art_moves_to_fit_a_drawn_body_and_head():
    recipe = with_strokes(Recipe(), "body", oval(600, 750, 110))
    at = boxes(CLASSIC, recipe)
    assert all(at[piece].overlaps(at["body"]) for piece in ("head", "tail", "leg-1", "leg-6"))
    at = boxes(CLASSIC, with_strokes(recipe, "head", oval(300, 250, 120)))
    assert all(at[piece].overlaps(at["head"]) for piece in ("eye-1", "eye-2", "feeler-2"))


def test_one_drawn_small_in_a_corner_fills_its_portrait_and_stands_at_the_foot():
    recipe = with_strokes(Recipe(), "body", oval(330, 400, 60))
    left, _, right, foot = portrait(CLASSIC, CLASSIC.whole, recipe, SIZE, E_PAPER).getbbox()
    assert foot > SIZE[1] - 5 and right - left > 120 and abs(left + right - SIZE[0]) < 5


def test_a_leg_drawn_on_the_body_shows_and_a_large_head_still_leads():
    bare = with_strokes(Recipe(), "body", oval(500, 700, 150))
    bare = with_strokes(bare, "head", oval(500, 330, 260))
    recipe = with_strokes(bare, "leg-1", [(430, 720), (570, 760)])
    one, other = (marked(CLASSIC, CLASSIC.whole, r, SIZE, COLOUR_DISPLAY) for r in (bare, recipe))
    middle = in_picture((500, 740))
    assert one.getpixel(middle) != other.getpixel(middle)
    assert find_rig(CLASSIC, figure(CLASSIC, recipe, SIZE, COLOUR_DISPLAY).sprites).facing == 0


@pytest.mark.parametrize(
    "strokes",
    [[[(300, 600), (150, 640)]], [[(150, y), (850, y)] for y in (450, 600, 750)]],
    ids=["one leg", "three lines across"],
)
def test_a_sketch_is_shared_among_all_the_legs_that_a_roll_gave(strokes):
    legs = [f"leg-{n}" for n in range(1, 7)]
    recipe = with_strokes(Recipe(), "body", oval(500, 600, 210, 260))
    at = boxes(JUNIOR, with_strokes(recipe, " ".join(legs), *strokes))
    assert [at[leg].centre[0] < SIZE[0] / 2 for leg in legs] == [True, False] * 3
    assert not any(at[a].overlaps(at[b]) for a in legs for b in legs if a < b)
    assert all(max(at[leg].size) < 55 for leg in legs)


@pytest.mark.parametrize("foot", [oval(150, 740, 24), [(150, 720)], [(150, 700), (140, 790)]])
def test_a_loose_foot_belongs_to_its_leg_and_is_copied_with_it(foot):
    legs, leg = [f"leg-{n}" for n in range(1, 7)], [(300, 600), (160, 650)]
    body = with_strokes(Recipe(), "body", oval(500, 600, 210, 260))
    bare, shod = (
        boxes(JUNIOR, with_strokes(body, " ".join(legs), *e)) for e in ([leg], [leg, foot])
    )
    assert [shod[each].centre[0] < SIZE[0] / 2 for each in legs] == [True, False] * 3
    assert all(sum(shod[each].size) > sum(bare[each].size) + 5 for each in legs)


def test_two_eyes_that_touch_are_two_eyes():
    at = boxes(
        JUNIOR, with_strokes(Recipe(), "eye-1 eye-2", oval(455, 250, 48), oval(545, 250, 48))
    )
    assert at["eye-1"].w < 26 > at["eye-2"].w and at["eye-1"].x + 15 < at["eye-2"].x


def test_the_pupil_of_an_eye_in_several_lines_is_not_the_other_eye():
    corners = (520, 200), (610, 200), (610, 290), (520, 290), (520, 200)
    at = boxes(JUNIOR, with_strokes(Recipe(), "eye-1 eye-2", *pairwise(corners), [(565, 245)]))
    assert not at["eye-1"].overlaps(at["eye-2"])


def test_one_eye_becomes_two_whatever_style_it_hides():
    recipe = Recipe("jewel").wearing("head", "longhorn").wearing("eye", "spectacles")
    at = boxes(JUNIOR, with_strokes(recipe, "eye-1 eye-2", oval(565, 250, 50), [(565, 250)]))
    assert not at["eye-1"].overlaps(at["eye-2"]) and at["eye-1"].w > 15


def test_a_spot_on_a_hollow_leg_is_not_another_leg():
    legs = [f"leg-{n}" for n in range(1, 7)]
    at = boxes(
        JUNIOR, with_strokes(Recipe(), " ".join(legs), oval(190, 620, 60, 90), oval(180, 620, 14))
    )
    assert all(max(at[leg].size) > 28 for leg in legs)


def test_a_stroke_redraws_only_its_own_piece():
    before = drawn("careful", CLASSIC, 1, 0.5)
    after = with_strokes(before, "tail", [(500, 850), (520, 960)])
    one, other = (figure(CLASSIC, r, SIZE, COLOUR_DISPLAY).sprites for r in (before, after))
    assert [piece for piece in one if one[piece].ink is not other[piece].ink] == ["tail"]


def test_a_spot_on_the_body_redraws_and_moves_nothing_else_and_walks_with_it():
    before = with_strokes(Recipe(), "body", oval(500, 600, 150))
    after = with_strokes(Recipe(), "body", oval(500, 600, 150), oval(540, 620, 40))
    one, other = (figure(CLASSIC, r, SIZE, COLOUR_DISPLAY).sprites for r in (before, after))
    assert all(one[p].ink is other[p].ink and one[p].box == other[p].box for p in one)
    plain, spotted = (
        pose(CLASSIC, CLASSIC.whole, r, SIZE, COLOUR_DISPLAY, 0) for r in (before, after)
    )
    assert plain != spotted


def test_a_long_and_nearly_level_edge_is_whole_on_a_poster():
    plate = Plate((INK,), (0, 0, 300, 3), (3000, 30))
    plate.paint([Mark([(1j, 300 + 1.05j, 300 + 2j, 2j)], INK)])
    assert plate.finished().convert("RGBA").crop((0, 11, 3000, 20)).getcolors() == [
        (27000, (*INK, 255))
    ]


def test_in_one_bit_it_is_about_as_dark_as_a_woodcut():
    def darkness(looks):
        image = portrait(CLASSIC, CLASSIC.whole, looks, SIZE, E_PAPER)
        grey = on_white(image).convert("L")
        assert {level for _, level in grey.getcolors()} == {0, 255}
        return amount(ImageChops.invert(grey)) / amount(image.getchannel("A"))

    for hand in ("careful", "hurried"):
        assert 0.8 < darkness(drawn(hand, CLASSIC, 0)) / darkness(0) < 1.25


@pytest.mark.parametrize("rules", [load_rules(str(EXAMPLE)), replace(JUNIOR, art=None)])
def test_a_users_own_art_and_tokens_can_be_drawn_on(rules):
    recipe = drawn("young", rules, 2, 0.5)
    plain, own = (figure(rules, r, SIZE, COLOUR_DISPLAY).sprites for r in (recipe.number, recipe))
    assert plain.keys() == own.keys() and own["body"].ink != plain["body"].ink
    assert own["body"].box.overlaps(plain["body"].box)


def test_a_drawing_serves_under_other_rules_for_the_same_creature():
    recipe = with_strokes(drawn("hurried", JUNIOR, 0), "antenna-1", [(450, 150), (300, 30)])
    assert "tail" not in (found := recipe.sketches_for(wings := load_rules("wings")))
    assert {"leg-6", "feeler-1"} <= found.keys()
    assert islands(portrait(wings, wings.whole, recipe, SIZE, COLOUR_DISPLAY)) == 1


def test_the_smallest_box_can_be_drawn():
    recipe = drawn("wild", CLASSIC, 0)
    for medium in (E_PAPER, COLOUR_DISPLAY):
        assert portrait(CLASSIC, CLASSIC.whole, recipe, (1, 1), medium).size == (1, 1)

from itertools import pairwise
from math import cos, sin, tau
from random import Random

import msgspec
import pytest

from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.sketch import MOST_POINTS, MOST_STROKES, SIDE, Sketch, nearest_on, thinned
from tests.hands import draw

BODY = ("body",)


def test_version_one_is_stored_as_it_always_was_and_older_recipes_open():
    stored = b'{"species":"stag","sketches":[{"pieces":["body"],"code":"1.000afE10.0101"}]}'
    sketch = Sketch.of(BODY, [((0, 10), (1000, 64)), ((1, 1),)])
    assert msgspec.json.decode(stored, type=Recipe) == Recipe("stag").sketched(sketch)
    assert sketch.strokes == (((0, 10), (1000, 64)), ((1, 1),))
    old = b'{"species":"stag","styles":[],"skin":null}'
    assert msgspec.json.decode(old, type=Recipe) == Recipe("stag")


@pytest.mark.parametrize(
    "code", ["2.0000", "1.000", "1.", "1.00é0", "1" + ".0000" * 41, "1" + ("." + "0000" * 240) * 4]
)
def test_a_damaged_or_later_sketch_leaves_the_woodcut(code):
    sketch = Sketch(BODY, code)
    assert not sketch.strokes
    assert not Recipe(sketches=(sketch,)).sketches_for(load_rules("classic"))


def test_thinning_keeps_the_shape_with_few_points():
    circle = [(500 + 300 * cos(tau * n / 400), 500 + 300 * sin(tau * n / 400)) for n in range(401)]
    kept = [complex(*point) for point in thinned(circle)]
    assert len(kept) < 80
    for point in (complex(*each) for each in circle):
        assert min(abs(nearest_on(a, b, point) - point) for a, b in pairwise(kept)) < 3
    there_and_back = [(x, 5) for x in (*range(100), *range(100, 49, -1))]
    assert thinned(there_and_back) == ((0, 5), (100, 5), (50, 5))
    assert thinned([(-40, 1e9)] * 9) == ((0, SIDE),)


def test_scribbling_meets_the_limits_and_changes_no_earlier_stroke():
    rng, rules, sketch = Random(1), load_rules("classic"), Sketch(BODY)
    for hand in ["endless"] * 2 + ["scribble"] * (MOST_STROKES - 2):
        before, sketch = sketch, sketch.adding(draw(hand, rules, BODY, rng)[0])
        assert sketch.undone() == before and len(sketch.strokes[-1]) > 3
    assert sketch.full and sketch.adding([(1, 1)]) == sketch
    assert MOST_POINTS * 0.9 < sum(map(len, sketch.strokes)) <= MOST_POINTS


def test_recipes_are_equal_whatever_order_they_were_drawn_in():
    body, head = Sketch(BODY).adding([(1, 1)]), Sketch(("head",)).adding([(2, 2)])
    one, other = Recipe().sketched(body).sketched(head), Recipe().sketched(head).sketched(body)
    assert len({one, other}) == 1
    assert one.sketched(Sketch(BODY)).sketched(head.undone()) == Recipe()

"""On e-paper, what has been won must be plain from across a table."""

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.sprite import grown
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import STYLES, Recipe
from beetle_kiosk.media.pictures import on_white
from tests.creatures.test_hybrids import EVERY_PART
from tests.gallery.creatures import EXAMPLE
from tests.screens.samples import ROBOT

SEAT = (160, 200)
"""A creature at a table of four, on the 7.5-inch panel."""
SMALL_SEAT = (88, 110)
BLUR = ImageFilter.GaussianBlur(3)
"""That panel's pixel is 0.2 mm, and the eye resolves about 0.6 mm at two metres."""


def wearing(number):
    """Between them, the first eleven wear every style on every species."""
    recipe = Recipe.pure(number)
    for part, styles in STYLES.items():
        recipe = recipe.wearing(part, styles[number % len(styles)])
    return recipe


CAST = {
    **{wearing(n).style("leg"): (EVERY_PART, wearing(n)) for n in range(len(STYLES["leg"]))},
    **{name: (name, 0) for name in ("cootie", "spider", "snowman")},
    "own art": (str(EXAMPLE), 0),
    "tokens": (ROBOT, 0),
}


def cast(name):
    rules, looks = CAST[name]
    return load_rules(rules) if isinstance(rules, str) else rules, looks


def ink(image):
    return ImageChops.invert(on_white(image).convert("L"))


def weight(image):
    return ImageStat.Stat(image).sum[0]


def from_afar(rules, creature, looks, size):
    return ink(portrait(rules, creature, looks, size, E_PAPER)).filter(BLUR)


@pytest.mark.parametrize("name", CAST)
@pytest.mark.parametrize(("size", "times"), [(SEAT, 5), (SMALL_SEAT, 3)])
def test_every_piece_has_far_more_ink_once_it_is_won(name, size, times):
    for piece, sprite in figure(*cast(name), size, E_PAPER).sprites.items():
        won = weight(ink(sprite.ink))
        assert won > times * weight(ink(sprite.dotted)), piece
        if piece.startswith(("leg", "tail")):
            assert won > 0.6 * weight(sprite.shape), f"{piece} is too pale"


@pytest.mark.parametrize("name", CAST)
def test_two_parts_do_not_pass_for_a_whole_creature(name):
    """Its numbers count too. What is left of the picture when those two are covered is compared."""
    rules, looks = cast(name)
    two = (1, 1, *[0] * (len(rules.parts) - 2))
    covered = Image.new("L", SEAT)
    for part in rules.parts[:2]:
        sprite = figure(rules, looks, SEAT, E_PAPER).sprites[part.pieces[0]]
        covered.paste(255, sprite.box[:2], grown(sprite.shape, 4, False))
    begun, whole = (
        ImageChops.subtract(from_afar(rules, each, looks, SEAT), covered)
        for each in (two, rules.whole)
    )
    assert weight(begun) < (0.3 if rules.art else 0.4) * weight(whole)

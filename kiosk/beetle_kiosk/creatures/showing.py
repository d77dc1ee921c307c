"""A creature on show: on its pool of colour, or as the winner."""

from PIL import Image

from beetle_kiosk.creatures.creature import paint_creature, portrait
from beetle_kiosk.creatures.sprite import compact, grown
from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import wash
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, seat_colour
from beetle_kiosk.game.recipe import Looks, recipe_of
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.game.setup import MOST_SEATS

SHAPE = 0.8
"""A creature's width over its height."""
DRAW_ON = 0.4
"""How many seconds a new piece takes to appear."""


def specimen(
    canvas: Canvas, rules: Rules, creature: Creature, looks: Looks, newest: tuple[str, ...]
) -> None:
    box = canvas.box
    pool = box.middle(box.h * 1.1, box.w / SHAPE * 1.1)
    wash(canvas, pool, seat_colour(recipe_of(looks).number), 0.17)
    paint_creature(canvas, rules, creature, looks, newest)


@image_cache(MOST_SEATS, 80)
def winner(rules: Rules, looks: Looks, size: Size, medium: Medium) -> Image.Image:
    creature = portrait(rules, rules.whole, looks, size, medium)
    if medium.colour:
        return creature
    cleared = Canvas(size, medium, None)  # A white margin keeps the rays off the legs.
    cleared.stamp(grown(creature.getchannel("A"), size[1] / 55, False), 0, 0, CARD)
    cleared.paste(creature, 0, 0)
    return compact(cleared.image, medium)

"""Where a sketch's points are in a creature's box on the screen, whatever its size."""

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.sketch import SIDE
from beetle_kiosk.media.art import artwork

PEN = 20
"""How wide a finished line is, in a sketch's units."""


def pixels_per_unit(rules: Rules, size: Size) -> float:
    wide, high = art.view[2:] if (art := artwork(rules, 0)) else (4, 5)
    return max(1.0, min(size[0] / wide, size[1] / high) * max(wide, high)) / SIDE

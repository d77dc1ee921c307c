"""Where a sketch's points are in a creature's box on the screen, whatever its size."""

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.sketch import SIDE
from beetle_kiosk.media.art import artwork

PEN = 20
"""How wide a finished line is, in a sketch's units."""


def to_sketch(rules: Rules, size: Size, point: Point) -> Point:
    """A point from the corner of a creature's box, in a sketch's units."""
    unit = pixels_per_unit(rules, size)
    return (point[0] - size[0] / 2) / unit + SIDE / 2, (point[1] - size[1] / 2) / unit + SIDE / 2


def from_sketch(rules: Rules, size: Size, point: Point) -> Point:
    unit = pixels_per_unit(rules, size)
    return (point[0] - SIDE / 2) * unit + size[0] / 2, (point[1] - SIDE / 2) * unit + size[1] / 2


def pixels_per_unit(rules: Rules, size: Size) -> float:
    wide, high = art.view[2:] if (art := artwork(rules, 0)) else (4, 5)
    return max(1.0, min(size[0] / wide, size[1] / high) * max(wide, high)) / SIDE

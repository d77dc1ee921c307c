"""Small round things that lie over the picture: buttons for a finger, and starry labels."""

from collections.abc import Callable
from math import cos, pi, sin

from PIL import Image

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.decorations import star
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, INK, SUNLIGHT, WHITE, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, STRONG

Icon = Callable[[], list[list[Point]]]
"""Gives outlines, within a circle of radius 1."""


def cross() -> list[list[Point]]:
    bar = [(-0.5, -0.34), (-0.34, -0.5), (0.5, 0.34), (0.34, 0.5)]
    return [bar, [(-x, y) for x, y in bar]]


def circling_arrow() -> list[list[Point]]:
    def at(turns: float, far: float) -> Point:
        return far * sin(2 * pi * turns), -far * cos(2 * pi * turns)

    arc = [0.18 + step * 0.05 for step in range(16)]
    ring = [*(at(each, 0.56) for each in arc), *(at(each, 0.35) for each in reversed(arc))]
    return [ring, [at(0.91, 0.76), at(1.08, 0.52), at(0.91, 0.14)]]


def paintbrush() -> list[list[Point]]:
    handle = [(0.5, -0.6), (0.62, -0.48), (0.1, 0.2), (-0.16, -0.06)]
    hairs = [(-0.22, 0.03), (0.02, 0.27), (-0.06, 0.46), (-0.3, 0.56), (-0.62, 0.52)]
    return [handle, [*hairs, (-0.46, 0.36), (-0.4, 0.13)]]


def crayon() -> list[list[Point]]:
    wrapper = [(0.3, -0.62), (0.62, -0.3), (0.02, 0.3), (-0.3, -0.02)]
    return [wrapper, [(-0.35, 0.07), (-0.07, 0.35), (-0.5, 0.58), (-0.58, 0.5)]]


def pencil() -> list[list[Point]]:
    return [
        [(0.55, -0.9), (0.9, -0.55), (-0.3, 0.65), (-0.65, 0.3)],
        [(-0.73, 0.42), (-0.42, 0.73), (-0.9, 0.9)],
    ]


def show_round_button(region: Region, box: Box, icon: Icon, tint: Colour, on: bool) -> None:
    region.show(_round_button(box.w, icon, tint, on, region.medium), box.x, box.y)


def show_star(region: Region, box: Box, numeral: str, word: str = "") -> None:
    if box.w > 0:
        region.show(_star(box.w, numeral, word, region.medium), box.x, box.y)


@image_cache(40, 2)
def _round_button(side: int, icon: Icon, tint: Colour, on: bool, medium: Medium) -> Image.Image:
    canvas, half = Canvas((side, side), medium, None), side / 2
    canvas.panel(canvas.box, tint if on else CARD, tint, side / 18, half)
    for outline in icon():
        canvas.shape([(half + x * half, half + y * half) for x, y in outline], CARD if on else tint)
    return canvas.image


@image_cache(8, 4)
def _star(side: int, numeral: str, word: str, medium: Medium) -> Image.Image:
    canvas, half = Canvas((side, side), medium, None), side / 2
    edge, fill, ink = (INK, SUNLIGHT, INK) if medium.colour else (WHITE, INK, WHITE)
    canvas.shape(star(half, half, half, 14, 0.84), edge)
    canvas.shape(star(half, half, half - max(1.5, side / 36), 14, 0.84), fill)
    room = canvas.box.inset(side * 0.13)
    below, above = room.cut_bottom(room.h * 0.5 if word else 0)
    canvas.text(above, numeral, DISPLAY, above.h * (1.1 if word else 0.9), ink)
    canvas.text(below.cut_top(below.h * 0.8)[0], word, STRONG, max(10, side * 0.23), ink)
    return canvas.image

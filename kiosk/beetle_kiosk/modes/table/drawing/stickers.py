"""Small round things that lie over the picture: buttons for a finger, and starry labels."""

from collections.abc import Callable
from math import cos, pi, sin

from PIL import Image

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.decorations import star
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, SUNLIGHT, WHITE, Colour, mix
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


def scribbling() -> list[list[Point]]:
    """A pencil, and the wavy line that it has drawn."""
    wave = [(-0.3 + step * 0.06, 0.5 - 0.09 * sin(step * 0.9)) for step in range(15)]
    line = [*wave, *((x, y + 0.12) for x, y in reversed(wave))]
    return [*([(x * 0.58 + 0.04, y * 0.58 - 0.12) for x, y in part] for part in pencil()), line]


def no_pencil() -> list[list[Point]]:
    bar = [(-0.7, -0.6), (-0.6, -0.7), (0.7, 0.6), (0.6, 0.7)]
    return [*([(x * 0.62, y * 0.62) for x, y in part] for part in pencil()), bar]


def rubber() -> list[list[Point]]:
    sleeve = [(0.2, -0.64), (0.64, -0.2), (0.18, 0.26), (-0.26, -0.18)]
    tip = [(-0.33, -0.11), (0.11, 0.33), (0, 0.44), (-0.36, 0.44), (-0.62, 0.18)]
    return [sleeve, tip, [(0.1, 0.46), (0.56, 0.46), (0.56, 0.55), (0.01, 0.55)]]


def tick() -> list[list[Point]]:
    return [[(-0.6, 0.06), (-0.4, -0.14), (-0.16, 0.12), (0.42, -0.5), (0.62, -0.3), (-0.16, 0.52)]]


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


def show_pencil(region: Region, point: Point, side: float, paint: Colour) -> None:
    """Show a pencil, whose point is there."""
    pencil = _pencil(max(12, round(side)), paint, region.medium)
    region.show(pencil, point[0], point[1] - pencil.height)


def show_star(region: Region, box: Box, numeral: str, word: str = "") -> None:
    if box.w > 0:
        region.show(_star(box.w, numeral, word, region.medium), box.x, box.y)


@image_cache(80, 3)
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


@image_cache(12, 4)
def _pencil(side: int, paint: Colour, medium: Medium) -> Image.Image:
    """A pencil, with its point at the bottom left."""
    canvas = Canvas((side, side), medium, None)
    for colour, outline in (
        (INK, [(0, 0), (0.21, 0.065), (0.93, 0.065), (0.93, -0.065), (0.21, -0.065)]),
        (mix(GOLD, CARD, 0.6), [(0.08, 0.014), (0.22, 0.052), (0.22, -0.052), (0.08, -0.014)]),
        (paint, [(0.23, 0.052), (0.8, 0.052), (0.8, -0.052), (0.23, -0.052)]),
        (mix(paint, CARD, 0.4), [(0.23, 0.018), (0.8, 0.018), (0.8, -0.018), (0.23, -0.018)]),
        (GOLD, [(0.82, 0.052), (0.91, 0.052), (0.91, -0.052), (0.82, -0.052)]),
    ):
        canvas.shape([((a + b) * side, (1 - a + b) * side) for a, b in outline], colour)
    return canvas.image

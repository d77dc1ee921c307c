"""Film the README's picture: a real round, in which a simulated hand draws one player's beetle."""

import random

from PIL import ImageDraw

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.palette import CARD
from beetle_kiosk.screens import film, picture
from tests import hands
from tests.journey import TOUCH, Journey

LOOK = Look((1280, 768), COLOUR_DISPLAY, touch=True)
"""Twice the picture's size, so that there is room to draw in a seat."""
ROLLS = (1, 1, 2, 3, 4, 2, 3, 2, 5, 4, 6)
HAND, SEED = "careful", 3
POINTS_A_FRAME, PART_MS = 10, 240


def still(scene, duration, age=None):
    return picture.render(scene, LOOK, age=age).reduce(2), duration


def arriving(scene, most):
    """A scene's motion, for no more than that many seconds."""
    ages = range(0, round(1000 * most), film.MOTION_MS)
    return (still(scene, film.MOTION_MS, age / 1000) for age in ages)


def drawing(table, rng):
    """Each stroke as ink, and then as part of the beetle."""
    (pad,) = table.scene.pads
    for stroke in hands.draw(HAND, table.match.setup.rules, pad.pieces, rng):
        lift = table.touch("Amara")
        (area,) = table.glass.laid_out().ink_areas
        (left, top), unit = area.origin, area.across[0]
        path = [(left + x * unit, top + y * unit) for x, y in stroke]
        for end in range(POINTS_A_FRAME, len(path) + POINTS_A_FRAME, POINTS_A_FRAME):
            frame = picture.render(table.scene, LOOK)
            for colour, wide in ((CARD, 1.5), (area.colour, 1)):  # A halo, as on a real screen.
                pen = round(area.pen * unit * wide)
                ImageDraw.Draw(frame).line(path[:end], colour, pen, "curve")
            yield frame.reduce(2), film.MOTION_MS
        lift(*((round(x), round(y)) for x, y in stroke))
        yield still(table.scene, PART_MS if len(stroke) > POINTS_A_FRAME else film.MOTION_MS)


def frames(table):
    rng = random.Random(SEED)
    yield still(table.scene, film.ROLL_MS)
    for turn, face in enumerate(ROLLS):
        table.roll(face)
        yield from arriving(table.scene, 1.6 if table.scene.finishing else 0.9)
        yield from [still(table.scene, PART_MS)] if turn % 2 else drawing(table.wait(3), rng)
        table.wait(3)
    yield still(table.scene, film.ROLL_MS)
    yield from arriving(table.press().scene, 6)


def game():
    table = Journey(None, TOUCH, seed=SEED, players="Amara,Grandad", rules="junior")
    table.glass.look = LOOK
    shot = list(frames(table.tap("pencil 1")))
    samples = [frame for frame, _ in shot[:: len(shot) // 8]]
    return {"pictures/game.gif": film.encoded(shot, samples)}


MAKERS = {"game": game}

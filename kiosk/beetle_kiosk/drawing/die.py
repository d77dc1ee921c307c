"""Dice: at rest, in miniature, and tumbling."""

from functools import lru_cache
from math import cos, pi, sin, sqrt

from PIL import Image, ImageDraw

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point, finish
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, HAIRLINE, INK, RED, WHITE, Colour, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, STRONG
from beetle_kiosk.game.rules import Rules

TUMBLE = 0.35
"""How many seconds a die is in the air."""
POSES = 12
"""The steps of a tumble. The first is also how a die waits for the round's first roll."""

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
Vector = tuple[float, float, float]


@lru_cache(maxsize=32)
def places(box: Box, count: int) -> list[Box]:
    """Squares for that many dice, as large as the box allows."""
    columns = max(range(1, count + 1), key=lambda n: (min(box.w // n, box.h // -(-count // n)), n))
    rows = -(-count // columns)
    side = min(box.w // columns, box.h // rows)
    return box.middle(side * columns, side * rows).grid(count, columns)


def dice(canvas: Canvas, box: Box, faces: tuple[int, ...], sides: int) -> None:
    """Large dice, with shadows."""
    for place, face in zip(places(box, len(faces)), faces, strict=True):
        depth = max(2, round(place.w * 0.06))
        body = place.inset(depth).moved(-depth / 2, -depth / 2)
        radius, line = body.w * 0.19, max(1, round(body.w / 36))
        canvas.plate(body.moved(depth, depth), mix(canvas.ground, INK, 0.55), radius)
        if canvas.medium.colour:
            canvas.panel(body, mix(CARD, HAIRLINE, 0.55), INK, line, radius)
            lit = body.inset(line + depth * 0.45).moved(-depth * 0.3, -depth * 0.3)
            canvas.plate(lit, CARD, radius * 0.85)
        else:
            canvas.plate(body.moved(1, 1), WHITE, radius)
            canvas.panel(body, WHITE, INK, line, radius)
        _spots(canvas, body, face, sides > 6, RED if face == 1 else INK)


def dice_tile(canvas: Canvas, faces: tuple[int, ...], count: int, sides: int) -> None:
    """Dice that fill the canvas. With no faces, they are waiting for the first roll."""
    if faces:
        dice(canvas, canvas.box, faces, sides)
        return
    for place in places(canvas.box, count):
        canvas.paste(tumbling(max(1, place.w), 0, sides, canvas.medium), place.x, place.y)


def show_tumble(region: Region, tray: Box, rules: Rules, share: float, lift: float) -> None:
    """The dice, that share of the way through their fall, and `lift` of a die above the tray."""
    for index, place in enumerate(places(tray, rules.dice)):
        pose = (int(share * POSES) + 4 * index) % POSES
        die = tumbling(max(1, round(place.w * 1.2)), pose, rules.sides, region.medium)
        x, y = place.centre
        region.show(die, x - die.width / 2, y - die.height / 2 - lift * place.h)


def numerals(rules: Rules) -> bool:
    """Whether a small die must show its roll in figures, as pips stop at six."""
    return rules.dice > 1 or rules.sides > 6


def small_die(canvas: Canvas, box: Box, face: int, numeral: bool, fill: Colour | None) -> None:
    """Draw a small die, solid in `fill`, or else white."""
    side = min(box.size)
    side -= side % 2 == 0  # An odd size has a middle pixel, so the pips sit evenly.
    body = box.middle(side, side)
    edge = fill or (INK if canvas.ink == INK or not canvas.medium.colour else CARD)
    canvas.panel(body, fill or CARD, edge, side / 22, side * 0.2)
    _spots(canvas, body, face, numeral, CARD if fill else INK)


def _spots(canvas: Canvas, body: Box, face: int, numeral: bool, colour: Colour) -> None:
    if numeral:
        big = body.w > 36
        room = body.inset(body.w * 0.12 if big else 1)
        inked = canvas.text(room, str(face), DISPLAY if big else STRONG, body.w * 0.66, colour)
        if big and face in (6, 9):  # Across a table, one is the other.
            canvas.fill(Box(inked.x, inked.bottom + body.h // 20, inked.w, body.h // 20), colour)
        return
    for pip in pips(body, face):
        canvas.disc(pip, colour)


def pips(body: Box, face: int) -> list[Box]:
    """Where the pips of a face go, on a screen or on paper."""
    pip = max(2, round(body.w * (0.28 if face == 1 else 0.18)))
    pip += (body.w - pip) % 2 if pip > 2 else 0
    step = round(body.w * (0.235 if body.w > 40 else 0.255))
    return [body.middle(pip, pip).moved(x * step, y * step) for x, y in _PIPS[face]]


@image_cache(3 * POSES, 12)
def tumbling(side: int, pose: int, sides: int, medium: Medium) -> Image.Image:
    """A die in the air. It is the same for every roll, so it gives nothing away."""
    fine = 2 * side
    image = Image.new("RGBA", (fine, fine))
    pen = ImageDraw.Draw(image)
    reach, line = fine * 0.29, max(2, fine // 44)
    axes = [_spun(axis, pose) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
    ink = INK if medium.colour else (0, 0, 0)
    for index, normal in enumerate(axes):
        way = 1 if normal[2] > 0 else -1
        one, other = axes[index - 1], axes[index - 2]

        def seen(
            u: float, v: float, n: Vector = normal, a: Vector = one, b: Vector = other
        ) -> Point:
            x, y = ((1 if n[2] > 0 else -1) * n[i] + u * a[i] + v * b[i] for i in (0, 1))
            return fine / 2 + reach * x, fine / 2 + reach * y

        light = way * (normal[2] * 0.6 - normal[1] * 0.7 - normal[0] * 0.3)
        shade = mix(HAIRLINE, CARD, min(1, max(0, 0.35 + light))) if medium.colour else WHITE
        outline = [seen(u, v) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        pen.polygon(outline, shade)
        pen.line([*outline, *outline[:2]], ink, line, joint="curve")
        face = (index if way > 0 else 5 - index) % sides + 1
        for u, v in _PIPS[face] if sides <= 6 else ():
            ring = ((cos(step * pi / 8), sin(step * pi / 8)) for step in range(16))
            pen.polygon([seen(u * 0.52 + x * 0.19, v * 0.52 + y * 0.19) for x, y in ring], ink)
    return finish(image.reduce(2), medium.smooth)


def _spun(axis: Vector, pose: int) -> Vector:
    """An axis of the die, which turns quickly at first and then slows."""
    turn = 1 - (1 - pose / POSES) ** sqrt(2)
    x, y, z = axis
    yaw, pitch, roll = 0.65 + 4.0 * turn, -0.5 + 3.5 * turn, 0.12 + 2.9 * turn
    x, z = x * cos(yaw) + z * sin(yaw), z * cos(yaw) - x * sin(yaw)
    y, z = y * cos(pitch) - z * sin(pitch), z * cos(pitch) + y * sin(pitch)
    return x * cos(roll) - y * sin(roll), y * cos(roll) + x * sin(roll), z

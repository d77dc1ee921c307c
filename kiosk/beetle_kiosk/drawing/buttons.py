"""Buttons in the picture. Each is put together with its target, so that it can be pressed."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import CARD, CLOTH, GOLD, GREEN, INK, PAPER, RED, Colour, mix
from beetle_kiosk.drawing.region import Region, Target, Tile
from beetle_kiosk.drawing.text import HEADING, Face
from beetle_kiosk.engine.actions import MENU

ARROWS = {"←": -1, "→": 1}
RUB_OUT = "⌫"
"""Drawn, as neither typeface is sure to have them."""


def put_button(
    region: Region, box: Box, action: str, label: str, ground: Colour = PAPER, main: bool = False
) -> None:
    """Put a labelled button, with its target. `main` marks the one that goes on."""
    region.put(box, _button, label, main, region.unit, ground=ground)
    region.target(box, action, room=box)


def button_face(canvas: Canvas, unit: float, fill: Colour = CARD) -> Box:
    """A raised key that fills the canvas. Returns the room on it."""
    box, depth = canvas.box.inset(max(1, 2 * unit)), max(2, round(2.5 * unit))
    canvas.plate(box, mix(GOLD, INK, 0.45), 7 * unit)
    top = box.cut_bottom(depth)[1]
    canvas.panel(top, fill, GOLD, unit, 7 * unit)
    return top.inset(3 * unit, unit)


def big_button(canvas: Canvas, box: Box | None = None) -> None:
    """Draw the big button, red in a brass ring, in the largest square that the box holds."""
    box = box or canvas.box
    ring = box.middle(*[min(box.size)] * 2)
    canvas.panel(ring, GOLD, mix(GOLD, INK, 0.5), ring.w / 30, ring.w / 2)
    cap = ring.inset(ring.w / 9)
    canvas.panel(cap, RED, mix(RED, INK, 0.5), ring.w / 30, ring.w / 2)
    shine = cap.middle(cap.w * 0.5, cap.h * 0.26).moved(0, -cap.h * 0.24)
    canvas.plate(shine, mix(RED, CARD, 0.35), shine.h / 2)


def prompt_beside(canvas: Canvas, box: Box, words: str, face: Face, size: float) -> Box:
    """Write a prompt, with room for a round sign before it. Returns that room."""
    side = min(box.h, size * 2.2)
    wide = canvas.fit(box.cut_left(side * 1.2)[1], words, face, size, lines=2).box.w
    sign, rest = box.middle(wide + side * 1.2 + size, box.h).cut_left(side * 1.2)
    canvas.text(rest, words, face, size, lines=2)
    return sign.middle(side, side)


def press_prompt(
    canvas: Canvas, words: str, face: Face, size: float, pictured: bool, box: Box | None = None
) -> None:
    """Words that ask for a press and, if it is to be `pictured`, the button that they mean."""
    box = box or canvas.box
    if pictured and words:
        big_button(canvas, prompt_beside(canvas, box, words, face, size))
    else:
        canvas.text(box, words, face, size, lines=2)


def arrow(canvas: Canvas, box: Box, way: int, reach: float, colour: Colour) -> None:
    x, y = box.centre
    back = x - way * reach * 0.7
    canvas.shape([(x + way * reach, y), (back, y - reach), (back, y + reach)], colour)


def menu_button_side(region: Region) -> int:
    return round(max(20, 17 * region.unit))


def show_menu_button(region: Region) -> None:
    """Show the menu's button: three small bars in the top left corner, over whatever is there."""
    side = menu_button_side(region)
    corner = region.box.cut_left(side)[0].cut_top(side)[0]
    region.show(Tile(_bars, (), corner.size, region.medium, CLOTH), corner.x, corner.y)
    region.targets.append(Target(MENU.name, region.look.menu_corner))


def _button(canvas: Canvas, label: str, main: bool, unit: float) -> None:
    room, ink = button_face(canvas, unit, GREEN if main else CARD), CARD if main else INK
    size = min(room.h * 0.62, (30 if len(label) == 1 else 20) * unit)
    if way := ARROWS.get(label):
        arrow(canvas, room, way, min(size, 22 * unit) * 0.42, ink)
    elif label == RUB_OUT:
        (x, y), half = room.centre, size * 0.36
        outline = ((-1.5, 0), (-0.6, -1), (1.4, -1), (1.4, 1), (-0.6, 1))
        canvas.shape([(x + across * half, y + down * half) for across, down in outline], ink)
        canvas.text(room.moved(half * 0.3, 0), "×", HEADING, size * 0.8, CARD)
    else:
        canvas.text(room, label, HEADING, size, ink)


def _bars(canvas: Canvas) -> None:
    for row in canvas.box.inset(canvas.box.w / 4.5).rows(1, 1, 1):
        canvas.fill(row.middle(row.w, max(2, row.h / 2.4)), GOLD)

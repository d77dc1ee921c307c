"""The creature as a picture to colour in, with its number on every piece."""

from PIL import Image

from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.drawing.palette import WHITE
from beetle_kiosk.game.rulebook import faces_label
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import artwork
from beetle_kiosk.tools.printing.document import Document
from beetle_kiosk.tools.printing.woodcuts import woodcut

_PIXELS = 1500
Slots = dict[str, Point]
"""Where each piece's number goes, from the corner of the picture."""


def colouring_picture(doc: Document, box: Box, rules: Rules) -> None:
    places, badge = _line_drawing(doc, box, rules)
    side = min(badge * 0.8, 105 if rules.art else 240)
    for part in rules.parts:
        label = faces_label(part)
        wide = side * min(doc.width(label, "display") * 0.66 + 0.4, 2.2)
        for x, y in (places[piece] for piece in part.pieces):
            place = Box.around(box.x + x, box.y + y, side, side)
            if rules.art:
                place = Box.around(*place.centre, max(side, wide), side)
                doc.rect(place, side / 20, side * 0.49)
            doc.text(place, label.replace(",", ", "), "display", side * 0.62, lines=3)


def _line_drawing(doc: Document, box: Box, rules: Rules) -> tuple[Slots, float]:
    """Draw the picture. Returns where the numbers go, and how large they can be."""
    if (art := artwork(rules, 0)) and art.built_in:
        woodcut(doc, box, rules, 0, "thin lines")  # They leave more to colour, and take less ink.
        left, top, zoom = art.centred_in(box.size)
        slots = {piece: at or (0, 0) for piece, at in art.pieces.items()}
        places = {piece: ((x - left) * zoom, (y - top) * zoom) for piece, (x, y) in slots.items()}
        return places, zoom * max(art.view[2:]) * 26 / 300
    scale = _PIXELS / max(box.size)
    size = round(box.w * scale), round(box.h * scale)
    made, canvas = figure(rules, 0, size, E_PAPER), Canvas(size, E_PAPER, WHITE)
    for sprite in made.sprites.values():
        canvas.paste(sprite.outline, sprite.box.x, sprite.box.y)
    if made.labels:
        canvas.paste(made.labels, 0, 0)
    doc.picture(box, canvas.image.convert("L").convert("1", dither=Image.Dither.NONE))
    slots = {piece: sprite.slot for piece, sprite in made.sprites.items()}
    return {piece: (x / scale, y / scale) for piece, (x, y) in slots.items()}, made.badge / scale

"""The creature as a picture to colour in, with its number on every piece."""

from PIL import Image, ImageFilter

from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.palette import WHITE
from beetle_kiosk.game.rulebook import faces_label
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import artwork
from beetle_kiosk.tools.printing.document import Document

_PIXELS = 1500
_INK = 48
"""In the built-in art, only the engraved lines are darker than this."""


def colouring_picture(doc: Document, box: Box, rules: Rules) -> None:
    scale = _PIXELS / max(box.size)
    picture, places, badge = _line_drawing(rules, (round(box.w * scale), round(box.h * scale)))
    doc.picture(box, picture)
    side = min(badge / scale * 0.8, 105 if rules.art else 240)
    for part in rules.parts:
        label = faces_label(part)
        wide = side * min(doc.width(label, "display") * 0.66 + 0.4, 2.2)
        for x, y in (places[piece] for piece in part.pieces):
            place = Box.around(box.x + x / scale, box.y + y / scale, side, side)
            if rules.art:
                place = Box.around(*place.centre, max(side, wide), side)
                doc.rect(place, side / 20, side * 0.49)
            doc.text(place, label.replace(",", ", "), "display", side * 0.62, lines=3)


def _line_drawing(rules: Rules, size: Size) -> tuple[Image.Image, dict[str, Point], float]:
    """The picture, where each piece's number goes, and how large a number can be."""
    art = artwork(rules, 0)
    engraved = bool(art and art.built_in)
    medium = COLOUR_DISPLAY if engraved else E_PAPER
    made, canvas = figure(rules, 0, size, medium), Canvas(size, medium, WHITE)
    for sprite in made.sprites.values():
        canvas.paste(sprite.ink if engraved else sprite.outline, sprite.box.x, sprite.box.y)
    if made.labels:
        canvas.paste(made.labels, 0, 0)
    grey = canvas.image.convert("L")
    # Thinner lines leave more to colour, and take less ink.
    grey = grey.filter(ImageFilter.MaxFilter(3)) if engraved else grey
    picture = grey.point([0] * _INK + [255] * (256 - _INK), "1")
    return picture, {piece: sprite.slot for piece, sprite in made.sprites.items()}, made.badge

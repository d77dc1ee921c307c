"""The built-in art as paths, which are sharper than a picture, and far quicker to make."""

from typing import Literal
from xml.etree.ElementTree import Element

from PIL import ImageColor

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.palette import WHITE, Colour
from beetle_kiosk.game.recipe import Looks, recipe_of
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.hybrids import art_by_piece
from beetle_kiosk.media.pieces import Pieces
from beetle_kiosk.media.svg import Drawing
from beetle_kiosk.tools.printing.document import BLACK, Document

Tone = Literal["colour", "engraving", "lines", "thin lines"]
"""As it was painted; in black and white; or with only its lines, to be coloured in."""

_INK = 48
"""Only the engraved lines are darker than this."""


def is_woodcut(rules: Rules, looks: Looks) -> bool:
    """Whether all of a creature is built-in art, with no strokes or crayon."""
    if (recipe := recipe_of(looks)).sketches or recipe.skin:
        return False
    return any(art.built_in for _, art in art_by_piece(rules, recipe, colour=True))


def woodcut(doc: Document, box: Box, rules: Rules, looks: Looks, tone: Tone) -> None:
    """Draw a whole creature that `is_woodcut`, as large as fits."""
    for piece, art in art_by_piece(rules, recipe_of(looks), colour=True):
        pieces = art.source
        assert isinstance(pieces, Pieces)
        left, top, zoom = art.centred_in(box.size)
        to = complex(box.x, box.y) + zoom * (pieces.to - complex(left, top))
        with doc.transformed(zoom * pieces.by, to):
            for element in pieces.elements[piece]:
                doc.repeated(_draw, element, pieces.drawing, tone)


def _draw(doc: Document, piece: Element, drawing: Drawing, tone: Tone) -> None:
    """The workshop writes a piece as paths and clipped groups of paths, which inherit its paint."""
    clips = {f"url(#{each.get('id')})": each[0].attrib["d"] for each in drawing.all("clipPath")}
    for child in piece:
        if child.tag == "path":
            _path(doc, piece.attrib | child.attrib, tone)
            continue
        with doc.clipped(clips[child.attrib["clip-path"]]):
            for each in child:
                _path(doc, piece.attrib | each.attrib, tone)


def _path(doc: Document, given: dict[str, str], tone: Tone) -> None:
    fill, ink = _colour(given["fill"], tone), _colour(given["stroke"], tone)
    if tone == "engraving" and "class" in given:
        fill = BLACK if given["class"] == "shade" else WHITE
    line = float(given["stroke-width"]) - 0.7 * (tone == "thin lines")
    doc.path(given["d"], fill, ink, max(0, line))


def _colour(name: str, tone: Tone) -> Colour | None:
    if name == "none":
        return None
    red, green, blue, *_ = ImageColor.getrgb(name)
    if tone == "colour":
        return red, green, blue
    return BLACK if max(red, green, blue) < _INK else WHITE

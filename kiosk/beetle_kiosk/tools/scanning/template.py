"""A creature as it is printed to be coloured: each piece's shape and its lines."""

from dataclasses import dataclass
from math import ceil, floor
from pathlib import PurePath

from PIL import Image, ImageChops, ImageFilter

from beetle_kiosk.creatures.faint import inside
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import Artwork, artwork
from beetle_kiosk.media.pictures import on_white
from beetle_kiosk.media.svg import ViewBox
from beetle_kiosk.tools.scanning.sheet import PICTURE

_ENGRAVED = [min(255, max(0, (48 - level) * 255 // 14)) for level in range(256)]
"""In the built-in art, only the engraved lines are this dark."""


@dataclass(frozen=True)
class TemplatePiece:
    """One piece's place on the sheet, with masks of its shape and its printed lines."""

    box: Box
    shape: Image.Image
    lines: Image.Image


@dataclass(frozen=True)
class Template:
    """The sheet's whole picture box, in pixels."""

    art: Artwork
    size: Size
    view: ViewBox
    """That box in the art's units."""
    pieces: dict[str, TemplatePiece]
    """In painting order."""

    @classmethod
    def of(cls, rules: Rules, seat: int, per_mm: int) -> "Template":
        if not (art := artwork(rules, seat)):
            lost = f"cannot read {PurePath(rules.art).name}" if rules.art else "has no art"
            raise BeetleError(f"{rules.name} {lost}, so there is no creature to colour.")
        size = PICTURE.w * per_mm // 10, PICTURE.h * per_mm // 10
        left, top, zoom = art.centred_in(size)
        view = left, top, size[0] / zoom, size[1] / zoom
        pieces = {name: _piece(art, name, view, size, per_mm) for name in art.pieces}
        return cls(art, size, view, pieces)

    def in_units(self, box: Box) -> ViewBox:
        return _in_units(box, self.view, self.size)

    def lines(self) -> Image.Image:
        """All the ink that shows."""
        ink = Image.new("L", self.size)
        for piece in self.pieces.values():
            ink.paste(piece.lines, piece.box.corners, piece.shape)
        return ink

    def shape(self) -> Image.Image:
        shape = Image.new("L", self.size)
        for piece in self.pieces.values():
            shape.paste(255, piece.box.corners, piece.shape)
        return shape


def _in_units(box: Box, view: ViewBox, size: Size) -> ViewBox:
    step = view[2] / size[0]
    return view[0] + box.x * step, view[1] + box.y * step, box.w * step, box.h * step


def _piece(art: Artwork, name: str, view: ViewBox, size: Size, per_mm: int) -> TemplatePiece:
    zoom, (x, y, w, h) = size[0] / view[2], art.bounds(name)
    corner = floor((x - view[0]) * zoom), floor((y - view[1]) * zoom)
    box = Box(*corner, ceil(w * zoom), ceil(h * zoom)).inset(-2 * per_mm)
    drawn = art.draw([name], _in_units(box, view, size), box.size)
    shape = drawn.getchannel("A")
    if art.built_in:
        return TemplatePiece(box, shape, drawn.convert("L").point(_ENGRAVED))
    return TemplatePiece(box, *_traced(drawn, per_mm))


def _traced(drawn: Image.Image, per_mm: int) -> tuple[Image.Image, Image.Image]:
    """A user's piece, painted or only outlined, as a shape with lines where its colour changes."""
    shape = inside(drawn.getchannel("A"), per_mm / 2)
    flat = on_white(drawn)
    soft = ImageFilter.GaussianBlur(per_mm / 4)
    # Darker than what is round it: a stroke, or the dark side of an edge.
    darker = ImageChops.subtract(flat.filter(ImageFilter.BoxBlur(per_mm)), flat).convert("L")
    rim = shape.filter(ImageFilter.BoxBlur(per_mm)).point(lambda level: 255 * (level < 235))
    lines = ImageChops.lighter(darker.point(lambda level: 255 * (level > 9)), rim)
    crisp = [min(255, max(0, (level - 96) * 4)) for level in range(256)]
    return shape.filter(soft).point(crisp), lines.filter(soft).point(crisp)

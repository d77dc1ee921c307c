"""Cut each piece's colouring out of a photo, and make an SVG of the pieces."""

from base64 import b64encode
from io import BytesIO
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from PIL import Image

from beetle_kiosk.drawing.palette import INK
from beetle_kiosk.tools.scanning.flattening import PER_MM, flattened
from beetle_kiosk.tools.scanning.locating import Located
from beetle_kiosk.tools.scanning.pixels import levels, near, picture, spread
from beetle_kiosk.tools.scanning.template import Template, TemplatePiece


def cut_out(photo: Image.Image, found: Located) -> bytes:
    template = Template.of(found.rules, found.seat, PER_MM)
    flat = flattened(photo, found, template)
    covered, pieces = Image.new("L", template.size), {}
    for name, piece in reversed(template.pieces.items()):
        place = piece.box.moved(*flat.shifts.get(name, (0, 0)))
        pieces[name] = _coloured(
            piece, flat.image.crop(place.corners), covered.crop(piece.box.corners)
        )
        covered.paste(255, piece.box.corners, piece.shape)
    return _svg(template, pieces, PurePath(found.rules.art or "").name)


def _coloured(piece: TemplatePiece, photo: Image.Image, covered: Image.Image) -> Image.Image:
    """A piece's own crayon under clean lines. Where another piece lay, the crayon is spread.

    So a head has no eyes until they are rolled, and no pixel from outside the piece is kept.
    """
    colours = levels(photo)
    showing = (np.asarray(piece.shape) > 250) & ~near(covered, PER_MM / 2)
    between = showing & ~near(piece.lines, 1)
    clear = showing & ~near(piece.lines, PER_MM * 0.7)
    # Beside a line, a pixel that is darker than the crayon round it is that line's blur.
    around = spread(colours, np.maximum(clear, between * np.float32(0.002)))
    clean = clear | (between & (colours.max(axis=2) > 0.9 * around.max(axis=2)))
    image = picture(spread(colours, clean))
    image.paste(INK, mask=piece.lines)
    image.putalpha(piece.shape)
    cut = Image.new("RGBA", image.size, (*INK, 0))
    cut.paste(image, mask=piece.shape.point(lambda level: 255 * (level > 0)))
    return cut


def _svg(template: Template, pieces: dict[str, Image.Image], art: str) -> bytes:
    view = " ".join(f"{each:g}" for each in template.art.view)
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "viewBox": view, "data-art": art})
    for name, piece in template.pieces.items():
        group = SubElement(root, "g", id=name)
        if slot := template.art.pieces[name]:
            group.set("data-slot", f"{slot[0]:g} {slot[1]:g}")
        pieces[name].save(file := BytesIO(), "WEBP", quality=85, method=2)
        place = zip(("x", "y", "width", "height"), template.in_units(piece.box), strict=True)
        link = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
        SubElement(group, "image", {key: f"{value:g}" for key, value in place}, href=link)
    return bytes(tostring(root, encoding="utf-8"))

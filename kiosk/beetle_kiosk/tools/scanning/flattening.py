"""Make a photo of a sheet look like a scan of it: straight, evenly lit, and each piece found."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.tools.scanning.lighting import lighting
from beetle_kiosk.tools.scanning.locating import Located, homography, project
from beetle_kiosk.tools.scanning.pixels import best_shift, levels, near, picture, warped
from beetle_kiosk.tools.scanning.sheet import PICTURE
from beetle_kiosk.tools.scanning.template import Template

PER_MM = 6
_FOUND = 0.3
"""The least correlation of a piece's printed lines with the photo, for it to be there."""
_TO_SHEET = np.array([[10 / PER_MM, 0, PICTURE.x], [0, 10 / PER_MM, PICTURE.y], [0, 0, 1]])


@dataclass(frozen=True)
class Flattened:
    """The picture on a photographed sheet, straight and evenly lit."""

    image: Image.Image
    """It lies over the template."""
    shifts: dict[str, tuple[int, int]]
    """How far from its place each piece is, since paper curls. One that is hidden is left out."""


def flattened(photo: Image.Image, found: Located, template: Template) -> Flattened:
    """Straighten and light the photo: first by the markers, and then by the pieces found."""
    lines, first = _detail(template.lines()), homography(found.on_sheet, found.in_photo) @ _TO_SHEET
    shifts = _shifts(warped(photo, first, template.size), template, lines, 6)
    centres = np.array([template.pieces[name].box.centre for name in shifts]).reshape(-1, 2)
    moved = project(first, centres + np.array([*shifts.values()]).reshape(-1, 2))
    on_sheet = project(np.linalg.inv(_TO_SHEET), found.on_sheet)
    better = homography(np.vstack([on_sheet, centres]), np.vstack([found.in_photo, moved]))
    image, shape = warped(photo, better, template.size), template.shape()
    in_photo = np.asarray(warped(Image.new("L", photo.size, 255), better, template.size))
    if (in_photo[np.asarray(shape) > 0] == 0).mean() > 0.01:
        raise BeetleError("Some of the picture is cut off", "take the whole sheet.")
    shifts = _shifts(image, template, lines, 3)
    if len(shifts) < len(template.pieces) / 2:
        raise BeetleError(
            "The picture on that sheet cannot be made out",
            "take it again, flat and sharp, with nothing lying on it.",
        )
    light = lighting(photo, better @ np.linalg.inv(_TO_SHEET), shape)
    return Flattened(
        picture(np.divide(np.asarray(image), light.clip(16), dtype=np.float32)), shifts
    )


def _detail(ink: Image.Image) -> Image.Image:
    """A half-size map of how much more ink there is than nearby. None is level 0."""
    small = ink.reduce(2)
    fine, broad = (levels(small.filter(ImageFilter.GaussianBlur(reach))) for reach in (1, 5))
    return Image.fromarray(fine - broad)


def _shifts(
    image: Image.Image, template: Template, lines: Image.Image, millimetres: int
) -> dict[str, tuple[int, int]]:
    """Slide each piece's lines on to the photo's."""
    # Crayon is bright in at least one channel, and ink is dark in all three.
    dark = _detail(Image.fromarray(255 - np.asarray(image).max(axis=2)))
    reach, shifts = millimetres * PER_MM // 2, {}
    for name, piece in template.pieces.items():
        box = Box(*(each // 2 for each in piece.box))
        own = near(piece.shape.resize(box.size), PER_MM / 2)
        wanted = np.asarray(lines.crop(box.corners)) * own
        x, y, score = best_shift(wanted, np.asarray(dark.crop(box.inset(-reach).corners)), reach)
        if score > _FOUND:
            shifts[name] = 2 * x, 2 * y
    return shifts

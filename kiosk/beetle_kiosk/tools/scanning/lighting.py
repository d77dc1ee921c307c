"""Judge how a sheet was lit from its bare paper, so that tint and shadows can be taken out."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.tools.scanning.pixels import Levels, Mask, levels, picture, spread, warped
from beetle_kiosk.tools.scanning.sheet import FRAME, MARKERS, PICTURE

_CELL = 30
_SAMPLES = 6
_PAGE = FRAME.inset(-2 * _CELL)
_CELLS = _PAGE.w // _CELL, _PAGE.h // _CELL
_DEEPEST_SHADOW = 0.3


def lighting(photo: Image.Image, to_photo: NDArray[np.float64], shape: Image.Image) -> Levels:
    """The colour, from 0 to 255, that bare paper would have at each pixel of the creature's box."""
    step = _CELL / _SAMPLES
    to_sheet = np.array([[step, 0, _PAGE.x], [0, step, _PAGE.y], [0, 0, 1]])
    size = _CELLS[0] * _SAMPLES, _CELLS[1] * _SAMPLES
    cells = levels(warped(photo, to_photo @ to_sheet, size).reduce(_SAMPLES))
    creature, (left, top, right, bottom) = Image.new("L", _CELLS), _in_cells(PICTURE)
    small = shape.resize((round(right - left), round(bottom - top)), Image.Resampling.BILINEAR)
    creature.paste(small, (round(left), round(top)))
    light = picture(spread(cells, _is_paper(cells, np.asarray(creature) == 0)))
    fitted = light.resize(shape.size, Image.Resampling.BILINEAR, _in_cells(PICTURE))
    return np.asarray(fitted, np.float32)


def _is_paper(cells: Levels, bare: Mask) -> Mask:
    """A mask of bare paper: of the hue round the markers, and no darker than what is beside it.

    A child may have coloured in the whole background, so the commonest colour is no guide.
    """
    brightness = np.maximum(cells.mean(axis=2), 0.02)
    hue, corners = cells / brightness[..., None], np.zeros_like(bare)
    for marker in MARKERS:
        left, top, right, bottom = map(round, _in_cells(marker.inset(-2 * _CELL)))
        corners[top:bottom, left:right] = True
    white = corners & (brightness >= np.percentile(brightness[corners], 60))
    plain = bare & (np.abs(hue - np.median(hue[white], axis=0)).max(axis=2) < 0.09)
    plain &= brightness > _DEEPEST_SHADOW * np.median(brightness[white])
    beside = levels(picture(brightness * plain).filter(ImageFilter.MaxFilter(3)))
    return np.asarray(plain & (brightness > 0.85 * beside))


def _in_cells(box: Box) -> tuple[float, float, float, float]:
    left, top, right, bottom = (each / _CELL for each in box.moved(-_PAGE.x, -_PAGE.y).corners)
    return left, top, right, bottom

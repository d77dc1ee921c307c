"""Find a colouring sheet in a photo by its markers, and say what to do if there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.tools.scanning import sheet
from beetle_kiosk.tools.scanning.sheet import MARKERS, Marker

Points = NDArray[np.float64]
"""A row of x and y for each."""

_SHARP = 0.5
"""The least share of a sharp photo's contrast that its best edges cross in two pixels."""
_LEAST_CONTRAST = 70
_FLAT = 0.25
"""How far a marker's corner may be from where a flat sheet would have it, in markers."""


@dataclass(frozen=True)
class Located:
    """Which sheet it is, with the same points on the sheet and in the photo."""

    rules: Rules
    seat: int
    on_sheet: Points
    in_photo: Points


def locate(photo: Image.Image, own_rules: Sequence[Rules]) -> Located:
    grey = photo.convert("L")
    seen: dict[Marker, Points] = {}
    for marker, corners in _markers(grey):
        if np.abs(seen.setdefault(marker, corners) - corners).mean() > _side(corners) * 2:
            raise _several()
    sheets = {each._replace(corner=0) for each in seen}
    whole = [each for each in sheets if len(_corners_seen(each, seen)) >= 3]
    if len(whole) != 1:
        raise _several() if whole else _no_sheet(grey, bool(seen))
    if (first := whole[0]).version != sheet.VERSION:
        raise BeetleError("That sheet is from another version of Beetle", "print a new one.")
    if not (rules := sheet.rules_of(first, own_rules)):
        raise BeetleError(
            "That sheet is of a creature from someone's own rules",
            "name their file with --rules.",
        )
    found = _corners_seen(first, seen)
    boxes = [MARKERS[corner].corners for corner in found]
    on_sheet = np.array([((x, y), (r, y), (r, b), (x, b)) for x, y, r, b in boxes], float)
    in_photo = _in_order(np.array([*found.values()]), on_sheet)
    located = Located(rules, first.seat, on_sheet.reshape(-1, 2), in_photo)
    flat = project(homography(located.on_sheet, located.in_photo), located.on_sheet)
    if np.abs(flat - located.in_photo).max() > _FLAT * max(map(_side, found.values())):
        raise BeetleError("That sheet is not flat", "smooth it out, alone, and take it again.")
    return located


def homography(source: Points, target: Points) -> NDArray[np.float64]:
    """The perspective that best takes the one to the other."""
    (x, y), (u, v) = source.T / 1000, target.T / 1000
    one, nil = np.ones_like(x), np.zeros_like(x)
    across = np.column_stack([x, y, one, nil, nil, nil, -x * u, -y * u])
    down = np.column_stack([nil, nil, nil, x, y, one, -x * v, -y * v])
    fit = np.linalg.lstsq(np.vstack([across, down]), np.concatenate([u, v]), rcond=None)[0]
    scale = np.diag([1000.0, 1000.0, 1.0])
    return np.asarray(scale @ np.append(fit, 1).reshape(3, 3) @ np.linalg.inv(scale))


def project(matrix: NDArray[np.float64], points: Points) -> Points:
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _markers(grey: Image.Image) -> Iterator[tuple[Marker, Points]]:
    """Yield each marker in the photo with its corners, trying harder until there are four."""
    seen: set[Marker] = set()
    for side, turn in ((1300, 0), (2600, 0), (1800, 45), (900, 0), (1800, 20), (1800, 70)):
        small = ImageOps.contain(grey, (side, side), Image.Resampling.BILINEAR)
        sharp = small.filter(ImageFilter.UnsharpMask(side / 500, 120, 0))
        turned = sharp.rotate(turn, Image.Resampling.BILINEAR, expand=True)
        back = np.exp(1j * np.radians(turn)) * grey.width / small.width
        codes = zxingcpp.read_barcodes(
            turned, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.DataMatrix), try_invert=False
        )
        for code in codes:
            if marker := Marker.read(code.text):
                at = code.position
                ends = at.top_left, at.top_right, at.bottom_right, at.bottom_left
                points = np.array([complex(end.x + 0.5, end.y + 0.5) for end in ends])
                points = (points - complex(*turned.size) / 2) * back + complex(*grey.size) / 2
                seen.add(marker)
                yield marker, np.column_stack([points.real, points.imag])
        if len(seen) >= len(MARKERS):
            return


def _in_order(in_photo: Points, on_sheet: Points) -> Points:
    """Each marker's corners, in the sheet's order. In a mirrored photo they come in another."""
    centres = on_sheet.mean(axis=1), in_photo.mean(axis=1)
    source, target = (each - each.mean(axis=0) for each in centres)
    turn = np.linalg.lstsq(source, target, rcond=None)[0]
    expected = (on_sheet - centres[0][:, None]) @ turn + centres[1][:, None]
    nearest = np.linalg.norm(expected[:, :, None] - in_photo[:, None], axis=3).argmin(axis=2)
    return np.vstack([corners[order] for corners, order in zip(in_photo, nearest, strict=True)])


def _corners_seen(first: Marker, seen: dict[Marker, Points]) -> dict[int, Points]:
    return {each.corner: at for each, at in seen.items() if each._replace(corner=0) == first}


def _side(corners: Points) -> float:
    return float(np.linalg.norm(corners[0] - corners[2]) / np.sqrt(2))


def _several() -> BeetleError:
    return BeetleError("That photo has more than one sheet in it", "take one at a time.")


def _no_sheet(grey: Image.Image, some_seen: bool) -> BeetleError:
    levels = np.asarray(ImageOps.contain(grey, (800, 800), Image.Resampling.BOX), np.float32)
    contrast = np.ptp(np.percentile(levels, (1, 99)))
    if contrast > _LEAST_CONTRAST and min(levels.shape) > 2:
        steps = np.hypot(levels[2:, 1:-1] - levels[:-2, 1:-1], levels[1:-1, 2:] - levels[1:-1, :-2])
        if np.percentile(steps, 99.9) < _SHARP * contrast:
            return BeetleError(
                "That photo is too blurred to find a sheet in",
                "hold still, in good light, with all four corner squares showing.",
            )
    if some_seen:
        return BeetleError(
            "Some of the sheet's corners cannot be read",
            "take it close and sharp, with all four corner squares showing.",
        )
    return BeetleError(
        "No colouring sheet can be seen in that photo",
        "use one of Beetle's colouring sheets, and show its four corner squares.",
    )

"""The few sizes at which pictures are drawn, so that devices share them. A page scales its own."""

from math import ceil, log, sqrt
from typing import Annotated

import msgspec

from beetle_kiosk.drawing.look import FINGER, Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY

SHAPES, UPRIGHT_PHONE_SHAPES = (1.1, 1.3, 1.5, 1.75, 2.1), (1.1, 1.3, 1.5, 2.1)
"""The long side over the short. Most upright phones get 1.5, which a hall then draws once."""
PHONE, LARGE = 820_000, 1_750_000
"""In pixels."""
_MOST_PHONE_AREA = 430_000  # In CSS pixels.

Length = Annotated[int, msgspec.Meta(ge=100, le=20_000)]


class Room(msgspec.Struct, frozen=True, tag="room"):
    """The space that a page has for the picture, in CSS pixels."""

    w: Length
    h: Length
    still: bool = False
    """Its user has asked for less motion."""

    def look(self) -> Look:
        short, long = sorted((self.w, self.h))
        small = short * long <= _MOST_PHONE_AREA
        shapes = UPRIGHT_PHONE_SHAPES if small and self.w < self.h else SHAPES
        shape = min(shapes, key=lambda each: abs(log(each * short / long)))
        side = sqrt((PHONE if small else LARGE) / shape)
        across, down = round(side * shape), round(side)
        size = (across, down) if self.w >= self.h else (down, across)
        fineness = max(size[0] / self.w, size[1] / self.h)
        # In steps, or each model of phone would need a menu of its own.
        return Look(size, COLOUR_DISPLAY, touch=True, finger=4 * ceil(FINGER * fineness / 4))

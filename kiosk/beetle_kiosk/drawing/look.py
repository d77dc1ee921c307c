"""What kind of screen a picture is for."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Literal

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.medium import Medium

FINGER = 44
"""The least size of anything that is to be touched, in the pixels of an ordinary monitor."""


@dataclass(frozen=True)
class Look:
    """All that a screen decides about a picture."""

    size: tuple[int, int]
    """The screen's own, however the picture is turned."""
    medium: Medium
    layout: Literal["wall", "table"] = "wall"
    rotate: int = 0
    """Degrees clockwise: 0, 90, 180 or 270."""
    touch: bool = False
    """Whether it can be clicked or touched, so that buttons must be large enough for a finger."""
    menu_button: bool = False
    """Whether the picture itself must have a way into the menu."""
    big_button: bool = False
    """Whether prompts picture the big button, as the screen has none of its own."""
    finger: int = FINGER
    """That least size in the picture's pixels, which are much finer on a phone."""

    @cached_property
    def unit(self) -> float:
        """One pixel of an 800 by 480 screen. Small screens get a little more than their share."""
        short, long = sorted(self.size)
        unit = min(sqrt(short * long / (800 * 480)), short / 440)
        return unit if unit >= 1 else unit**0.8

    @property
    def menu_corner(self) -> Box:
        """Where on the screen a tap opens the menu: the picture's top left, if anywhere."""
        side = max(self.finger, round(34 * self.unit)) * self.menu_button
        across, down = self.rotate in (90, 180), self.rotate in (180, 270)
        return Box((self.size[0] - side) * across, (self.size[1] - side) * down, side, side)

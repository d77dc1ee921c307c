"""Double taps. People make them out of habit, and a finger or a clicker bounces."""

from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from beetle_hardware.inputs import Event
from beetle_kiosk.engine.actions import InputAction

SECONDS = 0.3
KEY_SECONDS = 0.2  # Nobody doubles a key out of habit, and some mean to press it quickly.
PIXELS = 30

Point = tuple[int, int]


@dataclass(frozen=True)
class Tapped(Event):
    """A click or a finger on one of the picture's actions."""

    action: str
    point: Point


@dataclass(frozen=True)
class Delayed(Event):
    """A page's input, and the seconds that it took to come. Poor Wi-Fi can part a double tap."""

    event: Event
    seconds: float


class Click(NamedTuple):
    """One use of a control: a place on the picture, or else a button or a key."""

    time: float = -inf
    control: Point | Event | None = None
    action: InputAction = InputAction("")
    seconds: float = SECONDS

    def doubles(self, first: "Click") -> bool:
        """Whether it is the second half of a double tap, and so was not meant.

        It would take the next player's turn, or hit whatever the first half put under the finger.
        """
        again = self.action.repeats and self.action.name == first.action.name
        if again or (self.action.text and first.action.text):
            return False
        if isinstance(self.control, tuple) and isinstance(first.control, tuple):
            same = dist(self.control, first.control) < PIXELS
        else:
            same = self.control == first.control
        return same and self.time - first.time < self.seconds


NO_CLICK = Click()
"""Nothing doubles it."""

"""The way into set-up for a kiosk with one button: five quick presses, three times over.

It is made of presses alone, since a hold means Junior or a jam, and some USB buttons cannot be
held. It counts only just after switching on, which visitors are not there to do.
"""

from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Key, Pressed
from beetle_kiosk.engine.actions import BIG, ROLL
from beetle_kiosk.engine.clicks import Tapped
from beetle_kiosk.engine.events import Event
from beetle_kiosk.engine.state import NEVER

KNOCKED = "set-up"
"""The action that it stands for."""
PATTERN = (5, 5, 5)
LISTENS_FOR = 60.0
BOUNCE, QUICK, PAUSE = 0.08, 0.8, 1.5
"""Seconds between presses. A gap between QUICK and PAUSE is someone playing, and spoils it."""


@dataclass(frozen=True)
class Knock:
    """The latest runs of presses."""

    until: float
    runs: tuple[int, ...] = ()
    last: float = -NEVER

    @property
    def deadline(self) -> float:
        """When the pattern will be whole, unless there is another press."""
        return self.last + PAUSE if self.runs == PATTERN else NEVER

    def hearing(self, event: Event, time: float) -> "Knock | None":
        """None once it is too late."""
        if time > self.until:
            return None
        if not _is_press(event) or (gap := time - self.last) < BOUNCE:
            return self
        if gap >= PAUSE:
            return replace(self, runs=(*self.runs, 1)[-len(PATTERN) :], last=time)
        runs = (*self.runs[:-1], self.runs[-1] + 1) if gap <= QUICK and self.runs else ()
        return replace(self, runs=runs, last=time)


def _is_press(event: Event) -> bool:
    match event:
        case Pressed(name) | Tapped(name) | Chosen(name):
            return name == BIG
    return isinstance(event, Key) and event.position in ROLL.keys

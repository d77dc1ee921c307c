"""Which presses count: the cool-down, the release in between, and a jam."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from beetle_kiosk.engine.actions import ORGANISER
from beetle_kiosk.engine.state import NEVER

CHATTER = 0.05  # A worn switch can close again as it is let go.
JAM = 10.0


@dataclass(frozen=True)
class ButtonStates:
    """Which buttons are down, cooling or jammed."""

    down_since: Mapping[str, float] = field(default_factory=dict)
    cooling_until: Mapping[str, float] = field(default_factory=dict)
    jammed: frozenset[str] = frozenset()

    def ready(self, button: str) -> bool:
        return button not in self.down_since and button not in self.cooling_until

    def down(self, button: str, time: float) -> "ButtonStates":
        return ButtonStates({button: time, **self.down_since}, self.cooling_until, self.jammed)

    def up(self, button: str, settled_at: float) -> "ButtonStates":
        others = {name: since for name, since in self.down_since.items() if name != button}
        released = ButtonStates(others, self.cooling_until, self.jammed - {button})
        return released.cooling(button, settled_at)

    def cooling(self, button: str, until: float) -> "ButtonStates":
        until = max(until, self.cooling_until.get(button, until))
        return ButtonStates(self.down_since, {**self.cooling_until, button: until}, self.jammed)

    def at(self, time: float) -> "ButtonStates":
        if time < self.deadline:
            return self
        cooling = {name: until for name, until in self.cooling_until.items() if until > time}
        jammed = frozenset(name for name, since in self.down_since.items() if since + JAM <= time)
        return ButtonStates(self.down_since, cooling, jammed)

    @cached_property
    def deadline(self) -> float:
        """When a cool-down next ends, or a button that is down counts as jammed."""
        jams = (since + JAM for name, since in self.down_since.items() if name not in self.jammed)
        return min([*self.cooling_until.values(), *jams], default=NEVER)


def label(button: str) -> str:
    if button.startswith("seat-"):
        return f"Seat button {button[-1]}"
    return "Organiser's button" if button == ORGANISER else f"{button.capitalize()} button"

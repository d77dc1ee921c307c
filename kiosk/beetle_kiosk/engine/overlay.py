"""The contract of whatever is opened over the game, such as the counters."""

from abc import abstractmethod

from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event
from beetle_kiosk.engine.scene import HasScene
from beetle_kiosk.engine.state import Now

HOLD = 0.8
"""How long the organiser's button is held to choose. Any less is a tap, which moves on."""
IDLE = 60.0

OverlayStep = tuple["Overlay | None", tuple[Effect, ...]]
"""None closes it."""


class Overlay(HasScene):
    """A frozen value that takes all input while it is open. A menu's `Command` can open one."""

    @abstractmethod
    def step(self, event: Event, now: Now) -> OverlayStep:
        """Input is a button Pressed or Released, an action Chosen, or text."""

    @abstractmethod
    def deadline(self) -> float:
        """When it wants a Tick. It should close when it has been left idle."""

    def lamps(self) -> frozenset[str]:
        return frozenset()

    def for_players(self) -> "Overlay":
        """As it opens from the game's own screen, where any child can reach it."""
        return self

"""What every scene can do."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

from beetle_kiosk.engine.actions import ROLL, InputAction


class Scene(ABC):
    """What is on the screen, as a frozen value that any screen can draw or read out."""

    urgent: ClassVar[bool] = False
    """E-paper shows it at once, even when a cleaning refresh is due."""
    resting: ClassVar[bool] = False
    """Nobody is rolling, so e-paper may take its slow, full refresh."""

    @property
    def actions(self) -> tuple[InputAction, ...]:
        """What can be done here, besides pressing a button and opening the menu."""
        return ()

    @property
    def press_label(self) -> str:
        """What a page writes on the big button: what a press does here. Empty for nothing."""
        return ""

    @property
    def press_rolls(self) -> bool:
        """Whether a press is a roll, so that only the game decides how soon the next can be."""
        return self.press_label == ROLL.label

    @property
    def language(self) -> str:
        """The code of the language that its words are in, for a screen reader."""
        return "en"

    @property
    def takes_text(self) -> bool:
        return False

    @property
    def brink(self) -> bool:
        """Whether the next scene may be an urgent one."""
        return False

    @property
    def outlook(self) -> object:
        """What decides the drawing ahead. A browser does that again only when this changes."""
        return self if self.brink or self.resting else type(self)

    @property
    def moment(self) -> object:
        """What the scene's animation is about. It plays again only when this changes."""
        return self

    def seat_numbers(self) -> dict[str, int]:
        """Each player's name in the scene, with the number to show if it cannot be drawn."""
        return {}

    @abstractmethod
    def words(self) -> tuple[str, ...]:
        """All that the picture says, as lines for a terminal or a screen reader."""


class HasScene(ABC):
    """A frozen state that can be on the screen."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @cached_property
    def shown(self) -> Scene:
        """Its scene, made once: most events, such as a release, leave a state as it is."""
        return self.scene()

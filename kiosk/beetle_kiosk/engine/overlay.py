"""The contract of whatever is opened over the game, such as the menu."""

from abc import abstractmethod
from typing import NamedTuple

from beetle_kiosk.engine.actions import NEW
from beetle_kiosk.engine.effects import Choose, Effect
from beetle_kiosk.engine.events import Event
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import HasScene
from beetle_kiosk.engine.settings import GAME_KEYS
from beetle_kiosk.engine.state import ModeState, Now, Step

HOLD = 0.8
"""How long the organiser's button is held to choose. Any less is a tap, which moves on."""
IDLE = 60.0

GameStep = tuple["Game", tuple[Effect, ...]]
OverlayStep = tuple["Overlay | None", "Game", tuple[Effect, ...]]
"""What is open now, if anything, with the game beneath and the effects."""


class Game(NamedTuple):
    """What lies beneath an overlay: the mode's state, and the plan that it plays by."""

    plan: KioskPlan
    state: ModeState

    def after(self, step: Step) -> GameStep:
        """The game once its state has taken this step, in which it may choose settings."""
        (state, effects), plan = step, self.plan
        for effect in effects:
            plan = plan.changed(**effect.choices) if isinstance(effect, Choose) else plan
        return Game(plan, state), effects

    def commanded(self, name: str, plan: KioskPlan, now: Now) -> GameStep:
        """The game after one of the menu's commands, under the plan that was chosen there."""
        game, before = Game(plan, self.state), self.plan.settings
        if step := self.state.chosen(name, plan, now):
            return game.after(step)
        changed = any(getattr(plan.settings, key) != getattr(before, key) for key in GAME_KEYS)
        if name == NEW.name or changed:
            return game.after(self.state.afresh(plan, now))
        return game, ()


class Overlay(HasScene):
    """A frozen value that takes all input while it is open."""

    touched_at: float

    @abstractmethod
    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        """Take an event. Input is a button Pressed or Released, an action Chosen, or text."""

    def deadline(self) -> float:
        """When it wants a Tick. It should close when it has been left idle."""
        return self.touched_at + IDLE

    def lamps(self) -> frozenset[str]:
        return frozenset()

    def shown_plan(self, plan: KioskPlan) -> KioskPlan:
        """The plan for the screen and the speaker to follow while it is open."""
        return plan

"""The two kinds of row that a mode's state can list for the organiser's menu."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.settings import Changes, Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.match import Match


@dataclass(frozen=True)
class Command:
    """A row that does something. A mode's own replaces the menu's of the same name."""

    name: str
    label: str
    about: str
    about_unsaved: str = ""
    """Shown in place of `about` while the disk refuses to save, if that promises to keep a game."""
    effects: tuple[Effect, ...] = ()
    offered: Callable[[KioskPlan, Scene, Match | None], bool] = lambda plan, scene, shelved: True


@dataclass(frozen=True)
class Choice:
    """A row that turns through some values of the settings."""

    label: str
    about: Callable[[KioskPlan], str]
    values: Callable[[KioskPlan], Mapping[str, Changes]]
    """What each value is called, and the settings that make it."""
    other: Callable[[Settings], str] = lambda settings: ""
    """What to call a value from the settings file that the menu does not offer."""

    def current(self, plan: KioskPlan) -> str:
        for name, changes in self.values(plan).items():
            if all(getattr(plan.settings, key) == value for key, value in changes.items()):
                return name
        return self.other(plan.settings)

    def turn(self, plan: KioskPlan, step: int) -> tuple[Changes, str]:
        """The next value that goes with the other settings, and why any before it does not."""
        values, refusal = self.values(plan), ""
        names, current = list(values)[::step], self.current(plan)
        start = names.index(current) + 1 if current in names else 0
        for name in names[start:] + names[:start]:
            try:
                plan.changed(**values[name])
            except BeetleError as error:
                refusal = refusal or str(error)
            else:
                return values[name], refusal
        return {}, refusal


MenuRow = Command | Choice

"""The kinds of row in the organiser's menu, and the rows that modes share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from beetle_kiosk.engine.actions import NEW, ORGANISER
from beetle_kiosk.engine.effects import Quit, Say
from beetle_kiosk.engine.overlay import OverlayStep
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import SETTINGS, Changes, MenuOption, Settings
from beetle_kiosk.engine.state import ModeState, Now
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game import rulebook, words
from beetle_kiosk.overlays.checks import Counters, HandsOn


@dataclass(frozen=True)
class Command:
    """A row that does something. A mode's own replaces the menu's of the same name."""

    name: str
    label: str
    about: str
    does: Callable[[KioskPlan, Now], OverlayStep] = lambda plan, now: (None, ())
    """What follows once the menu has closed. A scene's action of this name opens the same."""
    offered: Callable[[KioskPlan, ModeState, Now], bool] = lambda plan, state, now: True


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


def settings_rows(*keys: str) -> tuple[Choice, ...]:
    """A row for each of these settings that declares one."""
    return tuple(_offered(key, offer) for key in keys if (offer := SETTINGS[key].menu))


def _offered(key: str, offer: MenuOption) -> Choice:
    values = {
        name: each if isinstance(each, dict) else {key: each} for name, each in offer.values.items()
    }
    return Choice(offer.label, lambda plan: offer.about, lambda plan: values, offer.other)


def rules_row(timed: bool = False) -> Choice:
    """With `timed`, it says how many minutes a round takes."""
    return Choice("Rules", lambda plan: _about_rules(plan, timed), _rule_sets)


def _rule_sets(plan: KioskPlan) -> dict[str, Changes]:
    values: dict[str, Changes] = {}
    for source, rules in plan.rule_sets.items():
        values[f"{rules.name} (yours)" if rules.name in values else rules.name] = {"rules": source}
    return values


def _about_rules(plan: KioskPlan, timed: bool) -> str:
    about = f"{plan.rules.about.rstrip('.')}. " if plan.rules.about else ""
    if not rulebook.has_quick_odds(plan.rules):
        return f"{about}It has {words.counted(plan.rules.size, 'piece')}."
    settings = plan.settings
    in_turns = timed and (settings.pace, settings.teams) == ("turns", "none")
    players = len(settings.named) or 4
    return about + rulebook.duration(plan.rules, players if in_turns else None)


NEW_GAME = Command(
    NEW.name, NEW.label, "Start again. The game in play is kept, and can be resumed."
)
NAMES = Command(
    "names",
    "Names",
    "Give the players their names, in seat order.",
    offered=lambda plan, *_: plan.equipment.keyboard,
)
MORE = Command("more", "More…", "Speed, teams, scoring, the screen and the tests.")
"""The rows after it are hidden until it is chosen, but for the ways out."""
COUNTERS = Command(
    "counters", "Counters", "See the counters, and save them as counters.csv.", Counters.open
)
TEST = Command(
    "test",
    "Test",
    "Try the screen, the sound, and each button and lamp.",
    lambda plan, now: (HandsOn(plan.equipment, now.time), ()),
)
POWER_OFF = Command(
    "power-off",
    "Shut down",
    "Blank the screen and switch off, ready for the cupboard.",
    lambda plan, now: (None, (Say(("goodbye",)), Quit(power_off=True))),
    lambda plan, *_: plan.equipment.power_off,
)
QUIT = Command(
    "quit",
    "Quit",
    "Close Beetle. The game in play is kept.",
    lambda plan, now: (None, (Say(()), Quit())),
    lambda plan, *_: plan.equipment.keyboard and not plan.equipment.power_off,
)
CLOSE = Command(  # A pointer has the picture's Back.
    "close",
    "Back to the game",
    "A new choice of game starts it again, with the same players.",
    offered=lambda plan, *_: ORGANISER in plan.equipment.buttons or not plan.equipment.pointer,
)
WAYS_OUT = (POWER_OFF, QUIT, CLOSE)

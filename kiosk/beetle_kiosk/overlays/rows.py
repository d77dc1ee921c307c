"""The rows of the organiser's menu that modes share."""

from beetle_kiosk.engine.actions import NEW, ORGANISER
from beetle_kiosk.engine.effects import Choose, OpenHome, Quit, Say
from beetle_kiosk.engine.knock import KNOCKED
from beetle_kiosk.engine.menu_row import Choice, Command
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import SETTINGS, Changes, MenuOption
from beetle_kiosk.game import rulebook, words


def settings_rows(*keys: str) -> tuple[Choice, ...]:
    """A row for each of these settings that declares one."""
    return tuple(_offered(key, offer) for key in keys if (offer := SETTINGS[key].menu))


def _offered(key: str, offer: MenuOption) -> Choice:
    values = {
        name: each if isinstance(each, dict) else {key: each} for name, each in offer.values.items()
    }
    return Choice(offer.label, lambda plan: offer.about, lambda plan: values, offer.other)


def rules_row(timed: bool = False) -> Choice:
    """The choice of rules. With `timed`, it says how many minutes a round takes."""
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


PUT_ASIDE = "Make room on the disk before you switch off, or what is put aside will be lost."
_LOST = "Make room on the disk first, or what is not saved will be lost."

NEW_GAME = Command(
    NEW.name, NEW.label, "Start again. The game in play is kept, and can be resumed.", PUT_ASIDE
)
COLLECTION = Command(
    "collection",
    "Our beetles",
    "See finished and crayon beetles. Print them, or erase them and the players’ names.",
)
NAMES = Command(
    "names",
    "Names",
    "Give the players their names, in seat order.",
    offered=lambda plan, *_: plan.equipment.keyboard,
)
MORE = Command("more", "More…", "Speed, teams, scoring, the screen, the tests and the mode.")
"""The rows after it are hidden until it is chosen, but for the ways out."""
COUNTERS = Command("counters", "Counters", "See the counters, and save them as counters.csv.")
TEST = Command("test", "Test", "Try the screen, the sound, and each button and lamp.")
MODE = Command(
    "mode",
    "Change mode",
    "Make this a game, a lesson or an exhibit.",
    offered=lambda plan, *_: not plan.equipment.hosting,
)
_MODES = {
    "table": ("Game", "A match round a table."),
    "classroom": ("Lesson", "A lesson in chance, for a class."),
    "exhibit": ("Exhibit", "One button, for passing visitors."),
}
HOME = Command(
    "home",
    "Home page",
    "Open it in the browser, to print, run a drive or change the settings.",
    effects=(OpenHome(),),
    offered=lambda plan, *_: plan.equipment.desktop,
)
SET_UP = Command(
    KNOCKED,
    "Set up from a phone",
    "Show a code to scan, for the Wi-Fi, the date, the settings and the reports.",
    offered=lambda plan, *_: plan.equipment.set_up,
)
POWER_OFF = Command(
    "power-off",
    "Shut down",
    "Blank the screen and switch off, ready for the cupboard.",
    _LOST,
    (Say(("goodbye",)), Quit(power_off=True)),
    lambda plan, *_: plan.equipment.power_off,
)
QUIT = Command(
    "quit",
    "Quit",
    "Close Beetle. The game in play is kept.",
    _LOST,
    (Say(()), Quit()),
    lambda plan, *_: plan.equipment.keyboard and not plan.equipment.power_off,
)
CLOSE = Command(  # A pointer has the picture's Back.
    "close",
    "Back to the game",
    "A new choice of game starts it again, with the same players.",
    offered=lambda plan, *_: ORGANISER in plan.equipment.buttons or not plan.equipment.pointer,
)
WAYS_OUT = (HOME, SET_UP, POWER_OFF, QUIT, CLOSE)


def mode_rows(plan: KioskPlan, unsaved: bool) -> tuple[Command, ...]:
    """A row to stay in this mode, and one to become each of the others."""
    label, _ = _MODES[plan.settings.mode]
    rows = [Command(CLOSE.name, f"Keep the {label.lower()}", "Nothing changes.")]
    for mode, (label, about) in _MODES.items():
        after = _LOST if unsaved else "What is in play is kept."
        if mode == "exhibit" and plan.equipment.touch and ORGANISER not in plan.equipment.buttons:
            # In the label, since a tap chooses a row before its advice can be read.
            label, after = f"{label}, with no menu", "This device cannot change it back."
        if mode != plan.settings.mode:
            effects = Say(()), Choose({"mode": mode}), Quit(mode=mode)
            rows.append(Command(f"mode-{mode}", label, f"{about} {after}", effects=effects))
    return tuple(rows)

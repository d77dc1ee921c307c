"""The settings form: a box for each of `Settings`, in a volunteer's words."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from beetle_kiosk.engine import setting_readers as readers
from beetle_kiosk.engine.settings import SETTINGS, keys_in
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.files.text import KeyFault, parse_toml
from beetle_kiosk.settings.reading import READERS, WORDS
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.tools import own_uploads
from beetle_kiosk.tools.settings_editor import EDITING, Changes, Editor

GROUPS = {
    "": ("rules", "players", "rounds", "layout", "volume"),
    "More about the game": keys_in("game"),
    "The exhibit": ("title", "languages", "gallery", "quiet_hours"),
    "The screen, buttons and sound": keys_in("kiosk", "picture", "file"),
    "As a table at a drive": keys_in("drive"),
    "A kiosk’s wiring": keys_in("pins"),
}
"""A key goes in the first that has it. The state folder is not here, as the page runs on it."""
_WORDING = {
    "rules": ("Rules", ""),
    "players": ("Players", "Names with commas, or how many. Leave it empty to join by pressing."),
    "rounds": ("Rounds in a match", "It is 3 if you leave it empty."),
    "best_of": ("Or best of", "Play until someone has won the most of this many rounds."),
    "first_to": ("Or first to", "Play until someone has this many points."),
    "bonus": ("Bonus", "Extra points for finishing first."),
    "title": ("Title", "The exhibit’s heading, unless its gallery has one."),
    "languages": ("Languages", "Codes with commas, such as cy, en. Built in: en, cy, fr, de, es."),
    "gallery": ("Gallery", "Its words, specimens, colours and logo."),
    "quiet_hours": ("Quiet hours", "No sound between these times, such as 17:00-09:30."),
    "mode": (
        "A kiosk starts as",
        "The home page’s Play, Lesson and Exhibit choose for themselves.",
    ),
    "screen": ("Shown on", "On a laptop, the home page asks each time."),
    "bind": ("Address for tablets", "Leave it empty for every network, at port 8012."),
    "link_key": ("Secret in a tablet’s link", "12 to 40 letters and digits, if you want your own."),
    "emulate": ("Pretend e-paper", "Show the e-paper panel in a window."),
    "buttons": ("Presses come from", ""),
    "cooldown": ("Wait after a press", "Seconds for which a button ignores more presses."),
    "sound_card": ("Sound comes from", "usb, board, hdmi or headphones. Empty takes the best."),
    "partials": ("Quick e-paper changes", "How many come between flashes. The maker advises 5."),
    "drive_key": ("The drive’s key", "From the organiser’s Kiosks page."),
    "drive_host": ("The drive’s address", "Only if the kiosk cannot find it by itself."),
    "button_pin": ("Big button’s pin", "These are all GPIO (BCM) numbers."),
    "lamp_pin": ("Its lamp’s pin", "Type none if it is not fitted."),
    "clock_chip": ("Clock chip", "A DS3231 on GPIO 2 and 3. Restart the kiosk after fitting it."),
    **{f"{n}_pin": (f"E-paper’s {n.upper()} pin", "") for n in ("rst", "dc", "busy", "pwr")},
}
"""Any other key takes the words of its row in the menu, or of its option."""
_CHOICES = {
    "mode": {"table": "A game at a table", "exhibit": "An exhibit", "classroom": "A lesson"},
    "scoring": {"parts": "A point a part", "wins": "A point a round won"},
    "starter": {"": "As usual", "rotate": "The next seat"},
    "buttons": {"keyboard": "A keyboard", "gpio": "A kiosk’s own buttons"},
    "screen": {
        "": "The usual window",
        "window": "A window",
        "fullscreen": "The whole screen",
        "terminal": "A terminal",
        "browser": "A tablet or whiteboard",
        "epd7in5_V2": "7.5″ e-paper",
        "epd7in5_V2_old": "7.5″ e-paper from before September 2023",
        "epd4in2_V2": "4.2″ e-paper",
    },
}


@dataclass(frozen=True)
class Box:
    """One setting on the form. A secret's `value` only says whether there is one."""

    key: str
    label: str
    about: str
    value: str
    choices: Mapping[str, str]
    from_menu: bool
    secret: bool


def boxes(sources: Sources, state: Path, on_pi: bool) -> dict[str, list[Box]]:
    left = sources.in_force()
    if on_pi and not sources.settings().emulate:
        del left["emulate"]
    return {
        title: [_box(key, *left.pop(key), state, on_pi) for key in keys if key in left]
        for title, keys in GROUPS.items()
    }


def save(editor: Editor, form: Mapping[str, str]) -> bool:
    """Save the boxes that were changed, if any were. Another device's changes to the rest stay."""
    with EDITING:
        sources = editor.sources()
        changes, now = changes_in(form, sources), sources.in_force()
        for key in [key for key in changes if f"was-{key}" in form and not SETTINGS[key].secret]:
            box = _box(key, *now[key], editor.state)
            if box.value not in (form[f"was-{key}"], form[key]):
                raise BeetleError(
                    f"{box.label} has just been changed to "
                    f"“{box.choices.get(box.value, box.value) or 'nothing'}” somewhere else, so "
                    "nothing was saved. Save again to use yours."
                )
        if changes:
            editor.save(changes)
        return bool(changes)


def changes_in(form: Mapping[str, str], sources: Sources) -> Changes:
    """What differs from the `was-` values that the form was made with."""
    changes: dict[str, Any] = {}
    for key in (key for keys in GROUPS.values() for key in keys):
        typed = form.get(key, "").strip()
        if form.get(f"forget-{key}") and not typed:
            changes[key] = None
        elif typed if SETTINGS[key].secret else key in form and form[key] != form.get(f"was-{key}"):
            changes[key] = _read(key, typed)
    if changes.keys() & {"scoring", "bonus"}:  # The menu's choice of the pair goes as one.
        changes = {k: sources.menu[k] for k in ("scoring", "bonus") if k in sources.menu} | changes
    return changes


def own_names(state: Path) -> dict[str, dict[str, str]]:
    """What to call each rule set and gallery that has been taken in, by its path."""
    return {
        "rules": {str(each): _rules_name(str(each)) for each in own_uploads.rule_sets(state)},
        "gallery": {
            str(each): f"Ours, added {datetime.fromtimestamp(each.stat().st_mtime):%d %b at %H:%M}"
            for each in own_uploads.galleries(state)
        },
    }


def _read(key: str, typed: str) -> object:
    given: object = typed
    with suppress(BeetleError):  # A list, as the manual prints it for the file.
        given = parse_toml(f"list = {typed}", key)["list"] if typed[:1] == "[" else typed
    try:
        value = READERS[key](key, given) if typed else None
    except BeetleError as error:
        label, cause = _words(key)[0], str(error)
        rest = cause.removeprefix(f"{key} ")
        raise KeyFault(
            key, f"{label}: {cause}" if rest == cause else f"“{label}” {rest}"
        ) from error
    return "none" if typed and value is None else value


def _box(key: str, value: object, source: str, state: Path, on_pi: bool = False) -> Box:
    secret = SETTINGS[key].secret
    text = "set" * bool(value) if secret else _text(value)
    if value is None and source != "default" and READERS[key] is readers.optional_pin:
        text = "none"
    choices = dict(_choices(key, state))
    if on_pi and key == "screen":  # With no desktop, these would leave the kiosk dark.
        choices = {
            k: choices[k] for k in choices if k == text or k not in ("", "window", "terminal")
        }
    if choices and text not in choices:
        choices[text] = _rules_name(text) if key == "rules" else Path(text).name
    return Box(key, *_words(key), text, choices, source == "menu", secret)


def _words(key: str) -> tuple[str, str]:
    if key in _WORDING:
        return _WORDING[key]
    if menu := SETTINGS[key].menu:
        return menu.label, menu.about
    return key.replace("_", " ").capitalize(), SETTINGS[key].help


def _choices(key: str, state: Path) -> Iterator[tuple[str, str]]:
    if key in ("rules", "gallery"):
        built_in = {name: _rules_name(name) for name in BUILT_IN}
        yield from (built_in if key == "rules" else {"": "The built-in one"}).items()
        yield from own_names(state)[key].items()
        return
    menu = SETTINGS[key].menu
    rows = menu.values.items() if menu and key != "table" else ()
    called = {_text(value): label for label, value in rows if not isinstance(value, dict)}
    if READERS[key] is values.flag and not called:
        called = {"false": "No", "true": "Yes"}
    words = {word: word for word in WORDS.get(key, ())}
    named = called | _CHOICES.get(key, {})
    yield from (named | {word: word for word in words if word not in named}).items()


def _rules_name(source: str) -> str:
    with suppress(BeetleError):
        name = load_rules(source).name
        return name if source in BUILT_IN else f"{name} ({Path(source).name})"
    return Path(source).name


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)

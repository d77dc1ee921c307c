"""What a person can do. A scene lists its actions, and every kind of input arrives as one."""

from collections.abc import Sequence
from dataclasses import dataclass

from beetle_hardware.inputs import Key

BIG = "big"
ORGANISER = "organiser"
VOLUME = "volume"
LANGUAGE = "language"
SEAT_KEYS = (("a", "1"), ("l", "2"), ("g", "z", "3"), ("m", "4"), ("q", "5"), ("p", "6"))
"""Each seat's keys, of which the first is shown. By position, so far apart on any keyboard."""


@dataclass(frozen=True)
class InputAction:
    """Something that can be done, by a key, a tap or a typed word."""

    name: str
    """What a state is told, what a drawing gives a box to, and what a terminal can type."""
    label: str = ""
    """Empty for one that only steers, such as moving a cursor."""
    keys: tuple[str, ...] = ()
    """Named as on a US keyboard. A terminal can type these too."""
    text: str = ""
    """What it types, if it is a key on the screen."""
    hint: str = ""
    """What to call its key on the screen."""
    repeats: bool = False
    """Whether two quick taps mean it twice, as on an arrow. Typing always does."""
    photo: bool = False
    """It opens the camera, and arrives as a Photo. Only some equipment has one."""


MENU = InputAction("menu", "Menu", ("escape", "back"))
BACK = InputAction("back", "Back", ("escape", "menu"))
PRESS = InputAction(BIG, "Press")
"""A press on a card that leads to no menu, and so is open to any page."""
KNOCK = InputAction("knock")
"""Set-up can be knocked for, so a page must show its big button."""
NEW = InputAction("new", "New game")
QUIT = InputAction("quit", keys=("exit",))
UP = InputAction("up", keys=("up",), repeats=True)
DOWN = InputAction("down", keys=("down", "tab"), repeats=True)
ROLL = InputAction(BIG, "Roll", ("space", "enter", "pagedown"))


def seat_button(place: int) -> str:
    return f"seat-{place}"


def typing(text: str, label: str = "", *keys: str) -> InputAction:
    """A key of a keyboard on the screen."""
    return InputAction(f"type {text}", label or text, keys, text)


def for_key(actions: Sequence[InputAction], key: Key) -> InputAction | None:
    """A key's action: by the letter that it types, or else by its place, so any layout will do."""
    found = (each for name in (key.letter, key.position) for each in actions if name in each.keys)
    return next(found, None)


def for_line(actions: Sequence[InputAction], line: str) -> InputAction | None:
    word = line.lower() or "enter"
    named = (each for each in actions if word == each.name or word in each.keys)
    return next((each for each in named if not each.text), None)

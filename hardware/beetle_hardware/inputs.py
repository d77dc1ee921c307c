"""The events that buttons, keyboards, pointers and terminals report."""

from collections.abc import Callable
from dataclasses import dataclass


class Event:
    """Something that has happened."""


Post = Callable[[Event], None]
"""Where an adapter sends its events. It only enqueues, so any thread may call it."""


@dataclass(frozen=True)
class Pressed(Event):
    button: str


@dataclass(frozen=True)
class Released(Event):
    button: str


@dataclass(frozen=True)
class Key(Event):
    """A key went down. Repeats, modifiers and Ctrl, Alt or Cmd shortcuts are not reported.

    `position` is what the key is on a US keyboard: a to z, 0 to 9, "-", space, enter, escape,
    tab, backspace, up, down, left, right, pageup or pagedown, or "" for any other key that types.
    `letter` is what the press types on the user's layout, in lower case. Named keys have none.
    """

    position: str
    letter: str = ""


@dataclass(frozen=True)
class Repeating(Event):
    """The last Key is still down, and is one that a USB button may send."""


@dataclass(frozen=True)
class Typed(Event):
    """Text from the keyboard, with its capitals and accents. It follows the Key that typed it."""

    text: str


@dataclass(frozen=True)
class Entered(Event):
    """A line from the terminal, stripped. A bare Enter is an empty line."""

    line: str


@dataclass(frozen=True)
class Chosen(Event):
    """A control on the window's bar was clicked."""

    action: str


@dataclass(frozen=True)
class Clicked(Event):
    """A click or a finger on the picture, in the picture's own pixels."""

    x: int
    y: int


@dataclass(frozen=True)
class Drew(Event):
    """A stroke, for the InkArea in which it began. With no points, it has only just begun."""

    area: str
    points: tuple[tuple[int, int], ...] = ()
    """In the area's own units."""
    stroke: str = ""
    """Its id. The device shows its own ink until a picture comes that names this."""


@dataclass(frozen=True)
class Dropped(Event):
    """A file was dragged on to the window."""

    path: str


@dataclass(frozen=True)
class Closed(Event):
    """The window was closed, or the terminal's input ended."""

"""Scenes that are mostly words: the menu, a message, codes to scan and the test card."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from beetle_kiosk.engine.actions import BACK, PRESS, InputAction
from beetle_kiosk.engine.scene import Scene


@dataclass(frozen=True)
class TextRow:
    """A line of a menu or a card."""

    label: str
    value: str = ""
    """Empty for a command, such as New game."""
    turns: bool = False
    """Whether it has other values, either side of this one."""

    def actions(self, place: int) -> tuple[InputAction, ...]:
        """A menu row's actions: to choose it, to turn it back, and only to go to it."""
        said, number = f"{self.label}: {self.value}" if self.value else self.label, place + 1
        back = [InputAction(f"left {number}", f"{self.label}: previous", repeats=True)] * self.turns
        choose = InputAction(f"choose {number}", said, repeats=self.turns)
        return choose, *back, InputAction(f"show {number}")


@dataclass(frozen=True)
class MenuPage(Scene):
    """The organiser's menu, as a scene."""

    title: str
    rows: tuple[TextRow, ...]
    cursor: int
    about: str
    """A sentence about the row at the cursor, or why a choice was refused."""
    prompt: str
    """How to move and choose."""
    actions: tuple[InputAction, ...] = ()

    def words(self) -> tuple[str, ...]:
        row = self.rows[self.cursor]
        place = f"{self.title}, {self.cursor + 1} of {len(self.rows)}"
        return (f"{place}: {row.label} {row.value}".strip(), self.about, self.prompt)


@dataclass(frozen=True)
class Names(Scene):
    """The players' names, with one being typed."""

    takes_text = True

    names: tuple[str, ...]
    """Empty for a player who has none."""
    most: int
    seat: int
    text: str
    selected: bool
    """The next key replaces the text."""
    remark: str
    prompt: str
    keys: tuple[InputAction, ...]
    """The keyboard on the screen."""

    @property
    def seats(self) -> tuple[InputAction, ...]:
        names = (*self.names, *[""] * (self.most - len(self.names)))
        return tuple(
            InputAction(f"name {n}", name or f"{'Player' if n <= len(self.names) else 'Seat'} {n}")
            for n, name in enumerate(names, 1)
        )

    @property
    def actions(self) -> tuple[InputAction, ...]:
        return (*self.seats, *self.keys, InputAction("enter", keys=("enter",)), BACK)

    @property
    def title(self) -> str:
        return f"Name for seat {self.seat + 1}" if self.seat < self.most else "That is everyone"

    def seat_numbers(self) -> dict[str, int]:
        return {name: seat for seat, name in enumerate(self.names, 1) if name}

    def words(self) -> tuple[str, ...]:
        names = ", ".join(filter(None, self.names))
        return tuple(filter(None, (self.title, names, self.remark, self.prompt)))


@dataclass(frozen=True)
class MessageCard(Scene):
    """A framed message, with a short list if it has one."""

    actions: ClassVar[tuple[InputAction, ...]] = (replace(BACK, keys=(*BACK.keys, "enter")),)

    title: str
    message: str = ""
    rows: tuple[TextRow, ...] = ()
    prompt: str = ""

    def words(self) -> tuple[str, ...]:
        rows = (f"{row.label}: {row.value}" for row in self.rows)
        return tuple(filter(None, (self.title, self.message, *rows, self.prompt)))


@dataclass(frozen=True)
class PressCard(MessageCard):
    """A message that waits for the big button, which may be an Enter key or a click."""

    actions = BACK, PRESS


@dataclass(frozen=True)
class Code:
    """A QR code, with a heading above it and what it holds in letters below."""

    heading: str
    text: str = field(repr=False)
    lines: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Codes(Scene):
    """One or two codes for a phone to scan."""

    actions = BACK, PRESS
    resting = True  # A ghost of the last picture could spoil a code.

    title: str
    codes: tuple[Code, ...]
    message: str = ""
    prompt: str = ""

    def words(self) -> tuple[str, ...]:
        codes = (f"{each.heading}: {' '.join(each.lines)}" for each in self.codes)
        return tuple(filter(None, (self.title, *codes, self.message, self.prompt)))


@dataclass(frozen=True)
class ScreenTest(Scene):
    """A test card, with a tick for each button that has been pressed."""

    actions = BACK, PRESS
    title = "Test card"
    press_label = "Test"

    buttons: tuple[tuple[str, bool], ...]
    prompt: str

    @staticmethod
    def verdict(pressed: bool) -> str:
        return "works" if pressed else "not yet pressed"

    def words(self) -> tuple[str, ...]:
        rows = (f"{name}: {self.verdict(pressed)}" for name, pressed in self.buttons)
        return (self.title, *rows, self.prompt)

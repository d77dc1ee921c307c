"""Typing the players' names, one seat after another, on a keyboard or on the screen."""

import re
import string
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Entered, Pressed, Typed
from beetle_kiosk.engine.actions import BACK, ORGANISER, InputAction, typing
from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event, Named, Tick
from beetle_kiosk.engine.overlay import Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.setting_readers import MOST_NAME
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.overlays import scenes

_MARKS = "\u0301\u0300\u0302\u0308\u0303\u0327\u030a\u030c\u0328\u0304\u0306\u0307\u030b"
_STRUCK = {"a": "æ", "d": "đð", "i": "ı", "l": "ł", "o": "ø", "s": "ß", "t": "þ"}
_TOO_LONG = f"A name can have up to {MOST_NAME} characters."
_NAME = "name "


def name_action(seat: int, name: str) -> InputAction:
    """The action, for a scene to offer, that opens the names at that seat."""
    return InputAction(f"{_NAME}{seat + 1}", f"{name}: type a name")


def seat_to_name(action: str) -> int | None:
    return int(action.removeprefix(_NAME)) - 1 if action.startswith(_NAME) else None


@dataclass(frozen=True)
class Naming(Overlay):
    """The state of the screen for entering names. It can add a player, but never takes one away."""

    equipment: Equipment
    names: tuple[str, ...]
    """Empty for a player who has none."""
    seat: int = 0
    typed: str | None = None
    """None until a key is pressed, which then replaces the seat's name."""
    most: int = MOST_SEATS
    touched_at: float = 0
    back_to: Callable[[Game, Now, str], Overlay] | None = None
    """Opens the menu again, with the last remark. None if somebody has tapped their own name."""
    shifted: bool = False
    listing: bool = False
    """A comma has been typed, so Enter ends the names."""
    remark: str = ""
    ended: bool = False

    @classmethod
    def open(cls, game: Game, now: Now, seat: int = 0) -> "Naming":
        plan, state = game
        return cls(plan.equipment, state.names, seat, most=state.most_names, touched_at=now.time)

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        """Take an event. Each name goes to its seat, and so to the disk, as it is entered."""
        naming, effects = self._edited(event, now.time), tuple[Effect, ...]()
        if naming.names != self.names:
            game, effects = game.after(game.state.step(Named(naming.names), now))
        if not naming.ended:
            return naming, game, effects
        return naming.back_to(game, now, naming.remark) if naming.back_to else None, game, effects

    def _edited(self, event: Event, time: float) -> "Naming":
        naming = replace(self, touched_at=time)
        match event:
            case Typed(text):
                return naming._type(text)
            case Entered(line):
                typed = replace(naming, remark="")._type(line)
                refused = typed.remark in (self._full, _TOO_LONG)
                return replace(naming, remark=typed.remark) if refused else typed._enter()
            case Chosen(action):
                return replace(naming, remark="")._act(action)
            case Tick():
                return replace(self._committed(), ended=True, back_to=None)
            case Pressed(button) if button == ORGANISER:
                return replace(self._committed(), ended=True)
        return self

    def scene(self) -> scenes.Names:
        if self.equipment.by_line:
            prompt = "Type a name, then Enter. Enter alone finishes"
        elif self.equipment.pointer:
            prompt = "Next after each name, and Done to finish"
        else:
            prompt = "Enter after each name, and again to finish"
        capital = (self.typed or " ")[-1] in " -'"
        letters = string.ascii_uppercase if capital != self.shifted else string.ascii_lowercase
        keys = (
            *map(typing, letters),
            InputAction("accent", "é", repeats=True),
            InputAction("shift", "Aa"),
            *map(typing, "-'"),
            typing(" ", "Space", "space"),
            InputAction("undo", "Delete", ("backspace",), repeats=True),
            InputAction("next", "Next", ("tab",)),
            InputAction("done", "Done"),
        )
        text = self._current if self.typed is None else self.typed
        return scenes.Names(
            self.names, self.most, self.seat, text, self.typed is None, self.remark, prompt, keys
        )

    @property
    def _full(self) -> str:
        if self.most < MOST_SEATS:
            return "This match has begun. Choose New game to add a player."
        return f"A table seats up to {MOST_SEATS} players."

    @property
    def _current(self) -> str:
        return self.names[self.seat] if self.seat < len(self.names) else ""

    def _act(self, action: str) -> "Naming":
        text = self._current if self.typed is None else self.typed
        match action.split():
            case ["undo"]:
                return replace(self, typed=(self.typed or "")[:-1])
            case ["shift"]:
                return replace(self, shifted=not self.shifted)
            case ["accent"] if text:
                return replace(self, typed=text[:-1] + _next_accent(text[-1]))
            case ["next"]:
                return self._committed()
            case ["enter"]:
                return self._enter()
            case ["done"]:
                return replace(self._committed(), ended=True)
            case ["name", seat]:
                naming = self._committed()
                return replace(naming, seat=min(int(seat) - 1, len(naming.names)), listing=False)
            case [BACK.name]:
                return replace(self, ended=True)
        return self

    def _type(self, text: str) -> "Naming":
        naming = self
        for piece in re.split("([,;])", text):
            if piece in (",", ";"):
                naming = replace(naming._committed() if naming.typed else naming, listing=True)
            elif typed := ((naming.typed or "") + "".join(filter(str.isprintable, piece))).lstrip():
                if (full := naming.seat == self.most) or len(typed.rstrip()) > MOST_NAME:
                    return replace(naming, remark=self._full if full else _TOO_LONG)
                naming = replace(naming, typed=typed, shifted=False)
        return naming

    def _enter(self) -> "Naming":
        blank = self.typed is None and (self.equipment.by_line or not self._current)
        return replace(self._committed(), ended=blank or self.listing or not self.back_to)

    def _committed(self) -> "Naming":
        """Put what was typed in its seat, and go on to the next."""
        name = self._current if self.typed is None else " ".join(self.typed.split())
        names = self.names
        if name or self.seat < len(names):
            name = unicodedata.normalize("NFC", name)
            names = (*names[: self.seat], name, *names[self.seat + 1 :])
        seat, remark = (
            min(self.seat + 1, len(names)),
            self.remark or self.equipment.undrawable(names),
        )
        return replace(self, names=names, seat=seat, typed=None, shifted=False, remark=remark)


def _next_accent(letter: str) -> str:
    """Each of the letter's European forms in turn, and then the plain one again."""
    for plain in string.ascii_lowercase:
        marked = (unicodedata.normalize("NFC", plain + mark) for mark in _MARKS)
        forms = (
            plain
            + "".join(each for each in marked if each < "\u0180" and len(each) == 1)
            + _STRUCK.get(plain, "")
        )
        if letter.lower() in forms:
            following = forms[(forms.index(letter.lower()) + 1) % len(forms)]
            return following.upper()[0] if letter.isupper() else following
    return letter

"""What a page sends, what it is allowed to do, and the events that follow."""

from collections import deque
from collections.abc import Sequence
from typing import Annotated

import msgspec

from beetle_hardware.inputs import Chosen, Drew, Event, Key, Pressed, Released, Typed
from beetle_kiosk.drawing.region import Target
from beetle_kiosk.engine.actions import BIG, KNOCK, MENU, NEW, PRESS, QUIT, InputAction, for_key
from beetle_kiosk.engine.clicks import Tapped
from beetle_kiosk.screens.browser.sizes import Room

Short = Annotated[str, msgspec.Meta(max_length=200)]
Coordinate = Annotated[int, msgspec.Meta(ge=-100_000, le=100_000)]


class Tap(msgspec.Struct, tag="tap"):
    action: Short
    point: tuple[Coordinate, Coordinate] | None = None
    """Where a finger was on the picture, in CSS pixels."""
    at: float | None = None


class Stroke(msgspec.Struct, tag="key"):
    """A key and what it typed, or text alone from the phone's keyboard."""

    position: Short = ""
    text: Short = ""
    at: float | None = None


class Ink(msgspec.Struct, tag="ink"):
    """A stroke in one of the picture's ink areas or, with no points, word that one has begun."""

    area: Short
    id: Short = ""
    xy: list[Annotated[int, msgspec.Meta(ge=0, le=1000)]] = []
    """Each point's x and then its y."""
    at: float | None = None


class Post(msgspec.Struct):
    """The inputs since a page's last post. With none, it only shows that the page is there."""

    stream: Short
    number: int
    """It rises with each, since a browser may quietly send one twice."""
    at: float
    """When the first was made, by the stream's clock. Each may also say so for itself."""
    inputs: list[Tap | Stroke | Ink | Room]


class Controls:
    """The actions that a page is offered, and the judge of what it sends."""

    def __init__(self, menu: bool) -> None:
        self._menu = menu
        self._actions: Sequence[InputAction] = ()
        self._strokes = deque[str](maxlen=200)
        """The ids of the latest, as a page sends one again if it cannot tell that it arrived."""

    def offer(self, actions: Sequence[InputAction]) -> None:
        if self._menu:
            self._actions = [each for each in actions if each not in (NEW, QUIT)]
        elif MENU in actions or PRESS in actions:
            self._actions = [each for each in actions if each not in (MENU, NEW, QUIT)]
        else:  # The organiser has opened the menu with a real button, and only that may drive it.
            self._actions = ()

    def named(self, name: str) -> InputAction | None:
        return next((each for each in self._actions if each.name == name), None)

    def events(self, given: Tap | Stroke | Ink) -> list[Event]:
        if isinstance(given, Ink):
            if given.id and given.id in self._strokes:
                return []
            self._strokes.append(given.id)
            points = tuple(zip(given.xy[::2], given.xy[1::2], strict=False))
            return [Drew(given.area, points, given.id)]
        if isinstance(given, Tap):
            return self._tapped(given)
        key = Key(given.position, given.text.lower() if given.position != "space" else "")
        if not self._menu and (not self._actions or for_key([MENU, QUIT], key)):
            return []
        if not given.position:  # The empty key says that the last one's text is not to come.
            return [Key(""), Typed(given.text)]
        return [key, Typed(given.text)] if given.text else [key]

    def describe(self, targets: Sequence[Target], big: str) -> dict[str, object]:
        """The controls, for the page. A button has no box if the picture has no place for it."""
        actions = {each.name: each for each in reversed(self._actions)}
        placed = [(actions[name], box) for name, box in targets if name in actions]
        shown = {BIG, MENU.name, *(name for name, _ in targets)}
        others = [each for each in self._actions if each.label and each.name not in shown]
        return {
            "big": big or "Wait" * (KNOCK in self._actions),
            "menu": MENU in self._actions,
            "buttons": [
                (each.name, each.label, box, each.photo)
                for each, box in (*placed, *((each, None) for each in others))
            ],
        }

    def _tapped(self, tap: Tap) -> list[Event]:
        if tap.action == BIG and not tap.point:
            return [Pressed(BIG), Released(BIG)] if self._actions else []
        if not self.named(tap.action):
            return []
        return [Tapped(tap.action, tap.point) if tap.point else Chosen(tap.action)]

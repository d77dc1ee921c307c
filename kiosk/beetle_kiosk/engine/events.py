"""What can happen to the kiosk, besides the input in `beetle_hardware.inputs`."""

from dataclasses import dataclass, field

from beetle_hardware.inputs import Event as Event
from beetle_kiosk.engine.scene import Scene


@dataclass(frozen=True)
class Press(Event):
    """A press that counts, whether of a button, a key or a finger. Modes see no others."""

    button: str


@dataclass(frozen=True)
class Named(Event):
    """The players' names have changed. There are never fewer than the state has seats."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Photo(Event):
    """The file that a page's camera gave for an action. Nothing has checked what it holds."""

    action: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Tick(Event):
    """A deadline has come."""


@dataclass(frozen=True)
class Seen(Event):
    """A scene has reached the glass."""

    scene: Scene


@dataclass(frozen=True)
class CollectionChanged(Event):
    """`now.collection` has gained or lost a beetle, or an erasure has got further."""


@dataclass(frozen=True)
class AllErased(Event):
    """Every beetle is being erased, and whatever has been drawn in the game must go too."""


@dataclass(frozen=True)
class ExportsDeleted(Event):
    """A DeleteExports has been carried out, as far as it could be."""

    patterns: tuple[str, ...]
    fault: str
    """What is left, and why."""


@dataclass(frozen=True)
class Notice(Event):
    """A fault or a piece of news, to show in place of its source's last. No text clears that."""

    source: str
    text: str = ""
    clip: str = ""
    lasts: float = float("inf")


TASK = "task"
"""The one source of news about saves and photos, so that each takes the place of the last."""

"""The collection as a scene, and as what is printed of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.effects import DeleteExports, Effect, Export, Printable, Remember
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.collected import Collected

POSTER_FILE = "beetle-poster.pdf"
ERASING = "erasing"
"""In the memory until an erasure has reached every file: the coloured beetles still to remove."""
DELETING = "deleting exports"
"""In the memory until they have gone, to outlast a power cut: the patterns of erased PDFs."""


@dataclass(frozen=True)
class CollectionPage(Scene):
    """One beetle of the collection between its neighbours, or a question about erasing."""

    resting = True

    beetle: Collected | None
    """None if the collection is empty."""
    before: Collected | None
    after: Collected | None
    title: str
    name: str
    remark: str
    prompt: str
    buttons: tuple[InputAction, ...]
    cursor: InputAction | None
    """What a hold or Enter would choose, which may be one of the `steering`."""
    steering: tuple[InputAction, ...]
    asking: bool = False
    beyond: Collected | None = None
    """The one that follows `after`, to be drawn ahead."""

    @property
    def actions(self) -> tuple[InputAction, ...]:
        return (*self.buttons, *self.steering)

    @property
    def press_label(self) -> str:
        return "Keep" if self.asking else "Next" if self.beetle else "Back"

    @property
    def moment(self) -> object:
        return self.beetle

    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.title, self.name, self.remark, self.prompt)))


@dataclass(frozen=True)
class BeetleCertificate(Printable):
    """One beetle's page, with its makers."""

    beetle: Collected

    def export(self) -> Export:
        return Export(certificate_file(self.beetle.name, self.beetle.id), self)


@dataclass(frozen=True)
class CollectionPoster(Printable):
    """The whole collection on one page."""

    beetles: tuple[Collected, ...]

    def export(self) -> Export:
        return Export(POSTER_FILE, self)


def certificate_file(name: str = "*", id_: str = "*") -> str:
    """A certificate's file name, or a pattern in which what is not given matches anything."""
    return f"beetle-certificate-{name.lower().replace(' ', '-')}-{id_}.pdf"


def deleting(patterns: Iterable[str], left: Sequence[Collected], now: Now) -> tuple[Effect, ...]:
    """Delete these PDFs and any that a power cut spared, but no certificate of a beetle left."""
    every = tuple(dict.fromkeys((*now.memory.get(DELETING, ()), *patterns)))
    spared = frozenset(certificate_file(each.name, each.id) for each in left)
    return (Remember(DELETING, every), DeleteExports(every, spared)) if every else ()


def deleted(patterns: Sequence[str], now: Now) -> Remember:
    return Remember(DELETING, [p for p in now.memory.get(DELETING, ()) if p not in patterns])

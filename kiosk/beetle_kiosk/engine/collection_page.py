"""The collection as a scene, and as what is printed of it."""

from dataclasses import dataclass

from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.effects import Export, Printable
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.collected import Collected

POSTER_FILE = "beetle-poster.pdf"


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

    @property
    def actions(self) -> tuple[InputAction, ...]:
        return (*self.buttons, *self.steering)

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
        name = self.beetle.name.lower().replace(" ", "-")
        return Export(certificate_file(self.beetle.id, name), self)


@dataclass(frozen=True)
class CollectionPoster(Printable):
    """The whole collection on one page."""

    beetles: tuple[Collected, ...]

    def export(self) -> Export:
        return Export(POSTER_FILE, self)


def certificate_file(id_: str = "*", name: str = "*") -> str:
    """Whatever is not given matches anything."""
    return f"beetle-certificate-{name}-{id_}.pdf"

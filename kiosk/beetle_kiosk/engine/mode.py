"""The one value that each mode exports. It is light to import, as reading the settings needs it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from beetle_kiosk.engine.events import Event
    from beetle_kiosk.engine.plan import Content, KioskPlan
    from beetle_kiosk.engine.scene import Scene
    from beetle_kiosk.engine.state import Now, Step
    from beetle_kiosk.game.match import Match

    GuestPage = Callable[
        [Any, Mapping[str, str] | None, str], tuple[Mapping[str, object], Event | None]
    ]


class ModeCode(NamedTuple):
    """A mode's flow and drawing."""

    start: "Callable[[KioskPlan, Match | None, Now], Step]"
    """Gives the first state, from the match that was left unfinished, if there is one."""
    drawing: "Mapping[type[Scene], Any]"
    """The `drawing.region.Drawer` of each of its scenes. The engine never looks inside one."""
    guest_page: "GuestPage | None" = None
    """A page for other devices, when the screen is a browser. From the state, any form that was
    posted and a new random token, it gives a template's values and perhaps an event."""


@dataclass(frozen=True)
class Mode:
    """One thing that the kiosk can be."""

    name: str
    """The value of the `mode` setting, which is stored with each match."""
    load: Callable[[], ModeCode]
    """Imports its code. Each mode would slow every start, and a kiosk plays only one."""
    defaults: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: {}
    """Its own defaults for settings, which may follow from those that were given."""
    afresh: str = "New game"
    """What the window calls starting again."""
    unattended: bool = False
    """Whether its full screen must not be left or closed, except through the menu."""
    joins_drive: bool = False
    """Whether it needs a link to a drive's host."""
    read_content: "Callable[[KioskPlan], Content] | None" = None
    """Reads the files that its settings name."""

    @cached_property
    def code(self) -> ModeCode:
        return self.load()

    @property
    def loaded(self) -> bool:
        return "code" in vars(self)

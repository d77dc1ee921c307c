"""The contract that each state of a mode keeps: it is frozen, steps on, and says what to show."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event, Notice
from beetle_kiosk.engine.menu_row import MenuRow
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import HasScene
from beetle_kiosk.engine.speech import Line
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import MOST_SEATS

NEVER = float("inf")
WIN_HOLD = 3.0
"""How many seconds a win stays on the screen, however hard the button is hit."""
SCREEN_PATIENCE = 15.0
"""How long to wait for word that a scene is on the glass."""


class Today(NamedTuple):
    """What the kiosk's clock says the date is."""

    date: str
    known: bool
    """False if nothing has set the clock, as on a Pi with no network."""


@dataclass(frozen=True)
class Now:
    """All that the flow may know of the world."""

    time: float
    """Monotonic seconds."""
    die: Callable[[int], int]
    """Rolls one die that has this many sides."""
    counters: Mapping[str, int]
    memory: Mapping[str, Any]
    """What has been kept with Remember."""
    shelved: Match | None = None
    """The latest match that was left unfinished."""
    quiet: bool = False
    """It is within the quiet hours, when nothing is heard."""
    today: Callable[[], Today] = lambda: Today("", False)
    collection: tuple[Collected, ...] = ()
    """Newest first."""
    unsaved: bool = False
    """The disk is refusing what is stored, so that it would not outlast a restart."""
    keeps_copies: bool = False
    """A restore or a repair has kept earlier games aside, which any erasure deletes."""

    def throw(self, rules: Rules) -> tuple[int, ...]:
        return tuple(self.die(rules.sides) for _ in range(rules.dice))


Step = tuple["ModeState", tuple[Effect, ...]]


class ModeState(HasScene):
    """One state of a mode."""

    menu: ClassVar[tuple[MenuRow, ...]]
    """The rows of the organiser's menu. They are a state's, as a kiosk at a drive has two sets."""
    public: ClassVar[bool] = False
    """Whether strangers use it, so that the picture must offer no way into the menu."""
    waits_for_menu: ClassVar[bool] = False
    """Whether its timers stand still while the menu hides it."""

    @abstractmethod
    def step(self, event: Event, now: Now) -> Step:
        """The state after an event. Input is a Press, a scene's action Chosen, or text."""

    @abstractmethod
    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        """Start again for a new group, perhaps with new settings."""

    @abstractmethod
    def live(self) -> frozenset[str]:
        """The buttons that mean something now. Their lamps are lit."""

    @abstractmethod
    def deadline(self) -> float:
        """When the mode wants a Tick. It gets none sooner."""

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or "" for one who has none. Others come as the event `Named`."""
        return ()

    @property
    def most_names(self) -> int:
        return MOST_SEATS

    @property
    def on_hold(self) -> str:
        """The action that a long hold of the big button is, in place of its press."""
        return ""

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        """The step for a command of the menu. None leaves it to the kiosk to start any new game."""
        return None

    def uncovered(self, time: float) -> "ModeState":
        """The state once an overlay has closed, with any timers that waited started again."""
        return self

    def announce(self, notice: Notice) -> Line:
        """What players are shown and told of a notice. The menu always shows its own text."""
        return Line(notice.text, (notice.clip,) if notice.clip else ())

    def volume(self, setting: int) -> int:
        """How loud to be, from 0 to 10."""
        return setting

"""Run a drive from a Pi's menu: its rows, and the organiser's link."""

from dataclasses import dataclass

from beetle_hardware.inputs import Chosen, Pressed
from beetle_kiosk.engine.actions import BACK, BIG
from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event, Tick
from beetle_kiosk.engine.menu_row import Command
from beetle_kiosk.engine.overlay import Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import Now
from beetle_kiosk.overlays.rows import CLOSE
from beetle_kiosk.overlays.scenes import Code, Codes, PressCard

LASTS = 3 * 60.0


@dataclass(frozen=True)
class StartHosting(Effect):
    """Make this Pi a drive's host, now and after every power cut."""

    own_wifi: bool
    is_table: bool


@dataclass(frozen=True)
class StopHosting(Effect):
    """Make it what it was before."""


@dataclass(frozen=True)
class ShowLink(Effect):
    """Open `OrganisersLink`."""


RUN = Command(
    "host",
    "Run a drive",
    "Make this kiosk the host of a whole hall. You run the evening from your phone.",
    offered=lambda plan, *_: plan.equipment.set_up and not plan.equipment.hosting,
)
LINK = Command(
    "organiser",
    "Organiser’s link",
    "Show the code for your phone. Whoever scans it runs the drive, so keep it from the hall.",
    effects=(ShowLink(),),
    offered=lambda plan, *_: plan.equipment.hosting,
)
STOP = Command(
    "stop-hosting",
    "Stop the drive",
    "Every phone, kiosk and board stops. The drive is kept, and can carry on later.",
    offered=lambda plan, *_: plan.equipment.hosting,
)


def ways_to_host(plan: KioskPlan, unsaved: bool) -> tuple[Command, ...]:
    wifis = {
        True: ("Its own Wi-Fi", "It makes a Wi-Fi, which holds only a few tables’ phones."),
        False: ("The hall’s Wi-Fi", "It uses the network chosen under Set up from a phone."),
    }
    parts = {
        True: (f"as table {plan.settings.table or 1}", "It plays too."),
        False: ("host only", "Nobody plays at it."),
    }
    rows = (
        Command(RUN.name, f"{wifi}, {part}", f"{how} {who}", effects=(StartHosting(own, plays),))
        for own, (wifi, how) in wifis.items()
        for plays, (part, who) in parts.items()
    )
    return Command(CLOSE.name, "Not now", "Nothing changes."), *rows


def stopping(plan: KioskPlan, unsaved: bool) -> tuple[Command, ...]:
    yes = Command(STOP.name, "Yes, stop the drive", STOP.about, effects=(StopHosting(),))
    return Command(CLOSE.name, "No, carry on", "Nothing changes."), yes


@dataclass(frozen=True)
class OrganisersLink(Overlay):
    """The way to the organiser's pages. The runtime fills it in, and closes it once it is used."""

    touched_at: float
    codes: tuple[Code, ...] = ()
    message: str = "The host is starting. This can take a minute."

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        leaves = isinstance(event, Pressed) or event in (Tick(), Chosen(BACK.name), Chosen(BIG))
        return (None if leaves else self), game, ()

    def deadline(self) -> float:
        return self.touched_at + LASTS

    def scene(self) -> Codes | PressCard:
        title, prompt = "For the organiser only", "A press of the button hides this"
        if self.codes:
            return Codes(title, self.codes, self.message, prompt)
        return PressCard(title, self.message, prompt=prompt)

"""Set up from a phone: the codes that lead to a Pi's home page, for as long as they are shown."""

from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Pressed
from beetle_kiosk.engine.actions import BACK, BIG, ORGANISER
from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event, Tick
from beetle_kiosk.engine.overlay import Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.state import Now
from beetle_kiosk.overlays.scenes import Code, Codes, PressCard

TITLE = "Set up from a phone"
READYING = "Getting ready. This can take a minute."
LASTS, LASTS_WHEN_NEW, LASTS_ASKING = 600.0, 1800.0, 12.0
SETTLES = 2.0
"""So that one press too many does not answer a screen before e-paper has shown it."""


@dataclass(frozen=True)
class MakeWifi(Effect):
    """Leave the network that a phone could not reach us on, and make the Pi's own."""


@dataclass(frozen=True)
class SetUp(Overlay):
    """The way to the home page. The runtime keeps the last three fields up to date."""

    equipment: Equipment
    touched_at: float
    new: bool = False
    """Nobody asked for it: the kiosk has never been used."""
    asking: bool = False
    """Whether to make a Wi-Fi. With one button, a press is yes and waiting is no."""
    codes: tuple[Code, ...] = ()
    message: str = READYING
    could_make_wifi: bool = False

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        if event in (Tick(), Chosen(BACK.name), Pressed(ORGANISER)):
            return None, game, ()
        if event not in (Pressed(BIG), Chosen(BIG)) or now.time < self.touched_at + SETTLES:
            return self, game, ()
        if self.asking:
            return SetUp(self.equipment, now.time), game, (MakeWifi(),)
        if self.could_make_wifi and not self.new:
            return replace(self, touched_at=now.time, asking=True), game, ()
        return None, game, ()

    def deadline(self) -> float:
        return self.touched_at + (
            LASTS_ASKING if self.asking else LASTS_WHEN_NEW if self.new else LASTS
        )

    def lamps(self) -> frozenset[str]:
        return frozenset({BIG})

    def scene(self) -> Codes | PressCard:
        if self.asking:
            message = (
                "Some networks keep a phone and a kiosk apart. "
                "Press the button again, and the kiosk makes a Wi-Fi of its own for a while."
            )
            return PressCard("Did the page not open?", message, (), "Or wait, for the game")
        how = "tap here" if self.equipment.touch else "press the button"
        prompt = f"Or {how} to play" if self.new else f"{how.capitalize()} to go back"
        if self.could_make_wifi and not self.new:
            prompt += ", or if it will not open"
        if self.codes:
            return Codes(TITLE, self.codes, self.message, prompt)
        return PressCard(TITLE, self.message, (), prompt)

"""What a technician opens from the menu: the hands-on test, and the counters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Pressed
from beetle_kiosk.engine.actions import BACK, BIG, ORGANISER
from beetle_kiosk.engine.buttons import label
from beetle_kiosk.engine.effects import Export, Play, Rows, Say
from beetle_kiosk.engine.events import Event, Tick
from beetle_kiosk.engine.overlay import Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.state import Now
from beetle_kiosk.overlays.scenes import MessageCard, ScreenTest, TextRow

SHOWN_COUNTERS = ("presses", "games", "walk-aways", "refreshes", "restarts")


def counter_rows(counts: Mapping[str, int]) -> Rows:
    ordered = {**dict.fromkeys(SHOWN_COUNTERS, 0), **dict(sorted(counts.items()))}
    return (("counter", "count"), *ordered.items())


def _leaves(event: Event) -> bool:
    return event in (Tick(), Pressed(ORGANISER), Chosen(BACK.name))


def _way_out(equipment: Equipment) -> str:
    if ORGANISER in equipment.buttons:
        return "The organiser's button goes back"
    return "Type back to leave" if equipment.by_line else "Tap here or press Esc to go back"


@dataclass(frozen=True)
class HandsOn(Overlay):
    """The hands-on test. Every lamp is lit until its button is pressed."""

    equipment: Equipment
    touched_at: float
    pressed: frozenset[str] = frozenset()

    @property
    def buttons(self) -> tuple[str, ...]:
        return self.equipment.buttons or (BIG,)

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        if event == Chosen(BIG):  # A USB button may be a key.
            event = Pressed(BIG)
        if isinstance(event, Pressed) and (event.button != ORGANISER or ORGANISER in self.lamps()):
            tried = replace(self, touched_at=now.time, pressed=self.pressed | {event.button})
            return tried, game, (Play("click"), Say(("sound-test",)))
        return (None if _leaves(event) else self), game, ()

    def lamps(self) -> frozenset[str]:
        return frozenset(self.buttons) - self.pressed

    def scene(self) -> ScreenTest:
        ticks = tuple((label(button), button in self.pressed) for button in self.buttons)
        if self.lamps():
            return ScreenTest(ticks, "Press each button. Its lamp goes out, and a voice speaks")
        return ScreenTest(ticks, f"Every button works. {_way_out(self.equipment)}")


@dataclass(frozen=True)
class Counters(Overlay):
    """The counters, as a card over the game."""

    equipment: Equipment
    touched_at: float
    counts: Mapping[str, int]

    @classmethod
    def open(cls, game: Game, now: Now) -> OverlayStep:
        saved = Export("counters.csv", counter_rows(now.counters))
        return cls(game.plan.equipment, now.time, dict(now.counters)), game, (saved,)

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        return (None if _leaves(event) else self), game, ()

    def scene(self) -> MessageCard:
        rows = (
            TextRow(name.capitalize(), f"{self.counts.get(name, 0):,}") for name in SHOWN_COUNTERS
        )
        return MessageCard("Counters", rows=tuple(rows), prompt=_way_out(self.equipment))

"""The two states of a kiosk with a drive's key: at its table, or playing an ordinary game."""

from dataclasses import dataclass, replace

from beetle_kiosk.engine.actions import NEW
from beetle_kiosk.engine.effects import Effect, Remember, Shelve
from beetle_kiosk.engine.events import AllErased, Event
from beetle_kiosk.engine.menu_row import Command
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.settings import keys_in
from beetle_kiosk.engine.state import ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.modes.drive_table.table import HallFollower
from beetle_kiosk.modes.table import flow as ordinary
from beetle_kiosk.modes.table.menu import ROWS
from beetle_kiosk.overlays.rows import PUT_ASIDE, settings_rows
from beetle_kiosk.protocol.messages import KioskReport, Lost, Told

ORDINARY = "drive set aside"
"""The stored flag for being in an ordinary game."""


def start(plan: KioskPlan, unfinished: Match | None, now: Now) -> Step:
    """The first state: at the drive, or in the ordinary game whose match is `unfinished`."""
    table = HallFollower.recall(plan, now)
    if now.memory.get(ORDINARY):
        game, effects = ordinary.start(plan, unfinished, now)
        return OrdinaryGame(table, game), (*effects, table.report())
    table, effects = table.resume(now)
    return AtDrive(table), effects


@dataclass(frozen=True)
class AtDrive(ModeState):
    """A kiosk at its table."""

    menu = (
        Command(
            "ordinary", "Ordinary game", "Play at this table alone, until the drive's next round."
        ),
        *settings_rows("table", "volume", *keys_in("picture")),
    )
    public = True

    table: HallFollower

    def step(self, event: Event, now: Now) -> Step:
        table, effects = self.table.step(event, now)
        return self if table is self.table else AtDrive(table), effects

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        game, effects = ordinary.new_group(plan, now)
        table, recorded = replace(self.table, plan=plan).record()
        stored = (*recorded, Remember(ORDINARY, True))
        return OrdinaryGame(table, game), (*stored, *effects, table.report())

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step:
        """Take a command. New game is too easy to hit, so it counts only with no host."""
        if action == "ordinary" or (action == NEW.name and self.table.trouble):
            return self.afresh(plan, now)
        table = replace(self.table, plan=plan)
        return AtDrive(table), (table.report(),)

    def scene(self) -> Scene:
        return self.table.scene()

    def live(self) -> frozenset[str]:
        return self.table.live()

    def deadline(self) -> float:
        return self.table.deadline


@dataclass(frozen=True)
class OrdinaryGame(ModeState):
    """An ordinary game, on a kiosk that is still listening for the drive."""

    menu = (
        Command(
            "drive", "Back to the drive", "The game in play is kept, and can be resumed.", PUT_ASIDE
        ),
        *ROWS,
    )
    public = True
    waits_for_menu = True

    table: HallFollower
    game: ModeState

    def step(self, event: Event, now: Now) -> Step:
        if isinstance(event, AllErased):
            table, undrawn = self.table.step(event, now)
            state, effects = replace(self, table=table)._playing(self.game.step(event, now))
            return state, (*undrawn, *effects)
        if not isinstance(event, Told | Lost):
            return self._playing(self.game.step(event, now))
        table, effects = self.table.step(event, now)
        if self._wanted_back(table):
            return AtDrive(table), (*self._leaving(), *effects)
        unseen = tuple(each for each in effects if isinstance(each, Remember | KioskReport))
        return replace(self, table=table), unseen

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return self._playing(self.game.afresh(plan, now))

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        if action == "drive":
            return AtDrive(replace(self.table, plan=plan)), self._leaving()
        step = self.game.chosen(action, plan, now)
        return self._playing(step) if step else None

    @property
    def names(self) -> tuple[str, ...]:
        return self.game.names

    @property
    def most_names(self) -> int:
        return self.game.most_names

    @property
    def on_hold(self) -> str:
        return self.game.on_hold

    def uncovered(self, time: float) -> "OrdinaryGame":
        return replace(self, game=self.game.uncovered(time))

    def scene(self) -> Scene:
        return self.game.scene()

    def live(self) -> frozenset[str]:
        return self.game.live()

    def deadline(self) -> float:
        return self.game.deadline()

    def _wanted_back(self, table: HallFollower) -> bool:
        """Whether the drive takes the table: at a countdown, or a new link to an idle kiosk."""
        if table.count > self.table.count:
            return True
        just_linked = self.table.trouble is not None and table.trouble is None
        return just_linked and (table.playing or isinstance(self.game, ordinary.Gathering))

    def _playing(self, step: Step) -> Step:
        game, effects = step
        return self if game is self.game else replace(self, game=game), effects

    def _leaving(self) -> tuple[Effect, ...]:
        return Remember(ORDINARY, False), Shelve()

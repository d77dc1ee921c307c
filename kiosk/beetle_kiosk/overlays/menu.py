"""The organiser's menu. One button drives it: a tap moves on, and a hold changes or chooses."""

from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Pressed, Released
from beetle_kiosk.engine.actions import BACK, DOWN, MENU, ORGANISER, UP, InputAction
from beetle_kiosk.engine.buttons import JAM
from beetle_kiosk.engine.effects import Choose, Say
from beetle_kiosk.engine.events import Event, Tick
from beetle_kiosk.engine.menu_row import Choice, Command, MenuRow
from beetle_kiosk.engine.overlay import HOLD, Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import Changes
from beetle_kiosk.engine.state import NEVER, Now
from beetle_kiosk.overlays import hosting, scenes
from beetle_kiosk.overlays.checks import Counters, HandsOn
from beetle_kiosk.overlays.collection import Browsing
from beetle_kiosk.overlays.naming import Naming, seat_to_name
from beetle_kiosk.overlays.rows import (
    CLOSE,
    COLLECTION,
    COUNTERS,
    MODE,
    MORE,
    NAMES,
    POWER_OFF,
    QUIT,
    SET_UP,
    TEST,
    WAYS_OUT,
    mode_rows,
)
from beetle_kiosk.overlays.set_up import SetUp

REPEAT = 1.2  # Slow enough for e-paper to show each value.

_ENDINGS = (POWER_OFF.name, QUIT.name)
_SHARED = COUNTERS, TEST, MODE, hosting.RUN, hosting.STOP, *WAYS_OUT
_QUESTIONS = {
    MODE.name: mode_rows,
    hosting.RUN.name: hosting.ways_to_host,
    hosting.STOP.name: hosting.stopping,
}
"""The rows that lead to a few answers."""
_STEERING = UP, DOWN, *(InputAction(way, keys=(way,), repeats=True) for way in ("left", "right"))

_Step = tuple["Menu", Changes | Command]
"""The menu, with the settings that changed or the command that was chosen."""


def opened_by(action: str, game: Game, now: Now) -> Overlay | None:
    """The overlay that an action opens over the game, if it opens one."""
    if action == MENU.name:
        return Menu.open(game, now)
    if action == COLLECTION.name:
        return replace(Browsing.open(game.plan, now), erases=False)
    if action == SET_UP.name:
        return SetUp(game.plan.equipment, now.time)
    seat = seat_to_name(action)
    return None if seat is None else Naming.open(game, now, seat)


def _opened_from_menu(command: Command, game: Game, now: Now) -> OverlayStep:
    if command is COUNTERS:
        return Counters.open(game, now)
    if command is TEST:
        return HandsOn(game.plan.equipment, now.time), game, ()
    if command is SET_UP:
        return SetUp(game.plan.equipment, now.time), game, ()
    if command is COLLECTION:
        return Browsing.open(game.plan, now), game, ()
    if command is NAMES:
        return replace(Naming.open(game, now), back_to=_after_names), game, ()
    return None, game, command.effects


def _after_names(game: Game, now: Now, remark: str) -> "Menu":
    return replace(Menu.open(game, now, at=NAMES), remark=remark)


@dataclass(frozen=True)
class Menu(Overlay):
    """The state of the open menu, with the settings as they have been changed in it."""

    plan: KioskPlan
    rows: tuple[MenuRow, ...]
    touched_at: float
    more: tuple[MenuRow, ...] = ()
    """The rows that take the place of More."""
    cursor: int = 0
    remark: str = ""
    """Shown in place of what the row is about: why a choice was refused, for one."""
    names: tuple[str, ...] = ()
    unsaved: bool = False
    """The disk is refusing what is stored, so no row may promise that anything is kept."""
    asking: str = ""
    """The question, while the rows are its answers."""
    down_at: float = NEVER
    hold_at: float = NEVER

    @classmethod
    def open(cls, game: Game, now: Now, at: MenuRow | None = None) -> "Menu":
        plan, state = game
        own = {_name(row): row for row in state.menu}
        shared = [own.pop(row.name, row) for row in _SHARED]
        every = (hosting.LINK, *own.values(), *shared)
        rows = [
            row
            for row in every
            if isinstance(row, Choice) or row.offered(plan, state.shown, now.shelved)
        ]
        more = rows[rows.index(MORE) + 1 :] if MORE in rows else []
        hidden = tuple(row for row in more if _name(row) not in map(_name, WAYS_OUT))
        shown = tuple(row for row in rows if row not in hidden)
        cursor = shown.index(at) if at in shown else 0
        return cls(plan, shown, now.time, hidden, cursor, names=state.names, unsaved=now.unsaved)

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        menu, chosen = replace(self, unsaved=now.unsaved)._step(event, now.time)
        if isinstance(chosen, Command):
            game, effects = game.commanded(chosen.name, menu.plan, now)
            overlay, game, more = _opened_from_menu(chosen, game, now)
            return overlay, game, (*effects, *more)
        said = Say(("volume",) if "volume" in chosen else ("click",))
        return menu, game, (Choose(chosen, self.plan.settings.mode), said) if chosen else ()

    def _step(self, event: Event, time: float) -> _Step:
        if isinstance(event, Tick):
            return self._held(time) if time >= self.hold_at else (self, CLOSE)
        menu = replace(self, touched_at=time)
        match event:
            case Pressed(button) if button == ORGANISER:
                return replace(menu, down_at=time, hold_at=time + HOLD), {}
            case Released(button) if button == ORGANISER:
                tapped = 0 <= time - self.down_at < HOLD
                menu = replace(menu, down_at=NEVER, hold_at=NEVER)
                return (menu._move_to(self.cursor + 1) if tapped else menu), {}
            case Chosen(action):
                return menu._act(action)
        return self, {}

    def shown_plan(self, plan: KioskPlan) -> KioskPlan:
        return self.plan

    def deadline(self) -> float:
        return min(self.hold_at, super().deadline())

    def scene(self) -> scenes.MenuPage:
        row, equipment = self.rows[self.cursor], self.plan.equipment
        if isinstance(row, Choice):
            about = self.remark or row.about(self.plan)
        else:
            about = self.remark or (self.unsaved and row.about_unsaved) or row.about
        if ORGANISER in equipment.buttons:
            prompt = "Organiser's button: tap to move, hold to change"
        elif equipment.touch:
            prompt = "Tap a row to change it"
        elif equipment.by_line:
            prompt = "Type up, down, left, right or back. Enter alone chooses"
        else:
            prompt = "Tap a row, or use the arrow keys and Enter. Esc goes back"
        rows = tuple(
            scenes.TextRow(each.label, self._value(each), isinstance(each, Choice))
            for each in self.rows
        )
        actions = (action for place, each in enumerate(rows) for action in each.actions(place))
        choose = InputAction("choose", keys=("enter", "space"), repeats=isinstance(row, Choice))
        title = self.asking or "Organiser's menu"
        return scenes.MenuPage(
            title, rows, self.cursor, about, prompt, (*actions, *_STEERING, choose, BACK)
        )

    def _value(self, row: MenuRow) -> str:
        if row is NAMES:
            return ", ".join(filter(None, self.names)) or "None"
        return row.current(self.plan) if isinstance(row, Choice) else ""

    def _move_to(self, row: int) -> "Menu":
        return replace(self, cursor=row % len(self.rows), remark="")

    def _held(self, time: float) -> _Step:
        repeats = isinstance(self.rows[self.cursor], Choice)
        again = time + REPEAT if repeats and time + REPEAT < self.down_at + JAM else NEVER
        return replace(self, touched_at=time, hold_at=again)._choose(1)

    def _act(self, action: str) -> _Step:
        """Carry out an action, which may end with the number of the row that it is for."""
        verb, _, row = action.partition(" ")
        menu = self._move_to(int(row) - 1) if row else self
        if verb in ("up", "down"):
            return menu._move_to(menu.cursor + (-1 if verb == "up" else 1)), {}
        turnable = isinstance(menu.rows[menu.cursor], Choice)
        if verb == "choose" or (turnable and verb in ("left", "right")):
            return menu._choose(-1 if verb == "left" else 1)
        return menu, CLOSE if verb == BACK.name else {}

    def _choose(self, step: int) -> _Step:
        row = self.rows[self.cursor]
        if row is MORE:
            rows = (*self.rows[: self.cursor], *self.more, *self.rows[self.cursor + 1 :])
            return replace(self, rows=rows, more=()), {}
        if not self.asking and (answers := _QUESTIONS.get(_name(row))):
            rows = answers(self.plan, self.unsaved)
            return replace(self, rows=rows, cursor=0, asking=row.label), {}
        if isinstance(row, Choice):
            changes, refusal = row.turn(self.plan, step)
            return replace(self, plan=self.plan.changed(**changes), remark=refusal), changes
        if row.name in _ENDINGS and self.plan.equipment.touch and not self.asking:
            return self._asking(row), {}
        return self, row

    def _asking(self, way_out: Command) -> "Menu":
        """Ask before ending. A page cannot start Beetle again, and whoever can may be far away."""
        about = "Only the computer can start Beetle again. This device cannot."
        no = replace(CLOSE, label="No, carry on", about=about)
        yes = replace(way_out, label=f"Yes, {way_out.label.lower()}")
        return replace(self, rows=(no, yes), cursor=0, asking=f"{way_out.label}?")


def _name(row: MenuRow) -> str:
    return row.name if isinstance(row, Command) else row.label

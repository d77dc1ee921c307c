"""The organiser's menu. One button drives it: a tap moves on, and a hold changes or chooses."""

from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Pressed, Released
from beetle_kiosk.engine.actions import BACK, ORGANISER, InputAction
from beetle_kiosk.engine.buttons import JAM
from beetle_kiosk.engine.events import Event, Tick
from beetle_kiosk.engine.overlay import HOLD, IDLE
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import HasScene
from beetle_kiosk.engine.settings import Changes
from beetle_kiosk.engine.state import NEVER, ModeState, Now
from beetle_kiosk.overlays import scenes
from beetle_kiosk.overlays.rows import (
    CLOSE,
    COUNTERS,
    MORE,
    NAMES,
    POWER_OFF,
    QUIT,
    TEST,
    WAYS_OUT,
    Choice,
    Command,
    MenuRow,
)

REPEAT = 1.2  # Slow enough for e-paper to show each value.

_ENDINGS = (POWER_OFF.name, QUIT.name)
_STEERING = (
    InputAction("up", keys=("up",), repeats=True),
    InputAction("down", keys=("down", "tab"), repeats=True),
    InputAction("left", keys=("left",), repeats=True),
    InputAction("right", keys=("right",), repeats=True),
)


@dataclass(frozen=True)
class Menu(HasScene):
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
    asking: str = ""
    """The question, while the rows are its answers."""
    down_at: float = NEVER
    hold_at: float = NEVER

    @classmethod
    def open(cls, plan: KioskPlan, state: ModeState, now: Now, at: MenuRow | None = None) -> "Menu":
        own = {_name(row): row for row in state.menu}
        shared = [own.pop(row.name, row) for row in (COUNTERS, TEST, *WAYS_OUT)]
        if now.unsaved:
            shared = [_losing(row) for row in shared]
        every = (*own.values(), *shared)
        rows = [row for row in every if isinstance(row, Choice) or row.offered(plan, state, now)]
        more = rows[rows.index(MORE) + 1 :] if MORE in rows else []
        hidden = tuple(row for row in more if _name(row) not in map(_name, WAYS_OUT))
        shown = tuple(row for row in rows if row not in hidden)
        cursor = shown.index(at) if at in shown else 0
        return cls(plan, shown, now.time, hidden, cursor, names=state.names)

    def step(self, event: Event, time: float) -> "MenuStep":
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
            case Pressed() | Released():
                return self, {}
            case Chosen(action):
                return menu._act(action)
        return self, {}

    def lamps(self) -> frozenset[str]:
        return frozenset()

    def deadline(self) -> float:
        return min(self.hold_at, self.touched_at + IDLE)

    def scene(self) -> scenes.MenuPage:
        row, equipment = self.rows[self.cursor], self.plan.equipment
        about = self.remark or (row.about(self.plan) if isinstance(row, Choice) else row.about)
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

    def _held(self, time: float) -> "MenuStep":
        repeats = isinstance(self.rows[self.cursor], Choice)
        again = time + REPEAT if repeats and time + REPEAT < self.down_at + JAM else NEVER
        return replace(self, touched_at=time, hold_at=again)._choose(1)

    def _act(self, action: str) -> "MenuStep":
        """An action may end with the number of the row that it is for."""
        verb, _, row = action.partition(" ")
        menu = self._move_to(int(row) - 1) if row else self
        if verb in ("up", "down"):
            return menu._move_to(menu.cursor + (-1 if verb == "up" else 1)), {}
        turnable = isinstance(menu.rows[menu.cursor], Choice)
        if verb == "choose" or (turnable and verb in ("left", "right")):
            return menu._choose(-1 if verb == "left" else 1)
        return menu, CLOSE if verb == BACK.name else {}

    def _choose(self, step: int) -> "MenuStep":
        row = self.rows[self.cursor]
        if row is MORE:
            rows = (*self.rows[: self.cursor], *self.more, *self.rows[self.cursor + 1 :])
            return replace(self, rows=rows, more=()), {}
        if isinstance(row, Choice):
            changes, refusal = row.turn(self.plan, step)
            return replace(self, plan=self.plan.changed(**changes), remark=refusal), changes
        if row.name in _ENDINGS and self.plan.equipment.touch and not self.asking:
            return self._asking(row), {}
        return self, row

    def _asking(self, way_out: Command) -> "Menu":
        """A page cannot start Beetle again, and whoever can may be in another room."""
        about = "Only the computer can start Beetle again. This device cannot."
        no = replace(CLOSE, label="No, carry on", about=about)
        yes = replace(way_out, label=f"Yes, {way_out.label.lower()}")
        return replace(self, rows=(no, yes), cursor=0, asking=f"{way_out.label}?")


def _losing(row: MenuRow) -> MenuRow:
    """A way out that ends the program may not promise that anything is kept."""
    if isinstance(row, Command) and row.name in _ENDINGS:
        return replace(row, about="Make room on the disk first, or what is not saved will be lost.")
    return row


def _name(row: MenuRow) -> str:
    return row.name if isinstance(row, Command) else row.label


MenuStep = tuple[Menu, Changes | Command]
"""The menu, with the settings that changed or the command that was chosen."""

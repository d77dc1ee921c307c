"""The whole kiosk: a mode's state, with the input, overlay and notices that all modes share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from beetle_hardware.inputs import (
    Chosen,
    Drew,
    Dropped,
    Entered,
    Key,
    Pressed,
    Released,
    Repeating,
    Typed,
)
from beetle_kiosk.engine.actions import (
    BIG,
    KNOCK,
    MENU,
    NEW,
    ORGANISER,
    QUIT,
    ROLL,
    SEAT_KEYS,
    InputAction,
    for_key,
    for_line,
    seat_button,
)
from beetle_kiosk.engine.buttons import CHATTER, ButtonStates, label
from beetle_kiosk.engine.clicks import KEY_SECONDS, NO_CLICK, SECONDS, Click, Delayed, Tapped
from beetle_kiosk.engine.effects import Count, Effect, Play, Quit, Say, Scan
from beetle_kiosk.engine.events import (
    CollectionChanged,
    Event,
    ExportsDeleted,
    Notice,
    Photo,
    Press,
    Tick,
)
from beetle_kiosk.engine.knock import KNOCKED, Knock
from beetle_kiosk.engine.overlay import Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.messages import safe

KioskStep = tuple["Kiosk", tuple[Effect, ...]]

SLIP_SECONDS = 5.0
LONG_HOLD = 3.0
"""Far longer than any press, and shorter than the countdown that a press starts."""
_SEAT_OF_KEY = {key: seat_button(place) for place, keys in enumerate(SEAT_KEYS, 1) for key in keys}


def _jam(button: str) -> Notice:
    return Notice(button, f"{label(button)} is stuck down.", "button-stuck")


@dataclass(frozen=True)
class Kiosk:
    """The kiosk's whole state. `step` gives the next, with its effects."""

    plan: KioskPlan
    state: ModeState
    opens: Callable[[str, Game, Now], Overlay | None]
    """Gives the overlay that an action opens, if it opens one."""
    buttons: ButtonStates = field(default_factory=ButtonStates)
    notices: Mapping[Notice, float] = field(default_factory=dict)
    """Each with the time at which it goes."""
    overlay: Overlay | None = None
    """What the organiser has opened over the game. It takes all input."""
    key_acted: bool = False
    """The last key was an action, so whatever it goes on to type is not text."""
    unpressed: tuple[ModeState, float] | None = None
    """The state as a button last went down, and when. A long hold takes its press back."""
    last_click: Click = NO_CLICK
    doubles_until: float = NEVER
    """Until then, the button or key that was last pressed would be a double press."""
    inked: str = ""
    """The id of the last stroke that was taken in, so that its device can drop its own ink."""
    knock: Knock | None = None
    """Only on a Pi that has just started."""

    def step(self, event: Event, now: Now) -> KioskStep:
        event, late = (event.event, event.seconds) if isinstance(event, Delayed) else (event, 0.0)
        notices = {notice: until for notice, until in self.notices.items() if until > now.time}
        buttons = self.buttons.at(now.time)
        jams = [
            Say(self.state.announce(_jam(b)).clips) for b in buttons.jammed - self.buttons.jammed
        ]
        kiosk = self
        if (buttons, notices) != (self.buttons, self.notices):
            kiosk = replace(self, buttons=buttons, notices=notices)
        if self.doubles_until <= now.time:
            kiosk = replace(kiosk, doubles_until=NEVER)
        if self.knock:
            kiosk = kiosk._listening(self.knock, event, now)
        kiosk, effects = kiosk._held(event, now) or kiosk._once(event, now.time - late, now)
        if self.overlay and not kiosk.overlay:
            kiosk = replace(kiosk, state=kiosk.state.uncovered(now.time))
        return kiosk, (*effects, *jams)

    def scene(self) -> Scene:
        return (self.overlay or self.state).shown

    def actions(self) -> tuple[InputAction, ...]:
        """All that can be done now. Where two share a key, it is the first's."""
        live = self.overlay.lamps() | {BIG} if self.overlay else self.state.live()
        presses = [ROLL if each == BIG else InputAction(each, label(each)) for each in sorted(live)]
        doors = [MENU, KNOCK] if self.knock and self.plan.equipment.touch else [MENU]
        return (*self.scene().actions, *presses, *([] if self.overlay else doors), NEW, QUIT)

    def notice(self) -> str:
        notices = [*map(_jam, sorted(self.buttons.jammed)), *self.notices]
        texts = (n.text if self.overlay else self.state.announce(n).caption for n in notices)
        return " ".join(dict.fromkeys(texts))

    def faults(self) -> list[str]:
        """Those notices that somebody must see to, in full. The rest are passing news."""
        grave = (each for each in self.notices if each.clip or each.source == "damage")
        return [each.text for each in (*map(_jam, sorted(self.buttons.jammed)), *grave)]

    def lamps(self) -> frozenset[str]:
        """A lamp is lit exactly when a press would count."""
        doubled = {self.last_click.action.name} if self.doubles_until < NEVER else set()
        if self.overlay:
            return self.overlay.lamps() - doubled
        return frozenset(filter(self.buttons.ready, self.state.live())) - doubled

    def shown_plan(self) -> KioskPlan:
        """The plan, with whatever has been chosen in the open menu."""
        return self.overlay.shown_plan(self.plan) if self.overlay else self.plan

    def deadline(self) -> float:
        covered = self.overlay.deadline() if self.overlay else NEVER
        timers = self._state_deadline(), self.buttons.deadline, covered, self._held_at()
        knocked = self.knock.deadline if self.knock else NEVER
        return min(*timers, knocked, self.doubles_until, *self.notices.values())

    def _listening(self, knock: Knock, event: Event, now: Now) -> "Kiosk":
        if knock.deadline <= now.time:
            return replace(self, knock=None, overlay=self.opens(KNOCKED, self._game, now))
        return replace(self, knock=knock.hearing(event, now.time))

    def _held_at(self, repeating: bool = False) -> float:
        """When the big button, or a key that is `repeating`, will have been down for long."""
        since = self.unpressed[1] if self.unpressed and not self.overlay else NEVER
        return (
            since + LONG_HOLD if repeating or self.buttons.down_since.get(BIG) == since else NEVER
        )

    def _once(self, event: Event, made_at: float, now: Now) -> KioskStep:
        """Handle an event, unless it is the second half of a double tap, click or press."""
        kiosk = self
        if click := self._click(event, made_at):
            if click.doubles(self.last_click):
                return replace(self, key_acted=isinstance(event, Key)), ()
            is_press = not isinstance(event, Tapped) and click.action.name in self.lamps()
            if is_press and self.scene().press_rolls:
                click = NO_CLICK
            until = made_at + click.seconds if is_press and click is not NO_CLICK else NEVER
            kiosk = replace(self, last_click=click, doubles_until=until)
        return kiosk._noting(event, now)._handle(event, now)

    def _click(self, event: Event, time: float) -> Click | None:
        """The event as a use of a control. A terminal's line is none, as it may be piped."""
        match event:
            case Key():
                if not (action := self._for_key(event)):
                    return NO_CLICK  # It may be typing, between two honest presses of Enter.
            case Tapped(name) | Chosen(name) | Pressed(name) if name != ORGANISER:
                action = self._offered(name)
            case _:
                return None
        if not (action and self.buttons.ready(action.name)):
            return None
        control = event.point if isinstance(event, Tapped) else event
        return Click(time, control, action, KEY_SECONDS if isinstance(event, Key) else SECONDS)

    def _offered(self, name: str) -> InputAction | None:
        return next((each for each in self.actions() if each.name == name), None)

    def _for_key(self, key: Key) -> InputAction | None:
        seat = _SEAT_OF_KEY.get(key.position) if self.plan.equipment.seat_keys else None
        return for_key(self.actions(), key) or (self._offered(seat) if seat else None)

    def _noting(self, event: Event, now: Now) -> "Kiosk":
        """Keep the state from before a button or key goes down, which may turn out to be a hold."""
        if isinstance(event, Pressed | Key) and (self.unpressed or self.state.on_hold):
            return replace(self, unpressed=(self.state, now.time) if self.state.on_hold else None)
        return self

    def _held(self, event: Event, now: Now) -> KioskStep | None:
        repeating = isinstance(event, Repeating)
        if (
            self.unpressed
            and self._held_at(repeating) <= now.time
            and (repeating or event == Tick())
        ):
            state, _ = self.unpressed
            return replace(self, unpressed=None)._become(state.step(Chosen(state.on_hold), now))
        return (self, ()) if repeating else None

    def _state_deadline(self) -> float:
        return NEVER if self.overlay and self.state.waits_for_menu else self.state.deadline()

    def _handle(self, event: Event, now: Now) -> KioskStep:
        match event:
            case Pressed() | Released():
                return self._button(event, now)
            case Key() | Typed() | Entered():
                return self._keyboard(event, now)
            case Chosen(name) | Tapped(name):
                return self._do(self._offered(name), now)
            case Drew():  # It is the game's, even if the menu has opened since it began.
                kiosk = replace(self, inked=event.stroke or self.inked)
                return kiosk._become(self.state.step(event, now))
            case Photo() | Dropped():
                photo = event.data if isinstance(event, Photo) else Path(event.path)
                return self, (Scan(photo, (self.plan.rules, *self.plan.rule_sets.values())),)
            case CollectionChanged() | ExportsDeleted() if self.overlay:
                return self._pass_on(event, now)[0]._become(self.state.step(event, now))
            case Notice():
                return self._notice(event, now)
            case Tick() if self.overlay and self.overlay.deadline() <= now.time:
                return self._pass_on(event, now)
            case Tick() if self._state_deadline() > now.time:
                return self, ()
        return self._become(self.state.step(event, now))

    def _button(self, event: Pressed | Released, now: Now) -> KioskStep:
        button = event.button
        if isinstance(event, Released):
            settled = now.time + min(CHATTER, self.plan.settings.cooling)
            kiosk = replace(self, buttons=self.buttons.up(button, settled).at(now.time))
            return kiosk._pass_on(event, now) if self.overlay else (kiosk, ())
        kiosk = replace(self, buttons=self.buttons.down(button, now.time))
        if not self.buttons.ready(button):
            return kiosk, ()
        if self.overlay:
            return kiosk._pass_on(event, now)
        if button == ORGANISER:
            return kiosk._do(MENU, now)
        return kiosk._press(button, now) if button in self.state.live() else (kiosk, ())

    def _keyboard(self, event: Key | Typed | Entered, now: Now) -> KioskStep:
        """A key or a line is an action if it can be, and otherwise text if that is wanted."""
        if isinstance(event, Key):
            action = self._for_key(event)
            return replace(self, key_acted=bool(action))._do(action, now)
        if isinstance(event, Typed):
            kiosk = replace(self, key_acted=False)
            wanted = not self.key_acted and self.scene().takes_text
            return kiosk._pass_on(event, now) if wanted else (kiosk, ())
        kiosk, _ = self._notice(Notice("slip"), now)
        line = QUIT.name if event.line.lower() == "q" else event.line
        if action := for_line(self.actions(), line):
            return kiosk._do(action, now)
        if line and self.scene().takes_text:
            return kiosk._pass_on(event, now)
        slip = (
            f"“{safe(line)[:30]}” does nothing here. Press Enter alone, or type menu, new or quit."
        )
        return kiosk._notice(Notice("slip", slip if line else "", lasts=SLIP_SECONDS), now)

    def _do(self, action: InputAction | None, now: Now) -> KioskStep:
        if action is None:
            return self, ()
        if action is QUIT:
            return self, (Quit(),)
        if action is NEW:
            return self._covered((None, *self._game.commanded(NEW.name, self.shown_plan(), now)))
        if not self.overlay and (opened := self.opens(action.name, self._game, now)):
            return replace(self, overlay=opened), (Play("click"),)
        if not self.overlay and action.name in self.state.live():
            return self._press(action.name, now) if self.buttons.ready(action.name) else (self, ())
        return self._pass_on(Typed(action.text) if action.text else Chosen(action.name), now)

    def _press(self, button: str, now: Now) -> KioskStep:
        buttons = self.buttons.cooling(button, now.time + self.plan.settings.cooling).at(now.time)
        kiosk, effects = replace(self, buttons=buttons)._become(self.state.step(Press(button), now))
        return kiosk, (Play("click"), Count("presses"), *effects)

    def _pass_on(self, event: Event, now: Now) -> KioskStep:
        """Give the event to whatever is on top."""
        if self.overlay:
            return self._covered(self.overlay.step(event, self._game, now))
        return self._become(self.state.step(event, now))

    def _notice(self, notice: Notice, now: Now) -> KioskStep:
        others = {each: end for each, end in self.notices.items() if each.source != notice.source}
        if not notice.text:
            return replace(self, notices=others), ()
        is_news = notice.clip and len(others) == len(self.notices)
        kiosk = replace(self, notices={**others, notice: now.time + notice.lasts})
        return kiosk, (Say(self.state.announce(notice).clips),) if is_news else ()

    @property
    def _game(self) -> Game:
        return Game(self.plan, self.state)

    def _become(self, step: Step) -> KioskStep:
        return self._covered((self.overlay, *self._game.after(step)))

    def _covered(self, step: OverlayStep) -> KioskStep:
        overlay, (plan, state), effects = step
        return replace(self, plan=plan, state=state, overlay=overlay), effects

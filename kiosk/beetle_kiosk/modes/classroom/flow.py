"""The lesson as a mode: what the button and each key do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from beetle_hardware.inputs import Chosen, Entered, Typed
from beetle_kiosk.engine import speech
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.engine.effects import BeginMatch, Count, Effect, Resume, Save, Say, Shelve
from beetle_kiosk.engine.events import Event, Press, Tick
from beetle_kiosk.engine.menu_row import Command
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import NEVER, WIN_HOLD, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.odds import curve_of
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.classroom import entries, keys, maths, saving, slides
from beetle_kiosk.modes.classroom import lesson as lessons
from beetle_kiosk.modes.classroom.entries import RESULT_PAGES, SENDING_PAGES, TYPING_PAGES, Sent
from beetle_kiosk.modes.classroom.keypad import CHECK, Keypad
from beetle_kiosk.modes.classroom.lesson import Lesson, PageName
from beetle_kiosk.modes.classroom.scenes import SHEETS_SHOWN, Code, Slide
from beetle_kiosk.overlays.rows import CLOSE, PUT_ASIDE, QUIT, rules_row, settings_rows

LessonStep = tuple["Teaching", tuple[Effect, ...]]

BETWEEN_BATCHES = 0.06
SHUT_OUT = "Pupils' devices are shut out. Press devices to let them in again"


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    lesson = lessons.current(now)
    if lesson and lesson.rules == plan.rules:
        return _teach(plan, lesson, lessons.earlier(now), now, stored=stored == lesson.match)
    return _switch(plan, lesson, (), now, resume=True)


def _teach(
    plan: KioskPlan, lesson: Lesson, earlier: list[Lesson], now: Now, stored: bool = False
) -> LessonStep:
    curve_of(lesson.rules)  # It can be slow, and the class is not waiting yet.
    return Teaching(lesson, plan, stored, lesson.has_like(earlier)).opened(now, first=True)


def _switch(
    plan: KioskPlan, old: Lesson | None, games: slides.Games, now: Now, resume: bool
) -> LessonStep:
    """Keep the old lesson and save its files. Then begin another, or go back to the latest."""
    lesson, earlier = lessons.switched(old, plan.rules, resume, now)
    state, effects = _teach(plan, lesson, earlier, now)
    if old and not old.is_blank:
        message = f"This is lesson {lesson.number}. Lesson {old.number} is put aside"
        shut = bool(old.invited and plan.equipment.guest_link())
        state = replace(state, message=message + ". Devices are shut out" * shut)
        effects += saving.exports(replace(old, page="dots"), games)
    return state, (Shelve(), lessons.remember_earlier(earlier), *effects)


@dataclass(frozen=True)
class Teaching(Keypad, ModeState):
    """A lesson in progress."""

    menu = (
        Command(
            "new",
            "New lesson",
            "Start again with another class. These results are kept.",
            PUT_ASIDE,
        ),
        replace(rules_row(), about=lambda plan: plan.rules.about),  # Its odds would be the answer.
        *settings_rows("volume", "rotate"),
        replace(QUIT, about="Close Beetle. The lesson is kept."),
        replace(
            CLOSE,
            label="Back to the lesson",
            about="A new choice of rules starts a lesson about them.",
        ),
    )

    plan: KioskPlan
    stored: bool
    """Whether the class's creature is the store's match in play."""
    has_earlier: bool
    games: slides.Games = ()
    batch_at: float = NEVER
    held_until: float = NEVER
    devices: Literal["closed", "inviting", "open"] = "closed"
    """Whether pupils can send numbers in. While `inviting`, the slide shows their link."""
    received: frozenset[str] = frozenset()
    """The tokens of the forms that they have sent."""

    def step(self, event: Event, now: Now) -> Step:
        state, effects = self._step(event, now)
        if state.lesson != self.lesson:
            effects = (lessons.remember(state.lesson), *effects)
        return state, effects

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return _switch(plan, self.lesson, self.games, now, resume=plan.rules != self.lesson.rules)

    def live(self) -> frozenset[str]:
        """The big button, unless a win is held or a line is being typed, when Space is a key."""
        return frozenset([BIG] if self.typed is None and self.held_until == NEVER else [])

    def deadline(self) -> float:
        return min(self.batch_at, self.held_until)

    def scene(self) -> Slide:
        slide = slides.slide(self.lesson, self.games)
        if self.listing is not None:
            slide = slides.listed(slide, self.lesson, self.listing)
        prompt = self.message or slide.prompt
        if self.queries and not self.refused:
            prompt = entries.doubt(self.lesson, self.queries[0])
        typed = (self.typed or "") if self.lesson.page in TYPING_PAGES else None
        alert = self.refused or bool(self.queries)
        if self.devices == "inviting":
            code = Code(self.plan.equipment.guest_link())
            slide = replace(slide, label="Scan this, and send in your number", body=code)
        commands = {letter: name for letter, (name, _) in self._commands().items()}
        actions = keys.actions(
            self.lesson, self.plan.equipment, commands, self.typed, not self.queries
        )
        return replace(
            slide, prompt=prompt, actions=actions + slide.actions, typed=typed, alert=alert
        )

    @property
    def asking(self) -> PageName | None:
        """What pupils' devices can send now, if anything."""
        page: PageName = "results" if self.lesson.page == "dots" else self.lesson.page
        return page if self.devices != "closed" and page in SENDING_PAGES else None

    @property
    def _shut_out(self) -> bool:
        """Whether devices were in use until a restart, or until the lesson was put aside."""
        linked = bool(self.plan.equipment.guest_link())
        return self.lesson.invited and self.devices == "closed" and linked

    def opened(self, now: Now, first: bool = False) -> LessonStep:
        state, title = self._played(now), Say((slides.heading(self.lesson)[1],))
        if self._shut_out and (first or self.lesson.page in SENDING_PAGES):
            state = replace(state, message=SHUT_OUT, refused=True)
        return state, (lessons.remember(self.lesson), title)

    def _step(self, event: Event, now: Now) -> LessonStep:
        if isinstance(event, Tick):
            held = NEVER if self.held_until <= now.time else self.held_until
            return replace(self, held_until=held)._played(now, more=True), ()
        if isinstance(event, Sent) and event.token not in self.received:
            lesson = entries.receive(self.lesson, event).lesson
            received = self.received | {event.token}
            return replace(self, lesson=lesson, last=None, received=received), ()
        if isinstance(event, Typed):
            return self.key(event.text)
        if not isinstance(event, Press | Chosen | Entered):
            return self, ()
        state = self.cleared()
        if isinstance(event, Entered):
            return replace(state, typed=event.line).take(None)
        if isinstance(event, Chosen):
            return state._act(event.action, now)
        if self.queries:
            return state, (CHECK,)
        return state._roll(now) if self._rolling else state._turn(1, now)

    @property
    def _rolling(self) -> bool:
        return self.lesson.page == "build" and not self.lesson.match.winners

    def _act(self, action: str, now: Now) -> LessonStep:
        if action == "add":
            return self.take(None)
        if action == "undo":
            return replace(self, last=None).rub_out()
        state, effects = self.take(None)  # Whatever is half typed is not lost.
        state = replace(state, last=None)
        if action in ("back", "next"):
            stay = state.queries or state.refused
            return (state, effects) if stay else state._turn(-1 if action == "back" else 1, now)
        if action.startswith("sheet "):
            return state.replied(entries.pick(state.lesson, action.removeprefix("sheet ")))
        commands = dict(self._commands().values())
        return (state, effects) if state.queries != self.queries else commands[action](state, now)

    def _turn(self, by: int, now: Now) -> LessonStep:
        order = slides.pages(self.lesson.rules)
        place = order.index(self.lesson.page) + by
        if not 0 <= place < len(order):
            return self, ()
        lesson = replace(self.lesson, page=order[place])
        state = replace(self, lesson=lesson, held_until=NEVER, last=None, typed=None, listing=None)
        return (replace(state, devices="open") if self.devices == "inviting" else state).opened(now)

    def _roll(self, now: Now) -> LessonStep:
        rules, before = self.lesson.rules, self.lesson.match
        lesson = replace(self.lesson, throws=(*self.lesson.throws, now.throw(rules)))
        match, state = lesson.match, replace(self, lesson=lesson, stored=True)
        take_up = Resume() if now.shelved == before else BeginMatch(before)
        stored = (Save(match),) if self.stored else (take_up, Save(match))
        if not match.winners:
            said = Say(("rattle", *speech.roll(match.round.rolls[-1])))
            return state, (*stored, said)
        shout = Say(("rattle", speech.shout(rules), "fanfare"))
        held = replace(state, held_until=now.time + WIN_HOLD)
        return held, (*stored, Count("games"), shout)

    def _played(self, now: Now, more: bool = False) -> "Teaching":
        """The state after the computer's next batch of games. Keys work between batches."""
        lesson, games = self.lesson, self.games
        wanted = slides.games_wanted(lesson)
        if len(games) < wanted and (more or not games):
            games = maths.played_on(lesson, games)
        batch_at = now.time + BETWEEN_BATCHES if len(games) < wanted else NEVER
        return replace(self, games=games, batch_at=batch_at)

    def _commands(self) -> dict[str, tuple[str, Callable[["Teaching", Now], LessonStep]]]:
        """The letters that do something on this page."""
        page = self.lesson.page
        if self.queries:
            return {
                "Y": ("keep it", lambda state, now: state.answered(keep=True)),
                "N": ("leave it out", lambda state, now: state.answered(keep=False)),
            }
        if self.devices == "inviting":
            return {
                "D": ("hide the code", _devices("open")),
                "X": ("stop devices", _devices("closed")),
            }
        if self.listing is not None:
            more = len(self.lesson.tallies) > SHEETS_SHOWN
            return dict([("L", ("show the chart", _list))] + [("M", ("more sheets", _more))] * more)
        linked = self._shut_out or (
            page in SENDING_PAGES and bool(self.plan.equipment.guest_link())
        )
        offered = {
            "D": (linked, "devices", _devices("inviting")),
            "L": (page == "faces" and bool(self.lesson.tallies), "list sheets", _list),
            "P": (page in ("guess", "review") and self.has_earlier, "previous lesson", _previous),
            "W": (page in RESULT_PAGES, "whose counts", _next_table),
            "A": (page in ("ten", "hundred", "many"), "play again", _play_again),
            "C": (page in ("predict", "compare"), "another rule", _next_change),
            "N": (page == "review", "new lesson", _new_lesson),
            "S": (True, "save", _save),
        }
        return {letter: (name, act) for letter, (here, name, act) in offered.items() if here}


def _previous(state: Teaching, now: Now) -> LessonStep:
    return _switch(state.plan, state.lesson, state.games, now, resume=True)


def _new_lesson(state: Teaching, now: Now) -> LessonStep:
    return _switch(state.plan, state.lesson, state.games, now, resume=False)


def _next_table(state: Teaching, now: Now) -> LessonStep:
    lesson = replace(state.lesson, table=state.lesson.table % MOST_SEATS + 1)
    return replace(state, lesson=lesson, games=()), ()


def _play_again(state: Teaching, now: Now) -> LessonStep:
    lesson = replace(state.lesson, runs=state.lesson.runs + 1)
    return replace(state, lesson=lesson, games=())._played(now), (Say(("rattle",)),)


def _next_change(state: Teaching, now: Now) -> LessonStep:
    """Try the next change of rule. It goes back to the prediction, so as not to give it away."""
    change = (state.lesson.change + 1) % len(maths.changes(state.lesson.rules))
    return replace(state, lesson=replace(state.lesson, change=change, page="predict")), ()


def _devices(how: Literal["closed", "inviting", "open"]) -> Callable[[Teaching, Now], LessonStep]:
    def change(state: Teaching, now: Now) -> LessonStep:
        lesson = replace(state.lesson, invited=how != "closed")
        return replace(state, lesson=lesson, devices=how), ()

    return change


def _list(state: Teaching, now: Now) -> LessonStep:
    return replace(state, listing=0 if state.listing is None else None), ()


def _more(state: Teaching, now: Now) -> LessonStep:
    start = (state.listing or 0) + SHEETS_SHOWN
    return replace(state, listing=start if start < len(state.lesson.tallies) else 0), ()


def _save(state: Teaching, now: Now) -> LessonStep:
    return state, saving.exports(state.lesson, state.games)

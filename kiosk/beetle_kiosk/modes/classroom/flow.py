"""The lesson as a mode: what the button and each key do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from beetle_hardware.inputs import Chosen, Entered, Typed
from beetle_kiosk.engine import speech
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.engine.effects import BeginMatch, Count, Effect, Resume, Save, Say, Shelve
from beetle_kiosk.engine.events import Event, Press, Remembered, Tick
from beetle_kiosk.engine.menu_rows import CLOSE, QUIT, Command, rules_row, settings_rows
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import NEVER, WIN_HOLD, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.classroom import entries, keys, maths, saving, slides
from beetle_kiosk.modes.classroom import lesson as lessons
from beetle_kiosk.modes.classroom.entries import (
    RESULT_PAGES,
    SENDING_PAGES,
    TYPING_PAGES,
    Reply,
    Sent,
)
from beetle_kiosk.modes.classroom.lesson import Lesson
from beetle_kiosk.modes.classroom.scenes import Code, Result, Slide

LessonStep = tuple["Teaching", tuple[Effect, ...]]

BETWEEN_BATCHES = 0.06
MOST_TYPED = 2000


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    lesson = lessons.current(now)
    if lesson and lesson.rules == plan.rules:
        return _teach(plan, lesson, now, stored=stored == lesson.match)
    return _switch(plan, lesson, (), now, resume=True)


def _teach(plan: KioskPlan, lesson: Lesson, now: Now, stored: bool = False) -> LessonStep:
    maths.curve(lesson.rules)  # It can be slow, and the class is not waiting yet.
    earlier = any(each.rules == lesson.rules for each in lessons.earlier(now))
    return Teaching(plan, lesson, stored, earlier).opened(now)


def _switch(
    plan: KioskPlan, old: Lesson | None, games: slides.Games, now: Now, resume: bool
) -> LessonStep:
    """Keep the old lesson and save its files. Then begin another, or go back to the latest."""
    earlier = lessons.earlier(now)
    ours = [each for each in earlier if each.rules == plan.rules]
    worth = [old] if old and not old.is_blank else []
    if resume and ours:
        # Those before the open lesson come first, so that going back again reaches them all.
        before = [each for each in ours if old and each.number < old.number]
        same_rules = old and old.rules == plan.rules
        lesson = max(before if before and same_rules else ours, key=lambda each: each.number)
        earlier.remove(lesson)
    else:
        number = max((each.number for each in earlier + worth), default=0) + 1
        lesson = Lesson(plan.rules, number, now.die(10**9))
    files = (file for each in worth for file in saving.exports(replace(each, page="dots"), games))
    state, effects = _teach(plan, lesson, now)
    state = replace(state, has_earlier=any(each.rules == plan.rules for each in earlier + worth))
    if old and worth:
        state = replace(
            state, message=f"This is lesson {lesson.number}. Lesson {old.number} is kept"
        )
    return state, (Shelve(), lessons.remember_earlier(earlier + worth), *effects, *files)


@dataclass(frozen=True)
class Teaching(ModeState):
    """A lesson in progress, with whatever the teacher is typing."""

    menu = (
        Command("new", "New lesson", "Start again with another class. These results are kept."),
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
    lesson: Lesson
    stored: bool
    """Whether the class's creature is the store's match in play."""
    has_earlier: bool
    typed: str | None = None
    """From the first key of a line until its Enter."""
    last: Result | None = None
    """The count that was just typed, which a U on its own marks as unfinished."""
    message: str = ""
    refused: bool = False
    queries: tuple[Result, ...] = ()
    games: slides.Games = ()
    batch_at: float = NEVER
    held_until: float = NEVER
    devices: Literal["closed", "inviting", "open"] = "closed"
    """Whether pupils can send numbers in. While `inviting`, the slide shows their link."""
    received: frozenset[str] = frozenset()
    """The tokens of the forms that they have sent."""

    def step(self, event: Event, now: Now) -> Step:
        if isinstance(event, Remembered):
            return self._reunited(lessons.earlier(replace(now, memory=event.displaced)), now)
        state, effects = self._step(event, now)
        if state.lesson != self.lesson:
            effects = (lessons.remember(state.lesson), *effects)
        return state, effects

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return _switch(plan, self.lesson, self.games, now, resume=plan.rules != self.lesson.rules)

    def live(self) -> frozenset[str]:
        """While a line is being typed, Enter and Space are only keys."""
        return frozenset([BIG] if self.typed is None and self.held_until == NEVER else [])

    def deadline(self) -> float:
        return min(self.batch_at, self.held_until)

    def scene(self) -> Slide:
        slide = slides.slide(self.lesson, self.games)
        prompt = self.message or slide.prompt
        if self.queries and not self.refused:
            prompt = entries.doubt(self.lesson, self.queries[0])
        typed = (self.typed or "") if self.lesson.page in TYPING_PAGES else None
        alert = self.refused or bool(self.queries)
        if self.devices == "inviting":
            slide = replace(
                slide,
                label="Scan this, and send in your number",
                body=Code(self.plan.equipment.guest_link()),
            )
        commands = {letter: name for letter, (name, _) in self._commands().items()}
        actions = keys.actions(
            self.lesson, self.plan.equipment, commands, self.typed, not self.queries
        )
        return replace(slide, prompt=prompt, actions=actions, typed=typed, alert=alert)

    @property
    def asking(self) -> str:
        """What pupils' devices can send now, if anything."""
        page = "results" if self.lesson.page == "dots" else self.lesson.page
        return page if self.devices != "closed" and page in SENDING_PAGES else ""

    def opened(self, now: Now) -> LessonStep:
        title = Say((slides.heading(self.lesson)[1],))
        return self._played(now), (lessons.remember(self.lesson), title)

    def _reunited(self, ours: list[Lesson], now: Now) -> Step:
        """Keep the lessons on a folder that came late, and number those taught meanwhile after."""
        found, earlier, lesson = lessons.current(now), lessons.earlier(now), self.lesson
        found = None if found == lesson else found
        stored = [*earlier, found] if found else earlier
        last = max((each.number for each in stored), default=0)
        ours = [each for each in ours if each not in stored]
        earlier += [replace(each, number=number) for number, each in enumerate(ours, last + 1)]
        if found and lesson.is_blank and found.rules == lesson.rules:
            state, effects = _teach(self.plan, found, now)
            return state, (lessons.remember_earlier(earlier), *effects)
        if found:
            lesson = replace(lesson, number=last + len(ours) + 1)
            earlier += [] if found.is_blank else [found]
        state = replace(
            self, lesson=lesson, has_earlier=any(e.rules == lesson.rules for e in earlier)
        )
        return state, (lessons.remember_earlier(earlier), lessons.remember(lesson))

    def _step(self, event: Event, now: Now) -> LessonStep:
        if isinstance(event, Tick):
            held = NEVER if self.held_until <= now.time else self.held_until
            return replace(self, held_until=held)._played(now, more=True), ()
        if isinstance(event, Sent) and event.token not in self.received:
            lesson = entries.receive(self.lesson, event).lesson
            return replace(
                self, lesson=lesson, last=None, received=self.received | {event.token}
            ), ()
        if isinstance(event, Typed):
            return self._type(event.text)
        if not isinstance(event, Press | Chosen | Entered):
            return self, ()
        # A refusal outlasts the rest of its line.
        state = self if self.typed is not None else replace(self, message="", refused=False)
        if isinstance(event, Entered):
            return replace(state, typed=event.line)._take(None)
        if isinstance(event, Chosen):
            return state._act(event.action, now)
        if self.queries:
            return state, (Say(("lesson-check",)),)
        return state._roll(now) if self._rolling else state._turn(1, now)

    @property
    def _rolling(self) -> bool:
        return self.lesson.page == "build" and not self.lesson.match.winners

    def _act(self, action: str, now: Now) -> LessonStep:
        if action == "add":
            return self._take(None)
        if action == "undo":
            return replace(self, last=None)._rub_out()
        state, effects = self._take(None)  # Whatever is half typed is not lost.
        state = replace(state, last=None)
        if action in ("back", "next"):
            stay = state.queries or state.refused
            return (state, effects) if stay else state._turn(-1 if action == "back" else 1, now)
        commands = dict(self._commands().values())
        return (state, effects) if state.queries != self.queries else commands[action](state, now)

    def _type(self, text: str) -> LessonStep:
        """A space ends a number. A stray letter does not start one."""
        typed = self.typed or ""
        if text.isspace() or text == ";":
            return (self, ()) if typed == "-" or self.typed is None else self._take("")
        if not typed and text.isalpha() and text.lower() != "u":
            return self, ()
        state = self if self.typed is not None else replace(self, message="", refused=False)
        return replace(state, typed=(typed + text)[:MOST_TYPED]), ()

    def _take(self, then: str | None) -> LessonStep:
        """Act on what has been typed."""
        state = replace(self, typed=then, message=self.message if self.refused else "")
        effects: tuple[Effect, ...] = ()
        for entry in entries.split(self.typed or ""):
            if (
                state.last
                and entry.lower() in ("u", "unfinished")
                and state.lesson.page in RESULT_PAGES
            ):
                entry, state = f"{state.last.rolls}u", state._without_last()
            state, said = state._replied(entries.enter(state.lesson, entry))
            effects = said or effects
        return state, effects

    def _without_last(self) -> "Teaching":
        if self.queries and self.queries[-1] is self.last:
            return replace(self, queries=self.queries[:-1])
        return replace(self, lesson=entries.undo(self.lesson).lesson)

    def _replied(self, reply: Reply) -> LessonStep:
        queries = (*self.queries, reply.queried) if reply.queried else self.queries
        state = replace(
            self, lesson=reply.lesson, queries=queries, last=reply.queried or reply.added
        )
        if reply.message and (reply.refused or not self.refused):
            state = replace(state, message=reply.message, refused=reply.refused)
        return state, (Say(("lesson-check",)),) if reply.refused or reply.queried else ()

    def _rub_out(self) -> LessonStep:
        if self.typed:
            return replace(self, typed=self.typed[:-1] or None), ()
        state = replace(self, typed=None, message="", refused=False)
        if self.queries:
            return replace(state, queries=self.queries[:-1]), ()
        return state._replied(entries.undo(self.lesson))

    def _turn(self, by: int, now: Now) -> LessonStep:
        order = slides.pages(self.lesson.rules)
        place = order.index(self.lesson.page) + by
        if not 0 <= place < len(order):
            return self, ()
        lesson = replace(self.lesson, page=order[place])
        state = replace(self, lesson=lesson, held_until=NEVER, last=None, typed=None)
        return (replace(state, devices="open") if self.devices == "inviting" else state).opened(now)

    def _roll(self, now: Now) -> LessonStep:
        rules, before = self.lesson.rules, self.lesson.match
        lesson = replace(self.lesson, throws=(*self.lesson.throws, now.throw(rules)))
        match, state = lesson.match, replace(self, lesson=lesson, stored=True)
        taken_up = (
            () if self.stored else (Resume() if now.shelved == before else BeginMatch(before),)
        )
        if not match.winners:
            said = Say(("rattle", *speech.roll(match.round.rolls[-1])))
            return state, (*taken_up, Save(match), said)
        shout = Say(("rattle", speech.shout(rules), "fanfare"))
        held = replace(state, held_until=now.time + WIN_HOLD)
        return held, (*taken_up, Save(match), Count("games"), shout)

    def _played(self, now: Now, more: bool = False) -> "Teaching":
        """The computer plays a batch at a time, so that keys work while the chart grows."""
        lesson, games = self.lesson, self.games
        wanted = slides.games_wanted(lesson)
        if len(games) < wanted and (more or not games):
            seed = f"{lesson.seed} {lesson.runs} {len(games)}"
            games += maths.batch(lesson.rules, lesson.table, seed)
            games = games[: maths.most_games(lesson.rules)]
        batch_at = now.time + BETWEEN_BATCHES if len(games) < wanted else NEVER
        return replace(self, games=games, batch_at=batch_at)

    def _commands(self) -> dict[str, tuple[str, Callable[["Teaching", Now], LessonStep]]]:
        """The letters that do something on this page."""
        page = self.lesson.page
        if self.queries:
            return {"Y": ("keep it", _keep_queried), "N": ("leave it out", _drop_queried)}
        if self.devices == "inviting":
            return {
                "D": ("hide the code", _devices("open")),
                "X": ("stop devices", _devices("closed")),
            }
        linked = page in SENDING_PAGES and bool(self.plan.equipment.guest_link())
        offered = {
            "D": (linked, "devices", _devices("inviting")),
            "P": (page in ("guess", "review") and self.has_earlier, "previous lesson", _previous),
            "W": (page in RESULT_PAGES, "whose counts", _next_table),
            "A": (page in ("ten", "hundred", "many"), "play again", _play_again),
            "C": (page in ("predict", "compare"), "another rule", _next_change),
            "N": (page == "review", "new lesson", _new_lesson),
            "S": (True, "save", _save),
        }
        return {letter: (name, act) for letter, (here, name, act) in offered.items() if here}


def _keep_queried(state: Teaching, now: Now) -> LessonStep:
    answered = replace(state, queries=state.queries[1:])
    return answered._replied(entries.add(state.lesson, state.queries[0]))


def _drop_queried(state: Teaching, now: Now) -> LessonStep:
    return replace(state, queries=state.queries[1:], message=f"Left out {state.queries[0]}"), ()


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
    """Back to the prediction, so that the answer is not given away."""
    change = (state.lesson.change + 1) % len(maths.changes(state.lesson.rules))
    return replace(state, lesson=replace(state.lesson, change=change, page="predict")), ()


def _devices(how: Literal["closed", "inviting", "open"]) -> Callable[[Teaching, Now], LessonStep]:
    return lambda state, now: (replace(state, devices=how), ())


def _save(state: Teaching, now: Now) -> LessonStep:
    return state, saving.exports(state.lesson, state.games)

"""A visit: the invitation, the rolls, the shout, the specimen's label, and the odds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.engine.effects import BeginMatch, Collect, Count, Effect, Save, Shelve
from beetle_kiosk.engine.events import CollectionChanged, Event, Seen
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import Line, say
from beetle_kiosk.engine.state import NEVER, SCREEN_PATIENCE, WIN_HOLD, Now, Step
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.odds import curve_of
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.setup import Options, Player, Setup
from beetle_kiosk.modes.exhibit import book, days, scenes, script
from beetle_kiosk.modes.exhibit.visit import Exhibit, Visit

WARNING_AFTER, RESET_AFTER = 40.0, 60.0
SHOUT_LASTS = 4.5  # The shout and its fanfare.
BEAT = 10.0
MOST_WANDERERS = 6
CUT_SHORT = "visits cut short by a restart"


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    """The first state. After a power cut the creature waits the usual minute for its visitor."""
    if not (stored and stored.rolls):
        return _invite(plan, now)
    curve_of(stored.setup.rules)
    first = plan.settings.languages[0]
    return Building(plan, now.time, _turn(now), stored, restarted=True, language=first).resumed()


def _turn(now: Now) -> int:
    return sum(now.counters.get(name, 0) for name in ("games", "walk-aways"))


def _invite(plan: KioskPlan, now: Now, *effects: Effect, aloud: bool = True) -> Step:
    curve_of(plan.rules)  # It can be slow, and nobody is waiting now.
    state = Inviting(plan, now.time, _turn(now), language=plan.settings.languages[0]).peopled(now)
    return state, (*effects, say(state.prompt())) if aloud else effects


def _first_roll(plan: KioskPlan, now: Now, **choices: Any) -> Step:
    match = Match.begin(Setup(plan.rules, (Player("Visitor"),), Options(goal=1)))
    state = Building(plan, now.time, _turn(now), match, began_at=now.time, **choices)
    building, effects = state.roll(now)
    return building, (BeginMatch(match), *effects)


@dataclass(frozen=True)
class Inviting(Exhibit):
    """The state while nobody is playing."""

    beat_at: float = NEVER
    beat: int = 0
    wanderers: tuple[Collected, ...] = ()

    def step(self, event: Event, now: Now) -> Step:
        if isinstance(event, CollectionChanged):
            return self.peopled(now), ()
        return super().step(event, now)

    def peopled(self, now: Now) -> "Inviting":
        """The state with the newest beetles about. None is by hand, which could spell anything."""
        if not self.plan.equipment.animates:
            return self
        drawn = (each for each in now.collection if each.rules.art and not each.by_hand)
        nameless = (Collected("", "", each.rules, each.recipe) for each in drawn)
        wanderers = tuple(dict.fromkeys(nameless))[:MOST_WANDERERS]
        return replace(self, wanderers=wanderers, beat_at=NEVER if wanderers else now.time + BEAT)

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return _invite(plan, now)

    def pressed(self, now: Now) -> Step:
        return _first_roll(self.plan, now, **self.choices)

    def waited(self, now: Now) -> Step:
        if now.time >= self.beat_at:
            return replace(self, beat_at=now.time + BEAT, beat=self.beat + 1), ()
        return replace(self, level=None, language=self.plan.settings.languages[0]), ()

    def waits_until(self) -> float:
        changed = self.level or self.language != self.plan.settings.languages[0]
        return min(self.beat_at, self.touched_at + RESET_AFTER if changed else NEVER)

    def scene(self) -> scenes.Invitation:
        after = self.gallery.showing(self.plan.rules, self.turn + 1)
        titles = self.gallery.titles(self.language)
        return scenes.Invitation(*self.page(), titles, after, self.wanderers, self.beat)


@dataclass(frozen=True)
class Building(Visit):
    """The state while a visitor rolls."""

    began_at: float | None = None
    """None after a restart."""
    warned: bool = False
    greeted: bool = False
    restarted: bool = False
    """The kiosk has restarted, and nobody has pressed since."""

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return _invite(plan, now, Shelve(resumable=False), *self._counted("cut short", now))

    def pressed(self, now: Now) -> Step:
        state = replace(self, restarted=False)
        return state.resumed() if self.warned else state.roll(now)

    def would_roll(self) -> bool:
        return not self.warned

    def resumed(self) -> Step:
        state = replace(self, warned=False, greeted=True)
        return state, (say(*state.lines(), state.prompt()),)

    def roll(self, now: Now) -> Step:
        rules, showing = self.rules, self.showing
        match = self.match.roll(now.throw(rules))
        state = replace(self, match=match, greeted=False)
        if not match.winners:
            return state, (Save(match), say("rattle", *state.lines(), state.prompt()))
        visit = self.plan, now.time, self.turn, match, book.earlier(rules, now)
        ending = Shouting(*visit, now.time + SCREEN_PATIENCE, **self.choices)
        cry, fact = ending.lines()
        return ending, (
            Save(match),
            Count("games"),
            book.sign(rules, len(match.rolls), now),
            Collect(showing.rules, Recipe.pure(showing.kind)),
            *self._counted("finished", now),
            say("rattle", cry, "fanfare", fact),
        )

    def waited(self, now: Now) -> Step:
        if not self.warned:
            state = replace(self, warned=True, touched_at=now.time - WARNING_AFTER)
            return state, (say(*state.lines(), state.prompt()),)
        counter = CUT_SHORT if self.restarted else "walk-aways"
        counted = replace(now, counters={**now.counters, counter: now.counters.get(counter, 0) + 1})
        day = self._counted("cut short" if self.restarted else "walk-away", now)
        return _invite(self.plan, counted, Shelve(resumable=False), Count(counter), *day)

    def waits_until(self) -> float:
        return self.touched_at + (RESET_AFTER if self.warned else WARNING_AFTER)

    def prompt(self) -> Line:
        return self.words.line("press-to-carry-on") if self.warned else super().prompt()

    def lines(self) -> tuple[Line, ...]:
        if self.warned:
            return self.words.line("still-there"), self.words.line("ends-soon")
        return (self._progress[1],)

    def noticed(self, now: Now) -> Exhibit:
        """Start the wait again. A warning stays up until the big button answers it."""
        touched_at = now.time - WARNING_AFTER * self.warned
        return replace(self, touched_at=touched_at, restarted=False)

    def scene(self) -> scenes.Growing | scenes.StillThere:
        if self.warned:
            question, warning = (line.caption for line in self.lines())
            return scenes.StillThere(*self.page(), self.match.round.creatures[0], question, warning)
        before = None if self.greeted else self.before()
        return scenes.Growing(*self.page(), self._progress[0], before)

    @cached_property
    def _progress(self) -> tuple[scenes.Growth, Line]:
        return script.progress(self.words, self.showing, self.match.round.rolls, self.greeted)

    def _counted(self, ending: days.Ending, now: Now) -> tuple[Effect, ...]:
        seconds = None if self.began_at is None else now.time - self.began_at
        return days.record(now, ending, self.language, seconds)


@dataclass(frozen=True)
class Finished(Visit):
    """A page of the ending. Its hold and its stay count from when it reaches the glass."""

    hold: ClassVar[float] = WIN_HOLD

    earlier: tuple[int, ...]
    held_until: float
    seen: bool = False

    def step(self, event: Event, now: Now) -> Step:
        if isinstance(event, Seen) and not self.seen and type(event.scene) is type(self.shown):
            held_until = now.time + self.hold
            return replace(self, seen=True, touched_at=now.time, held_until=held_until), ()
        return super().step(event, now)

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return _invite(plan, now)

    def pressed(self, now: Now) -> Step:
        return self.leave(now)

    def would_roll(self) -> bool:
        return isinstance(self, Comparing)

    def waited(self, now: Now) -> Step:
        if self.held_until < NEVER:
            return replace(self, held_until=NEVER, seen=True), ()
        return self.leave(now)

    def live(self) -> frozenset[str]:
        return super().live() - {BIG} if self.held_until < NEVER else super().live()

    def waits_until(self) -> float:
        return self.held_until if self.held_until < NEVER else self.touched_at + self.stay()

    def stay(self) -> float:
        """How many seconds it is shown for, if nobody presses."""
        return self.hold + script.reading_time(*self.lines(), self.prompt())

    def leave(self, now: Now) -> Step:
        labelled = isinstance(self, Shouting) and self.showing.specimen
        visit = self.plan, now.time, self.turn, self.match, self.earlier
        page = Labelling if labelled else Comparing
        state = page(*visit, now.time + SCREEN_PATIENCE, **self.choices)
        return state, (say(*state.lines(), state.prompt()),)

    @property
    def count(self) -> int:
        return len(self.match.round.rolls)


@dataclass(frozen=True)
class Shouting(Finished):
    """The state during the shout, and the fact about the last part."""

    hold = SHOUT_LASTS

    def prompt(self) -> Line:
        return Line()

    def lines(self) -> tuple[Line, Line]:
        fact = script.new_fact(self.words, self.showing.specimen, self.match.round.rolls)
        return script.shout(self.words, self.rules), fact

    def stay(self) -> float:
        return self.hold + script.reading_time(self.lines()[1])

    def scene(self) -> scenes.Grown:
        page, (cry, fact) = self.page(self.words.line("press-to-roll")), self.lines()
        said = cry.caption, self.words.text("you-took", count=self.count), fact.caption
        return scenes.Grown(*page, self.match.round.rolls[-1], *said, self.before())


@dataclass(frozen=True)
class Labelling(Finished):
    """The state while the specimen's label is shown."""

    def prompt(self) -> Line:
        return self.words.line("press-to-carry-on")

    def lines(self) -> tuple[Line, ...]:
        specimen = self.showing.specimen
        return script.label(self.words, specimen) if specimen else ()

    def scene(self) -> scenes.SpecimenLabel:
        name, label, liberty = (line.caption for line in self.lines())
        specimen = self.showing.specimen
        assert specimen
        return scenes.SpecimenLabel(
            *self.page(), name, specimen.latin, label, liberty, specimen.credit, specimen.photo
        )


@dataclass(frozen=True)
class Comparing(Finished):
    """The state while the visitor's count is shown among others."""

    language_asked_for: bool = False
    """It was chosen on this page, so it is for whoever presses next."""

    def pressed(self, now: Now) -> Step:
        """It may be the next visitor who presses, so the last one's choices are dropped."""
        language = self.language if self.language_asked_for else self.plan.settings.languages[0]
        return _first_roll(self.plan, now, language=language)

    def speaking(self, code: str, now: Now) -> Step:
        return Exhibit.speaking(replace(self, language_asked_for=True), code, now)

    def stay(self) -> float:
        return RESET_AFTER

    def leave(self, now: Now) -> Step:
        return _invite(self.plan, now, aloud=False)  # Nothing is lost, and nobody is there.

    def prompt(self) -> Line:
        return self.words.line("press-to-play-again")

    def lines(self) -> tuple[Line, Line, Line]:
        words, curve = self.words, curve_of(self.rules)
        chance = script.chance(words, curve, self.count) if curve else Line()
        took = words.line("you-took", count=self.count)
        return took, chance, script.among(words, self.earlier, self.count)

    def scene(self) -> scenes.Placing:
        took, chance, among = (line.caption for line in self.lines())
        curve = curve_of(self.rules)
        quick = curve is not None and script.is_quick(curve, self.count)
        page, axis = self.page(), self.words.text("axis")
        return scenes.Placing(
            *page, self.count, took, curve, quick, chance, self.earlier, among, axis
        )

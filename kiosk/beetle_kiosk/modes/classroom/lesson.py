"""All that a class has said and rolled, and how it is kept. It is only ever numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import msgspec

from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import Options, Player, Setup
from beetle_kiosk.modes.classroom.scenes import Result, Sheet, Tally

CURRENT, EARLIER = "lesson, version 1", "earlier lessons, version 1"
MOST_LESSONS = 20

PageName = Literal[
    "guess", "six", "build", "results", "dots", "ten", "hundred", "many", "exact", "predict",
    "compare", "faces", "review",
]  # fmt: skip


@dataclass(frozen=True)
class Lesson:
    """One class's lesson. Its fields' names are stored."""

    rules: Rules
    number: int
    seed: int
    """With `runs`, it decides the computer's games, so they are the same after a restart."""
    page: PageName = "guess"
    guesses: tuple[int, ...] = ()
    hands: tuple[int, ...] = ()
    throws: tuple[tuple[int, ...], ...] = ()
    results: tuple[Result, ...] = ()
    table: int = 1
    """Each result is the winner's at a table of this many."""
    runs: int = 0
    change: int = 0
    predictions: tuple[tuple[int, int], ...] = ()
    """Each is the change that it was made for, and a number of rolls."""
    tallies: tuple[Tally, ...] = ()
    tallying: tuple[int, ...] = ()
    """The totals so far of a sheet that is being typed. They count once it is whole."""
    taken_out: tuple[int, ...] = ()
    """The numbers, from 1, of the tallies that do not count. They stay, to be put back."""
    invited: bool = False
    """Whether pupils' devices were let in, and have not been stopped."""

    @cached_property
    def match(self) -> Match:
        setup = Setup(self.rules, (Player("The class"),), Options(goal=1))
        return Match.replay(setup, ((0, dice) for dice in self.throws))

    @property
    def finished(self) -> tuple[int, ...]:
        return tuple(result.rolls for result in self.results if result.finished)

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        out = set(self.taken_out)
        return tuple(Sheet(n, each, n not in out) for n, each in enumerate(self.tallies, 1))

    @property
    def counted(self) -> tuple[Sheet, ...]:
        return tuple(each for each in self.sheets if each.counted)

    @property
    def pooled(self) -> tuple[int, ...]:
        """How often the class has rolled each face, on paper and on the screen."""
        rolled = [sum(dice) for dice in self.throws]
        together = [rolled.count(face) for face in self.rules.faces]
        return tuple(map(sum, zip(together, *(each.totals for each in self.counted), strict=True)))

    @property
    def predicted(self) -> tuple[int, ...]:
        return tuple(rolls for change, rolls in self.predictions if change == self.change)

    @property
    def is_blank(self) -> bool:
        entered = self.guesses, self.hands, self.results, self.predictions, self.tallies
        return not (self.throws or self.tallying or any(entered))

    def has_like(self, others: list["Lesson"]) -> bool:
        """Whether any of them is about the same rules."""
        return any(each.rules == self.rules for each in others)

    def predicting(self, counts: tuple[int, ...]) -> "Lesson":
        others = (each for each in self.predictions if each[0] != self.change)
        return replace(self, predictions=(*others, *((self.change, rolls) for rolls in counts)))


def remember(lesson: Lesson) -> Remember:
    return Remember(CURRENT, msgspec.to_builtins(lesson))


def remember_earlier(lessons: list[Lesson]) -> Remember:
    return Remember(EARLIER, msgspec.to_builtins(lessons[-MOST_LESSONS:]))


def current(now: Now) -> Lesson | None:
    return _read(now.memory.get(CURRENT))


def earlier(now: Now) -> list[Lesson]:
    """The lessons that have been put aside, the latest last."""
    return list(filter(None, map(_read, now.memory.get(EARLIER, ()))))


def stored(memory: Mapping[str, Any]) -> list[Lesson]:
    """Every lesson that has anything in it, the newest first."""
    found = map(_read, [*memory.get(EARLIER, ()), memory.get(CURRENT)])
    return sorted((each for each in found if each and not each.is_blank), key=lambda e: -e.number)


def switched(
    old: Lesson | None, rules: Rules, resume: bool, now: Now
) -> tuple[Lesson, list[Lesson]]:
    """The lesson to open in place of `old`, and the earlier ones, which that joins."""
    others, worth = earlier(now), [old] if old and not old.is_blank else []
    ours = [each for each in others if each.rules == rules]
    if not (resume and ours):
        number = max((each.number for each in others + worth), default=0) + 1
        return Lesson(rules, number, now.die(10**9)), others + worth
    # Those before the open lesson come first, so that going back again reaches them all.
    before = [each for each in ours if old and old.rules == rules and each.number < old.number]
    others.remove(lesson := max(before or ours, key=lambda each: each.number))
    return lesson, others + worth


def _read(stored: object) -> Lesson | None:
    try:
        return msgspec.convert(stored, Lesson)
    except msgspec.ValidationError:
        return None

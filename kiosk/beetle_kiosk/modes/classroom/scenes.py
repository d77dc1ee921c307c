"""The probability lesson as slides: a heading, a picture, a few figures, and what to do next."""

from dataclasses import dataclass

from beetle_kiosk.engine.actions import ROLL, InputAction
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game import words
from beetle_kiosk.game.odds.graph import Graph
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rulebook import chart_lines
from beetle_kiosk.game.rules import Creature, Rules

Tally = tuple[int, ...]
"""A sheet's or a table's total for each face."""
SHEETS_SHOWN = 12


@dataclass(frozen=True)
class Fact:
    """A figure beside the picture, with its label."""

    label: str
    value: str


@dataclass(frozen=True)
class Question:
    """The rules and the finished creature, beside the guesses."""

    rules: Rules
    graph: Graph

    def words(self) -> tuple[str, ...]:
        parts = (
            f"{words.listed(part.faces, 'or')}: {what}, {when}"
            for part, what, when in chart_lines(self.rules, singly=True)
        )
        return ("; ".join(parts), *self.graph.words())


@dataclass(frozen=True)
class Vote:
    """The show of hands."""

    rules: Rules
    hands: tuple[int, ...]
    """For yes and then for no, as far as they have been counted."""

    def words(self) -> tuple[str, ...]:
        return tuple(
            f"{say}: {count}" for say, count in zip(("Yes", "No"), self.hands, strict=False)
        )


@dataclass(frozen=True)
class SharedCreature:
    """The creature that the class builds, with a tally of its rolls."""

    rules: Rules
    creature: Creature
    roll: Roll | None
    news: str
    useful: tuple[int, ...]
    tally: tuple[int, ...]
    """How often each face has come up, from the lowest."""

    @property
    def key(self) -> str:
        """How to read the tally."""
        return "Solid dice are useful now" if self.useful else ""

    def words(self) -> tuple[str, ...]:
        tally = ", ".join(
            f"{f} × {n}" for f, n in zip(self.rules.faces, self.tally, strict=True) if n
        )
        useful = f"Useful now: {words.listed(self.useful)}" if self.useful else ""
        return tuple(filter(None, (self.news, useful, f"Tally: {tally}" if tally else "")))


@dataclass(frozen=True)
class Result:
    """One child's count of rolls."""

    rolls: int
    finished: bool = True

    def __str__(self) -> str:
        return f"{self.rolls}{'' if self.finished else 'u'}"


@dataclass(frozen=True)
class ResultList:
    """The results in the order that they were typed."""

    results: tuple[Result, ...]

    def words(self) -> tuple[str, ...]:
        return (f"Typed: {' '.join(map(str, self.results))}",) if self.results else ()


@dataclass(frozen=True)
class Faces:
    """The class's tallies, added up."""

    rules: Rules
    counts: tuple[int, ...]
    luck: tuple[float, float] | None
    """How far luck alone takes a count, if there are enough rolls to say."""
    tallying: tuple[int, ...]
    """The sheet that is being typed."""

    key = "The band is where luck alone puts a bar, if every number is as likely"

    def words(self) -> tuple[str, ...]:
        counts = zip(self.rules.faces, self.counts, strict=True)
        return ("In all: " + ", ".join(f"{face} × {count:,}" for face, count in counts),)


@dataclass(frozen=True)
class Sheet:
    """One tally in the list."""

    number: int
    totals: Tally
    counted: bool

    @property
    def action(self) -> str:
        return f"sheet {self.number}"

    def __str__(self) -> str:
        return f"sheet {self.number} ({', '.join(map(str, self.totals))})"


@dataclass(frozen=True)
class SheetList:
    """Some of the tallies, each of which can be taken out or put back."""

    sheets: tuple[Sheet, ...]

    def words(self) -> tuple[str, ...]:
        return tuple(f"{'Counted' if s.counted else 'Taken out'}: {s}" for s in self.sheets)


@dataclass(frozen=True)
class Code:
    """The link for pupils' own devices."""

    link: str

    def words(self) -> tuple[str, ...]:
        return (self.link,)


Body = Graph | Question | Vote | SharedCreature | ResultList | Faces | SheetList | Code


@dataclass(frozen=True)
class Slide(Scene):
    """One page of the lesson."""

    resting = True

    place: tuple[int, int]
    """Which slide this is, and of how many."""
    title: str
    label: str
    """Which rules, and whose games, the figures are for."""
    body: Body
    facts: tuple[Fact, ...]
    prompt: str = ""
    actions: tuple[InputAction, ...] = ()
    typed: str | None = None
    """None where there is nothing to type."""
    alert: bool = False
    """The prompt is a query or a refusal."""
    busy: bool = False
    """The computer is still playing."""

    @property
    def takes_text(self) -> bool:
        return self.typed is not None

    @property
    def press_label(self) -> str:
        if isinstance(self.body, SharedCreature) and self.body.useful:
            return ROLL.label
        return "Go on" * (self.place[0] < self.place[1])

    @property
    def keys(self) -> tuple[InputAction, ...]:
        """The actions to point out."""
        return tuple(each for each in self.actions if each.hint)

    def words(self) -> tuple[str, ...]:
        """The slide, less what is half typed or half played, which a terminal would repeat."""
        heading = "{} of {}: ".format(*self.place) + self.title
        if self.busy:
            return (heading,)
        facts = (f"{fact.label}: {fact.value}" for fact in self.facts)
        keys = "; ".join(f"{each.hint}: {each.label}" for each in self.keys)
        return (heading, self.label, *self.body.words(), *facts, self.prompt, keys)

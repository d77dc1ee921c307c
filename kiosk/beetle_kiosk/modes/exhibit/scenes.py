"""The scenes of the museum exhibit. Their words are also the captions of all that is said."""

from dataclasses import dataclass, field

from beetle_kiosk.engine.actions import BIG, InputAction
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game import words
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.odds import Curve
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.modes.exhibit.gallery import HouseStyle, Showing

LOUDER, NEXT_LANGUAGE = "louder", "next language"


@dataclass(frozen=True)
class Volume:
    """The volume control, and its level while that is shown."""

    label: str
    key: str = ""
    """The key that changes it, where there is no button."""
    level: int | None = None
    """Shown for a moment after a change, out of 10. It is 0 in the quiet hours."""
    caption: str = ""


@dataclass(frozen=True)
class Languages:
    """The language control."""

    label: str
    key: str | None
    """The key that changes it, if there is no button. None if nothing that is fitted can."""
    names: tuple[tuple[str, str], ...]
    """Each one's code, which is also its action, and its name."""
    current: str


@dataclass(frozen=True)
class ExhibitScene(Scene):
    """What every scene of the exhibit has."""

    press_rolls = True  # Or it turns a page, which has a hold of its own.

    rules: Rules
    kind: int
    """Which of the art's creatures this visitor has."""
    prompt: str
    button: str
    """What a web page writes on the big button."""
    volume: Volume | None
    """None where a visitor cannot change it."""
    languages: Languages | None
    """None where there is only one."""
    style: HouseStyle
    code: str

    @property
    def language(self) -> str:
        return self.code

    @property
    def press_label(self) -> str:
        return self.button

    @property
    def actions(self) -> tuple[InputAction, ...]:
        louder = InputAction(LOUDER, self.volume.label if self.volume else "", ("v", "volume"))
        big = InputAction(BIG, self.button)
        if not self.languages:
            return big, louder
        keys = ("l", "language")
        return big, louder, InputAction(NEXT_LANGUAGE, self.languages.label, keys, repeats=True)

    def _with_prompt(self, *lines: str) -> tuple[str, ...]:
        volume = self.volume.caption if self.volume else ""
        return tuple(filter(None, (*lines, volume, self.prompt)))


@dataclass(frozen=True)
class Invitation(ExhibitScene):
    """The attract screen."""

    resting = True

    titles: tuple[str, ...]
    after: Showing
    """The creature whose turn comes after this one's."""
    wanderers: tuple[Collected, ...] = ()
    """With no word of who made them."""
    beat: int = 0
    """Each new beat makes the picture stir."""

    @property
    def moment(self) -> object:
        return self.kind, self.beat, self.wanderers

    @property
    def actions(self) -> tuple[InputAction, ...]:
        names = self.languages.names if self.languages else ()
        return *super().actions, *(InputAction(code, name) for code, name in names)

    def words(self) -> tuple[str, ...]:
        names = self.languages.names if self.languages else ()
        return self._with_prompt(*self.titles, ", ".join(f"{n} ({code})" for code, n in names))


@dataclass(frozen=True)
class Growth:
    """How a creature stands after a roll."""

    creature: Creature
    count: int
    roll: Roll | None
    number: str
    """On e-paper, this is all that tells two like rolls apart."""
    result: str
    good: bool
    fact: str
    """About the newest part or, until there is one, the specimen's name."""
    to_go: str
    need: str
    wanted: tuple[int, ...]
    """The faces that complete the sentence in `need`."""
    joiner: str
    """The word before the last of them."""


@dataclass(frozen=True)
class Growing(ExhibitScene):
    """The creature so far, and what the last roll did."""

    now: Growth
    before: Growth | None
    """What to show while the die tumbles. None when it has already landed."""

    @property
    def moment(self) -> object:
        return self.kind, self.now.count, self.now.roll, self.before is None

    @property
    def brink(self) -> bool:
        most = max(part.per_roll for part in self.rules.parts)
        return self.rules.size - sum(self.now.creature) <= most

    def words(self) -> tuple[str, ...]:
        now = self.now
        need = f"{now.need} {words.listed(now.wanted, now.joiner)}" if now.wanted else now.need
        rolled = f"{now.number}: {now.roll.face}. " if now.roll else ""
        return self._with_prompt(rolled + now.result, now.fact, now.to_go, need)


@dataclass(frozen=True)
class StillThere(ExhibitScene):
    """The warning that an idle visit is about to end."""

    creature: Creature
    question: str
    warning: str

    def words(self) -> tuple[str, ...]:
        return self._with_prompt(self.question, self.warning)


@dataclass(frozen=True)
class Grown(ExhibitScene):
    """The finished creature. Its prompt is for while the last die tumbles, to give nothing away."""

    urgent = True

    roll: Roll
    cry: str
    took: str
    fact: str
    before: Growth

    @property
    def moment(self) -> object:
        return self.kind, self.roll, self.before.count

    def words(self) -> tuple[str, ...]:
        return self._with_prompt(self.cry, self.took, self.fact)[:-1]


@dataclass(frozen=True)
class SpecimenLabel(ExhibitScene):
    """The finished specimen, with its label as it would be in a case."""

    name: str
    latin: str
    label: str
    liberty: str
    """Where the picture departs from life."""
    credit: str
    """The photographer, or an accession number."""
    photo: bytes = field(repr=False)

    def words(self) -> tuple[str, ...]:
        return self._with_prompt(self.name, self.latin, self.label, self.liberty, self.credit)


@dataclass(frozen=True)
class Placing(ExhibitScene):
    """The visitor's count on the exact curve, among earlier visitors'.

    It is not resting: e-paper's full refresh would blank it while the visitor reads.
    """

    count: int
    took: str
    curve: Curve | None
    """None for rules that are too big for exact odds."""
    quick: bool
    """Whether `chance` speaks of the games to the left of the count, or to the right."""
    chance: str
    earlier: tuple[int, ...]
    among: str
    axis: str

    def words(self) -> tuple[str, ...]:
        return self._with_prompt(self.took, self.chance, self.among)

"""What a museum makes its own: its languages, its specimens, its colours and its logo."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from beetle_kiosk.engine.plan import Content
from beetle_kiosk.game.recipe import SPECIES
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.exhibit.words import Words

Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class HouseStyle:
    """A museum's colours and logo. None is the game's own colour."""

    band: Rgb | None = None
    heading: Rgb | None = None
    logo: bytes = field(default=b"", repr=False)
    """A PNG on white."""


@dataclass(frozen=True)
class Specimen:
    """One kind of creature. Its name, label and facts are in the words, under its id."""

    id: str
    art: str | None
    """A built-in species, the full path of an SVG, or None for the art of the rules."""
    latin: str = ""
    photo: bytes = field(default=b"", repr=False, compare=False)
    """A JPEG. With a photo or a credit, a built-in specimen is still the same one."""
    credit: str = field(default="", compare=False)

    def key(self, line: str) -> str:
        return f"specimen-{self.id}-{line}"


@dataclass(frozen=True)
class Showing:
    """A visit's creature, as it is drawn."""

    rules: Rules
    """With the specimen's art."""
    kind: int
    """Which of that art's creatures it is, and so its colour."""
    specimen: Specimen | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Gallery(Content):
    """All that the exhibit has read from files."""

    languages: Mapping[str, Words]
    """By code. Each visit starts in the first."""
    specimens: tuple[Specimen, ...]
    rules: Rules
    """Those that the museum's own specimens were checked against."""
    style: HouseStyle

    @cached_property
    def names(self) -> dict[str, str]:
        """What each language calls itself."""
        return {code: words.text("language") for code, words in self.languages.items()}

    @property
    def title(self) -> str:
        return next(iter(self.languages.values())).text("title")

    def titles(self, code: str) -> tuple[str, ...]:
        """The title's lines. Where there are just two languages, it is in both."""
        codes = (code, *self.languages) if len(self.languages) == 2 else (code,)
        titles = (self.languages[each].text("title") for each in codes)
        return tuple(dict.fromkeys(line for each in titles for line in each.split(" / ", 1)))[:2]

    def showing(self, rules: Rules, turn: int) -> Showing:
        """The creature for a visit. Specimens take turns, and a game like Snowman has none."""
        if not (fitting := [each for each in self.specimens if self._fits(each, rules)]):
            return Showing(rules, turn % len(SPECIES))
        specimen = fitting[turn % len(fitting)]
        if specimen.art in SPECIES:
            return Showing(rules, SPECIES.index(specimen.art), specimen)
        kind = fitting.index(specimen) % len(SPECIES)
        if not specimen.art and rules.art == "beetle":  # It must not pass for another specimen.
            used = {each.art for each in fitting}
            kind = min(range(len(SPECIES)), key=lambda n: (SPECIES[n] in used, n < kind))
        return Showing(replace(rules, art=specimen.art or rules.art), kind, specimen)

    def _fits(self, specimen: Specimen, rules: Rules) -> bool:
        if specimen.art in SPECIES:
            return rules.art == "beetle"
        return rules.art == self.rules.art and _pieces(rules) == _pieces(self.rules)


def _pieces(rules: Rules) -> set[str]:
    return {piece for part in rules.parts for piece in part.pieces}

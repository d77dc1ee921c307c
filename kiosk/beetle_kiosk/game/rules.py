"""A rule set, and what one roll does to one creature."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

Creature = tuple[int, ...]
"""How many pieces of each part are drawn, in the order of `Rules.parts`."""


@dataclass(frozen=True)
class Part:
    """One kind of piece, such as the legs, with the faces that draw it."""

    name: str
    faces: tuple[int, ...]
    count: int = 1
    per_roll: int = 1
    needs: tuple[str, ...] = ()
    plural: str = ""
    """Empty where English grammar gives it."""

    @property
    def rolls(self) -> int:
        """How many lucky rolls draw all of it."""
        return -(-self.count // self.per_roll)

    @property
    def pieces(self) -> tuple[str, ...]:
        """What the art calls them: `body`, or `leg-1` to `leg-6`."""
        if self.count == 1:
            return (self.name,)
        return tuple(f"{self.name}-{number}" for number in range(1, self.count + 1))


class PieceState(Enum):
    """Whether a piece is drawn, can be rolled now, or must wait."""

    OWNED = auto()
    OPEN = auto()
    LOCKED = auto()


@dataclass(frozen=True)
class Outcome:
    """What a face did. A wasted roll has no pieces."""

    creature: Creature
    part: Part | None
    """The part that the face stands for, if there is one."""
    pieces: tuple[str, ...] = ()
    lacks: Part | None = None
    """What has to be drawn first, when that is why the roll was wasted."""


@dataclass(frozen=True)
class Rules:
    """A rule set: the dice, the parts and the shout."""

    name: str
    parts: tuple[Part, ...] = field(hash=False)  # Rules are in the key of most cached pictures.
    about: str = ""
    art: str | None = None
    """A built-in creature, or the full path of an SVG."""
    shout: str = "Beetle!"
    recording: str | None = None
    """The full path of a recording of the shout."""
    dice: int = 1
    sides: int = 6
    roll_again: bool = False

    @property
    def faces(self) -> range:
        """Every total that the dice can show."""
        return range(self.dice, self.dice * self.sides + 1)

    @property
    def blank(self) -> Creature:
        return (0,) * len(self.parts)

    @cached_property
    def whole(self) -> Creature:
        return tuple(part.count for part in self.parts)

    @property
    def size(self) -> int:
        return sum(self.whole)

    @property
    def fewest_rolls(self) -> int:
        """The rolls in a game that wastes none."""
        return sum(part.rolls for part in self.parts)

    def dice_for(self, face: int) -> tuple[int, ...]:
        """Dice that add up to the face."""
        return tuple((face + die) // self.dice for die in range(self.dice))

    def draw(self, creature: Creature, face: int) -> Outcome:
        """What a face does to a creature. The first listed part that fits takes it."""
        wasted = Outcome(creature, None)
        for index, part in enumerate(self.parts):
            if face not in part.faces:
                continue
            had, lacks = creature[index], self.lacks(creature, part)
            if had < part.count and lacks is None:
                has = min(had + part.per_roll, part.count)
                grown = (*creature[:index], has, *creature[index + 1 :])
                return Outcome(grown, part, part.pieces[had:has])
            if wasted.part is None or (lacks and not wasted.lacks):
                wasted = Outcome(creature, part, lacks=lacks)
        return wasted

    def lacks(self, creature: Creature, part: Part) -> Part | None:
        """The part to draw next on the way to this one: the body, for an eye on a blank sheet."""
        for other, drawn in zip(self.parts, creature, strict=True):
            if other.name in part.needs and drawn < other.count:
                return self.lacks(creature, other) or other
        return None

    def pieces(self, creature: Creature) -> list[tuple[str, Part, PieceState]]:
        """Every piece, and whether it is owned, can be rolled now, or must wait."""
        rollable = set(self._takers(creature).values())
        return [
            (piece, part, _standing(number < drawn, part in rollable))
            for part, drawn in zip(self.parts, creature, strict=True)
            for number, piece in enumerate(part.pieces)
        ]

    def owned(self, creature: Creature) -> set[str]:
        """The pieces that have been won."""
        pairs = zip(self.parts, creature, strict=True)
        return {piece for part, drawn in pairs for piece in part.pieces[:drawn]}

    def useful_faces(self, creature: Creature) -> tuple[int, ...]:
        return tuple(sorted(self._takers(creature)))

    def _takers(self, creature: Creature) -> dict[int, Part]:
        """The part that each useful face would draw."""
        takers: dict[int, Part] = {}
        for part, drawn in zip(self.parts, creature, strict=True):
            if drawn < part.count and not self.lacks(creature, part):
                takers = dict.fromkeys(part.faces, part) | takers
        return takers


def _standing(owned: bool, rollable: bool) -> PieceState:
    if owned:
        return PieceState.OWNED
    return PieceState.OPEN if rollable else PieceState.LOCKED

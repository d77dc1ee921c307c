"""Every creature that a rule set can reach, and where each face leads, found by playing it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Creature, Rules

MOST_STATES = 20_000


@lru_cache(maxsize=4)
def face_ways(dice: int, sides: int) -> dict[int, int]:
    """How many throws of the dice give each face: two dice make 7 in six ways."""
    return dict(Counter(map(sum, product(range(1, sides + 1), repeat=dice))))


@dataclass(frozen=True)
class Chain:
    """A creature's Markov chain. A useful roll always leads to a later state: blank to whole."""

    states: dict[Creature, int]
    ways: dict[int, int]
    after: list[list[int]]
    """For each state, the state that follows each face, from the lowest face up."""

    @classmethod
    def explore(cls, rules: Rules) -> "Chain":
        # Faces that stand for the same parts do the same thing, so one is tried for them all.
        parts = [tuple(face in part.faces for part in rules.parts) for face in rules.faces]
        tried = [rules.faces[parts.index(each)] for each in parts]
        creatures, states, after = [rules.blank], {rules.blank: 0}, []
        for creature in creatures:
            leads = {}
            for face in dict.fromkeys(tried):
                grown = rules.draw(creature, face).creature
                leads[face] = states.setdefault(grown, len(states))
                if len(states) > len(creatures):
                    creatures.append(grown)
            if len(states) > MOST_STATES:
                raise BeetleError(
                    f"{rules.name} is too big for exact odds: its creature can be part-drawn in"
                    f" more ways than the limit of {MOST_STATES:,} states."
                )
            after.append([leads[face] for face in tried])
        return cls(states, face_ways(rules.dice, rules.sides), after)

    @cached_property
    def throws(self) -> int:
        return sum(self.ways.values())

    @cached_property
    def moves(self) -> list[dict[int, int]]:
        """For each state, the throws that lead to each other state."""
        moves: list[dict[int, int]] = [{} for _ in self.after]
        for state, row in enumerate(self.after):
            for onward, ways in zip(row, self.ways.values(), strict=True):
                if onward != state:
                    moves[state][onward] = moves[state].get(onward, 0) + ways
        return moves

    def advance(self, spread: list[float], again: bool = False) -> tuple[list[float], float]:
        """The chance of each state one turn later, and the rolls expected in that turn.

        Whoever finishes in that turn is in the last state, and is gone from the next spread.
        """
        now, later, rolls = spread.copy(), [0.0] * len(spread), 0.0
        arrivals = now if again else later
        for state, (wasted, moves) in enumerate(self._chances):
            if (chance := now[state]) > 1e-20:
                rolls += chance
                later[state] += chance * wasted
                for onward, share in moves:
                    arrivals[onward] += chance * share
        if again:
            later[-1] = now[-1] - spread[-1]
        return later, rolls

    @cached_property
    def _chances(self) -> list[tuple[float, list[tuple[int, float]]]]:
        return [
            (
                1 - sum(moves.values()) / self.throws,
                [(onward, ways / self.throws) for onward, ways in moves.items()],
            )
            for moves in self.moves[:-1]
        ]

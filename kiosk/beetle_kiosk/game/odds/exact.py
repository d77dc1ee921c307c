"""The odds of one rule set, worked out from its chain of states."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import fsum

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.odds.chain import Chain
from beetle_kiosk.game.odds.curve import Curve
from beetle_kiosk.game.rules import Creature, Rules

MOST_MEAN = 2_000
MOST_WORK = 10_000_000
"""Moves between states, times the mean: what the whole curve costs."""
MOST_DIGITS = 4_000
"""Python will not print a number much longer than this."""
_TAIL = 1e-13
"""A curve stops where fewer games than this go on."""


class Odds:
    """A rule set's exact figures, for one player unless they take `players`. Each is lazy."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.least = rules, rules.fewest_rolls
        self.chain = chain = Chain.explore(rules)
        self._needed = [0.0] * len(chain.moves)
        for state, moves in reversed(list(enumerate(chain.moves[:-1]))):
            later = sum(ways * self._needed[onward] for onward, ways in moves.items())
            self._needed[state] = (chain.throws + later) / sum(moves.values())
        self.mean = self._needed[0]
        if self.mean > (limit := min(MOST_MEAN, MOST_WORK // sum(map(len, chain.moves)))):
            raise BeetleError(
                f"{rules.name} is too long for exact odds: it takes about {self.mean:,.0f} rolls,"
                f" and the limit for a creature of its size is {limit:,}."
            )

    @cached_property
    def mean_exact(self) -> Fraction:
        needed, longest = [Fraction(0)] * len(self.chain.moves), 10**MOST_DIGITS
        for state, moves in reversed(list(enumerate(self.chain.moves[:-1]))):
            later = (ways * needed[onward] for onward, ways in moves.items())
            needed[state] = sum(later, Fraction(self.chain.throws)) / sum(moves.values())
            if needed[state].denominator > longest:
                raise BeetleError(
                    f"{self.rules.name} is too intricate for exact odds: its mean is a fraction"
                    f" longer than the limit of {MOST_DIGITS:,} digits."
                )
        return needed[0]

    @cached_property
    def curve(self) -> Curve:
        """The rolls that a whole creature takes."""
        return self._run(again=False)[0]

    def still_needed(self, creature: Creature) -> float:
        """The mean rolls from here to the end. It is for users' own programs."""
        return self._needed[self.chain.states[creature]]

    @cached_property
    def face_use(self) -> dict[int, float]:
        """Over many games, the share of each face's rolls that draw something."""
        reached = self._start()
        useful = dict.fromkeys(self.chain.ways, 0.0)
        for state, moves in enumerate(self.chain.moves[:-1]):
            each_way = reached[state] / sum(moves.values())
            for onward, ways in moves.items():
                reached[onward] += each_way * ways
            for face, onward in zip(useful, self.chain.after[state], strict=True):
                useful[face] += each_way * self.chain.throws * (onward != state)
        return {face: rolls / self.mean for face, rolls in useful.items()}

    @cached_property
    def perfect_orders(self) -> int:
        """The sequences of throws that waste none."""
        orders = [1] + [0] * (len(self.chain.moves) - 1)
        for state, moves in enumerate(self.chain.moves):
            for onward, ways in moves.items():
                orders[onward] += orders[state] * ways
        return orders[-1]

    @property
    def perfect_chance(self) -> Fraction:
        return Fraction(self.perfect_orders, self.chain.throws**self.least)

    def win_chances(self, players: int) -> tuple[float, ...]:
        """Each seat's chance of a round that the first seat starts."""
        finishes = self._turns[0].chances
        chances = [self._while_open(finishes, seat, players) for seat in range(players)]
        return tuple(chance / fsum(chances) for chance in chances)

    def presses(self, players: int) -> float:
        """The mean rolls in a round, by all seats together."""
        if players == 1:
            return self.mean
        return fsum(self._while_open(self._turns[1], seat, players) for seat in range(players))

    def _while_open(self, by_turn: Sequence[float], seat: int, players: int) -> float:
        """Add up a seat's turns, each by the chance that no other seat has shouted before it."""
        playing = self._turns[0].beyond
        return fsum(
            amount * playing(turn) ** seat * playing(turn - 1) ** (players - 1 - seat)
            for turn, amount in enumerate(by_turn)
        )

    @cached_property
    def _turns(self) -> tuple[Curve, list[float]]:
        """The turns that a creature takes, and the rolls expected in each."""
        if self.rules.roll_again:
            return self._run(again=True)
        return self.curve, [0.0, *map(self.curve.beyond, range(len(self.curve.chances)))]

    def _run(self, again: bool) -> tuple[Curve, list[float]]:
        spread, finishes, rolls = self._start(), [0.0], [0.0]
        while sum(spread[:-1]) > _TAIL:
            spread, expected = self.chain.advance(spread, again)
            finishes.append(spread[-1])
            rolls.append(expected)
        return Curve(tuple(finishes)), rolls

    def _start(self) -> list[float]:
        return [1.0] + [0.0] * (len(self.chain.moves) - 1)

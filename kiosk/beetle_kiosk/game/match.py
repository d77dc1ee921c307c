"""A match: rounds, totals and the winner. Its setup, rolls and appearance are stored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.round import Roll, Round
from beetle_kiosk.game.setup import Player, Setup

PURE = Appearance()


@dataclass(frozen=True)
class Match:
    """The rounds played so far, and their scores."""

    setup: Setup
    rounds: tuple[Round, ...]
    appearance: Appearance = PURE

    @classmethod
    def begin(cls, setup: Setup, appearance: Appearance = PURE) -> "Match":
        return cls(setup, (Round.begin(setup, starter=0),), appearance)

    @classmethod
    def replay(
        cls,
        setup: Setup,
        throws: Iterable[tuple[int, tuple[int, ...]]],
        appearance: Appearance = PURE,
    ) -> "Match":
        """Rebuild a match from each roll's seat and dice."""
        match = cls.begin(setup, appearance)
        for seat, dice in throws:
            match = match.onward().roll(dice, seat)
        return match

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def rolls(self) -> list[Roll]:
        return [roll for each in self.rounds for roll in each.rolls]

    def roll(self, dice: tuple[int, ...], seat: int | None = None) -> "Match":
        """Roll for the seat whose turn it is, or in Speed for the seat that pressed."""
        if self.round.winners:
            raise ValueError("the round is over")
        rolled = self.round.roll(self.round.turn if seat is None else seat, dice)
        return Match(self.setup, (*self.rounds[:-1], rolled), self.appearance)

    def onward(self) -> "Match":
        """The match with a round to roll in: this one, or the next if this one has been won."""
        if not self.round.winners or self.winners:
            return self
        return replace(self, rounds=(*self.rounds, Round.begin(self.setup, self._next_starter())))

    def renamed(self, players: tuple[Player, ...]) -> "Match":
        """The same match, with other names on its seats."""
        setup = replace(self.setup, players=players)
        return Match(setup, tuple(replace(r, setup=setup) for r in self.rounds), self.appearance)

    def recipe(self, team: int) -> Recipe:
        """How that team's creature looks in this round, once it is whole."""
        return self.appearance.recipe(len(self.rounds) - 1, team)

    @cached_property
    def totals(self) -> tuple[int, ...]:
        """Each team's points from the finished rounds."""
        return tuple(
            sum(each.points(team) for each in self.rounds if each.winners)
            for team in range(len(self.setup.teams))
        )

    @cached_property
    def wins(self) -> tuple[int, ...]:
        """The rounds that each team has won."""
        teams = range(len(self.setup.teams))
        return tuple(sum(team in each.winners for each in self.rounds) for team in teams)

    @property
    def standings(self) -> tuple[int, ...]:
        """What decides the match: rounds won in a best-of, otherwise points."""
        return self.wins if self.setup.options.length == "best-of" else self.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The teams that share the match. Empty until it is over."""
        if not self.round.winners or not self._long_enough():
            return ()
        best = max(self.standings)
        return tuple(team for team, standing in enumerate(self.standings) if standing == best)

    def _long_enough(self) -> bool:
        options = self.setup.options
        if options.length == "first-to":
            return max(self.totals) >= options.goal
        left = options.goal - len(self.rounds)
        if options.length == "best-of":
            first, second, *_ = (*sorted(self.wins, reverse=True), 0)
            return left == 0 or first > second + left
        return left == 0

    def _next_starter(self) -> int:
        setup, last = self.setup, self.round
        if setup.options.pace != "turns" or setup.options.starter == "roll-off":
            return 0
        seats = len(setup.players)
        clockwise = [(last.starter + step) % seats for step in range(1, seats + 1)]
        if setup.options.starter == "loser":
            return min(clockwise, key=lambda seat: last.parts(setup.team_of(seat)))
        return clockwise[0]

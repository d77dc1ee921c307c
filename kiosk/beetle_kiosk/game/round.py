"""One round: whose turn it is, each team's creature, and who finished first."""

from dataclasses import dataclass, replace

from beetle_kiosk.game.rules import Creature, Outcome
from beetle_kiosk.game.setup import Setup


@dataclass(frozen=True)
class Roll:
    """One throw and its outcome. Seats count from 0 here, and from 1 wherever they are shown."""

    seat: int
    dice: tuple[int, ...]
    outcome: Outcome | None
    """None in a roll-off, which only decides who starts."""

    @property
    def face(self) -> int:
        return sum(self.dice)

    @property
    def pieces(self) -> tuple[str, ...]:
        return self.outcome.pieces if self.outcome else ()


@dataclass(frozen=True)
class Round:
    """One race to finish a creature, as far as it has been played."""

    setup: Setup
    starter: int
    turn: int
    creatures: tuple[Creature, ...]
    """One for each team."""
    rolls: tuple[Roll, ...] = ()
    contenders: tuple[int, ...] = ()
    """The seats still in the roll-off. Empty once the starter is known."""
    winners: tuple[int, ...] = ()
    """The teams that shouted. Only one press that rolls for all can make several."""
    press_from: int = 0
    """Where in `rolls` the last press began."""

    @classmethod
    def begin(cls, setup: Setup, starter: int) -> "Round":
        seats = tuple(range(len(setup.players)))
        contenders = seats if setup.options.starter == "roll-off" and len(seats) > 1 else ()
        creatures = (setup.rules.blank,) * len(setup.teams)
        return cls(setup, starter, starter, creatures, contenders=contenders)

    def roll(self, seat: int, dice: tuple[int, ...]) -> "Round":
        if self.contenders:
            return self._roll_off(Roll(seat, dice, None))
        team = self.setup.team_of(seat)
        outcome = self.setup.rules.draw(self.creatures[team], sum(dice))
        creatures = (*self.creatures[:team], outcome.creature, *self.creatures[team + 1 :])
        roll = Roll(seat, dice, outcome)
        press_from = self.press_from if self.mid_press else len(self.rolls)
        rolls = self.rolls + (roll,)  # noqa: RUF005 - unpacking would copy a long round twice.
        turn = (seat + 1) % len(self.setup.players)
        rolled = replace(self, turn=turn, creatures=creatures, rolls=rolls, press_from=press_from)
        return rolled._settled(seat)

    def last_roll(self, team: int) -> Roll | None:
        seats = self.setup.teams[team]
        return next((roll for roll in reversed(self.rolls) if roll.seat in seats), None)

    @property
    def last_press(self) -> tuple[Roll, ...]:
        """The rolls that the last press made: one, unless a press rolls for all."""
        return self.rolls[self.press_from :]

    @property
    def mid_press(self) -> bool:
        """Whether the press that rolls for all has more seats, or an extra roll, to come."""
        return self.setup.options.pace == "together" and (self.turn != 0 or self.rolls_again)

    @property
    def brink(self) -> bool:
        """Whether one roll could finish a creature."""
        return any(map(self.needs_one, range(len(self.creatures))))

    def needs_one(self, team: int) -> bool:
        """Whether one roll could finish that team's creature."""
        pairs = zip(self.setup.rules.parts, self.creatures[team], strict=True)
        short = [(part, has) for part, has in pairs if has < part.count]
        return len(short) == 1 and all(has + part.per_roll >= part.count for part, has in short)

    def parts(self, team: int) -> int:
        return sum(self.creatures[team])

    def points(self, team: int) -> int:
        return self.setup.options.points(self.parts(team), team in self.winners)

    @property
    def rolls_again(self) -> bool:
        """Whether the last roll earned its seat another."""
        rules = self.setup.rules
        if not (rules.roll_again and self.rolls and self.rolls[-1].pieces):
            return False
        return self.creatures[self.setup.team_of(self.rolls[-1].seat)] != rules.whole

    def _settled(self, seat: int) -> "Round":
        """After a seat's roll: the turn given back if it has earned another, or any winners."""
        setup, whole = self.setup, self.setup.rules.whole
        if self.rolls_again:
            return replace(self, turn=seat)
        if self.mid_press:
            return self
        winners = tuple(
            team
            for team, creature in enumerate(self.creatures)
            if creature == whole and setup.players[team].kind != "ghost"
        )
        return replace(self, winners=winners) if winners else self

    def _roll_off(self, roll: Roll) -> "Round":
        rolled = replace(self, rolls=(*self.rolls, roll), press_from=len(self.rolls))
        if roll.seat != self.contenders[-1]:
            return replace(rolled, turn=self.contenders[self.contenders.index(roll.seat) + 1])
        heat = rolled.rolls[-len(self.contenders) :]
        highest = max(each.face for each in heat)
        best = tuple(each.seat for each in heat if each.face == highest)
        tied = best if len(best) > 1 else ()
        return replace(rolled, turn=best[0], starter=best[0], contenders=tied)

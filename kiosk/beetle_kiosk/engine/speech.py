"""Lines, and the game as the names of recorded clips."""

from collections.abc import Sequence
from typing import NamedTuple

from beetle_kiosk.engine.effects import Say
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rules import Outcome, Rules
from beetle_kiosk.game.setup import Setup

Clips = tuple[str, ...]


class Line(NamedTuple):
    """Something that players are told: its caption, and the clips that say it."""

    caption: str = ""
    clips: Clips = ()


def say(*lines: Line | str) -> Say:
    """The effect that says these lines. A plain string is a sound with no words."""
    heard = ((line,) if isinstance(line, str) else line.clips for line in lines)
    return Say(tuple(clip for clips in heard for clip in clips))


def number(count: int) -> Clips:
    if count <= 100:
        return (f"number-{count}",)
    size, name = (1000, "thousand") if count >= 1000 else (100, "hundred")
    many, rest = divmod(count, size)
    return (*number(many), name, *["and"] * (0 < rest < 100), *(number(rest) if rest else ()))


def seat(setup: Setup, seat: int) -> str:
    return "computer" if setup.players[seat].kind == "computer" else f"seat-{setup.place(seat)}"


def teams(setup: Setup, teams: Sequence[int]) -> Clips:
    *most, last = (_team(setup, team) for team in teams)
    return (*most, "and", last) if most else (last,)


def _team(setup: Setup, team: int) -> str:
    seats = setup.teams[team]
    if len(seats) == 1:
        return seat(setup, seats[0])
    return "everyone" if len(setup.teams) == 1 else f"team-{team + 1}"


def roll(roll: Roll) -> Clips:
    """A roll's clips, such as "Three. A leg!"."""
    return (f"number-{roll.face}", *([result(roll.outcome)] if roll.outcome else []))


def result(outcome: Outcome) -> str:
    if outcome.part is None:
        return "no-part"
    if outcome.lacks:
        return f"no-{outcome.lacks.name}-yet"
    if not outcome.pieces:
        return "got-already"
    return f"{'part' if len(outcome.pieces) == 1 else 'parts'}-{outcome.part.name}"


def shout(rules: Rules) -> str:
    return rules.recording or f"shout-{rules.shout.strip('!. ').lower()}"

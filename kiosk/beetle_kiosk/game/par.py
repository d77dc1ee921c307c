"""Par: what a table that is all one team has to beat."""

from collections.abc import Sequence
from typing import NamedTuple

from beetle_kiosk.game import rulebook
from beetle_kiosk.game.round import Round


class Par(NamedTuple):
    """The rolls that a table took, and those that it should have."""

    rolls: int
    par: int
    """The exact mean of the rolls that a creature takes, rounded, for each round."""


def against_par(rounds: Sequence[Round]) -> Par | None:
    """The table's rolls and par. None unless it is one team, and the odds are quick to find."""
    setup = rounds[0].setup
    if setup.options.teams != "table" or not rulebook.has_quick_odds(setup.rules):
        return None
    from beetle_kiosk.game.odds import if_exact  # Any other game starts without it.

    odds = if_exact(setup.rules)
    return Par(sum(map(_rolls, rounds)), round(odds.mean) * len(rounds)) if odds else None


def _rolls(round_: Round) -> int:
    """The rolls that count: not a roll-off's, nor any that one press made after the finish."""
    creatures = [roll.outcome.creature for roll in round_.rolls if roll.outcome]
    return creatures.index(round_.setup.rules.whole) + 1 if round_.winners else len(creatures)

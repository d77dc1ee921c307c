"""Exact odds for any rule set. Those past the limits raise BeetleError, but for `if_exact`."""

from functools import lru_cache

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.odds.chain import face_ways
from beetle_kiosk.game.odds.curve import Curve
from beetle_kiosk.game.odds.exact import Odds
from beetle_kiosk.game.odds.simulation import games, win_shares
from beetle_kiosk.game.rules import Rules

__all__ = ["Curve", "Odds", "face_ways", "games", "if_exact", "odds_of", "win_shares"]


def odds_of(rules: Rules) -> Odds:
    """The way in that the manual shows."""
    return Odds(rules)


@lru_cache(maxsize=32)
def if_exact(rules: Rules) -> Odds | None:
    """The odds, or None for rules past the limits, which can be slow to find out."""
    try:
        return odds_of(rules)
    except BeetleError:
        return None

"""Exact odds for any rule set. Those past the limits raise BeetleError, but for `if_exact`."""

from functools import lru_cache

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.odds.chain import face_ways
from beetle_kiosk.game.odds.curve import Curve
from beetle_kiosk.game.odds.exact import Odds
from beetle_kiosk.game.odds.simulation import games, win_shares
from beetle_kiosk.game.rules import Rules

__all__ = ["Curve", "Odds", "curve_of", "face_ways", "games", "if_exact", "odds_of", "win_shares"]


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


@lru_cache(maxsize=16)
def curve_of(rules: Rules, players: int = 1) -> Curve | None:
    """The rolls that the winner among so many players takes, or None past the limits."""
    if not (odds := if_exact(rules)):
        return None
    return odds.curve if players == 1 else odds.curve.quickest_of(players)

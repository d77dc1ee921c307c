"""The computer as an opponent: when it rolls, and the record against it."""

from collections.abc import Mapping

from beetle_kiosk.engine.effects import Count
from beetle_kiosk.engine.state import NEVER
from beetle_kiosk.game.match import Match

PAUSE = 2.0  # Long enough to hear the last result.
SPEED = 1.0
PATIENCE = 5.0  # In Speed it races only someone who is there.
WON, LOST = "matches won against the computer", "matches lost to the computer"


def seat(match: Match) -> int:
    return [player.kind for player in match.setup.players].index("computer")


def rolls_at(match: Match, since: float, pressed_at: float, cooling: float) -> float:
    """When the computer next rolls. Its pause is from `since`; `pressed_at` is the last press."""
    setup, round_ = match.setup, match.round
    if setup.options.pace == "turns" and round_.turn not in setup.people:
        return since + PAUSE
    if setup.options.pace == "speed" and setup.against_computer and round_.rolls:
        due = since + max(SPEED, cooling)
        return due if due <= pressed_at + PATIENCE else NEVER
    return NEVER


def record(match: Match, counters: Mapping[str, int]) -> tuple[str, tuple[Count, ...]]:
    """The record in words once this round is won, and what the match adds to it."""
    if not match.setup.against_computer:
        return "", ()
    won, lost = counters.get(WON, 0), counters.get(LOST, 0)
    added: tuple[Count, ...] = ()
    if match.winners == (seat(match),):
        lost, added = lost + 1, (Count(LOST),)
    elif len(match.winners) == 1:
        won, added = won + 1, (Count(WON),)
    return f"Against the computer: won {won}, lost {lost}", added

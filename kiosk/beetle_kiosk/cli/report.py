"""Matches as JSON, for `replay` and `history`."""

from typing import Any

from beetle_kiosk.game import words
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.round import Roll


def rolls(match: Match) -> list[dict[str, Any]]:
    drawn = {each.key for each in match.appearance.drawn if each.sketch.code}
    return [
        {
            "round": number + 1,
            "seat": roll.seat + 1,
            "face": roll.face,
            **_outcome(roll),
            "drawn": (number, match.setup.team_of(roll.seat), roll.pieces) in drawn,
        }
        for number, round_ in enumerate(match.rounds)
        for roll in round_.rolls
    ]


def summary(match: Match) -> dict[str, Any]:
    """A match as JSON's values. Partners each show their team's score."""
    setup = match.setup
    teams = [setup.team_of(seat) for seat in range(len(setup.players))]
    return {
        "rules": setup.rules.name,
        "players": [player.name for player in setup.players],
        "scores": [match.totals[team] for team in teams],
        "rounds_won": [match.wins[team] for team in teams],
        "finished": bool(match.winners),
        "winners": [seat for seat, team in enumerate(teams, 1) if team in match.winners],
    }


def _outcome(roll: Roll) -> dict[str, Any]:
    outcome = roll.outcome
    return {
        "part": outcome.part.name if outcome and outcome.part and outcome.pieces else None,
        "dice": roll.dice,
        "result": words.result(outcome) if outcome else "roll-off",
    }

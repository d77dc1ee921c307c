"""What each seat's card says, and how the table stood while the die was in the air."""

from dataclasses import replace
from typing import NamedTuple

from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rules import Creature
from beetle_kiosk.game.setup import Setup
from beetle_kiosk.game.words import result
from beetle_kiosk.modes.table.scenes import Playing

NEXT_TO_JOIN = "You?"
ONE_MORE = "1 more!"


class Label(NamedTuple):
    """The heading of a seat's card."""

    name: str
    colour: int
    """That of its species, as the number of the seat that usually has it."""
    active: bool = False
    note: str = ""
    """A partner, or that this is a ghost or the computer."""
    keys: str = ""


class SeatView(NamedTuple):
    """All that is on a seat's card."""

    label: Label
    team: int
    recipe: Recipe
    creature: Creature
    parts: int
    """How many it has won. One that has just been picked is shown whole, with none."""
    needs_one: bool
    roll: Roll | None
    total: tuple[str, ...]
    """The score so far, at length and in brief. Nothing in the first round."""
    par: str


def seat_view(scene: Playing, sitters: tuple[int, ...]) -> SeatView:
    match = scene.match
    team = match.setup.team_of(sitters[0])
    score = match.standings[team]
    best_of = match.setup.options.length == "best-of"
    total: tuple[str, ...]
    total = (f"Won {score}", f"{score} won") if best_of else (f"Total {score}", f"{score} pt")
    if not match.rounds[1:]:
        total = ()
    round_, recipe = match.round, match.recipe(team)
    creature, roll = round_.creatures[team], round_.last_roll(team)
    if scene.showing == team:
        recipe, creature = match.appearance.pick(team), match.setup.rules.whole
    parts, needs_one = round_.parts(team), round_.needs_one(team) and not scene.finishing
    return SeatView(
        label(scene, sitters), team, recipe, creature, parts, needs_one, roll, total, scene.par
    )


def label(scene: Playing, sitters: tuple[int, ...]) -> Label:
    setup, turn = scene.match.setup, scene.match.round.turn
    team = setup.team_of(sitters[0])
    colour = scene.match.appearance.colour(team)
    if scene.finishing:
        return Label(setup.team_name(team), colour, team in scene.match.round.winners)
    active = setup.options.pace == "turns" and turn in sitters
    keys = " ".join(scene.keys[seat].upper() for seat in sitters if seat < len(scene.keys))
    if len(sitters) > 1 and not active:
        return Label(setup.team_name(team), colour, keys=keys)
    seat = turn if active else sitters[0]
    return Label(setup.players[seat].name, colour, active, note(setup, seat), keys)


def note(setup: Setup, seat: int) -> str:
    """What goes under a player's name."""
    player, team = setup.players[seat], setup.teams[setup.team_of(seat)]
    if partners := [setup.players[other].name for other in team if other != seat]:
        return "for everyone" if partners[1:] else f"with {partners[0]}"
    return "" if player.kind == "person" or player.kind in player.name.lower() else player.kind


def before(match: Match) -> Match:
    """The match as it stood before the last press."""
    last, now = match.round.last_press, match.round
    then = replace(now, rolls=now.rolls[: -len(last)], turn=last[0].seat, winners=())
    lasts = (then.last_roll(team) for team in range(len(now.creatures)))
    blank = match.setup.rules.blank
    creatures = tuple(roll.outcome.creature if roll and roll.outcome else blank for roll in lasts)
    return replace(match, rounds=(*match.rounds[:-1], replace(then, creatures=creatures)))


def in_the_air(scene: Playing) -> Playing:
    match = before(scene.match)
    together = match.setup.options.pace == "together"
    name = "Everyone" if together else match.setup.players[match.round.turn].name
    return replace(scene, match=match, headline=f"{name} rolls…", prompt="", finishing=False)


def verdict(roll: Roll) -> tuple[str, ...]:
    """What a roll did, from the fullest words to the briefest. A miss may be only its die."""
    what = result(roll.outcome) if roll.outcome else ""
    return (f"Got {what}!", f"{what}!") if roll.pieces else (what, "")

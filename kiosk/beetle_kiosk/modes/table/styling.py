"""Picking a beetle. None of it rolls, takes a turn or holds anybody up."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import SPECIES, Recipe, species_on_offer
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table import commentary


def appearance(plan: KioskPlan, picks: tuple[Recipe, ...], now: Now) -> Appearance:
    """A new match's looks. Their seed comes from the clock, so the dice are not touched."""
    seed = zlib.crc32(repr((now.time, now.counters.get("presses"))).encode())
    picks = still_on_offer(picks, crayons(plan.rules, now.collection))
    return Appearance(None if plan.settings.pure else seed, picks)


def crayons(rules: Rules, collection: Sequence[Collected]) -> tuple[Recipe, ...]:
    """The hand-made beetles that can be picked, the newest first. One may have won many times."""
    return tuple(each.recipe for each in collection if each.fits(rules))


def still_on_offer(picks: tuple[Recipe, ...], drawn: tuple[Recipe, ...]) -> tuple[Recipe, ...]:
    """The picks, with its species for a crayon beetle that is erased or for another game."""
    return tuple(pick if pick in drawn else Recipe(pick.species) for pick in picks)


def without_erased(match: Match, before: Sequence[Collected], now: Sequence[Collected]) -> Match:
    """The same match, unless a beetle that was picked or drawn in it has been erased."""
    looks, ids = match.appearance, {each.id for each in now}
    picked = [each for each in now if each.recipe in looks.picks]
    picks = still_on_offer(looks.picks, crayons(match.setup.rules, picked))
    gone = {sketch for each in before if each.id not in ids for sketch in each.recipe.sketches}
    if gone:
        gone -= {sketch for each in now for sketch in each.recipe.sketches}
    left = replace(looks, picks=picks, drawn=tuple(e for e in looks.drawn if e.sketch not in gone))
    return match if left == looks else replace(match, appearance=left)


def kinds_of_pick(rules: Rules, drawn: tuple[Recipe, ...]) -> list[str]:
    return ["species"] * bool(species_on_offer(rules)) + ["crayon"] * bool(drawn)


def pick_actions(
    rules: Rules, drawn: tuple[Recipe, ...], seat: int, name: str
) -> list[InputAction]:
    labels = {"species": f"{name}: another species", "crayon": f"{name}: a crayon beetle"}
    return [
        InputAction(f"{kind} {seat + 1}", labels[kind], repeats=True)
        for kind in kinds_of_pick(rules, drawn)
    ]


def next_pick(kind: str, drawn: tuple[Recipe, ...], picks: tuple[Recipe, ...], seat: int) -> Recipe:
    """The next pick that nobody has or, if all are taken, the next. Crayons end with none."""
    pick, others = picks[seat], (*picks[:seat], *picks[seat + 1 :])
    species = tuple(map(Recipe, SPECIES))
    plain = next(each for each in (Recipe.pure(seat), *species) if each not in others)
    offered = (*dict.fromkeys(drawn), plain) if kind == "crayon" else species
    after = offered.index(pick) + 1 if pick in offered else 0
    ring = (*offered[after:], *offered[:after])
    return next((each for each in ring if each not in picks), ring[0])


def offered(match: Match, drawn: tuple[Recipe, ...]) -> tuple[InputAction, ...]:
    """The picks, until a match's first roll."""
    setup = match.setup
    return tuple(
        action
        for team in range(len(setup.teams))
        if setup.players[team].kind == "person" and not match.rounds[0].rolls
        for action in pick_actions(setup.rules, drawn, team, setup.team_name(team))
    )


def picking(kind: str, team: int, match: Match, now: Now) -> tuple[Match, str]:
    """The match with the team's next pick, and the news of that."""
    rules, looks = match.setup.rules, match.appearance
    picks = tuple(map(looks.pick, range(len(match.setup.teams))))
    pick = next_pick(kind, crayons(rules, now.collection), picks, team)
    news = commentary.picked(rules, match.setup.team_name(team), pick)
    return replace(match, appearance=looks.picking(team, pick)), news

"""Choosing how a beetle looks. None of it rolls, takes a turn or holds anybody up."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import NEVER, Now
from beetle_kiosk.game.appearance import Appearance, Restyle
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import SPECIES, Recipe, next_style, species_on_offer, styles_on_offer
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.words import called
from beetle_kiosk.modes.table import commentary

BRUSH_IDLE = 6.0


def appearance(plan: KioskPlan, picks: tuple[Recipe, ...], now: Now) -> Appearance:
    """A new match's looks. Their seed comes from the clock, so the dice are not touched."""
    seed = zlib.crc32(repr((now.time, now.counters.get("presses"))).encode())
    picks = still_on_offer(picks, crayons(plan.rules, now.collection))
    return Appearance(None if plan.settings.pure else seed, picks)


def crayons(rules: Rules, collection: Sequence[Collected]) -> tuple[Recipe, ...]:
    return tuple(each.recipe for each in collection if each.fits(rules))


def still_on_offer(picks: tuple[Recipe, ...], drawn: tuple[Recipe, ...]) -> tuple[Recipe, ...]:
    """The picks, with its species for a crayon beetle that is erased or for another game."""
    return tuple(pick if pick in drawn else Recipe(pick.species) for pick in picks)


def without_erased(match: Match, collection: Sequence[Collected]) -> Match:
    """The same match, unless a crayon beetle in it has been erased."""
    looks = match.appearance
    picks = still_on_offer(looks.picks, crayons(match.setup.rules, collection))
    return match if picks == looks.picks else replace(match, appearance=replace(looks, picks=picks))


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
    offered = (*drawn, plain) if kind == "crayon" else species
    after = offered.index(pick) + 1 if pick in offered else 0
    ring = (*offered[after:], *offered[:after])
    return next((each for each in ring if each not in picks), ring[0])


@dataclass(frozen=True)
class Styling:
    """Who is changing their beetle during a round."""

    showing: int | None = None
    """The team that has just picked another, before the match's first roll."""
    brush: int | None = None
    """The team that has taken up the brush."""
    until: float = NEVER
    """When an idle brush is put down."""

    def actions(self, match: Match, drawn: tuple[Recipe, ...]) -> tuple[InputAction, ...]:
        """The taps that change a look. A seat that can roll has its parts' only with the brush."""
        setup, found = match.setup, []
        for team, seats in enumerate(setup.teams):
            name = setup.team_name(team)
            if setup.players[team].kind != "person":
                continue
            if not match.rounds[0].rolls:
                found += pick_actions(setup.rules, drawn, team, name)
            if parts := _restylable(match, team):
                found.append(InputAction(f"brush {team + 1}", f"Change a part for {name}"))
            waiting = setup.options.pace == "turns" and match.round.turn not in seats
            if waiting or team == self.brush:
                found += [
                    InputAction(f"style {team + 1} {part}", f"{name}: new {label}", repeats=True)
                    for part, label in parts.items()
                ]
        return tuple(found)

    def act(self, action: str, match: Match, now: Now) -> tuple["Styling", Match, str]:
        """Carry out one of the `actions`. The string is any news for the headline."""
        verb, number, *part = action.split(" ", 2)
        team, rules, looks = int(number) - 1, match.setup.rules, match.appearance
        if verb in ("species", "crayon"):
            picks = tuple(map(looks.pick, range(len(match.setup.teams))))
            pick = next_pick(verb, crayons(rules, now.collection), picks, team)
            news = commentary.picked(rules, match.setup.team_name(team), pick)
            return Styling(showing=team), replace(match, appearance=looks.picking(team, pick)), news
        held = Styling(brush=team, until=now.time + BRUSH_IDLE)
        if verb == "brush":
            return Styling() if team == self.brush else held, match, ""
        style = next_style(rules, match.recipe(team), part[0]).style(part[0])
        looks = looks.restyled(Restyle(len(match.rounds) - 1, team, part[0], style))
        return held if team == self.brush else self, replace(match, appearance=looks), ""

    def after_roll(self, team: int) -> "Styling":
        return Styling() if self.brush in (None, team) else self


def _restylable(match: Match, team: int) -> dict[str, str]:
    """The parts that it has won and may change, each with what to call it."""
    rules, pick = match.setup.rules, match.appearance.pick(team)
    return {
        part.name: called(part)
        for part, has in zip(rules.parts, match.round.creatures[team], strict=True)
        if has and match.appearance.seed is not None and styles_on_offer(rules, pick, part.name)
    }

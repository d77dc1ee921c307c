"""What the joining screen says, and what it offers: games, lengths, and each seat's controls."""

from collections import Counter
from pathlib import PurePath

from beetle_kiosk.engine.actions import BACK, BIG, InputAction
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import LENGTH_KEYS, Changes
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import SPECIES, Recipe, mixed
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table import commentary, pads, styling
from beetle_kiosk.modes.table.lobby import Lobby, filled, other_rules
from beetle_kiosk.modes.table.menu import REMOVE
from beetle_kiosk.modes.table.scenes import Games, Joining, Offer
from beetle_kiosk.overlays.naming import name_action
from beetle_kiosk.overlays.rows import COLLECTION

REMOVE_LAST = InputAction(REMOVE.name, REMOVE.label, ("backspace",))
JOIN = InputAction("join", "Add a player", ("n",))
MORE_GAMES = InputAction("games", "More games")
OTHER_GAME = InputAction("junior", keys=("j",))
_FIRST_GAMES = ("junior", "classic", "spider", "snowman")
_LENGTHS = {"1 round": 1, "3 rounds": None}


def choices(plan: KioskPlan) -> dict[Offer, Changes]:
    """Every game and length that a tap can choose. A family's own game leads."""
    if not plan.equipment.pointer:
        return {}
    settings, found, pictured = plan.settings, dict[Offer, Changes](), Counter[object]()
    own = [each for each in plan.rule_sets if PurePath(each).is_absolute()]
    first = (*own, *_FIRST_GAMES)
    for number, source in enumerate(dict.fromkeys((*first, *plan.rule_sets)), 1):
        rules, chosen = plan.rule_sets[source], source == settings.rules
        nth = pictured[rules.art]
        pictured[rules.art] += 1
        looks = Recipe.pure(nth) if nth < len(SPECIES) else mixed(Recipe.pure(nth), nth)
        offer = Offer(
            f"game {number}", _label(rules), chosen, rules, looks, source in first, source in own
        )
        found[offer] = {"rules": source}
    now = settings.options()
    for label, rounds in _LENGTHS.items():
        chosen = (now.length, now.goal) == ("rounds", rounds or 3)
        found[Offer(label, label, chosen)] = {**dict.fromkeys(LENGTH_KEYS), "rounds": rounds}
    return found


def games(plan: KioskPlan) -> Games:
    every = tuple(each for each in choices(plan) if each.rules)
    return Games(every, (*(InputAction(each.action, each.label) for each in every), BACK))


def joining(
    lobby: Lobby, plan: KioskPlan, news: str, left: int, collection: tuple[Collected, ...]
) -> Joining:
    rules, names = lobby.game(plan).rules, tuple(each.called for each in lobby.seated)
    drawn, artists = styling.crayons(rules, collection), lobby.artists(plan)
    offers = [each for each in choices(plan) if each.first or each.chosen or not each.rules]
    actions = [InputAction(each.action, each.label) for each in offers]
    actions.append(InputAction(COLLECTION.name, COLLECTION.label, ("o",)))
    if plan.equipment.pointer:
        offers.insert(-len(_LENGTHS), Offer(MORE_GAMES.name, MORE_GAMES.label))
        offers.append(Offer(COLLECTION.name, COLLECTION.label))
        actions.append(MORE_GAMES)
        for seat, name in enumerate(names):
            actions += [
                name_action(seat, name),
                InputAction(f"remove {seat + 1}", f"Remove {name}"),
            ]
            actions += styling.pick_actions(rules, drawn, seat, name)
            actions += [pads.pencil_action(seat + 1, name, seat in artists)] * pads.can_draw(plan)
    else:
        actions.append(OTHER_GAME)
    if names:  # With no number, an action is for whoever joined last.
        kinds = styling.kinds_of_pick(rules, drawn)
        actions += [
            REMOVE_LAST,
            *(InputAction(kind, keys=(kind[0],), repeats=True) for kind in kinds),
            *[InputAction("pencil", keys=("d",))] * pads.can_draw(plan),
        ]
    starts = lobby.ready and lobby.fits(plan)
    return Joining(
        rules,
        names,
        news
        if news and (names or lobby.other_game)
        else "Ready to play?"
        if starts
        else "Who is playing?",
        _prompt(lobby, plan),
        left if lobby.fits(plan) and not starts else None,
        filled(styling.still_on_offer(lobby.picks, drawn)),
        tuple(offers),
        (*actions, *[JOIN] * bool(starts and lobby.free)),
        tuple(each for each in collection if each.rules.art),
        starts,
        _other_game(lobby, plan),
        artists,
    )


def _prompt(lobby: Lobby, plan: KioskPlan) -> str:
    if not lobby.joiners:
        return commentary.INVITE.caption
    if not lobby.fits(plan):
        return "Pairs need 4 or 6 players: press to join"
    if lobby.ready:
        return commentary.START.caption
    return "Press to join, or wait to start" if lobby.free else commentary.FULL.caption


def _other_game(lobby: Lobby, plan: KioskPlan) -> str:
    """How to get Junior, or to leave it, where there is nothing to tap."""
    equipment = plan.equipment
    if equipment.pointer:
        return ""
    other = plan.rules if lobby.other_game else plan.rule_sets[other_rules(plan)]
    how = "type j" if equipment.by_line else "press J"
    how = "hold the button down" if BIG in equipment.buttons else how
    lead = "Small children?" if other == plan.rule_sets["junior"] else "This is Junior."
    return f"{lead} For {_label(other)}, {how}"


def _label(rules: Rules) -> str:
    return rules.name.removesuffix(" Beetle")

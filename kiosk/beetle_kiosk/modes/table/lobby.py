"""Who has joined so far, and what the joining screen offers them."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from beetle_kiosk.engine.actions import BIG, InputAction, seat_button
from beetle_kiosk.engine.collection import COLLECTION
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import SPECIES, Recipe
from beetle_kiosk.game.setup import MOST_SEATS, Player
from beetle_kiosk.modes.table import commentary, styling
from beetle_kiosk.modes.table.menu import REMOVE
from beetle_kiosk.modes.table.scenes import Joining, Offer
from beetle_kiosk.settings.keys import LENGTH_KEYS, Changes

REMOVE_LAST = InputAction(REMOVE.name, REMOVE.label, ("backspace",))
_LENGTHS = {"1 round": 1, "3 rounds": None}


@dataclass(frozen=True)
class Joiner:
    """Somebody who has pressed to join."""

    place: int
    pick: Recipe
    own_button: bool
    """Whether they joined on their seat's button, which is then theirs whoever leaves."""


@dataclass(frozen=True)
class Lobby:
    """The players so far."""

    joiners: tuple[Joiner, ...] = ()
    """In the order of joining."""

    @property
    def seated(self) -> list[Joiner]:
        return sorted(self.joiners, key=lambda each: each.place)

    @property
    def free(self) -> list[int]:
        taken = {each.place for each in self.joiners}
        return [place for place in range(1, MOST_SEATS + 1) if place not in taken]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(f"Player {each.place}", place=each.place) for each in self.seated)

    @property
    def picks(self) -> tuple[Recipe, ...]:
        return tuple(each.pick for each in self.seated)

    def joined(self, button: str) -> "Lobby":
        place = next(each for each in self.free if button in (BIG, seat_button(each)))
        pick = filled(self.picks)[len(self.joiners)]
        return Lobby((*self.joiners, Joiner(place, pick, button != BIG)))

    def picking(self, joiner: Joiner, pick: Recipe) -> "Lobby":
        return Lobby(tuple(replace(j, pick=pick) if j is joiner else j for j in self.joiners))

    def without(self, joiner: Joiner) -> "Lobby":
        """Those who joined on the big button close the gap."""
        staying = [each for each in self.joiners if each is not joiner]
        free = iter(Lobby(tuple(each for each in staying if each.own_button)).free)
        return Lobby(tuple(j if j.own_button else replace(j, place=next(free)) for j in staying))

    def scene(
        self, plan: KioskPlan, news: str, countdown: int | None, collection: tuple[Collected, ...]
    ) -> Joining:
        names = tuple(player.name for player in self.players)
        if not names:
            news, prompt = "Who is playing?", commentary.INVITE.caption
        elif countdown is None:
            prompt = "Pairs need 4 or 6 players: press to join"
        else:
            prompt = "Press to join, or wait to start" if self.free else commentary.FULL.caption
        offered, drawn = tuple(offers(plan)), styling.crayons(plan.rules, collection)
        actions = [InputAction(each.action, each.label) for each in offered]
        actions.append(InputAction(COLLECTION.name, COLLECTION.label, ("o",)))
        if plan.equipment.pointer:
            offered += (Offer(COLLECTION.name, COLLECTION.label, False),)
        for seat, name in enumerate(names if plan.equipment.pointer else ()):
            actions.append(InputAction(f"remove {seat + 1}", f"Remove {name}"))
            actions += styling.pick_actions(plan.rules, drawn, seat, name)
        if names:  # With no number, an action is for whoever joined last.
            kinds = styling.kinds_of_pick(plan.rules, drawn)
            actions += [REMOVE_LAST, *(InputAction(kind, keys=(kind[0],)) for kind in kinds)]
        picks = filled(styling.still_on_offer(self.picks, drawn))
        pictured = tuple(each for each in collection if each.rules.art)
        return Joining(
            plan.rules, names, news, prompt, countdown, picks, offered, tuple(actions), pictured
        )


def filled(picks: tuple[Recipe, ...]) -> tuple[Recipe, ...]:
    """The picks, and for every other seat a species that nobody has."""
    taken = {each.species for each in picks}
    return (*picks, *(Recipe(each) for each in SPECIES if each not in taken))[:MOST_SEATS]


def offers(plan: KioskPlan) -> dict[Offer, Changes]:
    """The games and lengths that a tap can choose. A family's own game leads, then the shortest."""
    if not plan.equipment.pointer:
        return {}
    settings, found = plan.settings, dict[Offer, Changes]()
    sources = sorted(
        plan.rule_sets, key=lambda each: (not PurePath(each).is_absolute(), each != "junior")
    )
    for number, source in enumerate(sources, 1):
        rules = plan.rule_sets[source]
        label = rules.name.removesuffix(" Beetle")
        found[Offer(f"game {number}", label, source == settings.rules, rules)] = {"rules": source}
    now = settings.options()
    for label, rounds in _LENGTHS.items():
        chosen = (now.length, now.goal) == ("rounds", rounds or 3)
        found[Offer(label, label, chosen)] = {**dict.fromkeys(LENGTH_KEYS), "rounds": rounds}
    return found

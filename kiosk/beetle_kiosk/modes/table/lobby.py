"""Who is at the table. Every state carries this, so that no change of game can lose it."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import SPECIES, Recipe
from beetle_kiosk.game.setup import MOST_SEATS, Player
from beetle_kiosk.modes.table.pads import can_draw

PICKED = "species picked, version 1"
Players = tuple[str, ...] | int
"""A value of the `players` setting."""


@dataclass(frozen=True)
class Joiner:
    """Somebody who has a seat."""

    place: int
    pick: Recipe
    own_button: bool
    """Whether they joined on their seat's button, which is then theirs whoever leaves."""
    name: str = ""
    """Empty for one who goes by the seat's number."""
    draws: bool | None = None
    """Whether they draw their own parts. Until they choose, the setting says."""

    @property
    def called(self) -> str:
        return self.name or f"Player {self.place}"


@dataclass(frozen=True)
class Lobby:
    """The players, with the names and the beetles that they have chosen."""

    joiners: tuple[Joiner, ...] = ()
    """In the order of joining."""
    ready: bool = False
    """They were seated without pressing, so a press starts the game and adds nobody."""
    other_game: bool = False
    """They have asked for `other_rules`. It lasts as long as they stay, and is no setting."""
    gone: Joiner | None = None
    """Whoever has just been removed. It may have been a slip, so the next to join is they."""

    @classmethod
    def of(cls, match: Match, plan: KioskPlan) -> "Lobby":
        """The people in a stored match."""
        setup = match.setup
        picks = filled(tuple(map(match.appearance.pick, range(len(setup.teams)))))
        joiners = tuple(
            Joiner(setup.place(seat), picks[seat], setup.place(seat) != seat + 1, "", draws)
            for seat in setup.people
            for draws in [setup.team_of(seat) in match.appearance.artists]
        )
        names = tuple(setup.players[s].name.removesuffix(f" ({s + 1})") for s in setup.people)
        other = not plan.equipment.pointer and setup.rules == plan.rule_sets[other_rules(plan)]
        return cls(joiners, bool(plan.settings.players), other).renamed(names)

    @classmethod
    def recall(cls, plan: KioskPlan, now: Now) -> "Lobby":
        """The players whom the settings name, with the species that they last picked."""
        lobby, picks = cls().under(plan), filled(tuple(map(Recipe, now.memory.get(PICKED, ()))))
        joiners = (replace(each, pick=picks[seat]) for seat, each in enumerate(lobby.joiners))
        return replace(lobby, joiners=tuple(joiners))

    def store(self, plan: KioskPlan, now: Now) -> tuple[Remember, ...]:
        """Keep the species of players who will be there at the next start, if that is news."""
        species = [each.species for each in self.picks] * self.stays(plan)
        return () if species == now.memory.get(PICKED, []) else (Remember(PICKED, species),)

    @property
    def seated(self) -> list[Joiner]:
        return sorted(self.joiners, key=lambda each: each.place)

    @property
    def free(self) -> list[int]:
        taken = {each.place for each in self.joiners}
        return [place for place in range(1, MOST_SEATS + 1) if place not in taken]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(each.called, place=each.place) for each in self.seated)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.seated)

    @property
    def picks(self) -> tuple[Recipe, ...]:
        return tuple(each.pick for each in self.seated)

    def game(self, plan: KioskPlan) -> KioskPlan:
        """The plan that these players play by."""
        return plan.changed(rules=other_rules(plan)) if self.other_game else plan

    def fits(self, plan: KioskPlan) -> bool:
        return plan.settings.options().seats(len(self.joiners))

    def stays(self, plan: KioskPlan) -> bool:
        """Whether they keep their seats however long nobody plays."""
        return bool(plan.settings.players) or any(self.names)

    def joined(self, button: str) -> "Lobby":
        place = next(each for each in self.free if button in (BIG, seat_button(each)))
        pick = filled(self.picks)[len(self.joiners)]
        joiner = Joiner(place, pick, button != BIG)
        if gone := self.gone:
            pick = pick if gone.pick in self.picks else gone.pick
            joiner = replace(joiner, name=gone.name, pick=pick, draws=gone.draws)
        return replace(self, joiners=(*self.joiners, joiner), gone=None)

    def picking(self, joiner: Joiner, pick: Recipe) -> "Lobby":
        joiners = tuple(replace(j, pick=pick) if j is joiner else j for j in self.joiners)
        return replace(self, joiners=joiners)

    def artists(self, plan: KioskPlan) -> tuple[int, ...]:
        """The seats that draw their own parts, where there is drawing."""
        wishes = (plan.settings.draw if each.draws is None else each.draws for each in self.seated)
        return tuple(seat for seat, draws in enumerate(wishes) if draws and can_draw(plan))

    def drawing(self, seats: Container[int], draws: bool | None) -> "Lobby":
        places = {each.place for seat, each in enumerate(self.seated) if seat in seats}
        joiners = tuple(replace(j, draws=draws) if j.place in places else j for j in self.joiners)
        return replace(self, joiners=joiners)

    def without(self, joiner: Joiner) -> "Lobby":
        """The lobby less one player. Those who joined on the big button close the gap."""
        staying = [each for each in self.joiners if each is not joiner]
        free = iter(Lobby(tuple(each for each in staying if each.own_button)).free)
        joiners = tuple(j if j.own_button else replace(j, place=next(free)) for j in staying)
        return replace(self, joiners=joiners, ready=self.ready and bool(joiners), gone=joiner)

    def renamed(self, names: tuple[str, ...]) -> "Lobby":
        """One player for each name, in seat order. Each seat keeps its beetle and its pencil."""
        joiners = self.joiners
        if len(names) != len(joiners):
            picks = enumerate(filled(self.picks)[: len(names)], 1)
            draws = {place: each.draws for place, each in enumerate(self.seated, 1)}
            joiners = tuple(Joiner(n, pick, False, draws=draws.get(n)) for n, pick in picks)
        typed = ("" if re.fullmatch(r"Player \d", name) else name for name in names)
        by_place = dict(zip(sorted(each.place for each in joiners), typed, strict=True))
        joiners = tuple(replace(each, name=by_place[each.place]) for each in joiners)
        return Lobby(joiners, self.ready if self.joiners else bool(names), self.other_game)

    def set_to(self, players: Players) -> "Lobby":
        """The players that this value of the setting asks for. A number keeps any names."""
        if not players:
            return Lobby()
        names = (*self.names, *[""] * players)[:players] if isinstance(players, int) else players
        return replace(self.renamed(names), ready=True)

    def under(self, plan: KioskPlan) -> "Lobby":
        """The lobby for another match. Players who have names keep their seats, whatever is set."""
        if any(self.names):
            return replace(self, ready=True, gone=None)
        return self.set_to(plan.settings.players) if plan.settings.players else self

    def setting(self, now: Players) -> Players:
        """What the setting must become, so that these players are there at the next start."""
        if any(self.names):
            return tuple(name or f"Player {seat}" for seat, name in enumerate(self.names, 1))
        return len(self.joiners) if self.joiners and isinstance(now, int) else ()


def filled(picks: tuple[Recipe, ...]) -> tuple[Recipe, ...]:
    """The picks, and for every other seat a species that nobody has."""
    taken = {each.species for each in picks}
    return (*picks, *(Recipe(each) for each in SPECIES if each not in taken))[:MOST_SEATS]


def other_rules(plan: KioskPlan) -> str:
    """The one other game that a screen with nothing to tap offers."""
    return "classic" if plan.settings.rules == "junior" else "junior"

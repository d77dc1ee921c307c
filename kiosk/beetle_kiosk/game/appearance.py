"""How a match's creatures look. It is stored beside the rolls, and never draws on the dice."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from beetle_kiosk.game.recipe import SPECIES, Recipe, mixed
from beetle_kiosk.game.sketch import Sketch

_PURE = tuple(map(Recipe, SPECIES))


@lru_cache(maxsize=512)
def colours(picks: tuple[Recipe, ...]) -> tuple[int, ...]:
    """Each pick's own colour or, if another has that, a spare one.

    A hand-made beetle gives way first, and a seat that has its usual species last.
    """
    spare = [each for each in range(len(SPECIES)) if all(pick.number != each for pick in picks)]
    given: dict[int, int] = {}
    claims = ((pick.by_hand, pick.number != seat, seat) for seat, pick in enumerate(picks))
    for *_, seat in sorted(claims):
        own = picks[seat].number
        given[seat] = spare.pop(0) if own in given.values() and spare else own
    return tuple(given[seat] for seat in range(len(picks)))


@dataclass(frozen=True)
class Restyle:
    """A part whose style its owner has changed. Rounds and teams count from 0."""

    round: int
    team: int
    part: str
    style: str


@dataclass(frozen=True)
class Drawn:
    """What a team has drawn in a round. A blank sketch rubs out that of a beetle that it picked."""

    round: int
    team: int
    sketch: Sketch

    @property
    def key(self) -> tuple[int, int, tuple[str, ...]]:
        return self.round, self.team, self.sketch.pieces


@dataclass(frozen=True)
class Appearance:
    """The looks of a match's creatures. By default each seat has its own species, pure."""

    seed: int | None = None
    """Decides every round's mix of parts. None keeps species pure."""
    picks: tuple[Recipe, ...] = ()
    """Each team's species, or its hand-made beetle, for the whole match."""
    restyles: tuple[Restyle, ...] = ()
    artists: tuple[int, ...] = ()
    """The teams that draw their own parts."""
    drawn: tuple[Drawn, ...] = ()
    """Sorted by key."""

    def pick(self, team: int) -> Recipe:
        return self.picks[team] if team < len(self.picks) else Recipe.pure(team)

    def colour(self, team: int) -> int:
        return colours(self._picks_to(team))[team]

    def recipe(self, round_: int, team: int) -> Recipe:
        if (round_, team) not in self._recipes:
            recipe = self.pick(team)
            if self.seed is not None and not recipe.by_hand:
                recipe = mixed(recipe, self.seed, round_, team)
            for each in self.restyles:
                if (each.round, each.team) == (round_, team):
                    recipe = recipe.wearing(each.part, each.style)
            for drawn in self.drawn:
                if (drawn.round, drawn.team) == (round_, team):
                    recipe = recipe.sketched(drawn.sketch)
            self._recipes[round_, team] = recipe
        return self._recipes[round_, team]

    def picking(self, team: int, pick: Recipe) -> "Appearance":
        picks = self._picks_to(team)
        return replace(self, picks=(*picks[:team], pick, *picks[team + 1 :]))

    def restyled(self, change: Restyle) -> "Appearance":
        others = (each for each in self.restyles if replace(each, style=change.style) != change)
        return replace(self, restyles=(*others, change))

    def redrawn(self, change: Drawn) -> "Appearance":
        every = {each.key: each for each in (*self.drawn, change)}
        return replace(self, drawn=tuple(every[key] for key in sorted(every)))

    def _picks_to(self, team: int) -> tuple[Recipe, ...]:
        """The picks, filled out as far as that team."""
        return self.picks + _PURE[len(self.picks) : team + 1]

    @cached_property
    def _recipes(self) -> dict[tuple[int, int], Recipe]:
        """Those that have been worked out, by round and team. Every picture asks for each."""
        return {}

"""A beetle in the collection: one that was finished in a game, or coloured in and photographed."""

from collections.abc import Sequence
from dataclasses import dataclass

from beetle_kiosk.game.recipe import Recipe, beetle_name
from beetle_kiosk.game.rules import Rules

MOST_FINISHED = 200
"""Past this the oldest goes. Those that a child has coloured or drawn never do, nor count."""
WARN_FROM = 190
MOST_COLOURED = 100
"""Past this a photo is refused, so that no drawing goes unasked."""


@dataclass(frozen=True)
class Collected:
    """One beetle of the collection. It holds its rules, so that it outlives a change to them."""

    id: str
    made: str
    """When, in UTC, as ISO 8601."""
    rules: Rules
    recipe: Recipe
    makers: tuple[str, ...] = ()
    coloured: bool = False
    """It came from a photo, and a player can pick it."""

    @property
    def name(self) -> str:
        return beetle_name(self.rules, self.recipe).caption

    @property
    def by_hand(self) -> bool:
        """Whether it has a child's own crayoning or strokes."""
        return self.recipe.by_hand

    def fits(self, rules: Rules) -> bool:
        """Whether a player can pick it for a game with these rules."""
        drawn = self.recipe.sketches and (self.rules == rules or self.recipe.sketches_for(rules))
        return self.rules.art == rules.art and bool(self.coloured or drawn)

    def goes_with(self, other: "Collected") -> bool:
        """Whether erasing the other erases this: a drawing takes the games won with it along."""
        strokes = other.recipe.sketches
        return (
            self.id == other.id
            or (other.coloured and self.recipe.skin == other.recipe.skin)
            or (bool(strokes) and all(each in self.recipe.sketches for each in strokes))
        )


def overflow(beetles: Sequence[Collected]) -> list[Collected]:
    """Those that there is no room for, of beetles that are newest first."""
    return [each for each in beetles if not each.by_hand][MOST_FINISHED:]


def crowding(beetles: Sequence[Collected]) -> str:
    """A warning, if the oldest will soon have to go."""
    if (count := sum(not each.by_hand for each in beetles)) < WARN_FROM:
        return ""
    room = MOST_FINISHED - count
    warning = f"has room for {room} more, then" if room > 0 else "is full: with each win"
    return f"Our beetles {warning} the oldest goes. Save a poster of them."


def makers_leaving(beetles: Sequence[Collected], erased: Sequence[Collected]) -> set[str]:
    """The makers who are left with none of these beetles, once some are erased."""
    left = (each for each in beetles if not any(map(each.goes_with, erased)))
    staying = {maker for each in left for maker in each.makers}
    return {maker for each in beetles for maker in each.makers} - staying

"""How one creature looks: its species, a style for each other part, and the name that they make.

Nothing here reaches the dice. The names of species and styles are stored, so they never change.
"""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import NamedTuple

from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.game.sketch import Sketch

SPECIES = ("ladybird", "stag", "scarab", "longhorn", "weevil", "jewel")
"""In the order of the seats' colours."""

_SILLY = {
    "head": (),
    "eye": ("spectacles", "googly", "stalks", "sunglasses", "stars"),
    "feeler": ("springs", "daisies", "lollipops", "forks", "bulbs"),
    "leg": ("wellies", "flippers", "skates", "socks", "chicken"),
    "tail": ("fish", "bow", "pompom", "key", "rocket"),
    "wing": ("butterfly", "bat"),
}
STYLES = {part: (*silly, *SPECIES) for part, silly in _SILLY.items()}
"""Every style of each part of a beetle but its body."""

_WORDS = {  # One for each style, in their order.
    "eye": "Professor Uncle Captain Agent Superstar Lady Sir Emperor Doctor Granny Princess",
    "feeler": "Boing Daisy Lolly Spaghetti Sparky Dotty Bristle Cabbage Noodle Pickle Tickle",
    "leg": "Welly Flipper Whizzy Smelly Chicken Tiptoe Stompy Prickle Wobble Waddle Twinkle",
    "tail": "Fishcake Fancypants Fluffybum Clockwork Rocketpants "
    "Bottom Pinchbottom Crumpet Trousers Sausage Bloomers",
    "wing": "Butterpants Dingbat Flutter Flapjack Bumble Whirligig Pancake Dazzle",
}


@dataclass(frozen=True)
class Recipe:
    """A creature's looks. Art other than the beetles takes only a colour and a name from it."""

    species: str = SPECIES[0]
    """The body, and the colour that goes with it."""
    styles: tuple[tuple[str, str], ...] = ()
    """Parts and their styles, sorted. A part that is not listed is the species' own."""
    skin: str | None = None
    """The full path of an SVG of the same creature in crayon, which colour screens show instead."""
    sketches: tuple[Sketch, ...] = ()
    """What its player has drawn, in place of those pieces' art. Sorted, and none is blank."""

    @classmethod
    def pure(cls, seat: int) -> "Recipe":
        return cls(SPECIES[seat % len(SPECIES)])

    @property
    def number(self) -> int:
        """The seat whose species and colour it has. An unknown species is the first."""
        return SPECIES.index(self.species) if self.species in SPECIES else 0

    @property
    def by_hand(self) -> bool:
        """Whether it has a child's own crayoning or drawing."""
        return bool(self.skin or self.sketches)

    def style(self, part: str) -> str:
        """That part's style. An unknown one is the species' own."""
        part = beetle_part(part)
        given = dict(self.styles).get(part, "")
        return given if given in STYLES.get(part, ()) else SPECIES[self.number]

    def wearing(self, part: str, style: str) -> "Recipe":
        styles = dict(self.styles) | {beetle_part(part): style}
        return replace(self, styles=tuple(sorted(styles.items())))

    def sketch(self, pieces: tuple[str, ...]) -> Sketch:
        """What is drawn for the pieces that one roll gave. It may be blank."""
        return next((each for each in self.sketches if each.pieces == pieces), Sketch(pieces))

    def sketches_for(self, rules: Rules) -> dict[str, Sketch]:
        """Each drawn piece's sketch, by these rules' names. It may have been drawn under others."""
        names = {
            each.replace("antenna", "feeler"): each for part in rules.parts for each in part.pieces
        }
        found: dict[str, Sketch] = {}
        for sketch in (each for each in self.sketches if each.legible):
            wanted = (each.replace("antenna", "feeler") for each in sketch.pieces)
            pieces = tuple(names[each] for each in wanted if each in names)
            found |= dict.fromkeys(pieces, Sketch(pieces, sketch.code))
        return found

    def sketched(self, sketch: Sketch) -> "Recipe":
        """With that in place of what was drawn for its pieces. A blank one rubs them out."""
        others = [each for each in self.sketches if set(each.pieces).isdisjoint(sketch.pieces)]
        every = (each for each in (*others, sketch) if each.code)
        return replace(self, sketches=tuple(sorted(every, key=lambda each: each.pieces)))


Looks = Recipe | int
"""A recipe, or a seat's number for that seat's pure species."""


class BeetleName(NamedTuple):
    """A creature's name, and the clips that say it."""

    caption: str
    clips: tuple[str, ...]


def recipe_of(looks: Looks) -> Recipe:
    return Recipe.pure(looks) if isinstance(looks, int) else looks


def beetle_part(part: str) -> str:
    """What the beetles' art calls a part of the rules."""
    return "feeler" if part == "antenna" else part


def species_on_offer(rules: Rules) -> tuple[str, ...]:
    return SPECIES if rules.art == "beetle" else ()


def styles_on_offer(rules: Rules, recipe: Recipe, part: str) -> tuple[str, ...]:
    """A part's styles. There are none for the body, a crayon skin, or art other than beetles."""
    return STYLES.get(beetle_part(part), ()) if rules.art == "beetle" and not recipe.skin else ()


def mixed(recipe: Recipe, *seed: int | str) -> Recipe:
    """The same body with fresh parts, silly ones twice as often. One seed always gives one mix."""
    chance = int.from_bytes(blake2b(repr(seed).encode(), digest_size=16).digest())
    for part, styles in STYLES.items():
        hat = (*styles, *_SILLY[part])
        chance, drawn = divmod(chance, len(hat))
        recipe = recipe.wearing(part, hat[drawn])
    return recipe


def next_style(rules: Rules, recipe: Recipe, part: str) -> Recipe:
    """The recipe after a tap on that part."""
    if not (styles := styles_on_offer(rules, recipe, part)):
        return recipe
    return recipe.wearing(part, styles[(styles.index(recipe.style(part)) + 1) % len(styles)])


def discovered(rules: Rules, recipe: Recipe, creature: Creature) -> Recipe:
    """The recipe with only the won parts' styles, so that an outline gives nothing away."""
    won = {beetle_part(part.name) for part, has in zip(rules.parts, creature, strict=True) if has}
    return replace(recipe, styles=tuple(each for each in recipe.styles if each[0] in won))


def beetle_name(rules: Rules, recipe: Recipe) -> BeetleName:
    """A name from the eyes, feelers, legs, and tail or wings: "Professor Boing Welly-Bottom"."""
    if recipe.skin:  # Its file's name ends in a hash of the crayoning, wherever the folder is.
        recipe = mixed(recipe, recipe.skin[-16:])
    parts = {part.name for part in rules.parts}
    last = "wing" if "wing" in parts and "tail" not in parts else "tail"
    words = [
        _WORDS[part].split()[STYLES[part].index(recipe.style(part))]
        for part in ("eye", "feeler", "leg", last)
    ]
    return BeetleName("{} {} {}-{}".format(*words), tuple(f"name-{w.lower()}" for w in words))

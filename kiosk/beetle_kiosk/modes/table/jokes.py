"""What is said after a miss, once its reason has been given."""

from beetle_kiosk.engine.speech import Line
from beetle_kiosk.game.recipe import beetle_part
from beetle_kiosk.game.rules import Outcome

_BY_PART = {  # When it comes too early, and when it is already drawn.
    "body": ("All in good time!", "One tummy is plenty!"),
    "head": ("Don't lose your head!", "Two heads would argue!"),
    "leg": ("It would run away!", "It would trip over!"),
    "eye": ("Nothing to see here!", "No more peeping!"),
    "feeler": ("Nothing to tickle!", "Far too tickly!"),
    "tail": ("Nothing to wag!", "One is enough to wag!"),
    "wing": ("It would fly away!", "What a flap!"),
}
_ANY = (Line("What a silly die!", ("joke-silly",)), Line("Whoops-a-daisy!", ("joke-whoops",)))
_EARLY = (
    Line("It would fall off!", ("joke-fall-off",)),
    Line("Pass the glue!", ("joke-glue",)),
    Line("What's the hurry?", ("joke-hurry",)),
    *_ANY,
)
_SPARE = (
    Line("Keep it as a spare!", ("joke-spare",)),
    Line("No room for more!", ("joke-no-room",)),
    Line("Not that one again!", ("joke-again",)),
    *_ANY,
)
_NO_PART = (
    Line("The die is having a nap!", ("joke-nap",)),
    Line("Not a sausage!", ("joke-sausage",)),
    Line("Better luck next time!", ("joke-luck",)),
    *_ANY,
)


def joke(miss: Outcome, number: int) -> Line:
    """A joke for a miss. `number` counts the misses, so that none comes twice running."""
    part = beetle_part(miss.part.name) if miss.part else ""
    if number % 2 and part in _BY_PART:
        early, spare = _BY_PART[part]
        return (
            Line(early, (f"joke-early-{part}",))
            if miss.lacks
            else Line(spare, (f"joke-spare-{part}",))
        )
    jokes = _EARLY if miss.lacks else _SPARE if miss.part else _NO_PART
    return jokes[number % len(jokes)]

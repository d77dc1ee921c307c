"""Creatures by simulated hands: whole, half won, walking, and in 1 bit."""

from dataclasses import replace

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.poses import pose
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.files.rules import load_rules
from tests.gallery.creatures import EXAMPLE
from tests.hands import HANDS, drawn

SIZE = (184, 230)


def creatures(medium, stage, seeds):
    names = "classic", "junior", "wings", "spider", "snowman", "cootie", "quick", str(EXAMPLE)
    games = [*map(load_rules, names), replace(load_rules("quick"), art=None)]
    for seed in seeds:
        hand, rules = HANDS[seed % len(HANDS)], games[seed % len(games)]
        recipe, canvas = drawn(hand, rules, seed, 1 if seed % 4 else 0.5), Canvas(SIZE, medium)
        creature = (1, 1, *rules.blank[2:]) if stage == "begun" else rules.whole
        if stage == "walking":
            image, corner = pose(rules, creature, recipe, SIZE, medium, seed / 20)
        else:
            image, corner = portrait(rules, creature, recipe, SIZE, medium), (0, 0)
        canvas.paste(image, *corner)
        yield f"{seed:03}-{hand}", canvas.image


def albums():
    """Each has creatures of its own."""
    first = 0
    for stage, count in (("standing", 104), ("walking", 104), ("begun", 32)):
        for name, medium in (("colour", COLOUR_DISPLAY), ("paper", E_PAPER)):
            yield f"drawn-{stage}-{name}", creatures(medium, stage, range(first, first + count))
            first += count

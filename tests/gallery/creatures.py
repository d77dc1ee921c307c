"""Every creature, from blank to whole, mixed with the others, and walking."""

from dataclasses import replace
from pathlib import Path

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.poses import POSES, STRIDE, pose
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe, mixed
from tests.screens.samples import marked

EXAMPLE = Path(__file__).parents[2] / "docs" / "example" / "owl.toml"


def creatures():
    for seat in range(6):
        yield f"beetle-{seat + 1}", load_rules("classic" if seat % 2 else "wings"), seat
    for name in ("cootie", "spider", "snowman"):
        yield name, load_rules(name), 0
    classic = load_rules("classic")
    parts = tuple(replace(p, count=4) if p.name == "leg" else p for p in classic.parts)
    yield "four-legs", replace(classic, parts=parts), 2
    yield "example", load_rules(str(EXAMPLE)), 0


def stages(size, medium):
    for name, rules, seat in creatures():
        half = tuple(1 if index < 2 else count // 2 for index, count in enumerate(rules.whole))
        newest = tuple(piece for piece, _, state in rules.pieces(half) if state.name == "OWNED")[
            -1:
        ]
        for stage, creature, keywords in (
            ("blank", rules.blank, {}),
            ("half", half, {"newest": newest}),
            ("whole", rules.whole, {}),
            ("sheet", rules.blank, {"numbered": True}),
        ):
            canvas = Canvas(size, medium)
            draw = marked if keywords else portrait
            canvas.paste(draw(rules, creature, seat, size, medium, **keywords), 0, 0)
            yield f"{name}-{stage}", canvas.image


def hybrids(size, medium, count):
    games = load_rules("classic"), load_rules("wings")
    for seed in range(count):
        rules, canvas = games[seed % 24 >= 18], Canvas(size, medium)
        recipe = mixed(Recipe.pure(seed), seed)
        canvas.paste(portrait(rules, rules.whole, recipe, size, medium), 0, 0)
        yield f"{seed:03}", canvas.image


def walks(size):
    """A row of poses for each."""
    classic = load_rules("classic")
    cast = [(name, rules, rules.whole, seat) for name, rules, seat in creatures()]
    cast += [(f"mix-{n}", classic, classic.whole, mixed(Recipe.pure(n), n)) for n in range(6)]
    cast += [("unfinished", classic, (1, 1, 3, 1, 1, 0), mixed(Recipe(), 8))]
    wide, high = round(size[0] * 1.35), round(size[1] * 1.2)
    for name, rules, creature, looks in cast:
        canvas = Canvas((wide * POSES, high), COLOUR_DISPLAY)
        for step in range(POSES):
            image, (x, y) = pose(
                rules, creature, looks, size, COLOUR_DISPLAY, step * STRIDE / POSES
            )
            canvas.paste(image, step * wide + (wide - size[0]) // 2 + x, (high - size[1]) // 2 + y)
        yield name, canvas.image


def albums():
    yield "creatures-small", stages((96, 120), E_PAPER)
    yield "creatures-paper", stages((184, 230), E_PAPER)
    yield "creatures-colour", stages((384, 480), COLOUR_DISPLAY)
    yield "hybrids-small", hybrids((64, 80), E_PAPER, 300)
    yield "hybrids-colour", hybrids((184, 230), COLOUR_DISPLAY, 96)
    yield "walks", walks((96, 120))

"""Simulated hands, which draw a creature's pieces at 60 points a second, in a sketch's units."""

from cmath import phase, rect
from itertools import pairwise
from math import pi, sin, tau
from random import Random

from beetle_kiosk.game.recipe import Recipe, mixed
from beetle_kiosk.game.sketch import SIDE, Sketch
from beetle_kiosk.media.art import artwork

CAREFUL = ("careful", "young", "hurried", "boxy")
WILD = ("wild", "scribble")
MISCHIEVOUS = ("dots", "huge", "tiny", "off the edge", "one spot", "anywhere", "endless")
HANDS = (*CAREFUL, *WILD, *MISCHIEVOUS)
_SIZES = {"huge": (1.5, 3.5), "tiny": (0.1, 0.4), "wild": (0.7, 1.4)}
_LINES = ("leg", "feeler", "antenna", "arm", "tail", "tongue")


def drawn(hand, rules, seed, share=1.0):
    """A recipe with about that share of its rolls' pieces drawn. The body always is."""
    rng, recipe = Random(f"{hand} {seed}"), mixed(Recipe.pure(seed), seed)
    for pieces in rolled_together(rules):
        if rng.random() < share or pieces == ("body",):
            sketch = Sketch(pieces)
            for stroke in draw(hand, rules, pieces, rng):
                sketch = sketch.adding(stroke)
            recipe = recipe.sketched(sketch)
    return recipe


def draw(hand, rules, pieces, rng):
    """The raw strokes for the pieces that one roll gave: for one of them, for some or for all."""
    chosen = rng.sample(pieces, rng.choice((1, len(pieces), rng.randint(1, len(pieces)))))
    strokes = (stroke for piece in chosen for stroke in _piece(hand, rules, piece, rng))
    return [[(point.real, point.imag) for point in stroke] for stroke in strokes]


def _place(rules, piece):
    """The middle of a piece in the art, and half its width and height."""
    if not (art := artwork(rules, 0)):
        return 500 + 500j, 200 + 200j
    left, top, wide, high = art.view
    x, y, w, h = art.bounds(piece)
    scale = SIDE / max(wide, high)
    off = complex(x + w / 2 - left - wide / 2, y + h / 2 - top - high / 2)
    return 500 + 500j + off * scale, complex(w, h) * scale / 2


def _piece(hand, rules, piece, rng):
    def about(far):
        return complex(rng.gauss(0, far), rng.gauss(0, far))

    centre, half = _place(rules, piece)
    part, shake = piece.partition("-")[0], {"careful": 2, "boxy": 3, "hurried": 4}.get(hand, 8)
    centre += about(shake * 2 if hand != "wild" else 55) * (0.4 if part == "eye" else 1)
    half = complex(half.real * rng.uniform(0.65, 1), half.imag * rng.uniform(0.75, 1))
    match hand:
        case "dots":
            return [[centre + about(60 * n)] for n in range(rng.choice((1, 1, 1, 4)))]
        case "one spot":
            return [[480 + 520j + about(2) for _ in range(rng.randint(1, 9))]]
        case "scribble":
            return [_scribble(centre, half, rng.uniform(0.7, 3), rng)]
        case "endless":
            return [_scribble(centre, half * rng.uniform(1, 2), 30, rng)]
        case "off the edge":
            centre += rect(rng.uniform(250, 600), rng.uniform(0, tau))
        case "anywhere":
            centre = complex(rng.uniform(100, 900), rng.uniform(0, SIDE))
            part = rng.choice(("body", "leg", "eye"))
    half *= rng.uniform(*_SIZES.get(hand, (1, 1)))
    return [_shaken(stroke, shake, rng) for stroke in _figure(hand, rules, part, centre, half, rng)]


def _figure(hand, rules, part, centre, half, rng):
    if part in _LINES:
        holder = "body" if part in ("leg", "arm", "tail") else "head"
        names = [each.name for each in rules.parts]
        middle = _place(rules, holder)[0] if holder in names else 500 + 500j
        return _limb(hand, centre, abs(half), middle, rng)
    if part == "smile":
        return [_oval(centre - half.imag * 1j, half + half.imag * 1j, 0.1 * pi, 0.4)]
    return _outline(hand, part, centre, half, rng)


def _outline(hand, part, centre, half, rng):
    def at(x, y):
        return centre + complex(half.real * x, half.imag * y)

    if hand == "boxy":
        corners = rng.choice(([(-1, -1), (1, -1), (1, 1), (-1, 1)], [(0, -1), (1, 1), (-1, 1)]))
        ends = [at(*corner) for corner in corners]
        strokes = [
            _through(a, a + (b - a) * 0.94) for a, b in zip(ends, ends[1:] + ends, strict=False)
        ]
    else:
        strokes = [_oval(centre, half, rng.uniform(0, tau), rng.uniform(0.85, 1.12))]
    extra = rng.random() if hand != "hurried" else 1
    if part == "eye" and extra < 0.7:
        strokes.append(
            [at(rng.uniform(-0.3, 0.3), 0.1)] if extra < 0.4 else _oval(centre, half * 0.35)
        )
    elif part == "head" and extra < 0.8:
        strokes.append(_oval(at(0, 0.3), half * 0.42, 0.12 * pi, 0.38))
    elif part == "body" and extra < 0.35:
        strokes.append(_through(at(0, -1), at(0, 1)))
        spots = (at(x, y + rng.uniform(-0.1, 0.1)) for x in (-0.45, 0.45) for y in (-0.4, 0, 0.4))
        strokes += [
            _oval(spot, half.real * (0.15 + 0.15j)) if extra < 0.25 else [spot] for spot in spots
        ]
    elif part == "body" and extra < 0.6:
        strokes += [_through(at(-0.85, y), at(0, y + 0.1), at(0.85, y)) for y in (-0.4, 0, 0.4)]
    elif part in ("body", "wing") and extra < 0.8:
        strokes.append(_through(*(at(0.6 * (-1) ** n, n / 10 - 0.6) for n in range(12))))
    return strokes


def _limb(hand, centre, reach, middle, rng):
    way = rect(1, phase(centre - middle) + rng.gauss(0, 0.15))
    root, tip = centre - way * reach * rng.uniform(0.7, 1.2), centre + way * reach * 0.8
    knee = centre + way * 1j * reach * rng.uniform(-0.45, 0.45)
    line = _through(root, knee, tip)
    match rng.randrange(6) if hand != "hurried" else 0:
        case 1:
            return [line, _oval(tip, 26 + 22j)]
        case 2:
            return [line, *(_through(tip, tip + way * rect(50, turn)) for turn in (-0.8, 0, 0.8))]
        case 3:
            return [
                _through(*(root + (tip - root) * n / 6 + way * 22j * (-1) ** n for n in range(7)))
            ]
        case 4:
            return [_through(root + way * 24j, tip + way * 20j, tip - way * 20j, root - way * 24j)]
        case 5:
            curl = (tip + way * 40j - way * 1j * rect(40 - n * 0.7, n / 5) for n in range(40))
            return [[*line, *curl]]
    return [line[:: rng.choice((1, -1))]]


def _oval(centre, half, start=0.0, turns=1.0):
    ways = (rect(1, start + tau * turns * n / 50) for n in range(51))
    return [centre + complex(half.real * way.real, half.imag * way.imag) for way in ways]


def _through(*points):
    return [a + (b - a) * n / 12 for a, b in pairwise(points) for n in range(13)]


def _scribble(centre, half, seconds, rng):
    """Round and round, or to and fro, three times a second."""
    lag, tilt, drift = rng.choice((0.15, pi / 2)), rect(1, rng.uniform(0, pi)), rng.uniform(1, 3)
    points = []
    for time in (n / 60 for n in range(round(seconds * 60))):
        swing = complex(sin(19 * time), sin(19 * time + lag)) * tilt * (0.55 + 0.15 * sin(7 * time))
        way = swing + 0.4 * complex(sin(drift * time + 1), sin(2.3 * drift * time))
        points.append(centre + complex(half.real * way.real, half.imag * way.imag))
    return points


def _shaken(stroke, shake, rng):
    shake = min(shake, max(abs(point - stroke[0]) for point in stroke) / 25)
    x, y, pace = rng.uniform(0, tau), rng.uniform(0, tau), rng.uniform(0.2, 0.45)
    wobbles = (complex(sin(x + n * pace), sin(y + n * pace * 1.3)) for n in range(len(stroke)))
    return [point + shake * wobble for point, wobble in zip(stroke, wobbles, strict=True)]


def rolled_together(rules):
    """The pieces as the rolls give them. Each group has one sketch."""
    starts = ((part, at) for part in rules.parts for at in range(0, part.count, part.per_roll))
    return [part.pieces[at : at + part.per_roll] for part, at in starts]

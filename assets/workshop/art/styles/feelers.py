"""Silly feelers. Each is drawn upright from its root, then leant outwards."""

from ..block import INK, WHITE, Mark, Piece, inside, moved, pair, shade, tint
from ..engraving import Dome, bright, burnished, inked, limb
from ..lines import bow, curve, cut, loop, oval, steps, turn, twin
from .hues import BUTTER, CHERRY, LEAF, ORANGE, PINK, SEA, SLATE, SNOW, STEEL

ROOT = 14 + 56j


def feelers(marks: list[Mark]) -> list[Piece]:
    lean = turn(50)
    return pair("feeler", ROOT - 52j * lean, moved(marks, ROOT, lean), joint=ROOT)


def springs() -> list[Piece]:
    turns = steps(5, -13, -45)
    backs = [cut(bow(9 + y * 1j, -9 + (y - 4) * 1j, 0.08), 2.6, 2.6) for y in turns[:-1]]
    fronts = [cut(bow(-9 + (y + 4) * 1j, 9 + y * 1j, 0.14), 2, 2.8, 2) for y in turns]
    ball = oval(-59j, 12.5)
    return feelers(
        [
            Mark(INK, [*backs, cut(curve("0 2, -1 -5, -9 -9"), 4.5, 3.6)]),
            Mark(shade(STEEL.deep), fronts, 1.5),
            *burnished(ball, CHERRY),
        ]
    )


def daisies() -> list[Piece]:
    centre = -54j
    petals = [oval(centre + turn(a) * 13, 8, 5, a) for a in steps(9, 22, 382)[:-1]]
    creases = [
        cut([centre + turn(a) * 8, centre + turn(a) * 15], 1.2, 0) for a in steps(9, 22, 382)
    ]
    leaf = loop("2 -16!, 8 -26, 21 -29!, 16 -18")
    return feelers(
        [
            Mark(shade(LEAF.mid), [leaf], 2.2),
            Mark(tint(LEAF.pale), [cut(bow(5 - 18j, 18 - 27j, 0), 0, 1.6, 0)]),
            *limb(curve("0 2, 2 -18, -2 -36, 0 -50"), LEAF, 4.5, 3.6),
            Mark(tint(SNOW.pale), petals, 2.3),
            Mark(tint(SNOW.deep), creases),
            Mark(shade(ORANGE.mid), [oval(centre, 6.5)], 2.2),
            Mark(tint(BUTTER.pale), [oval(centre - 2 - 2j, 1.8)]),
        ]
    )


def lollipops() -> list[Piece]:
    centre = -53j
    sweet = oval(centre, 17.5)
    swirl = [centre + turn(t * 760) * t * 19 for t in steps(70)]
    return feelers(
        [
            Mark(tint(SNOW.mid), [cut([2j, centre], 5, 5)], 2.4),
            *Dome(sweet).carve(
                tint(PINK.pale),
                Mark(tint(SEA.mid), [cut([2 * centre - p for p in swirl], 1, 2.4, 2.6)]),
                Mark(shade(CHERRY.mid), [cut(swirl, 3, 4, 4.4)]),
                Mark(WHITE, [cut(bow(centre - 13 - 2j, centre - 5 - 12j, -0.2), 0, 2.2, 0)]),
            ),
        ]
    )


def forks() -> list[Piece]:
    fork = twin(
        "0 3, 3.6 0, 3.4 -14, 2.6 -27, 6 -33, 13 -39, 14.5 -50, 14 -72, 11.6 -76, 9.6 -72, "
        "9 -47!, 2.8 -47!, 2.2 -72, 0 -76"
    )
    shine = [
        cut(bow(-10 - 43j, -1 - 35j, 0.15), 0, 2.4, 0),
        cut([-0.8 - 28j, -0.8 - 4j], 0, 1.6, 0),
    ]
    return feelers(
        [
            Mark(shade(STEEL.mid), [fork], 2.7),
            Mark(shade(STEEL.deep), [cut(bow(12 - 48j, 2 - 34j, -0.2), 0, 3, 0)]),
            Mark(WHITE, shine),
            *limb([2j, -22j], SLATE, 5, 8, 6),
        ]
    )


def bulbs() -> list[Piece]:
    glass = twin("0 -68, 10 -64, 14 -54, 10 -44, 6 -35!, 0 -35")
    cap = twin("0 -36, 6.5 -36!, 6 -27!, 0 -24")
    rays = [cut([-54j + turn(a) * 19, -54j + turn(a) * 26], 2, 3.4) for a in steps(5, -180, 0)]
    filament = curve("-2 -37, -5 -52!, -2 -49!, 0 -55!, 2 -49!, 5 -52!, 2 -37")
    return feelers(
        [
            Mark(INK, [cut(curve("0 2, 4 -7, -4 -16, 0 -26"), 4.6, 4.2)]),
            Mark(shade(ORANGE.deep), rays),
            *inked(bright(glass, BUTTER, dusk=0.85)),
            *inked(inside(glass, Mark(INK, [cut(filament, 1.5, 1.5)]))),
            Mark(shade(STEEL.deep), [cap], 2.2),
            Mark(WHITE, [cut([-5 + y * 1j, 5 + (y - 1) * 1j], 0, 1.4, 0) for y in (-32, -28.5)]),
        ]
    )


STYLES = {each.__name__: each for each in (springs, daisies, lollipops, forks, bulbs)}

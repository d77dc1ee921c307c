"""Silly feet. Each is drawn hanging from its ankle with the toe to the right, then put on a leg."""

from ..block import INK, WHITE, Mark, Piece, inside, mirror, moved, pair, shade, tint
from ..engraving import Dome, Hue, bright, inked, limb
from ..lines import bow, cut, loop, oval, points, turn, twin, unit
from .hues import BUTTER, CHERRY, GRAPE, LEAF, ORANGE, PINK, SEA, SLATE, SNOW

ROWS = ("36 132, 66 126, 78 104", "38 196, 72 194, 82 214", "30 226, 60 238, 66 260")
"""Hip, knee and ankle."""


def legs(hue: Hue, foot: list[Mark], thigh: float = 11) -> list[Piece]:
    pieces = []
    for row, (hip, knee, ankle) in enumerate(map(points, ROWS)):
        way = unit(ankle - knee)
        marks = [
            *limb(bow(knee, ankle + way * 2, 0), hue, 5, 6, 6),
            *limb(bow(hip, knee, -0.05 if row else 0.05), hue, thigh * 0.6, thigh, thigh, 5),
            *moved(foot if row else mirror(foot), ankle, way / 1j),
        ]
        pieces += pair("leg", ankle + way * 8, marks, 2 * row + 1, hip)
    return pieces


def wellies() -> list[Piece]:
    boot = loop("-9 -6!, 9 -6!, 8 10, 12 15, 22 17, 25 26!, -9 26!, -8 12")
    sole = loop("-10 24!, 26 24!, 25 29!, 4 29!, 2 27!, 0 30!, -10 30!")
    rubber = bright(boot, BUTTER, Mark(WHITE, [cut([-4 + 2j, -4 + 19j], 0, 2.6, 0)]), dusk=0.72)
    # Only e-paper shows the spots. A boot that was all black would not look like a boot.
    spots = [oval(each, 4.2) for each in (3 + 3j, -6 + 10j, 5 + 15j, -4 + 21j, 16 + 21j)]
    rubber[-1:-1] = inside(boot, Mark(shade("none"), spots))
    return legs(
        SLATE,
        [
            *rubber,
            Mark(shade(SLATE.mid), [sole], 1.8),
            Mark(shade(LEAF.mid), [cut([-9 - 5j, 9 - 5j], 4, 4)], 2),
        ],
    )


def flippers() -> list[Piece]:
    blade = twin("0 -3, 6 -1, 9 12, 18 34!, 10 31, 6 36!, 0 33")
    ribs = [cut([x * 0.35 + 12j, x + 33j], 0.6, 2.4) for x in (-6, 6)]
    return legs(
        GRAPE,
        moved(
            [
                *inked(bright(blade, SEA, Mark(INK, ribs), dusk=0.8)),
                Mark(shade(SLATE.mid), [oval(4j, 6.5, 8.5)], 2),
                Mark(tint(SEA.pale), [cut(bow(-3 + 1j, -2 + 9j, 0.15), 0, 1.8, 0)]),
            ],
            0,
            turn(-14),
        ),
    )


def skates() -> list[Piece]:
    boot = loop("-8 -6!, 7 -6!, 8 4, 13 8, 21 10, 23 18!, -9 18!, -8 6")
    laces = [cut([p, p + 6 - 2j], 1.8, 1.8) for p in (1 - 0.5j, 2 + 4j, 5 + 8.5j)]
    wheels = (-3 + 26j, 17 + 26j)
    return legs(
        SLATE,
        [
            *Dome(boot).carve(
                shade(CHERRY.mid),
                Mark(shade(CHERRY.deep), [cut([-8 + 16j, 23 + 16j], 5, 5)]),
                Mark(WHITE, [*laces, cut(bow(12 + 11j, 19 + 13j, -0.2), 0, 1.8, 0)]),
            ),
            Mark(tint(BUTTER.mid), [oval(wheel, 6.6) for wheel in wheels], 2.6),
            Mark(INK, [oval(wheel, 2) for wheel in wheels]),
        ],
    )


def socks() -> list[Piece]:
    sock = loop("-7.5 -14!, 7.5 -14!, 7 8, 12 15, 23 21, 22 30, 10 30, -5 23, -8 12")
    stripes = [cut([-10 + y * 1j, 10 + y * 1j], 4.6, 4.6) for y in (-7, 2.5)]
    stripes += [cut([-10 + 14j, 10 + 10j], 4.6, 4.6), cut([3 + 30j, 12 + 13j], 4.6, 4.6)]
    return legs(
        LEAF,
        [
            *Dome(sock).carve(
                tint(SNOW.mid),
                Mark(tint(SNOW.deep), [cut([6 - 14j, 5 + 10j], 4, 4)]),
                Mark(shade(CHERRY.mid), stripes),
            ),
            Mark(tint(PINK.mid), [oval(24 + 26j, 5.4, 4.6, 25)], 2.3),  # A toe, through a hole.
        ],
    )


def chicken() -> list[Piece]:
    toes = [bow(9j, 9j + turn(a) * far, 0.06) for a, far in ((28, 23), (78, 25), (128, 20))]
    claws = [cut([toe[-2], toe[-1] + unit(toe[-1] - toe[0]) * 6], 4.5, 0.4) for toe in toes]
    shapes = [cut([-12j, 9j], 5, 5.5), *(cut(toe, 6, 5, 4.4) for toe in toes)]
    scales = [cut([-2.4 + y * 1j, 2.4 + y * 1j], 1, 1) for y in (-2, 2, 6)]
    ruff = twin("0 -24, 7 -20, 11 -8!, 5 -11!, 4 -4!, 0 -9!")
    return legs(
        ORANGE,
        [
            Mark(INK, claws, 1),
            Mark(INK, shapes, 4.6),
            Mark(shade(BUTTER.mid), shapes),
            Mark(tint(ORANGE.deep), scales),
            Mark(tint(SNOW.mid), [ruff], 2.4),
        ],
        thigh=14,
    )


STYLES = {each.__name__: each for each in (wellies, flippers, skates, socks, chicken)}

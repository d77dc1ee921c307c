"""Silly tails, for a body that ends at 261."""

from ..block import INK, WHITE, Mark, Piece, mirror, shade, tint
from ..engraving import Dome, bright, burnished, inked
from ..lines import both, bow, cut, loop, oval, steps, turn, twin
from .hues import BUTTER, CHERRY, ORANGE, PINK, SEA, SNOW, STEEL

TOP = 261j


def tail(marks: list[Mark]) -> list[Piece]:
    return [Piece("tail", -29 + 283j, marks, TOP)]


def fish() -> list[Piece]:
    fin = twin("0 264, 9 267, 26 272, 38 282, 43 296!, 26 294, 11 289, 0 282!")
    rays = [bow(2 + 270j, end, -0.12) for end in (38 + 291j, 25 + 292j, 12 + 287j)]
    stump = twin("0 246, 17 246!, 14 262, 8 272, 0 275")
    scales = [bow(p - 4, p + 4, 0.4) for p in (-8 + 262j, 262j, 8 + 262j, -4 + 267j, 4 + 267j)]
    ribs = Mark(INK, both(*(cut(ray, 2.4, 2, 0) for ray in rays)))
    return tail(
        [
            *inked(bright(fin, SEA, ribs, dusk=0.85)),
            *Dome(stump).carve(
                shade(SEA.deep), Mark(tint(SEA.pale), [cut(s, 0.4, 1.7, 0.4) for s in scales])
            ),
        ]
    )


def bow_tie() -> list[Piece]:
    wing = loop("3 273!, 20 266, 38 261, 43 276, 39 295, 20 290, 3 281!")
    dots = [oval(p, 3.4) for p in (20 + 273j, 34 + 269j, 31 + 280j, 20 + 284j, 36 + 289j)]
    right = Dome(wing).carve(
        shade(CHERRY.mid),
        Mark(shade(CHERRY.deep), [cut(bow(3 + 282j, 40 + 294j, 0), 5, 7)]),
        Mark(INK, [cut([4 + 277j, 17 + 278j], 3.4, 0)]),
        Mark(WHITE, dots),
    )
    ribbon = Mark(shade(CHERRY.deep), [cut([250j, 274j], 13, 7)], 2.4)
    return tail([ribbon, *mirror(right), *right, *bright(oval(277j, 7, 9), PINK, dusk=0.8)])


def pompom() -> list[Piece]:
    centre = 275j
    rim = [centre + complex(turn(a).real * 23, turn(a).imag * 18) for a in steps(12, 8, 368)]
    fluff = [point for i in range(11) for point in bow(rim[i], rim[i + 1], -0.32)[:-1]]
    curls = [bow(p - 4.5, p + 4.5 - 1j, 0.4) for p in (-10 + 277j, 8 + 273j, 285j, 13 + 282j)]
    wisps = Mark(INK, [cut(c, 0, 2.2, 0) for c in curls])
    return tail(inked(bright(fluff, SNOW, wisps, dusk=0.8)))


def key() -> list[Piece]:
    centre = 18 + 283j
    ring = oval(centre, 12.5, 9)
    right = [
        Mark(INK, [cut([*ring, ring[0]], 11.4, 11.4)]),
        Mark(shade(BUTTER.mid), [cut([*ring, ring[0]], 6, 6)]),
        Mark(shade(BUTTER.deep), [cut(oval(centre + 1j, 13.4, 9.6)[2:22], 0, 2.6, 0)]),
        Mark(tint(BUTTER.pale), [cut(ring[26:44], 0, 2.4, 0)]),
    ]
    shaft = Mark(shade(BUTTER.mid), [cut([250j, 287j], 8, 8)], 2.7)
    shine = Mark(tint(BUTTER.pale), [cut([-1.2 + 270j, -1.2 + 288j], 0, 2.2, 0)])
    collar = burnished(twin("0 248, 11 248!, 11 266!, 0 268"), ORANGE)
    return tail([*mirror(right), *right, shaft, shine, *collar])


def rocket() -> list[Piece]:
    flame = twin("0 268, 15 270, 24 278, 29 291!, 17 286!, 15 296!, 7 290!, 0 298!")
    core = twin("0 268, 9 270, 13 283!, 5 280!, 0 290!")
    nozzle = twin("0 246, 12 246!, 13 262, 19 272!, 0 274")
    fin = loop("12 248!, 30 254, 40 266, 42 281!, 31 269, 12 264!")
    return tail(
        [
            Mark(shade(ORANGE.mid), [flame], 2.6),
            Mark(tint(BUTTER.pale), [core], 1.2),
            Mark(shade(CHERRY.mid), both(fin), 2.6),
            Mark(tint(CHERRY.pale), both(cut(bow(22 + 257j, 38 + 271j, -0.14), 0, 2, 0))),
            *bright(nozzle, STEEL, Mark(INK, [oval(x + 269j, 1.4) for x in steps(4, -11, 11)])),
        ]
    )


STYLES = {"fish": fish, "bow": bow_tie, "pompom": pompom, "key": key, "rocket": rocket}

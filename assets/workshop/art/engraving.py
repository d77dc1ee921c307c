"""Engraving: lines that follow a rounded form and swell as it turns from the light.

Ink carries the drawing, in strokes bold enough for e-paper. Finer lines are cut in colour, as if
from a second block: they enrich the colour picture and vanish in black and white.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import cos, inf, pi, radians, sin, sqrt

from .block import BARE, INK, WHITE, Mark, Paint, inside, shade, tint
from .lines import Polyline, bow, cut, heading, oval, place, ribbon, sample, steps, stretch, turn

LIGHT = -0.3 - 0.34j  # Where a ball of radius 1 is brightest.
EDGE = 3  # An outline any thinner breaks up on the smallest panel.
Weight = Callable[[float], float]  # From darkness (0 to 1) to a line's width.
Track = list[tuple[float, float]]


@dataclass(frozen=True)
class Hue:
    """One colour, from its shadow to its highlight."""

    deep: str
    mid: str
    pale: str


def shadow(start: float, width: float, least: float = 0) -> Weight:
    """Lines that appear at a darkness of `start`, and reach `width` in the deepest shadow."""
    return lambda dark: max(least, width * (dark - start) / (1 - start))


def shine(end: float, width: float) -> Weight:
    """Lines that are `width` at the highlight, and die out at a darkness of `end`."""
    return lambda dark: width * (1 - (dark / end) ** 1.5)


class Dome:
    """An outline seen as a rounded form: u runs across it and v down it, each from -1 to 1."""

    def __init__(self, outline: Polyline) -> None:
        self.outline = outline
        top, foot = min(p.imag for p in outline), max(p.imag for p in outline)
        self.height = foot - top
        rows = [self._span(y) for y in steps(61, top + 0.3, foot - 0.3)]
        for _ in range(3):  # Or every corner of the outline would put a kink in the lines.
            trios = zip(rows, rows[1:], rows[2:], strict=False)
            rows[1:-1] = [((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3) for a, b, c in trios]
        self.rows = rows

    def _span(self, y: float) -> tuple[complex, complex]:
        crossings = [
            a.real + (b - a).real * (y - a.imag) / (b - a).imag
            for a, b in pairwise([*self.outline, self.outline[0]])
            if (a.imag <= y) != (b.imag <= y)
        ]
        return complex(min(crossings), y), complex(max(crossings), y)

    def at(self, u: float, v: float) -> complex:
        row = min(max((v + 1) * 30, 0), 59.999)
        (a, b), (c, d) = self.rows[int(row)], self.rows[int(row) + 1]
        above, below = a + (b - a) * (u + 1) / 2, c + (d - c) * (u + 1) / 2
        return above + (below - above) * (row % 1)

    def rib(self, u: float, top: float = -1, foot: float = 1) -> Polyline:
        return [self.at(u, v) for v in steps(24, top, foot)]

    def ribs(self, count: int, weight: Weight, top: float = -1, foot: float = 1) -> list[Polyline]:
        """Lines from top to bottom, like those of a melon."""
        across = [0.65 * u + 0.35 * sin(u * pi / 2) for u in steps(2 * count + 1, -1, 1)[1::2]]
        return self._engrave(([(u, v) for v in steps(30, top, foot)] for u in across), weight)

    def hoops(self, gap: float, weight: Weight, lean: float = -13) -> list[Polyline]:
        """Lines of latitude, on a globe whose pole tips towards us and leans by some degrees."""
        count = round(self.height * 1.2 / gap)
        levels = [0.5 * h + 0.5 * sin(h * pi / 2) for h in steps(count + 2, -0.85, 1)[1:-1]]
        return self._engrave((_latitude(level, lean) for level in levels), weight)

    def _engrave(self, tracks: Iterable[Track], weight: Weight) -> list[Polyline]:
        strokes = []
        for track in tracks:
            # Lines crowd together at the poles, and are thinned there so as not to clog.
            widths = [(u, v, weight(_darkness(u, v)) * (1 - 0.45 * v**6)) for u, v in track]
            for shows, group in groupby(widths, key=lambda item: item[2] > 0.12):
                run = list(group)
                if shows and len(run) > 3:
                    line = [self.at(u, v) for u, v, _ in run]
                    strokes.append(ribbon(line, [width for _, _, width in run], blunt=inf))
        return strokes

    def gleam(self, paint: Paint, width: float) -> Mark:
        """Light thrown back on to the shaded edge."""
        edge = [self.at(1, v) - 3.6 - 1.8j * v for v in steps(24, -0.6, 0.86)]
        return Mark(paint, [cut(edge, 0, width, width, 0)])

    def glint(self, width: float, u: float) -> Mark:
        """A window's reflection in something polished: a long stroke, then a dot."""
        stroke = cut(self.rib(u, -0.66, -0.2), 0, width * 0.9, width, width * 0.5)
        return Mark(WHITE, [stroke, oval(self.at(u, -0.09), width * 0.36, width * 0.5)])

    def carve(self, ground: Paint, *marks: Mark) -> list[Mark]:
        """The form with its marks, in an outline that thickens on the shaded side."""
        return [
            Mark(INK, [place(self.outline, 0.6 + 0.7j)], EDGE),
            Mark(ground, [self.outline]),
            *inside(self.outline, *marks),
            Mark(BARE, [self.outline], EDGE),
        ]


def _latitude(level: float, lean: float) -> Track:
    tip, radius, spin = radians(26), sqrt(1 - level * level), turn(lean)
    horizon = min(max(-level * sin(tip) / (radius * cos(tip)), -1), 1)
    reach = pi / 2 - horizon * 1.1
    track = []
    for angle in steps(40, -reach, reach):
        p = complex(radius * sin(angle), radius * cos(angle) * sin(tip) - level * cos(tip)) * spin
        track.append((p.real / sqrt(max(1 - p.imag**2, 1e-4)), p.imag))
    return track


def _darkness(u: float, v: float) -> float:
    normal = complex(u * sqrt(max(1 - 0.85 * v * v, 0)), v * 0.95)
    return min(abs(normal - LIGHT) / 1.6 + 0.16 * abs(normal) ** 6, 1)


def wash(dome: Dome, hue: Hue) -> list[Mark]:
    """The colour block's modelling: pale lines in the light, and deep ones in the shadow."""
    return [
        Mark(tint(hue.pale), dome.hoops(3.6, shine(0.36, 3))),
        Mark(tint(hue.deep), dome.hoops(4, shadow(0.4, 4.2), lean=-62)),
    ]


def bright(outline: Polyline, hue: Hue, *pattern: Mark, dusk: float = 0.5) -> list[Mark]:
    """A light form, hatched in ink wherever it is darker than `dusk`."""
    dome = Dome(outline)
    hatching = Mark(INK, dome.hoops(5.2, shadow(dusk, 3.7)))
    return dome.carve(tint(hue.mid), *wash(dome, hue), hatching, *pattern)


def inked(marks: list[Mark]) -> list[Mark]:
    """A light form that e-paper shows as dark, so that it cannot be taken for one not yet won.

    Its inner lines are cut in white there, and it is the same as ever in colour.
    """

    def paint(mark: Mark) -> Paint:
        if mark.paint == INK and mark.within:
            return tint(INK.colour)
        return shade(mark.paint.colour) if mark.paint.role else mark.paint

    return [replace(mark, paint=paint(mark)) for mark in marks]


def burnished(outline: Polyline, hue: Hue, *pattern: Mark) -> list[Mark]:
    """A dark, smooth form, whose highlight is cut in white hoops."""
    dome = Dome(outline)
    return dome.carve(
        shade(hue.mid),
        Mark(INK, dome.hoops(4.8, shadow(0.34, 4), lean=-5)),
        Mark(tint(hue.pale), dome.hoops(4.8, shine(0.42, 2.7), lean=-5)),
        *pattern,
    )


def plate(outline: Polyline, hue: Hue, *pattern: Mark) -> list[Mark]:
    """The dark plate behind a beetle's head: rays of light about the neck, and a bright hem."""
    top, foot = min(p.imag for p in outline), max(p.imag for p in outline)
    neck = (top - 6) * 1j
    rim = [p for p in outline if p.imag > top + (foot - top) * 0.55]
    hem = [
        p + 4.2j * heading(rim, t) for p, t in zip(sample(rim, steps(40)), steps(40), strict=True)
    ]
    lights, darks = [], []
    for i, end in enumerate(sample(hem, steps(29, 0.03, 0.97))):
        ray = bow(neck, end, -end.real / 320)
        if i % 2:
            lit = max(2.9 - abs(end.real + 18) / 28, 0.9)
            lights.append(cut(stretch(ray, 0.42, 0.9), 0, lit, lit * 0.8, 0))
        else:
            darks.append(cut(stretch(ray, 0.45, 1), 0, 1.6, 2.6 + end.real / 40))
    return Dome(outline).carve(
        shade(hue.mid),
        Mark(INK, [*darks, cut(rim, 5, 9, 9)]),
        Mark(tint(hue.pale), [*lights, cut(hem, 0, 1.7, 1.9, 1.7, 0)]),
        *pattern,
    )


def glossy(outline: Polyline, hue: Hue, ribs: int, *pattern: Mark) -> list[Mark]:
    """A dark, fluted form: ink in its shadow, and white lines cut where it shines."""
    dome = Dome(outline)
    gap = abs(dome.at(1, 0) - dome.at(-1, 0)) / ribs
    return dome.carve(
        shade(hue.mid),
        Mark(shade(hue.deep), dome.hoops(4.4, shadow(0.3, 4.6))),
        Mark(INK, dome.ribs(ribs + 1, shadow(0.15, gap * 0.75))),
        Mark(tint(hue.pale), dome.ribs(ribs, shine(0.54, gap * 0.52), -0.9)),
        dome.gleam(tint(hue.pale), 1.6),
        *pattern,
    )


def nicks(line: Polyline, count: int, reach: Iterable[float], weight: float) -> list[Polyline]:
    """Curved wedges that start `reach` to the right of a line and die out across it."""
    fractions = steps(count)
    reaches = sample([complex(i * 1000, r) for i, r in enumerate(reach)], fractions)
    wedges = []
    for point, t, r in zip(sample(line, fractions), fractions, reaches, strict=True):
        side = heading(line, t) * 1j * r.imag
        wedges.append(cut(bow(point + side, point - side * 0.35, 0.16), weight, 0))
    return wedges


def limb(line: Polyline, hue: Hue, *widths: float) -> list[Mark]:
    """A dark, polished rod, hatched on one side and with a streak of light along the other."""
    stout = max(widths)
    way = heading(line, 0.5) * 1j
    side = 1 if way.imag + way.real * 0.6 > 0 else -1
    streak = place(stretch(line, 0.14, 0.9), way * -side * stout * 0.13)
    count = round(sum(abs(b - a) for a, b in pairwise(line)) / 4)
    return [
        Mark(shade(hue.mid), [cut(line, *widths)], 2.2),
        Mark(INK, nicks(line, count, [w * side / 2 for w in widths], 1.3) if stout > 6 else []),
        Mark(tint(hue.pale), [cut(streak, 0, stout * 0.17, stout * 0.15, 0)]),
    ]

"""Lines and outlines. A point is a complex number, in a square of 300 round the picture."""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise, product
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

Line = tuple[complex, ...]
Lines = tuple[Line, ...]

SQUARE = 300
MIDDLE = complex(SQUARE, SQUARE) / 2
_TURNS = [[turn % 8 for turn in range(way + 6, way + 14)] for way in range(8)]


class Bounds(NamedTuple):
    """An upright rectangle, by its top left and bottom right corners."""

    low: complex
    high: complex

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Bounds":
        points = [point for line in lines for point in line]
        xs, ys = [p.real for p in points], [p.imag for p in points]
        return cls(complex(min(xs), min(ys)), complex(max(xs), max(ys)))

    @property
    def centre(self) -> complex:
        return (self.low + self.high) / 2

    @property
    def size(self) -> complex:
        return self.high - self.low

    @property
    def longer(self) -> float:
        return max(self.size.real, self.size.imag)

    @property
    def view(self) -> tuple[float, float, float, float]:
        return self.low.real, self.low.imag, self.size.real, self.size.imag

    def grown(self, by: float) -> "Bounds":
        return Bounds(self.low - complex(by, by), self.high + complex(by, by))

    def clamp(self, point: complex) -> complex:
        x = max(self.low.real, min(self.high.real, point.real))
        return complex(x, max(self.low.imag, min(self.high.imag, point.imag)))

    def onto(self, other: "Bounds", point: complex) -> complex:
        """The point that is to the other rectangle as this point is to this one."""
        off, was, now = point - self.centre, self.size, other.size
        x, y = off.real * now.real / (was.real or 1), off.imag * now.imag / (was.imag or 1)
        return other.centre + complex(x, y)

    def __contains__(self, point: complex) -> bool:  # type: ignore[override]
        low, high = self
        return low.real <= point.real <= high.real and low.imag <= point.imag <= high.imag

    def meets(self, other: "Bounds") -> bool:
        one, two = other.high - self.low, self.high - other.low
        return min(one.real, one.imag, two.real, two.imag) >= 0

    def way_in(self, other: "Bounds") -> complex:
        """The least move that brings the other rectangle inside this one."""
        return self.clamp(other.low) - other.low + self.clamp(other.high) - other.high


@dataclass(frozen=True)
class Patch:
    """The ground that a piece covers, as the outline of each of its islands."""

    islands: Lines
    original: "tuple[Patch, float, complex] | None" = field(default=None, compare=False)
    """The patch that this is a copy of, with the scale and the move. It has done the work."""

    @cached_property
    def bounds(self) -> Bounds:
        if not self.original:
            return Bounds.of(self.islands)
        patch, by, to = self.original
        return Bounds(*(corner * by + to for corner in patch.bounds))

    @cached_property
    def area(self) -> float:
        patch, by, _ = self.original or (None, 1, 0)
        return patch.area * by**2 if patch else sum(map(area, self.islands))

    @cached_property
    def edge(self) -> Line:
        return tuple(point for island in self.islands for point in island)

    def __contains__(self, point: complex) -> bool:
        if not self.islands or point not in self.bounds:
            return False
        if self.original:
            patch, by, to = self.original
            return (point - to) / by in patch
        return bisect(self._rows.get(round(point.imag), ()), point.real) % 2 == 1

    @cached_property
    def _rows(self) -> dict[int, list[float]]:
        """Where its outlines cross each whole row of the picture, from left to right."""
        rows = defaultdict[int, list[float]](list)
        for island in self.islands:
            for a, b in pairwise((*island, island[0])):
                low, high = (a, b) if a.imag < b.imag else (b, a)
                for row in range(ceil(low.imag), ceil(high.imag)):
                    insort(rows[row], a.real + (row - a.imag) * (b - a).real / (b - a).imag)
        return rows

    @cached_property
    def heart(self) -> tuple[complex, float]:
        """The middle and radius of about the largest circle that fits inside."""
        box, edge = self.bounds, few(self.edge, 36)
        grid = (complex(x, y) / 4 for x, y in product(range(-3, 4), repeat=2))
        places = (Bounds(-1 - 1j, 1 + 1j).onto(box, each) for each in grid)
        circles = [(p, min([abs(p - e) for e in edge])) for p in places if p in self]
        central = max(circles, key=lambda c: c[1] - abs(c[0] - box.centre) / 5, default=None)
        return central or (edge[0], 1.0)

    def moved(self, by: float, to: complex) -> "Patch":
        return Patch(
            tuple(tuple([p * by + to for p in ring]) for ring in self.islands), (self, by, to)
        )


def length(line: Line) -> float:
    return sum([abs(b - a) for a, b in pairwise(line)])


def area(ring: Line) -> float:
    return abs(sum((a.conjugate() * b).imag for a, b in pairwise((*ring, ring[0])))) / 2


def mean(points: Sequence[complex]) -> complex:
    return sum(points) / len(points)


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1j


def few(line: Line, most: int) -> Line:
    return line[:: len(line) // most + 1]


def nearest(points: Sequence[complex], to: complex) -> complex:
    ways = [abs(point - to) for point in points]
    return points[ways.index(min(ways))]


def closest(these: Line, those: Line) -> tuple[complex, complex]:
    """About the nearest two points, one from each."""
    some = few(these, 16)
    this = nearest(these, min(few(those, 24), key=lambda p: min([abs(p - q) for q in some])))
    return this, nearest(those, this)


def runs(line: Line, keep: Callable[[complex], bool], more: int) -> Iterator[Line]:
    """The stretches of a line that pass a test, each with some more points at either end."""
    at = 0
    for kept, group in groupby(map(keep, line)):
        count = len(list(group))
        if kept:
            yield line[max(0, at - more) : at + count + more]
        at += count


def curved(line: Line, step: float) -> Line:
    """A smooth curve through the points, with one about every step. Sharp corners stay sharp."""
    ways = [0j] * len(line)
    for at in range(1, len(line) - 1):
        before, after = line[at] - line[at - 1], line[at + 1] - line[at]
        if (unit(after) / unit(before)).real > 0.15:
            ways[at] = unit(unit(before) + unit(after)) * min(abs(before), abs(after)) * 0.4
    points = [line[0]]
    for (a, b), (out, into) in zip(pairwise(line), pairwise(ways), strict=True):
        count = max(1, round(abs(b - a) / step))
        c, d = a + (out or (b - a) / 3), b - (into or (b - a) / 3)
        for t in (n / count for n in range(1, count + 1)):
            points.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * c + t * d) + t**3 * b)
    return tuple(points)


def hull(lines: Iterable[Line]) -> Line:
    """The convex hull, by Andrew's monotone chain."""
    points = sorted({point for line in lines for point in line}, key=lambda p: (p.real, p.imag))
    ring: list[complex] = []
    for side in (points, points[::-1]):
        half: list[complex] = []
        for point in side:
            while half[1:] and ((half[-1] - half[-2]).conjugate() * (point - half[-2])).imag <= 0:
                half.pop()
            half.append(point)
        ring += half[:-1]
    return tuple(ring or points)


def clusters(lines: Iterable[Line], cell: float = 5) -> list[Lines]:
    """The lines, grouped with those that they touch or nearly touch."""
    groups: list[tuple[set[complex], Lines]] = []
    for line in lines:
        cells = {complex(point.real // cell, point.imag // cell) for point in line}
        near = {each + complex(x, y) for each in cells for x in (-1, 0, 1) for y in (-1, 0, 1)}
        met = [group for group in groups if not near.isdisjoint(group[0])]
        groups = [group for group in groups if near.isdisjoint(group[0])]
        joined = (*(each for _, others in met for each in others), line)
        groups.append((cells.union(*(taken for taken, _ in met)), joined))
    return [group for _, group in groups]


def traced(mask: Image.Image, corner: complex, zoom: float) -> Lines:
    """The smoothed outline of each island in a mask, largest first. Holes are ignored."""
    mask = mask.crop((-1, -1, mask.width + 1, mask.height + 1))
    across, rings = mask.width, []
    steps = (1, across + 1, across, across - 1, -1, -across - 1, -across, 1 - across)
    while (start := (pixels := mask.tobytes()).find(255)) >= 0:
        at, way, ring = start, 0, [start]
        while True:  # Walk clockwise, always taking the first way on from the left.
            for way in _TURNS[way]:  # noqa: B020
                if pixels[at + steps[way]]:
                    break
            else:
                break
            if at == start and ring[1:2] == [at + steps[way]]:
                break
            ring.append(at := at + steps[way])
        places = [(at % across, at // across) for at in ring]
        (pen := ImageDraw.Draw(mask)).polygon([*places, places[0]], 0)
        pen.point(places, 0)
        points = [complex(*xy) for xy in places]
        if len(points) > 8:
            looped = points + points[:6]
            every = max(2, min(4, len(points) // 24))
            means = (mean(looped[n : n + 6]) for n in range(0, len(points), every))
            rings.append(tuple(corner + (each - 0.5 - 0.5j) / zoom for each in means))
    return tuple(sorted(rings, key=area, reverse=True))

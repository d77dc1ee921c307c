"""What a player has drawn: strokes in the creature's own picture, their limits and stored form."""

import heapq
import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_letters, digits

SIDE = 1000
"""A point's x and y run from 0 to this, right and down, over the square round the picture."""
MOST_STROKES, MOST_POINTS = 40, 800
"""In one sketch. Later strokes are kept more coarsely, so the points never run out first."""

Stroke = tuple[tuple[int, int], ...]
"""One touch, from landing to lifting. A single point is a dot."""

_LONGEST, _SHORTEST = 240, 10
"""The points allowed to a stroke: at the most, and however full its sketch is."""
_MOST_READ = 4000
_UNSEEN = 1.5
"""A point this near to the line between its neighbours adds nothing."""
_DIGITS = digits + ascii_letters + "-_"
_VERSION_1 = re.compile(rf"1(\.([\w-]{{4}}){{1,{_LONGEST}}}){{1,{MOST_STROKES}}}", re.ASCII)


@dataclass(frozen=True)
class Sketch:
    """The strokes for the pieces that one roll gave. As text, they are quick to hash and store."""

    pieces: tuple[str, ...]
    code: str = ""
    """The version, 1, then a full stop before each stroke. An x or y is two digits in base 64."""

    @classmethod
    def of(cls, pieces: tuple[str, ...], strokes: Sequence[Stroke]) -> "Sketch":
        written = (
            "".join(_DIGITS[value // 64] + _DIGITS[value % 64] for xy in stroke for value in xy)
            for stroke in strokes
        )
        return cls(pieces, ".".join(("1", *written)) if strokes else "")

    @property
    def legible(self) -> bool:
        """False if it is blank, damaged, or of a later version."""
        short = len(self.code) - self.code.count(".") <= 1 + 4 * MOST_POINTS
        return short and bool(_VERSION_1.fullmatch(self.code))

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return tuple(map(_read, self.code.split(".")[1:])) if self.legible else ()

    @property
    def full(self) -> bool:
        return self.code.count(".") >= MOST_STROKES

    def adding(self, points: Sequence[tuple[float, float]]) -> "Sketch":
        """With one more stroke, thinned to fit, unless it is full. Earlier ones never change."""
        if self.full or not points:
            return self
        strokes = self.strokes
        spare = MOST_POINTS - sum(map(len, strokes)) - _SHORTEST * (MOST_STROKES - len(strokes))
        return Sketch.of(self.pieces, (*strokes, thinned(points, _SHORTEST + spare // 2)))

    def undone(self) -> "Sketch":
        return Sketch.of(self.pieces, self.strokes[:-1])


def thinned(points: Sequence[tuple[float, float]], most: int = _LONGEST) -> Stroke:
    """A pointer's path as a stroke: kept on the square, without the points that matter least."""
    read = (*points[: -1 : len(points) // _MOST_READ + 1], points[-1])
    path = [complex(*(round(max(0, min(SIDE, value))) for value in xy)) for xy in read]
    path = [point for at, point in enumerate(path) if not at or point != path[at - 1]]
    before, after = list(range(-1, len(path))), list(range(1, len(path) + 1))

    def worth(at: int) -> float:
        return abs(path[at] - nearest_on(path[before[at]], path[after[at]], path[at]))

    inner = {at: worth(at) for at in range(1, len(path) - 1)}
    queue = sorted((value, at) for at, value in inner.items())
    while queue and (queue[0][0] < _UNSEEN or len(inner) + 2 > min(most, _LONGEST)):
        value, at = heapq.heappop(queue)
        if inner.get(at) == value:
            del inner[at]
            after[before[at]], before[after[at]] = after[at], before[at]
            for beside in inner.keys() & (before[at], after[at]):
                inner[beside] = worth(beside)
                heapq.heappush(queue, (inner[beside], beside))
    kept = sorted({0, *inner, len(path) - 1})
    return tuple((int(path[at].real), int(path[at].imag)) for at in kept)


def nearest_on(start: complex, end: complex, point: complex) -> complex:
    """The place on a straight line that is nearest to the point."""
    share = ((point - start) / (end - start)).real if end != start else 0
    return start + (end - start) * max(0, min(1, share))


def _read(text: str) -> Stroke:
    pairs = zip(text[::2], text[1::2], strict=True)
    values = [min(SIDE, _DIGITS.index(high) * 64 + _DIGITS.index(low)) for high, low in pairs]
    return tuple(zip(values[::2], values[1::2], strict=True))

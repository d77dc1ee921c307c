"""Rectangles of whole pixels, and ways to cut them up."""

from itertools import accumulate, pairwise
from typing import NamedTuple

Size = tuple[int, int]


class Box(NamedTuple):
    """A rectangle of whole pixels."""

    x: int
    y: int
    w: int
    h: int

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Box":
        w, h = round(w), round(h)
        return cls(round(x - w / 2), round(y - h / 2), w, h)

    @property
    def size(self) -> Size:
        return self.w, self.h

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right, self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        x, y = round(across), round(across if down is None else down)
        return Box(self.x + x, self.y + y, max(0, self.w - 2 * x), max(0, self.h - 2 * y))

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + round(across), self.y + round(down), self.w, self.h)

    def middle(self, w: float, h: float) -> "Box":
        """A box of at most that size, in the middle of this one."""
        return Box.around(*self.centre, max(0, min(w, self.w)), max(0, min(h, self.h)))

    def grown(self, w: float, h: float, room: "Box") -> "Box":
        """This box, grown about its middle to at least that size, but kept within the room."""
        w, h = min(max(self.w, w), room.w), min(max(self.h, h), room.h)
        x, y, w, h = Box.around(*self.centre, w, h)
        return Box(max(room.x, min(x, room.right - w)), max(room.y, min(y, room.bottom - h)), w, h)

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        """A strip from the top, and the rest. The other cuts also give the strip first."""
        h = max(0, min(round(height), self.h))
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h, self.w, self.h - h)

    def cut_bottom(self, height: float) -> tuple["Box", "Box"]:
        return self.cut_top(self.h - round(height))[::-1]

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        w = max(0, min(round(width), self.w))
        return Box(self.x, self.y, w, self.h), Box(self.x + w, self.y, self.w - w, self.h)

    def cut_right(self, width: float) -> tuple["Box", "Box"]:
        return self.cut_left(self.w - round(width))[::-1]

    def rows(self, *shares: float) -> list["Box"]:
        return [Box(self.x, self.y + at, self.w, h) for at, h in _share(self.h, shares)]

    def columns(self, *shares: float) -> list["Box"]:
        return [Box(self.x + at, self.y, w, self.h) for at, w in _share(self.w, shares)]

    def grid(self, count: int, columns: int) -> list["Box"]:
        """Cells of one size in reading order, with a short last row centred."""
        rows = -(-count // columns)
        w, h = self.w // columns, self.h // rows
        return [
            Box(self.x + (self.w - w * across) // 2 + w * column, self.y + h * row, w, h)
            for row in range(rows)
            for across in [min(columns, count - row * columns)]
            for column in range(across)
        ]

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) > max(self.x, other.x)
        return across and min(self.bottom, other.bottom) > max(self.y, other.y)


def _share(length: int, shares: tuple[float, ...]) -> list[tuple[int, int]]:
    edges = [round(length * upto / (sum(shares) or 1)) for upto in accumulate(shares, initial=0)]
    return [(start, end - start) for start, end in pairwise(edges)]

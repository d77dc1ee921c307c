"""Ink that follows each pointer in a window, and stays until a picture has taken the stroke in.

The browser's `ink.js` does the same, with the same limits.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from time import monotonic

from beetle_hardware.inputs import Drew, Post
from beetle_hardware.protocols import InkArea
from beetle_hardware.sdl import pygame

STEP = 8
"""In an area's units. A smaller move adds no point."""
MOST_POINTS = 450
"""A longer stroke is posted, and goes on as another."""
_DOUBLE_SECONDS, _DOUBLE_PIXELS = 0.3, 30
_HALO, _HALO_WIDTH = "#fffbf0", 1.5  # So that ink shows on a part of its own colour.
_UNDER_HALO = 5
"""How many of a stroke's points the halo of the next may cover."""


@dataclass(eq=False)
class _Stroke:
    area: InkArea
    """As it was when the stroke began, whatever has been shown since."""
    points: list[complex] = field(default_factory=list)
    """In the picture's pixels."""
    id: str = ""


class Ink:
    """The strokes that are being made, and those that no picture has yet."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._areas: Sequence[InkArea] = ()
        self._down: dict[Hashable, _Stroke] = {}
        self._lifted: list[_Stroke] = []
        self._ids = count(1)
        self._clicked = (0.0, 0j)
        self.corner, self.zoom = 0j, 1.0
        """Where the picture is on the screen, and its scale."""

    def follow(self, areas: Sequence[InkArea], inked: str) -> bool:
        """Take in the next picture. True if some ink has gone, so that it must be painted whole."""
        ids = [each.id for each in self._lifted]
        dried = ids.index(inked) + 1 if inked in ids else 0
        self._areas, self._lifted = areas, self._lifted[dried:]
        return bool(dried)

    def press(self, pointer: Hashable, x: float, y: float) -> bool:
        """Whether that place on the screen is for drawing. If so, a stroke begins."""
        self.lift(pointer)
        at, (then, where) = (complex(x, y) - self.corner) / self.zoom, self._clicked
        under = (a for a in self._areas if pygame.Rect(a.box).collidepoint(at.real, at.imag))
        if not (area := next(under, None)):
            self._clicked = monotonic(), at
            return False
        # A double click on whatever opened the area is no dot.
        if monotonic() - then > _DOUBLE_SECONDS or abs(at - where) > _DOUBLE_PIXELS:
            self._begin(pointer, area, at)
        return True

    def move(self, pointer: Hashable, x: float, y: float) -> None:
        if not (stroke := self._down.get(pointer)):
            return
        at, (left, top, w, h) = (complex(x, y) - self.corner) / self.zoom, stroke.area.box
        at = complex(max(left, min(left + w, at.real)), max(top, min(top + h, at.imag)))
        if abs(at - stroke.points[-1]) >= STEP * abs(complex(*stroke.area.across)):
            stroke.points.append(at)
            pygame.display.update(self._paint(stroke, 2))
            if len(stroke.points) == MOST_POINTS:
                self.lift(pointer)
                self._begin(pointer, stroke.area, at)

    def lift(self, *pointers: Hashable) -> None:
        """End those pointers' strokes or, with none given, every one."""
        for pointer in pointers or list(self._down):
            if stroke := self._down.pop(pointer, None):
                area, stroke.id = stroke.area, str(next(self._ids))
                self._lifted.append(stroke)
                own = ((at - complex(*area.origin)) / complex(*area.across) for at in stroke.points)
                points = tuple((round(at.real), round(at.imag)) for at in own)
                self._post(Drew(area.name, points, stroke.id))

    def paint(self) -> None:
        """Put it all back, over a picture that has just been painted."""
        for stroke in (*self._lifted, *self._down.values()):
            self._paint(stroke, len(stroke.points))

    def _begin(self, pointer: Hashable, area: InkArea, at: complex) -> None:
        stroke = self._down[pointer] = _Stroke(area, [at])
        pygame.display.update(self._paint(stroke, 1))
        self._post(Drew(area.name))

    def _paint(self, stroke: _Stroke, last: int) -> pygame.Rect:
        """Paint that many of its last points, and return the part of the screen that changed."""
        area = stroke.area
        radius = area.pen * abs(complex(*area.across)) * self.zoom / 2
        path = [self.corner + at * self.zoom for at in stroke.points[-last - _UNDER_HALO :]]
        halo = _line(path[-last:], _HALO, radius * _HALO_WIDTH)
        return halo.union(_line(path, area.colour, radius))


def _line(path: list[complex], colour: str, radius: float) -> pygame.Rect:
    screen = pygame.display.get_surface()
    assert screen is not None
    for start, end in pairwise(path):
        side = (end - start) / abs(end - start) * radius * 1j
        corners = start + side, end + side, end - side, start - side
        pygame.draw.polygon(screen, colour, [(at.real, at.imag) for at in corners])
    first, *rest = (pygame.draw.circle(screen, colour, (p.real, p.imag), radius) for p in path)
    return first.unionall(rest).inflate(2, 2)

"""Read a piece's strokes: what they enclose, which stick out from that, and which lie within."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import ceil

from PIL import Image, ImageDraw, ImageFilter

from beetle_kiosk.creatures.drawn.geometry import (
    Bounds,
    Line,
    Lines,
    Patch,
    area,
    clusters,
    few,
    hull,
    length,
    nearest,
    runs,
    traced,
    unit,
)
from beetle_kiosk.creatures.faint import enclosed
from beetle_kiosk.creatures.sprite import above
from beetle_kiosk.drawing.cache import image_cache

DOT = 7
"""A stroke that is no wider than this is a dot."""


class Kind(Enum):
    """How a part's strokes are read."""

    BODY = auto()
    HEAD = auto()
    EYE = auto()
    LIMB = auto()
    """Most likely a line, as a leg is."""
    OTHER = auto()
    """Most likely an outline, as a wing or a hat is."""


_BALL = {Kind.BODY: 30, Kind.HEAD: 23, Kind.EYE: 10, Kind.LIMB: 7.5, Kind.OTHER: 8.5}
"""The radius that a dot swells to."""
_SOLID = (Kind.BODY, Kind.HEAD, Kind.EYE)


@dataclass(frozen=True)
class Shape:
    """One drawn piece, before it has any colour."""

    kind: Kind
    forms: tuple[Patch, ...]
    """What is filled in, largest first."""
    tubes: Lines
    """The lines outside the forms."""
    marks: Lines
    """The lines inside them."""
    patch: Patch


class _Sheet:
    """A mask round some lines, finer for a small piece than for a large one."""

    def __init__(self, lines: Lines, margin: float) -> None:
        box = Bounds.of(lines).grown(margin)
        self.corner, self.zoom = box.low, max(0.8, min(2.4, 90 / box.longer))
        self.size = ceil(box.size.real * self.zoom), ceil(box.size.imag * self.zoom)

    def mask(self, lines: list[Line], width: float, filled: Lines = ()) -> Image.Image:
        image = Image.new("L", self.size)
        pen, wide = ImageDraw.Draw(image), width * self.zoom
        for ring in filled:
            pen.polygon(self._pixels((*ring, ring[0])), 255)
        for points in map(self._pixels, lines):
            pen.line(points, 255, round(wide))
            for point in points if width > DOT else (points[0], points[-1]):
                pen.circle(point, wide / 2, 255)
        return image

    def blurred(self, mask: Image.Image, reach: float) -> Image.Image:
        return mask.filter(ImageFilter.GaussianBlur(reach * self.zoom))

    def level(self, levels: bytes, point: complex) -> int:
        place = (point - self.corner) * self.zoom
        return levels[int(place.imag) * self.size[0] + int(place.real)]

    def outlines(self, mask: Image.Image) -> Lines:
        return traced(mask, self.corner, self.zoom)

    def _pixels(self, line: Line) -> list[tuple[int, int]]:
        places = [(point - self.corner) * self.zoom for point in line]
        return [(int(place.real), int(place.imag)) for place in places]


def _weigh(shape: Shape) -> int:
    rows = round(shape.patch.bounds.size.imag)
    return 200 * rows + 40 * sum(map(len, (*shape.tubes, *shape.marks, shape.patch.edge)))


@image_cache(120, 4, _weigh)
def shape_of(lines: Lines, kind: Kind, picture: Bounds) -> Shape:
    """What a piece's lines make. Even a dot makes something, and it is all in the picture.

    Last lines that lie well inside the others only mark their shape, so nothing has to move.
    """
    room = Bounds.of(lines).grown(-4)
    count = max(n for n, line in enumerate(lines, 1) if any(p not in room for p in line))
    if marks := lines[count:]:
        plain = shape_of(lines[:count], kind, picture)
        if all(any(_is_within(line, form) for form in plain.forms) for line in marks):
            return replace(plain, marks=plain.marks + marks)
    return _read(lines, kind, picture)


def _is_within(line: Line, form: Patch) -> bool:
    return all(p in form and p + 4 * unit(p - form.heart[0]) in form for p in few(line, 24))


def _read(lines: Lines, kind: Kind, picture: Bounds) -> Shape:
    sheet = _Sheet(lines, 10)
    scribbled = tuple(hull([line]) for line in lines if is_scribble(line))
    filled = enclosed(sheet.mask([*lines, *_gaps(lines, kind)], 2.4, scribbled))
    rings = sheet.outlines(above(sheet.blurred(filled, 2.6), 140))  # A lone line melts away.
    rings = tuple(ring for ring in rings if area(ring) > 45)
    inside = sum(map(area, rings))
    slight = _BALL[kind] * max(
        2 * _BALL[kind], Bounds.of(rings[:1] or lines).longer * (1.5 if kind is Kind.EYE else 0.8)
    )
    if kind in _SOLID and inside < max(0.3 * area(hull(few(each, 30) for each in lines)), slight):
        lumps = clusters(lines) if kind is Kind.EYE else [lines]
    else:
        loose = (line for line in lines if kind not in _SOLID and is_dot(line))
        lumps = [(line,) for line in loose if line[0] not in Patch(rings)]
    if lumps:
        sheet = _Sheet(lines, 2 * _BALL[kind] + 4)
        mask = sheet.mask([], 0, rings)
        for ring, radius in (_swollen(lump, _BALL[kind], picture) for lump in lumps):
            mask.paste(255, mask=sheet.mask([(*ring, ring[0])], 2 * radius, (ring,)))
        rings = sheet.outlines(above(sheet.blurred(mask, 1.5), 127))
    if not rings:
        return Shape(kind, (), lines, (), Patch(sheet.outlines(sheet.mask([*lines], DOT))))
    depth = sheet.blurred(sheet.mask([], 0, rings), 2.2 if kind is Kind.EYE else 3.6).tobytes()
    tubes = [run for line in lines for run in runs(line, lambda p: sheet.level(depth, p) < 30, 3)]
    deep = [run for line in lines for run in _marks(line, sheet, depth)]
    if lumps:  # A dot that has swollen is not a spot on itself too.
        deep = [line for line in deep if len(lines) > 1 and (line,) not in lumps] or [
            line for line in deep if length(line) > 4 * _BALL[kind]
        ]
    islands = sheet.outlines(sheet.mask(tubes, DOT, rings)) if tubes else rings
    forms = tuple(Patch((ring,)) for ring in rings)
    return Shape(kind, forms, tuple(tubes), tuple(deep), Patch(islands))


def is_dot(line: Line) -> bool:
    return Bounds.of([line]).longer <= DOT


def is_scribble(line: Line) -> bool:
    """Whether it goes over and over the same ground, as colouring in does."""
    long = length(line)
    return long > 4 * Bounds.of([line]).longer and long > 2.2 * length(
        (*(ring := hull([line])), ring[0])
    )


def is_loop(line: Line, gap: float = 0.3) -> bool:
    """Whether it goes round something, and ends within that share of its length of its start."""
    long = length(line)
    return abs(line[0] - line[-1]) < gap * long and area(line) > 0.013 * long**2


def _gaps(lines: Lines, kind: Kind) -> list[Line]:
    """Short lines that close what was nearly closed, since children draw hollow shapes."""
    share, reach = (0.3, 6) if kind is Kind.LIMB else (0.55, 20)
    gaps: list[Line] = []
    open_lines = [line for line in lines if not is_dot(line) and not is_loop(line, 0.15)]
    for line in lines:
        if is_loop(line, share):
            gaps.append((line[0], line[-1]))
        others = [each[end] for each in open_lines if each is not line for end in (0, -1)]
        for end in (line[0], line[-1]) if others and line in open_lines else ():
            if abs((other := nearest(others, end)) - end) < reach:
                gaps.append((end, other))
    return gaps


def _swollen(lines: Lines, ball: float, picture: Bounds) -> tuple[Line, float]:
    """The lines' hull, and how far to fatten it so that it is no slighter than a ball."""
    ring = hull(lines)
    across = Bounds.of(lines).longer
    radius = max(
        DOT / 2 + 0.5, max(ball * 0.75, ball - across / 10) - area(ring) / max(1, across) / 2
    )
    return tuple(map(picture.grown(-radius - 3).clamp, ring)), radius


def _marks(line: Line, sheet: _Sheet, depth: bytes) -> list[Line]:
    """The stretches of a line that are well inside a form. Its own wobbling outline is not."""
    found = list(runs(line, lambda point: sheet.level(depth, point) > 238, 1))
    if sum(map(len, found)) > 0.7 * len(line):
        return [line]
    return [run for run in found if length(run) > 24]

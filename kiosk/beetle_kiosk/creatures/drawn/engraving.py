"""A drawn shape in the woodcuts' manner, as SVG: outlined, filled, engraved and gilded."""

from cmath import phase, rect
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import pi, sqrt
from typing import NamedTuple

from PIL import Image

from beetle_kiosk.creatures.drawn.geometry import (
    MIDDLE,
    Bounds,
    Line,
    Lines,
    Patch,
    few,
    length,
    mean,
    unit,
)
from beetle_kiosk.creatures.drawn.shapes import Kind, Shape, is_dot, is_loop, is_scribble
from beetle_kiosk.drawing.palette import BLUE, GOLD, INK, RED, SUNLIGHT, WHITE, Colour, mix
from beetle_kiosk.media.pieces import opened
from beetle_kiosk.media.svg import ViewBox, document

_EDGE = 3.2
_SHADE = unit(1 + 1.1j)
"""The way that shadows fall."""
_BLACK = (0, 0, 0)


class Hue(NamedTuple):
    """One colour, from its shadow to its highlight."""

    deep: Colour
    mid: Colour
    pale: Colour

    @classmethod
    def of(cls, tint: Colour) -> "Hue":
        red, green, blue = (min(255, round(level * 1.22)) for level in tint)
        bright = mix((red, green, blue), WHITE, 0.04)
        return cls(mix(tint, INK, 0.42), bright, mix(bright, (255, 244, 214), 0.42))

    @property
    def lighter(self) -> "Hue":
        return Hue(self.mid, mix(self.mid, self.pale, 0.75), mix(self.pale, WHITE, 0.4))


GILT = Hue(mix(GOLD, RED, 0.4), mix(GOLD, SUNLIGHT, 0.6), mix(SUNLIGHT, WHITE, 0.6))
SNOW = Hue(mix(BLUE, WHITE, 0.55), mix(BLUE, WHITE, 0.94), WHITE)
COAL = Hue(INK, mix(INK, WHITE, 0.12), mix(INK, WHITE, 0.45))
CARROT = Hue.of(mix(RED, GOLD, 0.5))
_PLAIN = Hue(_BLACK, WHITE, WHITE)


@dataclass(frozen=True)
class Engraving:
    """The art of one drawn piece."""

    shape: Shape
    stalks: Lines
    """What joins it on, if it strayed."""
    backwards: tuple[bool, ...]
    """Which of its tubes were drawn from the tip to the root."""
    hue: Hue
    trim: Hue
    """For its spots and stripes."""

    def bounds(self, piece: str) -> ViewBox:
        return Bounds.of((*self.shape.patch.islands, *self.stalks)).grown(10).view

    def draw(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        colour: bool,
        bare: bool,
    ) -> Image.Image:
        import resvg_py

        # Lines closer than a few pixels would be a grey smear, or in 1 bit a rash.
        gap = max(3.3, 2.2 * view[2] / size[0]) if colour else max(5.5, 3.6 * view[2] / size[0])
        marks = "".join(self._parts(colour, gap))
        markup = f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{marks}</g>'
        return opened(resvg_py.svg_to_bytes(document(markup, view, size), skip_system_fonts=True))

    def _parts(self, colour: bool, gap: float) -> Iterator[str]:
        shape, hue = self.shape, self.hue
        dark = hue if colour else Hue(_BLACK, _BLACK, WHITE)
        for stalk in self.stalks:
            width = {Kind.HEAD: 13, Kind.BODY: 9}.get(shape.kind, 4)
            yield _tube(stalk, width, width, dark._replace(mid=mix(dark.mid, dark.deep, 0.5)))
        total = sum(map(length, shape.tubes))
        for tube, backwards in zip(shape.tubes, self.backwards, strict=True):
            if shape.kind is Kind.EYE or hue is COAL:
                yield _stroke([tube], INK, 3 if shape.kind is Kind.EYE else 5)
            elif total > 420 or length(tube) > 190:
                yield _tube(tube, 3.4, 3.4, dark, jointed=False)
            else:
                root = min(7.5, 2.6 + length(tube) / 11)
                yield _tube(tube[::-1] if backwards else tube, root, 3, dark)
        for number, form in enumerate(shape.forms):
            marks = [line for line in shape.marks if line[len(line) // 2] in form]
            # A knob on the end of a line is a foot, or a feeler's bobble.
            knob = shape.kind is Kind.LIMB and form.bounds.longer < 38
            ground, trim = (self.trim, hue) if knob else (hue, self.trim)
            pale = shape.kind is Kind.HEAD or sum(ground.mid) > 500
            if not colour:
                ground, trim = _PLAIN, Hue(WHITE, _BLACK, WHITE)
            if shape.kind is Kind.EYE:
                inner = _eye(form, marks, hue if colour else Hue(_BLACK, _BLACK, _BLACK), colour)
            else:
                inner = _rounded(form, pale, ground, gap, colour, bool(marks))
                inner += _marked(form, marks, shape.kind, trim, colour)
            ring = form.edge
            yield (
                _stroke([tuple(p + 0.9 * _SHADE for p in (*ring, ring[0]))], INK, _EDGE)
                + f'<clipPath id="c{number}"><path d="{_path([ring], "Z")}"/></clipPath>'
                + f'<g clip-path="url(#c{number})">{inner}</g>'
                + _stroke([(*ring, ring[0])], INK, _EDGE - 0.6 * (shape.kind is Kind.EYE))
            )


def _tube(line: Line, root: float, tip: float, hue: Hue, jointed: bool = True) -> str:
    """A line as a limb, in joints that grow thinner from its root, each lapping the next."""
    count = max(1, min(round(length(line) / 21), len(line) // 3)) if jointed else 1
    cuts = [round(n * (len(line) - 1) / count) for n in range(count + 1)]
    markup = ""
    for n in reversed(range(count)):
        joint, width = line[cuts[n] : cuts[n + 1] + 1], root + (tip - root) * n / max(1, count - 1)
        lit = tuple(point - _SHADE * width * 0.2 for point in joint)
        markup += _stroke([joint], INK, width + 4.2)
        if hue.mid != _BLACK:
            markup += _stroke([joint], hue.deep, width) + _stroke([lit], hue.mid, width * 0.66)
        if hue.mid != _BLACK or width > 3.6:
            markup += _stroke([lit[1:-1] or lit], hue.pale, width * 0.27)
    return markup


def _rounded(form: Patch, pale: bool, hue: Hue, gap: float, colour: bool, marked: bool) -> str:
    """A form's ground, cut with shrunken copies of its outline that swell away from the light."""
    heart, radius = form.heart
    light = heart - _SHADE * radius * 0.42
    ring = few(form.edge, 72)
    far = sum(abs(point - light) for point in ring) / len(ring)
    count = max(2, min(24, round(min(far * 1.15, radius * 2.2) / gap)))
    spokes = [point - light for point in (*ring, ring[0])]
    shades = [0.68 + 0.32 * (unit(light + way - heart) / _SHADE).real for way in spokes]

    def cuts(start: float, end: float, most: float) -> Iterator[Line]:
        """Lines that appear at one darkness, and at another fill `most` of the gap."""
        for size in (1 - n / count for n in range(count)):
            darks = ((size * shade - start) / (end - start) for shade in shades)
            for shows, group in groupby(zip(spokes, darks, strict=True), lambda at: at[1] > 0):
                if shows:
                    arc = list(group)
                    inner = (
                        light + way * (size - most / count * min(1, d)) for way, d in arc[::-1]
                    )
                    yield (*(light + way * size for way, _ in arc), *inner)

    markup = _fill([form.edge], hue.mid)
    if not colour:
        start = 0.55 if pale else 0.3 if marked else 0.16
        return markup + _fill(cuts(start, start + 0.62, 1.25), _BLACK)
    markup += _fill(cuts(0.42, 0.08, 0.6), hue.pale) + _fill(cuts(0.42, 0.95, 0.8), hue.deep)
    markup += _fill(cuts(0.8 if pale else 0.66, 1.25, 0.9), INK)
    lit = [p for p in ring if abs(phase((p - heart) / -_SHADE) + 0.15) < 0.42]
    lit.sort(key=lambda point: phase((point - heart) / -_SHADE))
    glint = tuple(heart + (point - heart) * 0.72 for point in lit)
    if len(glint) > 1 and length(glint) < 2.2 * abs(glint[0] - glint[-1]):
        markup += _fill([_tapered(glint, min(4.2, 1 + radius / 11))], WHITE)
    elif radius < 14:
        markup += _disc(light, radius / 5, WHITE)
    return markup


def _marked(form: Patch, marks: list[Line], kind: Kind, trim: Hue, colour: bool) -> str:
    """Loops and dots within a form become spots, and lines stripes. On a head a line is a mouth."""
    rim = INK if colour else WHITE
    dots = [line for line in marks if is_dot(line)]
    spots = [line for line in marks if line not in dots and is_loop(line) and not is_scribble(line)]
    lines = [line for line in marks if line not in dots and line not in spots]
    total, markup = sum(map(length, lines)), ""
    for drawn in sorted(spots, key=length, reverse=True):
        spot = tuple(mean((drawn * 2)[n : n + 3]) for n in range(len(drawn)))
        box = Bounds.of([spot])
        lit = tuple(box.centre + (p - box.centre) * 0.8 - _SHADE * box.longer * 0.06 for p in spot)
        markup += _fill([spot], rim, 4) + _fill([spot], trim.deep if colour else trim.mid)
        markup += _fill([lit], trim.mid)
    if kind is Kind.HEAD and total < 3.5 * sqrt(form.area):
        markup += _stroke(lines, INK, 3.2)
    elif lines:
        width = max(1.7, min(3.6, 0.2 * form.area / max(1, total))) * (1 if colour else 1.35)
        span = max(2, round(1.5 * form.bounds.longer * sum(map(len, lines)) / max(1, total)))
        threads = [line[n : n + span + 1] for line in lines for n in range(0, len(line) - 1, span)]
        if (crowding := round(total * width / (0.3 * form.area))) > 1:
            lines = threads[::crowding]  # All of it would cover the colour.
        markup += _stroke(lines, rim, width + 2.2) + _stroke(lines, trim.mid, width)
    size = min(5, form.heart[1] / 4)
    for dot in dots:
        markup += _disc(mean(dot), size + 1.6, rim) + _disc(mean(dot), size, trim.mid)
    return markup


def _eye(form: Patch, marks: list[Line], hue: Hue, colour: bool) -> str:
    """A white, with a pupil wherever one was drawn, or else one that looks a little inwards."""
    heart, radius = form.heart
    markup = _fill([form.edge], SNOW.deep if colour else WHITE)
    markup += _fill([tuple(point + 0.14 * radius * (0.5 + 1j) for point in form.edge)], WHITE)
    pupils = [
        (box.centre, min(radius * 0.72, max(radius * 0.5, box.longer / 2 + 1)))
        for line in marks
        if (box := Bounds.of([line])).longer < radius * (1.6 if is_loop(line) else 0.9)
    ]
    if not pupils:
        few_marks = sum(map(length, marks)) < 9 * radius
        markup += _stroke(marks, INK, 1.6) if few_marks else ""
        pupils = [(heart + radius * (0.1j + 0.12 * unit(MIDDLE - heart).real), radius * 0.62)]
    for centre, size in sorted(pupils, key=lambda pupil: -pupil[1])[:3]:
        markup += _disc(centre, size, INK) + _disc(centre, size * 0.86, hue.mid)
        markup += _disc(centre, size * 0.6, INK)
        markup += _disc(centre + rect(size * 0.45, -0.72 * pi), size * 0.28, WHITE)
    return markup


def _tapered(line: Line, width: float) -> Line:
    """The outline of a stroke that comes to a point at each end."""
    last = len(line) - 1
    sides = [
        unit(line[min(last, n + 1)] - line[max(0, n - 1)]) * 1j * width * sqrt(t * (1 - t))
        for n, t in ((n, (n + 0.15) / (last + 0.3)) for n in range(last + 1))
    ]
    pairs = list(zip(line, sides, strict=True))
    return (*(p + side for p, side in pairs), *(p - side for p, side in reversed(pairs)))


def _path(lines: Iterable[Line], end: str = "") -> str:
    """Path data. A line of one point is given two, so that its round ends show."""
    whole = (line if line[1:] else line * 2 for line in lines)
    return "".join(
        "M" + " ".join(f"{p.real:.2f} {p.imag:.2f}" for p in line) + end for line in whole
    )


def _stroke(lines: Iterable[Line], paint: Colour, width: float) -> str:
    return f'<path d="{_path(lines)}" stroke="rgb{paint}" stroke-width="{width:.2f}"/>'


def _fill(rings: Iterable[Line], paint: Colour, edge: float = 0) -> str:
    paints = f'fill="rgb{paint}" stroke="rgb{paint}" stroke-width="{edge}"'
    return f'<path d="{_path(rings, "Z")}" fill-rule="evenodd" {paints}/>'


def _disc(centre: complex, radius: float, paint: Colour) -> str:
    return f'<circle cx="{centre.real}" cy="{centre.imag}" r="{radius}" fill="rgb{paint}"/>'

"""A drawn shape in the woodcuts' manner: outlined, filled, engraved and gilded."""

from cmath import phase, rect
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import reduce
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
from beetle_kiosk.creatures.drawn.plates import Mark, Plate
from beetle_kiosk.creatures.drawn.shapes import Kind, Shape, is_dot, is_loop, is_scribble
from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.palette import BLUE, GOLD, INK, RED, SUNLIGHT, WHITE, Colour, mix
from beetle_kiosk.media.svg import ViewBox

_EDGE = 3.2
_SHADE = unit(1 + 1.1j)
"""The way that shadows fall."""
_GAZE = 0.07 + 0.14j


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
_PLAIN, _DARK = Hue(INK, WHITE, WHITE), Hue(INK, INK, WHITE)
"""In 1 bit: a form, and its limbs and marks."""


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
    layer: bool = False
    """It is only those marks, to lie over the same piece without them."""

    def bounds(self, piece: str) -> ViewBox:
        lines = self.shape.marks if self.layer else (*self.shape.patch.islands, *self.stalks)
        return Bounds.of(lines).grown(8).view

    def draw(
        self, pieces: Collection[str], view: ViewBox, size: Size, colour: bool, bare: bool
    ) -> Image.Image:
        shape, plates = self.shape, dict[tuple[Colour, ...], Plate]()

        def plate(*shades: Colour) -> Plate:
            return plates.get(shades) or plates.setdefault(shades, Plate(shades, view, size))

        # Lines closer than a few pixels would be a grey smear, or in 1 bit a rash.
        gap = max(3.3, 2.2 * view[2] / size[0]) if colour else max(5.5, 3.6 * view[2] / size[0])
        hue, eye = self.hue if colour else _DARK, shape.kind is Kind.EYE
        if not self.layer and (limbs := list(self._limbs(hue))):
            plate(INK, *hue, WHITE).paint(limbs)
        for form in shape.forms:
            marks = [line for line in shape.marks if line[len(line) // 2] in form]
            # A knob on the end of a line is a foot, or a feeler's bobble.
            knob = shape.kind is Kind.LIMB and form.bounds.longer < 38
            ground, trim = (self.trim, self.hue) if knob else (self.hue, self.trim)
            pale = shape.kind is Kind.HEAD or sum(ground.mid) > 500
            ground, trim = (SNOW if eye else ground, trim) if colour else (_PLAIN, _DARK)
            ring, edge = (*form.edge, form.edge[0]), _EDGE - 0.6 * eye
            shades = (rim := INK if colour else WHITE), INK, trim.deep, trim.mid
            under = plate(*shades) if self.layer else plate(INK, *ground, WHITE)
            inside = under.inside(ring, edge)
            if not self.layer:
                shadow = tuple(point + 0.9 * _SHADE for point in ring)
                # A little wider than the ground leaves, so that no paper shows between them.
                under.paint([Mark([shadow], INK, _EDGE), Mark([ring], INK, edge + 0.4)])
                under.fill(inside, ground.deep if eye and colour else ground.mid)
            if eye:
                under.paint([Mark([tuple(p + form.heart[1] * _GAZE for p in ring)], WHITE)], inside)
                plate(INK, hue.mid, WHITE).paint(_pupils(form, marks, hue), inside)
                continue
            if not self.layer:
                under.paint(_rounded(form, pale, ground, gap, colour, bool(marks)), inside)
            if marks:
                plate(*shades).paint(_marked(form, marks, shape.kind, trim, rim), inside)
        images = [each.finished() for each in plates.values()]
        if colour and not images[1:]:
            return images[0]  # A palette image is eight times quicker to send to a page.
        return reduce(Image.alpha_composite, (each.convert("RGBA") for each in images))

    def _limbs(self, hue: Hue) -> Iterator[Mark]:
        shape = self.shape
        for stalk in self.stalks:
            width = {Kind.HEAD: 13, Kind.BODY: 9}.get(shape.kind, 4)
            yield from _tube(stalk, width, width, hue)
        total = sum(map(length, shape.tubes))
        for tube, backwards in zip(shape.tubes, self.backwards, strict=True):
            if shape.kind is Kind.EYE or self.hue is COAL:
                yield Mark([tube], INK, 3 if shape.kind is Kind.EYE else 5)
            elif total > 420 or length(tube) > 190:
                yield from _tube(tube, 3.4, 3.4, hue, jointed=False)
            else:
                root = min(7.5, 2.6 + length(tube) / 11)
                yield from _tube(tube[::-1] if backwards else tube, root, 3, hue)


def _tube(line: Line, root: float, tip: float, hue: Hue, jointed: bool = True) -> Iterator[Mark]:
    """A line as a limb, in joints that grow thinner from its root, each lapping the next."""
    count = max(1, min(round(length(line) / 21), len(line) // 3)) if jointed else 1
    cuts = [round(n * (len(line) - 1) / count) for n in range(count + 1)]
    for n in reversed(range(count)):
        joint, width = line[cuts[n] : cuts[n + 1] + 1], root + (tip - root) * n / max(1, count - 1)
        lit = tuple(point - _SHADE * width * 0.2 for point in joint)
        yield Mark([joint], INK, width + 4.2)
        if hue is not _DARK:
            yield from (Mark([joint], hue.deep, width), Mark([lit], hue.mid, width * 0.66))
        if hue is not _DARK or width > 3.6:
            yield Mark([lit[1:-1] or lit], hue.pale, width * 0.27)


def _rounded(
    form: Patch, pale: bool, hue: Hue, gap: float, colour: bool, marked: bool
) -> list[Mark]:
    """Shrunken copies of a form's outline that swell away from the light, and its glint."""
    heart, radius = form.heart
    light = heart - _SHADE * radius * 0.42
    ring = few(form.edge, 72)
    far = sum(abs(point - light) for point in ring) / len(ring)
    count = max(2, min(24, round(min(far * 1.15, radius * 2.2) / gap)))
    spokes = [point - light for point in (*ring, ring[0])]
    shades = [0.68 + 0.32 * (unit(light + way - heart) / _SHADE).real for way in spokes]

    def cuts(start: float, end: float, most: float, paint: Colour) -> Mark:
        """Lines that appear at one darkness, and at another fill `most` of the gap."""
        arcs, full = [], most / count
        for size in (1 - n / count for n in range(count)):
            darks = [(size * shade - start) / (end - start) for shade in shades]
            at = 0
            for shows, group in groupby([dark > 0 for dark in darks]):
                span = range(at, at := at + len(list(group)))
                if shows:
                    outer = [light + spokes[n] * size for n in span]
                    inner = [light + spokes[n] * (size - full * min(1, darks[n])) for n in span]
                    arcs.append((*outer, *inner[::-1]))
        return Mark(arcs, paint)

    if not colour:
        start = 0.55 if pale else 0.3 if marked else 0.16
        return [cuts(start, start + 0.62, 1.25, INK)]
    marks = [cuts(0.42, 0.08, 0.6, hue.pale), cuts(0.42, 0.95, 0.8, hue.deep)]
    marks.append(cuts(0.8 if pale else 0.66, 1.25, 0.9, INK))
    lit = [p for p in ring if abs(phase((p - heart) / -_SHADE) + 0.15) < 0.42]
    lit.sort(key=lambda point: phase((point - heart) / -_SHADE))
    glint = tuple(heart + (point - heart) * 0.72 for point in lit)
    if len(glint) > 1 and length(glint) < 2.2 * abs(glint[0] - glint[-1]):
        marks.append(Mark([_tapered(glint, min(4.2, 1 + radius / 11))], WHITE))
    elif radius < 14:
        marks.append(_disc(light, radius / 5, WHITE))
    return marks


def _marked(form: Patch, marks: list[Line], kind: Kind, trim: Hue, rim: Colour) -> list[Mark]:
    """Loops and dots within a form become spots, and lines stripes. On a head a line is a mouth."""
    dots = [line for line in marks if is_dot(line)]
    spots = [line for line in marks if line not in dots and is_loop(line) and not is_scribble(line)]
    lines = [line for line in marks if line not in dots and line not in spots]
    total, made = sum(map(length, lines)), list[Mark]()
    for drawn in sorted(spots, key=length, reverse=True):
        spot = tuple(mean((drawn * 2)[n : n + 3]) for n in range(len(drawn) + 1))
        box = Bounds.of([spot])
        lit = tuple(box.centre + (p - box.centre) * 0.8 - _SHADE * box.longer * 0.06 for p in spot)
        made += Mark([spot], rim, 4), Mark([spot], trim.deep), Mark([lit], trim.mid)
    if kind is Kind.HEAD and total < 3.5 * sqrt(form.area):
        made.append(Mark(lines, INK, 3.2))
    elif lines:
        width = max(1.7, min(3.6, 0.2 * form.area / max(1, total))) * (1.35 if trim is _DARK else 1)
        span = max(2, round(1.5 * form.bounds.longer * sum(map(len, lines)) / max(1, total)))
        threads = [line[n : n + span + 1] for line in lines for n in range(0, len(line) - 1, span)]
        if (crowding := round(total * width / (0.3 * form.area))) > 1:
            lines = threads[::crowding]  # All of it would cover the colour.
        made += Mark(lines, rim, width + 2.2), Mark(lines, trim.mid, width)
    size = min(5, form.heart[1] / 4)
    for dot in dots:
        made += _disc(mean(dot), size + 1.6, rim), _disc(mean(dot), size, trim.mid)
    return made


def _pupils(form: Patch, marks: list[Line], hue: Hue) -> list[Mark]:
    """A pupil wherever one was drawn, or else one that looks a little inwards."""
    (heart, radius), made = form.heart, []
    pupils = [
        (box.centre, min(radius * 0.72, max(radius * 0.5, box.longer / 2 + 1)))
        for line in marks
        if (box := Bounds.of([line])).longer < radius * (1.6 if is_loop(line) else 0.9)
    ]
    if not pupils:
        made = [Mark(marks, INK, 1.6)] * (sum(map(length, marks)) < 9 * radius)
        pupils = [(heart + radius * (0.1j + 0.12 * unit(MIDDLE - heart).real), radius * 0.62)]
    for centre, size in sorted(pupils, key=lambda pupil: -pupil[1])[:3]:
        made += _disc(centre, size, INK), _disc(centre, size * 0.86, hue.mid)
        made.append(_disc(centre, size * 0.6, INK))
        made.append(_disc(centre + rect(size * 0.45, -0.72 * pi), size * 0.28, WHITE))
    return made


def _tapered(line: Line, width: float) -> Line:
    """The outline of a stroke that comes to a point at each end."""
    last = len(line) - 1
    sides = [
        unit(line[min(last, n + 1)] - line[max(0, n - 1)]) * 1j * width * sqrt(t * (1 - t))
        for n, t in ((n, (n + 0.15) / (last + 0.3)) for n in range(last + 1))
    ]
    pairs = list(zip(line, sides, strict=True))
    return (*(p + side for p, side in pairs), *(p - side for p, side in reversed(pairs)))


def _disc(centre: complex, radius: float, paint: Colour) -> Mark:
    return Mark([(centre,)], paint, 2 * radius)

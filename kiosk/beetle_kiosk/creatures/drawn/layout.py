"""Put a creature together from what is drawn and what is not, so that every piece is joined on."""

from dataclasses import replace
from functools import cache
from math import ceil
from typing import NamedTuple

from beetle_kiosk.creatures.drawn.engraving import CARROT, COAL, GILT, SNOW, Engraving, Hue
from beetle_kiosk.creatures.drawn.geometry import (
    MIDDLE,
    SQUARE,
    Bounds,
    Line,
    Lines,
    Patch,
    curved,
    few,
    length,
)
from beetle_kiosk.creatures.drawn.homes import Home, homes_in, picture_of, refitted
from beetle_kiosk.creatures.drawn.joining import behind, joined, unbury
from beetle_kiosk.creatures.drawn.shapes import Kind, Shape, shape_of
from beetle_kiosk.creatures.drawn.sharing import separate, shared
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.palette import RED, seat_colour
from beetle_kiosk.game.recipe import Recipe, beetle_part
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.sketch import SIDE, Sketch
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.media.hybrids import PieceArt

_KINDS = {"body": Kind.BODY, "head": Kind.HEAD, "eye": Kind.EYE} | dict.fromkeys(
    ("leg", "feeler", "arm", "tail", "tongue", "smile"), Kind.LIMB
)
_HUES = {"nose": CARROT, "smile": COAL, "fang": SNOW, "tongue": Hue.of(RED).lighter}
_TOKEN = Bounds(MIDDLE - 36 - 36j, MIDDLE + 36 + 36j)


class Placed(NamedTuple):
    """One piece's art, and how it goes on the creature."""

    art: Artwork
    by: float = 1
    """How much it is enlarged, about the middle of the picture."""
    move: complex = 0
    pivot: complex | None = None
    """Where it is hinged, from the middle of the picture, if it swings."""
    marks: Artwork | None = None
    """What lies over it."""

    def then(self, by: float, move: complex) -> "Placed":
        pivot = None if self.pivot is None else self.pivot * by + move
        return Placed(self.art, self.by * by, self.move * by + move, pivot, self.marks)


@image_cache(48, 2, lambda placed: 4000)
def laid_out(
    rules: Rules, recipe: Recipe, arts: PieceArt, framed: bool, layered: bool
) -> dict[str, Placed]:
    """Every piece, in painting order. What was drawn stays put, and the art moves to fit it.

    A `framed` creature is then enlarged to fill its picture, and stands at the foot of it. If it
    is `layered`, the marks on a body or head are art of their own, so that a spot costs little.
    """
    layout = _Layout(rules, recipe, arts, layered)
    placed = {piece: layout.place(piece) for piece in layout.homes}
    unbury(layout.order, layout.patches)
    by, move = _framing(Bounds.of(layout.outlines), layout.picture) if framed else (1, 0)
    return {piece: placed[piece].then(by, move) for piece in layout.order}


def _framing(creature: Bounds, picture: Bounds) -> tuple[float, complex]:
    room = picture.grown(-4)
    by = min(2, room.size.real / creature.size.real, room.size.imag / creature.size.imag)
    by = by if by > 1.12 else 1  # At the same size, the seat's sprites serve.
    foot = complex(creature.centre.real, creature.high.imag)
    return by, complex(0, max(room.size.imag, creature.size.imag * by) / 2) - (foot - MIDDLE) * by


class _Layout:
    """A creature while it is being put together, each holder before the pieces that it holds."""

    def __init__(self, rules: Rules, recipe: Recipe, arts: PieceArt, layered: bool) -> None:
        self.rules, self.recipe, self.arts, self.layered = rules, recipe, dict(arts), layered
        self.homes, self.picture = homes_in(rules, arts), picture_of(arts[0][1])
        self.sketches = recipe.sketches_for(rules)
        self.holders = {home.holder for home in self.homes.values()}
        self.parts, self.order = _parts(rules), list(self.arts)
        self.patches: dict[str, Patch] = {}
        self.outlines: list[Line] = []
        self._shared: dict[str, Lines] = {}
        self._boxes: list[Bounds] = []

    def place(self, piece: str) -> Placed:
        home, holds = self._home(piece), piece in self.holders
        if holds and home.holder and self.sketches.keys() & (piece, home.holder):
            behind(self.order, home.holder, piece)  # Some species tuck their heads in.
        if piece in self.sketches:
            return self._drawn(piece, home)
        self.patches[piece] = home.patch
        self.outlines += home.patch.islands
        pivot = None if holds or home.within else home.root - MIDDLE
        return Placed(self.arts[piece], home.by, home.to + MIDDLE * (home.by - 1), pivot)

    def _home(self, piece: str) -> Home:
        home = self.homes[piece]
        if piece in self.sketches and self.parts[piece] == "eye":
            home = home._replace(within=True)  # The style that it hides may stick out.
        if not home.holder or self.patches[home.holder] is (was := self.homes[home.holder].patch):
            return home
        return refitted(home, was, self.patches[home.holder], self.picture, piece in self.holders)

    def _drawn(self, piece: str, home: Home) -> Placed:
        holds, part = piece in self.holders or not home.holder, self.parts[piece]
        # Only a drawn piece will do in place of its holder: an outline may never be won.
        others = (each for each in self.patches if each in self.holders and each in self.sketches)
        bases = tuple(self.patches[each] for each in (home.holder, *others)) if home.holder else ()
        shape = shape_of(self._own_lines(piece, home), _kind(part, holds), self.picture)
        hues, layered = _hues(self.rules.art, self.recipe.number, part), self.layered and holds
        placed, stalks = _fixed(shape, bases, hues, holds, layered, piece, self.picture)
        self.outlines += (*shape.patch.islands, *stalks)
        self.patches[piece] = _filled(shape.forms) if holds else shape.patch
        if stalks and home.holder:
            behind(self.order, piece, home.holder)
        return placed._replace(pivot=None) if holds or (home.within and not stalks) else placed

    def _own_lines(self, piece: str, home: Home) -> Lines:
        """Its share of its sketch, which is sent home if it is right on top of an earlier one."""
        if piece not in self._shared:
            sketch = self.sketches[piece]
            lines, box = _lines(sketch, self.picture)
            if any(abs(box.low - old.low) + abs(box.high - old.high) < 13 for old in self._boxes):
                move = home.patch.bounds.centre - box.centre
                lines = _brought_in(self.picture, *(tuple(p + move for p in e) for e in lines))
            self._boxes.append(box)
            if home.holder and len(sketch.pieces) > 1:
                ready = (each for each in sketch.pieces if self.homes[each].holder in self.patches)
                homes = tuple((each, self._home(each)) for each in ready)
                self._shared |= _shares(lines, homes, self.patches[home.holder], self.picture)
            self._shared.setdefault(piece, lines)
        return self._shared[piece]


@image_cache(120, 1, lambda made: 3000)
def _fixed(
    shape: Shape,
    bases: tuple[Patch, ...],
    hues: tuple[Hue, Hue],
    holds: bool,
    layered: bool,
    piece: str,
    picture: Bounds,
) -> tuple[Placed, Lines]:
    """A drawn piece's art, and any stalks that fix it to the bases."""
    (stalks, root), heart = joined(shape, bases), (bases or shape.forms or [shape.patch])[0].heart
    backwards = tuple(abs(tube[0] - heart[0]) > abs(tube[-1] - heart[0]) for tube in shape.tubes)
    points = () if holds else few(shape.patch.edge, 20)
    lies_on = sum(point in bases[0] for point in points) > 0.7 * len(points)
    if lies_on and hues[1] is GILT and shape.kind is not Kind.EYE:
        hues = hues[::-1]  # Or it would be lost on its own colour.
    made, marks = Engraving(shape, stalks, backwards, *hues), None
    if layered and shape.marks:
        marks = _art(replace(made, layer=True), piece, picture)
        made = replace(made, shape=replace(shape, marks=()))
    return Placed(_art(made, piece, picture), pivot=root - MIDDLE, marks=marks), stalks


def token_art(rules: Rules, recipe: Recipe, sketch: Sketch, piece: str) -> Artwork:
    """A sketch by itself, at the size of a token, for a creature that has no picture."""
    (lines, _), part = _lines(sketch, Bounds(0, 2 * MIDDLE)), _parts(rules)[piece]
    if len(sketch.pieces) > 1:
        each = separate(lines, part == "eye")
        lines = each[sketch.pieces.index(piece) % len(each)]
    box = Bounds.of(lines)
    by = _TOKEN.longer / max(box.longer, 25)
    lines = tuple(tuple(MIDDLE + (point - box.centre) * by for point in line) for line in lines)
    shape = shape_of(lines, _kind(part, False), _TOKEN.grown(9))
    hues = _hues(rules.art, recipe.number, part)
    engraving = Engraving(shape, (), (False,) * len(shape.tubes), *hues)
    return _art(engraving, piece, shape.patch.bounds.grown(4))


@image_cache(120, 2, lambda art: 10_000)
def _art(engraving: Engraving, piece: str, picture: Bounds) -> Artwork:
    """The same engraving is the same art, so its sprites outlast strokes on other pieces."""
    shape = engraving.shape
    slot = shape.forms[0].heart[0] if shape.forms else shape.tubes[0][len(shape.tubes[0]) // 2]
    return Artwork(engraving, picture.view, {piece: (slot.real, slot.imag)}, built_in=True)


def _filled(forms: tuple[Patch, ...]) -> Patch:
    return forms[0] if len(forms) == 1 else Patch(tuple(form.edge for form in forms))


@image_cache(24, 1, lambda shares: 30_000)
def _shares(
    lines: Lines, homes: tuple[tuple[str, Home], ...], holder: Patch, picture: Bounds
) -> dict[str, Lines]:
    shares = shared(lines, dict(homes), holder)
    return {piece: _brought_in(picture, *own) for piece, own in shares.items()}


def _parts(rules: Rules) -> dict[str, str]:
    return {piece: beetle_part(part.name) for part in rules.parts for piece in part.pieces}


def _kind(part: str, holds: bool) -> Kind:
    kind = _KINDS.get(part, Kind.OTHER)
    return Kind.BODY if holds and kind in (Kind.LIMB, Kind.OTHER) else kind


@cache
def _hues(art: str | None, seat: int, part: str) -> tuple[Hue, Hue]:
    """A piece's colour, and that of its marks."""
    own = Hue.of(seat_colour(seat))
    if art == "snowman" and part in ("body", "head"):
        return SNOW, own
    if part in _HUES:
        return _HUES[part], own
    return {"head": own.lighter, "wing": own.lighter.lighter}.get(part, own), GILT


@image_cache(120, 3, lambda made: 50 * sum(map(len, made[0])))
def _lines(sketch: Sketch, picture: Bounds) -> tuple[Lines, Bounds]:
    """A sketch's strokes as curves, and their bounds. A long scribble has fewer points."""
    strokes = [tuple(complex(*xy) * SQUARE / SIDE for xy in each) for each in sketch.strokes]
    step = 2.5 * ceil(sum(map(length, strokes)) / 1500 + 1e-9)  # In steps, for the caches.
    lines = _brought_in(picture, *(curved(stroke, step) for stroke in strokes))
    return lines, Bounds.of(lines)


def _brought_in(picture: Bounds, *lines: Line) -> Lines:
    return tuple(_squeezed(line, picture) for line in lines)


def _squeezed(line: Line, picture: Bounds) -> Line:
    """A line that goes off the picture is squeezed on to it, to no less than half its size."""
    room, box = picture.grown(-7), Bounds.of([line])
    seen = Bounds(room.clamp(box.low), room.clamp(box.high))
    if seen == box:
        return line
    half = complex(*map(max, seen.view[2:], (side / 2 for side in box.view[2:]))) / 2
    centre = seen.centre + room.way_in(Bounds(seen.centre - half, seen.centre + half))
    return tuple(room.clamp(box.onto(Bounds(centre - half, centre + half), p)) for p in line)

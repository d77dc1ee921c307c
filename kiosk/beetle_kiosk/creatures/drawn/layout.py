"""Put a creature together from what is drawn and what is not, so that every piece is joined on."""

from collections.abc import Iterator
from typing import NamedTuple

from beetle_kiosk.creatures.drawn.engraving import CARROT, COAL, GILT, SNOW, Engraving, Hue
from beetle_kiosk.creatures.drawn.geometry import (
    MIDDLE,
    SQUARE,
    Bounds,
    Line,
    Patch,
    closest,
    curved,
    few,
    length,
    mean,
    nearest,
    unit,
)
from beetle_kiosk.creatures.drawn.homes import Home, homes_in, picture_of, refitted
from beetle_kiosk.creatures.drawn.shapes import Kind, Shape, shape_of
from beetle_kiosk.creatures.drawn.sharing import Lines, separate, shared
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


@image_cache(48, 2, lambda placed: 30_000)
def laid_out(rules: Rules, recipe: Recipe, arts: PieceArt) -> dict[str, Placed]:
    """Every piece, in painting order. What was drawn stays put, and the art moves to fit it."""
    woodcuts, before, picture = dict(arts), homes_in(rules, arts), picture_of(arts[0][1])
    sketches = recipe.sketches_for(rules)
    holders = {home.holder for home in before.values()}
    patches: dict[str, Patch] = {}
    lines: dict[str, Lines] = {}
    boxes: list[Bounds] = []
    placed, strays = {}, set()

    def home_of(piece: str) -> Home:
        home = before[piece]
        if not home.holder or patches[home.holder] is (was := before[home.holder].patch):
            return home
        return refitted(home, was, patches[home.holder], picture, piece in holders)

    for piece in before:
        home = home_of(piece)
        holder = patches[home.holder] if home.holder else None
        swings = holder is not None and piece not in holders
        if piece not in sketches:
            patches[piece], move = home.patch, home.to + MIDDLE * (home.by - 1)
            pivot = home.root - MIDDLE if swings and not home.within else None
            placed[piece] = Placed(woodcuts[piece], home.by, move, pivot)
            continue
        if piece not in lines:
            sketch = sketches[piece]
            alike = (each for each in sketch.pieces if before[each].holder in patches)
            homes = {each: home_of(each) for each in alike}
            drawn = _lines(sketch, picture)
            lines |= shared(drawn, homes, holder) if holder and len(homes) > 1 else {piece: drawn}
        own = _uncovered(lines[piece], boxes, home, picture)
        kind = _kind(rules, piece, piece in holders)
        shape = shape_of(own, kind, picture)
        others = [patches[each] for each in patches if each in holders and each in sketches]
        stalks, roots = _joined(shape, holder, others)
        solid = Patch(tuple(form.edge for form in shape.forms))
        patches[piece] = solid if piece in holders else shape.patch
        heart = (holder or shape.patch).heart[0]
        backwards = tuple(abs(tube[0] - heart) > abs(tube[-1] - heart) for tube in shape.tubes)
        hue, trim = _hues(rules, recipe, piece)
        if (
            holder
            and kind in (Kind.LIMB, Kind.OTHER)
            and trim is GILT
            and _share_in(shape.patch, holder) > 0.7
        ):
            hue, trim = trim, hue  # It lies on its own colour.
        art = _art(Engraving(shape, stalks, backwards, hue, trim), piece, picture)
        still = not swings or (home.within and not stalks)
        placed[piece] = Placed(art, pivot=None if still else mean(roots) - MIDDLE)
        strays |= {piece} if stalks and home.holder else set()
    order = list(woodcuts)
    for piece in (each for each in before if each in strays):  # A stalk comes from behind.
        behind = min(order.index(piece), order.index(before[piece].holder or piece))
        order.insert(behind, order.pop(order.index(piece)))
    return {piece: placed[piece] for piece in _unburied(order, patches)}


def token_art(rules: Rules, recipe: Recipe, sketch: Sketch, piece: str) -> Artwork:
    """A sketch by itself, at the size of a token, for a creature that has no picture."""
    lines = _lines(sketch, Bounds(0, 2 * MIDDLE))
    if len(sketch.pieces) > 1:
        each = separate(lines, 4)
        lines = each[sketch.pieces.index(piece) % len(each)]
    box = Bounds.of(lines)
    by = _TOKEN.longer / max(box.longer, 25)
    lines = tuple(tuple(MIDDLE + (point - box.centre) * by for point in line) for line in lines)
    shape = shape_of(lines, _kind(rules, piece, False), _TOKEN.grown(9))
    engraving = Engraving(shape, (), (False,) * len(shape.tubes), *_hues(rules, recipe, piece))
    return _art(engraving, piece, shape.patch.bounds.grown(4))


@image_cache(120, 6, lambda art: 40_000)
def _art(engraving: Engraving, piece: str, picture: Bounds) -> Artwork:
    """The same engraving is the same art, so its sprites outlast strokes on other pieces."""
    return Artwork(engraving, picture.view, {piece: None}, built_in=True)


def _part(rules: Rules, piece: str) -> str:
    return beetle_part(next(part.name for part in rules.parts if piece in part.pieces))


def _kind(rules: Rules, piece: str, holds: bool) -> Kind:
    return (
        _KINDS.get(part, Kind.OTHER)
        if (part := _part(rules, piece)) in ("body", "head") or not holds
        else Kind.BODY
    )


def _hues(rules: Rules, recipe: Recipe, piece: str) -> tuple[Hue, Hue]:
    """A piece's colour, and that of its marks."""
    own, part = Hue.of(seat_colour(recipe.number)), _part(rules, piece)
    if rules.art == "snowman" and part in ("body", "head"):
        return SNOW, own
    if part in _HUES:
        return _HUES[part], own
    return {"head": own.lighter, "wing": own.lighter.lighter}.get(part, own), GILT


@image_cache(120, 3, lambda lines: 50 * sum(map(len, lines)))
def _lines(sketch: Sketch, picture: Bounds) -> Lines:
    """A sketch's strokes as curves. A long scribble has its points further apart."""
    strokes = [tuple(complex(*xy) * SQUARE / SIDE for xy in each) for each in sketch.strokes]
    step = max(3, sum(map(length, strokes)) / 500)
    return tuple(_brought_in(curved(stroke, step), picture) for stroke in strokes)


def _brought_in(line: Line, picture: Bounds) -> Line:
    """A line that goes off the picture is squeezed on to it, to no less than half its size."""
    room, box = picture.grown(-7), Bounds.of([line])
    seen = Bounds(room.clamp(box.low), room.clamp(box.high))
    if seen == box:
        return line
    half = (
        complex(max(seen.size.real, box.size.real / 2), max(seen.size.imag, box.size.imag / 2)) / 2
    )
    centre = seen.centre + room.way_in(Bounds(seen.centre - half, seen.centre + half))
    return tuple(room.clamp(box.onto(Bounds(centre - half, centre + half), p)) for p in line)


def _uncovered(lines: Lines, boxes: list[Bounds], home: Home, picture: Bounds) -> Lines:
    """The lines, sent home if they are right on top of an earlier piece's. Notes their box."""
    box, move = Bounds.of(lines), 0j
    if any(abs(box.low - each.low) + abs(box.high - each.high) < 13 for each in boxes):
        move = home.patch.bounds.centre - box.centre
    boxes.append(box)
    return tuple(_brought_in(tuple(point + move for point in line), picture) for line in lines)


def _joined(shape: Shape, holder: Patch | None, others: list[Patch]) -> tuple[Lines, list[complex]]:
    """A stalk for each island that touches nothing, and the places where the piece is held."""
    spine = [*shape.tubes, *(form.edge for form in shape.forms)]
    loose, held, roots, stalks = [], [], [], []
    for island in shape.patch.islands:
        ground = Patch((island,))
        own = (
            spine
            if len(shape.patch.islands) == 1
            else [s for s in spine if ground.bounds.grown(2).clamp(s[0]) == s[0]]
        )
        points = tuple(point for line in own for point in line) or island
        bases = (holder, *others) if holder else ()
        base = next(
            (
                b
                for b in bases
                if any(p in b for p in few(points, 60) + points[-1:]) or b.heart[0] in ground
            ),
            None,
        )
        if base:
            roots.append(closest(points, base.edge)[0])
        if base or not (holder or held):
            held.append(points)
        else:
            loose.append(points)
    middle = holder.heart[0] if holder else held[0][0]
    for points in sorted(loose, key=lambda each: abs(nearest(each, middle) - middle)):
        start, end = min(_reaches(points, holder, held), key=lambda two: abs(two[0] - two[1]))
        if holder and end in holder.edge:
            roots.append(end)
            end += unit(holder.heart[0] - end) * 5
        bow = (start + end) / 2 + (start - end) * (0.08j if start.real < middle.real else -0.08j)
        stalks.append(curved((end, bow, start), 4))
        held.append(points)
    return tuple(stalks), roots


def _reaches(
    points: Line, holder: Patch | None, held: list[Line]
) -> Iterator[tuple[complex, complex]]:
    """The short ways from a loose island to the holder, and to the islands that are joined on."""
    if holder:
        yield closest(points, holder.edge)
    if held:
        yield closest(points, tuple(point for each in held for point in each))


def _share_in(patch: Patch, other: Patch) -> float:
    points = few(patch.edge, 20)
    return sum(point in other for point in points) / len(points)


def _unburied(order: list[str], patches: dict[str, Patch]) -> list[str]:
    """The painting order, with each piece that larger ones would hide brought in front of them."""
    for piece in sorted(order, key=lambda each: -patches[each].area):
        patch, at = patches[piece], order.index(piece)
        points = few(patch.edge, 20)
        larger = (each for each in order[at + 1 :] if patches[each].area > patch.area)
        hidden = {each: {p for p in points if p in patches[each]} for each in larger}
        if len(set().union(*hidden.values())) > (0.2 if piece.startswith("eye") else 0.65) * len(
            points
        ):
            last = [each for each in hidden if hidden[each]][-1]
            order.insert(order.index(last), order.pop(at))
    return order

"""Keep a creature in one piece and in view: stalks for what strayed, and nothing buried."""

from collections.abc import Mapping, Sequence

from beetle_kiosk.creatures.drawn.geometry import (
    Line,
    Lines,
    Patch,
    closest,
    curved,
    few,
    mean,
    nearest,
    unit,
)
from beetle_kiosk.creatures.drawn.shapes import Shape

_HIDDEN, _EYE_HIDDEN = 0.65, 0.2
"""How much of a piece larger ones may cover."""


def joined(shape: Shape, bases: Sequence[Patch]) -> tuple[Lines, complex]:
    """A stalk for each island that touches no base, and the place where the piece is held.

    Stalks go to the first base, or to a nearer island. With no base, the largest island is one.
    """
    held: Line = ()
    loose, roots, stalks = [], [], []
    for island in (Patch((each,)) for each in shape.patch.islands):
        points = _spine(shape, island)
        tried = (*few(points, 60), points[-1])
        met = (b for b in bases if b.heart[0] in island or any(point in b for point in tried))
        if base := next(met, None):
            roots.append(closest(points, base.edge)[0])
        if base or not (bases or held):
            held += points
        else:
            loose.append(points)
    middle, edge = (bases[0].heart[0], bases[0].edge) if bases else (mean(held), ())
    for points in sorted(loose, key=lambda each: abs(nearest(each, middle) - middle)):
        ways = (closest(points, each) for each in (edge, held) if each)
        tip, root = min(ways, key=lambda way: abs(way[0] - way[1]))
        if root in edge:
            roots.append(root)
            root += unit(middle - root) * 5
        bow = (tip - root) * (0.08j if tip.real < middle.real else -0.08j)
        stalks.append(curved((root, (tip + root) / 2 + bow, tip), 3))
        held += points
    return tuple(stalks), mean(roots or [middle])


def _spine(shape: Shape, island: Patch) -> Line:
    """The points that are well within an island's ink, where a stalk can take hold."""
    lines = (*shape.tubes, *(form.edge for form in shape.forms))
    alone = len(shape.patch.islands) == 1
    own = (line for line in lines if alone or any(point in island for point in few(line, 6)))
    return tuple(point for line in own for point in line) or island.edge


def behind(order: list[str], piece: str, other: str) -> None:
    """Change the painting order, if need be, so that the piece is behind the other."""
    order.insert(min(order.index(piece), order.index(other)), order.pop(order.index(piece)))


def unbury(order: list[str], patches: Mapping[str, Patch]) -> None:
    """Bring each piece that larger ones would hide in front of them."""
    for piece in sorted(order, key=lambda each: -patches[each].area):
        patch, at = patches[piece], order.index(piece)
        points = few(patch.edge, 20)
        near = (each for each in order[at + 1 :] if patches[each].bounds.meets(patch.bounds))
        larger = (each for each in near if patches[each].area > patch.area)
        hidden = {each: {p for p in points if p in patches[each]} for each in larger}
        most = _EYE_HIDDEN if piece.partition("-")[0] == "eye" else _HIDDEN
        if len(set().union(*hidden.values())) > most * len(points):
            last = [each for each in hidden if hidden[each]][-1]
            order.insert(order.index(last), order.pop(at))

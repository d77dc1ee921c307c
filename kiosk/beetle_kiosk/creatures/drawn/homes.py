"""Where each piece belongs in the art, and where that is once the body or head has been drawn."""

from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

from beetle_kiosk.creatures.drawn.geometry import (
    MIDDLE,
    SQUARE,
    Bounds,
    Patch,
    closest,
    mean,
    nearest,
    traced,
)
from beetle_kiosk.creatures.rig import anchor_pieces
from beetle_kiosk.creatures.sprite import above
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.media.hybrids import PieceArt

_STEP = 1.22
"""Art is resized in steps, so that most drawings only move it, and a hall shares the rest."""
_SMALLEST = -3


class Home(NamedTuple):
    """A piece's place on the creature."""

    patch: Patch
    holder: str | None
    """The piece that it is fixed to. The trunk has none."""
    root: complex
    """Where it is fixed."""
    within: bool
    """Whether it lies on its holder, as an eye does, or sticks out from it."""
    by: float = 1
    to: complex = 0
    """A scale and then a move, which take its art here."""


def picture_of(art: Artwork) -> Bounds:
    half = complex(*art.view[2:]) * SQUARE / max(art.view[2:]) / 2
    return Bounds(MIDDLE - half, MIDDLE + half)


@image_cache(32, 1, lambda homes: 20_000)
def homes_in(rules: Rules, arts: PieceArt) -> dict[str, Home]:
    """Each piece's home in the art as it is, with every holder before what it holds."""
    patches = {piece: _patch(art, piece) for piece, art in arts}
    anchors = anchor_pieces(rules, {piece: patch.area for piece, patch in patches.items()})
    anchors.sort(key=lambda piece: piece != "body")
    needs = {piece: part.needs for part in rules.parts for piece in part.pieces}
    homes = {anchors[0]: Home(patches[anchors[0]], None, MIDDLE, False)}
    for piece in (*anchors, *patches):
        if piece in homes:
            continue
        edge = patches[piece].edge
        shared = {
            other: [point for point in edge if point in patches[other]]
            for other in reversed(anchors)
            if other in homes
        }
        holder = max(shared, key=lambda o: (len(shared[o]) + 0.1) * (1 + (o in needs[piece])))
        root = mean(shared[holder] or closest(edge, patches[holder].edge))
        within = piece not in anchors and len(shared[holder]) > 0.62 * len(edge)
        homes[piece] = Home(patches[piece], holder, root, within)
    return homes


def refitted(home: Home, was: Patch, now: Patch, picture: Bounds, holds: bool) -> Home:
    """The home on a holder that has changed: at the same place on it, and still in the picture."""
    old, new = was.bounds, now.bounds
    across, down = new.size.real / old.size.real, new.size.imag / old.size.imag
    if home.within:
        root, (heart, radius) = old.onto(new, home.root), now.heart
        by = min(across, down, 1.25 * radius / was.heart[1], 1.6)
        for _ in range(4):
            depth = abs(nearest(now.edge, root) - root) * (root in now)
            if depth < 0.6 * by * abs(nearest(was.edge, home.root) - home.root):
                root += (heart - root) / 4
    else:
        edge = nearest(was.edge, home.root)
        by = max(0.72, min(1.05, sqrt(sqrt(across * down))))
        root = nearest(now.edge, old.onto(new, edge))
        root += (home.root - edge) * by * (0.2 if holds else 0.8)
    # A head leaves room for its feelers.
    room = picture.grown(-14 if holds else -1)
    for step in range(max(_SMALLEST, round(log(by, _STEP))), _SMALLEST - 1, -1):
        by = _STEP**step
        to = root - home.root * by
        box = home.patch.bounds
        nudge = room.way_in(Bounds(box.low * by + to, box.high * by + to))
        if abs(nudge) < 7:
            break
    to += nudge
    return home._replace(patch=home.patch.moved(by, to), root=root + nudge, by=by, to=to)


@lru_cache(maxsize=400)
def _patch(art: Artwork, piece: str) -> Patch:
    """The ground that a piece of art covers, from a rough look at it."""
    left, top, wide, high = art.bounds(piece)
    scale, zoom = SQUARE / max(art.view[2:]), 0.8
    size = round(wide * scale * zoom) + 1, round(high * scale * zoom) + 1
    view = left, top, size[0] / scale / zoom, size[1] / scale / zoom
    mask = above(art.draw([piece], view, size, bare=True).getchannel("A"), 20)
    corner = picture_of(art).low + complex(left - art.view[0], top - art.view[1]) * scale
    box = tuple(corner + complex(size[0] * x, size[1] * y) / zoom for x, y in _CORNERS)
    return Patch(traced(mask, corner, zoom) or (box,))


_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))

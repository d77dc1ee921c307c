"""Find a creature's joints from its picture alone, so that a user's drawing needs no marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from PIL import Image, ImageChops

from beetle_kiosk.creatures.sprite import Sprite, amount
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.game.rules import Rules

_BURIED = 0.6
"""A piece that overlaps by more than this, as an eye does, stays still."""
_STEP, _WAVE = 12, 7
"""How many degrees a leg swings each way, and any other piece."""
_REACH = 150


class Joint(NamedTuple):
    """Where a piece is hinged, and how it swings."""

    pivot: Point
    swing: float
    """Degrees clockwise at the top of the swing."""
    lag: float
    """How far behind the legs it swings, as a share of a stride."""


@dataclass(frozen=True)
class Rig:
    """How one creature's pieces are fixed together."""

    joints: dict[str, Joint]
    holders: dict[str, str]
    """The piece that each is fixed to."""
    trunk: str
    """The largest of those that hold others."""
    facing: int | None
    """Degrees clockwise from up, for one that is seen from above. Others stay upright."""


def anchor_pieces(rules: Rules, areas: Mapping[str, float]) -> list[str]:
    """The pieces that hold others, largest first."""
    needed = {"body", "head", *(name for part in rules.parts for name in part.needs)}
    anchors = [piece for part in rules.parts if part.name in needed for piece in part.pieces]
    return sorted(anchors or [max(areas, key=areas.__getitem__)], key=lambda each: -areas[each])


def find_rig(rules: Rules, sprites: dict[str, Sprite], known: Mapping[str, Point] = {}) -> Rig:
    """Unless it is `known`, a joint is the middle of a piece's greatest overlap with an anchor."""
    shapes = {piece: sprite.ink.getchannel("A") for piece, sprite in sprites.items()}
    areas = {piece: amount(shape) for piece, shape in shapes.items()}
    anchors = anchor_pieces(rules, areas)
    holders, pivots = {}, {}
    for piece, sprite in sprites.items():
        others = anchors[: anchors.index(piece)] if piece in anchors else anchors
        overlaps = {
            other: ImageChops.darker(shapes[piece], _seen(shapes[other], sprites[other], sprite))
            for other in others
        }
        holder = max(overlaps, key=lambda other: amount(overlaps[other]), default=None)
        if holder and (shared := amount(overlaps[holder])):
            holders[piece] = holder
            if piece not in anchors and shared < _BURIED * areas[piece]:
                pivots[piece] = _centre(overlaps[holder], sprite.box)
    legs = [piece for part in rules.parts if part.name == "leg" for piece in part.pieces]
    body, *rest = sorted(anchors, key=lambda each: each != "body")  # A drawn head may be larger.
    middle = sprites[body].box.centre
    joints = _gait({**pivots, **known}, legs, middle[0])
    for piece in known:  # A very long piece would sweep across the whole picture.
        reach = dist(known[piece], sprites[piece].box.centre) + max(sprites[piece].box.size) / 2
        share = min(1, _REACH * sprites[piece].scale / reach)
        joints[piece] = joints[piece]._replace(swing=joints[piece].swing * share)
    crawls = len(legs) >= 4 and len(anchors) > 1
    facing = _facing(middle, sprites[rest[0]].box.centre) if crawls else None
    return Rig(joints, holders, anchors[0], facing)


def _gait(pivots: dict[str, Point], legs: list[str], midline: float) -> dict[str, Joint]:
    """Each piece's joint. Legs go in alternate threes, and other pairs wave in mirror image."""
    joints = {
        piece: Joint(pivot, _WAVE if pivot[0] < midline else -_WAVE, 0.25)
        for piece, pivot in pivots.items()
    }
    for left in (True, False):
        side = [leg for leg in legs if leg in pivots and (pivots[leg][0] < midline) == left]
        step = _STEP * min(1, 3 / max(1, len(side))) ** 2  # A spider's legs are close together.
        for row, leg in enumerate(sorted(side, key=lambda each: pivots[each][::-1])):
            joints[leg] = Joint(pivots[leg], -step if row % 2 else step, 0)
    return joints


def _facing(body: Point, head: Point) -> int | None:
    """Degrees from up that a creature faces. None if its head is to a side, as in a side view."""
    across, down = head[0] - body[0], head[1] - body[1]
    return None if abs(across) * 4 >= abs(down) else 180 * (down > 0)


def _seen(shape: Image.Image, of: Sprite, through: Sprite) -> Image.Image:
    return shape.crop(through.box.moved(-of.box.x, -of.box.y).corners)


def _centre(shape: Image.Image, box: Box) -> Point:
    def mean(size: tuple[int, int]) -> float:
        weights = memoryview(shape.convert("F").resize(size, Image.Resampling.BOX).tobytes())
        line = weights.cast("f")
        return sum((at + 0.5) * weight for at, weight in enumerate(line)) / sum(line)

    return box.x + mean((box.w, 1)), box.y + mean((1, box.h))

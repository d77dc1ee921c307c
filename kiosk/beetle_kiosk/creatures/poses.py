"""A creature alive: walking if it is whole, and hopping on what it has if it is not."""

from dataclasses import dataclass
from math import ceil, pi, sin, tau

from PIL import Image

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.rig import Joint, Rig, find_rig
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import deflated, image_bytes, pooled
from beetle_kiosk.drawing.canvas import Point, finish
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.game.recipe import Looks, Recipe, discovered, recipe_of
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.media.art import artwork

POSES = 12
STRIDE = 0.6
"""How many seconds the poses take to come round, and one hop."""
HOP = 0.08
"""How high it hops, as a share of its height."""

_ROCK = 4
_TURN = 5
"""Headings are rounded to this many degrees."""


@dataclass(frozen=True, eq=False)
class _Puppet:
    """A creature's pieces with their joints, ready to be posed."""

    layers: list[tuple[Image.Image, Box, Joint | None]]
    size: Size
    medium: Medium
    rig: Rig | None
    rocks: bool


def show_alive(
    region: Region,
    box: Box,
    rules: Rules,
    creature: Creature,
    looks: Looks,
    seconds: float,
    heading: float | None = None,
) -> None:
    """Lay the creature over the tiles, as large as its portrait in that box would be.

    It walks or hops on the spot: move the box to make it travel. `heading` is in degrees
    clockwise from up. Without one, it faces as it was drawn.
    """
    if all(side > 0 for side in box.size):
        image, (x, y) = pose(rules, creature, looks, box.size, region.medium, seconds, heading)
        lift = 0 if creature == rules.whole else HOP * box.h * abs(sin(pi * seconds / STRIDE))
        region.show(image, box.x + x, box.y + y - round(lift))


def pose(
    rules: Rules,
    creature: Creature,
    looks: Looks,
    size: Size,
    medium: Medium,
    seconds: float,
    heading: float | None = None,
) -> tuple[Image.Image, tuple[int, int]]:
    """A shared RGBA image, and where its corner lies from that of the creature's box."""
    # E-paper draws one pose, once, into a tile, and has no memory to spare for more.
    strung, posed = (_cached_puppet, _cached_pose) if medium.colour else (_puppet, _pose)
    puppet = strung(rules, creature, discovered(rules, recipe_of(looks), creature), size, medium)
    step = int(seconds / STRIDE * POSES + 1e-6) % POSES
    facing = puppet.rig.facing if puppet.rig else None
    turn = 0 if heading is None or facing is None else round((heading - facing) / _TURN) * _TURN
    return posed(puppet, step, turn % 360)


def walks(rules: Rules) -> bool:
    """Whether it has legs to travel on. Any other creature should wiggle in place."""
    return any(part.name == "leg" for part in rules.parts) and artwork(rules, 0) is not None


def prewarm_poses(rules: Rules, looks: Looks, size: Size, medium: Medium) -> None:
    """Cache every pose of a finished creature's walk."""
    for step in range(POSES):
        pose(rules, rules.whole, looks, size, medium, step * STRIDE / POSES)


def _puppet(
    rules: Rules, creature: Creature, recipe: Recipe, size: Size, medium: Medium
) -> _Puppet:
    """The puppet of a creature's won pieces, with dots for any body or head that they need."""
    made = figure(rules, recipe, size, medium, framed=True)
    if made.labels:
        tokens = portrait(rules, creature, recipe, size, medium)
        return _Puppet([(tokens, Box(0, 0, *size), None)], size, medium, None, True)
    rig = find_rig(rules, made.sprites, made.pivots)
    owned = rules.owned(creature)
    shown = owned | {rig.holders.get(piece, piece) for piece in owned} or {rig.trunk}
    layers = [
        (each.ink if piece in owned else each.dotted, each.box, rig.joints.get(piece))
        for piece, sprite in made.sprites.items()
        for each in (sprite.layers if piece in owned else [sprite] * (piece in shown))
    ]
    return _Puppet(layers, size, medium, rig, creature != rules.whole or not walks(rules))


def _pose(puppet: _Puppet, step: int, turn: int) -> tuple[Image.Image, tuple[int, int]]:
    # Half a step on, since a piece that was not turned at all would be sharper, and twinkle.
    (wide, high), phase = puppet.size, (step + 0.5) / POSES
    room = Box(0, 0, wide, high).inset(-ceil(max(wide, high) * 0.14))
    image = Image.new("RGBA", room.size)
    for ink, box, joint in puppet.layers:
        if joint:
            swing = joint.swing * sin(tau * (phase - joint.lag))
            ink, (x, y) = _rotated(ink, (box.x, box.y), joint.pivot, swing)
        else:
            x, y = box.x, box.y
        image.alpha_composite(ink, (x - room.x, y - room.y))
    rock = _ROCK * sin(tau * phase) * puppet.rocks
    image, corner = _rotated(image, (room.x, room.y), (wide / 2, high * 0.9), rock)
    image, corner = _rotated(image, corner, (wide / 2, high / 2), turn)
    return deflated(finish(image, puppet.medium.smooth)), corner


_cached_puppet = pooled(_puppet, lambda made: 0)  # Its layers are counted as pieces.
_cached_pose = pooled(_pose, lambda posed: image_bytes(posed[0]))


def _rotated(
    image: Image.Image, corner: tuple[int, int], pivot: Point, degrees: float
) -> tuple[Image.Image, tuple[int, int]]:
    """The image turned clockwise about the pivot and trimmed, with its new corner."""
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    if not degrees:
        return image.crop((left, top, right, bottom)), (corner[0] + left, corner[1] + top)
    spin = complex(sin(tau * (degrees / 360 + 0.25)), sin(tau * degrees / 360))
    centre = complex(*pivot) - complex(*corner)
    ends = [centre + (complex(x, y) - centre) * spin for x in (left, right) for y in (top, bottom)]
    x, y = int(min(p.real for p in ends)) - 1, int(min(p.imag for p in ends)) - 1
    size = ceil(max(p.real for p in ends)) - x + 1, ceil(max(p.imag for p in ends)) - y + 1
    start = centre + (complex(x, y) - centre) / spin
    matrix = spin.real, spin.imag, start.real, -spin.imag, spin.real, start.imag
    turned = image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return _rotated(turned, (corner[0] + x, corner[1] + y), pivot, 0)

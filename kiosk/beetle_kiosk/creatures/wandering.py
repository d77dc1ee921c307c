"""Creatures that stroll round the edges of a screen while it waits for players."""

from collections.abc import Sequence
from functools import partial

from beetle_kiosk.creatures.poses import STRIDE, show_alive
from beetle_kiosk.creatures.showing import SHAPE
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.game.collected import Collected

WANDER = 50 * STRIDE
"""The seconds in which they all come round again: the scene's loop."""

_EDGES = (0, 90, 270, 0, 180, 180)
"""The way that each walks, in degrees clockwise from along the top."""
_STARTS = (0.1, 0.3, 0.55, 0.6, 0.2, 0.7)


def show_wanderers(region: Region, beetles: Sequence[Collected]) -> None:
    """Walk the first few clockwise round the edges, clear of the middle. A still has none."""
    if region.moves:
        for beetle, edge, start in zip(beetles, _EDGES, _STARTS, strict=False):
            region.animate(0, WANDER, partial(_stroll, beetle, edge, start))


def _stroll(beetle: Collected, edge: int, start: float, region: Region, progress: float) -> None:
    """Show one creature part of the way from beyond one corner to beyond the next."""
    high, (across, down) = 62 * region.unit, region.box.size
    length = down if edge % 180 else across
    along, inset = (progress + start) % 1 * (length + 2 * high) - high, high * 0.36
    x, y = {
        0: (along, inset),
        90: (across - inset, along),
        180: (across - along, down - inset),
        270: (inset, down - along),
    }[edge]
    box, seconds = Box.around(x, y, high * SHAPE, high), (progress + start / 7) * WANDER
    show_alive(region, box, beetle.rules, beetle.rules.whole, beetle.recipe, seconds, edge + 90)

"""A view's animation as keyframes, each a list of tiles and of what lies over them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, floor
from time import perf_counter

from beetle_hardware.protocols import InkArea
from beetle_kiosk.drawing.cache import giving_way
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.region import PlacedSprite, Region, Target
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.browser.display_lists import Asset, AssetStore
from beetle_kiosk.screens.view import View

log = logging.getLogger(__name__)

RATE = 30
MOST_LOOP_FRAMES = 360
SLICE = 0.02
"""After drawing for this many seconds, what is ready is sent, and other pages get their turn."""

Placed = tuple[object, ...]
"""An asset's name, x, y and turn, and perhaps its opacity and the box to clip it to."""


@dataclass
class Batch:
    """Some of a view's keyframes, with the assets that they use."""

    frames: list[tuple[float, list[Placed] | None, list[Placed]]] = field(default_factory=list)
    """The age, the tiles unless they are those of the frame before, and the overlays."""
    assets: dict[Asset, None] = field(default_factory=dict)
    targets: Sequence[Target] = ()
    ink_areas: Sequence[InkArea] = ()


def timing(view: View) -> tuple[float, float]:
    """The seconds of its motion, and of the loop after that."""
    return picture.motion(view.scene), picture.loop(view.scene)


def batches(store: AssetStore, view: View, screen: Look, age: float | None) -> Iterator[Batch]:
    """Every frame from that age on or, with none, the still. A fault gives the scene in words."""
    look = view.look(screen)
    try:
        yield from _sample(store, view, look, [None] if age is None else _ages(*timing(view), age))
    except Exception:
        log.exception("A scene could not be drawn")
        yield from _sample(store, view.in_words(), look, [None])


def prewarm(
    store: AssetStore, view: View, screen: Look, wanted_elsewhere: Callable[[], bool]
) -> Iterator[None]:
    """Make what the next scene could need, a piece at a time."""
    region = None
    while not region:
        yield
        with giving_way(wanted_elsewhere):
            region = picture.upcoming(view.scene, view.look(screen), view.notice)
    for source in (*(tile for tile, _ in region.tiles), *(o.source for o in region.overlays(None))):
        yield
        store.of(source)


def _ages(motion: float, loop: float, now: float) -> list[float | None]:
    """The ages of the frames to draw, in the order that they are wanted. None is the still."""
    opening = [step / RATE for step in range(floor(now * RATE), ceil(motion * RATE))]
    if not loop:
        return [*opening, None]
    count = min(MOST_LOOP_FRAMES, ceil(loop * RATE))
    first = floor(max(0, now - motion) / loop * count)
    return [*opening, *(motion + (first + step) % count * loop / count for step in range(count))]


def _sample(
    store: AssetStore, view: View, look: Look, ages: Sequence[float | None]
) -> Iterator[Batch]:
    batch, began = Batch(), perf_counter()
    region: Region | None = None
    tiles, over, motion = None, None, picture.motion(view.scene)
    for age in ages:
        if batch.frames and perf_counter() - began > SLICE:
            yield batch
            batch, began = Batch([], {}, batch.targets, batch.ink_areas), perf_counter()
        changed = None
        if not (region and _holds(region, age)):
            region = picture.arrange(view.scene, look, view.notice, age)
            laid = [_place(store, batch, PlacedSprite(t, box, t.turn)) for t, box in region.tiles]
            changed, tiles, batch.targets = laid if laid != tiles else None, laid, region.targets
            batch.ink_areas = region.ink_areas
        sprites = (each for each in region.overlays(age) if all(each.box.size))
        shown = [_place(store, batch, each, age is not None) for each in sprites]
        # A loop may be entered part way, and its start cannot then lean on the frame before.
        if changed or shown != over or age == motion:
            at = motion if age is None else age
            batch.frames.append((round(at, 3), changed, over := shown))
    yield batch


def _holds(region: Region, age: float | None) -> bool:
    """Whether a layout made for one age serves for another."""
    clock = region.clock
    if clock.age is None or age is None:
        return clock.holds_until == float("inf") and age is None
    return clock.age <= age < clock.holds_until


def _place(store: AssetStore, batch: Batch, overlay: PlacedSprite, moving: bool = False) -> Placed:
    source, box, turn, clip, opacity = overlay
    batch.assets[asset := store.of(source, moving)] = None
    plain = asset.name, box.x, box.y, turn
    return (*plain, round(opacity, 2), clip) if clip or opacity < 1 else plain

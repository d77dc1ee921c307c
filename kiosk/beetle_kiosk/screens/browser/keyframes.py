"""A view's animation as keyframes, each a list of tiles and of what lies over them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, inf
from time import perf_counter, thread_time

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


def batches(
    store: AssetStore,
    view: View,
    screen: Look,
    age: float | None,
    patience: float = inf,
    wanted_elsewhere: Callable[[], bool] = lambda: True,
) -> Iterator[Batch]:
    """Every frame from that age on or, with none, the still. A fault gives the scene in words.

    After `patience`, a frame is broken off if `wanted_elsewhere()`, with a batch that may be empty.
    It then starts again, from the pieces that it has cached.
    """

    def impatient(tries: int) -> Callable[[], bool]:
        until = thread_time() + patience * 1.2**tries  # So that even with no cache, it ends.
        return lambda: thread_time() > until and wanted_elsewhere()

    look = view.look(screen)
    try:
        ages = [None] if age is None else _ages(*timing(view), age)
        yield from _sample(store, view, look, ages, impatient)
    except Exception:
        log.exception("A scene could not be drawn")
        yield from _sample(store, view.in_words(), look, [None], impatient)


def prewarm(
    store: AssetStore, view: View, screen: Look, wanted_elsewhere: Callable[[], bool]
) -> Iterator[bool]:
    """Make what the next scene could need, a piece at a time. It yields True between pieces."""
    region = None
    while not region:
        with giving_way(wanted_elsewhere):
            region = picture.upcoming(view.scene, view.look(screen), view.notice)
        yield True
    tiles = dict.fromkeys(tile for tile, _ in region.tiles)
    for source in (*tiles, *(each.source for each in region.overlays(None))):
        made = None
        while not made:
            with giving_way(wanted_elsewhere):
                made = store.of(source)
            yield True


def _ages(motion: float, loop: float, now: float) -> list[float | None]:
    """The ages of the frames to draw, in the order that they are wanted. None is the still."""
    opening = [step / RATE for step in range(floor(now * RATE), ceil(motion * RATE))]
    if not loop:
        return [*opening, None]
    count = min(MOST_LOOP_FRAMES, ceil(loop * RATE))
    first = floor(max(0, now - motion) / loop * count)
    return [*opening, *(motion + (first + step) % count * loop / count for step in range(count))]


def _sample(
    store: AssetStore,
    view: View,
    look: Look,
    ages: Sequence[float | None],
    impatient: Callable[[int], Callable[[], bool]],
) -> Iterator[Batch]:
    batch, began = Batch(), perf_counter()
    region: Region | None = None
    tiles: list[Placed] | None = None
    over, motion = None, picture.motion(view.scene)

    def frame(age: float | None) -> tuple[Region, list[Placed] | None, list[Placed]]:
        now, laid = region, tiles
        if not (now and _holds(now, age)):
            now = picture.arrange(view.scene, look, view.notice, age)
            laid = [_place(store, batch, PlacedSprite(t, box, t.turn)) for t, box in now.tiles]
        sprites = (each for each in now.overlays(age) if all(each.box.size))
        return now, laid, [_place(store, batch, each, age is not None) for each in sprites]

    for age in ages:
        made, tries = None, 0
        while not made:
            if tries or (batch.frames and perf_counter() - began > SLICE):
                yield batch
                batch, began = Batch([], {}, batch.targets, batch.ink_areas), perf_counter()
            with giving_way(impatient(tries)):
                made = frame(age)
            tries += 1
        region, laid, shown = made
        changed, tiles = laid if laid != tiles else None, laid
        batch.targets, batch.ink_areas = region.targets, region.ink_areas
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

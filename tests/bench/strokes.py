"""The CPU that a stroke costs, from its points to the disk and to the images that a phone is sent.

Each simulated hand draws every part of a beetle as it is won. `BEETLE_SEED` gives other strokes.
"""

import os
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from time import process_time

from beetle_hardware.inputs import Drew
from beetle_kiosk.drawing import cache
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.browser.display_lists import AssetStore
from beetle_kiosk.screens.browser.sizes import Room
from tests import hands
from tests.journey import PERFECT, TOUCH, Journey
from tests.screens.browser.pages import PHONE

SEED = int(os.environ.get("BEETLE_SEED", "0"))


def strokes(hand, luck, store, look):
    """Each stroke's part, its milliseconds, and the bytes of its new images."""

    def sent():
        before = store.encoded
        list(keyframes.batches(store, table.glass.views[-1], look, None))
        return store.encoded - before

    with tempfile.TemporaryDirectory() as folder:
        table = Journey(Path(folder), TOUCH, players="Ann", computer=False, draw=True)
        for face in PERFECT:
            (pad,) = table.roll(face).wait(3).scene.pads
            sent()
            for stroke in hands.draw(hand, table.match.setup.rules, pad.pieces, luck):
                points = tuple((round(x), round(y)) for x, y in stroke)
                began = process_time()
                table.send(Drew(pad.area, points, str(luck.random())))
                size = sent()
                yield pad.part.name, 1000 * (process_time() - began), size
        table.store.close()


def main() -> None:
    store, look, found = AssetStore(), Room(PHONE["w"], PHONE["h"]).look(), defaultdict(list)
    luck = random.Random(SEED)
    cache.serve_hall(25)
    list(strokes("dots", luck, store, look))  # As a host is after its first minute.
    for hand in (*hands.CAREFUL, *hands.WILD) * 2:
        for part, *cost in strokes(hand, luck, store, look):
            found[part].append(cost)
            found["all"].append(cost)
    cache.serve_hall(0)
    for part, costs in sorted(found.items()):
        times, sizes = zip(*costs, strict=True)
        print(
            f"{part:7} {len(times):3} strokes: mean {mean(times):4.1f} ms of CPU, median"
            f" {median(times):4.1f}, worst {max(times):3.0f}; {mean(sizes) / 1000:.0f} kB sent"
        )

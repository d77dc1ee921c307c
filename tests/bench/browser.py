"""What a roll costs to draw for a browser, beside sending whole JPEG frames.

A hall of tables plays rounds of four players. Lists carry the tumble, the drawing-on and the
win. JPEGs come from the same cached tiles: one for each keyframe, or one still of the result.
"""

import gc
import io
import random
import statistics
import time
from math import ceil

from beetle_kiosk.drawing import cache
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.browser.display_lists import AssetStore, message
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.browser.stream import PictureMessage, Stream
from beetle_kiosk.screens.view import View
from tests.screens.samples import begin

TABLES, ROUNDS = 25, 2
ROOMS = {"tablet": Room(1048, 750), "phone": Room(390, 620)}
JPEG_QUALITY = 85
STILL_SAMPLE, MOVING_SAMPLE = 4, 53
"""Whole frames are slow, so they are timed for one roll in this many."""


def hall():
    """(table, scene) for each roll, a table at a time. The first to finish stops the round."""
    luck, blank = random.Random(1), begin(4)
    for _ in range(ROUNDS):
        matches = [blank] * TABLES
        while not any(match.round.winners for match in matches):
            for table, match in enumerate(matches):
                matches[table] = match = match.roll((luck.randint(1, 6),))
                yield table, (commentary.won if match.round.winners else commentary.playing)(match)


def jpeg(scene, room, age=None):
    out = io.BytesIO()
    picture.render(scene, room.look(), age=age).save(out, "JPEG", quality=JPEG_QUALITY)
    return out.tell()


def still_frames(room):
    return lambda table, scene: jpeg(scene, room)


def moving_frames(room):
    def send(table, scene):
        steps = range(ceil(picture.motion(scene) * keyframes.RATE) + 1)
        return sum(jpeg(scene, room, step / keyframes.RATE) for step in steps)

    return send


def display_lists(room):
    store, streams = AssetStore(), [Stream(room) for _ in range(TABLES)]

    def send(table, scene):
        for batch in keyframes.batches(store, View(scene), room.look(), 0):
            sent = message("frames", (scene.words(), batch.frames))
            streams[table].show(PictureMessage(sent, batch.assets))
        return len(streams[table].take())

    return send


def measure(way, room, rolls):
    """Mean milliseconds of CPU, and kilobytes. The creatures are drawn while the tables wait."""
    cache.clear()
    picture.prewarm(commentary.playing(begin(4)), room.look())
    send, start = way(room), time.process_time()
    sizes = [send(table, scene) for table, scene in rolls]
    return (time.process_time() - start) * 1000 / len(rolls), statistics.mean(sizes) / 1000


def main() -> None:
    rolls = list(hall())
    gc.freeze()  # A host does not hold every roll's scene, for the collector to walk through.
    for name, room in ROOMS.items():
        cpu, size = measure(display_lists, room, rolls)
        print("{}, {}x{}, mean of {} rolls".format(name, *room.look().size, len(rolls)))
        print(f"  {'lists':22}{cpu:7.2f} ms {size:7.1f} KB")
        for label, way, sample in (
            ("a JPEG each keyframe", moving_frames, MOVING_SAMPLE),
            ("one still JPEG", still_frames, STILL_SAMPLE),
        ):
            slow, large = measure(way, room, rolls[::sample])
            shares = f"lists take {cpu / slow:.1%} of its CPU, {size / large:.1%} of its bytes"
            print(f"  {label:22}{slow:7.2f} ms {large:7.1f} KB   {shares} (target 10%)")

"""What each prewarming step and each cache saves, in milliseconds of CPU.

A step earns its place if it saves 10 ms of a wait. A cache does if it saves 0.5 ms a picture or
10 ms at a time, or if it gives an image that a browser or a window knows by its identity.
Those of layouts save less, but keep a roll within its budget in `browser.py`.
The time that a child process spends on a user's file is not counted.
"""

import gc
import pkgutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib import import_module
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import beetle_kiosk
from beetle_assets import SOUNDS
from beetle_kiosk.drawing import cache
from beetle_kiosk.drive.host import names
from beetle_kiosk.drive.host.tables import rolls
from beetle_kiosk.game import odds, rulebook
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.media import recording
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.modes.classroom import maths
from beetle_kiosk.modes.drive_table.scenes import Countdown
from beetle_kiosk.modes.exhibit.scenes import Invitation
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.colour_frames import colour_frame
from beetle_kiosk.screens.view import View
from beetle_kiosk.tools.printing import KINDS
from tests.bench.browser import AssetStore
from tests.bench.drawing import HDMI, PAPER
from tests.gallery.creatures import EXAMPLE
from tests.journey import Journey
from tests.screens.samples import ALL_BUT_THE_TAIL, ROBOT, begin, joining, roll_on, rolled
from tests.tools.printing.test_sheets import CLASSIC, make_pdf

PHONE = Room(390, 620).look()
SCREENS = {"e-paper": PAPER, "colour": HDMI, "phone": PHONE}


def timed(work, *args, **keywords):
    began = time.thread_time()
    work(*args, **keywords)
    return 1000 * (time.thread_time() - began)


def show(scene, look, store, seconds=1):
    """Draw the scene as that screen does. Returns the cost of the slowest frame or batch."""
    if look is PAPER:
        return timed(picture.render, scene, look)
    if look is PHONE:
        return timed(list, islice(keyframes.batches(store, View(scene), look, 0), 1))
    ages = range(round(min(seconds, picture.motion(scene)) * 20) + 1)
    return max(timed(colour_frame, View(scene), look, age / 20) for age in ages)


def prewarm(scene, look, store):
    if look is PHONE:
        list(keyframes.prewarm(store, View(scene), look, lambda: False))
    else:
        picture.prewarm(scene, look)


def played(mode, presses, **options):
    with tempfile.TemporaryDirectory() as folder:
        journey = Journey(Path(folder), mode=mode, **options)
        with closing(journey.store):
            for _ in range(presses):
                journey.press(then=2)
        return [view.scene for view in journey.glass.views]


def steps():
    """Each step's name, and the scenes that it is for."""
    four = replace(begin(4), appearance=Appearance(seed=1))
    near = rolled(replace(begin(1), appearance=Appearance(seed=1)), *ALL_BUT_THE_TAIL)
    visit = played("exhibit", 60)
    first = next(at for at, scene in enumerate(visit) if isinstance(scene, Invitation))
    last = next((a, b) for a, b in pairwise(visit) if a.brink and not b.brink)
    count = Countdown(four.setup.rules, "Round 1", 3, "", match=four)
    turns = list(map(commentary.playing, (four, *islice(roll_on(four), 24))))
    yield "the next player to join", [joining(2), joining(3)]
    yield "a round's later pieces", turns
    yield "a win", [commentary.playing(near), commentary.won(rolled(near, 6))]
    yield "a visitor's first roll", visit[first : first + 2]
    yield "a visitor's finish", last
    yield "a hall's next round", [count, *turns[:2]]


def slowest(scenes, look, prewarming):
    cache.clear()
    store, costs = AssetStore(), []
    for scene in scenes:
        costs.append(show(scene, look, store))
        if prewarming:
            prewarm(scene, look, store)
    return max(costs[1:])


def prewarming():
    print("The slowest picture, without prewarming and with it")
    for name, scenes in steps():
        figures = (
            f"{screen} {slowest(scenes, look, False):4.0f} ->{slowest(scenes, look, True):4.0f}"
            for screen, look in SCREENS.items()
        )
        print(f"  {name:26}", "   ".join(figures), flush=True)


class Meter:
    """A cached function that counts repeated calls, and makes a few of them without the cache."""

    paused = False

    def __init__(self, cached):
        self.cached, self.seen, self.repeats, self.costs = cached, set(), 0, []

    def __call__(self, *args, **keywords):
        result, key = self.cached(*args, **keywords), (args, *keywords.items())
        if not Meter.paused:
            self.repeats += key in self.seen
            if key in self.seen and self.repeats >= 1.4 ** len(self.costs):
                with patch.object(Meter, "paused", True):
                    self.costs.append(timed(self.cached.__wrapped__, *args, **keywords))
            self.seen.add(key)
        return result


def cached_functions():
    """Each, with every module and name that holds it."""
    for each in pkgutil.walk_packages(beetle_kiosk.__path__, "beetle_kiosk."):
        if not each.name.endswith("__main__"):
            import_module(each.name)
    found, ours = defaultdict(list), cache.pooled(print).__code__
    for module in [each for name, each in sys.modules.items() if name.startswith("beetle_kiosk")]:
        for name, value in vars(module).items():
            is_cache = hasattr(value, "cache_clear") or getattr(value, "__code__", None) is ours
            if is_cache and value.__module__.startswith("beetle_kiosk"):
                found[value].append((module, name))
    return found


def play(look, mode, presses, **options):
    store, scenes = AssetStore(), played(mode, presses, **options)
    for scene in scenes:
        show(scene, look, store, 0.5)
        prewarm(scene, look, store)
    return len(scenes)


def rarities():
    """What is rare in those: users' files, rules with no art, and what a host asks of a hall."""
    long_round = ((1,), (2,), (4,)) * 30
    for _ in range(2):
        owl = load_checked(str(EXAMPLE))
        for rules in (owl, ROBOT):
            for look in (PAPER, HDMI):
                show(commentary.playing(rolled(begin(2, rules), 1)), look, None)
        show(joining(3), HDMI, None)
        recording.as_wav(SOUNDS / "fanfare.ogg")
        rulebook.duration(CLASSIC, 4)
        odds.curve_of(CLASSIC, 4)
        maths.tally_chance(replace(CLASSIC, dice=3, sides=20), 30, 5, 100)
        rolls.round_after(CLASSIC, 1, long_round)
        for number in range(1000):
            names.fold(f"Zoë Featherstonehaugh {number}")
    return 1


def workloads():
    """Each gives the number of pictures that it drew."""
    for screen, look in SCREENS.items():
        yield f"match, {screen}", lambda look=look: play(look, "table", 130, players="Zoë,Al,علي")
    yield "visit", lambda: play(HDMI, "exhibit", 40)
    yield "lesson", lambda: play(PAPER, "classroom", 40)
    yield "rarities", rarities
    yield "printing", lambda: bool(make_pdf(CLASSIC, KINDS, names=[f"Al {n}" for n in range(20)]))


def caches():
    functions, best = cached_functions(), {}
    for workload, run in workloads():
        cache.clear()
        meters = {each: Meter(each) for each in functions}
        with ExitStack() as patches:
            for each, places in functions.items():
                for module, name in places:
                    patches.enter_context(patch.object(module, name, meters[each]))
            pictures = run()
        for each, meter in meters.items():
            if meter.costs:
                saved = median(meter.costs) * meter.repeats / pictures
                best[each] = max(best.get(each, ()), (saved, mean(meter.costs), workload))
    print("Where each cache saves most: for a picture (or a whole run), and at a time")
    for each, places in functions.items():
        name = f"{each.__module__.partition('.')[2]}.{places[0][1]}"
        figures = "{:8.2f} {:7.2f}   {}".format(*best[each]) if each in best else "   not exercised"
        print(f"  {name:48}{figures}")


def main() -> None:
    gc.disable()  # Or a collection is charged to whichever call it interrupts.
    prewarming()
    caches()
    gc.enable()

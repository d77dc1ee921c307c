"""Four simulated hands draw at once, while a button is pressed: in a real window, and on a page.

The window is on a virtual X display, and its fingers are put on SDL's queue. The page is Chromium.
"""

import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from itertools import count
from pathlib import Path
from statistics import median

from beetle_hardware.inputs import Closed, Pressed, Released
from beetle_kiosk.files.rules import load_rules
from tests import hands
from tests.bench.kiosk import high, row
from tests.running import run
from tests.xvfb import virtual_display

FRAME = 1 / 60
HANDS = ("careful", "young", "hurried", "wild")
OPTIONS = {"players": 4, "rules": "junior", "pace": "together", "draw": True}
BETWEEN_STROKES = 18
"""In frames."""

WATCH = """() => {
  const [ink, lifts, inks, waiting] = [document.getElementById("ink"), [], [], []];
  Object.assign(window, { lifts, inks });
  // The page's own listeners come first, so by now it has painted.
  addEventListener("pointermove", (event) => inks.push(performance.now() - event.timeStamp));
  addEventListener("pointerup", (event) => waiting.push(event.timeStamp));
  new MutationObserver(() => {
    if (ink.hidden) lifts.push(...waiting.splice(0).map((at) => performance.now() - at));
  }).observe(ink, { attributeFilter: ["hidden"] });
}"""


def frames(hand, rules, pieces, luck):
    """Where the finger is in each frame, or None while it is lifted."""
    for stroke in hands.draw(hand, rules, pieces, luck)[:4]:
        yield from stroke[:90]
        yield from [None] * luck.randint(BETWEEN_STROKES, 2 * BETWEEN_STROKES)


def in_picture(area, point):
    left, top, w, h = area.box
    at = complex(*area.origin) + complex(*point) * complex(*area.across)
    return min(max(at.real, left + 1), left + w - 2), min(max(at.imag, top + 1), top + h - 2)


def window(loop):
    from beetle_hardware.sdl import pygame

    display, inbox, luck = loop.adapters.screen._display, loop.adapters.inbox, random.Random(1)
    rules, ink, face = loop.kiosk.plan.rules, display._ink, [1]
    loop.adapters.die = lambda sides: face[0]
    found = {name: [] for name in ("inks", "lifts", "clicks", "idle clicks")}
    moved, lifted, pressed = [], [], []

    def after(owner, method, note):
        real = getattr(owner, method)
        setattr(owner, method, lambda *given: (real(*given), note(time.monotonic(), *given))[0])

    def shown(now, *_):
        while len(lifted) > len(ink._lifted) + pending[0]:
            found["lifts"].append(now - lifted.pop(0))

    def clicked(now, clip):
        if clip.stem == "click" and pressed:
            found[pressed[0]].append(now - pressed[1])
            pressed.clear()

    def press(kind):
        pressed[:] = kind, time.monotonic()
        inbox.post(Pressed("big"))
        inbox.post(Released("big"))

    pending = [0]
    after(ink, "move", lambda now, *_: found["inks"].append(now - moved.pop(0)))
    after(display, "_release", lambda *_: pending.__setitem__(0, pending[0] - 1))
    after(display, "show", shown)
    after(loop.adapters.speaker, "play", clicked)

    def touch(kind, finger, x, y):
        width, height = pygame.display.get_surface().size
        where = {"touch_id": 7, "finger_id": finger, "x": x / width, "y": y / height}
        if kind == pygame.FINGERMOTION:
            moved.append(time.monotonic())
        elif kind == pygame.FINGERUP:
            pending[0] += 1
            lifted.append(time.monotonic())
        pygame.event.post(pygame.event.Event(kind, where))

    time.sleep(2)
    for part in rules.parts[:-1]:
        face[0] = part.faces[0]
        for _ in range(5):  # The first wins the part, and the rest miss.
            press("idle clicks")
            time.sleep(0.6)
        time.sleep(2)
        paths = [frames(hand, rules, part.pieces, luck) for hand in HANDS]
        last, began = [None] * len(HANDS), time.monotonic()
        for frame in count():
            time.sleep(max(0, began + frame * FRAME - time.monotonic()))
            points = [next(path, ()) for path in paths]
            if not any(each != () for each in points):
                break
            for finger, (point, area) in enumerate(zip(points, ink._areas, strict=True)):
                if point:
                    kind = pygame.FINGERMOTION if last[finger] else pygame.FINGERDOWN
                    touch(kind, finger, *in_picture(area, point))
                elif last[finger]:
                    touch(pygame.FINGERUP, finger, 0, 0)
            last = points
            if frame % 45 == 44:
                press("clicks")
        time.sleep(3)
    return found


def in_window(folder):
    def drive(loop):
        def play():
            try:
                print(json.dumps(window(loop)))
            finally:
                loop.adapters.inbox.post(Closed())

        threading.Thread(target=play).start()
        loop.run()

    run(folder, drive, "window", **OPTIONS)


def on_page(folder):
    """The hardest case: all four lift in the same instant, and the time is until the last part."""
    from tests.screens.browser.devices import Fingers, Kiosk, chromium, device, roll

    options = "--players", "4", "--rules", "junior", "--pace", "together", "--draw"
    rules, luck = load_rules("junior"), random.Random(1)
    with Kiosk(folder, *options) as kiosk, chromium() as screens:
        page = screens.open(kiosk.link, device("tablet-wide"))
        fingers, areas = Fingers(page), page.locator("#areas > :not([hidden])")
        page.evaluate(WATCH)
        for _ in range(4):
            roll(page)
            time.sleep(2)
            labels = [each.get_attribute("aria-label") for each in areas.all()]
            parts = [next(p for p in rules.parts if p.name in each.split()[-1]) for each in labels]
            for _ in range(3):
                drawn = (
                    hands.draw(h, rules, p.pieces, luck) for h, p in zip(HANDS, parts, strict=True)
                )
                paths = ([in_shares(*at) for at in luck.choice(each)[:90:3]] for each in drawn)
                fingers.hold(*zip(labels, paths, strict=True)).lift()
                time.sleep(0.3)
        return {name: [ms / 1000 for ms in page.evaluate(name)] for name in ("inks", "lifts")}


def in_shares(x, y):
    return tuple(min(max(each / 1000, 0.02), 0.98) for each in (x, y))


def report(where, found):
    row(f"{where}: pointer to ink, 99th percentile", high(found["inks"]) * 1000, FRAME * 1000, "ms")
    row(f"{where}: lift to finished part, median", median(found["lifts"]) * 1000, 100, "ms")
    row(f"{where}: lift to finished part, worst", max(found["lifts"]) * 1000, 200, "ms")
    print(f"  of {len(found['lifts'])} strokes")


def main() -> None:
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as folder:  # On a real disk, unlike some /tmp.
        with virtual_display("1280x1024") as display:
            command = ["env", f"DISPLAY={display}", "SDL_AUDIODRIVER=dummy", sys.executable]
            printed = subprocess.check_output([*command, "-m", __name__, f"{folder}/window"])
        report("Window", found := json.loads(printed))
        for label, name in (("while four draw", "clicks"), ("while nobody draws", "idle clicks")):
            row(f"Press to click {label}, median", median(found[name]) * 1000, 5, "ms")
            row(f"Press to click {label}, worst", max(found[name]) * 1000, 5, "ms")
        report("Page", on_page(Path(folder, "page").resolve()))


if __name__ == "__main__":
    in_window(Path(sys.argv[1]).resolve())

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
from itertools import zip_longest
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
  // The browser hands over moves once a frame, and the page paints each in its handler.
  let began;
  addEventListener("pointermove", () => (began = performance.now()), true);
  addEventListener("pointermove", () => inks.push(performance.now() - began));
  addEventListener("pointerup", (e) => e.target.id === "big" || waiting.push(e.timeStamp));
  new MutationObserver(() => {
    while (waiting.length > ink.dataset.waiting) lifts.push(performance.now() - waiting.shift());
  }).observe(ink, { attributeFilter: ["data-waiting"] });
}"""


def frames(hand, rules, pieces, luck):
    """Where the finger is in each frame, or None while it is lifted."""
    yield from [None] * luck.randint(0, 2 * BETWEEN_STROKES)
    for stroke in hands.draw(hand, rules, pieces, luck)[:4]:
        yield from stroke[:120]
        yield from [None] * luck.randint(BETWEEN_STROKES, 2 * BETWEEN_STROKES)


def in_step(rules, parts, luck):
    """Each frame, when it is due, with (finger, last point, point) for those on the glass."""
    last, began = [None] * len(HANDS), time.monotonic()
    paths = (frames(h, rules, part.pieces, luck) for h, part in zip(HANDS, parts, strict=True))
    for frame, points in enumerate(zip_longest(*paths)):
        time.sleep(max(0, began + frame * FRAME - time.monotonic()))
        yield frame, [e for e in zip(range(len(HANDS)), last, points, strict=True) if e[1] or e[2]]
        last = points


def in_picture(area, point):
    left, top, w, h = area.box
    at = complex(*area.origin) + complex(*point) * complex(*area.across)
    return min(max(at.real, left + 1), left + w - 2), min(max(at.imag, top + 1), top + h - 2)


class Stopwatch:
    """Fingers and a button on a real window, with the time that each takes to be answered."""

    def __init__(self, loop):
        from beetle_hardware.sdl import pygame

        self.pygame, self.inbox = pygame, loop.adapters.inbox
        self.ink = (display := loop.adapters.screen._display)._ink
        self.found = {name: [] for name in ("inks", "lifts", "clicks", "idle clicks")}
        self.moves, self.lifts, self.posted, self.pressed = [], [], [], None
        after(self.ink, "move", self._moved)
        after(display, "_release", lambda *_: self.posted.append(self.lifts.pop(0)))
        after(display, "show", self._shown)
        after(loop.adapters.speaker, "play", self._played)

    def press(self, kind):
        self.pressed = kind, time.monotonic()
        self.inbox.post(Pressed("big"))
        self.inbox.post(Released("big"))

    def touch(self, finger, before, point):
        pygame, (x, y) = self.pygame, in_picture(self.ink._areas[finger], point or before)
        if before:
            (self.moves if point else self.lifts).append(time.monotonic())
        kind = (pygame.FINGERMOTION if point else pygame.FINGERUP) if before else pygame.FINGERDOWN
        width, height = pygame.display.get_surface().size
        where = {"touch_id": 7, "finger_id": finger, "x": x / width, "y": y / height}
        pygame.event.post(pygame.event.Event(kind, where))

    def _moved(self, now, pointer, *_):
        if pointer != "mouse":
            self.found["inks"].append(now - self.moves.pop(0))

    def _shown(self, now, *_):
        while len(self.posted) > len(self.ink._lifted):
            self.found["lifts"].append(now - self.posted.pop(0))

    def _played(self, now, clip):
        if clip.stem == "click" and self.pressed:
            (kind, then), self.pressed = self.pressed, None
            self.found[kind].append(now - then)


def after(owner, method, note):
    real = getattr(owner, method)
    setattr(owner, method, lambda *given: (real(*given), note(time.monotonic(), *given))[0])


def window(loop):
    watch, rules, luck = Stopwatch(loop), loop.kiosk.plan.rules, random.Random(1)
    time.sleep(2)
    for part in rules.parts[:-1]:
        loop.adapters.die = lambda sides, face=part.faces[0]: face
        for _ in range(5):  # The first wins the part, and the rest miss.
            watch.press("idle clicks")
            time.sleep(0.6)
        for frame, fingers in in_step(rules, [part] * len(HANDS), luck):
            for finger in fingers:
                watch.touch(*finger)
            if frame % 45 == 44:
                watch.press("clicks")
        time.sleep(3)
    return watch.found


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
    from tests.screens.browser.devices import Fingers, Kiosk, chromium, device, on_glass, roll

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
            boxes = [each.bounding_box() for each in areas.all()]
            for _, moved in in_step(rules, parts, luck):
                at = {f: on_glass(f, boxes[f], point or before) for f, before, point in moved}
                if lifted := [at.pop(finger) for finger, _, point in moved if not point]:
                    fingers.send("touchEnd", lifted)
                if at:
                    landed = any(not before for _, before, _ in moved)
                    fingers.send("touchStart" if landed else "touchMove", list(at.values()))
            time.sleep(1)
        return {name: [ms / 1000 for ms in page.evaluate(name)] for name in ("inks", "lifts")}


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
            print(f"  the slowest of {len(found[name])} took {max(found[name]) * 1000:.1f} ms")
        report("Page", on_page(Path(folder, "page").resolve()))


if __name__ == "__main__":
    in_window(Path(sys.argv[1]).resolve())

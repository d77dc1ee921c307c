"""The CPU of each thing that a kiosk does, small and large, on each kind of screen.

Each runs in a new process, through the real loop and store. A step is all the work from an input
to the end of its first frame; what is drawn ahead between steps is counted apart.
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from shutil import copytree
from statistics import median

from beetle_hardware.inputs import Chosen
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.modes.table.scenes import Won
from beetle_kiosk.overlays.scenes import Code
from beetle_kiosk.overlays.set_up import SetUp
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.browser.display_lists import AssetStore
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.colour_frames import colour_frame
from tests.bench.kiosk import fill, output, state_folder
from tests.journey import ONE_BUTTON, PERFECT, TOUCH, Journey

LOOKS = {
    "e-paper": Look((800, 480), E_PAPER),
    "window": Look((1200, 720), COLOUR_DISPLAY, touch=True),
    "browser": Room(1048, 750).look(),
}
NAMES = "Maximiliana,Nguyễn Thị Hồng,Kɔfi,Αλέξανδρος,Ярослава,Grandpa Joe"


class Timed(Journey):
    def __init__(self, screen, folder, **options):
        self.look, self.costs, self.drawn = LOOKS[screen], defaultdict(list), None
        self.assets = AssetStore() if screen == "browser" else None
        equipment = replace(ONE_BUTTON, keyboard=True) if screen == "e-paper" else TOUCH
        self.step("start", super().__init__, Path(folder), equipment, **options)

    def step(self, name, act, *given, **named):
        began = time.process_time()
        act(*given, **named)
        if (view := self.glass.views[-1]) is self.drawn:
            return
        self.drawn, name = view, "win" if isinstance(view.scene, Won) and name == "roll" else name
        for number, _ in enumerate(self._frames(view)):
            began = self._note(f"{name}, later" if number else name, began)
        if self.assets is not None:
            list(keyframes.prewarm(self.assets, view, self.look, lambda: False))
        else:
            view.prewarm(self.look, lambda: False)
        self._note("ahead", began)

    def do(self, name, *actions):
        for action in actions:
            self.step(name, lambda action=action: self.send(Chosen(action)).wait(0.5))

    def _frames(self, view):
        if self.assets is not None:
            return keyframes.batches(self.assets, view, self.look, 0)
        if not self.look.medium.colour:
            return [view.draw(self.look)]
        ages = dict.fromkeys(picture.motion(view.scene) * step / 8 for step in range(9))
        return (colour_frame(view, self.look, age) for age in ages)

    def _note(self, name, began):
        self.costs[name].append(((now := time.process_time()) - began) * 1000)
        return now


def table(screen, folder, large):
    seats = 6 if large else 2
    kiosk = Timed(screen, folder, players=NAMES if large else seats, rounds=1)
    for face in [each for each in PERFECT for _ in range(seats)][: 1 - seats]:
        kiosk.step("roll", kiosk.roll, face)
    for _ in range(2):
        kiosk.step("finale", lambda: kiosk.wait(3).press())
    return kiosk


def overlays(screen, folder, large):
    kiosk = Timed(screen, folder)
    for key in "algmqp"[: 6 if large else 1]:
        kiosk.step("joining", *([kiosk.press] if screen == "e-paper" else [kiosk.keys, key]))
    kiosk.do("collection", "collection", "next", "next", "previous", "previous", "previous", "back")
    kiosk.do("menu", "menu", *["down"] * 14, "back")
    kiosk.do("names", "name 1", *(f"type {each}" for each in "ABCDE"), "back")
    code = Code("Scan this", "http://10.42.0.1:8011/abcdefghjkmnpqrs", ("10.42.0.1:8011",))
    set_up = SetUp(ONE_BUTTON, kiosk.inbox.time, codes=(code,) * (1 + large))
    kiosk.step("set-up", kiosk.loop.cover, set_up)
    return kiosk


def exhibit(screen, folder, large):
    kiosk = Timed(screen, folder, mode="exhibit")
    for face in (1, *PERFECT, 1, 1):
        kiosk.step("roll", lambda face=face: kiosk.roll(face).wait(2))
    for _ in range(4):
        kiosk.step("idle", kiosk.wait, 30)
    kiosk.do("menu", "menu", *["down"] * 3)
    return kiosk


def classroom(screen, folder, large):
    kiosk = Timed(screen, folder, mode="classroom")
    for slide in range(12):
        for number in range((30 if large else 2) * kiosk.scene.takes_text * (slide < 6)):
            kiosk.step("entry", kiosk.lines, str(20 + number * number % 61))
        kiosk.step("slide", lambda: kiosk.send(Chosen("big")).wait(8))
    return kiosk


def main() -> None:
    print("Milliseconds of CPU: the median and the worst of each kind of step")
    with state_folder() as full:
        fill(full)
        for feature in (table, overlays, exhibit, classroom):
            for screen, size in ((screen, size) for screen in LOOKS for size in ("small", "large")):
                with state_folder() as folder:
                    if size == "large":
                        copytree(full, folder, dirs_exist_ok=True)
                    print(f"{feature.__name__}, {screen}, {size}: ", end="")
                    print(output("features", [feature.__name__, screen, folder, size]), end="")


if __name__ == "__main__":
    feature, screen, folder, size = sys.argv[1:]
    costs = globals()[feature](screen, folder, size == "large").costs
    print("; ".join(f"{name} {median(each):.0f}, {max(each):.0f}" for name, each in costs.items()))

"""The kiosk held to an eighth of a core, as a stand-in for a Zero 2 W: what a player would feel.

The players are a thread of the held process, so each of their inputs comes while it is running.
"""

import json
import random
import sys
import time
from collections import defaultdict
from statistics import median

from beetle_hardware.inputs import Chosen, Drew
from beetle_kiosk.engine.events import Seen
from tests import hands
from tests.bench.kiosk import PANEL, fill, launch, output, state_folder
from tests.bench.kiosk_parts import playing, stamp, wait_for
from tests.bench.throttle import throttled
from tests.hardware.bench import bench
from tests.journey import PERFECT
from tests.xvfb import virtual_display

PAUSE = 0.8
"""Seconds for which a player looks at each picture."""


class Player:
    def __init__(self, rig, loop):
        self.rig, self.loop, self.inbox = rig, loop, loop.adapters.inbox
        self.found, self.clicks, self.seen, self.frames = defaultdict(list), [], {}, []
        self.display = getattr(loop.adapters.screen, "_display", None)
        stamp(loop.adapters.speaker, "play", self.clicks)
        if self.display:
            stamp(self.display, "show", self.frames)
        receive = loop._receive
        loop._receive = lambda at, event: (self._hear(at, event), receive(at, event))
        wait_for(lambda: self.seen)

    def _hear(self, at, event):
        if isinstance(event, Seen):
            self.seen.setdefault(id(event.scene), (at, event.scene))

    def step(self, name, act):
        """Time an input until its picture is on the glass."""
        time.sleep(PAUSE)
        self.clicks.clear()
        before, began = self.loop.kiosk.scene(), time.monotonic()
        act()
        wait_for(lambda: self.loop.kiosk.scene() is not before)
        self.seen = {key: seen for key, seen in self.seen.items() if seen[0] > began}
        wait_for(lambda: any(at > began and s is not before for at, s in [*self.seen.values()]))
        self.found[name].append(
            min(at for at, s in [*self.seen.values()] if s is not before) - began
        )
        self.found["Press to click"] += [each - began for each in self.clicks[:1]]

    def roll(self, name, face):
        self.loop.adapters.die = lambda sides: face
        wait_for(self.rig.lit)
        self.step(name, self.rig.tap)

    def choose(self, name, *actions):
        for action in actions:
            self.step(name, lambda action=action: self.inbox.post(Chosen(action)))

    def watch(self, name, seconds):
        self.frames.clear()
        time.sleep(seconds)
        self.found[name].append(len(self.frames) / seconds)


def game(player):
    """A round in which every roll wins a piece, and then the menu and the collection."""
    *faces, last = [face for face in PERFECT for _ in range(4)][:-3]
    for number, face in enumerate(faces):
        player.roll("A roll" if number else "The first roll", face)
    player.roll("The win", last)
    if player.display:
        player.watch("Frames a second as the win opens", 4)
        time.sleep(8)
        player.watch("Frames a second of walking", 4)
    player.choose("Opening the menu", "menu")
    player.choose("Moving in it", "down", "down", "down")
    rows = [row.label for row in player.loop.kiosk.scene().rows]
    if "Our beetles" not in rows:
        player.choose("Moving in it", f"choose {rows.index('More…') + 1}")
        rows = [row.label for row in player.loop.kiosk.scene().rows]
    player.choose("Opening the collection", f"choose {rows.index('Our beetles') + 1}")
    player.choose("Its next beetle", *["next"] * 4)


def drawing(player):
    """One player draws each part as it is won."""
    rules, luck = player.loop.kiosk.plan.rules, random.Random(1)
    for part in rules.parts[:3]:
        for _ in range(4):
            player.roll("A roll", part.faces[0])
        time.sleep(3)
        for points in hands.draw("careful", rules, part.pieces[:1], luck)[:3]:
            area = player.display._ink._areas[0].name
            player.inbox.post(Drew(area))
            time.sleep(1)
            stroke = Drew(area, tuple(points), str(luck.random()))
            player.step("Lift to finished part", lambda stroke=stroke: player.inbox.post(stroke))
    return {"Lift to finished part": player.found["Lift to finished part"]}


def measure(script, screen, folder):
    def play(loop):
        player = Player(rig, loop)
        return globals()[script](player) or player.found

    with bench() as rig:
        found = playing(folder, play, screen, 0.5, ["--draw"] * (script == "drawing"))
    del found["peak"]
    return found


def report(screen, *scripts, **environment):
    print(f"{screen:44} median   worst")
    with state_folder() as full:
        fill(full)
        for title, stored in (("Launch", None), ("Launch, long history and collection", full)):
            seconds, _ = launch(screen, stored, start=throttled, **environment)
            print(f"  {title:40} {seconds:7.2f}")
        for script in scripts:
            with state_folder() as empty:
                words = [script, screen, full if script == "game" else empty]
                found = json.loads(output("zero", words, start=throttled, **environment))
            for name, each in found.items():
                print(f"  {name:40} {median(each):7.3f} {max(each):7.3f}", flush=True)


def main() -> None:
    print("Seconds from an input until its picture is on the glass, unless it says otherwise")
    report(PANEL, "game")
    with virtual_display("1920x1080") as display:
        report("window", "game", "drawing", DISPLAY=display)


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))

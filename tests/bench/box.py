"""A drive in a box: the game, the home page, the Wi-Fi's keeper and the host, on loopback.

The game is table 1, on the emulated 7.5" panel. Twelve more tables play on simulated phones of four
sizes, and at three of them everyone draws. The organiser prints the signs first and the
certificates last, and looks at the home page in every round. There are three evenings:

- `memory`: the tables tap twice a second until someone finishes, which takes about 45 s a round.
- `slow`: each program is held to an eighth of a core, as a stand-in for a Zero 2 W. The tables tap
  as people do, and the organiser stops each of two rounds.
- `slow-rolling`: the same, but nobody draws.

`BEETLE_EVENING=slow` runs only that one.
"""

import asyncio
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import psutil

from beetle_assets import SOUNDS
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.storage import running
from beetle_kiosk.storage.set_up import Exchange
from beetle_kiosk.tools.card.on_pi import decode_sounds
from tests.bench.crowd import unalike
from tests.bench.host import TimedPhone
from tests.bench.phones import SimulatedTables, spread, verdict
from tests.bench.released import PROJECT, TODAY
from tests.bench.throttle import held
from tests.drive.link.network import free_port
from tests.home.visiting import Visitor, until

PHONES, MOST_MEGABYTES = 12, 280
KEEPER = """
import sys, time, pathlib, beetle_hardware.pi.real
from beetle_kiosk.runtime import keeper
from tests.fake_pi import FakePi
each = keeper.Keeper(FakePi(), keeper.Wishes(pathlib.Path(sys.argv[1])))
while not each.tend():
    time.sleep(keeper.LOOK_EVERY)
"""
"""It has the real one's modules, and a Pi that is only a few fields."""
UNITS = {"play": "beetle", "home": "beetle-home", "host": "beetle-host"}
ROOMS = [{"w": w, "h": h} for w, h in ((1048, 750), (390, 620), (360, 560), (412, 720))]


class Evening(NamedTuple):
    rounds: int
    doors: float
    """Seconds from the phones' opening their links to the seating."""
    seating: float
    between_taps: float
    most_taps: int
    """At each table in a round."""
    slow: bool = False
    drawing_tables: int = 3


EVENINGS = {
    "memory": Evening(int(os.environ.get("BEETLE_ROUNDS", "12")), 0, 3, 0.1, 1000),
    "slow": Evening(2, 45, 30, 2.5, 16, slow=True),
    "slow-rolling": Evening(2, 45, 30, 2.5, 16, slow=True, drawing_tables=0),
}


class Box:
    """The four programs, each with its unit's settings for the allocator."""

    def __init__(self, folder, opened):
        self.folder, self.state, self.opened = folder, folder / "state", opened
        self.port, self.programs, self.peak, self.files = free_port(), {}, Counter(), Counter()
        (config := folder / "beetle.toml").write_text('screen = "epd7in5_V2"\n')
        decode_sounds(Path(shutil.copytree(SOUNDS, folder / "sounds")))  # As the installer does.
        self.start("play", f"--config={config}")
        home = self.start("home", f"--config={config}", "--bind=127.0.0.1:0")
        Exchange(self.state).ask("codes")
        code = until(lambda: Exchange(self.state).showing().code)
        self.home = Visitor(home.port, f"http://127.0.0.1/enter/{code}")
        self.home.do("/drive", wifi="own", table="on")
        host = self.start("host", f"--bind=127.0.0.1:{self.port}")
        self.host = SimpleNamespace(port=self.port, **host.paths)
        self.run("keeper", ["-c", KEEPER, str(self.state)], {})

    def start(self, name, *options):
        words = ["tests.on_pi", str(self.port), name, f"--state-dir={self.state}"]
        self.run(name, ["-m", *words, *options], TODAY.allocator(UNITS[name]))
        return until(lambda: running.status(self.state, name))

    def run(self, name, words, variables):
        quiet = {"SDL_AUDIODRIVER": "dummy", "BROWSER": "true", "PYTHONPATH": str(PROJECT)}
        quiet["BEETLE_SOUNDS"] = str(self.folder / "sounds")
        self.programs[name] = process = subprocess.Popen(
            [sys.executable, *words],
            env={**os.environ, **quiet, **variables},
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
        )
        self.opened.enter_context(process)
        self.opened.callback(process.kill)

    def weigh(self):
        """Each program's proportional set size, as it would be with no other Python running.

        Here its libraries are shared with the benchmark too, which makes the kernel's figure
        smaller. This holds up the benchmark's own requests, so none is timed meanwhile.
        """
        own, shares, files = Counter(), Counter(), {}
        for name, process in self.programs.items():
            parent = psutil.Process(process.pid)
            for each in (parent, *parent.children()):
                with suppress(psutil.Error):
                    for part in each.memory_maps():
                        own[name] += part.anonymous
                        files.setdefault(part.path, []).append((name, part.rss - part.anonymous))
        for users in files.values():
            most, total = max(size for _, size in users), sum(size for _, size in users)
            for name, size in users:
                shares[name] += most * size / (total or 1)
        self.files, self.peak = shares, max(self.peak, own + shares, key=Counter.total)
        return own + shares

    def keep_weighing(self, done):
        """Only what is each program's own, which is quick to read. The files hardly change."""
        processes = {name: psutil.Process(each.pid) for name, each in self.programs.items()}
        while not done.wait(0.1):
            sizes = {name: each.memory_info() for name, each in processes.items()}
            own = Counter({name: size.rss - size.shared for name, size in sizes.items()})
            self.peak = max(self.peak, own + self.files, key=Counter.total)

    def print(self, organiser, kind):
        began, most = time.monotonic(), Counter()
        with ThreadPoolExecutor() as thread:
            printed = thread.submit(organiser.get, f"/sheets.pdf?kind={kind}")
            while wait([printed], 0.05).not_done or not most:
                most = max(most, self.weigh(), key=Counter.total)
        assert printed.result().body.startswith(b"%PDF")
        show(f"printing {kind.partition('&')[0]}, in {time.monotonic() - began:.1f} s", most)


class Phones(SimulatedTables):
    rooms = ROOMS

    def __init__(self, links):
        super().__init__(links, draws=False)
        self.fetched = set()


async def play_round(tables, plan, press):
    """Every table taps until the hall is stopped, or it has had its taps."""

    def over(page):
        return " wins round" in page.words

    async def one(page):
        await page.until(lambda: page.lit)
        await asyncio.sleep(plan.between_taps * tables.pages.index(page) / PHONES)
        for _ in range(plan.most_taps):
            await page.until(lambda: page.lit or over(page))
            if not page.lit:
                break
            tables.taps.append(1000 * await page.tap_to_picture())
            await asyncio.sleep(plan.between_taps)

    playing = asyncio.gather(*map(one, tables.pages))
    artists = tables.pages[: plan.drawing_tables]
    pencils = [asyncio.create_task(tables.draw(page)) for page in artists]
    while not playing.done():
        press(b"big\n")
        await asyncio.sleep(0.5 + plan.between_taps)
    await playing
    for each in pencils:
        each.cancel()
    for page in tables.pages:  # A real page fetches each clip that it is to play.
        for name in {*page.heard} - tables.fetched:
            tables.fetched.add(name)
            async with page.session.get(f"{page.link}sound/{name}") as clip:
                assert (await clip.read()).startswith(b"RIFF")
        page.heard.clear()


def show(label, sizes):
    parts = ", ".join(f"{name} {size / 1e6:.0f}" for name, size in sizes.items())
    print(f"  {label}: {sizes.total() / 1e6:.0f} MB ({parts})", flush=True)


def evening(box, plan):
    organiser = TimedPhone(box.host)
    organiser.act("import", name=unalike(4 * PHONES + 4))
    organiser.act("replan", pace=0.5, rounds=plan.rounds)
    until(lambda: "1 kiosk alive" in organiser.get("/").text)
    for each in box.programs.values() if plan.slow else ():
        box.opened.enter_context(held(each.pid))
    show("doors open", box.weigh())
    box.print(organiser, "signs&tables=13")
    organiser.act("everyone")
    links, origin = TableLinks(box.state / "drive"), f"http://127.0.0.1:{box.port}"
    tables = Phones([origin + links.path(n + 2) for n in range(PHONES)])
    time.sleep(plan.doors)
    organiser.page = organiser.get("/")
    organiser.times.clear()
    organiser.act("seat")
    for number in range(1, plan.rounds + 1):
        assert all(box.home.get(path).status == 200 for path in ("/", "/drive"))
        assert organiser.board.get(f"/board/creature/{number % 6}").status == 200
        time.sleep(plan.seating)
        organiser.act("start")
        tables.run(play_round(tables, plan, box.programs["play"].stdin.write)).result()
        if plan.slow:
            organiser.act("stop")
            organiser.act("claim")
        time.sleep(10 if plan.slow else 2)
        organiser.page = until(lambda: "/do/finish" in (page := organiser.get("/")).text and page)
        organiser.act("finish")
        show(f"round {number}", box.weigh())
    organiser.act("announce")
    box.print(organiser, "certificate")
    tables.run(tables.close()).result()
    return tables, organiser.times


def measure(name, plan):
    print(f"{name}: {PHONES} phones, {plan.rounds} rounds")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        box, done = Box(Path(folder), opened), threading.Event()
        (weighing := threading.Thread(target=box.keep_weighing, args=(done,))).start()
        opened.callback(weighing.join)
        opened.callback(done.set)
        tables, actions = evening(box, plan)
        used = sum(psutil.Process(box.programs["host"].pid).cpu_times()[:2])
    show("the most", box.peak)
    most = box.peak.total() / 1e6
    print(f"  in all: {most:.0f} MB {verdict(most, MOST_MEGABYTES)}")

    def judged(value, target):
        return f"{value:.0f} ms" if plan.slow else f"{value:.0f} ms {verdict(value, target)}"

    median, slow = spread(tables.taps)
    print(f"  tap to picture: median {judged(median, 100)}, 95th percentile {judged(slow, 200)}")
    print(f"  the slowest tap: {max(tables.taps):.0f} ms")
    if tables.strokes:
        median, slow = spread(tables.strokes)
        print(f"  lift to picture: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    for verb, times in actions.items():
        print(f"  organiser, {verb}: worst {judged(1000 * max(times), 100)}")
    print(f"  host: {1000 * used / len(tables.taps):.1f} ms of CPU a roll, all told")


def main():
    gc.disable()  # Collecting all that the simulated pages hold would pass for a slow host.
    for name in os.environ.get("BEETLE_EVENING", " ".join(EVENINGS)).split():
        measure(name, EVENINGS[name])
    gc.enable()

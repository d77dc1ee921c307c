"""A drive in a box: the memory of the game, the home page and the host together, on loopback.

The game is table 1, on the emulated 7.5" panel. Twelve more tables play on simulated phones of four
sizes, twice a second, until someone finishes. The organiser prints the signs first and the
certificates last, and looks at the home page in every round. It takes a minute a round.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psutil

from beetle_assets import SOUNDS
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.storage import running
from beetle_kiosk.storage.set_up import Exchange
from beetle_kiosk.tools.card.on_pi import decode_sounds
from tests.bench.host import TimedPhone
from tests.bench.phones import SimulatedTables, spread, verdict
from tests.drive.hosting import names
from tests.drive.link.network import free_port
from tests.home.visiting import Visitor, until

PROJECT = Path(__file__).parents[2]
ROUNDS = int(os.environ.get("BEETLE_ROUNDS", "12"))
PHONES, MOST_MEGABYTES, SEATING = 12, 280, 5
UNITS = {"play": "beetle", "home": "beetle-home", "host": "beetle-host"}
ROOMS = [{"w": w, "h": h} for w, h in ((1048, 750), (390, 620), (360, 560), (412, 720))]


class Box:
    """The three programs, each with its unit's settings for the allocator."""

    def __init__(self, folder, opened):
        self.folder, self.state, self.opened = folder, folder / "state", opened
        self.port, self.programs, self.peak, self.peak_shared = free_port(), {}, Counter(), 0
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

    def start(self, name, *options):
        unit = (PROJECT / "systemd" / f"{UNITS[name]}.service").read_text()
        allocator = dict(re.findall(r"(MALLOC_\w+)=(\d+)", unit))
        quiet = {"SDL_AUDIODRIVER": "dummy", "BROWSER": "true", "PYTHONPATH": str(PROJECT)}
        quiet["BEETLE_SOUNDS"] = str(self.folder / "sounds")
        words = ["tests.on_pi", str(self.port), name, f"--state-dir={self.state}"]
        self.programs[name] = process = subprocess.Popen(
            [sys.executable, "-m", *words, *options],
            env={**os.environ, **quiet, **allocator},
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
        )
        self.opened.enter_context(process)
        self.opened.callback(process.kill)
        return until(lambda: running.status(self.state, name))

    def weigh(self):
        """Each program's proportional set size, as it would be with no other Python running.

        Here its libraries are shared with the benchmark too, which makes the real figure smaller.
        """
        sizes, files, shared = Counter(), {}, 0
        for name, process in self.programs.items():
            try:
                parent = psutil.Process(process.pid)
                maps = [m for each in (parent, *parent.children()) for m in each.memory_maps()]
            except psutil.NoSuchProcess:
                return sizes
            for each in maps:
                shared += each.pss
                sizes[name] += each.anonymous
                files.setdefault(each.path, []).append((name, each.rss - each.anonymous))
        for users in files.values():
            most, total = max(size for _, size in users), sum(size for _, size in users)
            for name, size in users:
                sizes[name] += most * size / (total or 1)
        self.peak = max(self.peak, sizes, key=Counter.total)
        self.peak_shared = max(self.peak_shared, shared)
        return sizes

    def print(self, organiser, kind):
        """Its few seconds are weighed apart from the rest of the evening."""
        evening, self.peak = (self.peak, self.peak_shared), Counter()
        assert organiser.get(f"/sheets.pdf?kind={kind}").body.startswith(b"%PDF")
        time.sleep(1)
        show(f"while printing {kind.partition('&')[0]}", self.peak)
        self.peak, self.peak_shared = evening

    def keep_weighing(self, done):
        while not done.wait(0.5):
            self.weigh()


class Phones(SimulatedTables):
    rooms = ROOMS


async def play_round(tables, press):
    """Every table taps whenever it may, until the hall is stopped."""

    def over(page):
        return " wins round" in page.words

    async def one(page):
        while await page.until(lambda: page.lit or over(page)) or page.lit:
            tables.taps.append(1000 * await page.tap_to_picture())
            await asyncio.sleep(0.1)

    playing = asyncio.gather(*map(one, tables.pages))
    while not playing.done():
        press(b"big\n")
        await asyncio.sleep(0.6)
    await playing
    for page in tables.pages:  # A real page fetches each clip that it is to play.
        for name in {*page.heard}:
            async with page.session.get(f"{page.link}sound/{name}") as clip:
                assert (await clip.read()).startswith(b"RIFF")
        page.heard.clear()


def show(label, sizes):
    parts = ", ".join(f"{name} {size / 1e6:.0f}" for name, size in sizes.items())
    print(f"  {label}: {sizes.total() / 1e6:.0f} MB ({parts})", flush=True)


def evening(box):
    organiser = TimedPhone(box.host)
    organiser.act("import", name=names(4 * PHONES + 4))
    organiser.act("replan", pace=0.5, rounds=ROUNDS)
    until(lambda: "1 kiosk alive" in organiser.get("/").text)
    show("doors open", box.weigh())
    box.print(organiser, "signs&tables=13")
    for verb in ("everyone", "seat"):
        organiser.act(verb)
    links, origin = TableLinks(box.state / "drive"), f"http://127.0.0.1:{box.port}"
    tables = Phones([origin + links.path(n + 2) for n in range(PHONES)], draws=False)
    organiser.times.clear()
    for number in range(1, ROUNDS + 1):
        assert all(box.home.get(path).status == 200 for path in ("/", "/drive"))
        assert organiser.board.get(f"/board/creature/{number % 6}").status == 200
        time.sleep(SEATING)
        organiser.act("start")
        tables.run(play_round(tables, box.programs["play"].stdin.write)).result()
        time.sleep(2)
        organiser.page = until(lambda: "/do/finish" in (page := organiser.get("/")).text and page)
        organiser.act("finish")
        show(f"round {number}", box.weigh())
    organiser.act("announce")
    box.print(organiser, "certificate")
    tables.run(tables.close()).result()
    return tables.taps, organiser.times


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        box = Box(Path(folder), opened)
        opened.callback((done := threading.Event()).set)
        threading.Thread(target=box.keep_weighing, args=(done,), daemon=True).start()
        taps, actions = evening(box)
        used = sum(psutil.Process(box.programs["host"].pid).cpu_times()[:2])
    show("the most", box.peak)
    most = box.peak.total() / 1e6
    print(f"{PHONES} phones, {ROUNDS} rounds: {most:.0f} MB {verdict(most, MOST_MEGABYTES)}")
    print(f"  as the kernel shares it out here: {box.peak_shared / 1e6:.0f} MB")
    median, slow = spread(taps)
    print(f"  tap to picture: median {median:.0f} ms {verdict(median, 100)},", end=" ")
    print(f"95th percentile {slow:.0f} ms {verdict(slow, 200)}")
    worst = 1000 * max(max(times) for times in actions.values())
    print(f"  organiser: worst {worst:.0f} ms {verdict(worst, 100)}")
    print(f"  host: {1000 * used / len(taps):.1f} ms of CPU a roll, all told")

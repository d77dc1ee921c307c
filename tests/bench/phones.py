"""A hall of phones on the real host, on loopback: one is Chromium, and the rest are simulated.

Every table taps once a second, and one in four is a tablet. A real-dice table's button ends each
round. The simulated pages share this process, so their times include waiting for one another. The
host's CPU time does not depend on what else the machine is doing, as the other figures do.
`HALLS` lists the halls, and `BEETLE_HALL=drawing` runs only that one. All but that are also run
on the release, unless `BEETLE_RELEASED=0`.
`tests/bench/browser.py` compares the drawing with whole JPEG frames.
"""

import asyncio
import gc
import os
import random
import re
import statistics
import tempfile
import threading
import time
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import aiohttp
import psutil

from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.files.rules import load_rules
from tests import hands
from tests.bench.crowd import unalike
from tests.bench.host import TimedPhone, peak_megabytes
from tests.bench.released import TODAY, released
from tests.drive.hosting import Host, Visitor
from tests.screens.browser import devices
from tests.screens.browser.pages import PHONE, TABLET, SimulatedPage


class Hall(NamedTuple):
    tables: int
    megabytes: int
    """The target."""
    seating: int = 10
    """Seconds for which the seats are shown before each round. A real hall takes far longer."""
    seconds: int = 20
    """Of rolling in each round. Nobody can finish so soon."""
    draws: bool = False
    """The release had no drawing, so such a hall is not run beside it."""


ROUNDS = int(os.environ.get("BEETLE_ROUNDS", "2"))
"""Up to 11, as one more is stopped by hand."""
HALLS = {
    "25": Hall(25, 200),
    "at-once": Hall(25, 200, seating=0, seconds=6),
    "drawing": Hall(25, 200, draws=True),
    "100": Hall(100, 500),
}
RULES = load_rules("classic")
BETWEEN_STROKES = 1.0
TIME_TAPS = """() => {
  window.times = [];
  let tapped;
  document.addEventListener("pointerdown", () => (tapped = performance.now()), true);
  new MutationObserver(() => requestAnimationFrame(() => {
    if (tapped) times.push(performance.now() - tapped);
    tapped = null;
  })).observe(words, {childList: true, characterData: true, subtree: true});
}"""


class OrderlyPage(SimulatedPage):
    """It has one post in flight at a time, as a real page does."""

    async def open(self):
        self.posting = asyncio.Lock()
        return await super().open()

    async def send(self, *inputs, **changes):
        async with self.posting:
            return await super().send(*inputs, **changes)


class SimulatedTables:
    """They have an event loop of their own, on another thread."""

    rooms = TABLET, PHONE, PHONE, PHONE

    def __init__(self, links, draws):
        self.loop, self.taps, self.strokes, self.draws = asyncio.new_event_loop(), [], [], draws
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.run(self._open(links)).result()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def _open(self, links):
        endless = aiohttp.ClientTimeout(total=None)  # Or each stream ends after five minutes.
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=endless
        )
        self.pages = []
        for number, link in enumerate(links):
            async with self.session.post(f"{link}/choose/play") as chosen:
                page = OrderlyPage(self.session, str(chosen.url), self.rooms[number % 4])
            self.pages.append(await page.open())

    async def close(self):
        for page in self.pages:
            await page.close()
        await self.session.close()

    async def all_see(self, words):
        await asyncio.gather(*(page.see(words) for page in self.pages))

    async def roll(self, seconds):
        async def one(page, start):
            await page.until(lambda: page.lit)
            for second in range(seconds):
                await asyncio.sleep(start + second - time.monotonic())
                await page.until(lambda: page.lit)
                moment, began = page.about["moment"], time.perf_counter()
                await page.tap()
                await page.until(lambda moment=moment: page.about["moment"] != moment)
                self.taps.append(1000 * (time.perf_counter() - began))

        await asyncio.gather(*(page.until(lambda page=page: page.lit) for page in self.pages))
        pencils = [asyncio.create_task(self.draw(page)) for page in self.pages if self.draws]
        now, count = time.monotonic(), len(self.pages)
        await asyncio.gather(*(one(page, now + n / count) for n, page in enumerate(self.pages)))
        for each in pencils:
            assert each.cancel(), each.exception()

    async def draw(self, page):
        """Everyone takes a pencil. One at a time, they draw each part that they win."""
        luck, drawn, seen = random.Random(len(self.taps) + self.pages.index(page)), set(), {}

        def new():
            return [area for area, *_ in page.last["areas"] if area not in drawn]

        def waiting():
            """The pads that a roll has closed on a new part."""
            counts = re.findall(r" (\d+)[,.]", page.words.partition("Parts of")[2])
            parts = {f"pad {seat}": count for seat, count in enumerate(counts, 1)}
            offered = (action for action, *_ in page.last["controls"]["buttons"])
            return [(a, parts[a]) for a in offered if a in parts and seen.get(a) != parts[a]]

        await page.see("Parts of")
        for action, label, *_ in page.last["controls"]["buttons"]:
            if label.endswith("draw my own"):
                await page.tap(action)
        while True:
            await page.until(lambda: new() or waiting())
            if not new():
                (action, seen[action]), films = waiting()[0], page.films
                await page.tap(action)
                await page.until(lambda films=films: page.films > films)
                continue
            drawn.add(area := new()[0])
            hand = luck.choice(hands.CAREFUL + hands.WILD)
            for stroke in hands.draw(hand, RULES, (area.split()[-1],), luck):
                await page.send({"type": "ink", "area": area})
                await asyncio.sleep(len(stroke) / 60)
                xy = [min(1000, max(0, round(each))) for point in stroke for each in point]
                name, began = str(luck.random()), time.perf_counter()
                await page.send({"type": "ink", "area": area, "id": name, "xy": xy})
                await page.until(lambda name=name: page.about["inked"] == name)
                self.strokes.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(BETWEEN_STROKES)

    async def stopped(self):
        """When the last table had put out its lamp and sounded the shout, and had its picture."""

        async def one(page, heard):
            await page.until(lambda: not page.lit and len(page.heard) > heard)
            told = time.perf_counter()
            await page.see("Stop rolling")
            return told, time.perf_counter()

        times = await asyncio.gather(*(one(page, len(page.heard)) for page in self.pages))
        return tuple(map(max, zip(*times, strict=True)))


class Bench:
    def __init__(self, host, hall, screens):
        self.host, self.hall, self.organiser, self.stops = host, hall, TimedPhone(host), []
        count = hall.tables
        self.process, self.cpu, self.wall = psutil.Process(host.process.pid), 0.0, 0.0
        self.organiser.act("import", name=unalike(4 * count + 4))
        self.organiser.act("replan", pace=0.5, scoring="wins", movement="none")
        for verb in ("everyone", "seat"):
            self.organiser.act(verb)
        links = TableLinks(host.folder / "drive")
        paths = [links.path(table) for table in range(1, count + 2)]
        self.dice = Visitor(host.port)
        self.dice.request("POST", f"{paths[-1]}/choose/dice")
        self.dice_page = self.dice.get(paths[-1]).headers["Location"]
        link = host.origin.replace("127.0.0.1", devices.HOST) + paths[0]
        self.page = screens.open(link, devices.device("phone"))
        devices.button(self.page, "Play here").tap()
        devices.see(self.page, "Round 1")
        self.tables = SimulatedTables([host.origin + path for path in paths[1:-1]], hall.draws)
        self.page.evaluate(TIME_TAPS)
        self.organiser.times.clear()

    def round(self):
        time.sleep(self.hall.seating)
        self.organiser.act("start")
        rolling = self.tables.run(self.tables.roll(self.hall.seconds))
        self.page.locator("#big.lit").wait_for()
        began, used, second = time.monotonic(), sum(self.process.cpu_times()[:2]), 0
        while not rolling.done():
            if second < self.hall.seconds:
                self.page.locator("#big.lit").tap()
            time.sleep(0.5)
            self.organiser.act("replan", title=f"Second {second}")
            second += 1
            time.sleep(max(0, began + second - time.monotonic()))
        rolling.result()
        self.cpu += sum(self.process.cpu_times()[:2]) - used
        self.wall += time.monotonic() - began
        self.shout()
        time.sleep(1)
        self.organiser.page = self.organiser.get("/")
        self.organiser.act("claim")
        self.tables.run(self.tables.all_see("wins round")).result()
        time.sleep(3)
        self.organiser.act("finish")
        self.tables.run(self.tables.all_see("Stay in your seats")).result()

    def stop_by_hand(self):
        self.organiser.act("start")
        self.page.locator("#big.lit").wait_for()
        time.sleep(1)
        self.organiser.act("stop")

    def shout(self):
        """The host is on this machine, so it has the same clock."""
        shown = self.dice.get(self.dice_page)
        (action,), ticket = (
            shown.find(r'action="(.+?/do/shout.+?)"'),
            shown.find(r'value="(.+?)"')[0],
        )
        stopped = self.tables.run(self.tables.stopped())
        time.sleep(0.2)
        began = time.perf_counter()
        self.dice.do(action, ticket=ticket, at=time.monotonic())
        self.stops.append([1000 * (each - began) for each in stopped.result()])


def verdict(value, target):
    return f"(target {target}) {'ok' if value <= target else 'OVER'}"


def spread(times):
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def report(bench, name):
    count, most = bench.hall.tables, bench.hall.megabytes
    real, simulated = bench.page.evaluate("times"), bench.tables.taps
    rolls, peak = len(real) + len(simulated), peak_megabytes(bench.host)
    print(f"{name}: {count} tables, {ROUNDS} rounds, {rolls / bench.wall:.0f} rolls a second")
    for page, times in (("Chromium", real), ("simulated", simulated)):
        median, slow = spread(times)
        verdicts = (verdict(median, 100), verdict(slow, 200)) if count == 25 else ("", "")
        line = "  tap to picture, {}: median {:.0f} ms {}, 95th percentile {:.0f} ms {}"
        print(line.format(page, median, verdicts[0], slow, verdicts[1]))
    if strokes := bench.tables.strokes:
        line = (
            "  {:.1f} strokes a second, lift to picture: median {:.0f} ms, 95th percentile {:.0f}"
        )
        print(line.format(len(strokes) / bench.wall, *spread(strokes)))
    share = round(100 * count * bench.cpu / rolls)  # At the full rate, even if it fell behind.
    print(f"  host: {1000 * bench.cpu / rolls:.1f} ms of CPU a roll, all told")
    print(f"  host: {share}% of a core {verdict(share, 100)}, {peak:.0f} MB {verdict(peak, most)}")
    for verb, times in bench.organiser.times.items():
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(
            f"  organiser, {verb}: median {median:.0f} ms, worst {worst:.0f} {verdict(worst, 100)}"
        )
    for what, times in zip(
        ("lamp and sound", "picture"), zip(*bench.stops, strict=True), strict=True
    ):
        print(f"  a shout, last table's {what}: {max(times):.0f} ms {verdict(max(times), 200)}")


def hosted_by(version, folder):
    with chdir(version.root), patch.dict(os.environ, version.options()["env"]):
        return Host(folder)


def measure(name, version, screens):
    with tempfile.TemporaryDirectory() as folder, hosted_by(version, Path(folder)) as host:
        bench = Bench(host, HALLS[name], screens)
        gc.disable()  # Collecting all that the simulated pages hold would pass for a slow host.
        before = psutil.cpu_times()
        for _ in range(ROUNDS):
            bench.round()
        bench.stop_by_hand()
        gc.enable()
        report(bench, f"{version.name}, {name}")
        stolen = getattr(psutil.cpu_times(), "steal", 0) - getattr(before, "steal", 0)
        print(f"  other virtual machines took {stolen:.1f} s of this one's CPU")
        bench.tables.run(bench.tables.close()).result()
        bench.page.context.close()


def main() -> None:
    with devices.chromium() as screens:
        for name in os.environ.get("BEETLE_HALL", " ".join(HALLS)).split():
            if not HALLS[name].draws and os.environ.get("BEETLE_RELEASED") != "0":
                measure(name, released(), screens)
            measure(name, TODAY, screens)

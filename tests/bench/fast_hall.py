"""A hall of phones in this process, on a clock that counts only CPU time and skips every wait.

The tables, the judge, the stores and the drawing are the host's own, but there are no sockets. So
its figures do not depend on what else the machine is doing.
"""

import asyncio
import random
import re
import selectors
import time
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import replace
from itertools import product
from unittest.mock import patch

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.screens.browser import inputs
from beetle_kiosk.screens.browser.sizes import Room
from tests import hands

ROOMS = Room(1048, 750), Room(390, 620), Room(360, 560), Room(412, 720)
SYLLABLES = [first + last for first in "bdlmt" for last in ("a", "en", "o")]


class FastClock(selectors.DefaultSelector):
    """The event loop's selector, and its clock. `slower` multiplies the CPU time."""

    def __init__(self, slower=1):
        super().__init__()
        self.slower, self.skipped, self.is_drawing = slower, 0.0, lambda: False

    def __call__(self):
        return self.skipped + self.slower * time.process_time()

    def select(self, timeout=None):
        if self.is_drawing() or timeout is None:
            return super().select(timeout and timeout / self.slower)
        if not (ready := super().select(0)):
            self.skipped += timeout
        return ready

    def run(self, work):
        with (
            patch("time.monotonic", self),
            asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(self)) as runner,
        ):
            return runner.run(work)


class Page:
    """It takes all that its table's screen sends, and keeps only the latest picture's moment."""

    def __init__(self, table, stream):
        self.table, self.stream, self.posts = table, stream, 0
        self.seen, self.news, self.bytes = {}, asyncio.Event(), 0

    async def read(self):
        while await self.stream.events._news.wait():
            self.stream.events._news.clear()
            self.bytes += len(sent := self.stream.take())
            self.seen |= re.findall(rb'"(moment|inked)":([^,}]+)', sent)
            self.news.set()

    async def until(self, true):
        while not true():
            self.news.clear()
            await self.news.wait()

    def send(self, given):
        self.posts += 1
        post = inputs.Post(self.stream.name, self.posts, self.stream.clock(), [given])
        self.table.screen.receive(post)

    async def timed(self, given, changes):
        """The milliseconds until a picture begins in which that has changed."""
        before, began = self.seen[changes], time.monotonic()
        self.send(given)
        await self.until(lambda: self.seen[changes] != before)
        return 1000 * (time.monotonic() - began)


class FastHall:
    def __init__(self, manager, site, opened):
        self.manager, self.site, self.opened = manager, site, opened
        self.pages, self.taps, self.strokes, self.luck = [], [], [], random.Random(1)

    def connect(self, rooms):
        for room in rooms:
            self.site.phones.choose(number := len(self.pages) + 1, "play")
            table = self.site.phones.playing.table(number)
            table.die = lambda sides: self.luck.randint(1, sides)
            page = Page(table, self.opened.enter_context(table.screen.opened(room, None)))
            self.opened.callback(asyncio.create_task(page.read()).cancel)
            self.pages.append(page)

    def names(self, count):
        """No two share a word, so that each has to be drawn."""
        words = ["".join(each).title() for each in product(SYLLABLES, repeat=3)]
        self.luck.shuffle(words)
        return [f"{words.pop()} {words.pop()}" for _ in range(count)]

    def seat(self, tables):
        plan = replace(self.manager.now.drive.plan, rounds=30, pace=0.5)
        self.manager.apply(do.Replan(plan))
        self.manager.apply(do.Add(4 * tables, here=True), names=self.names(4 * tables))
        self.manager.apply(do.Seat())

    async def round(self, rolls, draws=False, every=1.0):
        """Each table taps that often, and then the organiser names a winner."""
        self.manager.apply(do.Start(self.manager.now.drive.next_number))
        go, count = self.manager.now.go_at, len(self.pages)
        pencils = [asyncio.create_task(self._draw(page)) for page in self.pages if draws]
        ticks = ([go + every * (n / count + each) for each in range(rolls)] for n in range(count))
        await asyncio.gather(*map(self._roll, self.pages, ticks))
        for each in pencils:
            assert each.cancel(), each.exception()
        round_ = self.manager.now.drive.round
        self.manager.apply(do.Stop(round_.attempt))
        self.manager.apply(do.Claim(round_.attempt, self.luck.choice(list(round_.players))))
        await asyncio.sleep(4 * every)
        self.manager.apply(do.Finish(round_.attempt))

    async def _roll(self, page, ticks):
        for tick in ticks:
            await asyncio.sleep(tick - time.monotonic())
            await page.until(lambda: page.table.kiosk.lamps() and page.seen)
            self.taps.append(await page.timed(inputs.Tap("big"), b"moment"))

    async def _draw(self, page):
        """Everyone takes a pencil. One at a time, they draw each part that they win."""
        rules, drawn = self.manager.now.drive.plan.rules, set()

        def new():
            pads = getattr(page.table.kiosk.scene(), "pads", ())
            return [pad for pad in pads if (pad.team, pad.area) not in drawn]

        await page.until(lambda: page.table.screen._controls.named("pencil 1"))
        for seat in {0, 1, 2, 3} - {*page.table.kiosk.state.table.round.artists}:
            page.send(inputs.Tap(f"pencil {seat + 1}"))
        while True:
            await page.until(new)
            pad, hand = new()[0], self.luck.choice(hands.CAREFUL + hands.WILD)
            drawn.add((pad.team, pad.area))
            page.send(inputs.Tap(f"pad {pad.team + 1}"))
            for stroke in hands.draw(hand, rules, pad.pieces, self.luck):
                await asyncio.sleep(len(stroke) / 60)
                xy = [min(1000, max(0, round(each))) for point in stroke for each in point]
                ink = inputs.Ink(pad.area, str(self.luck.random()), xy)
                self.strokes.append(await page.timed(ink, b"inked"))
                await asyncio.sleep(1)


@asynccontextmanager
async def fast_hall(folder, clock):
    with ExitStack() as opened:
        manager = DriveManager(folder, load_rules("classic"), clock=clock)
        site = make_site(opened.enter_context(closing(manager)), folder, "127.0.0.1")
        opened.enter_context(site.kiosks.following(asyncio.get_running_loop().call_soon))
        opened.enter_context(site.phones.running())
        jobs = site.phones.playing._renderer._jobs
        clock.is_drawing = lambda: jobs.queue or not jobs.not_empty._waiters
        yield FastHall(manager, site, opened)

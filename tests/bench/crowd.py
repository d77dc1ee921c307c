"""The memory of a host with 250 phones' tables, round by round, beside the release's.

The tables, the judge, the stores and the drawing are the host's own, but there are no sockets, and
the clock counts only CPU time and skips every wait. So nothing here depends on what else the
machine is doing. A round is a few rolls at each table, and takes about 35 s. Each version runs in
a process of its own, and `BEETLE_ROUNDS=30` is a whole evening. Linux only.
"""

import asyncio
import gc
import os
import random
import selectors
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import product
from pathlib import Path

import psutil

from beetle_kiosk.cli import host
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.screens.browser import inputs
from beetle_kiosk.screens.browser.sizes import Room

TABLES, ROLLS, RELEASED_ROUNDS = 250, 2, 2
ROUNDS = int(os.environ.get("BEETLE_ROUNDS", "6"))
SETTLED, LEVEL = 3, 2.0
"""From that round on, memory may rise by this many megabytes a round."""
ROOMS = Room(1048, 750), Room(390, 620), Room(360, 560), Room(412, 720)


def unalike(count):
    """Names that share no word, so that each has to be drawn."""
    syllables = [first + last for first in "bdlmt" for last in ("a", "en", "o")]
    words = ["".join(each).title() for each in product(syllables, repeat=3)]
    random.Random(1).shuffle(words)
    return [f"{words.pop()} {words.pop()}" for _ in range(count)]


class FastClock(selectors.DefaultSelector):
    """The event loop's selector, and its clock."""

    skipped, jobs = 0.0, None

    def __call__(self):
        return self.skipped + time.process_time()

    def is_drawing(self):
        return self.jobs and (self.jobs.queue or not self.jobs.not_empty._waiters)

    def select(self, timeout=None):
        if self.is_drawing() or timeout is None:
            return super().select(timeout)
        if not (ready := super().select(0)):
            self.skipped += timeout
        return ready


class Page:
    """It takes all that its table's screen sends, and keeps none of it."""

    def __init__(self, table, stream):
        self.table, self.stream, self.posts = table, stream, 0
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        news = getattr(self.stream, "events", self.stream)._news
        while await news.wait():
            news.clear()
            self.stream.take()

    async def roll(self, delay):
        await asyncio.sleep(delay)
        for _ in range(ROLLS):
            while not self.stream._wanted.get("lamp"):
                await asyncio.sleep(0.5)
            self.posts += 1
            post = self.stream.name, self.posts, self.stream.clock(), [inputs.Tap("big")]
            self.table.screen.receive(inputs.Post(*post))
            await asyncio.sleep(3)


async def evening(folder, opened, clock, rounds):
    """Prints the megabytes after each round."""
    manager = opened.enter_context(
        closing(DriveManager(folder, load_rules("classic"), clock=clock))
    )
    site, pages = make_site(manager, folder, "127.0.0.1"), []
    opened.enter_context(site.kiosks.following(asyncio.get_running_loop().call_soon))
    opened.enter_context(site.phones.running())
    clock.jobs = site.phones.playing._renderer._jobs
    manager.apply(do.Replan(replace(manager.now.drive.plan, rounds=rounds)))
    manager.apply(do.Add(4 * TABLES, here=True), names=unalike(4 * TABLES))
    manager.apply(do.Seat())
    for number in range(1, TABLES + 1):
        site.phones.choose(number, "play")
        table = site.phones.playing.table(number)
        pages.append(
            Page(table, opened.enter_context(table.screen.opened(ROOMS[number % 4], None)))
        )

    async def drawn():
        await asyncio.sleep(2)
        while clock.is_drawing():
            await asyncio.sleep(0.1)

    for number in range(1, rounds + 1):
        await drawn()
        manager.apply(do.Start(number))
        await asyncio.gather(*(page.roll(3 + 3 * n / TABLES) for n, page in enumerate(pages)))
        round_ = manager.now.drive.round
        manager.apply(do.Stop(round_.attempt))
        manager.apply(do.Claim(round_.attempt, number))
        await drawn()
        manager.apply(do.Finish(round_.attempt))
        getattr(host, "return_memory", lambda: None)()  # As the command does, every second.
        print(round(psutil.Process().memory_info().rss / 1e6), flush=True)


def main():
    from tests.bench.released import TODAY, released

    for version, rounds in ((released(), min(ROUNDS, RELEASED_ROUNDS)), (TODAY, ROUNDS)):
        command = [sys.executable, "-P", __file__, str(rounds)]
        print(f"{version.name}, {TABLES} tables, MB after each round:", flush=True)
        with subprocess.Popen(command, stdout=subprocess.PIPE, **version.options()) as child:
            sizes = []
            for size in map(int, child.stdout):
                sizes.append(size)
                print(f"  {size}", flush=True)
        assert len(sizes) == rounds
    if settled := sizes[SETTLED:]:
        rise = (settled[-1] - sizes[SETTLED - 1]) / len(settled)
        verdict = "ok" if rise <= LEVEL else "OVER"
        print(f"  after round {SETTLED}: {rise:+.1f} MB a round (target {LEVEL}) {verdict}")


if __name__ == "__main__":
    gc.set_threshold(*gc.get_threshold()[:2], host.FULL_COLLECTION_EVERY)
    time.monotonic = clock = FastClock()
    with (
        asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(clock)) as runner,
        tempfile.TemporaryDirectory() as name,
    ):

        async def run():
            with ExitStack() as opened:
                await evening(Path(name), opened, clock, int(sys.argv[1]))

        runner.run(run())

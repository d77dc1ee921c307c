"""The whole home page: its key, its programs and its port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path

from beetle_hardware.pi import Pi
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.app import make_app
from beetle_kiosk.home.children import Children
from beetle_kiosk.home.pairing import Pairings
from beetle_kiosk.home.site import Home
from beetle_kiosk.home.units import Units
from beetle_kiosk.runtime import faults
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.keys import Keyring
from beetle_kiosk.serving.listening import listening
from beetle_kiosk.storage import running

PORT = 8011
MOST_CONNECTIONS = 64
LOOK_EVERY, LOOKS_AN_ADDRESS = 0.25, 12
TEND_EVERY = 1.0


def make_home(state: Path, config: Path, pi: Pi | None = None) -> Home:
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = Keyring(state / running.FOLDER).key("home")
    return Home(state, config, Units(state, config, pi) if pi else Children(state, config), key, pi)


@asynccontextmanager
async def serving(
    home: Home, address: str, port: int | None, quitting: asyncio.Event
) -> AsyncIterator[int]:
    """Serve the pages, and give the port. With none, it is the usual one if that is free.

    The page's Quit sets `quitting`.
    """
    async with AsyncExitStack() as opened:

        async def listen(port: int) -> int:
            app, remedy = make_app(home, quitting), "choose another with --bind."
            served = listening(app, address, port, MOST_CONNECTIONS, remedy)
            return await opened.enter_async_context(served)

        opened.push_async_callback(home.programs.close)
        try:
            chosen = await listen(PORT if port is None else port)
        except BeetleError:
            if port is not None:
                raise
            chosen = await listen(0)
        opened.callback(asyncio.create_task(_watch(home)).cancel)
        if home.pairings:
            tending = asyncio.create_task(_tend(home, home.pairings))
            tending.add_done_callback(lambda _: quitting.set())  # A fault must not leave it open.
            opened.callback(tending.cancel)
        yield chosen


async def _tend(home: Home, pairings: Pairings) -> None:
    """Follow what a Pi's game says, and end when nobody wants the page."""
    seen = None
    while pairings.tend(
        busy=any(job.running for job in home.jobs.values()),
        playing=home.programs.look()["play"].stage == "running",
    ):
        now = pairings.exchange.showing().buttons, faults.current(home.state), [*pairings.phones]
        if seen and seen != now:
            home.changed()
        seen = now
        await asyncio.sleep(TEND_EVERY)


async def _watch(home: Home) -> None:
    """Tell the pages when a program changes, or the address that its code must hold."""
    seen, found = None, list[str]()
    for look in count():
        programs = home.programs.look()
        listens = any(each.status and each.status.port for each in programs.values())
        if listens and home.streams and look % LOOKS_AN_ADDRESS == 0:
            found = await asyncio.to_thread(addresses.reachable, addresses.EVERYWHERE)
        if seen and seen != (programs, found):
            home.changed()
        seen = programs, found
        await asyncio.sleep(LOOK_EVERY)

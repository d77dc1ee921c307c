"""`beetle host`: run a Beetle Drive from a phone."""

import asyncio
import ctypes
import gc
import hashlib
import platform
import sys
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import click

from beetle_kiosk.cli import places
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.link import mosquitto
from beetle_kiosk.drive.link.connection import Address
from beetle_kiosk.drive.referee.actions import Replan
from beetle_kiosk.drive.referee.state import MOST_TABLES, Refused
from beetle_kiosk.drive.server import hosting, make_site
from beetle_kiosk.drive.web import guard, wording
from beetle_kiosk.drive.web.site import Site
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.runtime import service
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.qr import qr_code
from beetle_kiosk.storage.folders import Claim, claim
from beetle_kiosk.storage.running import Beacon, Status
from beetle_kiosk.storage.wishes import Wishes

FULL_COLLECTION_EVERY = 5000
"""Of the garbage collector's lesser collections, in place of Python's 10."""
TEND_EVERY, TELL_EVERY = 1.0, 0.5


@click.command()
@click.option(
    "--bind",
    default=addresses.EVERYWHERE,
    metavar="ADDRESS[:PORT]",
    envvar="BEETLE_HOST_BIND",  # For a host that the home page starts.
    help="Where to listen. By default, on every network that this computer has joined.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port: {addresses.PORT} by default, or 0 for any free one.",
)
@click.option(
    "--broker",
    metavar="URL",
    help="Use Mosquitto, such as at mqtt://localhost:1883, in place of the built-in broker.",
)
@click.option("--rules", metavar="NAME|FILE", help="The game. The pages offer the built-in ones.")
@places.option
def command(
    bind: str, port: int | None, broker: str | None, rules: str | None, state_dir: Path | None
) -> None:
    """Run a Beetle Drive from a phone, with a board for the projector. No internet is needed."""
    address, port = addresses.split(bind, port)
    outside = mosquitto.address_of(broker) if broker else None
    given = load_checked(rules) if rules else None
    state, pi = places.for_drives(state_dir), service.this_pi()
    folder, wishes = state / "drive", Wishes(state) if pi else None
    if wishes:
        given = _wished_rules(wishes)
    with (
        claim(state, "host") as held,
        closing(DriveManager(folder, given or load_rules("classic"))) as manager,
    ):
        if given:
            _adopt(manager, given)
        site = make_site(manager, folder, address, given)
        site.kiosks.most_devices = pi.most_guests() if pi else 0
        run_until_stopped(_run(site, folder, port, outside, held, wishes))


def _wished_rules(wishes: Wishes) -> Rules | None:
    """A file that has since gone bad must not keep the drive from coming back."""
    try:
        return load_checked(wish.rules) if (wish := wishes.hosting()) and wish.rules else None
    except BeetleError as error:
        click.echo(f"The drive keeps the game that it has. {error}", err=True)
        return None


def _adopt(manager: DriveManager, rules: Rules) -> None:
    """Take the command's rules once, so that running it again never overrides the pages."""
    with suppress(Refused):
        once = f"rules {hashlib.sha256(repr(rules).encode()).hexdigest()}"
        manager.apply(Replan(replace(manager.now.drive.plan, rules=rules)), once=once)
    if manager.now.drive.plan.rules != rules:
        click.echo("The stored drive keeps its own game. --rules applies to the next new drive.")


def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """`asyncio.run`, which a signal to stop cancels quietly, as Ctrl+C does."""
    with suppress(KeyboardInterrupt, asyncio.CancelledError), asyncio.Runner() as runner:
        task = (loop := runner.get_loop()).create_task(work)
        with service.stop_signals(lambda: loop.call_soon_threadsafe(task.cancel)):
            runner.run(asyncio.wait_for(task, None))


async def _run(
    site: Site, folder: Path, port: int, broker: Address | None, held: Claim, wishes: Wishes | None
) -> None:
    """With a Pi's `wishes`, it runs for as long as it is wished for."""
    # With Python's usual 5 ms, drawing for the phones would hold up every read and write that long.
    sys.setswitchinterval(0.0002)
    # A full collection stops a large hall for a tenth of a second, and finds next to nothing.
    gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTION_EVERY)
    async with hosting(site, folder, port, broker) as chosen:
        if broker:
            click.echo(f"For the kiosks, run: {mosquitto.command(folder)}")
        if not wishes:  # A Pi's journal is no place for secret links.
            _greet(site, chosen)
        with seen_from_home(folder.parent, "host", site, chosen):
            while not wishes or wishes.hosting():
                return_memory()
                await asyncio.sleep(TEND_EVERY)
                held.hold()
                site.manager.tend()
                site.kiosks.look_at_wifi()


def return_memory() -> None:
    """Large pictures leave holes in the heap, which glibc would keep."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    """Asked once, since on other systems asking reads the whole of Python's executable."""
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@contextmanager
def seen_from_home(state: Path, name: str, site: Site, port: int, **paths: str) -> Iterator[None]:
    """Let the home page show the drive's links, and cancel the running task."""
    paths |= {role: guard.link(site, "", role) for role in guard.HOMES}
    paths["typed"] = f"/b/{guard.board_code(site)}"
    status, running = Status(bound=site.bound, port=port, paths=paths), asyncio.current_task()
    assert running

    async def tell() -> None:
        while True:
            admitted = site.admitted["organiser"]
            beacon.tick(replace(status, reached=bool(site.callers), admitted=admitted))
            await asyncio.sleep(TELL_EVERY)

    with closing(Beacon(state, name, running.cancel)) as beacon:
        telling = asyncio.create_task(tell())
        try:
            yield
        finally:
            telling.cancel()


def _greet(site: Site, port: int) -> None:
    first, *others = addresses.reachable(site.bound)
    origin, now = addresses.origin(first, port), site.manager.now
    organiser = guard.link(site, origin, "organiser")
    lines = [
        qr_code(organiser),
        "Scan this with the organiser's phone. Keep it off the projector.",
        "",
        f"Organiser: {organiser}",
        f"Board:     {guard.link(site, origin, 'board')}",
        "",
    ]
    if site.bound == addresses.EVERYWHERE and first != "127.0.0.1":
        # A browser lets only a page from its own computer keep the screen awake.
        here = guard.link(site, addresses.origin("127.0.0.1", port), "board")
        lines.append(f"For a projector on this computer, use {here}")
    if others:
        lines.append(f"If the phone cannot connect, try {' or '.join(others)} in the link.")
    if first == "127.0.0.1" != site.bound:
        lines.append("This computer is on no network. For a phone, join one and start again.")
    if site.phones.most < MOST_TABLES:
        lines.append(
            f"The limit on open files allows phones at {site.phones.most} tables. "
            "For more, raise it with `ulimit -n`."
        )
    if now.recovery:
        lines.append(now.recovery)
    if now.drive.listed:
        lines.append(f"Carrying on with the stored drive. {wording.title(now)}.")
    click.echo("\n".join([*lines, "Ctrl+C stops the host, and loses nothing."]))

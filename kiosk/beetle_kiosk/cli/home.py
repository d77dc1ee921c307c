"""`beetle home`: the page from which everything is done by clicking."""

import asyncio
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from beetle_kiosk.cli import options, places
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.runtime.service import stop_signals, this_pi
from beetle_kiosk.serving import addresses
from beetle_kiosk.storage import running
from beetle_kiosk.storage.folders import Claim, claim

TEND_EVERY = 1.0
START_SECONDS = 20.0
"""How long to wait for a home page that another double-click is starting."""


@click.command()
@click.option(
    "--bind",
    default="127.0.0.1",
    metavar="ADDRESS[:PORT]",
    help="Where to listen. By default, only on this computer.",
)
@places.option
@options.config
def command(bind: str, state_dir: Path | None, config: Path | None) -> None:
    """Open the home page, to play, run a drive, print and set up by clicking."""
    address, port = addresses.split(bind, None, usual=-1)
    state, config = places.find(config, state_dir)
    if not _show_other(state, address):
        try:
            with claim(state, "home") as held, suppress(KeyboardInterrupt):
                asyncio.run(_run(state, config, address, None if port < 0 else port, held))
        except BeetleError:
            if not _show_other(state, address):
                raise


def _show_other(state: Path, address: str) -> bool:
    """Open the page that is running on this folder already, if there is one."""
    give_up = time.monotonic() + START_SECONDS
    while running.is_running(state, "home") and time.monotonic() < give_up:
        if status := running.status(state, "home"):
            other = " To change where it listens, quit it first." * (status.bound != address)
            _announce(state, status, f"It was open already.{other}").join(START_SECONDS)
            return True
        time.sleep(0.05)
    return False


async def _run(state: Path, config: Path, address: str, port: int | None, held: Claim) -> None:
    from beetle_kiosk.home import opening, server, site

    home, loop = server.make_home(state, config, this_pi()), asyncio.get_running_loop()
    quitting = asyncio.Event()
    sys.setswitchinterval(0.001)  # Or making a poster would hold up each read and write for 5 ms.
    with stop_signals(lambda: loop.call_soon_threadsafe(quitting.set)):
        async with server.serving(home, address, port, quitting) as chosen:
            status = running.Status(
                bound=address, port=chosen, paths={"home": f"/enter/{home.key}"}
            )
            with closing(running.Beacon(state, "home", quitting.set)) as beacon:
                _announce(state, status, "Quit on the page, or Ctrl+C here, stops Beetle.")
                loop.call_later(TEND_EVERY, loop.run_in_executor, None, site.TEMPLATES.compile_all)
                while not quitting.is_set():
                    beacon.tick(status)
                    held.hold()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(quitting.wait(), TEND_EVERY)
    with suppress(OSError):
        opening.signpost(state).unlink()


def _announce(state: Path, status: running.Status, ending: str) -> threading.Thread:
    """Print the link, and have a thread open it."""
    from beetle_kiosk.home.opening import open_browser
    from beetle_kiosk.serving.qr import qr_code

    first, path = addresses.reachable(status.bound)[0], status.paths["home"]
    link = addresses.origin(first, status.port) + path
    if not addresses.is_loopback(first):
        click.echo(qr_code(link))
    click.echo(f"Beetle’s home page is at\n\n  {link}\n\nKeep the link to yourself. {ending}")
    here = addresses.origin(addresses.from_within(status.bound), status.port) + path
    (opener := threading.Thread(target=open_browser, args=(state, here), daemon=True)).start()
    return opener

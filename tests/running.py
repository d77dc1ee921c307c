"""Run the real `beetle play` in this process, with a function that stands in for the players."""

import time

from beetle_kiosk.cli.options import given
from beetle_kiosk.cli.play import play
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.engine.events import Tick
from beetle_kiosk.settings.sources import Sources


def run(folder, drive, screen="epd7in5_V2", **options):
    options = {"screen": screen, "state_dir": str(folder), "cooldown": 0, "players": 2, **options}
    play(Sources(given(options)), lambda loop: drive(loop) or Quit())


def until(loop, done):
    deadline = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline
        if not loop.adapters.inbox.waiting():
            time.sleep(0.005)
            loop.adapters.inbox.post(Tick())  # So that the loop does not wait for its next timer.
        loop.advance()


def painted(loop):
    """Whether the newest scene is on the glass, and the painter has nothing in hand."""
    painter = loop.adapters.screen.painter
    taken = painter._newest is painter._taken and not painter._unshown
    return taken and painter._working_since is None


def settle(loop):
    until(loop, lambda: not loop.adapters.inbox.waiting() and painted(loop))

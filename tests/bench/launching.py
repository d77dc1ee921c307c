"""`beetle play`, up to its first frame. It imports little itself, and runs on the release too."""

import os
import sys
import time


def arrived():
    print(time.monotonic(), time.process_time(), flush=True)
    os._exit(0)


def on_paper(beetle):
    """Until the panel has been sent a frame, and the command to refresh."""
    from tests.hardware.bench import bench

    with bench() as rig:
        real = rig.spi.receive
        rig.spi.receive = lambda data: (real(data), rig.chip.refreshes and arrived())
        beetle()


def in_a_window(beetle):
    from beetle_kiosk.runtime.inbox import Inbox

    real = Inbox.post
    Inbox.post = lambda box, event: (
        arrived() if type(event).__name__ == "Seen" else real(box, event)
    )
    beetle()


def for_a_browser(beetle):
    """Until its page can be opened."""
    from beetle_kiosk.runtime import service

    service.notify = lambda state: state == "READY=1" and arrived()
    beetle()


if __name__ == "__main__":
    from beetle_kiosk.cli import main

    screen = sys.argv[sys.argv.index("--screen") + 1]
    {"window": in_a_window, "browser": for_a_browser}.get(screen, on_paper)(main)

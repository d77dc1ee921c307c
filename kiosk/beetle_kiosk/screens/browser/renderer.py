"""The one thread that draws for every page."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterator
from enum import IntEnum
from itertools import count
from math import inf
from queue import PriorityQueue

from beetle_kiosk.drawing import cache
from beetle_kiosk.screens.browser.display_lists import AssetStore
from beetle_kiosk.screens.view import DRAWING

log = logging.getLogger(__name__)

STRETCH, LONGEST_WAIT = 0.003, 0.05
"""In a hall: the seconds of drawing between passes of the event loop, and of waiting for one."""
PATIENCE, STROKES_PATIENCE = 0.015, 0.002
"""In a hall, a frame that has taken this much CPU lets a more urgent picture go first."""


class Urgency(IntEnum):
    STOP = 0
    NEW = 1
    SLOW = 2
    """A new picture that has been broken off more than twice. A Pi takes that long over any."""
    STROKE = 3
    """Its page shows its own ink meanwhile, so it can wait for other tables' rolls."""
    BEGUN = 4
    AHEAD = 5


Job = Iterator[Urgency]
"""Work that yields wherever other work may go first, and says how urgent the rest is."""


class Renderer:
    """The drawing thread. A new picture goes before an animation, and both before prewarming."""

    def __init__(self, hall: asyncio.AbstractEventLoop | None = None) -> None:
        """`hall` is the event loop of a drive's host, which drawing must not hold up."""
        self._hall = hall
        self.store = AssetStore()
        self._jobs: PriorityQueue[tuple[Urgency, int, Job | None]] = PriorityQueue()
        self._order = count()
        self._thread = threading.Thread(target=self._run, name="renderer", daemon=True)
        self._thread.start()

    def submit(self, job: Job | None, urgency: Urgency = Urgency.NEW) -> None:
        self._jobs.put((urgency, next(self._order), job))

    def patience(self, urgency: Urgency) -> float:
        return (PATIENCE if urgency == Urgency.NEW else STROKES_PATIENCE) if self._hall else inf

    def is_wanted(self, before: Urgency = Urgency.AHEAD) -> bool:
        """Whether a page is waiting for something more urgent than that."""
        with self._jobs.mutex:
            return bool(self._jobs.queue) and self._jobs.queue[0][0] < before

    def clear(self) -> None:
        """Forget all that has been drawn. It waits for the piece in hand."""
        with DRAWING:
            cache.clear()

    def alive(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self.submit(None, Urgency.STOP)
        self._thread.join()

    def _run(self) -> None:
        drawn = 0.0
        while True:
            if self._hall and time.thread_time() - drawn > STRETCH:
                _wait_for_a_pass(self._hall)
                drawn = time.thread_time()
            _, place, job = self._jobs.get()
            if job is None:
                return
            try:
                with DRAWING:
                    urgency = next(job)
            except StopIteration:
                continue
            except Exception:
                log.exception("A page's picture could not be drawn")
            else:
                # Slow pictures keep their order. If they took turns, all would be late.
                slow = urgency in (Urgency.SLOW, Urgency.STROKE)
                self._jobs.put((urgency, place if slow else next(self._order), job))


def _wait_for_a_pass(loop: asyncio.AbstractEventLoop) -> None:
    """Let the event loop run once. It gives up the GIL at each read and write, and would starve."""
    passed = threading.Event()
    loop.call_soon_threadsafe(passed.set)
    passed.wait(LONGEST_WAIT)

"""The one queue. Any thread posts to it, and only the main thread takes from it."""

import queue
import time
from collections.abc import Callable

from beetle_hardware.inputs import Entered, Event

FLOOD = 10_000  # Lines beyond this many are dropped: a pipe can type without end.


class Inbox:
    """The event queue. Events carry the time of posting, so a press is judged by when it came."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._queue: queue.SimpleQueue[tuple[float, Event]] = queue.SimpleQueue()

    def post(self, event: Event) -> None:
        """Queue an event, from any thread or a signal handler."""
        if self._queue.qsize() < FLOOD or not isinstance(event, Entered):
            self._queue.put((self.clock(), event))

    def take(self, until: float) -> tuple[float, Event | None]:
        """The next event and its time or, if none comes by then, the time alone."""
        try:
            return self._queue.get(timeout=max(0.0, until - self.clock()))
        except queue.Empty:
            return self.clock(), None

    def waiting(self) -> bool:
        return not self._queue.empty()

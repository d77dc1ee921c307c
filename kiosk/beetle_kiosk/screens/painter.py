"""The thread that owns the e-paper panel, so that a roll never waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageChops

from beetle_hardware.protocols import HardwareError, Panel, Refresh
from beetle_kiosk.screens.refresh_policy import VOLTAGE_OFF_AFTER, RefreshPolicy

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 1.0, 30.0
STUCK = 45.0  # No step takes this long, as each of the panel's operations has a deadline.


@dataclass(frozen=True)
class Frame:
    """A picture to show. The painter's thread calls `draw` and `shown`, unless it is overtaken."""

    draw: Callable[[], Image.Image]
    shown: Callable[[], None]
    urgent: bool = False  # The winning frame.
    resting: bool = False  # Between rounds, where a slow full refresh holds nobody up.
    brink: bool = False  # The next frame may be the winning one.


class Painter:
    """The panel's thread. `report` hears of a fault, and gets None when the panel is back."""

    def __init__(
        self,
        panel: Panel,
        report: Callable[[str | None], None],
        partials: int = 5,
        *,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.refreshes = 0
        self._panel = panel
        self._report = report
        self._now = now
        self._policy = RefreshPolicy(partials)
        self._newest: Frame | None = None  # The only state that another thread sets.
        self._taken: Frame | None = None
        self._unshown: Frame | None = None
        self._picture: Image.Image | None = None
        self._glass: Image.Image | None = None
        self._fault: str | None = None
        self._retry_at = 0.0
        self._back_off = FIRST_RETRY
        self._working_since: float | None = None
        self._stopping = self._blank = False
        self._wake = threading.Event()
        self._using_panel = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="painter", daemon=True)

    def start(self) -> None:
        self._thread.start()
        threading.Thread(target=self._run_guard, name="voltage guard", daemon=True).start()

    def show(self, frame: Frame) -> None:
        self._newest = frame
        self._wake.set()

    def alive(self) -> bool:
        since = self._working_since
        return self._thread.is_alive() and (since is None or self._now() - since < STUCK)

    def stop(self, blank: bool = False) -> None:
        """Leave the last frame on the glass, or white for storage, and the panel asleep."""
        self._blank, self._stopping = blank, True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(STUCK)

    def step(self) -> float | None:
        """Do one job if any is due. Returns the time until the next, or None if there is none."""
        self._draw_newest()
        with self._using_panel:
            return self._step()

    def guard(self) -> float:
        """Switch the high voltage off if that is due, however long the painter spends drawing.

        Returns the soonest that it could next be due, in seconds.
        """
        with self._using_panel:
            if self._now() >= self._policy.voltage_off_at:
                self._voltage_off()
            return min(self._policy.voltage_off_at - self._now(), VOLTAGE_OFF_AFTER)

    def warm_up(self) -> None:
        """Take the panel through its slow start, while the first picture is still being drawn."""
        with self._using_panel:
            if self._picture is None and not self._stopping:
                self._attempt(self._wake_panel)

    def _step(self) -> float | None:
        now = self._now()
        if self._fault and now < self._retry_at:
            return self._retry_at - now
        if now >= self._policy.voltage_off_at:
            self._voltage_off()
            return 0.0
        if self._unshown or (self._fault and self._picture):
            self._attempt(self._paint)
            return 0.0
        job, now = self._policy.idle_job(), self._now()
        if job is None or now < job.at:
            return max(0.0, min(job.at, self._policy.voltage_off_at) - now) if job else None
        self._attempt(lambda: self._clean(job.refresh) if job.refresh else self._sleep())
        return 0.0

    def _run(self) -> None:
        while not self._stopping:
            self._working_since = self._now()
            wait = self.step()
            self._working_since = None
            self._wake.wait(wait)
            self._wake.clear()
        if not (self._blank or self._fault):
            self._draw_newest()
        with self._using_panel:
            self._attempt(self._finish)

    def _run_guard(self) -> None:
        self.warm_up()
        while self._thread.is_alive():
            self._thread.join(self.guard())

    def _finish(self) -> None:
        if self._blank:
            self._picture = Image.new("1", self._panel.size, 1)
            self._refresh(Refresh.FULL)
        elif not self._fault:  # Trying a broken panel again would only hold up the stop.
            self._paint()
        self._panel.sleep()

    def _draw_newest(self) -> None:
        """It does without the panel, which may be waking or switching its voltage off."""
        frame = self._newest
        if frame is None or frame is self._taken:
            return
        self._taken = frame
        try:
            self._picture, self._unshown = frame.draw(), frame
        except Exception:
            log.exception("A frame could not be drawn")

    def _paint(self) -> None:
        if self._picture is None:
            return
        if frame := self._unshown:
            self._policy = self._policy.expecting(resting=frame.resting, brink=frame.brink)
        if self._glass is None or ImageChops.difference(self._picture, self._glass).getbbox():
            urgent = frame is not None and frame.urgent
            refresh = self._policy.refresh_for(urgent=urgent)
            self._refresh(refresh)
            self._glass = self._picture
            self._policy = self._policy.showed(refresh, self._now(), urgent=urgent)
        self._unshown = None
        if self._fault:
            self._fault, self._back_off = None, FIRST_RETRY
            log.warning("The panel is working again.")
            _tell(lambda: self._report(None))
        if frame:
            with self._away_from_panel():
                _tell(frame.shown)
        self._panel.prepare()

    def _wake_panel(self) -> None:
        self._panel.wake()
        self._policy = self._policy.woken(self._now())

    def _clean(self, refresh: Refresh) -> None:
        self._refresh(refresh)
        self._policy = self._policy.refreshed(refresh, self._now())
        self._panel.prepare()

    def _refresh(self, refresh: Refresh) -> None:
        assert self._picture is not None
        self._panel.show(self._picture, refresh)
        self.refreshes += 1

    @contextmanager
    def _away_from_panel(self) -> Iterator[None]:
        """Leave the panel to `guard`, for work that may be slow."""
        self._using_panel.release()
        try:
            yield
        finally:
            self._using_panel.acquire()

    def _voltage_off(self) -> None:
        self._policy = self._policy.voltage_off()
        self._attempt(self._panel.voltage_off)

    def _sleep(self) -> None:
        power_cut = self._panel.sleep(lambda: self._newest is not self._taken)
        self._policy = self._policy.slept(power_cut=power_cut)

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Exception as error:
            expected = isinstance(error, HardwareError)
            message = str(error) if expected else f"The panel failed ({error})."
            self._glass = None
            self._policy = self._policy.failed()
            self._retry_at = self._now() + self._back_off
            self._back_off = min(2 * self._back_off, LAST_RETRY)
            if message != self._fault:
                self._fault = message
                log.error("%s", message, exc_info=not expected)
                _tell(lambda: self._report(message))


def _tell(listener: Callable[[], None]) -> None:
    try:
        listener()
    except Exception:
        log.exception("A listener to the painter failed")

"""Small jobs that the main loop does about once a second."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from beetle_kiosk.engine.effects import Count
from beetle_kiosk.runtime import calendar, service
from beetle_kiosk.screens.painter import Painter
from beetle_kiosk.storage.store import Store


@dataclass(frozen=True)
class Watchdog:
    """A job that feeds systemd's watchdog, while the loop, the buttons and the painter live."""

    healthy: Callable[[], bool]

    def __call__(self) -> None:
        if service.supervised() and self.healthy():
            service.notify("WATCHDOG=1")


@dataclass
class RefreshCounter:
    """A job that counts the panel's refreshes. They go to disk with the next commit."""

    painter: Painter
    store: Store
    counted: int = 0

    def __call__(self) -> None:
        if more := self.painter.refreshes - self.counted:
            self.counted += more
            self.store.apply(Count("refreshes", more))


def quiet_now(hours: str | None) -> bool:
    """Whether it is the quiet hours. Never by an unset clock, which may say so all day."""
    return is_quiet(hours, time.strftime("%H:%M")) and calendar.clock_is_set()


def is_quiet(hours: str | None, time_of_day: str) -> bool:
    """Whether a time is within `hours`, like "17:00-09:30", which may run through midnight."""
    if not hours:
        return False
    start, end = hours.split("-")
    if start <= end:
        return start <= time_of_day < end
    return time_of_day >= start or time_of_day < end

"""The date, and whether to believe it. With no clock battery, a Pi carries on from where it was."""

import os
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from beetle_kiosk.engine.state import Today

ROOT = Path("/")
_AGREES_WITHIN = 300


def today() -> Today:
    if hasattr(time, "tzset"):  # A phone may have changed the time zone. Windows needs no telling.
        time.tzset()
    return Today(date.today().isoformat(), clock_is_set())


def clock_is_set() -> bool:
    on_a_pi = "Raspberry Pi" in _read("proc/device-tree/model")
    return not on_a_pi or _set_since_boot() or _set_by_battery()


def _set_since_boot() -> bool:
    """By the network, or from a phone."""
    marks = "run/systemd/timesync/synchronized", "run/beetle-setup/clock-set"
    return any(os.path.exists(ROOT / mark) for mark in marks)  # noqa: PTH110 - it never raises.


def _set_by_battery() -> bool:
    """A Pi 5's clock chip starts again from 1970 if it has no battery."""
    seconds = _read("sys/class/rtc/rtc0/since_epoch").strip()
    return seconds.isdecimal() and abs(int(seconds) - time.time()) < _AGREES_WITHIN


def _read(name: str) -> str:
    with suppress(OSError):
        return (ROOT / name).read_text(errors="replace")
    return ""

"""Tell whoever looks after a kiosk what is wrong: in a note for its card, and with its lamp."""

import logging
import re
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from math import inf
from pathlib import Path

from beetle_hardware.protocols import Lamps
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.messages import HIDDEN, safe
from beetle_kiosk.runtime import calendar
from beetle_kiosk.storage.folders import exports_folder, write_whole

log = logging.getLogger(__name__)

FILE = "last-fault.txt"
OVER_AFTER = 30.0  # So that a fault which comes and goes, or a restart, does not wear the card.
MOST_OVER = 10
NOW, NOTHING, OVER = "Wrong now:", "Nothing is wrong now.", "Earlier, and now over:"
UNSURE = " (the clock was not set)"
_ENTRY = re.compile(r"^- Since (.+?): (.+)$", re.MULTILINE)


def path(state: Path) -> Path:
    return exports_folder(state) / FILE


def current(state: Path) -> list[str]:
    """What the note says is wrong now."""
    with suppress(OSError):
        now = path(state).read_text(encoding="utf-8", errors="replace").partition(OVER)[0]
        return [fault for _, fault in _ENTRY.findall(now)]
    return []


class FaultNote:
    """The dated list of faults in last-fault.txt. It is written only when that list changes."""

    def __init__(
        self, state: Path, secrets: Iterable[str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._path, self._clock = path(state), clock
        self._secrets = [each for each in secrets if each]
        self._written = ""
        with suppress(OSError):
            self._written = self._path.read_text(encoding="utf-8", errors="replace")
        self._since, self._over = (
            {fault: since for since, fault in _ENTRY.findall(part)}
            for part in self._written.partition(OVER)[::2]
        )
        self._seen = dict.fromkeys(self._since, clock())
        self._retry_at = -inf

    def update(self, faults: Iterable[str], final: bool = False) -> None:
        """Record the faults. With `final` the program is ending, so any other is over at once."""
        now, current = self._clock(), [self._clean(each) for each in faults if each]
        for fault in current:
            self._seen[fault] = now
            if fault not in self._since:
                self._since[fault] = _date()
                self._over.pop(fault, None)
        for fault in [each for each in self._since if each not in current]:
            if final or now - self._seen[fault] >= OVER_AFTER:
                del self._seen[fault]
                earlier = [(fault, self._since.pop(fault)), *self._over.items()]
                self._over = dict(earlier[:MOST_OVER])
        if (self._since or self._over) and now >= self._retry_at:
            self._write(self._text())

    def _text(self) -> str:
        lines = [NOW, *_entries(self._since)] if self._since else [NOTHING]
        lines += ["", OVER, *_entries(self._over)] if self._over else []
        return "\n".join([*lines, ""])

    def _write(self, text: str) -> None:
        if text == self._written:
            return
        try:
            write_whole(self._path, text.encode())
            self._written = text
        except OSError as error:
            if self._retry_at == -inf:
                log.warning("%s cannot be written (%s).", self._path, error.strerror)
            self._retry_at = self._clock() + OVER_AFTER

    def _clean(self, fault: str) -> str:
        for secret in self._secrets:
            fault = fault.replace(secret, HIDDEN)
        return " ".join(safe(fault).split())


def _entries(faults: dict[str, str]) -> list[str]:
    return [f"- Since {since}: {fault}" for fault, since in faults.items()]


def _date() -> str:
    return time.strftime("%Y-%m-%d %H:%M") + ("" if calendar.clock_is_set() else UNSURE)


class FaultLamp:
    """Lamps whose big one blinks while something is wrong, in place of showing each press."""

    def __init__(self, lamps: Lamps) -> None:
        self._lamps = lamps
        self._asked: Collection[str] = ()
        self._blink: bool | None = None

    def light(self, buttons: Collection[str]) -> None:
        self._asked = buttons
        if self._blink is not None:
            buttons = {*buttons, BIG} if self._blink else {*buttons} - {BIG}
        self._lamps.light(buttons)

    def tick(self, faulty: bool) -> None:
        """Blink if faulty. Called once a second, it gives one flash in two seconds."""
        if faulty or self._blink is not None:
            self._blink = not self._blink if faulty else None
            self.light(self._asked)

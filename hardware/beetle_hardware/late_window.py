"""A stand-in for the window while a television is off, which opens the real one when it can."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from PIL.Image import Image

from beetle_hardware.protocols import InkArea, NoDisplay, PackedImage, Placement
from beetle_hardware.window import SMALLEST, Window

log = logging.getLogger(__name__)

SOCKETS = Path("/sys/class/drm")
RETRY_SECONDS = 2.0


class LateWindow:
    """A full-screen Display that drops its pictures until there is a screen. Play goes on."""

    fullscreen = True

    def __init__(
        self, open_window: Callable[[], Window], clock: Callable[[], float] = time.monotonic
    ) -> None:
        log.warning("No screen is switched on. Play goes on by sound until one is.")
        self._open_window, self._clock = open_window, clock
        self._window: Window | None = None
        self._picture: Image | PackedImage | None = None
        self._next_try = clock() + RETRY_SECONDS

    @property
    def size(self) -> tuple[int, int]:
        return self._window.size if self._window else SMALLEST

    @property
    def visible(self) -> bool:
        return bool(self._window and self._window.visible)

    @property
    def fault(self) -> str:
        return "" if self._window else "No screen is plugged in and switched on."

    def key_cap(self, position: str) -> str:
        return position.upper()

    def show(self, picture: Image | PackedImage, sprites: Sequence[Placement] = ()) -> None:
        self._picture = picture
        if self._window:
            self._window.show(picture, sprites)

    def take_ink(self, areas: Sequence[InkArea], inked: str) -> None:
        if self._window:
            self._window.take_ink(areas, inked)

    def light(self, buttons: Collection[str]) -> None:
        """Do nothing, as a full screen has no pictured button."""

    def poll(self) -> None:
        if self._window:
            self._window.poll()
        elif self._clock() >= self._next_try:
            with suppress(NoDisplay, OSError):
                if _plugged_in():  # Asking SDL is far slower, and would hold up presses.
                    self._window = self._open_window()
            self._next_try = self._clock() + RETRY_SECONDS
            if self._picture:
                self.show(self._picture)

    def close(self) -> None:
        if self._window:
            self._window.close()


def _plugged_in() -> bool:
    return any(each.read_text().strip() == "connected" for each in SOCKETS.glob("card*-*/status"))

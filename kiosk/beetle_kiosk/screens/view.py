"""What a screen is, and what it is given to show."""

import logging
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from PIL.Image import Image

from beetle_kiosk.drawing.cache import giving_way
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.region import Target
from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.screens import picture

log = logging.getLogger(__name__)

POLL = 1 / 100

DRAWING = threading.Lock()
"""The renderer's caches serve one thread at a time."""

Downloader = Callable[[Path], bool]
"""Sends a file to one device. False if another has taken the screen from it."""


class Picture(NamedTuple):
    """A drawn scene, and where it can be tapped."""

    image: Image
    targets: Sequence[Target]


@dataclass(frozen=True)
class View:
    """A scene, with all else that decides its picture on any screen."""

    scene: Scene
    notice: str = ""
    layout: Literal["wall", "table"] = "wall"
    rotate: int = 0
    menu_allowed: bool = False
    inked: str = ""
    """The id of the last stroke that is in it."""

    def draw(self, screen: Look, age: float | None = None) -> Picture:
        """A scene that cannot be drawn is shown in words, so that play goes on."""
        look = self.look(screen)
        with DRAWING:
            try:
                region = picture.arrange(self.scene, look, self.notice, age)
                return Picture(region.image(), region.targets)
            except Exception:
                log.exception("A scene could not be drawn")
                return Picture(picture.render(self.in_words().scene, look, self.notice), ())

    def in_words(self) -> "View":
        first, *rest = self.scene.words()
        return replace(self, scene=MessageCard(first, " ".join(rest)))

    def prewarm(self, screen: Look, overtaken: Callable[[], bool]) -> None:
        """Cache what may come next until `overtaken`, so a press waits for one image at most."""
        with DRAWING, giving_way(overtaken):
            picture.prewarm(self.scene, self.look(screen), self.notice)

    def look(self, screen: Look) -> Look:
        menu_button = screen.menu_button and self.menu_allowed
        return replace(screen, layout=self.layout, rotate=self.rotate, menu_button=menu_button)


class Screen(Protocol):
    """Where scenes are shown. It posts Seen when one is visible, and no call waits for that."""

    def show(self, view: View, now: float) -> None: ...

    def offer(self, actions: Sequence[InputAction]) -> None:
        """Take the actions that can be done now, for a screen that has buttons of its own."""
        return

    def update(self, now: float) -> float:
        """Do whatever is due, and say when to call again."""
        return math.inf

    def actions_at(self, x: int, y: int) -> Sequence[str]:
        """What the picture that is showing has under a click, the topmost first."""
        return ()

    def downloader(self) -> Downloader | None:
        """A way to send a file to the device that has the screen, if that is another computer."""
        return None

    def alive(self) -> bool:
        return True

    def stop(self, blank: bool) -> None:
        return None

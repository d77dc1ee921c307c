"""Scenes on a colour display. Another thread draws them, so that a press never waits."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from beetle_hardware.protocols import Display
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.region import Target, actions_at
from beetle_kiosk.engine.events import Event, Seen
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.colour_frames import ColourFrame, colour_frame
from beetle_kiosk.screens.view import POLL, Screen, View

QUICK_RATE, QUICK_SECONDS = 60, 2
"""Frames a second at the start of a scene, when a die may be tumbling."""
STEADY_RATE = 40
"""From then on, perhaps for hours. It shows each pose of a walk for two frames."""
HIDDEN_POLL = 0.05
GLANCE = 0.002  # How often to look for a picture that is being drawn.


class ColourScreen(Screen):
    """The Screen for a window or an HDMI display. It animates."""

    def __init__(self, display: Display, post: Callable[[Event], None]) -> None:
        self._display = display
        self._post = post
        self._renderer = ThreadPoolExecutor(1, "renderer")
        self._pending: tuple[View, Future[ColourFrame]] | None = None
        self._view: View | None = None
        self._seen: Scene | None = None
        self._targets: Sequence[Target] = ()
        self._look = self._wanted
        self._next_frame = math.inf
        self._moment: object = None
        self._moved_at = 0.0
        self._prewarmed: tuple[View, Look] | None = None

    def show(self, view: View, now: float) -> None:
        # A die tumbles once, and not again when the menu closes or a caption changes.
        moves = picture.motion(view.scene) or picture.loop(view.scene)
        if moves and view.scene.moment != self._moment:
            self._moment, self._moved_at = view.scene.moment, now
        self._view, self._next_frame = view, now

    def update(self, now: float) -> float:
        self._display.poll()
        if self._pending and self._pending[1].done():
            (view, drawn), self._pending = self._pending, None
            still, sprites, self._targets, ink_areas = drawn.result()
            self._display.take_ink(ink_areas, view.inked)
            self._display.show(still, sprites)
            if view.scene is not self._seen:
                self._seen = view.scene
                self._post(Seen(view.scene))
        if self._view and self._view.scene is self._seen and not self._display.visible:
            return now + HIDDEN_POLL
        due = now >= self._next_frame or self._look != self._wanted
        if due and self._view and not self._pending:
            self._draw(self._view, now)
        return now + GLANCE if self._pending else min(self._next_frame, now + POLL)

    def actions_at(self, x: int, y: int) -> Sequence[str]:
        return actions_at(self._targets, x, y)

    def stop(self, blank: bool) -> None:
        self._renderer.shutdown(cancel_futures=True)

    @property
    def _wanted(self) -> Look:
        """The look that the display now needs. A window has its own buttons, under the picture."""
        size, bare = self._display.size, self._display.fullscreen
        return Look(size, COLOUR_DISPLAY, touch=True, menu_button=bare, big_button=bare)

    def _draw(self, view: View, now: float) -> None:
        self._look, age = self._wanted, now - self._moved_at
        opening = picture.motion(view.scene)
        if age >= opening and not picture.loop(view.scene):
            self._next_frame = math.inf
        else:
            rate = QUICK_RATE if age < min(opening, QUICK_SECONDS) else STEADY_RATE
            self._next_frame = self._moved_at + (math.floor(age * rate + 1e-6) + 1) / rate
        self._pending = view, self._renderer.submit(colour_frame, view, self._look, age)
        if age >= opening and self._prewarmed != (view, self._look):
            self._prewarmed = view, self._look
            self._renderer.submit(view.prewarm, self._look, lambda: self._view is not view)

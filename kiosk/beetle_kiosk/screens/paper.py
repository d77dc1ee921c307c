"""Scenes on e-paper, by way of the painter."""

import threading
from collections.abc import Callable, Sequence

from PIL.Image import Image

from beetle_hardware.protocols import Panel
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.drawing.region import Target, actions_at
from beetle_kiosk.engine.events import Event, Notice, Seen
from beetle_kiosk.screens.painter import Frame, Painter
from beetle_kiosk.screens.view import Screen, View

SENT_WITHIN = 0.5
"""Seconds after it is drawn by which the first frame has reached the panel."""


class PaperScreen(Screen):
    """The Screen for an e-paper panel."""

    def __init__(self, panel: Panel, post: Callable[[Event], None], partials: int) -> None:
        self._look = Look(panel.size, E_PAPER)
        self._targets: Sequence[Target] = ()
        self._post = post
        self._broken = False
        self._view: View | None = None
        self.painter = Painter(panel, self._report, partials)
        self.painter.start()

    def show(self, view: View, now: float) -> None:
        self._view, scene = view, view.scene

        def prewarm() -> None:
            view.prewarm(self._look, lambda: self._view is not view)

        def shown() -> None:
            self._post(Seen(scene))
            prewarm()

        def draw() -> Image:
            image, self._targets = view.draw(self._look)
            if not self.painter.refreshes:  # The first takes 4 s, and nothing is cached yet.
                threading.Timer(SENT_WITHIN, prewarm).start()
            return image

        self.painter.show(Frame(draw, shown, scene.urgent, scene.resting, scene.brink))
        if self._broken:  # Play goes on by sound, so nothing may wait to be seen.
            self._post(Seen(scene))

    def actions_at(self, x: int, y: int) -> Sequence[str]:
        return actions_at(self._targets, x, y)

    def alive(self) -> bool:
        return self.painter.alive()

    def stop(self, blank: bool) -> None:
        self._view = None  # Any drawing ahead gives way.
        self.painter.stop(blank)

    def _report(self, fault: str | None) -> None:
        self._broken = fault is not None
        self._post(Notice("screen", fault or "", "screen-fault"))
        if fault and self._view:
            self._post(Seen(self._view.scene))

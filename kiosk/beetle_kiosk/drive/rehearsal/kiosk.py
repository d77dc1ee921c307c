"""A simulated kiosk."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from beetle_hardware.inputs import Pressed, Released
from beetle_kiosk.drive.link.kiosk import join
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.modes.drive_table.flow import AtDrive
from beetle_kiosk.modes.drive_table.table import HallFollower
from beetle_kiosk.protocol.messages import KioskReport
from beetle_kiosk.runtime import startup
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.runtime.loop import Adapters
from beetle_kiosk.screens.view import Screen, View
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.store import Store


class _Unseen(Screen):
    def show(self, view: View, now: float) -> None:
        """Nobody sits at a simulated table."""


class _Unheard:
    def play(self, clip: Path) -> None: ...

    def say(self, clips: Sequence[Path]) -> None: ...

    def set_volume(self, volume: float) -> None: ...


class SimulatedKiosk:
    """A whole kiosk but for its screen and speaker. It never waits, as its `clock` can jump.

    With no `folder` it stores nothing. In a round, it reports once in `sends_every` rolls.
    """

    def __init__(
        self,
        folder: Path | None,
        clock: Callable[[], float],
        opened: ExitStack,
        sends_every: int = 1,
        **settings: object,
    ) -> None:
        sources, store = Sources(settings), opened.enter_context(closing(Store(folder)))
        self.adapters = Adapters(Inbox(clock), store, _Unseen(), _Unheard())
        plan = join(self.adapters, sources.plan(), opened)
        self.send = self.adapters.handlers[KioskReport]
        self.adapters.handlers[KioskReport] = self._report
        self._sends_every, self._real_times = sends_every, dict[float, float]()
        self.loop = startup.start(self.adapters, plan, sources)

    def _report(self, report: KioskReport) -> None:
        """Send a report with the real time of each roll, since that is what the host goes by."""
        if progress := report.progress:
            known, now = self._real_times, time.monotonic()
            self._real_times = {each: known.get(each, now) for each in progress.times}
            can_wait = not (progress.caller or progress.stopped)
            if can_wait and len(progress.throws) % self._sends_every:
                return
            times = tuple(self._real_times[each] for each in progress.times)
            report = replace(report, progress=replace(progress, times=times))
        self.send(report)

    @property
    def table(self) -> HallFollower:
        assert isinstance(self.loop.kiosk.state, AtDrive)
        return self.loop.kiosk.state.table

    @property
    def shouted(self) -> bool:
        return self.table.playing and not self.table.rolling

    def catch_up(self) -> None:
        self.loop.catch_up()

    def press(self) -> None:
        """Press the big button, if its lamp is lit."""
        self.catch_up()
        if BIG in self.loop.kiosk.lamps():
            self.adapters.inbox.post(Pressed(BIG))
            self.adapters.inbox.post(Released(BIG))
            self.catch_up()

"""A table that plays on a phone. The host runs its game, and the phone only shows it."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from beetle_kiosk.drive.host.phones.store import FLAT, PhoneStore
from beetle_kiosk.engine.effects import Effect, Play, Remember, Say
from beetle_kiosk.engine.events import AllErased, Event, Notice, Tick
from beetle_kiosk.engine.kiosk import Kiosk
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import Now
from beetle_kiosk.modes.drive_table import flow
from beetle_kiosk.modes.table.scenes import Playing
from beetle_kiosk.protocol.messages import Assignment, Hall, KioskReport, Told
from beetle_kiosk.runtime import voice
from beetle_kiosk.runtime.dice import roll_die
from beetle_kiosk.screens.browser import EQUIPMENT, BrowserScreen, Renderer
from beetle_kiosk.screens.view import View
from beetle_kiosk.settings.sources import Sources

log = logging.getLogger(__name__)


@cache
def _plan(flat: bool) -> KioskPlan:
    return replace(Sources({"layout": "table" if flat else "wall"}).plan(), equipment=EQUIPMENT)


class PhoneTable:
    """One phone's game and screen. It calls `wake` when it has work, and works only in `run`."""

    def __init__(
        self,
        number: int,
        store: PhoneStore,
        renderer: Renderer,
        clock: Callable[[], float],
        wake: Callable[["PhoneTable"], None],
        page_changed: Callable[[], None],
    ) -> None:
        self.number, self.die, self.report = number, roll_die, KioskReport()
        self._store, self._clock, self._time = store, clock, clock()
        self._wake, self._announce = partial(wake, self), page_changed
        self._events = asyncio.get_running_loop()
        self._timer = self._events.call_soon(self._wake)
        self._inbox = deque[tuple[float, Event]]()
        self._told: tuple[Hall, Assignment] | None = None
        self._shown: dict[object, object] = {}
        self._fault = ""
        self.screen = BrowserScreen(
            renderer, self._events, self._post, title=f"Table {number}", on_change=self._page_moved
        )
        plan = _plan(bool(store.memory(number).get(FLAT)))
        self.screen.back = "../choose", "How we play"
        self.screen.preload(voice.clips(*voice.INSTANT))
        self.screen.set_volume(voice.loudness(plan.settings.volume))
        state, effects = flow.start(plan, None, self._now())
        self._become(Kiosk(plan, state, opens=lambda *_: None), effects)

    def tell(self, hall: Hall, place: Assignment) -> None:
        """Pass on the hall's news, unless only its countdown has changed."""
        if (news := (replace(hall, countdown=0.0), place)) != self._told:
            self._told = news
            self._post(Told(hall, place))

    def erase_drawings(self) -> None:
        """At once, and after any stroke that is waiting. The caller then commits."""
        self._post(AllErased())
        self.run()

    def run(self) -> None:
        """Handle each tap, piece of news and timer that is due. The caller then commits."""
        if self._fault != self._store.fault:
            self._fault = self._store.fault
            self._post(Notice("store", self._fault, "not-saving"))
        self._timer.cancel()
        try:
            while self._inbox:
                self._handle(*self._inbox.popleft())
            self._handle(self._clock(), None)
        except Exception:  # The scheduler's next heartbeat tries again.
            log.exception("Something unexpected happened at table %d", self.number)
        else:
            self._timer = self._events.call_later(self.kiosk.deadline() - self._clock(), self._wake)

    def close(self, words: str) -> None:
        self._timer.cancel()
        self.screen.close(words)

    def _post(self, event: Event) -> None:
        self._inbox.append((self._clock(), event))
        self._wake()

    def _page_moved(self) -> None:
        self._wake()
        self._announce()

    def _now(self) -> Now:
        return Now(self._time, self.die, {}, self._store.memory(self.number))

    def _handle(self, time: float, event: Event | None) -> None:
        self._time = max(self._time, time)
        try:
            if self.kiosk.deadline() <= time:
                self._become(*self.kiosk.step(Tick(), self._now()))
        finally:  # A timer that fails may not swallow the hall's news.
            if event:
                self._become(*self.kiosk.step(event, self._now()))

    def _become(self, kiosk: Kiosk, effects: Sequence[Effect]) -> None:
        """The effects for a history and a collection are dropped: the drive has the results."""
        self.kiosk, screen, scene = kiosk, self.screen, kiosk.scene()
        for effect in effects:
            match effect:
                case Remember(key, value):
                    self._store.put(self.number, key, value)
                    if isinstance(scene, Playing) and scene.finishing:  # It may be on the board.
                        self._announce()
                case KioskReport():
                    self.report = effect
                case Say():
                    screen.say(voice.clips(*effect.clips))
                case Play():
                    for clip in voice.clips(effect.clip):
                        screen.play(clip)
        view = View(scene, kiosk.notice(), kiosk.plan.settings.layout, inked=kiosk.inked)
        self._send(screen.light, kiosk.lamps())
        self._send(screen.show, view, 0.0)
        self._send(screen.offer, kiosk.actions())

    def _send(self, to: Callable[..., None], *values: object) -> None:
        """Call one of the screen's methods, unless it has these values already."""
        if self._shown.get(to) != values:
            self._shown[to] = values
            to(*values)

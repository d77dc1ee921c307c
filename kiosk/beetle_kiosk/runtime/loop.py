"""The main loop: take an event, step the flow, do what it asks, and show the result."""

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from beetle_hardware.inputs import Clicked, Closed
from beetle_hardware.protocols import Lamps, Speaker
from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.clicks import Tapped
from beetle_kiosk.engine.effects import Effect, Erase, Play, Quit, Remember, Say, StoredEffect
from beetle_kiosk.engine.events import CollectionChanged, Event, ExportsDeleted, Notice, Tick
from beetle_kiosk.engine.kiosk import Kiosk
from beetle_kiosk.engine.overlay import Overlay
from beetle_kiosk.engine.state import Now, Today
from beetle_kiosk.game.collected import crowding
from beetle_kiosk.overlays.collection_page import DELETING, ERASING, deleted, deleting
from beetle_kiosk.runtime import calendar, voice
from beetle_kiosk.runtime.dice import roll_die
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.screens.view import Screen, View
from beetle_kiosk.storage.store import Store

log = logging.getLogger(__name__)

PERIOD = 1.0
SCREEN_WAITS = 0.05
DAMAGE_NOTICE_SECONDS = 120.0
CROWDING_NOTICE_SECONDS = 12.0
CROWDED = "crowded"
"""The last such warning, in the store's memory. To repeat it would slow each day's first game."""
PAUSE_AFTER_FAULT = 1.0  # So that a timer which keeps failing cannot spin.


@dataclass
class Adapters:
    """All that the loop uses of the world outside the flow."""

    inbox: Inbox
    store: Store
    screen: Screen
    speaker: Speaker
    lamps: Sequence[Lamps] = ()
    die: Callable[[int], int] = roll_die
    quiet: Callable[[], bool] = lambda: False
    today: Callable[[], Today] = calendar.today
    periodic: list[Callable[[], None]] = field(default_factory=list)
    """Done about once a second."""
    handlers: dict[type[Effect], Callable[[Any], None]] = field(default_factory=dict)
    """What does each further kind of effect. A kiosk with no folder has none for files."""

    def now(self, time: float) -> Now:
        store = self.store
        stored = store.counters, store.memory, store.shelved
        disk = bool(store.fault), store.keeps_copies
        return Now(time, self.die, *stored, self.quiet(), self.today, store.collection, *disk)


class Loop:
    """Feeds events to the kiosk, and carries out its effects."""

    def __init__(self, adapters: Adapters, kiosk: Kiosk, effects: Sequence[Effect]) -> None:
        self.adapters = adapters
        self.kiosk = kiosk
        self.quit: Quit | None = None
        self._time = self._periodic_at = self._timers_from = self._screen_at = (
            adapters.inbox.clock()
        )
        self._view: View | None = None
        self._lit: frozenset[str] | None = None
        self._actions: Sequence[InputAction] = ()
        self._volume: int | None = None
        self._store_fault = ""
        self._collection, self._erasure = adapters.store.collection, self._erasing()
        unfinished = deleting((), self._collection, adapters.now(self._time))
        self._become(kiosk, (*effects, *unfinished))
        self._warn_of_crowding()

    def due(self) -> float:
        """When the loop next has something to do, if no event comes first."""
        return min(self._timer(), self._screen_at, self._periodic_at)

    def handle(self, time: float, event: Event | None) -> None:
        """Deal with one event, and any timer that was due by its time. It never waits.

        A fault leaves the state as it was.
        """
        try:
            if self._timer() <= time:
                self._step(Tick(), time)
        finally:  # A timer that fails may not swallow a release, or the signal to stop.
            if event:
                self._receive(time, event)
        inbox = self.adapters.inbox
        now = inbox.clock()
        if now >= self._periodic_at:
            self._periodic_at = now + PERIOD
            self._set_volume(self.kiosk)
            for job in self.adapters.periodic:
                job()
            self.adapters.store.tend()
            self._store(())
            self._follow_collection()
        # Presses come first, but a flood of them may not freeze the picture.
        if now >= self._screen_at + (SCREEN_WAITS if inbox.waiting() else 0):
            self._screen_at = self.adapters.screen.update(now)

    def catch_up(self) -> None:
        """Handle all that is waiting or due. With this, one thread can drive many loops."""
        inbox = self.adapters.inbox
        while inbox.waiting() or self._timer() <= inbox.clock():
            self.handle(*inbox.take(until=-math.inf))

    def advance(self) -> None:
        """Wait for one event or timer, and handle it."""
        self.handle(*self.adapters.inbox.take(until=self.due()))

    def run(self) -> Quit:
        while not self.quit:
            try:
                self.advance()
            except Exception:
                log.exception("Something unexpected happened, and play goes on")
                self._timers_from = self._screen_at = (
                    self.adapters.inbox.clock() + PAUSE_AFTER_FAULT
                )
        return self.quit

    def cover(self, overlay: Overlay | None, *effects: Effect) -> None:
        """Put something over the game, in place of whatever is open, or take that away."""
        kiosk = self.kiosk
        state = kiosk.state
        if kiosk.overlay and not overlay:
            state = state.uncovered(self.adapters.inbox.clock())
        self._become(replace(kiosk, state=state, overlay=overlay), effects)

    def _timer(self) -> float:
        return max(self.kiosk.deadline(), self._timers_from)

    def _receive(self, time: float, event: Event) -> None:
        if isinstance(event, Closed):
            self.quit = Quit()
        elif isinstance(event, Clicked):
            self._click(time, (event.x, event.y))
        else:
            self._step(event, time)
        if isinstance(event, ExportsDeleted):
            self._store([deleted(event.patterns, self.adapters.now(time))])
            self._follow_collection()

    def _click(self, time: float, point: tuple[int, int]) -> None:
        offered = {each.name for each in self.kiosk.actions()}
        under = self.adapters.screen.actions_at(*point)
        if name := next(filter(offered.__contains__, under), None):
            self._step(Tapped(name, point), time)

    def _step(self, event: Event, time: float) -> None:
        self._time = max(self._time, time)
        self._become(*self.kiosk.step(event, self.adapters.now(self._time)))
        self._follow_collection()

    def _follow_collection(self) -> None:
        collection, erasure = self.adapters.store.collection, self._erasing()
        if self._collection is not collection or self._erasure != erasure:
            self._collection, self._erasure = collection, erasure
            self._step(CollectionChanged(), self._time)
            self._warn_of_crowding()

    def _erasing(self) -> object:
        """All that says how far an erasure has got."""
        store = self.adapters.store
        return store.memory.get(ERASING), store.memory.get(DELETING), store.fault

    def _warn_of_crowding(self) -> None:
        if (warning := crowding(self._collection)) != self.adapters.store.memory.get(CROWDED, ""):
            self._store([Remember(CROWDED, warning)])
            self.adapters.inbox.post(Notice("crowding", warning, lasts=CROWDING_NOTICE_SECONDS))

    def _become(self, kiosk: Kiosk, effects: Sequence[Effect]) -> None:
        """Answer the press at once, but show and say nothing of a roll until it is stored."""
        adapters = self.adapters
        self._light(kiosk.lamps())
        self._set_volume(kiosk)
        for clip in voice.clips(*(each.clip for each in effects if isinstance(each, Play))):
            adapters.speaker.play(clip)
        self._store([each for each in effects if isinstance(each, StoredEffect)])
        self.kiosk = kiosk
        self._show()
        for effect in effects:
            if isinstance(effect, Say):
                adapters.speaker.say(voice.clips(*effect.clips))
            elif isinstance(effect, Quit):
                self.quit = effect
            elif handler := adapters.handlers.get(type(effect)):
                handler(effect)

    def _store(self, effects: Sequence[StoredEffect]) -> None:
        store = self.adapters.store
        if effects:
            store.keep(effects)
        if any(isinstance(each, Erase) for each in effects):
            self._periodic_at = self._time  # Tending the store is what finishes it.
        if store.fault != self._store_fault:
            self._store_fault = store.fault
            self.adapters.inbox.post(Notice("store", store.fault, "not-saving"))
        if news := store.take_news():
            self.adapters.inbox.post(Notice("damage", news, lasts=DAMAGE_NOTICE_SECONDS))

    def _show(self) -> None:
        kiosk, settings = self.kiosk, self.kiosk.shown_plan().settings
        way_in = not (kiosk.overlay or kiosk.state.public)
        scene, notice = kiosk.scene(), kiosk.notice()
        view = View(scene, notice, settings.layout, settings.rotate, way_in, kiosk.inked)
        if view != self._view:
            now = self.adapters.inbox.clock()
            self._view, self._screen_at = view, min(self._screen_at, now)
            self.adapters.screen.show(view, now)
        if (actions := kiosk.actions()) != self._actions:
            self._actions = actions
            self.adapters.screen.offer(actions)

    def _light(self, buttons: frozenset[str]) -> None:
        if buttons != self._lit:
            self._lit = buttons
            for lamps in self.adapters.lamps:
                lamps.light(buttons)

    def _set_volume(self, kiosk: Kiosk) -> None:
        volume = (
            0 if self.adapters.quiet() else kiosk.state.volume(kiosk.shown_plan().settings.volume)
        )
        if volume != self._volume:
            self._volume = volume
            self.adapters.speaker.set_volume(voice.loudness(volume))

"""A table that plays on a phone: a whole kiosk inside the host, with a page for its screen."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from beetle_hardware.inputs import Event
from beetle_kiosk.drive.host.phones.store import TableStore
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.protocol.messages import Assignment, Hall, KioskReport, Told
from beetle_kiosk.runtime import startup, voice
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.runtime.loop import PAUSE_AFTER_FAULT, Adapters
from beetle_kiosk.screens.browser import EQUIPMENT, BrowserScreen, Renderer
from beetle_kiosk.settings.sources import Sources

log = logging.getLogger(__name__)

FLAT = "lies flat"
"""The stored flag for a device in the middle of its table, with a player on each side."""


@cache
def _settings(flat: bool) -> tuple[KioskPlan, Sources]:
    """Any key makes a kiosk a drive's table. This one is never sent anywhere."""
    sources = Sources({"drive_key": "0" * 24, "layout": "table" if flat else "wall"})
    return replace(sources.plan(), equipment=EQUIPMENT), sources


class PhoneTable:
    """It calls `wake` whenever it has something to do, and does that only in `run`."""

    def __init__(
        self,
        number: int,
        store: TableStore,
        renderer: Renderer,
        clock: Callable[[], float],
        wake: Callable[["PhoneTable"], None],
        page_changed: Callable[[], None],
    ) -> None:
        self.number, self._announce = number, page_changed
        self.report = KioskReport()
        self.is_news = False
        """Whether the host has yet to hear the report."""
        self._wake, self._events = partial(wake, self), asyncio.get_running_loop()
        self._inbox, self._timer = Inbox(clock), self._events.call_soon(self._wake)
        self._told: tuple[Hall, Assignment] | None = None
        self.screen = screen = BrowserScreen(
            renderer,
            self._events,
            self._post,
            menu=False,
            title=f"Table {number}",
            on_change=self._page_changed,
        )
        screen.back = "../choose", "How we play"
        screen.preload(voice.clips(*voice.INSTANT))
        adapters = Adapters(self._inbox, store, screen, screen, [screen])
        adapters.handlers[KioskReport] = self._reported
        self.loop = startup.start(adapters, *_settings(bool(store.memory.get(FLAT))))

    def tell(self, hall: Hall, place: Assignment) -> None:
        """Pass on the hall's news, unless only its countdown has changed."""
        if (news := (replace(hall, countdown=0.0), place)) != self._told:
            self._told = news
            self._post(Told(hall, place))

    def run(self) -> None:
        loop, clock = self.loop, self._inbox.clock
        try:
            loop.catch_up()
            if loop.due() <= clock():
                loop.handle(clock(), None)
            wait = loop.due() - clock()
        except Exception:
            log.exception("Something unexpected happened at table %d", self.number)
            wait = PAUSE_AFTER_FAULT
        self._timer.cancel()
        self._timer = self._events.call_later(wait, self._wake)

    def close(self, words: str) -> None:
        self._timer.cancel()
        self.screen.close(words)
        self.loop.adapters.store.close()

    def _post(self, event: Event) -> None:
        self._inbox.post(event)
        self._wake()

    def _reported(self, report: KioskReport) -> None:
        self.report, self.is_news = report, True

    def _page_changed(self) -> None:
        self.is_news = True
        self._wake()
        self._announce()

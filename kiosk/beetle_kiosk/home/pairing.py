"""The phones that may open a Pi's home page, and how long the page stays on.

A phone gets in with the code that is on the kiosk's screen now. That is then spent, and the phone
has a key of its own, which lapses when it is idle unless the owner keeps it.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.runtime import calendar
from beetle_kiosk.serving import keys, links
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.storage.set_up import PHONES, Exchange
from beetle_kiosk.storage.wishes import Wishes

IDLE, LONGEST = 15 * 60.0, 12 * 3600.0
"""A phone that is not kept lapses when it has been idle, or else in the end."""
LINGERS = 60.0
"""How long the page stays on with no phone and no code."""
_KINDS = {
    "iPhone": "An iPhone",
    "iPad": "An iPad",
    "Android": "An Android phone",
    "Windows": "A Windows computer",
    "Macintosh": "A Mac or an iPad",
}


@dataclass(frozen=True)
class Phone:
    """One browser that has been let in."""

    id: str
    key: str = field(repr=False)
    kind: str
    date: str
    """When it was paired, if the clock was set."""
    kept: bool = False


class Pairings:
    """Those of one Pi. Only the kept ones are stored."""

    def __init__(self, state: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.exchange, self.wishes, self.clock = Exchange(state), Wishes(state), clock
        self._path = self.exchange.folder / PHONES
        stored = keys.unsealed(keys.read(self._path), list[Phone]) or []
        self.phones = {each.id: each for each in stored}
        self._heard: dict[str, tuple[float, float]] = {}
        """When each was first and last heard."""
        self.spent, self._used_at = "", clock()
        self.recalled = False
        """The codes are on the screen only in case a phone cannot get back."""
        self._saving = asyncio.Lock()

    def find(self, request: web.Request) -> Phone | None:
        return next((p for p in self.phones.values() if links.has_cookie(request, p.key)), None)

    def heard(self, phone: Phone | None) -> None:
        if not phone:
            return
        now = self._used_at = self.clock()
        self._heard[phone.id] = self._heard.get(phone.id, (now,))[0], now
        if self.recalled:
            self.recalled = False
            with suppress(OSError):
                self.exchange.ask("game")

    async def pair(self, request: web.Request, code: str) -> Phone | None:
        """A new pairing, if that code is on the screen and has not been used."""
        shown = self.exchange.showing().code
        if shown in ("", self.spent) or not links.same(code, shown):
            return None
        agent, today = request.headers.get("User-Agent", ""), calendar.today()
        kind = next((kind for word, kind in _KINDS.items() if word in agent), "A device")
        phone = Phone(secrets.token_hex(4), secrets.token_hex(12), kind, today.date * today.known)
        self.spent, self.recalled, self.phones[phone.id] = shown, True, phone
        self.heard(phone)
        with suppress(OSError):  # A full card is a reason to look at the page.
            await self._save({})
        return phone

    async def keep(self, phone: Phone, kept: bool) -> None:
        if kept and self.exchange.showing().table:
            raise BeetleError("A table at a drive keeps no phone, so that it stays with its host.")
        self._heard[phone.id] = self.clock(), self.clock()
        await self._save({phone.id: replace(phone, kept=kept)})

    async def revoke(self, phone_id: str) -> None:
        await self._save({phone_id: None})

    def tend(self, busy: bool, playing: bool) -> bool:
        """Let idle phones lapse, and say whether the page is still wanted."""
        now, showing = self.clock(), self.exchange.showing()
        for phone in [each for each in self.phones.values() if not each.kept]:
            first, last = self._heard.get(phone.id, (now, now))
            if not busy and (now > last + IDLE or now > first + LONGEST):
                del self.phones[phone.id]
        if busy or (playing and showing.code):
            self._used_at = now
        recent = any(
            now <= self._heard[each][1] + IDLE for each in self.phones.keys() & self._heard
        )
        in_use = recent or now < self._used_at + LINGERS
        kept = any(each.kept for each in self.phones.values()) and not showing.table
        with suppress(OSError):
            self.wishes.set("paired", kept)
            if not in_use:  # Before the page ends, or systemd sees the wish and starts it again.
                self.wishes.set("asked-own", False)
                self.wishes.set("asked", False)
        return in_use or kept

    async def _save(self, changes: dict[str, Phone | None]) -> None:
        """Store a change before it is believed, so that a revoked phone never comes back."""
        async with self._saving:
            after = {**self.phones, **changes}
            kept = [each for each in after.values() if each and each.kept]
            await asyncio.to_thread(write_whole, self._path, keys.sealed(kept), private=True)
            self.phones = {key: each for key, each in {**self.phones, **changes}.items() if each}
            if kept:
                self.wishes.set("paired")

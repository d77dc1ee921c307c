"""The game's side of setting a Pi up from a phone: its codes, and what the home page asks of it."""

import logging
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from beetle_hardware.pi import Hotspot, Network, Pi
from beetle_hardware.protocols import HardwareError
from beetle_kiosk.engine.effects import Quit, Say
from beetle_kiosk.engine.knock import LISTENS_FOR, Knock
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.messages import safe
from beetle_kiosk.modes import mode_for
from beetle_kiosk.overlays.checks import HandsOn
from beetle_kiosk.overlays.scenes import Code
from beetle_kiosk.overlays.set_up import READYING, MakeWifi, SetUp
from beetle_kiosk.protocol.wifi import Wifi
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.serving.addresses import origin
from beetle_kiosk.storage import running
from beetle_kiosk.storage.set_up import PHONES, Exchange, Showing
from beetle_kiosk.storage.store import MENU
from beetle_kiosk.storage.wishes import Wishes, random_letters

PATIENCE = 120.0
TABLET_JOINS = 120.0
"""How long after a start a tablet may be getting back on the network, unable to knock."""
LOG_LINES = 30
_STUCK = "This is taking too long. Unplug the kiosk, plug it in again, and try once more."
_NO_RADIO = "This Pi has no Wi-Fi. Plug a network cable into it, and a code will appear."


def joining_code(own: Hotspot) -> Code:
    lines = f"Name: {own.name}", f"Password: {own.password}"
    return Code("1. Join its Wi-Fi", Wifi(own.name, own.password).code, lines)


def codes_for(network: Network, own: Hotspot, port: int, path: str) -> tuple[tuple[Code, ...], str]:
    """The codes to show, if there is a way in yet, and the words below them."""
    address = network.address if network.wifi in ("own", "joined") else ""
    if network.wifi == "joining":
        return (), f"Joining “{safe(network.name)}”. This can take a minute."
    if not (port and (address or network.wired)):
        return (), _NO_RADIO if network.wifi == "absent" and not network.wired else READYING
    link = origin(address or network.wired, port)
    page = Code("Scan this to open its page", link + path, (link.removeprefix("http://"), path))
    if network.wifi == "own":
        advice = "Scan each with the phone’s camera. If the page is slow, turn off mobile data."
        return (joining_code(own), replace(page, heading="2. Open its page")), advice
    where = f"the Wi-Fi “{safe(network.name)}”" if address else "the network that the cable goes to"
    return (page,), f"Your phone must be on {where}."


class LogTail(logging.Handler):
    """The log's last lines. The home page may not read the system's journal."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=LOG_LINES)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.extend(line[:300] for line in safe(self.format(record)).splitlines())


class Companion:
    """A job that serves the set-up screen, and does what the home page asks."""

    def __init__(self, loop: Loop, state: Path, pi: Pi) -> None:
        self._loop, self._state, self._pi = loop, state, pi
        self._exchange, self._wishes, self.tail = Exchange(state), Wishes(state), LogTail()
        plan = loop.kiosk.plan
        self._table = mode_for(plan.settings).joins_drive and not plan.equipment.hosting
        self._code, self._news, self._ready_at = "", "", 0.0
        self._said: Showing | None = None
        self._way: tuple[Network, Hotspot, int] | None = None
        self._own = False
        self.looking = threading.Thread()
        loop.adapters.handlers[MakeWifi] = self._make_wifi
        self._exchange.take()  # Those from before a power cut.
        plan = replace(plan, equipment=replace(plan.equipment, set_up=True))
        tablet = plan.equipment.touch
        knock = Knock(self._now + LISTENS_FOR + TABLET_JOINS * tablet)
        loop.kiosk = replace(loop.kiosk, plan=plan, knock=knock)
        with suppress(OSError):  # A Wi-Fi whose password nobody has been given would be no use.
            known = bool(self._wishes.stored_hotspot())
            self._wishes.set("tablet", tablet and known and not self._table)
        if self._is_new():
            loop.cover(SetUp(plan.equipment, self._now, new=True), Say(()))
        self()

    @property
    def _now(self) -> float:
        return self._loop.adapters.inbox.clock()

    def __call__(self) -> None:
        for request, words in self._exchange.take():
            self._obey(request, words)
        overlay = self._loop.kiosk.overlay
        if isinstance(overlay, SetUp):
            self._serve(overlay)
        else:
            self._code, self._news, self._way, self._own = "", "", None, False
        buttons = overlay.scene().buttons if isinstance(overlay, HandsOn) else ()
        is_read = self._wishes.has("asked") or self._wishes.has("paired")
        log = tuple(self.tail.lines) * is_read
        if (showing := Showing(self._code, buttons, self._table, log)) != self._said:
            with suppress(OSError):
                self._exchange.say(showing)
                self._said = showing

    def _is_new(self) -> bool:
        """A table or a host was set up when its card was made."""
        store = self._loop.adapters.store
        played = store.counters.get("presses")
        used = store.memory.get(MENU) or (self._exchange.folder / PHONES).exists()
        return not (played or used or self._table or self._wishes.hosting())

    def _obey(self, request: str, words: str) -> None:
        loop, equipment = self._loop, self._loop.kiosk.plan.equipment
        if request == "codes":
            self._news, self._way = words, None
            loop.cover(SetUp(equipment, self._now))
        elif request == "test":
            loop.cover(HandsOn(equipment, self._now), Say(("sound-test",)))
        elif request == "game" and isinstance(loop.kiosk.overlay, SetUp | HandsOn):
            self._code = ""  # It is spent, even if the next request is for codes.
            loop.cover(None)
        elif request == "clock":
            time.tzset()
        elif request == "off":
            loop.cover(None, Say(("goodbye",)), Quit(power_off=True))

    def _serve(self, overlay: SetUp) -> None:
        if not self._code:
            self._code, self._ready_at = random_letters(9), self._now
        codes: tuple[Code, ...] = ()
        message, could = READYING, False
        if way := self._way:
            network, own, port = way
            leaving = self._own and network.wifi != "own"
            codes, message = codes_for(network, own, port * (not leaving), f"/enter/{self._code}")
            needed = overlay.equipment.touch or self._wishes.hosting()
            could = len(codes) == 1 and network.wifi != "absent" and not needed
        if message != READYING:
            self._ready_at = self._now
        elif self._now > self._ready_at + PATIENCE:
            message = _STUCK
        if codes and self._news:
            message = f"{self._news} {message if len(codes) == 1 else ''}".strip()
        fresh = replace(overlay, codes=codes, message=message, could_make_wifi=could)
        if fresh != overlay:
            self._loop.cover(fresh)
        if not self.looking.is_alive():
            self.looking = threading.Thread(target=self._look, name="set-up", daemon=True)
            self.looking.start()

    def _make_wifi(self, _: MakeWifi) -> None:
        self._own = True

    def _look(self) -> None:
        """Ask for the page, and see how things stand. The disk and the network may both be slow."""
        with suppress(OSError, BeetleError, HardwareError):
            if self._own:
                self._wishes.set("asked-own")
            self._wishes.set("asked")
            page = running.is_running(self._state, "home") and running.status(self._state, "home")
            self._way = self._pi.network(), self._wishes.hotspot(), page.port if page else 0

"""A kiosk's end of the link. Its threads only post to the inbox."""

import hashlib
import itertools
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from paho.mqtt.client import Client

from beetle_kiosk.drive.link import finding, wire
from beetle_kiosk.drive.link.connection import Address, Connection, dial
from beetle_kiosk.drive.link.own_files import FetchedFiles
from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.engine.events import Event
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.protocol.messages import KioskReport, Lost, Told
from beetle_kiosk.runtime.loop import Adapters
from beetle_kiosk.storage.store import Store

SEED, LAST_HOST = "drive seed", "drive host"
BOARD_SERIAL = Path("/proc/device-tree/serial-number")


class Link(Connection):
    """A kiosk's connection. It sends each report at once, stamped by the clock that timed it."""

    def __init__(
        self,
        kiosk: str,
        key: str,
        typed: str | None,
        post: Callable[[Event], None],
        host: Address | None = None,
        folder: Path | None = None,
    ) -> None:
        """The drive's own art and recording go in `folder`. With none, they are not fetched."""
        super().__init__([wire.HALL, wire.TO_KIOSK + kiosk])
        self.kiosk, self.host = kiosk, host
        self._key, self._typed, self._post = key.lower(), typed, post
        self._run, self._serials = secrets.token_hex(8), itertools.count(1)
        self._boot, self._latest, self._seen = "", 0, 0
        self._report = KioskReport()
        self._sending = threading.Lock()
        self._files = FetchedFiles(folder, self._key, self._ask_again) if folder else None

    def close(self) -> None:
        if self._files:
            self._files.close()
        super().close()

    def send(self, report: KioskReport) -> None:
        self._report = report
        self.beat()

    def connect(self) -> Client | None:
        found = finding.find(self._key, self._typed, self.host)
        if isinstance(found, str):
            self._post(Lost(found))
            return None
        self.host, welcome = found
        if welcome.boot != self._boot:
            self._boot, self._latest = welcome.boot, 0
        client = dial((welcome.address, welcome.port), wire.KIOSK_USER, self._key)
        if isinstance(client, Client):
            return client
        self._post(Lost("broker"))
        return None

    def beat(self) -> None:
        with self._sending:
            report = wire.TimedReport(self._report.asks, self._report.progress, time.monotonic())
            note = wire.Note(self._boot, self._run, next(self._serials), self._seen, report)
            self.publish(wire.FROM_KIOSK + self.kiosk, note)

    def receive(self, topic: str, payload: bytes) -> bool:
        news = wire.decode(payload, wire.Bulletin)
        if not news or news.boot != self._boot or news.serial <= self._latest:
            return False
        if news.place:
            if topic == wire.HALL or not wire.playable(news.place):
                return False
            self._seen = news.serial
        self._latest = news.serial
        place = news.place
        if place and self._files and self.host:
            place = self._files.filled_in(place, self.host)
        self._post(Told(news.hall, place))
        return True

    def lost(self) -> None:
        self._seen = 0
        self._post(Lost())

    def _ask_again(self) -> None:
        """Have the host repeat its news, as it does for a kiosk that has seen none."""
        self._seen = 0
        self.beat()


def join(adapters: Adapters, plan: KioskPlan, opened: ExitStack) -> KioskPlan:
    """Link the kiosk to its drive, for as long as `opened` is, and put its code in the plan."""
    store, settings = adapters.store, plan.settings
    last = store.memory.get(LAST_HOST)
    host = (last[0], last[1]) if last else None
    key, folder = settings.drive_key or "", store.folder and store.folder / "drive-files"
    link = Link(_identity(store), key, settings.drive_host, adapters.inbox.post, host, folder)

    def remember_host() -> None:
        if link.host and list(link.host) != store.memory.get(LAST_HOST):
            store.keep([Remember(LAST_HOST, list(link.host))])

    adapters.handlers[KioskReport] = link.send
    adapters.periodic.append(remember_host)
    opened.enter_context(closing(link)).open()
    return replace(plan, equipment=replace(plan.equipment, code=wire.code(link.kiosk)))


def _identity(store: Store) -> str:
    """The kiosk's id. A Pi's serial number goes into it, so that copies of one card differ."""
    if SEED not in store.memory:
        store.keep([Remember(SEED, secrets.token_hex(16))])
    seed = str(store.memory[SEED]).encode()
    with suppress(OSError):
        seed += BOARD_SERIAL.read_bytes()
    return hashlib.sha256(seed).hexdigest()[:12]

"""The host's end of the link. It tells only what the manager has already stored."""

import asyncio
import itertools
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVarTuple

from paho.mqtt.client import Client

from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.link import wire
from beetle_kiosk.drive.link.connection import Address, Connection, dial, hang_up
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.protocol.messages import Assignment, Hall, KioskReport

Values = TypeVarTuple("Values")

GATHER = 0.1
"""The stop has the line to itself for this long, and a rush of scores makes one lot of news."""
UPGRADE = (("This kiosk is too old for this drive", "Upgrade Beetle on it"),)
"""It is sent as a prize, since Beetle 1.0 shows no other words from its host."""


@dataclass
class _Peer:
    """What one kiosk last sent, and was last told."""

    run: str
    serial: int = 0
    told: tuple[Hall, Assignment] | None = None
    told_serial: int = 0
    told_at: float = 0.0


class Relay(Connection):
    """The host's connection. Its threads hand everything to the manager's event loop."""

    def __init__(self, kiosks: Kiosks, boot: str, broker: Address, key: str, advice: str) -> None:
        super().__init__([wire.HALL, f"{wire.FROM_KIOSK}+"])
        self._kiosks, self._manager = kiosks, kiosks.manager
        self._boot, self._broker, self._key, self._advice = boot, broker, key, advice
        self._loop = asyncio.get_running_loop()
        self._serials = itertools.count(1)
        self._peers: dict[str, _Peer] = {}
        self._hall: Hall | None = None
        self._gathering: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with self._manager.subscribe(self._changed), self._kiosks.subscribe(self._gather):
            self.open()
            try:
                yield
            finally:
                if self._gathering:
                    self._gathering.cancel()
                await asyncio.to_thread(self.close)

    def connect(self) -> Client | None:
        where = "The broker at {}, port {}".format(*self._broker)
        if self._advice and isinstance(stranger := dial(self._broker), Client):
            hang_up(stranger)
            self._complain(f"{where} lets anyone in, so it is not being used.")
            return None
        client = dial(self._broker, wire.HOST_USER, self._key)
        if isinstance(client, Client):
            self._soon(self._kiosks.complain, "")
            return client
        cause = "does not answer" if client == "absent" else "does not know the host’s key"
        self._complain(f"{where} {cause}, so kiosks cannot join.")
        return None

    def beat(self) -> None:
        self._soon(self._beat)

    def receive(self, topic: str, payload: bytes) -> bool:
        kiosk = topic.removeprefix(wire.FROM_KIOSK)
        if re.fullmatch(wire.KIOSK_ID, kiosk):
            if (note := wire.decode(payload, wire.Note)) and note.boot == self._boot:
                self._soon(self._hear, kiosk, note, self._manager.clock())
            elif not note and wire.is_too_old(payload):
                self._soon(self._turn_away, kiosk)
        return topic == wire.HALL

    def lost(self) -> None:
        self._soon(self._kiosks.sweep)

    def _soon(self, act: Callable[[*Values], None], *values: *Values) -> None:
        if not self._closing.is_set():
            self._loop.call_soon_threadsafe(act, *values)

    def _complain(self, fault: str) -> None:
        self._soon(self._kiosks.sweep)
        self._soon(self._kiosks.complain, f"{fault} {self._advice}".strip())

    def _beat(self) -> None:
        self._kiosks.sweep()
        self._peers = {k: peer for k, peer in self._peers.items() if k in self._kiosks.alive}
        self._tell(wire.HALL, bulletins.hall(self._manager.now))

    def _changed(self, now: Snapshot) -> None:
        hall = bulletins.hall(now)
        if hall != self._hall:
            self._hall = hall
            self._tell(wire.HALL, hall)
            for peer in self._peers.values():  # Or a stop that is at once undone would stand.
                peer.told = None
        self._gather()

    def _hear(self, kiosk: str, note: wire.Note, at: float) -> None:
        peer = self._peers.get(kiosk)
        if not peer or peer.run != note.run:
            peer = _Peer(note.run)
        if note.serial <= peer.serial:
            return
        peer.serial = note.serial
        sent = note.report
        self._kiosks.hear(kiosk, KioskReport(sent.asks, sent.progress), at, sent.clock)
        if kiosk not in self._kiosks.alive:
            return
        self._peers[kiosk] = peer
        if note.seen < peer.told_serial and (not note.seen or at > peer.told_at + 1):
            peer.told = None
        if not peer.told:
            self._gather()

    def _turn_away(self, kiosk: str) -> None:
        self._kiosks.turn_away(kiosk, self._manager.clock())
        place = Assignment(load_rules("classic"), 0, table=1, prizes=UPGRADE)
        self._tell(wire.TO_KIOSK + kiosk, Hall("", "prizes", 0, 0), place)

    def _gather(self) -> None:
        if self._peers and not self._gathering:
            self._gathering = self._loop.call_later(GATHER, self._tell_kiosks)

    def _tell_kiosks(self) -> None:
        self._gathering, now = None, self._manager.now
        hall, places = bulletins.hall(now), bulletins.Assignments(now, self._kiosks)
        for kiosk, peer in self._peers.items():
            news = hall, places.of(kiosk)
            if news != peer.told:
                peer.told, peer.told_at = news, self._manager.clock()
                peer.told_serial = self._tell(wire.TO_KIOSK + kiosk, *news)

    def _tell(self, topic: str, hall: Hall, place: Assignment | None = None) -> int:
        hall = bulletins.counting_down(hall, self._manager.now, self._manager.clock())
        serial = next(self._serials)
        self.publish(topic, wire.Bulletin(self._boot, serial, hall, place))
        return serial

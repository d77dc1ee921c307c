"""A connection to the broker that makes itself again whenever it drops or falls silent."""

import logging
import secrets
import socket
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from beetle_kiosk.drive.link import wire
from beetle_kiosk.protocol.messages import SILENCE

log = logging.getLogger(__name__)

PATIENCE = 3.0
RETRY = 1.0

Address = tuple[str, int]
Failure = Literal["absent", "refused"]


def dial(address: Address, user: str = "", key: str = "") -> Client | Failure:
    """Connect to a broker. The client's id is random, as a broker drops whoever had it before."""
    client = Client(CallbackAPIVersion.VERSION2, secrets.token_hex(11), reconnect_on_failure=False)
    answered, refusals = threading.Event(), list[bool]()

    def connected(_: Client, __: object, ___: object, reason: object, ____: object) -> None:
        refusals.append(reason != 0)
        answered.set()

    if user:
        client.username_pw_set(user, key)
    client.on_connect, client.connect_timeout = connected, PATIENCE
    client.on_disconnect = lambda *_: answered.set()
    try:
        client.connect(*address)
        if isinstance(opened := client.socket(), socket.socket):
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except (OSError, ValueError):
        return "absent"
    client.loop_start()
    if answered.wait(PATIENCE) and refusals == [False]:
        return client
    hang_up(client)
    return "refused" if refusals else "absent"


def hang_up(client: Client) -> None:
    client.disconnect()
    with suppress(AttributeError):  # paho's thread may end, and forget itself, as it is joined.
        client.loop_stop()


class Connection(ABC):
    """One end of the link. Nothing is retained or queued: each end repeats its whole state."""

    def __init__(self, topics: Sequence[str]) -> None:
        self._topics = [(topic, 0) for topic in topics]
        self._client: Client | None = None
        self._closing, self._dropped = threading.Event(), threading.Event()
        self._heard_at = 0.0
        self._thread = threading.Thread(target=self._run_forever, name="link", daemon=True)

    @abstractmethod
    def connect(self) -> Client | None: ...

    @abstractmethod
    def beat(self) -> None:
        """Send this end's state. It is called on connecting, and then at each heartbeat."""

    @abstractmethod
    def receive(self, topic: str, payload: bytes) -> bool:
        """Take a message, on the client's thread. True if it shows that the line is alive."""

    @abstractmethod
    def lost(self) -> None: ...

    def open(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._dropped.set()
        if self._client:  # A search may take seconds, and has nothing to tidy.
            self._thread.join(PATIENCE)

    def publish(self, topic: str, message: object) -> None:
        if client := self._client:
            client.publish(topic, wire.encode(message))

    def _run_forever(self) -> None:
        while not self._closing.is_set():
            try:
                if client := self.connect():
                    self._hold(client)
            except Exception:
                log.exception("The drive's link failed, and will be made again")
            self._closing.wait(RETRY)

    def _hold(self, client: Client) -> None:
        dropped = self._dropped = threading.Event()
        self._client, self._heard_at = client, time.monotonic()
        client.on_message = self._message
        client.on_subscribe = lambda *_: self.beat()
        client.on_disconnect = lambda *_: dropped.set()
        try:
            client.subscribe(self._topics)
            while not (self._closing.is_set() or dropped.wait(wire.HEARTBEAT)):
                if time.monotonic() > self._heard_at + SILENCE:
                    break
                self.beat()
        finally:
            hang_up(client)
            self._client = None
            self.lost()

    def _message(self, _: Client, __: object, message: MQTTMessage) -> None:
        if not message.retain and self.receive(message.topic, bytes(message.payload)):
            self._heard_at = time.monotonic()

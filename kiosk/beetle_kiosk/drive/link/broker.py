"""The broker inside the host: amqtt, behind the same rules as our Mosquitto configuration."""

import asyncio
import hmac
import logging
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from beetle_kiosk.drive.link import wire
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving.accepting import PAUSE, accepting, bind

MOST_CLIENTS = 512
"""Twice the largest hall's kiosks, as one that reconnects leaves its last line open for a while."""
_Clients = dict[asyncio.StreamWriter, tuple[asyncio.Task[object] | None, list[Session]]]
_connection: ContextVar[list[Session]] = ContextVar("connection")
"""Where `Keys` puts the session of the connection that is being served."""


class Keys(BaseAuthPlugin):  # type: ignore[misc]
    """The plug-in that checks a client's key."""

    @dataclass
    class Config:
        keys: dict[str, str] = field(default_factory=dict)

    async def authenticate(self, *, session: Session) -> bool:
        _connection.get().append(session)
        session.clean_session = True  # Or names would be saved up for a client that has gone.
        wanted = self._get_config_option("keys").get(session.username)
        if wanted and hmac.compare_digest((session.password or "").encode(), wanted.encode()):
            return True
        session.username = None  # It may have been written over another client's.
        return False


class _Broker(Broker):  # type: ignore[misc]
    async def _broadcast_message(
        self,
        session: Session | None,
        topic: str | None,
        data: bytes | bytearray | None,
        force_qos: int | None = None,
    ) -> None:
        """Keep kiosks from speaking as the host, even in a last will.

        A topic plug-in cannot do this job. With one, amqtt waits in the middle of going through
        its subscribers, and drops the message for the rest if a client comes or goes meanwhile.
        """
        from_host = session and session.username == wire.HOST_USER
        if from_host or (topic or "").startswith(wire.FROM_KIOSK):
            await super()._broadcast_message(session, topic, data, force_qos)

    async def retain_message(self, *_: object, **__: object) -> None:
        """Nothing is retained, so no name outlives its erasing, and no news goes stale."""


class _LimitedReader(StreamReaderAdapter):  # type: ignore[misc]
    """A reader with a limit on size. amqtt would take a message of 256 MB, even from a stranger."""

    spoilt = False

    async def read(self, n: int = -1) -> bytes:
        self.spoilt = self.spoilt or not 0 <= n <= wire.MOST_BYTES
        if self.spoilt:  # For good, or the rest of that message would be read as others.
            raise ConnectionResetError
        return bytes(await super().read(n))


class _QuietWriter(StreamWriterAdapter):  # type: ignore[misc]
    """A writer that drops news for a kiosk that has gone, which asyncio would complain of."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        super().__init__(writer)
        self._gone = writer.is_closing

    def write(self, data: bytes) -> None:
        if not self._gone():
            super().write(data)


async def _make_room(clients: _Clients) -> int:
    """The oldest that has given no key goes. If all have given one, a newcomer waits."""
    await asyncio.sleep(0)  # So that the last to come is counted.
    while len(clients) >= MOST_CLIENTS:
        for writer, (_, sessions) in clients.items():
            if not any(each.username for each in sessions):
                writer.transport.abort()
                break
        await asyncio.sleep(PAUSE)
    return MOST_CLIENTS - len(clients)


def _listen(address: str, port: int) -> socket.socket:
    with suppress(OSError, OverflowError):
        return bind(address, port)
    try:
        return bind(address, 0)
    except OSError as error:
        raise BeetleError(f"The broker cannot listen on {address} ({error}).") from error


@asynccontextmanager
async def embedded(address: str, port: int, keys: Mapping[str, str]) -> AsyncIterator[int]:
    """Run the broker, and give its port: any free one if that is taken, as kiosks ask for it."""
    for name in ("amqtt", "transitions"):  # They log every stranger and every dropped line.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    plugins = {f"{__name__}.Keys": {"keys": dict(keys)}}
    broker = _Broker({"listeners": {"default": {"type": "external"}}, "plugins": plugins})
    clients: _Clients = {}

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        _connection.set(sessions := list[Session]())
        clients[writer] = asyncio.current_task(), sessions
        try:
            with suppress(Exception, asyncio.CancelledError):  # Whatever a client sends.
                adapters = _LimitedReader(reader), _QuietWriter(writer)
                await broker.external_connected(*adapters, "default")
        finally:
            writer.transport.abort()
            del clients[writer]
            for session in sessions:  # amqtt leaves a refused client connected, never to expire.
                if session.transitions.is_connected():
                    session.transitions.disconnect()

    def protocol() -> asyncio.Protocol:
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), serve)

    listener = _listen(address, port)
    await broker.start()
    try:
        async with accepting(listener, protocol, lambda: _make_room(clients)) as chosen:
            yield chosen
    finally:
        for writer in clients:
            writer.transport.abort()
        if tasks := [task for task, _ in clients.values() if task]:
            await asyncio.wait(tasks, timeout=2)
        await broker.shutdown()

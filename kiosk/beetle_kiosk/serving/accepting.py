"""Accept connections on a port, for the pages, the broker and the browser screen alike.

asyncio's own server will not do. On Windows it closes the port for good when a connection is reset
while being accepted (CPython gh-93821), and everywhere it takes a burst before any can be counted.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

BACKLOG = 512
PAUSE = 0.01
"""Before trying again, when there is no room or no descriptor for a connection."""
_WINDOWS_HANG_UPS = (59, 64, 1236)  # An unexpected error, a deleted name, an aborted connection.
_FORBIDDEN = "permission denied"
_REASONS = {
    errno.EADDRINUSE: "address already in use",
    errno.EADDRNOTAVAIL: "this computer has no such address",
    errno.EACCES: _FORBIDDEN,
    10013: _FORBIDDEN,  # Windows' own number, which os.strerror does not know.
}


def _is_no_hang_up(record: logging.LogRecord) -> bool:
    """A log filter. On Windows, asyncio logs a traceback for each phone that hangs up."""
    error = record.exc_info[1] if record.exc_info else None
    reset = isinstance(error, ConnectionResetError | ConnectionAbortedError)
    return not (reset or getattr(error, "winerror", 0) in _WINDOWS_HANG_UPS)


logging.getLogger("asyncio").addFilter(_is_no_hang_up)


def bind(address: str, port: int) -> socket.socket:
    """A listening socket, on IPv4 if a name has both kinds of address. An OSError says why not."""
    try:
        family, *_, place = min(socket.getaddrinfo(address, None, type=socket.SOCK_STREAM))
        where = (place[0], port, *place[2:])
        return socket.create_server(where, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError) as error:
        raise OSError("no such address") from error
    except OSError as error:
        raise OSError(_REASONS.get(error.errno or 0, error.strerror)) from error


@asynccontextmanager
async def accepting(
    listener: socket.socket,
    protocol: Callable[[], asyncio.BaseProtocol],
    make_room: Callable[[], Awaitable[int]],
) -> AsyncIterator[int]:
    """Give each connection a protocol. Yields the port, and closes it at the end.

    `make_room` waits until there is a place for a connection, and says how many places there are.
    """
    loop, starting = asyncio.get_running_loop(), set[asyncio.Task[None]]()

    async def start(connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()

    async def accept() -> None:
        places = 0
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(PAUSE)
                continue
            try:
                if not places and starting:  # So that they are counted.
                    await asyncio.wait(starting)
                places = (places or await make_room()) - 1
            except asyncio.CancelledError:
                connection.close()
                raise
            starting.add(task := loop.create_task(start(connection)))
            task.add_done_callback(starting.discard)

    with listener:
        listener.setblocking(False)
        acceptor = loop.create_task(accept())
        try:
            yield listener.getsockname()[1]
        finally:
            acceptor.cancel()
            await asyncio.wait([acceptor, *starting])

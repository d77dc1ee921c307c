"""Serve an aiohttp application on a port, with a bound on its connections."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web, web_fileresponse
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving.accepting import PAUSE, accepting, bind
from beetle_kiosk.serving.limits import Uploads

# As AIOHTTP_NOSENDFILE does. Desktop Windows sends only two files at once through TransmitFile,
# so two slow phones would stall a hall.
vars(web_fileresponse)["NOSENDFILE"] = True

GRACE = 10
"""How many pauses a new connection has for its request, before it can be taken for idle."""


def _our_fault(record: logging.LogRecord) -> bool:
    """A log filter. aiohttp logs a malformed request, with any key in it."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_our_fault)


class _Connections:
    """A bound on connections. Past it the oldest idle one goes, and a browser opens another."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._requests: dict[web.RequestHandler, web.Request] = {}
        self._grace: dict[web.RequestHandler, int] = {}

    @web.middleware
    async def track(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._requests[request.protocol] = request
        try:
            return await handler(request)
        finally:
            del self._requests[request.protocol]

    async def make_room(self, server: web.Server) -> int:
        """How many places are free. While every connection is busy, a newcomer waits."""
        while True:
            open_ = {each: each.transport for each in server.connections if each.transport}
            if len(open_) < self._most:
                return self._most - len(open_)
            grace = self._grace = {each: self._grace.get(each, GRACE) for each in open_}
            if idle := [open_[each] for each in open_ if grace[each] <= 0 and self._is_idle(each)]:
                min(idle, key=lambda each: each.get_write_buffer_size() > 0).abort()
            else:
                self._grace = {each: left - 1 for each, left in grace.items()}
            await asyncio.sleep(0 if idle else PAUSE)

    def _is_idle(self, connection: web.RequestHandler) -> bool:
        """A request whose body has not come counts too, or stalled ones could take every place."""
        request = self._requests.get(connection)
        return request is None or not request.content.is_eof()


@asynccontextmanager
async def listening(
    app: web.Application, address: str, port: int, most: int, remedy: str, **options: Any
) -> AsyncIterator[int]:
    """Serve at `most` so many connections, and give the port. `options` are for the `AppRunner`.

    There is no access log, as a link holds its key.
    """
    connections = _Connections(most)
    app.middlewares.insert(0, connections.track)
    app.middlewares.append(Uploads().limit)
    runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=1, **options)
    await runner.setup()
    server = runner.server
    assert server
    try:
        try:
            listener = bind(address, port)
        except OSError as error:
            cause = f"Beetle cannot listen on {address}, port {port} ({error})"
            raise BeetleError(cause, remedy) from error
        async with accepting(listener, server, lambda: connections.make_room(server)) as chosen:
            yield chosen
    finally:
        await runner.cleanup()

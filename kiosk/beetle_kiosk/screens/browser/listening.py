"""Serve an aiohttp application on a port, for `beetle play` and for the host alike."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import islice
from typing import Any

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from beetle_kiosk.errors import BeetleError

BACKLOG = 128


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

    @web.middleware
    async def track(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._requests[request.protocol] = request
        try:
            return await handler(request)
        finally:
            del self._requests[request.protocol]

    def accept(self, server: web.Server) -> web.RequestHandler:
        open_ = [each for each in server.connections if each.transport]
        for each in islice(filter(self._is_idle, open_), max(0, len(open_) + 1 - self._most)):
            each.force_close()
        return server()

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
    runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=1, **options)
    await runner.setup()
    assert runner.server
    accept, loop = partial(connections.accept, runner.server), asyncio.get_running_loop()
    try:
        try:
            listener = await loop.create_server(accept, address, port, backlog=BACKLOG)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            why = os.strerror(number).lower() if number > 0 else "no such address"
            cause = f"Beetle cannot listen on {address}, port {port} ({why})"
            raise BeetleError(cause, remedy) from error
        with closing(listener):
            yield listener.sockets[0].getsockname()[1]
    finally:
        await runner.cleanup()

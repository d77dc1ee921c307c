"""Tell open pages when the drive changes. They then fetch themselves again."""

import asyncio
from contextlib import suppress

from aiohttp import web

from beetle_kiosk.drive.web.site import SITE

HEARTBEAT = 4.0
"""A page that hears nothing for a few of these knows that it has lost the host."""
GATHER = 0.2
"""A hall of kiosks sends its scores all at once, and a page need not be fetched for each."""


class Streams:
    """The server-sent events of every open page. Each is the site's version."""

    def __init__(self) -> None:
        self._events: set[asyncio.Event] = set()
        self._open = True

    async def serve(self, request: web.Request) -> web.StreamResponse:
        site, changed = request.app[SITE], asyncio.Event()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._events.add(changed)
        with (
            site.manager.subscribe(lambda _: changed.set()),
            site.kiosks.subscribe(changed.set),
            suppress(ConnectionError),
        ):
            try:
                await response.prepare(request)
                while self._open:
                    changed.clear()
                    await response.write(f"data: {site.version}\n\n".encode())
                    await asyncio.sleep(GATHER)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), HEARTBEAT)
            finally:
                self._events.remove(changed)
        return response

    async def close(self, _: web.Application) -> None:
        self._open = False
        for changed in self._events:
            changed.set()

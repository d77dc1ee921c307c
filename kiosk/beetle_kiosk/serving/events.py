"""Server-sent events. `follow` in static/events.js is the page's end."""

import asyncio
from collections.abc import Callable

from aiohttp import web


def event(data: str) -> bytes:
    """One event, whose data has no line break."""
    return f"data: {data}\n\n".encode()


class EventStream:
    """The stream to one open page. Nothing queues: a slow page is sent only what is newest.

    A page that misses a few heartbeats knows that it has lost the server.
    """

    def __init__(self, heartbeat: float, gather: float = 0) -> None:
        self.gather = gather
        """Seconds to wait after each look, so that a burst of changes makes one event."""
        self.due = True
        """Whether the page needs a heartbeat, even if there is no news."""
        self._heartbeat, self._news = heartbeat, asyncio.Event()
        self._response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._ending: bytes | None = None
        self._deadline: asyncio.Timeout | None = None

    def wake(self, *_: object) -> None:
        """Look for news now, without waiting for the heartbeat."""
        self._news.set()

    def end(self, last: bytes = b"") -> None:
        self._ending = last or self._ending or b""
        self.wake()

    def extend(self, patience: float) -> None:
        """Give the page this many seconds from now."""
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + patience)

    async def serve(
        self, request: web.Request, news: Callable[[], bytes], patience: float | None = None
    ) -> web.StreamResponse:
        """Send what `news` gives, until the stream ends, the page goes or patience runs out."""
        request.app[STREAMS].add(self)
        try:
            await self._response.prepare(request)
            async with asyncio.timeout(patience) as self._deadline:
                await self._send(news)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._deadline = None
            request.app[STREAMS].remove(self)
        return self._response

    async def _send(self, news: Callable[[], bytes]) -> None:
        loop = asyncio.get_running_loop()
        beat = loop.call_later(self._heartbeat, self._beat)
        while self._ending is None:
            self._news.clear()
            if events := news():
                beat.cancel()
                self.due, beat = False, loop.call_later(self._heartbeat, self._beat)
                await self._response.write(events)
            if self.gather:
                await asyncio.sleep(self.gather)
            await self._news.wait()
        await self._response.write(self._ending)

    def _beat(self) -> None:
        self.due = True
        self.wake()


STREAMS = web.AppKey("event streams", set[EventStream])


async def end_all(app: web.Application) -> None:
    for stream in app[STREAMS]:
        stream.end()

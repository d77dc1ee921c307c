"""How much a page may send, how often, and how slowly."""

import asyncio
import time

from aiohttp import StreamReader, web
from aiohttp.typedefs import Handler

MOST_MESSAGE_BYTES = 4096
MOST_PHOTO_BYTES = 20_000_000
INPUTS_A_SECOND = 100
STROKES_A_SECOND = 20
OPENINGS_A_SECOND = 5
PHOTOS_A_SECOND = 1
BURST_SECONDS = 3
PHOTOS_ARRIVING = 2
"""All the uploads that are on their way to a server may weigh as much as this many photos."""
STALL_SECONDS, UPLOAD_SECONDS = 10.0, 120.0
"""How long a body may pause for, and how long each photo's worth of it may take."""


class Rate:
    """A rate limit: so many a second, with a burst of a few seconds' worth."""

    def __init__(self, a_second: float) -> None:
        self._a_second = a_second
        self._spent_until = 0.0

    def spend(self, count: int = 1) -> None:
        now = time.monotonic()
        until = max(self._spent_until, now) + count / self._a_second
        if until > now + BURST_SECONDS:
            raise web.HTTPTooManyRequests(text="That was too much at once. Try again in a moment.")
        self._spent_until = until


class Uploads:
    """A bound on the memory and the time that requests' bodies take, whichever route reads them."""

    def __init__(self) -> None:
        self._arriving = 0

    @web.middleware
    async def limit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (body := request.content).is_eof():
            return await handler(request)
        size = min(request.content_length or MOST_PHOTO_BYTES, MOST_PHOTO_BYTES)
        weight = size if size > MOST_MESSAGE_BYTES else 0  # A tap is never refused for a photo.
        if self._arriving + weight > PHOTOS_ARRIVING * MOST_PHOTO_BYTES:
            raise web.HTTPTooManyRequests(text="Other files are arriving. Try again in a moment.")
        self._arriving += weight
        watching = asyncio.create_task(_break_off_if_slow(body))
        try:
            return await handler(request)
        finally:
            self._arriving -= weight
            watching.cancel()
            if error := body.exception():  # Its frames would hold all that had been read.
                error.__traceback__ = None


async def _break_off_if_slow(body: StreamReader) -> None:
    began, seen = time.monotonic(), -1
    while body.total_bytes > seen:
        seen = body.total_bytes
        if time.monotonic() > began + UPLOAD_SECONDS * max(1, seen / MOST_PHOTO_BYTES):
            break
        await asyncio.sleep(STALL_SECONDS)
    if not body.is_eof():
        body.set_exception(web.RequestPayloadError("It came too slowly."))


def check_origin(request: web.Request) -> None:
    """Refuse another site's request. Under no-referrer, our own forms would look like one."""
    own = f"{request.scheme}://{request.host}"
    if request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="That came from another site, so nothing was changed.")


def length(request: web.Request) -> int:
    """Of a request's body, so that a large one can be refused unread."""
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise web.HTTPLengthRequired(text="That did not say how long it is.")
    return request.content_length


async def read(request: web.Request, most: int) -> bytes:
    """A request's body, of at most so many bytes."""
    if (size := length(request)) > most:
        raise web.HTTPRequestEntityTooLarge(most, size, text=f"That is over {most:,} bytes.")
    return await request.content.read()

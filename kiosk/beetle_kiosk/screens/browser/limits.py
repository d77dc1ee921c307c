"""How much a page may send, and how often."""

import time

from aiohttp import web

MOST_MESSAGE_BYTES = 4096
MOST_PHOTO_BYTES = 20_000_000
INPUTS_A_SECOND = 100
OPENINGS_A_SECOND = 5
PHOTOS_A_SECOND = 1
BURST_SECONDS = 3


class Rate:
    """Allows so many a second, and a burst of a few seconds' worth."""

    def __init__(self, a_second: float) -> None:
        self._a_second = a_second
        self._spent_until = 0.0

    def spend(self, count: int = 1) -> None:
        now = time.monotonic()
        until = max(self._spent_until, now) + count / self._a_second
        if until > now + BURST_SECONDS:
            raise web.HTTPTooManyRequests(text="That was too much at once. Try again in a moment.")
        self._spent_until = until


def check_origin(request: web.Request) -> None:
    """Refuse another site's request. Under no-referrer, our own forms would look like one."""
    own = f"{request.scheme}://{request.host}"
    if request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="That came from another site, so nothing was changed.")


async def read(request: web.Request, most: int) -> bytes:
    """The body of a request from one of our own pages."""
    check_origin(request)
    size = request.content_length
    if size is None or "Content-Encoding" in request.headers:
        raise web.HTTPLengthRequired(text="That did not say how long it is.")
    if size > most:
        raise web.HTTPRequestEntityTooLarge(most, size, text=f"That is over {most:,} bytes.")
    return await request.content.read()

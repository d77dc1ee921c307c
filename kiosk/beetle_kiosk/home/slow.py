"""Pages, pictures and files that take a while. They are made on threads, and show their progress.

Each of the three has one thread, so that a poster holds up no page, and a small Pi is never asked
for many pictures at once. What nobody is waiting for any longer is given up.
"""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from aiohttp import web

from beetle_kiosk.home.site import page
from beetle_kiosk.serving.files import attachment

T = TypeVar("T")
Progress = Callable[[float], object]

PATIENCE = 0.04
"""How long a page may be read for, before a browser is shown that it is on its way."""

_PAGES, _PICTURES, _FILES = (ThreadPoolExecutor(1, name) for name in ("pages", "pictures", "files"))
_shares: dict[str, float] = {}
"""How far each request has got, by the name that its page gave it."""


async def slow_page(
    request: web.Request, template: str, read: Callable[[], Mapping[str, Any]]
) -> web.Response:
    """A page whose values may be slow to read. `read` must cache what is slow."""
    reading = asyncio.get_running_loop().run_in_executor(_PAGES, read)
    if "text/html" in request.headers.get("Accept", "") and "wait" not in request.query:
        await asyncio.wait([reading], timeout=PATIENCE)
        if reading.cancel():  # It goes on being read, and the browser asks again.
            waiting = page(request, "waiting")
            waiting.headers["Refresh"] = f"0; url={request.rel_url.update_query(wait=1)}"
            return waiting
    return page(request, template, **await reading)


async def picture(
    request: web.Request, draw: Callable[[Progress], bytes], kind: str = "png"
) -> web.Response:
    return web.Response(body=await drawn(request, draw), content_type=f"image/{kind}")


async def drawn(request: web.Request, draw: Callable[[Progress], T]) -> T:
    return await _made(request, _PICTURES, draw)


async def download(
    request: web.Request, make: Callable[[Progress], tuple[str, bytes]]
) -> web.Response:
    """A file to save. `make` gives its name and its contents."""
    name, contents = await _made(request, _FILES, make)
    return web.Response(body=contents, headers=attachment(name))


async def _made(
    request: web.Request, thread: ThreadPoolExecutor, make: Callable[[Progress], T]
) -> T:
    name, transport = request.headers.get("Progress-Name", ""), request.transport

    def report(share: float) -> None:
        if not transport or transport.is_closing():
            raise ConnectionResetError
        _shares[name] = share

    def work() -> T:
        try:
            report(0)
            return make(report)
        finally:
            _shares.pop(name, None)

    return await asyncio.get_running_loop().run_in_executor(thread, work)


async def progress(request: web.Request) -> web.Response:
    return web.json_response(_shares.get(request.match_info["name"], 0))


ROUTES = [web.get("/progress/{name}", progress)]

"""A page that is slow to come, and what a browser is shown meanwhile."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiohttp import web

from beetle_kiosk.home.site import page

PATIENCE = 0.04
"""How long a page may be read for, before a browser is shown that it is on its way."""

_PAGES = ThreadPoolExecutor(1, "pages")


async def slow_page(
    request: web.Request, template: str, read: Callable[[], Mapping[str, Any]]
) -> web.Response:
    """A page whose values may be slow to read. `read` must cache what is slow."""
    reading = asyncio.get_running_loop().run_in_executor(_PAGES, read)
    if is_first_try(request):
        await asyncio.wait([reading], timeout=PATIENCE)
        if reading.cancel():  # It goes on being read, and the browser asks again.
            return waiting_page(request)
    return page(request, template, **await reading)


def is_first_try(request: web.Request) -> bool:
    """Whether it is from a browser that has not been shown the `waiting_page`."""
    return "text/html" in request.headers.get("Accept", "") and "wait" not in request.query


def waiting_page(request: web.Request) -> web.Response:
    waiting = page(request, "waiting")
    waiting.headers["Refresh"] = f"0; url={request.rel_url.update_query(wait=1)}"
    return waiting

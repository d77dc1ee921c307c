"""Pictures and files that take a while. They are made on threads, and slow.js shows their progress.

Each of the two has one thread, so that a poster holds up no preview, and a small Pi is never asked
for many pictures at once. What nobody is waiting for any longer is given up.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar

from aiohttp import web

from beetle_kiosk.serving.files import attachment, type_of

T = TypeVar("T")
Progress = Callable[[float], object]
File = tuple[str, bytes]
"""Its name and its contents."""

_PICTURES, _FILES = (ThreadPoolExecutor(1, name) for name in ("pictures", "files"))
_shares: dict[str, float] = {}
"""How far each request has got, by the name that its page gave it."""


async def picture(request: web.Request, draw: Callable[[Progress], File]) -> web.Response:
    """A picture for a page, whose name gives its type."""
    name, contents = await drawn(request, draw)
    return web.Response(body=contents, headers={"Content-Type": type_of(name)})


async def drawn(request: web.Request, draw: Callable[[Progress], T]) -> T:
    return await _made(request, _PICTURES, draw)


async def download(
    request: web.Request, make: Callable[[Progress], tuple[str, bytes | IO[bytes]]]
) -> web.Response:
    name, contents = await _made(request, _FILES, make)
    return web.Response(body=contents, headers=attachment(name))


def spooled(write: Callable[[IO[bytes]], object]) -> IO[bytes]:
    """A file to send, which closes it. A large one waits on the disk, as a Pi has no room."""
    write(file := SpooledTemporaryFile(1_000_000))  # noqa: SIM115
    file.seek(0)
    return file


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

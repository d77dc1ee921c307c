"""What has been played: the addresses of its pages, pictures and files.

What is behind them is slow to import, so it is only named here, and a thread imports it.
"""

from typing import Any

from aiohttp import web

from beetle_kiosk.home import slow
from beetle_kiosk.home.site import HOME


def _pages() -> Any:
    from beetle_kiosk.home import played_pages

    return played_pages


def _keepsakes() -> Any:
    from beetle_kiosk.home import keepsakes

    return keepsakes


def _page(path: str, name: str) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        home, which = request.app[HOME], request.match_info.get("which", "")
        return await slow.slow_page(
            request, f"played/{name}", lambda: getattr(_pages(), name)(home, which)
        )

    return web.get(f"/played{path}", handle)


def _files(path: str, files: str, maker: str) -> web.RouteDef:
    """Each is a download or, with `?look`, a picture for the page."""

    async def handle(request: web.Request) -> web.Response:
        given = request.app[HOME], request.match_info.get("which", ""), request.match_info["file"]

        def make(progress: slow.Progress) -> Any:
            return getattr(_keepsakes(), maker)(*given, progress)

        if "look" in request.query:
            return await slow.picture(request, lambda progress: make(progress)[1])
        return await slow.download(request, make)

    return web.get(f"/played{path}/{{file:{files.replace('.', '[.]')}}}", handle)


async def _thumbnail(request: web.Request) -> web.Response:
    home, which = request.app[HOME], request.match_info["which"]
    return await slow.picture(request, lambda _: _keepsakes().thumbnail(home, which), "jpeg")


_BEETLE, _LESSON, _DRIVE = "/beetles/{which}", "/lessons/{which}", r"/drives/{which:\d{1,18}}"
ROUTES = [
    _page("", "overview"),
    _page("/beetles", "beetles"),
    _page(_BEETLE, "beetle"),
    web.get(f"/played{_BEETLE}/thumbnail", _thumbnail),
    _files(_BEETLE, "certificate.pdf|certificate.png|picture.png", "of_beetle"),
    _page("/poster", "poster"),
    _files("/poster", "poster.pdf|poster.png", "poster"),
    _page("/visitors", "visitors"),
    _files("/visitors", "visits.pdf|visits.png|visits.csv", "of_visitors"),
    _page("/lessons", "lessons"),
    _page(_LESSON, "lesson"),
    _files(_LESSON, "class.png|computer.png|entries.csv|counts.csv", "of_lesson"),
    _files("/saved", "lesson-[^/]+", "saved"),
    _page("/drives", "drives"),
    _page(_DRIVE, "drive"),
    _page(f"{_DRIVE}/everyone", "everyone"),
    _files(_DRIVE, r"results.csv|certificates.pdf|\d{1,4}.png", "of_drive"),
]

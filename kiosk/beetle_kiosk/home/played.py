"""What has been played: the addresses of its pages, pictures and files.

What is behind them is slow to import, so a thread imports it.
"""

from collections.abc import Mapping

from aiohttp import web

from beetle_kiosk.home.site import HOME
from beetle_kiosk.home.waiting import slow_page
from beetle_kiosk.serving import slow


def _page(path: str, name: str) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        def read() -> Mapping[str, object]:
            from beetle_kiosk.home.played_pages import PAGES

            return PAGES[name](request.app[HOME], request.match_info.get("which", ""))

        return await slow_page(request, f"played/{name}", read)

    return web.get(f"/played{path}", handle)


def _files(path: str, files: str, subject: str) -> web.RouteDef:
    """Each is a download or, with `?look`, a picture for the page."""

    async def handle(request: web.Request) -> web.Response:
        def make(progress: slow.Progress) -> slow.File:
            from beetle_kiosk.home.keepsakes import MAKERS

            which, file = request.match_info.get("which", ""), request.match_info["file"]
            return MAKERS[subject](request.app[HOME], which, file, progress)

        return await (slow.picture if "look" in request.query else slow.download)(request, make)

    return web.get(f"/played{path}/{{file:{files.replace('.', '[.]')}}}", handle)


async def _thumbnail(request: web.Request) -> web.Response:
    def draw(_: slow.Progress) -> slow.File:
        from beetle_kiosk.home.keepsakes import thumbnail

        return thumbnail(request.app[HOME], request.match_info["which"])

    return await slow.picture(request, draw)


_BEETLE, _LESSON = "/beetles/{which}", "/lessons/{which}"
_DRIVE = r"/drives/{which:-?\d{1,18}}"  # One that was brought back may start below 0.
ROUTES = [
    _page("", "overview"),
    _page("/beetles", "beetles"),
    _page(_BEETLE, "beetle"),
    web.get(f"/played{_BEETLE}/thumbnail", _thumbnail),
    _files(_BEETLE, "certificate.pdf|certificate.svg|picture.png", "beetle"),
    _page("/poster", "poster"),
    _files("/poster", "poster.pdf|poster.svg", "poster"),
    _page("/visitors", "visitors"),
    _files("/visitors", "visits.pdf|visits.svg|visits.png|visits.csv", "visitors"),
    _page("/lessons", "lessons"),
    _page(_LESSON, "lesson"),
    _files(_LESSON, "class.png|computer.png|entries.csv|counts.csv", "lesson"),
    _files("/saved", "lesson-[^/]+", "saved"),
    _page("/drives", "drives"),
    _page(_DRIVE, "drive"),
    _page(f"{_DRIVE}/everyone", "everyone"),
    _files(_DRIVE, r"results.csv|certificates.pdf|\d{1,4}.svg", "drive"),
]

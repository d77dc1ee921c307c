"""The addresses of the home page."""

import asyncio
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import guard, starting
from beetle_kiosk.home.jobs import in_words
from beetle_kiosk.home.sections import SECTIONS
from beetle_kiosk.home.site import HOME, Home, page
from beetle_kiosk.serving import links
from beetle_kiosk.serving.application import application
from beetle_kiosk.serving.events import EventStream, event
from beetle_kiosk.serving.files import StaticFiles
from beetle_kiosk.serving.pages import notice

HEARTBEAT, GATHER = 3.0, 0.1


async def first_screen(request: web.Request) -> web.Response:
    return page(request, "first", sections=SECTIONS)


async def changes(request: web.Request) -> web.StreamResponse:
    home, stream = request.app[HOME], EventStream(HEARTBEAT, GATHER)
    home.streams.add(stream)
    try:
        return await stream.serve(request, lambda: event(home.version))
    finally:
        home.streams.remove(stream)


@web.middleware
async def _disk_faults(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ConnectionError:
        raise
    except OSError as error:
        raise BeetleError(in_words(error)) from error


def _error_page(request: web.Request, status: int, cause: str) -> web.Response:
    if status == 403 or not links.has_cookie(request, request.app[HOME].key):
        return notice(request, status, cause)
    return page(request, "problem", status, cause=cause)


def make_app(home: Home, quitting: asyncio.Event) -> web.Application:
    app = application(guard.admit, _disk_faults, error_page=_error_page)
    app[HOME], app[starting.QUIT] = home, quitting
    private = [
        web.get("/", first_screen),
        web.get("/changes", changes, allow_head=False),
        *starting.ROUTES,
        *(route for section in SECTIONS for route in section.routes),
    ]
    app.add_routes(
        [
            web.get("/enter/{key}", guard.enter),
            *StaticFiles(Path(__file__).parent / "static").routes(),
            *(web.route(r.method, home.root + r.path, r.handler, **r.kwargs) for r in private),
        ]
    )
    return app

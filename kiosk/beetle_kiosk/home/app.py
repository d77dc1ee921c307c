"""The addresses of the home page."""

import asyncio
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import guard, kiosk, starting, wifi
from beetle_kiosk.home.jobs import in_words
from beetle_kiosk.home.sections import SECTIONS, Section
from beetle_kiosk.home.site import HOME, Home, page
from beetle_kiosk.serving.application import application, under
from beetle_kiosk.serving.events import EventStream, event
from beetle_kiosk.serving.files import StaticFiles
from beetle_kiosk.serving.pages import notice

HEARTBEAT, GATHER = 3.0, 0.1


_KIOSK = Section("kiosk", "This kiosk", "Its Wi-Fi, date and health.", kiosk.ROUTES + wifi.ROUTES)


def _sections(home: Home) -> list[Section]:
    """A Pi looks after itself in place of building others, so that no link can install code."""
    rest = [each for each in SECTIONS if not (home.pi and each.name == "build")]
    return [*rest[:4], _KIOSK, *rest[4:]] if home.pi else rest


async def first_screen(request: web.Request) -> web.Response:
    home = request.app[HOME]
    glance = kiosk.glance(home) if home.pi else {}
    return page(request, "first", sections=_sections(home), **glance)


async def changes(request: web.Request) -> web.StreamResponse:
    home, stream = request.app[HOME], EventStream(HEARTBEAT, GATHER)
    home.streams.add(stream)
    try:
        return await stream.serve(request, lambda: event(home.version))
    finally:
        home.streams.remove(stream)


@web.middleware
async def _faults(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ConnectionError:
        raise
    except (OSError, HardwareError, BeetleError) as error:
        raise BeetleError(in_words(error)) from error


def _error_page(request: web.Request, status: int, cause: str) -> web.Response:
    if status == 403 or not request.app[HOME].knows(request):
        return notice(request, status, cause)
    return page(request, "problem", status, cause=cause)


def make_app(home: Home, quitting: asyncio.Event) -> web.Application:
    app = application(guard.admit, _faults, error_page=_error_page)
    app[HOME], app[starting.QUIT] = home, quitting
    private = [
        web.get("/", first_screen),
        web.get("/changes", changes, allow_head=False),
        *(route for route in starting.ROUTES if not (home.pi and route.path == "/quit")),
        *(route for section in _sections(home) for route in section.routes),
    ]
    app.add_routes(
        [
            web.get("/enter/{key}", guard.enter),
            *StaticFiles(Path(__file__).parent / "static").routes(),
            *under(home.root, private),
        ]
    )
    return app

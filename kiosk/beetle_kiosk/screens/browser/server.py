"""The server of `beetle play --screen browser`, on a thread of its own."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from aiohttp import web

from beetle_hardware.inputs import Post
from beetle_kiosk.screens.browser.renderer import Renderer
from beetle_kiosk.screens.browser.routes import STATIC, routes
from beetle_kiosk.screens.browser.screen import BrowserScreen
from beetle_kiosk.serving import events, limits, links
from beetle_kiosk.serving.application import application
from beetle_kiosk.serving.listening import listening
from beetle_kiosk.serving.pages import Templates

T = TypeVar("T")

MOST_CONNECTIONS = 128
MOST_GUEST_STREAMS = 64
"""Past this a guest's stream ends after one event, so that guests cannot take every connection."""
GUEST_REQUESTS_A_SECOND = 60
GUEST_HEARTBEAT = 1.0
NO_LINK = "This page needs its link. Scan the code again, or ask whoever started the game."
TEMPLATES = Templates(Path(__file__).parent / "templates")


class Guests(NamedTuple):
    """A mode's own page, under a key that opens nothing else."""

    key: str
    answer: Callable[[Mapping[str, str] | None], Mapping[str, Any]]
    """Deals with the form, if one was posted. Gives the page's `template`, `version` and values."""


@dataclass
class Server:
    """One screen behind its key, and perhaps a page for guests."""

    screen: BrowserScreen
    key: str
    port: int = 0
    guests: Guests | None = None

    def __post_init__(self) -> None:
        self._root = links.private_path(self.key)
        # A rate for each route, so that no answer is refused because the room is following along.
        self._rates = defaultdict[object, limits.Rate](lambda: limits.Rate(GUEST_REQUESTS_A_SECOND))

    @asynccontextmanager
    async def listening(self, address: str, port: int) -> AsyncIterator[None]:
        app, remedy = application(), "choose another with --bind."
        app.add_routes(routes("/{key}", self._find))
        app.router.add_get("/join/static/{name}", STATIC.serve)
        app.router.add_get("/join/{key}/changes", self._guest_changes, allow_head=False)
        app.add_routes(web.route(how, "/join/{key}", self._guest) for how in ("GET", "POST"))
        app.router.add_route("*", "/{rest:.*}", _no_link)
        async with listening(app, address, port, MOST_CONNECTIONS, remedy) as self.port:
            with closing(self.screen):
                yield

    def _find(self, request: web.Request) -> BrowserScreen:
        given = request.match_info["key"]
        if f"/{given}" == self._root and links.has_cookie(request, self.key):
            return self.screen
        if not links.same(given, self.key):
            raise web.HTTPForbidden(text=NO_LINK)
        if self.guests and request.path.endswith("/"):  # A room full of them can read the bar.
            raise links.trade_for_cookie(self.key, self._root, days=365)
        return self.screen

    def _admit_guest(self, request: web.Request) -> Guests:
        if not (self.guests and links.same(request.match_info["key"], self.guests.key)):
            raise web.HTTPForbidden(text=NO_LINK)
        self._rates[request.match_info.route].spend()
        return self.guests

    async def _guest(self, request: web.Request) -> web.Response:
        guests, form = self._admit_guest(request), None
        if request.method == "POST":
            body = await limits.read(request, limits.MOST_MESSAGE_BYTES)
            form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        values = guests.answer(form)
        return TEMPLATES.page(values["template"], **values)

    async def _guest_changes(self, request: web.Request) -> web.StreamResponse:
        guests, stream = self._admit_guest(request), events.EventStream(GUEST_HEARTBEAT)

        def version() -> bytes:
            return events.event(guests.answer(None)["version"])

        if len(request.app[events.STREAMS]) >= MOST_GUEST_STREAMS:
            stream.end(version())
        return await stream.serve(request, version)


@contextmanager
def serving(address: str, port: int, key: str, post: Post, menu: bool) -> Iterator[Server]:
    with ExitStack() as opened:
        renderer = opened.enter_context(closing(Renderer()))
        loop = opened.enter_context(closing(asyncio.new_event_loop()))
        thread = threading.Thread(target=loop.run_forever, name="server", daemon=True)
        thread.start()
        opened.callback(thread.join)
        opened.callback(loop.call_soon_threadsafe, loop.stop)

        def wait(work: Coroutine[Any, Any, T]) -> T:
            return asyncio.run_coroutine_threadsafe(work, loop).result()

        server = Server(BrowserScreen(renderer, loop, post, menu), key)
        served = AsyncExitStack()
        wait(served.enter_async_context(server.listening(address, port)))
        opened.callback(lambda: wait(served.aclose()))
        yield server


async def _no_link(_: web.Request) -> web.Response:
    raise web.HTTPForbidden(text=NO_LINK)

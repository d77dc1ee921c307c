"""The server of `beetle play --screen browser`, on a thread of its own."""

import asyncio
import hmac
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from aiohttp import web

from beetle_hardware.inputs import Post
from beetle_kiosk.screens.browser.renderer import Renderer
from beetle_kiosk.screens.browser.routes import HEADERS, notice, routes, static_file
from beetle_kiosk.screens.browser.screen import BrowserScreen
from beetle_kiosk.serving import limits
from beetle_kiosk.serving.listening import listening

T = TypeVar("T")

MOST_CONNECTIONS = 128
GUEST_REQUESTS_A_SECOND = 40
GUEST_POLLS_A_SECOND = 60
NO_LINK = "This page needs its link. Scan the code again, or ask whoever started the game."
_HIDDEN = "screen"
_A_YEAR = 365 * 24 * 60 * 60
_GUEST_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "
    "script-src 'self'; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Guests(NamedTuple):
    """A mode's own page, under a key that opens nothing else."""

    key: str
    answer: Callable[[Mapping[str, str] | None], str]
    """Gives the page, after dealing with the form if one was posted."""


@dataclass
class Server:
    screen: BrowserScreen
    key: str
    port: int = 0
    guests: Guests | None = None

    def __post_init__(self) -> None:
        self._guest_rate = limits.Rate(GUEST_REQUESTS_A_SECOND)
        self._poll_rate = limits.Rate(GUEST_POLLS_A_SECOND)  # Apart, so that no answer is refused.

    @asynccontextmanager
    async def listening(self, address: str, port: int) -> AsyncIterator[None]:
        app, remedy = web.Application(), "choose another with --bind."
        app.add_routes(routes("/{key}", self._find))
        app.router.add_get("/join/guest.js", _guest_script)
        app.add_routes(web.route(how, "/join/{key}", self._guest) for how in ("GET", "POST"))
        app.router.add_route("*", "/{rest:.*}", _no_link)
        async with listening(app, address, port, MOST_CONNECTIONS, remedy) as self.port:
            with closing(self.screen):
                yield

    def _find(self, request: web.Request) -> BrowserScreen:
        given, cookie = request.match_info["key"], f"beetle-screen-{self.port}"
        if not _same(request.cookies.get(cookie, "") if given == _HIDDEN else given, self.key):
            raise web.HTTPForbidden(text=NO_LINK)
        if self.guests and given != _HIDDEN and request.path.endswith("/"):
            # A room full of guests can read the address bar, so the key is traded for a cookie.
            away = web.HTTPSeeOther(path := f"/{_HIDDEN}/", headers=HEADERS)
            away.set_cookie(
                cookie, self.key, path=path, max_age=_A_YEAR, httponly=True, samesite="Lax"
            )
            raise away
        return self.screen

    async def _guest(self, request: web.Request) -> web.Response:
        if not (self.guests and _same(request.match_info["key"], self.guests.key)):
            return notice(NO_LINK, 403)
        try:
            (self._poll_rate if "poll" in request.query else self._guest_rate).spend()
            form = None
            if request.method == "POST":
                body = await limits.read(request, limits.MOST_MESSAGE_BYTES)
                form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        except web.HTTPClientError as error:
            return notice(error.text or "", error.status)
        headers = HEADERS | {"Content-Security-Policy": _GUEST_POLICY}
        page = self.guests.answer(form)
        return web.Response(text=page, content_type="text/html", headers=headers)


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


async def _guest_script(_: web.Request) -> web.FileResponse:
    return static_file("guest.js")


async def _no_link(_: web.Request) -> web.Response:
    return notice(NO_LINK, 403)


def _same(given: str, wanted: str) -> bool:
    """In either case, since a link may be typed."""
    return hmac.compare_digest(given.lower().encode(errors="replace"), wanted.lower().encode())

"""The addresses of a screen's page. One set serves any number of screens."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import msgspec
from aiohttp import web

from beetle_kiosk.screens.browser import inputs
from beetle_kiosk.screens.browser.screen import BrowserScreen
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.browser.stream import PATIENCE
from beetle_kiosk.serving import files, limits
from beetle_kiosk.serving.pages import notice, redirect

STATIC = files.StaticFiles(Path(__file__).parent / "static")

Find = Callable[[web.Request], BrowserScreen]
"""Gives the screen that a request's link opens, or raises an HTTP error with words for the page."""
_Handler = Callable[[web.Request, BrowserScreen], Awaitable[web.StreamResponse]]


def routes(prefix: str, find: Find) -> list[web.RouteDef]:
    """The page is at the prefix and a slash. A refusal of anything else is text for its script."""

    def route(method: str, path: str, handler: _Handler) -> web.RouteDef:
        async def found(request: web.Request) -> web.StreamResponse:
            try:
                return await handler(request, find(request))
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                refusal: web.HTTPClientError = web.HTTPBadRequest(text=f"Not understood: {error}")
            except web.HTTPClientError as error:
                refusal = error
            if path in ("", "/"):
                return notice(request, refusal.status, refusal.text or "")
            return web.Response(status=refusal.status, text=refusal.text)

        return web.route(method, prefix + path, found)

    return [
        route("GET", "", _add_slash),
        route("GET", "/", _page),
        route("GET", "/static/{name}", lambda request, _: STATIC.serve(request)),
        route("GET", "/font", lambda request, _: files.font(request)),
        route("GET", "/sound/{name}", _sound),
        route("GET", "/file/{token}", _file),
        route("GET", "/stream", _stream),
        route("POST", "/input", _input),
        route("POST", "/photo", _photo),
    ]


async def _add_slash(request: web.Request, _: BrowserScreen) -> web.Response:
    return redirect(f"{request.rel_url.raw_name}/")


async def _page(request: web.Request, _: BrowserScreen) -> web.FileResponse:
    return STATIC.file("page.html")


async def _file(request: web.Request, screen: BrowserScreen) -> web.FileResponse:
    path = screen.files.get(request.match_info["token"])
    if not (path and path.is_file() and path.stat().st_size):  # A Pi empties what it erases.
        raise web.HTTPNotFound(text="That file has gone. Save it again.")
    return web.FileResponse(path, headers=files.attachment(path.name))


async def _sound(request: web.Request, screen: BrowserScreen) -> web.Response:
    return await files.sound(screen.clips.get(request.match_info["name"]))


class _Opening(msgspec.Struct):
    turn: Annotated[int, msgspec.Meta(ge=0, le=2**50)] | None = None


async def _stream(request: web.Request, screen: BrowserScreen) -> web.StreamResponse:
    screen.opening_rate.spend()
    room = msgspec.convert(dict(request.query), Room, strict=False)
    turn = msgspec.convert(dict(request.query), _Opening, strict=False).turn
    with screen.opened(room, turn) as stream:
        return await stream.events.serve(request, stream.take, PATIENCE)


async def _input(request: web.Request, screen: BrowserScreen) -> web.Response:
    screen.input_rate.spend()
    body = await limits.read(request, limits.MOST_MESSAGE_BYTES)
    post = msgspec.json.decode(body, type=inputs.Post)
    screen.input_rate.spend(max(0, len(post.inputs) - 1))
    screen.stroke_rate.spend(sum(isinstance(e, inputs.Ink) and bool(e.xy) for e in post.inputs))
    if not screen.receive(post):
        raise web.HTTPConflict(text="That came too late, so it was dropped.")
    return web.Response(status=204)


async def _photo(request: web.Request, screen: BrowserScreen) -> web.Response:
    turn, action = (request.query.get(key, "") for key in ("turn", "action"))
    if not screen.wants_photo(turn, action):
        raise web.HTTPConflict(text="No photo is wanted now.")
    screen.photo_rate.spend()
    screen.receive_photo(action, await limits.read(request, limits.MOST_PHOTO_BYTES))
    return web.Response(status=204)

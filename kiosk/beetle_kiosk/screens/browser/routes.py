"""The addresses of a screen's page. One set serves any number of screens."""

import asyncio
import html
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Annotated
from urllib.parse import quote

import msgspec
from aiohttp import web
from cachetools import LRUCache, cached

from beetle_kiosk.drawing.fonts import font_file
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media.recording import wav_bytes
from beetle_kiosk.screens.browser import inputs
from beetle_kiosk.screens.browser.screen import BrowserScreen
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.serving import limits

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; form-action 'none'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_KEEP = {"Cache-Control": "private, max-age=43200"}
_STATIC = {path.name: path for path in (Path(__file__).parent / "static").iterdir()}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".html": "text/html"}
_TYPES |= {".csv": "text/csv", ".pdf": "application/pdf", ".png": "image/png"}

Find = Callable[[web.Request], BrowserScreen]
"""Gives the screen that a request's link opens, or raises an HTTP error with words for the page."""
_Handler = Callable[[web.Request, BrowserScreen], Awaitable[web.StreamResponse]]


def routes(prefix: str, find: Find) -> list[web.RouteDef]:
    """The page is at the prefix and a slash."""

    def route(method: str, path: str, handler: _Handler) -> web.RouteDef:
        async def found(request: web.Request) -> web.StreamResponse:
            try:
                return await handler(request, find(request))
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                refusal: web.HTTPClientError = web.HTTPBadRequest(text=f"Not understood: {error}")
            except web.HTTPClientError as error:
                refusal = error
            if path in ("", "/"):
                return notice(refusal.text or "", refusal.status)
            return web.Response(status=refusal.status, text=refusal.text, headers=HEADERS)

        return web.route(method, prefix + path, found)

    return [
        route("GET", "", _add_slash),
        route("GET", "/", _page),
        route("GET", "/static/{name}", _static),
        route("GET", "/font", _font),
        route("GET", "/sound/{name}", _sound),
        route("GET", "/file/{token}", _file),
        route("GET", "/stream", _stream),
        route("POST", "/input", _input),
        route("POST", "/photo", _photo),
    ]


def static_file(name: str, others: Mapping[str, Path] = _STATIC) -> web.FileResponse:
    """One of those, or else one of ours."""
    if not (path := others.get(name) or _STATIC.get(name)):
        raise web.HTTPNotFound(text="There is no such file.")
    # Windows takes types from its registry, where .js is often plain text.
    kind = {"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=HEADERS | kind)


def notice(words: str, status: int) -> web.Response:
    """A page of one sentence, which needs no other file."""
    page = _STATIC["notice.html"].read_text("utf-8").replace("{words}", html.escape(words))
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    return web.Response(
        status=status, text=page, content_type="text/html", headers=HEADERS | policy
    )


async def _add_slash(request: web.Request, _: BrowserScreen) -> web.Response:
    return web.Response(status=303, headers={"Location": f"{request.rel_url.raw_name}/"})


async def _page(request: web.Request, _: BrowserScreen) -> web.FileResponse:
    return static_file("page.html")


async def _static(request: web.Request, _: BrowserScreen) -> web.FileResponse:
    return static_file(request.match_info["name"])


async def _font(request: web.Request, _: BrowserScreen) -> web.FileResponse:
    kind = {"Content-Type": "font/ttf"}
    return web.FileResponse(font_file("literata"), headers=HEADERS | _KEEP | kind)


def attachment(name: str) -> dict[str, str]:
    """The header that has a browser save a file under this name."""
    name = quote(name)
    return {"Content-Disposition": f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"}


async def _file(request: web.Request, screen: BrowserScreen) -> web.FileResponse:
    path = screen.files.get(request.match_info["token"])
    if not (path and path.is_file() and path.stat().st_size):  # A Pi empties what it erases.
        raise web.HTTPNotFound(text="That file has gone. Save it again.")
    kind = {"Content-Type": _TYPES.get(path.suffix, "application/octet-stream")}
    return web.FileResponse(path, headers=HEADERS | attachment(path.name) | kind)


async def _sound(request: web.Request, screen: BrowserScreen) -> web.Response:
    return await sound_file(screen.clips.get(request.match_info["name"]))


async def sound_file(clip: Path | None) -> web.Response:
    """As WAV, which every browser decodes. An iPhone before iOS 18.4 cannot play Ogg."""
    if clip:
        with suppress(BeetleError, OSError):
            body = await asyncio.to_thread(_wav, clip)
            return web.Response(body=body, content_type="audio/wav", headers=HEADERS | _KEEP)
    raise web.HTTPNotFound(text="There is no such sound.")


@cached(LRUCache(12_000_000, len), lock=Lock())
def _wav(clip: Path) -> bytes:
    return clip.read_bytes() if clip.suffix == ".wav" else wav_bytes(clip)


class _Opening(msgspec.Struct):
    turn: Annotated[int, msgspec.Meta(ge=0, le=2**50)] | None = None


async def _stream(request: web.Request, screen: BrowserScreen) -> web.StreamResponse:
    screen.opening_rate.spend()
    room = msgspec.convert(dict(request.query), Room, strict=False)
    turn = msgspec.convert(dict(request.query), _Opening, strict=False).turn
    response = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
    with screen.opened(room, turn) as stream:
        try:
            await response.prepare(request)
            await stream.run(response.write)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
    return response


async def _input(request: web.Request, screen: BrowserScreen) -> web.Response:
    screen.input_rate.spend()
    body = await limits.read(request, limits.MOST_MESSAGE_BYTES)
    post = msgspec.json.decode(body, type=inputs.Post)
    screen.input_rate.spend(max(0, len(post.inputs) - 1))
    if not screen.receive(post):
        raise web.HTTPConflict(text="That came too late, so it was dropped.")
    return web.Response(status=204, headers=HEADERS)


async def _photo(request: web.Request, screen: BrowserScreen) -> web.Response:
    turn, action = (request.query.get(key, "") for key in ("turn", "action"))
    if not screen.wants_photo(turn, action):
        raise web.HTTPConflict(text="No photo is wanted now.")
    screen.photo_rate.spend()
    screen.receive_photo(action, await limits.read(request, limits.MOST_PHOTO_BYTES))
    return web.Response(status=204, headers=HEADERS)

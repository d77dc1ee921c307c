"""An aiohttp application with safe headers, which refuses other sites and explains its errors."""

from collections.abc import Callable, Iterable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving import events
from beetle_kiosk.serving.limits import check_origin
from beetle_kiosk.serving.pages import notice, redirect, wants_json

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; media-src 'self'; connect-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
"""Of every response that does not set its own."""

ErrorPage = Callable[[web.Request, int, str], web.Response]
"""Makes the page for a status and its cause."""


def application(
    *middlewares: Middleware, error_page: ErrorPage = notice, **options: Any
) -> web.Application:
    """A handler refuses by raising a BeetleError or an HTTP error, with words for the user."""

    @web.middleware
    async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if request.method not in ("GET", "HEAD"):
                check_origin(request)
            return await handler(request)
        except BeetleError as error:
            status, cause = 409, str(error)
        except web.HTTPError as error:
            unknown = error is request.match_info.http_exception
            status, cause = error.status, "There is no such page." if unknown else error.text or ""
        except (ConnectionError, web.RequestPayloadError):
            status, cause = 400, "That did not arrive whole: try again."
        if wants_json(request):
            return web.json_response({"cause": cause}, status=status)
        return error_page(request, status, cause)

    app = web.Application(middlewares=[_as_typed, explain, *middlewares], **options)
    app[events.STREAMS] = set()
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(events.end_all)
    return app


def under(root: str, routes: Iterable[web.RouteDef]) -> list[web.RouteDef]:
    return [web.route(r.method, root + r.path, r.handler, **r.kwargs) for r in routes]


@web.middleware
async def _as_typed(request: web.Request, handler: Handler) -> web.StreamResponse:
    """An address may be typed with a capital, or with a slash on the end."""
    if request.match_info.http_exception and request.method == "GET":
        first, slash, rest = request.path.strip("/").partition("/")
        if (path := f"/{first.lower()}{slash}{rest}") != request.path:
            return redirect(str(request.rel_url.with_path(path).with_query(request.query)))
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)

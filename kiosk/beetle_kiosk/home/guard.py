"""Who is let in: only a browser that has opened the link, and only from our own pages."""

import socket
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.home.site import HOME
from beetle_kiosk.serving import links

_PUBLIC = ("/static/", "/fonts/", "/enter/")
_AGAIN = "Open Beetle again in the way that you first did, and it will bring you here."


async def enter(request: web.Request) -> web.Response:
    home = request.app[HOME]
    if not links.same(request.match_info["key"], home.key):
        raise web.HTTPForbidden(text=f"That link does not open this Beetle. {_AGAIN}")
    raise links.trade_for_cookie(home.key, f"{home.root}/", days=365, path=f"{home.root}/")


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _is_our_name(request):
        raise web.HTTPForbidden(text="Beetle does not answer to that name. Use its own link.")
    route = request.match_info.route.resource
    if route and route.canonical.startswith(_PUBLIC):
        return await handler(request)
    if not links.has_cookie(request, request.app[HOME].key):
        raise web.HTTPForbidden(text=f"This page is private, and needs a cookie. {_AGAIN}")
    foreign = request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site")
    if foreign and (request.method != "GET" or request.headers.get("Sec-Fetch-Dest") != "document"):
        raise web.HTTPForbidden(text="That came from another site, so nothing was changed.")
    return await handler(request)


def _is_our_name(request: web.Request) -> bool:
    """Any site can point a name of its own at this computer, and so seem to be the same origin."""
    with suppress(ValueError):
        name, own = request.url.host or "", socket.gethostname().lower()
        return name in ("localhost", own, f"{own.partition('.')[0]}.local") or bool(
            ip_address(name)
        )
    return False

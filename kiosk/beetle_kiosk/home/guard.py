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
_SCAN = "At the kiosk, open “Set up from a phone” in the menu, and scan the new code."


async def enter(request: web.Request) -> web.Response:
    home, given = request.app[HOME], request.match_info["key"]
    key, start = home.key, f"{home.root}/"
    if home.pairings:
        if links.same(given, home.pairings.spent):  # Scanned twice: its cookie will say.
            raise web.HTTPSeeOther(start)
        playing = home.programs.look()["play"].stage == "running"  # Or no code is on show.
        if not (playing and (phone := await home.pairings.pair(request, given))):
            raise web.HTTPForbidden(text=f"That code is old, or is mistyped. {_SCAN}")
        key = phone.key
        home.changed()
    elif not links.same(given, key):
        raise web.HTTPForbidden(text=f"That link does not open this Beetle. {_AGAIN}")
    raise links.trade_for_cookie(key, home.root, days=365)


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _is_our_name(request):
        raise web.HTTPForbidden(text="Beetle does not answer to that name. Use its own link.")
    route = request.match_info.route.resource
    if route and route.canonical.startswith(_PUBLIC):
        return await handler(request)
    if not (home := request.app[HOME]).knows(request):
        laptop = f"This page is private, and needs a cookie. {_AGAIN}"
        raise web.HTTPForbidden(text=f"This phone is not paired. {_SCAN}" if home.pi else laptop)
    foreign = request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site")
    if foreign and (request.method != "GET" or request.headers.get("Sec-Fetch-Dest") != "document"):
        raise web.HTTPForbidden(text="That came from another site, so nothing was changed.")
    # A page that was left open, and only waits for news, is idle.
    if home.pairings and not request.path.endswith("/changes"):
        home.pairings.heard(home.pairings.find(request))
    return await handler(request)


def _is_our_name(request: web.Request) -> bool:
    """Any site can point a name of its own at this computer, and so seem to be the same origin."""
    with suppress(ValueError):
        name, own = request.url.host or "", socket.gethostname().lower()
        return name in ("localhost", own, f"{own.partition('.')[0]}.local") or bool(
            ip_address(name)
        )
    return False

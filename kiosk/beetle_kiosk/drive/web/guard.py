"""Who may see and do what. A link's key is traded for a cookie, and leaves the address bar."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.drive.web.site import SITE, Role, Site
from beetle_kiosk.screens.browser.routes import HEADERS as SCREEN_HEADERS
from beetle_kiosk.serving.limits import check_origin

HOMES: dict[Role, str] = {"organiser": "/", "board": "/board"}
HEADERS = SCREEN_HEADERS | {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; media-src 'self'; connect-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
}
_PUBLIC = ("/static/", "/fonts/", "/enter/", "/entered/", "/hello/", "/own/")
_A_MONTH = 30 * 24 * 60 * 60


def link(site: Site, origin: str, role: Role) -> str:
    return f"{origin}/enter/{site.keys[role]}"


async def enter(request: web.Request) -> web.Response:
    site = request.app[SITE]
    for role, key in site.keys.items():
        if same(request.match_info["key"], key):
            response = web.Response(status=303, headers={"Location": f"/entered/{role}"})
            response.headers["Referrer-Policy"] = "no-referrer"
            # Lax, because a link opened from a camera app counts as coming from another site.
            name, value = _cookie(key)
            response.set_cookie(name, value, max_age=_A_MONTH, httponly=True, samesite="Lax")
            return response
    raise web.HTTPForbidden(text="That link does not open this drive. Ask the organiser for it.")


async def entered(request: web.Request) -> web.Response:
    """Where a good link leads. Whoever comes with no cookie has a browser that refused it."""
    if _role(request):
        path = HOMES["board" if request.match_info["role"] == "board" else "organiser"]
        return web.Response(status=303, headers={"Location": path})
    raise web.HTTPForbidden(
        text="This browser blocks cookies, and this page needs one. Allow cookies in the "
        "browser’s settings, or use another browser, and then open the link again."
    )


@web.middleware
async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Everything is the organiser's, except what is public and what is under /board or /t.

    A page under /t checks the table's code in its own address.
    """
    reading = request.method in ("GET", "HEAD")
    route = request.match_info.route.resource
    path = route.canonical if route else ""
    if reading and f"{path}/".startswith(_PUBLIC):
        return await handler(request)
    role, boards = _role(request), reading and f"{path}/".startswith("/board/")
    if not (role == "organiser" or (role == "board" and boards) or f"{path}/".startswith("/t/")):
        raise web.HTTPForbidden(text="This page is for the organiser. Scan the code on the host.")
    if not reading:
        check_origin(request)
    return await handler(request)


def home(request: web.Request) -> str | None:
    """The page that this visitor may go back to. A guest has none."""
    return HOMES[role] if (role := _role(request)) else None


def _role(request: web.Request) -> Role | None:
    for role in HOMES:
        name, value = _cookie(request.app[SITE].keys[role])
        if same(request.cookies.get(name, ""), value):
            return role
    return None


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


@dataclass(frozen=True)
class Ticket:
    """What a page showed. Every form carries one, signed, which proves that we made the page."""

    drive: str
    round: int
    listed: int


def issue_ticket(site: Site, key: str) -> str:
    """`key` is the organiser's, or a table's code: neither one's ticket serves for the other."""
    drive = site.manager.now.drive
    words = f"{drive.id}.{drive.next_number}.{drive.listed}.{secrets.token_hex(8)}"
    return f"{words}.{_sign(key, f'ticket {words}')}"


def check_ticket(ticket: str, key: str) -> Ticket:
    words, _, signature = ticket.rpartition(".")
    if not same(signature, _sign(key, f"ticket {words}")):
        raise web.HTTPForbidden(text="That form is not this drive’s. Reload the page.")
    drive, number, listed, _ = words.split(".")
    return Ticket(drive, int(number), int(listed))


def _cookie(key: str) -> tuple[str, str]:
    """Browsers share cookies between ports, so each key has its own, which does not reveal it."""
    return f"beetle-{_sign(key, 'name')[:8]}", _sign(key, "cookie")


def _sign(key: str, words: str) -> str:
    return hmac.new(key.encode(), words.encode(errors="replace"), hashlib.sha256).hexdigest()[:32]


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())

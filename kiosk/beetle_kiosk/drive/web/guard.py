"""Who may see and do what: the organiser everything, the board its page, and a guest nothing."""

from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.drive.host.phones.links import short_code
from beetle_kiosk.drive.web.site import SITE, Role, Site
from beetle_kiosk.serving import links
from beetle_kiosk.serving.pages import redirect

HOMES: dict[Role, str] = {"organiser": "/", "board": "/board"}
"""Each role's first page, under its root."""
_PUBLIC = ("/static/", "/fonts/", "/enter/", "/entered/", "/hello/", "/own/", "/clash/", "/b/")


def link(site: Site, origin: str, role: Role) -> str:
    return f"{origin}/enter/{site.keys[role]}"


def board_code(site: Site) -> str:
    """It follows /b/, for a television or a computer on which the board's link must be typed."""
    return short_code(site.keys["board"], "board")


def let_in(site: Site, role: Role) -> web.HTTPSeeOther:
    site.admitted[role] += 1
    root = site.roots[role]
    return links.trade_for_cookie(site.keys[role], root, days=30, page="entered")


async def enter(request: web.Request) -> web.Response:
    for role, key in request.app[SITE].keys.items():
        if links.same(request.match_info["key"], key):
            raise let_in(request.app[SITE], role)
    raise web.HTTPForbidden(text="That link does not open this drive. Ask the organiser for it.")


async def entered(request: web.Request) -> web.Response:
    """Where a good link leads. Whoever comes with no cookie has a browser that refused it."""
    if page := home(request):
        return redirect(page)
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
    path = route.canonical.removeprefix(root(request)) if route else ""
    if reading and f"{path}/".startswith(_PUBLIC):
        return await handler(request)
    role, boards = _role(request), reading and f"{path}/".startswith("/board/")
    if not (role == "organiser" or (role == "board" and boards) or f"{path}/".startswith("/t/")):
        raise web.HTTPForbidden(text="This page is for the organiser. Scan the code on the host.")
    return await handler(request)


def home(request: web.Request) -> str | None:
    """The page that this visitor may go back to. A guest has none."""
    return root(request) + HOMES[role] if (role := _role(request)) else None


def root(request: web.Request) -> str:
    """The role's path that the request is under, if it is under one."""
    roots = request.app[SITE].roots.values()
    return next((each for each in roots if request.path.startswith(f"{each}/")), "")


def _role(request: web.Request) -> Role | None:
    site, under = request.app[SITE], root(request)
    role = next((role for role, each in site.roots.items() if each == under), None)
    return role if role and links.has_cookie(request, site.keys[role]) else None


@dataclass(frozen=True)
class Ticket:
    """What a page showed, as each of its forms carries it back."""

    drive: str
    round: int
    listed: int


def issue_ticket(site: Site, key: str) -> str:
    """`key` is the organiser's, or a table's code: neither one's ticket serves for the other."""
    drive = site.manager.now.drive
    return links.issue_ticket(key, f"{drive.id}.{drive.next_number}.{drive.listed}")


def check_ticket(ticket: str, key: str) -> Ticket:
    drive, number, listed = links.check_ticket(ticket, key).split(".")
    return Ticket(drive, int(number), int(listed))

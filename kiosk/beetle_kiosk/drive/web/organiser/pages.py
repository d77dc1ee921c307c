"""The organiser's plainer pages, and `render`, which gives each of her pages its ticket."""

from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.drive.host.names import fold
from beetle_kiosk.drive.host.printouts import unprintable
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.fields import convert
from beetle_kiosk.drive.web.organiser import placing
from beetle_kiosk.drive.web.pages import drive_page, own_address
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.serving import addresses


def render(request: web.Request, template: str, **context: Any) -> web.Response:
    site = request.app[SITE]
    ticket = guard.issue_ticket(site, site.keys["organiser"])
    return drive_page(request, f"organiser/{template}", ticket=ticket, **context)


def page(template: str) -> Handler:
    async def show(request: web.Request) -> web.Response:
        return render(request, template)

    return show


async def folded(request: web.Request) -> web.Response:
    """A search's words, folded as the names on the page are."""
    return web.Response(text=fold(request.query.get("text", "")))


async def tables(request: web.Request) -> web.Response:
    drive = request.app[SITE].manager.now.drive
    mover = convert(request.query.get("move", "0"), int)
    free = drive.stage == "ready" and drive.seats_known and mover in drive.table_of
    return render(request, "tables", mover=mover if free else None)


def about_a_player(template: str) -> Handler:
    async def show(request: web.Request) -> web.Response:
        number, drive = int(request.match_info["player"]), request.app[SITE].manager.now.drive
        if not 1 <= number <= drive.listed:
            raise web.HTTPNotFound(text="That player is not on the list.")
        return render(request, "removed" if number in drive.removed else template, player=number)

    return show


async def more(request: web.Request) -> web.Response:
    site = request.app[SITE]
    drive, games = site.manager.now.drive, site.games
    signs = placing.tables_expected(drive)
    blank = unprintable(drive.plan, site.manager.now.register.values())
    earlier = site.manager.count_earlier()
    return render(request, "more", games=games, signs=signs, earlier=earlier, unprintable=blank)


async def links(request: web.Request) -> web.Response:
    """The secret links. They have a page of their own, so that none is shown unless asked for."""
    site = request.app[SITE]
    origin = addresses.origin(*own_address(request))
    found = {role: guard.link(site, origin, role) for role in site.keys}
    typed = f"{origin.removeprefix('http://')}/b/{guard.board_code(site)}"
    return render(request, "links", links=found, typed=typed)

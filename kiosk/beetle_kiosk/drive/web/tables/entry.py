"""What scanning a table's sign leads to: the choice of how to play, and then that page."""

from aiohttp import web

from beetle_kiosk.drive.host.phones.scheduler import NO_LONGER
from beetle_kiosk.drive.referee.state import Refused
from beetle_kiosk.drive.web import media
from beetle_kiosk.drive.web.pages import TEMPLATES
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.drive.web.tables import dice
from beetle_kiosk.drive.web.tables.admission import admit, linked_table
from beetle_kiosk.screens.browser import BrowserScreen
from beetle_kiosk.screens.browser.routes import routes as screen_routes
from beetle_kiosk.serving.pages import redirect


def routes() -> list[web.RouteDef]:
    return [
        web.get("/t", typed_code),
        web.get("/t/{code}", enter),
        web.get("/t/{code}/choose", choices),
        web.post("/t/{code}/choose/{way:play|dice}", choose),
        web.get("/t/{code}/creature/{seat:[0-9]}", creature),
        *dice.routes("/t/{code}/dice"),
        *screen_routes("/t/{code}/play", _screen),
    ]


async def typed_code(request: web.Request) -> web.Response:
    """The page where a table's code is typed, for a phone that cannot open the sign's link."""
    if not (code := request.query.get("code", "").strip()):
        return TEMPLATES.page("tables/code")
    try:
        return redirect(request.app[SITE].phones.links.path(linked_table(request, code)))
    except web.HTTPForbidden as error:
        return TEMPLATES.page("tables/code", 403, cause=error.text, code=code[:40])


async def enter(request: web.Request) -> web.Response:
    """Where a sign leads: to the choice of how to play or, once that is made, to its page."""
    table, phones = admit(request), request.app[SITE].phones
    way, home = phones.way(table), phones.links.path(table)
    if way == "play":
        phones.make_room(table)
        return redirect(f"{home}/play/")
    if way == "dice":
        phones.make_room(table)
        return redirect(f"{home}/dice/{phones.new_device(table)}")
    return redirect(f"{home}/choose")


async def choices(request: web.Request) -> web.Response:
    table, site = admit(request), request.app[SITE]
    drive = site.manager.now.drive
    return TEMPLATES.page(
        "tables/choose",
        table=table,
        home=site.phones.links.path(table),
        way=site.phones.way(table),
        flat=site.phones.lies_flat(table),
        taken=site.phones.is_taken(table),
        in_round=bool(drive.round and table <= len(drive.round.tables)),
        rules=drive.plan.rules,
    )


async def choose(request: web.Request) -> web.Response:
    table, phones = admit(request), request.app[SITE].phones
    flat = b"flat=" in await request.read()
    phones.choose(table, "play" if request.match_info["way"] == "play" else "dice", flat)
    return redirect(phones.links.path(table))


async def creature(request: web.Request) -> web.Response:
    admit(request)
    return await media.creature(request)


def _screen(request: web.Request) -> BrowserScreen:
    table, phones = linked_table(request), request.app[SITE].phones
    if phones.way(table) != "play":
        raise web.HTTPForbidden(text=NO_LONGER)
    try:
        phones.make_room(table)
    except Refused as error:
        raise web.HTTPForbidden(text=str(error)) from error
    return phones.playing.table(table).screen


async def close_screens(app: web.Application) -> None:
    """End each playing table's page, which then waits for the host to come back."""
    app[SITE].phones.playing.close_all("")

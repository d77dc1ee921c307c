"""The organiser's pages about phones on the tables, and each table's code."""

from aiohttp import web

from beetle_kiosk.drive.referee.state import MOST_TABLES
from beetle_kiosk.drive.web.organiser import placing
from beetle_kiosk.drive.web.organiser.pages import render
from beetle_kiosk.drive.web.pages import own_address
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.serving import addresses


async def page(request: web.Request) -> web.Response:
    site = request.app[SITE]
    count = placing.tables_expected(site.manager.now.drive)
    phones, tables = site.phones, range(1, MOST_TABLES + 1)
    listed = [at for at in tables if at <= count or phones.has_page(at) or phones.way(at) == "play"]
    return render(request, "phones", listed=listed)


async def table(request: web.Request) -> web.Response:
    """A table's link, with tonight's address in it, so that any phone on the Wi-Fi can open it."""
    site, number = request.app[SITE], int(request.match_info["table"])
    if not (1 <= number <= MOST_TABLES and site.phones.links.on):
        raise web.HTTPNotFound(text="That table has no link.")
    link = addresses.origin(*own_address(request)) + site.phones.links.path(number)
    code = site.phones.links.code(number)
    return render(request, "phones-table", table=number, link=link, code=code)

"""Fill in the templates. Jinja escapes everything, so a name is only ever text."""

from typing import Any

import jinja2
import segno
from aiohttp import web
from aiohttp.typedefs import Handler
from markupsafe import Markup

from beetle_kiosk.drive import player_lists
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.names import fold
from beetle_kiosk.drive.host.printouts import unprintable
from beetle_kiosk.drive.referee import state
from beetle_kiosk.drive.web import guard, media, wording
from beetle_kiosk.drive.web.fields import convert
from beetle_kiosk.drive.web.organiser import placing
from beetle_kiosk.drive.web.phones_view import PhonesView
from beetle_kiosk.drive.web.round_view import RoundView
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.drive.web.view import DriveView
from beetle_kiosk.game import words
from beetle_kiosk.serving import addresses
from beetle_kiosk.tools import printing

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    KIOSK_PACE=state.KIOSK_PACE,
    MOST_BONUS=state.MOST_BONUS,
    MOST_NAME=player_lists.MOST_NAME,
    MOST_PLAYERS=state.MOST_PLAYERS,
    MOST_ROUNDS=state.MOST_ROUNDS,
    MOST_TABLES=state.MOST_TABLES,
    MOST_TITLE=state.MOST_TITLE,
    PACES=state.PACES,
    PAPER_PACE=state.PAPER_PACE,
    PLACINGS=state.PLACINGS,
    PRIZES=printing.PRIZES,
    SEATS=state.SEATS,
    SHEETS=printing.KINDS,
)
_templates.filters.update(
    at_tables=wording.at_tables,
    counted=words.counted,
    creature_url=media.creature_url,
    # Words with a name in them: not to be translated, reordered or broken in the middle.
    isolated=Markup('<bdi translate="no">{}</bdi>').format,
    listed=words.listed,
    people=state.people,
)
_templates.tests.update(phone=state.is_phone)


def prepare() -> None:
    """Compile now, so that the first Stop of the night is as quick as the rest."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def html(template: str, status: int = 200, **context: Any) -> web.Response:
    text = _templates.get_template(f"{template}.html").render(context)
    return web.Response(text=text, status=status, content_type="text/html")


def render(request: web.Request, template: str, **context: Any) -> web.Response:
    site = request.app[SITE]
    now: Snapshot = context.pop("now", site.manager.now)
    return html(
        template if template == "board/page" else f"organiser/{template}",
        now=now,
        drive=now.drive,
        plan=now.drive.plan,
        name=now.name,
        view=DriveView(now, site.kiosks.alive),
        kiosks=site.kiosks,
        at_kiosks=RoundView(site.kiosks),
        version=site.version,
        path=request.path,
        phones=PhonesView(site.phones, now.drive, lambda: own_address(request)),
        countdown=max(0.0, now.go_at - site.manager.clock()),
        ticket="" if template == "board/page" else guard.issue_ticket(site, site.keys["organiser"]),
        **context,
    )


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


def own_address(request: web.Request) -> tuple[str, int]:
    """Another device cannot use the address in this one's bar, if that is localhost."""
    address, port, *_ = request.get_extra_info("sockname")
    known = addresses.reachable(request.app[SITE].bound)
    return address if address in known else known[0], port


async def links(request: web.Request) -> web.Response:
    """On a page of their own, so that no key is on the screen unless it was asked for."""
    site = request.app[SITE]
    origin = addresses.origin(*own_address(request))
    found = {role: guard.link(site, origin, role) for role in site.keys}
    codes = {role: segno.make(url).svg_inline(omitsize=True) for role, url in found.items()}
    return render(request, "links", links=found, codes=codes)

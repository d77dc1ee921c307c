"""The host's templates, and what the organiser's pages and the board are all given."""

from pathlib import Path
from typing import Any

from aiohttp import web

from beetle_kiosk.drive import player_lists
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import state
from beetle_kiosk.drive.web import guard, media, wording
from beetle_kiosk.drive.web.phones_view import PhonesView
from beetle_kiosk.drive.web.round_view import RoundView
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.drive.web.view import DriveView
from beetle_kiosk.game import words
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.pages import Templates
from beetle_kiosk.tools import printing

TEMPLATES = Templates(
    Path(__file__).parent / "templates",
    constants={
        "APP": "Beetle Drive",
        "KIOSK_PACE": state.KIOSK_PACE,
        "MOST_BONUS": state.MOST_BONUS,
        "MOST_NAME": player_lists.MOST_NAME,
        "MOST_PLAYERS": state.MOST_PLAYERS,
        "MOST_ROUNDS": state.MOST_ROUNDS,
        "MOST_TABLES": state.MOST_TABLES,
        "MOST_TITLE": state.MOST_TITLE,
        "PACES": state.PACES,
        "PAPER_PACE": state.PAPER_PACE,
        "PLACINGS": state.PLACINGS,
        "PRIZES": printing.PRIZES,
        "SEATS": state.SEATS,
        "SHEETS": printing.KINDS,
    },
    filters={
        "at_tables": wording.at_tables,
        "counted": words.counted,
        "creature_url": media.creature_url,
        "drawing_url": media.drawing_url,
        "listed": words.listed,
        "people": state.people,
    },
    tests={"phone": state.is_phone},
)


def drive_page(request: web.Request, template: str, **context: Any) -> web.Response:
    """A page that may show the whole drive: tonight's, unless the context has another `now`."""
    site = request.app[SITE]
    now: Snapshot = context.pop("now", site.manager.now)
    root = guard.root(request)
    return TEMPLATES.page(
        template,
        now=now,
        drive=now.drive,
        plan=now.drive.plan,
        name=now.name,
        view=DriveView(now, site.kiosks.alive),
        kiosks=site.kiosks,
        at_kiosks=RoundView(site.kiosks),
        version=site.version,
        root=root,
        path=request.path.removeprefix(root),
        phones=PhonesView(site.phones, now.drive, lambda: own_address(request)),
        countdown=max(0.0, now.go_at - site.manager.clock()),
        **context,
    )


def own_address(request: web.Request) -> tuple[str, int]:
    """The host's address and port for other devices, which cannot use a localhost in this bar."""
    address, port, *_ = request.get_extra_info("sockname")
    known = addresses.reachable(request.app[SITE].bound)
    return address if address in known else known[0], port

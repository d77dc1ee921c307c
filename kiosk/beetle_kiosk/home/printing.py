"""Print: every sheet with its preview, and the photos of sheets that have been coloured in."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.words import counted
from beetle_kiosk.home.jobs import Report
from beetle_kiosk.home.site import HOME, Home, done, fields, page
from beetle_kiosk.home.uploads import Received, receive
from beetle_kiosk.home.waiting import slow_page
from beetle_kiosk.serving import slow
from beetle_kiosk.tools.printing import KINDS, USUAL_KINDS

MOST_PHOTOS, MOST_PHOTO_BYTES = 40, 200_000_000
"""At once."""
NAMES_KEPT = 300.0
"""Seconds for which the photos that failed are listed. A file may be named after a child."""
PREVIEW_PIXELS = 1000


@dataclass(frozen=True)
class Sheet:
    """Something to print, and the choices that change it, besides the game and the paper."""

    title: str
    blurb: str
    choices: str = ""


SHEETS = {
    "all": Sheet(
        "Everything for a drive",
        "A card, the signs, a guide and more, in one file.",
        "title date rounds tables movement scoring prizes names",
    ),
    "card": Sheet(KINDS["card"], "One for each player.", "title date rounds scoring names"),
    "signs": Sheet(
        KINDS["signs"], "With a code for a phone, and who moves.", "title date tables movement"
    ),
    "guide": Sheet(
        KINDS["guide"],
        "How to play, and run the evening.",
        "title rounds movement scoring prizes",
    ),
    "certificate": Sheet(KINDS["certificate"], "With a line for the name.", "title date prizes"),
    "colouring": Sheet(KINDS["colouring"], "Colour one in, and it comes to life."),
    "child": Sheet(KINDS["child"], "Roll a number, and colour that part.", "title date"),
    "tally": Sheet(KINDS["tally"], "One for each pupil."),
}


async def sheets(request: web.Request) -> web.Response:
    return page(request, "print/sheets", sheets=SHEETS)


async def thumbnail(request: web.Request) -> web.Response:
    def draw(_: slow.Progress) -> slow.File:
        from beetle_kiosk.home import sheet_form

        return "sheet.svg", sheet_form.thumbnail(_kinds(request)[0])

    return await slow.picture(request, draw)


async def choices(request: web.Request) -> web.Response:
    kind = request.match_info["kind"]

    def read() -> Mapping[str, Any]:
        from beetle_kiosk.home import sheet_form

        offers = sheet_form.offers(request.app[HOME], "title" in SHEETS[kind].choices)
        return {"kind": kind, "sheet": SHEETS[kind], **offers}

    return await slow_page(request, "print/choices", read)


async def preview(request: web.Request) -> web.Response:
    """A page of what the form asks for. It is posted, so that no name is ever in an address."""
    form = await fields(request)

    def draw(_: slow.Progress) -> Mapping[str, object]:
        from beetle_kiosk.home import sheet_form

        made = sheet_form.read(request.app[HOME], _kinds(request), form)
        pages = len(made.printout.pages)
        shown = max(1, min(sheet_form.number(form, "page", 1), pages))
        return {
            "svg": made.printout.svg(PREVIEW_PIXELS, shown - 1),
            "tables": made.tables,
            "page": shown,
            "pages": pages,
            "warnings": made.warnings,
        }

    return web.json_response(await slow.drawn(request, draw))


async def pdf(request: web.Request) -> web.Response:
    form = await fields(request)

    def make(progress: slow.Progress) -> slow.File:
        from beetle_kiosk.home import sheet_form

        made = sheet_form.read(request.app[HOME], _kinds(request), form)
        return made.file_name, made.printout.pdf(progress)

    return await slow.download(request, make)


def _kinds(request: web.Request) -> tuple[str, ...]:
    kind = request.match_info["kind"]
    return USUAL_KINDS if kind == "all" else (kind,)


async def photos(request: web.Request) -> web.Response:
    def read() -> Mapping[str, Any]:
        from beetle_kiosk.home import records

        beetles = [each for each in records.games(request.app[HOME].state).beetles if each.coloured]
        return {"beetles": beetles, "most": MOST_PHOTO_BYTES, "most_photos": MOST_PHOTOS}

    return await slow_page(request, "print/photos", read)


async def add_photos(request: web.Request) -> web.Response:
    home, sent = request.app[HOME], await receive(request, MOST_PHOTO_BYTES)
    with ExitStack() as unless_started:
        unless_started.enter_context(sent)
        if not 1 <= len(sent.files) <= MOST_PHOTOS:
            raise BeetleError(f"Choose from 1 to {MOST_PHOTOS} photos at a time.")
        home.jobs.start("photos", "Looking…", lambda report: _scan(home, sent, report), NAMES_KEPT)
        unless_started.pop_all()
    return done(request, "/print/photos")


def _scan(home: Home, sent: Received, report: Report) -> str:
    """Add each photo's beetle. A running game finds them in the folder within a second."""
    from beetle_kiosk.home import records
    from beetle_kiosk.tools.scanning.scanner import collect

    added, faults, count = 0, [], len(sent.files)
    with sent:
        rules = records.plan(home).rules
        for before, photo in enumerate(sent.files):
            step, share = f"Looking at photo {before + 1} of {count}", before / count or None
            report(f"{step}…", share)
            for leaf, found in collect(photo.path, [rules], home.state):
                if isinstance(found, BeetleError):
                    faults.append(f"{', '.join(filter(None, (photo.name, leaf)))}: {found}")
                else:
                    added += 1
                if leaf:
                    report(f"{step}: {leaf} is done…", share)
    joined = f"{counted(added, 'beetle')} joined Our beetles, and can be picked for a game."
    if faults:
        others = [f"{joined} But not:"] * bool(added)
        raise BeetleError("\n".join([*others, *faults]))
    return joined


_SHEET = "/print/{kind:" + "|".join(SHEETS) + "}"
ROUTES = [
    web.get("/print", sheets),
    web.get("/print/photos", photos),
    web.post("/print/photos", add_photos),
    web.get(_SHEET, choices),
    web.get(f"{_SHEET}/thumbnail", thumbnail),
    web.post(f"{_SHEET}/preview", preview),
    web.post(f"{_SHEET}/pdf", pdf),
    *slow.ROUTES,
]

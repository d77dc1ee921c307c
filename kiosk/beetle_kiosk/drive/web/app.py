"""The addresses of the host's pages, and the server for them."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.drive.host import descriptors
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.player_lists import MOST_BYTES
from beetle_kiosk.drive.web import forms, guard, media
from beetle_kiosk.drive.web.board import page as board
from beetle_kiosk.drive.web.fields import Clash
from beetle_kiosk.drive.web.organiser import kiosks, pages, phones, printouts, uploads, verbs
from beetle_kiosk.drive.web.pages import TEMPLATES
from beetle_kiosk.drive.web.site import SITE, Site
from beetle_kiosk.drive.web.tables import admission, dice, entry
from beetle_kiosk.serving import slow
from beetle_kiosk.serving.application import application, under
from beetle_kiosk.serving.files import StaticFiles
from beetle_kiosk.serving.listening import listening
from beetle_kiosk.serving.pages import wants_json

IDLE = 15.0
"""How long a connection may stay open and unused."""

_BOARD = [
    web.get("/entered", guard.entered),
    web.get("/board", board.page),
    web.get("/board/changes", board.changes, allow_head=False),
    web.get("/board/creature/{seat:[0-9]}", media.creature),
    web.get("/board/drawing/{name:[0-9a-f]{16}}", media.drawing),
    web.get("/board/sound/{name:shout|tick|go|fanfare}", media.sound),
]
_ORGANISER = [
    web.get("/", pages.page("now")),
    web.get("/joint", pages.page("joint")),
    web.get("/caller/{player:[0-9]{1,4}}", pages.about_a_player("caller")),
    web.get("/lost", pages.page("lost")),
    web.get("/players", pages.page("players")),
    web.get("/players/{player:[0-9]{1,4}}", pages.about_a_player("player")),
    web.get("/players/{player:[0-9]{1,4}}/together", pages.about_a_player("together")),
    web.get("/fold", pages.folded),
    web.get("/import", uploads.page),
    web.post("/import", uploads.preview),
    web.get("/tables", pages.tables),
    web.get("/scores", printouts.scores),
    web.get("/scores.csv", printouts.csv),
    web.get("/more", pages.more),
    web.get("/links", pages.links),
    web.get("/wifi", pages.page("wifi")),
    web.get("/kiosks", kiosks.page),
    web.get("/kiosks/{kiosk:[0-9a-f]{12}}at{table:[0-9]{1,3}}", kiosks.confirm),
    web.get("/kiosks/key", kiosks.set_up),
    web.get("/phones", phones.page),
    web.get("/phones/{table:[0-9]{1,3}}", phones.table),
    web.get("/sheets.pdf", printouts.sheets),
    *slow.ROUTES,
    web.post("/{how:do|check}/{verb}", verbs.act),
]


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give a full disk its own status, and send what is stored with a clash."""
    try:
        return await handler(request)
    except NotSaved as error:
        raise web.HTTPInsufficientStorage(text=str(error)) from error
    except Clash as error:
        if not wants_json(request):
            raise
        return web.json_response({"cause": str(error), "stored": error.stored}, status=409)


@web.middleware
async def _note_caller(request: web.Request, handler: Handler) -> web.StreamResponse:
    callers, own = request.app[SITE].callers, request.get_extra_info("sockname")
    if not callers and own and request.remote and request.remote != own[0]:
        callers.add(request.remote)
    return await handler(request)


def _error_page(request: web.Request, status: int, cause: str) -> web.Response:
    at_table = request.path.startswith("/t/")
    home = admission.home(request) if at_table else guard.home(request)
    return TEMPLATES.page("problem", status, cause=cause, home=home, at_table=at_table)


def make_app(site: Site) -> web.Application:
    middlewares = _note_caller, _refusals, guard.admit
    app = application(*middlewares, error_page=_error_page, client_max_size=MOST_BYTES)
    app[SITE] = site
    app[admission.LIMITS], app[dice.DICE_PAGES] = admission.TableLimits(), dice.DicePages(site)
    app.cleanup_ctx.append(app[dice.DICE_PAGES].forgetting)
    app.on_shutdown.append(entry.close_screens)
    app.add_routes(
        [
            web.get("/enter/{key}", guard.enter),
            web.get("/b/{code}", admission.typed_board),
            web.get("/hello/{challenge:[0-9a-f]{32}}", kiosks.hello),
            web.get("/own/{name:[0-9a-f]{64}}", kiosks.own_file),
            *entry.routes(),
            *StaticFiles(Path(__file__).parent / "static").routes(),
            web.get("/clash", forms.clash),
            *under(site.roots["board"], _BOARD),
            *under(site.roots["organiser"], _BOARD + _ORGANISER),
        ]
    )
    return app


def serving(site: Site, port: int) -> AbstractAsyncContextManager[int]:
    """Serve the pages, and give the port."""
    TEMPLATES.compile_all()
    most, remedy = descriptors.room_for_connections(), "choose another with --bind or --port."
    return listening(make_app(site), site.bound, port, most, remedy, keepalive_timeout=IDLE)

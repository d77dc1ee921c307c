"""The addresses of the pages, and the server for them."""

from contextlib import AbstractAsyncContextManager

from aiohttp import web
from aiohttp.typedefs import Handler

from beetle_kiosk.drive.host import descriptors
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.player_lists import MOST_BYTES
from beetle_kiosk.drive.web import forms, guard, live, media, pages
from beetle_kiosk.drive.web.board import page as board
from beetle_kiosk.drive.web.fields import Clash
from beetle_kiosk.drive.web.organiser import kiosks, phones, scores, uploads
from beetle_kiosk.drive.web.site import SITE, Site
from beetle_kiosk.drive.web.tables import admission, dice, entry
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving.listening import listening

IDLE = 15.0
"""How long a connection may stay open and unused."""


@web.middleware
async def _as_typed(request: web.Request, handler: Handler) -> web.StreamResponse:
    """An address may be typed with a capital, or with a slash on the end."""
    if request.match_info.http_exception and request.method == "GET":
        first, slash, rest = request.path.strip("/").partition("/")
        if (path := f"/{first.lower()}{slash}{rest}") != request.path:
            raise web.HTTPSeeOther(request.rel_url.with_path(path).with_query(request.query))
    return await handler(request)


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Clash as error:
        return _problem(request, 409, str(error), stored=error.stored)
    except BeetleError as error:
        return _problem(request, 507 if isinstance(error, NotSaved) else 409, str(error))
    except web.HTTPClientError as error:
        unknown = error is request.match_info.http_exception
        return _problem(request, error.status, "There is no such page." if unknown else error.text)
    except (ConnectionError, web.RequestPayloadError):
        return _problem(request, 400, "That did not arrive whole: try again.")


def _problem(request: web.Request, status: int, cause: str | None, **more: object) -> web.Response:
    if forms.wants_json(request):
        return web.json_response({"cause": cause, **more}, status=status)
    if request.path.startswith("/t/"):
        return pages.html("tables/problem", status, cause=cause, home=admission.home(request))
    return pages.html("problem", status, cause=cause, home=guard.home(request))


def make_app(site: Site) -> web.Application:
    app = web.Application(
        middlewares=[_as_typed, _explain, guard.admit], client_max_size=MOST_BYTES
    )
    app[SITE], streams = site, live.Streams()
    app[admission.LIMITS], app[dice.DICE_PAGES] = admission.TableLimits(), dice.DicePages(site)
    app.cleanup_ctx.append(app[dice.DICE_PAGES].forgetting)
    app.on_response_prepare.append(guard.add_headers)
    app.on_shutdown.append(app[dice.DICE_PAGES].close)
    app.on_shutdown.append(entry.close_screens)
    app.on_shutdown.append(streams.close)
    app.add_routes(
        [
            web.get("/enter/{key}", guard.enter),
            web.get("/entered/{role:organiser|board}", guard.entered),
            web.get("/hello/{challenge:[0-9a-f]{32}}", kiosks.hello),
            web.get("/own/{name:[0-9a-f]{64}}", kiosks.own_file),
            *entry.routes(),
            web.get("/static/{name}", media.static),
            web.get("/fonts/{family:literata|noto-sans}", media.font),
            web.get("/board", board.page),
            web.get("/board/changes", streams.serve, allow_head=False),
            web.get("/board/creature/{seat:[0-9]}", media.creature),
            web.get("/board/sound/{name:shout|tick|go|fanfare}", media.sound),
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
            web.get("/scores", scores.page),
            web.get("/scores.csv", scores.csv),
            web.get("/more", pages.more),
            web.get("/links", pages.links),
            web.get("/kiosks", kiosks.page),
            web.get("/kiosks/{kiosk:[0-9a-f]{12}}at{table:[0-9]{1,3}}", kiosks.confirm),
            web.get("/kiosks/key", kiosks.set_up),
            web.get("/phones", phones.page),
            web.get("/phones/{table:[0-9]{1,3}}", phones.table),
            web.get("/sheets.pdf", media.sheets),
            web.post("/do/{verb}", forms.act),
            web.post("/check/{verb}", forms.check),
        ]
    )
    return app


def serving(site: Site, port: int) -> AbstractAsyncContextManager[int]:
    """Serve the pages, and give the port."""
    pages.prepare()
    most, remedy = descriptors.room_for_connections(), "choose another with --bind or --port."
    return listening(make_app(site), site.bound, port, most, remedy, keepalive_timeout=IDLE)

"""A real-dice table's page: its big button, the stop, its four scores and who moves."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from aiohttp import web

from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.tables.rolls import IN_TIME
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import MOVED_ON, Refused, insist
from beetle_kiosk.drive.web import forms, guard, media
from beetle_kiosk.drive.web.fields import build
from beetle_kiosk.drive.web.forms import Submission
from beetle_kiosk.drive.web.organiser.verbs import VERBS
from beetle_kiosk.drive.web.pages import TEMPLATES
from beetle_kiosk.drive.web.round_view import RoundView
from beetle_kiosk.drive.web.site import GATHER, SITE, Site
from beetle_kiosk.drive.web.tables.admission import admit, linked_table
from beetle_kiosk.drive.web.tables.dice_view import DiceView, dice_view
from beetle_kiosk.serving.events import EventStream, event

HEARTBEAT = 1.0
_GONE = event("gone.0.0")
"""No page has this version, so one that hears it fetches itself again, and is told why not."""


class DicePages:
    """Each table's view, and its stream. A page is fetched again only when its own view changes."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._views: dict[int, tuple[DiceView, str]] = {}
        self._shared: tuple[str, bulletins.Assignments, RoundView] | None = None
        self._erasures = site.manager.now.erasures
        self._streams: dict[int, EventStream] = {}

    def view(self, table: int) -> tuple[DiceView, str]:
        """A table's view, and the site's version when that last changed."""
        site, now = self._site, self._site.manager.now
        if not (self._shared and self._shared[0] == site.version):
            places = bulletins.Assignments(now, site.kiosks)
            self._shared = site.version, places, RoundView(site.kiosks)
        version, places, heard = self._shared
        view = dice_view(now, table, places.at(table))
        if view.screen == "rolling":
            view = replace(view, drawn=tuple(heard.sketch(table)))
        if table not in self._views or self._views[table][0] != view:
            self._views[table] = view, version
        return self._views[table]

    async def forgetting(self, _: web.Application) -> AsyncIterator[None]:
        """For the app's lifetime: drop the views when the names are erased."""

        def changed(now: Snapshot) -> None:
            if now.erasures != self._erasures:
                self._views, self._shared, self._erasures = {}, None, now.erasures

        with self._site.manager.subscribe(changed):
            yield

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """A table's one event stream: its page's version, with the host's time as the id."""
        site, stream, said = self._site, EventStream(HEARTBEAT), ""

        def news() -> bytes:
            nonlocal said
            _held(request, linked_table(request))
            if self._streams[table] is not stream:
                stream.end()
            view, version = self.view(table)
            stream.gather = 0 if view.screen == "rolling" else GATHER  # Only the stop cannot wait.
            if version == said and not stream.due:
                return b""
            said = version
            return b"id: %.3f\n" % site.manager.clock() + event(version)

        try:
            table, device = _held(request, admit(request))
            site.phones.make_room(table)
            self._streams[table] = stream
            with (
                site.phones.holding(table, device),
                site.manager.subscribe(stream.wake),
                site.kiosks.subscribe(stream.wake),
            ):
                return await stream.serve(request, news)
        except (web.HTTPForbidden, Refused):
            stream.end(_GONE)
            return await stream.serve(request, news)


DICE_PAGES = web.AppKey("dice pages", DicePages)


def routes(under: str) -> list[web.RouteDef]:
    prefix = f"{under}/{{device:[0-9]{{1,15}}}}"
    return [
        web.get(f"{under}/sound/{{name:shout|tick|go}}", sound),
        web.get(prefix, page),
        web.get(f"{prefix}/changes", changes, allow_head=False),
        web.post(f"{prefix}/{{how:do|check}}/{{verb:shout|name|resume|score}}", act),
    ]


def _held(request: web.Request, table: int) -> tuple[int, int]:
    """The table and the device, if this device has that table."""
    phones, device = request.app[SITE].phones, int(request.match_info["device"])
    insist(phones.way(table) == "dice", f"Table {table} no longer uses this page.")
    insist(phones.may_hold(table, device), f"Table {table} has moved to another device.")
    return table, device


async def changes(request: web.Request) -> web.StreamResponse:
    return await request.app[DICE_PAGES].stream(request)


async def page(request: web.Request) -> web.Response:
    site, (table, _) = request.app[SITE], _held(request, admit(request))
    site.phones.make_room(table)
    view, version = request.app[DICE_PAGES].view(table)
    return TEMPLATES.page(
        "tables/dice",
        view=view,
        version=version,
        path=request.path,
        rehearsing=table in site.phones.may_displace,
        home=site.phones.links.path(table),
        countdown=max(0.0, site.manager.now.go_at - site.manager.clock()),
        ticket=guard.issue_ticket(site, site.phones.links.code(table)),
    )


async def sound(request: web.Request) -> web.StreamResponse:
    admit(request)
    return await media.sound(request)


async def act(request: web.Request) -> web.Response:
    """A table's form. Like the organiser's, it is acted on once and merged with what is stored."""
    site = request.app[SITE]
    form = await forms.read(request, site.phones.links.code(admit(request)))
    table, _ = _held(request, linked_table(request))  # The form may have been slow to come.
    pages_ = request.app[DICE_PAGES]

    def verb(form: Submission) -> None:
        view = pages_.view(table)[0]
        insist(view.hall.attempt == form.number("attempt"), MOVED_ON)
        _VERBS[request.match_info["verb"]](form, view)

    forms.act_once(request, form, verb)
    then = request.path.rsplit("/", 2)[0]
    return forms.answer(request, then, "", pages_.view(table)[1])


def _shout(form: Submission, view: DiceView) -> None:
    """Stop the hall. The page says when it was pressed, so that a stale tap stops nobody."""
    now, pressed = form.site.manager.clock(), build(form.fields.get("at", ""), float)
    late = "That took too long to arrive, so it was not used. Tell the organiser."
    insist(abs(now - pressed) <= IN_TIME, late)
    insist(view.screen in ("rolling", "stopped"), MOVED_ON)
    insist(now >= form.now.go_at, "Wait for the countdown.")
    form.apply(do.Shout(view.hall.attempt, view.table))


def _name(form: Submission, view: DiceView) -> None:
    """Say who called, perhaps in place of the table's own winner in the seat `instead_of`."""
    round_ = form.now.drive.round
    insist(round_ and view.seats, MOVED_ON)
    assert round_
    sitters = dict(enumerate(round_.table(view.table), 1))
    wrong = sitters.get(form.number("instead_of")) if "instead_of" in form.fields else None
    insist(wrong or view.may_name, "The organiser is saying who called.")
    form.apply(do.Claim(round_.attempt, sitters.get(form.number("seat")) or 0, instead_of=wrong))


def _resume(form: Submission, view: DiceView) -> None:
    insist(view.may_resume, "Only the organiser can restart the round now.")
    form.apply(do.FalseCall(view.hall.attempt, table=view.table))


def _score(form: Submission, view: DiceView) -> None:
    insist(view.takes_scores, MOVED_ON)
    form.fields["table"] = str(view.table)
    VERBS["score"](form)


_VERBS: dict[str, Callable[[Submission, DiceView], None]] = {
    "shout": _shout,
    "name": _name,
    "resume": _resume,
    "score": _score,
}

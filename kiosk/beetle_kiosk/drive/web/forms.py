"""Receive a submitted form, act on it once, and answer."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl

from aiohttp import web
from multidict import MultiDict

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import MOST_PLAYERS, insist
from beetle_kiosk.drive.web.fields import Fields, clashes, convert
from beetle_kiosk.drive.web.guard import Ticket, check_ticket
from beetle_kiosk.drive.web.site import SITE, Site
from beetle_kiosk.serving.pages import redirect, wants_json


@dataclass(frozen=True)
class Submission:
    """A submitted form, as a verb gets it."""

    site: Site
    fields: Fields
    ticket: Ticket
    token: str
    """The same for a double tap, or for a retry after a lost answer."""

    @property
    def now(self) -> Snapshot:
        return self.site.manager.now

    def number(self, name: str) -> int:
        return convert(self.fields.get(name, ""), int)

    def apply(self, *actions: do.Action, names: Sequence[str] = ()) -> None:
        """Apply actions. The last spends the token, so a form that failed halfway can go on."""
        for action in actions:
            if isinstance(action, do.Seating | do.Tea):  # These do not name their round themselves.
                current = self.ticket.round == self.now.drive.next_number
                insist(current, "The hall has moved on: look again.")
            once = self.token if action is actions[-1] else None
            self.site.manager.apply(action, drive=self.ticket.drive, once=once, names=names)


Verb = Callable[[Submission], str | None]
"""Acts on a form. It may return a message for the organiser."""


async def read(request: web.Request, key: str) -> Submission:
    """The form in a request, if its ticket was issued with this key."""
    site, body = request.app[SITE], await request.read()
    try:
        pairs = parse_qsl(body.decode(), True, errors="strict", max_num_fields=MOST_PLAYERS + 9)
    except ValueError as error:
        raise web.HTTPBadRequest(text="That form could not be read.") from error
    fields = MultiDict([*request.query.items(), *pairs])
    ticket = check_ticket(fields.get("ticket", ""), key)
    token = hashlib.sha256(ascii((request.match_info["verb"], [*fields.items()])).encode())
    return Submission(site, fields, ticket, token.hexdigest())


def act_once(request: web.Request, form: Submission, verb: Verb) -> tuple[str, str]:
    """Act on a form, unless the store has its token. Gives the next page and the message.

    Under /check/ a page only asks after a form whose answer was lost, and nothing is acted on.
    """
    manager, replies = form.site.manager, form.site.replies
    if not manager.spent(form.token):
        if request.match_info["how"] == "check":
            raise web.HTTPNotFound(text="That has not arrived.")
        message = verb(form) or ""  # The verb may also change the page that comes next.
        replies[form.token] = form.fields.get("then", ""), message
        with suppress(NotSaved):  # The verb is done, so it must not seem to fail.
            manager.spend(form.token)
    return replies.get(form.token, (form.fields.get("then", ""), ""))


def answer(request: web.Request, then: str, message: str, version: str) -> web.Response:
    if not wants_json(request):
        return redirect(then)
    return web.json_response({"then": then, "message": message, "version": version})


async def clash(request: web.Request) -> web.Response:
    """Whether a box would clash if it were saved, for a page that has seen it change meanwhile."""
    boxes = (request.query.get(name, "") for name in ("saw", "typed", "stored"))
    return web.json_response(clashes(*boxes))

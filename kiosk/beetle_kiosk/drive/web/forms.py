"""Receive a submitted form, act on it once, and answer."""

import hashlib
import re
from urllib.parse import parse_qsl

from aiohttp import web
from multidict import MultiDict

from beetle_kiosk.drive.referee.state import MOST_PLAYERS
from beetle_kiosk.drive.web.guard import check_ticket
from beetle_kiosk.drive.web.organiser.verbs import VERBS
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.drive.web.submission import Submission


async def act(request: web.Request) -> web.Response:
    """A form that has been acted on gets the same answer again, and changes nothing."""
    form = await read(request, request.app[SITE].keys["organiser"])
    if not (verb := VERBS.get(request.match_info["verb"])):
        raise web.HTTPNotFound(text="There is no such action.")
    if form.token not in form.site.answers:
        message = verb(form) or ""  # The verb may also change the page that comes next.
        form.site.answers[form.token] = form.fields.get("then", ""), message
    return _answer(request, form)


async def check(request: web.Request) -> web.Response:
    """Repeat an answer that was lost. If the form never arrived, it is not acted on now."""
    form = await read(request, request.app[SITE].keys["organiser"])
    if form.token not in form.site.answers:
        raise web.HTTPNotFound(text="That has not arrived.")
    return _answer(request, form)


def wants_json(request: web.Request) -> bool:
    return request.headers.get("Accept") == "application/json"


async def read(request: web.Request, key: str) -> Submission:
    """`key` is the one that its ticket was issued with."""
    site, body = request.app[SITE], await request.read()
    try:
        pairs = parse_qsl(body.decode(), True, errors="strict", max_num_fields=MOST_PLAYERS + 9)
    except ValueError as error:
        raise web.HTTPBadRequest(text="That form could not be read.") from error
    fields = MultiDict([*request.query.items(), *pairs])
    ticket = check_ticket(fields.get("ticket", ""), key)
    token = hashlib.sha256(ascii((request.match_info["verb"], [*fields.items()])).encode())
    return Submission(site, fields, ticket, token.hexdigest())


def _answer(request: web.Request, form: Submission) -> web.Response:
    asked, message = form.site.answers[form.token]
    then = asked if re.fullmatch(r"(/[a-z0-9]+){1,2}", asked) else "/"
    return answer(request, then, message, form.site.version)


def answer(request: web.Request, then: str, message: str, version: str) -> web.Response:
    if not wants_json(request):
        return web.Response(status=303, headers={"Location": then})
    return web.json_response({"then": then, "message": message, "version": version})

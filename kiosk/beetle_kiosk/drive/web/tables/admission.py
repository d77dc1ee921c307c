"""Which table a request's link opens. Every page under /t learns its table only from here."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from cachetools import TTLCache

from beetle_kiosk.drive.host.phones.choices import OFF
from beetle_kiosk.drive.host.phones.links import tidied
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.serving.limits import Rate
from beetle_kiosk.serving.links import same

MOST_GUESSES = 10
"""Different wrong codes from one address, each within a minute of the last."""
REQUESTS_A_SECOND = 25
"""For one table. A playing table's page has limits of its own."""
MOST_FORM_BYTES = 2000


class TableLimits:
    """Recent wrong codes by address, and each table's rate of requests."""

    def __init__(self) -> None:
        self.guesses: TTLCache[str, set[str]] = TTLCache(4096, 60)
        self.requests = defaultdict[int, Rate](lambda: Rate(REQUESTS_A_SECOND))


LIMITS = web.AppKey("table limits", TableLimits)


def linked_table(request: web.Request, code: str | None = None) -> int:
    """The table of the code in the address, or of the one given."""
    links = request.app[SITE].phones.links
    if not links.on:
        raise web.HTTPForbidden(text=OFF)
    wrong = (
        "That code opens no table here. If it is typed right, the sign is an old one or "
        "another computer’s: ask the organiser for this table’s letters."
    )
    code = request.match_info["code"] if code is None else code
    return _tried(request, code, links.table_of, wrong)


async def typed_board(request: web.Request) -> web.Response:
    """The board's short link, which may be guessed no faster than a table's."""
    site, wrong = request.app[SITE], "Those letters do not open the board. Look at them again."
    right = guard.board_code(site)
    _tried(request, request.match_info["code"], lambda code: same(tidied(code), right), wrong)
    raise guard.let_in(site, "board")


def _tried(request: web.Request, code: str, opens: Callable[[str], int | None], cause: str) -> int:
    guesses, address = request.app[LIMITS].guesses, request.remote or ""
    if len(wrong := guesses.get(address, set())) >= MOST_GUESSES:
        raise web.HTTPForbidden(text="That is too many wrong codes. Wait a minute, and try again.")
    if opened := opens(code):
        return opened
    if code[:40] not in wrong:
        guesses[address] = wrong | {code[:40]}
    raise web.HTTPForbidden(text=cause)


def home(request: web.Request) -> str | None:
    """Where a problem's page leads back to, if the link itself is good."""
    with suppress(web.HTTPForbidden, KeyError):
        return request.app[SITE].phones.links.path(linked_table(request))
    return None


def admit(request: web.Request) -> int:
    """The request's table, if it is within the limits on size and rate."""
    table = linked_table(request)
    request.app[LIMITS].requests[table].spend()
    if request.body_exists and (request.content_length or MOST_FORM_BYTES) >= MOST_FORM_BYTES:
        raise web.HTTPBadRequest(text="That form is too long.")
    return table

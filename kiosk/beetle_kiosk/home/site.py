"""What every request can reach, and how a page or a form is answered."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aiohttp import web

from beetle_hardware.pi import Pi
from beetle_kiosk.game.words import counted
from beetle_kiosk.home.jobs import Jobs
from beetle_kiosk.home.pairing import Pairings
from beetle_kiosk.home.programs import Programs
from beetle_kiosk.home.uploads import megabytes
from beetle_kiosk.serving import links
from beetle_kiosk.serving.events import EventStream
from beetle_kiosk.serving.pages import Templates, redirect, wants_json

TEMPLATES = Templates(
    Path(__file__).parent / "templates", filters={"megabytes": megabytes, "counted": counted}
)


class Home:
    """The running home page, as its sections see it."""

    def __init__(
        self, state: Path, config: Path, programs: Programs, key: str, pi: Pi | None = None
    ) -> None:
        self.state, self.pi = state, pi
        self.config = config
        """The settings file, which may not have been made yet."""
        self.programs, self.key = programs, key
        self.root = links.private_path(key)
        """Every address starts with this."""
        self.pairings = Pairings(state) if pi else None
        self.jobs = Jobs(self.changed)
        self.streams: set[EventStream] = set()
        self._boot, self._changes = secrets.token_hex(4), 0

    @property
    def version(self) -> str:
        return f"{self._boot}.{self._changes}"

    def knows(self, request: web.Request) -> bool:
        """Whether it has the cookie of the link or, on a Pi, of a pairing."""
        if self.pairings:
            return bool(self.pairings.find(request))
        return links.has_cookie(request, self.key)

    def changed(self) -> None:
        """Have every open page fetch itself again."""
        self._changes += 1
        for stream in self.streams:
            stream.wake()


HOME = web.AppKey("home", Home)


def on_pi(request: web.Request) -> tuple[Home, Pi, Pairings]:
    """For the routes that only a Pi has."""
    home = request.app[HOME]
    assert home.pi
    assert home.pairings
    return home, home.pi, home.pairings


def page(request: web.Request, template: str, /, status: int = 200, **values: Any) -> web.Response:
    """A template, which is also given `root`, `on_pi`, `jobs` and `programs`."""
    home = request.app[HOME]
    shared = {"root": home.root, "version": home.version, "jobs": home.jobs, "on_pi": bool(home.pi)}
    return TEMPLATES.page(template, status, programs=home.programs.look(), **shared, **values)


async def fields(request: web.Request) -> Mapping[str, str]:
    """What a form with no files holds."""
    return {key: value for key, value in (await request.post()).items() if isinstance(value, str)}


def done(request: web.Request, then: str, message: str = "") -> web.Response:
    """The answer to a form that worked: the path to go to, and what to say there."""
    home = request.app[HOME]
    home.changed()
    if wants_json(request):
        return web.json_response({"then": home.root + then, "message": message})
    return redirect(home.root + then)

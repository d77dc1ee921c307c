"""Play, Lesson, Exhibit and a rehearsal: start a program, show the way into it, and stop it."""

import asyncio
from pathlib import Path
from typing import Any, NamedTuple, cast

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.programs import NAMES, Name, Program
from beetle_kiosk.home.site import HOME, done, fields, page
from beetle_kiosk.home.waiting import is_first_try, waiting_page
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.pages import redirect

MODES = {"play": "table", "lesson": "classroom", "exhibit": "exhibit"}
"""By their pages."""
QUIT = web.AppKey("quit", asyncio.Event)
_PROGRAM = f"{{program:{'|'.join(NAMES)}}}"


class WayIn(NamedTuple):
    """How other devices reach a program."""

    origins: list[str]
    """The likeliest first."""
    alone: bool
    """None can, as this computer is on no network or the program keeps off it."""


async def way_in(program: Program) -> WayIn | None:
    if program.stage != "running" or not (program.status and program.status.port):
        return None
    found = await asyncio.to_thread(addresses.reachable, program.status.bound)
    origins = [addresses.origin(each, program.status.port) for each in found]
    return WayIn(origins, addresses.is_loopback(found[0]))


def in_file(config: Path) -> dict[str, Any]:
    """What the settings file says. A fault in it is for the program that starts to explain."""
    if not config.exists():
        return {}
    from beetle_kiosk.settings.file import salvage

    return salvage(config)


async def game(request: web.Request) -> web.Response:
    home, name = request.app[HOME], request.match_info["page"]
    way = await way_in(home.programs.look()["play"])
    whole = (await asyncio.to_thread(in_file, home.config)).get("screen") == "fullscreen"
    return page(request, "game", name=name, mode=MODES[name], way=way, whole=whole)


async def start_game(request: web.Request) -> web.Response:
    """There is one game at a time, so this takes the place of any other."""
    programs, name, form = (
        request.app[HOME].programs,
        request.match_info["page"],
        await fields(request),
    )
    here = "fullscreen" if form.get("whole") else "window"
    mode, screen = MODES[name], "browser" if form.get("on") == "tablet" else here
    now = programs.look()["play"]
    if (
        now.stage == "stopping"
        or not now.status
        or (now.status.mode, now.status.screen) != (mode, screen)
    ):
        await programs.stop("play")
    await programs.start("play", mode=mode, screen=screen, emulate=False)
    return done(request, f"/{name}")


async def rehearsal(request: web.Request) -> web.Response:
    return page(request, "rehearsal")


async def start_rehearsal(request: web.Request) -> web.Response:
    await request.app[HOME].programs.start("rehearse")
    return done(request, "/rehearsal")


async def open_here(request: web.Request) -> web.Response:
    """Lead this browser into one of a program's pages, once it has started."""
    programs, name = request.app[HOME].programs, cast(Name, request.match_info["program"])
    while (program := programs.look()[name]).stage == "starting":
        if is_first_try(request):
            return waiting_page(request)
        await asyncio.sleep(0.1)
    if not (program.status and (path := program.status.paths.get(request.match_info["role"]))):
        raise BeetleError(program.fault or "That is not running now. Start it from the home page.")
    # Only a page from its own computer may keep the screen awake, so stay on this one if we can.
    ours, bound = request.get_extra_info("sockname", ("::1",))[0], program.status.bound
    shared = bound == addresses.EVERYWHERE and ":" not in ours
    address = ours if shared else addresses.from_within(bound)
    return redirect(addresses.origin(address, program.status.port) + path)


async def stop(request: web.Request) -> web.Response:
    then = (await fields(request)).get("then", "")
    await request.app[HOME].programs.stop(cast(Name, request.match_info["program"]))
    return done(request, f"/{then}" if then in (*MODES, "drive") else "/")


async def quit_(request: web.Request) -> web.Response:
    home = request.app[HOME]
    home.jobs.refuse_if_busy()
    await asyncio.gather(*map(home.programs.stop, NAMES))
    request.app[QUIT].set()
    return done(request, "/")


ROUTES = [
    web.get(f"/{{page:{'|'.join(MODES)}}}", game),
    web.post(f"/{{page:{'|'.join(MODES)}}}", start_game),
    web.get("/rehearsal", rehearsal),
    web.post("/rehearsal", start_rehearsal),
    web.get(f"/open/{_PROGRAM}/{{role}}", open_here),
    web.post(f"/stop/{_PROGRAM}", stop),
    web.post("/quit", quit_),
]

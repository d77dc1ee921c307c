"""This kiosk, on a Pi: its date, health, tests, phones and power."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from aiohttp import web

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.jobs import Report
from beetle_kiosk.home.site import HOME, Home, done, fields, on_pi, page
from beetle_kiosk.messages import safe
from beetle_kiosk.runtime import calendar, faults
from beetle_kiosk.storage.set_up import Request

FAREWELL = 3.0
"""Seconds for an answer to reach the phone, before what it asked for cuts it off."""
BLANKING = 20.0
YEARS = range(2025, 2100)


def glance(home: Home) -> dict[str, Any]:
    """What the first screen has to say of a Pi."""
    return {"dated": calendar.clock_is_set(), "faults": faults.current(home.state)}


async def show(request: web.Request) -> web.Response:
    home, pi, pairings = on_pi(request)
    clock = network = None
    with suppress(HardwareError):  # Restarting is on this page, and may be the cure.
        clock = await asyncio.to_thread(pi.clock)
        network = await asyncio.to_thread(pi.network)
    values = {"clock": clock, "network": network, "now": datetime.now(), **glance(home)}
    return page(request, "kiosk/overview", phones=pairings.phones, **values)


async def set_date(request: web.Request) -> web.Response:
    (_, pi, pairings), form = on_pi(request), await fields(request)
    try:
        seconds, zone = float(form.get("seconds", "")), form.get("zone", "")
        YEARS.index(datetime.fromtimestamp(seconds, UTC).year)
    except (ValueError, OverflowError, OSError):
        raise BeetleError("This phone’s own date looks wrong. Set that, and try again.") from None
    try:
        there, caveat = datetime.fromtimestamp(seconds, ZoneInfo(zone)), ""
    except (ValueError, KeyError, OSError):
        there, zone = datetime.fromtimestamp(seconds), ""
        caveat = " The kiosk does not know this phone’s time zone, so it has kept its own."
    await asyncio.to_thread(pi.set_clock, seconds, zone)
    time.tzset()
    pairings.exchange.ask("clock")
    then = "/" if form.get("then") == "first" else "/kiosk"
    return done(request, then, f"It is {there:%H:%M} on {there.day} {there:%B %Y}.{caveat}")


async def health(request: web.Request) -> web.Response:
    return page(request, "kiosk/health", **await asyncio.to_thread(_health, request.app[HOME]))


def _health(home: Home) -> dict[str, Any]:
    """The game holds the screen, the sound and the buttons, so its faults speak for those."""
    from beetle_kiosk.overlays.checks import SHOWN_COUNTERS
    from beetle_kiosk.storage import archive
    from beetle_kiosk.tools.doctor import looking

    assert home.pairings
    finding, sources = looking.settings({"state_dir": str(home.state)}, home.config)
    findings = [("Settings", finding)]
    if (settings := sources.settings()).has_pins:
        findings += [("Wiring", each) for each in looking.pins(settings)]
    findings += [("Storage", each) for each in looking.storage(home.state)]
    plain = {f"in {home.state}": "on the card", str(home.config): "The settings file"}
    for path, words in plain.items():
        findings = [(s, replace(each, text=each.text.replace(path, words))) for s, each in findings]
    on_card = home.config.parent / "beetle-exports"
    logs = {
        "Faults, with their dates": _tail(faults.path(home.state)),
        "The game’s log": "\n".join(home.pairings.exchange.showing().log),
        "When it last stopped unasked": _tail(on_card / "last-crash.txt"),
        "Its installation": _tail(on_card / "install-log.txt"),
    }
    counts: dict[str, int] = {}
    with suppress(BeetleError, OSError), archive.reading(home.state) as database:
        counts = archive.counters(database)
    counters = {name: counts.get(name, 0) for name in SHOWN_COUNTERS}
    return {"findings": findings, "logs": logs, "counters": counters, **glance(home)}


def _tail(path: Path) -> str:
    with suppress(OSError):
        return safe("\n".join(path.read_text("utf-8", "replace").splitlines()[-30:]))
    return ""


async def test(request: web.Request) -> web.Response:
    _, _, pairings = on_pi(request)
    return page(request, "kiosk/test", buttons=pairings.exchange.showing().buttons)


async def start_test(request: web.Request) -> web.Response:
    _ask_game(request, "game" if (await fields(request)).get("end") else "test")
    return done(request, "/kiosk/test")


def _ask_game(request: web.Request, what: Request) -> None:
    home, _, pairings = on_pi(request)
    if home.programs.look()["play"].stage != "running":
        raise BeetleError("The game is not running, so the screen cannot show that. See Health.")
    pairings.exchange.ask(what)


async def phones(request: web.Request) -> web.Response:
    _, _, pairings = on_pi(request)
    this, table = pairings.find(request), pairings.exchange.showing().table
    return page(request, "kiosk/phones", phones=[*pairings.phones.values()], this=this, table=table)


async def keep(request: web.Request) -> web.Response:
    (_, _, pairings), kept = on_pi(request), bool((await fields(request)).get("keep"))
    if phone := pairings.find(request):
        await pairings.keep(phone, kept)
    return done(request, "/kiosk/phones", "Kept. Bookmark this page." if kept else "Not kept.")


async def revoke(request: web.Request) -> web.Response:
    _, _, pairings = on_pi(request)
    await pairings.revoke((await fields(request)).get("phone", ""))
    return done(request, "/kiosk/phones", "It can no longer open this page.")


async def add_phone(request: web.Request) -> web.Response:
    _ask_game(request, "codes")
    return done(request, "/kiosk/phones", "The kiosk’s screen shows a code for it to scan.")


async def restart(request: web.Request) -> web.Response:
    _, pi, _ = on_pi(request)
    return _power(request, "Restarting. The game will be back in a minute or two.", pi.restart)


async def shut_down(request: web.Request) -> web.Response:
    home, pi, pairings = on_pi(request)
    playing = home.programs.look()["play"].stage == "running"

    def off() -> None:
        if playing:  # Only the game can leave e-paper white. It then switches off, if it can.
            pairings.exchange.ask("off")
            time.sleep(BLANKING)
        pi.shut_down()

    return _power(request, "Shutting down. Unplug it in half a minute.", off)


def _power(request: web.Request, words: str, act: Callable[[], None]) -> web.Response:
    def work(_: Report) -> str:
        time.sleep(FAREWELL)
        act()
        return words

    (jobs := request.app[HOME].jobs).refuse_if_busy()
    jobs.start("power", words, work)
    return done(request, "/kiosk")


ROUTES = [
    web.get("/kiosk", show),
    web.post("/kiosk/date", set_date),
    web.get("/kiosk/health", health),
    web.get("/kiosk/test", test),
    web.post("/kiosk/test", start_test),
    web.get("/kiosk/phones", phones),
    web.post("/kiosk/phones/keep", keep),
    web.post("/kiosk/phones/revoke", revoke),
    web.post("/kiosk/phones/add", add_phone),
    web.post("/kiosk/restart", restart),
    web.post("/kiosk/off", shut_down),
]

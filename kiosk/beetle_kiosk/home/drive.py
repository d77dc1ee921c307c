"""Run a drive: start the host, here or as a Pi's service, and say how the hall joins it."""

import asyncio
from pathlib import Path
from typing import Any

from aiohttp import web

from beetle_kiosk.drive.host import hall_wifi
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.site import HOME, Home, done, fields, page
from beetle_kiosk.home.starting import in_file, way_in
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.storage.wishes import Wishes


def _own_rules(config: Path) -> str:
    rules: str = in_file(config).get("rules", "")
    return rules if Path(rules).is_absolute() else ""


def _facts(home: Home) -> dict[str, Any]:
    rules, wifi = Path(_own_rules(home.config)).stem, hall_wifi.read(home.state / "drive")
    if not (pi := home.pi):
        return {"rules": rules, "wifi": wifi, "pi": None}
    network, wishes = pi.network(), Wishes(home.state)
    on_pi = {
        "hall": network.name if network.wifi == "joined" else "",
        "wired": network.wired,
        "own": wishes.hotspot(),
        "is_own": network.wifi == "own",
        "room": hall_wifi.room(pi.most_guests()),
    }
    return {"rules": rules, "wifi": wifi, "pi": on_pi}


async def show(request: web.Request) -> web.Response:
    home = request.app[HOME]
    way, facts = await way_in(home.programs.look()["host"]), await asyncio.to_thread(_facts, home)
    if way and (address := facts["wifi"].address):  # Not a cable's, which phones cannot reach.
        way = way._replace(origins=sorted(way.origins, key=lambda each: address not in each))
    return page(request, "drive", 200, way=way, **facts)


async def start(request: web.Request) -> web.Response:
    home, form = request.app[HOME], await fields(request)
    options: dict[str, str | bool] = {}
    if form.get("own") and (rules := _own_rules(home.config)):
        options["rules"] = rules
    if home.pi:
        options |= {"own_wifi": form.get("wifi") != "hall", "is_table": "table" in form}
        network = await asyncio.to_thread(home.pi.network)
        if not (options["own_wifi"] or network.wifi == "joined" or network.wired):
            raise BeetleError("The Pi is on no network. Join it to the hall’s Wi-Fi first.")
        await asyncio.to_thread(kiosk_key, home.state)
    await home.programs.start("host", **options)
    return done(request, "/drive")


async def set_wifi(request: web.Request) -> web.Response:
    folder, form = request.app[HOME].state / "drive", await fields(request)
    typed = form.get("name", ""), form.get("password", "")
    return done(request, "/drive", await asyncio.to_thread(hall_wifi.save, folder, *typed))


ROUTES = [web.get("/drive", show), web.post("/drive", start), web.post("/drive/wifi", set_wifi)]

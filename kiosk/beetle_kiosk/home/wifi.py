"""A Pi's Wi-Fi: which to join, its country, and the password of its own."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from aiohttp import web

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import kiosk
from beetle_kiosk.home.jobs import Report
from beetle_kiosk.home.site import done, fields, on_pi, page
from beetle_kiosk.storage.wishes import new_hotspot

PAGE = "/kiosk/wifi"


async def show(request: web.Request) -> web.Response:
    home, pi, pairings = on_pi(request)
    if (job := home.jobs.get("wifi")) and job.running:  # There is no time to scan.
        return page(request, "kiosk/wifi", changing=True)

    def look() -> dict[str, Any]:
        network = pi.network()
        nearby = [] if network.wifi == "absent" else pi.nearby()
        return {"network": network, "nearby": nearby, "saved": pi.saved(), "country": pi.country()}

    here = request.get_extra_info("sockname", ("",))[0]
    seen = await asyncio.to_thread(look)
    return page(request, "kiosk/wifi", here=here, tablet=pairings.wishes.has("tablet"), **seen)


async def join(request: web.Request) -> web.Response:
    from beetle_kiosk.tools.card.wifi import WifiNetwork

    (_, pi, pairings), form = on_pi(request), await fields(request)
    name = form.get("name") or form.get("hidden", "").strip()  # A phone's keyboard adds a space.
    password = form.get("password", "")
    if not name:
        raise BeetleError("Choose a Wi-Fi, or type its name.")
    WifiNetwork(name, password)  # It refuses what no router would take.
    seen = next((each for each in await asyncio.to_thread(pi.nearby) if each.name == name), None)
    if seen and seen.security == "other":
        raise BeetleError(f"“{name}” asks for a user name, or is too old. Use another Wi-Fi.")
    if seen and seen.security != "open" and not (password or seen.saved):
        raise BeetleError(f"Type the password of “{name}”.")

    def change() -> str:
        was_own = pi.network().wifi == "own"  # Then that is where the phone will look for us.
        pairings.wishes.set("asked-own", False)
        try:
            pi.join(name, "" if seen and seen.security == "open" else password)
        except HardwareError:
            pairings.wishes.set("asked-own", was_own)
            raise
        return f"The kiosk has joined “{name}”."

    return _cutting_off(request, f"Joining “{name}”…", change)


async def forget(request: web.Request) -> web.Response:
    (home, pi, _), name = on_pi(request), (await fields(request)).get("name", "")

    def change() -> str:
        pi.forget(name)
        return f"“{name}” is forgotten."

    network = await asyncio.to_thread(pi.network)
    if (network.wifi, network.name) == ("joined", name):
        return _cutting_off(request, f"Leaving “{name}”…", change)
    home.jobs.refuse_if_busy()
    return done(request, PAGE, await asyncio.to_thread(change))


async def set_country(request: web.Request) -> web.Response:
    from beetle_kiosk.tools.card.wifi import country_code

    (_, pi, _), form = on_pi(request), await fields(request)
    code = country_code(form.get("other") or form.get("country", ""))
    await asyncio.to_thread(pi.set_country, code)
    return done(request, PAGE, "The country is saved.")


async def new_password(request: web.Request) -> web.Response:
    _, pi, pairings = on_pi(request)
    if pairings.wishes.has("tablet"):
        way = "On a laptop, choose “A tablet” again in Build a kiosk, which shows a new one."
        raise BeetleError(f"The tablet would have no way to show the new password. {way}")

    def change() -> str:
        pairings.wishes.set_hotspot(new_hotspot())
        return "The kiosk’s own Wi-Fi has a new name and password."

    if (await asyncio.to_thread(pi.network)).wifi == "own" or pairings.wishes.hosting():
        return _cutting_off(request, "Making a new name and password…", change)
    return done(request, PAGE, await asyncio.to_thread(change))


def _cutting_off(request: web.Request, step: str, change: Callable[[], str]) -> web.Response:
    """Answer first, and have the kiosk's screen show the way back."""
    home, _, pairings = on_pi(request)
    if pairings.wishes.hosting():
        raise BeetleError("That would cut the drive’s tables off. Stop the drive first.")
    home.jobs.refuse_if_busy()

    def work(_: Report) -> str:
        time.sleep(kiosk.FAREWELL)
        pairings.wishes.set("asked")  # So that with no network, the Pi's own comes back.
        pairings.exchange.ask("codes")
        try:
            return change()
        except HardwareError as error:
            pairings.exchange.ask("codes", str(error))
            raise
        finally:
            pairings.recalled = True

    home.jobs.start("wifi", step, work)
    return done(request, PAGE)


ROUTES = [
    web.get(PAGE, show),
    web.post(PAGE, join),
    web.post(f"{PAGE}/forget", forget),
    web.post(f"{PAGE}/country", set_country),
    web.post(f"{PAGE}/password", new_password),
]

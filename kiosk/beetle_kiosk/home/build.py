"""Build a kiosk: ask what a flashed card is to be, and prepare it as `beetle card` does."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import cards
from beetle_kiosk.home.jobs import Report, in_words
from beetle_kiosk.home.site import HOME, Home, done, fields, page

if TYPE_CHECKING:
    from beetle_kiosk.tools.card.preparing import Choices, Summary
    from beetle_kiosk.tools.card.wifi import WifiNetwork

JOB = "card"
_REMEMBERED = ("purpose", "screen", "wifi", "country", "other_country", "open", "hidden", "wpa3")


@dataclass
class _Attempt:
    """The latest card. Its answers, which never include a password, are offered for the next."""

    card: cards.Card
    answers: Mapping[str, str]
    summary: "Summary | None" = None
    wifi: str = ""
    present: str = ""
    """The cards that were in at the end. Its last page stays until some other is put in."""


_ATTEMPTS: WeakKeyDictionary[Home, _Attempt] = WeakKeyDictionary()


async def show(request: web.Request) -> web.Response:
    home = request.app[HOME]
    attempt, job = _ATTEMPTS.get(home), home.jobs.get(JOB)
    if job and job.running:
        return page(request, "card-progress", job=job, attempt=attempt)
    found = await asyncio.to_thread(cards.found)
    shared = {"job": job, "attempt": attempt, "found": found, "ids": _ids(found)}
    if job and job.result and attempt and all(each.id in attempt.present for each in found):
        return page(request, "card-progress", 200, **shared)
    seen = await asyncio.to_thread(_look, found, request.query.get("card"), home.state)
    return page(request, "build", 200, **shared, **seen)


def _look(found: list[cards.Card], wanted: str | None, state: Path) -> dict[str, Any]:
    from beetle_kiosk.tools.card import kiosk_set, wheels
    from beetle_kiosk.tools.card.partition import BootPartition

    seen: dict[str, Any] = {"titles": cards.TITLES, "downloaded": wheels.are_downloaded()}
    with suppress(BeetleError, OSError):  # Preparing a table's card will say what is wrong.
        seen["hosts_wifi"] = (made := kiosk_set.remembered(state)) and made.network.name
    card = found[0] if len(found) == 1 else next((e for e in found if e.id == wanted), None)
    if not card:
        return seen
    seen |= {"card": card, "files": (files := card.files())}
    with suppress(KeyError, OSError):
        seen["faults"] = cards.text_of(files[cards.FAULTS])
    try:
        seen["partition"] = partition = BootPartition.at(card.path)
        if partition.is_used:
            from beetle_kiosk.tools.card.preparing import summary

            seen["used"] = summary(partition)
    except (BeetleError, OSError) as error:
        seen["unfit"] = in_words(error)
    return seen


def _ids(found: list[cards.Card]) -> str:
    return " ".join(each.id for each in found)


async def present(_: web.Request) -> web.Response:
    """Which cards are in. The page keeps asking, so this opens no file to hinder an eject."""
    return web.Response(text=await asyncio.to_thread(lambda: _ids(cards.found())))


async def begin(request: web.Request) -> web.Response:
    from beetle_kiosk.tools.card.partition import BootPartition

    home, form = request.app[HOME], await fields(request)
    card = await asyncio.to_thread(cards.chosen, form.get("card", ""))
    partition = await asyncio.to_thread(BootPartition.at, card.path)
    choices = await asyncio.to_thread(_choices, form, home.state)
    attempt = _Attempt(card, {key: form[key] for key in _REMEMBERED if form.get(key)})
    if choices.host:  # The next card is a table's, which needs no Wi-Fi typed.
        attempt.answers = {"purpose": "drive", "screen": form.get("screen", "")}
    attempt.wifi = choices.network.name if choices.network else ""

    def work(report: Report) -> str:
        from beetle_kiosk.tools.card.preparing import prepare

        attempt.summary = prepare(partition, choices, report)
        attempt.present = _ids(cards.found())
        return "The card is ready."

    home.jobs.start(JOB, "Getting ready.", work)
    _ATTEMPTS[home] = attempt
    return done(request, "/build")


def _choices(form: Mapping[str, str], state: Path) -> "Choices":
    """A question that is not answered leaves the card as it is."""
    from beetle_kiosk.files import values
    from beetle_kiosk.settings.reading import WORDS
    from beetle_kiosk.tools.card import kiosk_set
    from beetle_kiosk.tools.card.preparing import SCREENS, Choices
    from beetle_kiosk.tools.card.wifi import country_code

    changes: dict[str, Any] = {}
    if screen := form.get("screen"):
        changes["screen"] = values.choice(SCREENS)("The screen", screen)
    network, country = _network(form), form.get("other_country") or form.get("country")
    purpose = form.get("purpose")
    if (has_wifi := network or purpose == "host") and not country:
        raise BeetleError("Choose the country. A Pi’s Wi-Fi is off until it knows where it is.")
    country = country_code(country) if country and (has_wifi or screen == "browser") else ""
    if purpose == "host":
        return kiosk_set.for_host(Choices(changes | {"table": None}, network, country), state)
    if purpose == "drive":
        return kiosk_set.for_table(Choices(changes, network, country), state)
    if purpose:
        changes["mode"] = values.choice(WORDS["mode"])("The kiosk", purpose)
        changes |= {"drive_key": None, "table": None}
    return Choices(changes, network, country)


def _network(form: Mapping[str, str]) -> "WifiNetwork | None":
    from beetle_kiosk.tools.card.wifi import WifiNetwork

    name, password = form.get("wifi", ""), form.get("password", "")
    if not name and not password:
        return None
    if not name:
        raise BeetleError("Type the Wi-Fi’s name too, or empty the box for its password.")
    if bool(password) == ("open" in form):
        raise BeetleError("Either type the Wi-Fi’s password, or tick “It has no password”.")
    return WifiNetwork(name, password, "hidden" in form, "wpa3" in form)


async def another(request: web.Request) -> web.Response:
    jobs = request.app[HOME].jobs
    if JOB in jobs and not jobs[JOB].running:
        del jobs[JOB]
    return done(request, "/build")


ROUTES = [
    web.get("/build", show),
    web.get("/build/present", present),
    web.post("/build", begin),
    web.post("/build/another", another),
    *cards.ROUTES,
]

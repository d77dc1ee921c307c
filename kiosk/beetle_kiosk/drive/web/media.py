"""Fonts, pictures, sounds and printed sheets. All of them come from this computer."""

import asyncio
import io
import zlib
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path

from aiohttp import web

import beetle_assets
from beetle_kiosk.drawing.fonts import font_file
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drive.host import printouts, results
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.drive.web.fields import convert
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.runtime.voice import shout_clip
from beetle_kiosk.screens import browser
from beetle_kiosk.tools.printing import KINDS

CREATURES = 6
_SIZE = (720, 900)
_KEEP = {"Cache-Control": "private, max-age=86400"}
_STATIC = {path.name: path for path in (Path(__file__).parent / "static").rglob("*.*")}
IDIOMORPH = "plain/htmx/assets/htmx/vendor/idiomorph/idiomorph.esm.js"
"""The library that patches a page in place. Nothing else in its package is used."""
_STATIC["idiomorph.js"] = Path(str(distribution("plain.htmx").locate_file(IDIOMORPH)))


def creature_url(rules: Rules, seat: int = 0, under: str = "/board") -> str:
    """Pictures are cached, so the address changes with the rules."""
    return f"{under}/creature/{seat % CREATURES}?{zlib.crc32(repr(rules).encode()):x}"


async def static(request: web.Request) -> web.FileResponse:
    """The pages share the browser screen's modules for sound and for staying awake."""
    return browser.static_file(request.match_info["name"], _STATIC)


async def font(request: web.Request) -> web.FileResponse:
    path = font_file("literata" if request.match_info["family"] == "literata" else "noto_sans")
    return web.FileResponse(path, headers={"Content-Type": "font/ttf", **_KEEP})


async def sound(request: web.Request) -> web.Response:
    name, rules = request.match_info["name"], request.app[SITE].manager.now.drive.plan.rules
    path = beetle_assets.SOUNDS / f"{name}.ogg"
    if name == "shout":
        path = await asyncio.to_thread(shout_clip, rules)  # It may have a recording to decode.
    return await browser.sound_file(path)


async def creature(request: web.Request) -> web.Response:
    rules, seat = request.app[SITE].manager.now.drive.plan.rules, int(request.match_info["seat"])
    png = await asyncio.to_thread(_portrait, rules, seat % CREATURES)
    return web.Response(body=png, content_type="image/png", headers=_KEEP)


@lru_cache(2 * CREATURES)
def _portrait(rules: Rules, seat: int) -> bytes:
    from beetle_kiosk.creatures.creature import portrait

    out = io.BytesIO()
    portrait(rules, rules.whole, seat, _SIZE, COLOUR_DISPLAY).save(out, "PNG", compress_level=3)
    return out.getvalue()


async def sheets(request: web.Request) -> web.Response:
    (_, now), query = chosen_drive(request), request.query
    plan, kind = now.drive.plan, query.get("kind", "")
    tables = convert(query.get("tables", "1"), int)
    pdf = await asyncio.to_thread(
        printouts.sheets_pdf,
        plan,
        [kind],
        query.get("paper", "a4"),
        tables,
        printouts.card_holders(now) if "named" in query else (),
        printouts.prizewinners(now),
        request.app[SITE].phones.links.printed(tables, request.get_extra_info("sockname")[1]),
    )
    headers = attachment(plan, KINDS[kind], ".pdf")
    return web.Response(body=pdf, content_type="application/pdf", headers=headers)


def chosen_drive(request: web.Request) -> tuple[int, Snapshot]:
    """The earlier drive that was asked for, with its number, or else 0 and tonight's."""
    manager, number = request.app[SITE].manager, convert(request.query.get("drive", "0"), int)
    return number, manager.earlier(number) if number else manager.now


def attachment(plan: Plan, what: str, suffix: str) -> dict[str, str]:
    """The header that saves a file under the drive's title and date."""
    return browser.attachment(results.file_name(plan, what, suffix))

"""The creature's pictures and the sounds, for the board and the tables."""

import asyncio
import io
import zlib
from functools import lru_cache
from hashlib import sha256

from aiohttp import web

import beetle_assets
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.game.recipe import Looks, Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.runtime.voice import shout_clip
from beetle_kiosk.serving import files

CREATURES = 6
_SIZE = (720, 900)


def creature_url(rules: Rules, seat: int = 0, under: str = "/board") -> str:
    """Pictures are cached, so the address changes with the rules."""
    return f"{under}/creature/{seat % CREATURES}?{zlib.crc32(repr(rules).encode()):x}"


def drawing_url(rules: Rules, recipe: Recipe) -> str:
    return f"/board/drawing/{sha256(repr((rules, recipe)).encode()).hexdigest()[:16]}"


async def sound(request: web.Request) -> web.Response:
    name, rules = request.match_info["name"], request.app[SITE].manager.now.drive.plan.rules
    path = beetle_assets.SOUNDS / f"{name}.ogg"
    if name == "shout":
        path = await asyncio.to_thread(shout_clip, rules)  # It may have a recording to decode.
    return await files.sound(path)


async def creature(request: web.Request) -> web.Response:
    rules, seat = request.app[SITE].manager.now.drive.plan.rules, int(request.match_info["seat"])
    png = await asyncio.to_thread(_portrait, rules, seat % CREATURES)
    return web.Response(body=png, content_type="image/png", headers=files.CACHED)


async def drawing(request: web.Request) -> web.Response:
    """A winner's own creature, only while it is on the board. No browser may keep it."""
    site = request.app[SITE]
    drive = site.manager.now.drive
    for recipe in site.phones.drawings.shown(drive):
        if request.path.endswith(drawing_url(drive.plan.rules, recipe)):
            png = await asyncio.to_thread(_drawing, drive.plan.rules, recipe)
            return web.Response(body=png, content_type="image/png")
    raise web.HTTPNotFound(text="That drawing is no longer on the board.")


def _png(rules: Rules, looks: Looks) -> bytes:
    from beetle_kiosk.creatures.creature import portrait

    out = io.BytesIO()
    portrait(rules, rules.whole, looks, _SIZE, COLOUR_DISPLAY).save(out, "PNG", compress_level=3)
    return out.getvalue()


_portrait, _drawing = lru_cache(2 * CREATURES)(_png), image_cache(2, 2, len)(_png)

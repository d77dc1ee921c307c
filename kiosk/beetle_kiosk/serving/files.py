"""Responses that are files: scripts, styles, fonts, sounds and downloads."""

import asyncio
from contextlib import suppress
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from aiohttp import web
from cachetools import LRUCache, cached

from beetle_assets import SOUNDS
from beetle_kiosk.drawing.fonts import font_file
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media.recording import wav_bytes

CACHED = {"Cache-Control": "private, max-age=43200"}
# Windows takes types from its registry, where .js is often plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".html": "text/html"}
_TYPES |= {".csv": "text/csv", ".pdf": "application/pdf", ".png": "image/png"}
_TYPES |= {".webp": "image/webp", ".svg": "image/svg+xml", ".jpg": "image/jpeg"}


class StaticFiles:
    """The files anywhere under some folders, with the shared ones. Each goes by its name alone."""

    def __init__(self, *folders: Path) -> None:
        folders = (Path(__file__).parent / "static", *folders)
        self._paths = {path.name: path for folder in folders for path in folder.rglob("*.*")}

    def file(self, name: str) -> web.FileResponse:
        if not (path := self._paths.get(name)):
            raise web.HTTPNotFound(text="There is no such file.")
        headers = {"Content-Type": type_of(name), "Cache-Control": "no-cache"}
        return web.FileResponse(path, headers=headers)

    async def serve(self, request: web.Request) -> web.FileResponse:
        return self.file(request.match_info["name"])

    def routes(self) -> list[web.RouteDef]:
        """At the addresses that base.html and house.css use."""
        return [
            web.get("/static/{name}", self.serve),
            web.get("/fonts/{family:literata|noto-sans}", font),
        ]


async def font(request: web.Request) -> web.FileResponse:
    """The sans-serif if the address asks for it, and otherwise the serif."""
    sans = request.match_info.get("family") == "noto-sans"
    path = font_file("noto_sans" if sans else "literata")
    return web.FileResponse(path, headers={"Content-Type": "font/ttf", **CACHED})


def attachment(name: str) -> dict[str, str]:
    """The headers that have a browser save a file under this name."""
    kind, name = type_of(name), quote(name)
    disposition = f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"
    return {"Content-Type": kind, "Content-Disposition": disposition}


def type_of(name: str) -> str:
    kind = _TYPES.get(Path(name).suffix, "application/octet-stream")
    return kind + "; charset=utf-8" * kind.startswith("text/")


async def sound(clip: Path | None) -> web.Response:
    """A clip as WAV, which every browser decodes. An iPhone before iOS 18.4 cannot play Ogg."""
    if clip:
        with suppress(BeetleError, OSError):
            if clip.parent == SOUNDS and (decoded := clip.with_suffix(".wav")).exists():
                body = await asyncio.to_thread(decoded.read_bytes)  # A Pi's installer made it.
                return web.Response(body=body, content_type="audio/wav", headers=CACHED)
            body = await asyncio.to_thread(_wav, clip)
            return web.Response(body=body, content_type="audio/wav", headers=CACHED)
    raise web.HTTPNotFound(text="There is no such sound.")


@cached(LRUCache(12_000_000, len), lock=Lock())
def _wav(clip: Path) -> bytes:
    return clip.read_bytes() if clip.suffix == ".wav" else wav_bytes(clip)

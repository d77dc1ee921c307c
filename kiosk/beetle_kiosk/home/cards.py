"""The cards that are in this computer, and the files that a kiosk left on them.

A request names a card and a file only by choosing among those that were found. What is on a card
could have come from anywhere, so it is shown as text, and never as a page.
"""

import asyncio
import csv
import hashlib
import io
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.site import page
from beetle_kiosk.messages import safe
from beetle_kiosk.serving.files import attachment

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 100_000, 400, 40
FAULTS = "last-fault.txt"
TITLES = {
    FAULTS: "Faults",
    "last-crash.txt": "The last time it stopped by itself",
    "install-log.txt": "How each install went",
    "browser-link.html": "The tablet’s link",
    "hosting.txt": "That it is a drive’s host",
    "visits.pdf": "The visitors’ report",
    "visits.csv": "Visitors, day by day",
    "counters.csv": "Counters",
}
_PDF_POLICY = "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'"  # For its viewer.


@dataclass(frozen=True)
class Card:
    """A flashed card that has been found."""

    path: Path

    @cached_property
    def id(self) -> str:
        """It tells this card from the next in the same reader, and from itself after a start."""
        written = 0
        with suppress(OSError):
            written = (self.path / "cmdline.txt").stat().st_mtime_ns
        return hashlib.sha256(b"%d %s" % (written, os.fsencode(self.path))).hexdigest()[:10]

    @property
    def name(self) -> str:
        """As the computer's own list of drives has it."""
        return safe(self.path.name or self.path.drive)

    def files(self) -> dict[str, Path]:
        """Those that the kiosk saved, by name, with the well-known ones first."""
        from beetle_kiosk.tools.card.partition import EXPORTS

        found, folder = {}, self.path.resolve() / EXPORTS
        with suppress(OSError):
            for path in sorted(folder.glob("[!.]*")):
                saved = path.suffix in (".txt", ".csv", ".pdf", ".png", ".html")
                if saved and path.name.isprintable() and path.is_file() and path.resolve() == path:
                    found[path.name] = path
        return {name: found[name] for name in (*TITLES, *found) if name in found}


def found() -> list[Card]:
    from beetle_kiosk.tools.card.drives import flashed_cards

    return [*map(Card, flashed_cards())]


def chosen(id_: str) -> Card:
    for card in found():
        if card.id == id_:
            return card
    raise BeetleError("That card is no longer in this computer, or has changed. Choose it again.")


def text_of(path: Path) -> str:
    """A file's text, or the end of a long one, with any key hidden."""
    with path.open("rb") as file:
        skipped = file.seek(max(0, path.stat().st_size - MOST_BYTES))
        return "…" * bool(skipped) + _text(file.read(MOST_BYTES))


def _text(data: bytes) -> str:
    return safe(data.decode("utf-8-sig", "replace").replace("\r\n", "\n"))


def _rows(path: Path) -> tuple[list[list[str]], bool]:
    """The start of a spreadsheet, and whether there is more."""
    with path.open("rb") as file:
        rows = csv.reader(io.StringIO(_text(file.read(MOST_BYTES))))
        with suppress(csv.Error):
            start = [row[:MOST_COLUMNS] for row in islice(rows, MOST_ROWS)]
            return start, bool(file.read(1) or next(rows, None))
    return [], True


async def _file(request: web.Request) -> tuple[Card, Path]:
    card = await asyncio.to_thread(chosen, request.match_info["card"])
    if path := (await asyncio.to_thread(card.files)).get(request.query.get("name", "")):
        return card, path
    raise web.HTTPNotFound(text="That file is not on the card.")


async def look(request: web.Request) -> web.StreamResponse:
    card, path = await _file(request)
    if path.suffix == ".pdf":
        headers = {"Content-Type": "application/pdf", "Content-Security-Policy": _PDF_POLICY}
        return web.FileResponse(path, headers=headers)
    text = await asyncio.to_thread(text_of, path) if path.suffix == ".txt" else ""
    rows, more = await asyncio.to_thread(_rows, path) if path.suffix == ".csv" else ([], False)
    shown = {"name": path.name, "title": TITLES.get(path.name, path.name)}
    return page(request, "card-file", 200, card=card, text=text, rows=rows, more=more, **shown)


async def download(request: web.Request) -> web.StreamResponse:
    _, path = await _file(request)
    return web.FileResponse(path, headers=attachment(path.name))


ROUTES = [web.get("/build/{card}/look", look), web.get("/build/{card}/download", download)]

"""Read a booking list and show what was found. It stays in memory, and nothing is stored yet."""

import asyncio
from dataclasses import dataclass
from itertools import islice

from aiohttp import BodyPartReader, web
from aiohttp.http_exceptions import HttpProcessingError

from beetle_kiosk.drive.host.names import fold
from beetle_kiosk.drive.player_lists import MOST_BYTES, PlayerList, read_list
from beetle_kiosk.drive.player_lists.clues import is_words
from beetle_kiosk.drive.player_lists.columns import Columns
from beetle_kiosk.drive.player_lists.grid import Grid, joined, printable
from beetle_kiosk.drive.referee.state import insist
from beetle_kiosk.drive.web.guard import check_ticket
from beetle_kiosk.drive.web.organiser.pages import render
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.files.text import ENCODINGS

_MOST_FIELDS = 8
_ROWS_SHOWN = 4


@dataclass(frozen=True)
class SheetColumn:
    """The top of a column. `alone` and `join` are what its two buttons ask for."""

    heading: str
    cells: list[str]
    taken: bool
    likely: bool
    alone: str
    join: str


async def page(request: web.Request) -> web.Response:
    return render(request, "import", most_bytes=MOST_BYTES)


async def preview(request: web.Request) -> web.Response:
    site = request.app[SITE]
    try:
        fields = await _fields(request)
        keys = ("ticket", "text", "column", "encoding")
        ticket, pasted, column, encoding = (fields.get(key, b"").decode() for key in keys)
    except (ValueError, RuntimeError, HttpProcessingError) as error:
        raise web.HTTPBadRequest(text="That upload could not be read.") from error
    check_ticket(ticket, site.keys["organiser"])
    file = fields.get("file")
    insist(file or pasted.strip(), "Paste some names, or choose a file that has some.")
    insist(not (file and pasted.strip()), "There is both a file and pasted text: keep one.")
    insist(not encoding or encoding in ENCODINGS, "That encoding is not known.")
    found = await asyncio.to_thread(read_list, file or pasted, "The list", column, encoding)
    listed = set(map(fold, site.manager.now.register.values()))
    return render(
        request,
        "import-preview",
        found=found,
        known={line.name for line in found.lines if fold(line.name) in listed},
        grids=[(grid, _sheet_columns(grid, found)) for grid in found.grids],
        choices=_choices(found, by_hand=bool(column)),
        encodings=_encodings(found) if found.encoding else {},
    )


def _sheet_columns(grid: Grid, found: PlayerList) -> list[SheetColumn]:
    chosen = found.columns
    likely = {at for each in found.candidates if each.grid is grid for at in each.people[0]}
    rows = list(islice((row for at, row in grid.rows.items() if at > grid.header), _ROWS_SHOWN))
    people = chosen.people if chosen and chosen.grid is grid else ()
    shown = []
    for at in range(grid.width):
        number, taken = grid.start + at + 1, any(at in each for each in people)
        if any(joined(row, [at]) for row in grid.rows.values()):
            heading = grid.heading(at) or f"Column {number}"
            alone = f"{number}+" if taken else str(number)
            cells = [joined(row, [at])[:60] for row in rows]
            joinable = len(people) == 1 and not taken and any(map(is_words, cells))
            join = f"{chosen.numbers}+{number}" if chosen and joinable else ""
            shown.append(SheetColumn(heading, cells, taken, at in likely, alone, join))
    return shown


def _choices(found: PlayerList, by_hand: bool) -> list[Columns]:
    """The likely readings. Two joined columns may be the wrong way round, or two people."""
    offered, chosen = list(found.candidates), found.columns
    if chosen and by_hand and len(both := sorted(sum(chosen.people, ()))) == 2:
        left, right = both
        ways = ([(left, right)], [(right, left)], [(left,), (right,)])
        offered += [Columns(chosen.grid, *people) for people in ways]
    return list({each.numbers: each for each in offered}.values())


def _encodings(found: PlayerList) -> dict[str, str]:
    """Each encoding's label, with a word from the list as it would then be spelt."""
    cells = (cell for grid in found.grids for row in grid.rows.values() for cell in row)
    odd = (text for texts in (found.names, cells) for text in texts if not text.isascii())
    sample = next(odd, "")[:24].encode(found.encoding, "replace")
    return {
        name: f"{label}: {printable(sample.decode(name, 'replace'))}"
        for name, label in ENCODINGS.items()
    }


async def _fields(request: web.Request) -> dict[str, bytes]:
    """aiohttp's own `post()` would put the file, with its addresses and notes, on the disk."""
    if request.content_type != "multipart/form-data":
        raise ValueError("not a form")
    fields, parts = dict[str, bytes](), await request.multipart()
    room = MOST_BYTES + 1000
    for _ in range(_MOST_FIELDS):
        if not isinstance(part := await parts.next(), BodyPartReader):
            return fields
        data = bytearray()
        while chunk := await part.read_chunk():
            data += chunk
            room -= len(chunk)
            insist(room >= 0, f"The list is larger than the limit of {MOST_BYTES // 1000:,} KB.")
        fields[part.name or ""] = bytes(data)
    raise ValueError("too many fields")

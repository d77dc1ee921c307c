"""Give every line its fate: a player, a player who needs a look, or left out for a reason."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from beetle_kiosk.drive.player_lists import clues
from beetle_kiosk.drive.player_lists.columns import Columns
from beetle_kiosk.drive.player_lists.grid import RECIPIENTS, Grid, Row, filled, joined

MOST_NAME = 60
HIDDEN, MESSAGE = "Its row is hidden or filtered out.", "It reads like part of a message."

_MARKER = r"^(?:[•◦▪▫‣·●○■□☐☒\uf0b7]\s*|[-–—>]+\s+|\[[ xX]?\]\s*|[(#]?\d{1,4}\s?[.):]\s*)+"
_COUNTER = r"^\d{1,4}\s+(?:[-–]\s+)?(?=\D)"
_CONTACT = r"(?<!\S)[<(]?[^\s@]+@[^\s@]+\.[^\s@]+|\(?\+?\d[\d ()-]{7,}\d\)?"
_TOTAL = r"(?:grand |sub ?)?totals?\b.*|(?:sum|count)(?: \d.*)?|\d+ (?:players|people|names|rows).*"
_TOTAL += r"|number of .*|end of (?:list|report|file)|page \d.*"
_NOTE = r"(?i)^(?:# |(?:from|to|cc|sent|date|subject): |table \d+$|-{2,}|https?://)|:$"


@dataclass
class ListLine:
    """A row of the list, or one of the names in a row, and why it is left out or doubtful."""

    row: int
    text: str
    name: str
    taken: bool
    why: str


def read_lines(columns: Columns) -> Iterator[ListLine]:
    """A grid's lines, at least one a row. Other columns are quoted only if it has no player."""
    grid, begun, signed = columns.grid, False, False
    counts = {found[0] for cell in columns.sample if (found := re.match(_COUNTER, cell))}
    counted = len(counts) * 2 > max(len(columns.sample), 2)  # As in "1 Ann", and not "2 Smiths".
    for number, row in grid.rows.items():
        own, whole = filled(joined(row, each) for each in columns.people), ", ".join(filled(row))
        if why := _not_a_booking(grid, number, own):
            likeliest = max(own or row, key=lambda cell: (clues.is_name(cell), " " in cell))
            name = _tidy(likeliest) if own or clues.is_words(likeliest) else ""
            yield ListLine(number, whole[:200], (name or whole)[:MOST_NAME], False, why)
            continue
        lone = len(filled(row)) == 1
        # A signature is the last few lines of its paragraph.
        signed &= number - 1 in grid.rows and not all(number + it in grid.rows for it in range(5))
        for text in _pieces(whole) if lone and not grid.header else own:
            name = _tidy(re.sub(_COUNTER, "", text) if counted else text)
            why = HIDDEN if number in grid.hidden else ""
            if signed or ((lone or not grid.header) and _is_remark(text, columns)):
                why, text = MESSAGE, text if lone else whole
                signed |= begun and bool(re.match(rf"(?i){clues.FAREWELL}|\w+,$", text))
            elif not begun and not grid.header and clues.is_title(text):
                why, text = "It is a title.", text if lone else whole
            why = _not_a_name(text, name) or why
            begun |= not why
            yield ListLine(number, text[:200], (name or text)[:MOST_NAME], not why, why)


def _not_a_booking(grid: Grid, number: int, own: Row) -> str:
    row = grid.rows[number]
    if number <= grid.header or filled(row) == filled(grid.rows.get(grid.header, [])):
        return "It stands above the headings." if number < grid.header else "It is a heading."
    cells = own if any(map(clues.is_words, own)) else row
    if any(re.fullmatch(_TOTAL, clues.plain(cell)) for cell in cells):
        return "It is a total."
    return "" if own else "It has no name."


def _pieces(line: str) -> Row:
    """The people along one line: an email's recipients, or three or more names after any label."""
    if re.match(RECIPIENTS, line[:2000]):
        ended = re.sub(r"(@[^\s,;<>@]+>?)|\b(?:To|Cc): ", r"\1;", line)
        return filled(re.sub("[\"'] <", " <", each.strip(" ,\"'")) for each in ended.split(";"))
    pieces = re.split(r"[,;|]| and (?=[^,;]{1,60}$)|(?<=:) ", line.rstrip("."))
    pieces = filled(piece.strip(' "') for piece in pieces)
    names = [clues.is_name(each) and each.islower() == line.islower() for each in pieces[:50]]
    return pieces if sum(names) >= max(3, len(names) / 2) else [line]


def _tidy(cell: str) -> str:
    bare = re.sub(_MARKER, "", re.sub(r"[*✓✔✅☑]\ufe0f?", " ", cell[:500]).strip())
    return " ".join(re.sub(_CONTACT, "", bare).split()).strip(" ,;:–-")


def _is_remark(text: str, columns: Columns) -> bool:
    """Whether it is a remark. Among full names, one word before a comma or small words is."""
    remark = re.fullmatch(r"\w+(?:,|(?:,| [-–(]).+)", text[:500])
    small = remark and (text.endswith(",") or clues.mostly_small(text))
    return clues.is_prose(_tidy(text)) or bool(small and columns.full_names >= 0.5)


def _not_a_name(text: str, name: str) -> str:
    if not any(map(str.isalpha, name)):
        return "It has an address but no name." if "@" in text else "It has no name."
    if re.search(_NOTE, text):
        return "It is a heading or a note."
    return f"It is over the limit of {MOST_NAME} letters for a name." if name[MOST_NAME:] else ""

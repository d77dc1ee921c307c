"""Give every line its fate: a player, a player who needs a look, or left out for a reason."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from beetle_kiosk.player_lists import clues
from beetle_kiosk.player_lists.columns import Columns
from beetle_kiosk.player_lists.grid import RECIPIENTS, Grid, Row, filled, joined

MOST_NAME = 60

_MARKER = r"^(?:[•◦▪▫‣·●○■□☐☒\uf0b7]\s*|[-–—>]+\s+|\[[ xX]?\]\s*|[(#]?\d{1,4}\s?[.):]\s*)+"
_COUNTER = r"^\d{1,4}\s+(?:[-–]\s+)?(?=\D)"
_CONTACT = r"(?<!\S)[<(]?[^\s@]+@[^\s@]+\.[^\s@]+|\(?\+?\d[\d ()-]{7,}\d\)?"
_SEVERAL = r"(?i)[&+/;]|\s(?:and|plus|with)\s|\b[x×]\s?\d|\d\s?[x×]\b|\(\d+\)|\bfamily\b|^the\s"
_TOTAL = r"(?:grand |sub ?)?totals?\b.*|(?:sum|count)(?: \d.*)?|\d+ (?:players|people|names|rows).*"
_TOTAL += r"|number of .*|end of (?:list|report|file)|page \d.*"
_NOTE = r"(?i)^(?:# |(?:from|to|cc|sent|date|subject): |table \d+$|-{2,}|https?://)|:$"
_GONE = r"cancell?(?:ed|ation d)|refunded|withdrawn|declined|not (?:coming|attending)"
_GONE += r"|can(?:.?t|not) (?:come|make)|wait(?:ing)? ?list"
_GARBLED = r"\ufffd|[ÃÂÐÎ][\xa0-\xbf]|â€|\w\?\w|\?\?|[‰‚ƒ†‡ˆ‹›•˜™¡-¶¸-¿]|[a-z][ŽŸŠŒ]"


@dataclass
class ListLine:
    """A row of the list, or one of the names in a row, and why it is left out or doubtful."""

    row: int
    text: str
    name: str
    taken: bool
    why: str


def read_lines(columns: Columns) -> Iterator[ListLine]:
    """Every row gives at least one line. Other columns are quoted only if it has no player."""
    grid, begun, signed, warning = columns.grid, False, False, ""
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
            why = "Its row is hidden or filtered out." if number in grid.hidden else ""
            if signed or ((lone or not grid.header) and _is_remark(text, columns)):
                why, text = "It reads like part of a message.", text if lone else whole
                signed |= begun and bool(re.match(rf"(?i){clues.FAREWELL}|\w+,$", text))
            elif not begun and not grid.header and clues.is_title(text):
                why, text = "It is a title.", text if lone else whole
            why = _not_a_name(text, name) or why
            begun |= not why
            yield ListLine(number, text[:200], (name or text)[:MOST_NAME], not why, why or warning)
            if why and text.endswith(":"):
                warning = f"It is under “{text[:80]}”" if re.search(_GONE, text.lower()) else ""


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
    """Among full names, so is one word that leads only to a comma, or into small words."""
    remark = re.fullmatch(r"\w+(?:,|(?:,| [-–(]).+)", text[:500])
    small = remark and (text.endswith(",") or clues.mostly_small(text))
    return clues.is_prose(_tidy(text)) or bool(small and columns.full_names >= 0.5)


def _not_a_name(text: str, name: str) -> str:
    if not any(map(str.isalpha, name)):
        return "It has an address but no name." if "@" in text else "It has no name."
    if re.search(_NOTE, text):
        return "It is a heading or a note."
    return f"It is over the limit of {MOST_NAME} letters for a name." if name[MOST_NAME:] else ""


def flag_doubts(players: list[ListLine], grid: Grid) -> None:
    """Give each player who needs a look the first reason that holds."""
    times = Counter(line.name.casefold() for line in players)
    in_row = Counter(line.row for line in players)
    paragraphs = {number: number - place for place, number in enumerate(grid.rows)}
    sizes = Counter(paragraphs[line.row] for line in players)
    main = [paragraph for paragraph, size in sizes.items() if size > 2] or [0, max(grid.rows)]
    commas = len(players) > 1 and clues.most(line.name.count(",") == 1 for line in players)
    capitals = not clues.most(line.name.islower() for line in players)
    for line in players:
        name, row, pieces = line.name, filled(grid.rows[line.row]), line.name.split(",")
        couple = not (grid.header or row[1:]) and all(" " in each.strip() for each in pieces)
        top = line is players[0] and not grid.header and len(players) > 2
        shorter = top and " " not in name and all(" " in other.name for other in players[1:])
        doubts = {
            _withdrawal(grid, grid.rows[line.row]): True,
            "This may be more than one player.": re.search(_SEVERAL, name)
            or (pieces[1:] and (pieces[2:] or couple or not commas)),
            f"This name is in the list {times[name.casefold()]} times.": times[name.casefold()] > 1,
            "Some letters look wrong.": re.search(_GARBLED, name),
            "This may not be just a name.": re.search(r"[\d()?!=@<>:]| [-–] ", name)
            or (capitals and clues.mostly_small(name))
            or not clues.is_words(name),
            "This may be a heading.": clues.heading(name)
            or shorter
            or (top and row[1:] and all(map(clues.is_name, row))),
            "It stands apart from the list.": not main[0] <= paragraphs[line.row] <= main[-1],
        }
        line.why = line.why or next((why for why, holds in doubts.items() if why and holds), "")
        if (count := in_row.pop(line.row, 0)) > 1 and not row[1:] and "@" not in row[0]:
            line.why = f"Its line was read as {count} names. {line.why}".strip()


def _withdrawal(grid: Grid, row: Row) -> str:
    """A status such as "Cancelled", a yes under that heading, or a no under "Coming?"."""
    for column, cell in enumerate(row):
        heading, answer = clues.plain(grid.heading(column)), clues.plain(cell)
        no = re.fullmatch(r"no?|false|[0 ]+|n a|none|not? .*", answer)
        asked = re.search(r"\b(?:coming|attending|playing|going|rsvp)$", heading)
        if re.search(_GONE, answer[:40]):
            return f"Its row says “{cell[:80]}”."
        if answer and (not no if re.search(_GONE, heading) else no and asked):
            return f"Its row says “{cell[:40]}” under “{grid.heading(column)}”."
    spills = grid.header and filled(row[len(grid.rows[grid.header]) :])
    return "Its row has more cells than headings, so it may be cut short." if spills else ""

"""A list as rows of clean cells: how text divides into them, and which row is the headings."""

import csv
import io
import re
import unicodedata
from collections.abc import Container, Iterable

from beetle_kiosk.drive.player_lists import clues

Row = list[str]

ESCAPES = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
RECIPIENTS = r"(?=.*<[^<>@]+@[^<>@]+>)(?:[^@]*@){2}"


class Grid:
    """One sheet of a spreadsheet, or the whole of a text. Rows keep their numbers, from 1."""

    def __init__(self, rows: list[Row], name: str = "", hidden: Container[int] = ()) -> None:
        clean = (list(map(printable, row)) for row in rows)
        self.rows = {number: row for number, row in enumerate(clean, 1) if any(row)}
        self.name, self.hidden = printable(name), hidden
        self.width = max(map(len, self.rows.values()), default=0)
        self.start = 0  # Columns are numbered on from those of the sheets before.
        top = [row[:200] for row in self.rows.values()][:40]
        odd = {it for it in set().union(*top) if not clues.is_words(it) or clues.heading(it)}
        ranks = {number: _rank(top, at, odd) for at, number in enumerate(list(self.rows)[:15])}
        self.header = max(filter(ranks.get, ranks), key=ranks.__getitem__, default=0)
        """The number of the row of headings, or 0."""

    def heading(self, column: int) -> str:
        return joined(self.rows.get(self.header, []), [column])[:80]


def printable(text: str) -> str:
    """Text without invisible marks or a terminal's codes. Some scripts need the two joiners."""
    if not text.isprintable():
        spaced = " ".join(re.sub(ESCAPES, "", text).strip().replace("\n", " / ").split())
        marks = {each for each in set(spaced) if unicodedata.category(each) in ("Cc", "Cf", "Cs")}
        text = spaced.translate(dict.fromkeys(map(ord, marks - {"\u200c", "\u200d"})))
    return " ".join(unicodedata.normalize("NFC", text).split())


def filled(row: Iterable[str]) -> Row:
    return [cell for cell in row if cell]


def joined(row: Row, columns: Iterable[int]) -> str:
    return " ".join(filled(row[column] for column in columns if column < len(row)))


def _rank(rows: list[Row], at: int, odd: set[str]) -> tuple[int, ...]:
    """How well a row would do as the headings, if at all. `odd` are cells unlike names."""
    cells, found, unlike = filled(rows[at]), [], False
    for column, cell in enumerate(rows[at]):
        below = filled(joined(row, [column]) for row in rows[at + 1 :] if cell)
        typed = clues.most(each in odd for each in below)
        if (named := clues.heading(cell)) and not (typed and named.holds == "role"):
            found.append(named)
        shorter = " " not in cell and len(below) > 1 and all(" " in each for each in below)
        unlike |= typed or shorter or bool(re.fullmatch(clues.NOT_PEOPLE, clues.plain(cell)))
    bare = sum(not each.whose for each in found)  # "Name" counts even if it is not the first row.
    above = [", ".join(filled(row)) for row in rows[:at] if len(filled(row)) >= len(cells)]
    first = all(clues.is_title(line) or clues.is_prose(line) for line in above)
    if len(cells) == 1:
        fits = (first and not clues.is_prose(cells[0])) or (bare and at < 3)
        return (0, bare) if found and fits and not cells[0][-1].isdigit() else ()
    # Headings that we do not know are words, used once, over a column of something else.
    words = all(clues.is_words(cell) or cell.lower() == "paid" for cell in cells)
    unknown = unlike and words and len({cell[0].islower() for cell in cells}) == 1
    again = any(set(cells) & set(row) for row in rows[at + 1 :] if row != rows[at])
    unknown = unknown and not again and not any(map(clues.heading, cells))
    return (1, bare) if bare or (first and (found or unknown)) else ()


def text_rows(lines: list[str]) -> list[Row]:
    """A text's rows of cells. A comma divides them only where the whole list says so."""
    if lines and (stated := re.match(r'"?sep=(.)"?\W*$', lines[0], re.IGNORECASE)):
        return _split(["", *lines[1:]], stated[1])
    top = [line[:2000] for line in lines if line.strip()][:60]
    if all("@" in line for line in top) and any(re.match(RECIPIENTS, line) for line in top):
        return [[" ".join(lines)]]
    top = [line for line in top if not (clues.is_prose(line) or re.match(r"[\w ]+: \w", line))]
    tried = {each: _split(top, each) for each in "\t;,|" if any(each in line for line in top)}
    counts = {each: sum(len(row) > 1 for row in rows) for each, rows in tried.items()}
    for separator, rows in tried.items():
        headed = any(len(row) > 1 and any(map(clues.heading, row)) for row in rows[:10])
        if headed and counts[separator] * 2 >= max(counts.values()):
            return _split(lines, separator)
    for separator, rows in tried.items():
        # "Rees, Siân" is one person, and a lone line is divided later.
        pairs = (filled(row) for row, line in zip(rows, top, strict=False) if ", " in line)
        people = sum(len(row) == 2 and all(map(clues.is_words, row)) for row in pairs)
        if counts[separator] * 2 > max(len(rows), 2, people * 4):
            return _split(lines, separator)
    return _split(lines, "\t")


def _split(lines: list[str], separator: str) -> list[Row]:
    try:
        text = io.StringIO("\n".join(lines))
        return list(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        if len(lines) == 1:
            return [lines[0].split(separator)]
        # A stray quote must not swallow the lines after it.
        return [row for line in lines for row in _split([line], separator) or [[]]]

"""Why a player may need a look. A doubt flags a line, and never leaves it out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from beetle_kiosk.drive.player_lists import clues
from beetle_kiosk.drive.player_lists.grid import Grid, Row, filled
from beetle_kiosk.drive.player_lists.lines import HIDDEN, MESSAGE, ListLine

_SEVERAL = r"(?i)[&+/;]|\s(?:and|plus|with)\s|\b[x×]\s?\d|\d\s?[x×]\b|\(\d+\)|\bfamily\b|^the\s"
_GONE = r"cancell?(?:ed|ation d)|refunded|withdrawn|declined|not (?:coming|attending)"
_GONE += r"|can(?:.?t|not) (?:come|make)|wait(?:ing)? ?list"
_GARBLED = r"\ufffd|[ÃÂÐÎ][\xa0-\xbf]|â€|\w\?\w|\?\?|[‰‚ƒ†‡ˆ‹›•˜™¡-¶¸-¿]|[a-z][ŽŸŠŒ]"
_LONGEST_SIGNATURE = 6  # Lines.


def flag_doubts(lines: list[ListLine], grid: Grid) -> None:
    """Give each player who needs a look the first reason that holds."""
    players = [line for line in lines if line.taken]
    times = Counter(line.name.casefold() for line in players)
    in_row = Counter(line.row for line in players)
    words = Counter(min(len(line.name.split()), 4) for line in players)
    full = words[1] * 10 <= max(len(players), 10) and len(players) - words[1] > 2
    short = words[4] * 10 <= max(len(players), 10)
    commas = len(players) > 1 and clues.most(line.name.count(",") == 1 for line in players)
    capitals = not clues.most(line.name.islower() for line in players)
    for line, place in zip(players, _places(lines, grid), strict=True):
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
            or (capitals and short and name.count(" ") > 2 and any(map(str.islower, name.split())))
            or not clues.is_words(name),
            "This may be a heading.": clues.heading(name)
            or shorter
            or (full and " " not in name and not row[1:])
            or (top and row[1:] and all(map(clues.is_name, row))),
            place: True,
        }
        line.why = line.why or next((why for why, holds in doubts.items() if why and holds), "")
        if (count := in_row.pop(line.row, 0)) > 1 and not row[1:] and "@" not in row[0]:
            line.why = f"Its line was read as {count} names. {line.why}".strip()


def _places(lines: list[ListLine], grid: Grid) -> Iterator[str]:
    """For each player, what is doubtful about where the line stands."""
    players = [line for line in lines if line.taken]
    tidy = clues.most(line.name.istitle() for line in players)
    gaps = [max(1, below.row - above.row) for above, below in pairwise(players)]
    spacing = median_low(gaps) if gaps[2:] else 1  # Some lists have an empty line after each name.
    runs: list[list[str]] = [[]]
    after, before = "", 0
    for last, line in pairwise([*lines[:1], *lines]):
        alone = not filled(grid.rows[line.row])[1:]
        note = _is_note(line, tidy) and (alone or line.why == MESSAGE)
        if note or (line.row - last.row > spacing and (alone or not grid.header)):
            runs.append([])
        if line.taken:
            runs[-1].append(after or ("This may be a heading." if note else ""))
            before += 1
        if note and (after or _ends_list(line, before - line.taken)):
            after = f"It comes after “{line.text[:80]}”."
    runs = [run for run in runs if run]
    sizes = [len(run) if len(run) > _LONGEST_SIGNATURE else run.count("") for run in runs]
    main = _main_runs(sizes)
    for place, run in enumerate(runs):
        apart = place not in main and len(run) <= _LONGEST_SIGNATURE
        yield from (why or "It stands apart from the list." * apart for why in run)


def _is_note(line: ListLine, tidy: bool) -> bool:
    """Whether it may end the list. A remark on one player, an address or "Table 2" does not."""
    if re.fullmatch(r"\w+ \d+:?|\d+\W*|\S*@\S*|\w+(?: [-–(]).*", line.text):
        return False
    if not line.taken:
        return line.why != HIDDEN
    # Among names with capitals, "Not coming" has a shape of its own.
    first, _, rest = line.name.partition(" ")
    phrase = first[0].isupper() and rest.islower() and re.fullmatch(r"[\w’' ]+", line.name)
    unlike = tidy and phrase and not re.search(rf"{_SEVERAL}|\d", line.name)
    return bool(unlike or re.fullmatch(_GONE, clues.plain(line.name)))


def _ends_list(note: ListLine, players_above: int) -> bool:
    """One line above a note may be a title or a greeting, with the list still to come."""
    farewell = players_above and re.match(rf"(?i){clues.FAREWELL}", note.text)
    return bool(players_above > 1 or farewell or re.search(_GONE, note.text.lower()))


def _main_runs(sizes: list[int]) -> range:
    """The places of the runs of names that are the list itself."""
    large = [place for place, size in enumerate(sizes) if size * 2 >= max(sizes)]
    if len(large) > 2:  # It is set out by tables or by families.
        return range(large[0], large[-1] + 1)
    # Two lines above four may be a title over a list, or a list over a signature.
    return range(large[0], large[0] + 1) if large and sizes[large[0]] == max(sizes) else range(0)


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

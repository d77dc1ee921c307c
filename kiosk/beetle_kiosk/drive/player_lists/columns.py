"""Which columns could hold the players, and whether the headings plainly settle it."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from beetle_kiosk.drive.player_lists import clues
from beetle_kiosk.drive.player_lists.grid import Grid, filled, joined
from beetle_kiosk.errors import BeetleError

_PLAINLY = rf"(?:what i?s )?(?:your)?|(?:{clues.PLAYER})(?: s)?|(?:of|on) (?:{clues.PLAYER}|ticket)"
_BOOKED_FOR = rf"\b(?:{clues.PLAYER}|(?:ticket)?holders?|for)\b"
_SOMEONE_ELSE = r"\b(?:emergency|kin|buyer|purchaser|billing|payer|teacher|(?:booked|paid) by)\b"


class Columns:
    """Where names are: for each of the `people` in a row, the columns that join to make one."""

    def __init__(self, grid: Grid, *people: tuple[int, ...]) -> None:
        self.grid, self.people, start = grid, people, grid.start + 1
        self.numbers = ",".join("+".join(str(start + at) for at in each) for each in people)
        """As `--column` takes them, such as "1+2,3+4"."""
        headings = (grid.heading(at) or f"column {start + at}" for at in people[0])
        self.label = "all of these" if people[1:] else " + ".join(headings)
        self.heading = clues.heading(grid.heading(people[0][0]))
        body = islice((row for number, row in grid.rows.items() if number > grid.header), 2000)
        self.cells = [joined(row, each)[:200] for row in body for each in people]
        self.sample = filled(self.cells)[:100]
        full = {cell for cell in self.sample if " " in cell and clues.is_name(cell)}
        self.full_names = len(full) / max(len(self.sample), 1)
        """The share that are different names of two words or more."""

    def repeats(self, other: "Columns") -> Iterator[bool]:
        """For each row, whether it only repeats the other, as Surname does beside Full name."""
        pairs = zip(map(clues.plain, self.cells), map(clues.plain, other.cells), strict=True)
        return (set(mine.split()) <= set(theirs.split()) for mine, theirs in pairs if mine)


def candidates(grids: list[Grid]) -> list[Columns]:
    """The ways to read the list that are worth offering. Just one needs no question."""
    found = [_rivals(grid) for grid in grids]
    likely = [rivals for rivals in found if any(it.heading or it.full_names > 0.5 for it in rivals)]
    offered: list[Columns] = []
    for rivals in likely or found:
        # Neighbours may be two halves of a name, and every column may hold a player.
        halves = pairwise([each for each in rivals if each.full_names <= 0.5][:6])
        offered += [Columns(left.grid, left.people[0] + right.people[0]) for left, right in halves]
        offered += [it for it in rivals if all(it.cells != other.cells for other in offered)]
        offered += [Columns(rivals[0].grid, *(it.people[0] for it in rivals))] if rivals[1:] else []
    return offered


def _rivals(grid: Grid) -> list[Columns]:
    """The columns that could be people, less those that the headings rule out."""
    pairs = _pairs(grid)
    alone = [(at,) for at in range(grid.width) if all(at not in each for each in pairs.values())]
    every = [Columns(grid, each) for each in sorted([*pairs.values(), *alone])]
    fullest = max(len(each.sample) for each in every)
    worded = [each for each in every if _could_be_people(each, fullest)]
    rivals = [it for it in worded if it.heading or clues.most(map(clues.is_name, it.sample))]
    varied = [each for each in worded if len(set(each.sample)) == len(each.sample) > 2]
    if any(clues.most(map(str.islower, each.sample)) for each in rivals + varied):
        rivals = worded  # In a list without capitals, small letters are no clue.
    if any(each.full_names >= 0.75 for each in rivals):
        # A column of a few values is a class or a meal. Beside first names, it may be surnames.
        rivals = [it for it in rivals if it.heading or len(set(it.sample)) * 2 > len(it.sample)]
    own = [each for each in rivals if not re.search(_SOMEONE_ELSE, clues.plain(each.label))]
    if plainly := [it for it in own if it.heading and re.fullmatch(_PLAINLY, it.heading.whose)]:
        settled = any(each.full_names >= 0.75 for each in plainly)
        # Name may be the buyer's, beside first names under "Ticket holder" or "Booked for".
        headed = [it for it in own if it.heading or re.search(_BOOKED_FOR, clues.plain(it.label))]
        rivals = [each for each in own if each in headed or each.full_names > 0.5 or not settled]
    elif any(it.heading and not it.sample for it in every) and not any(it.heading for it in own):
        return [each for each in own if each.full_names > 0.5]  # The Name column is empty.
    for each in reversed(rivals[:12]):
        if any(all(each.repeats(it)) for it in rivals if it.heading and it is not each):
            rivals.remove(each)
    return rivals or worded


def _could_be_people(columns: Columns, fullest: int) -> bool:
    cells = columns.sample
    if columns.heading:
        return any(map(clues.is_words, cells))
    if columns.grid.width == 1:
        return any(clues.is_words(re.sub(r"\d", "", cell)) for cell in cells)
    varied = len(cells) * 2 >= fullest and len(set(cells)) >= min(len(cells), 2)
    looks = columns.full_names > 0.5 or (varied and clues.most(map(clues.is_words, cells)))
    return looks and not re.fullmatch(clues.NOT_PEOPLE, clues.plain(columns.label))


def _pairs(grid: Grid) -> dict[int, tuple[int, ...]]:
    """Each column of first names, with the surnames that the headings give it."""
    found = {at: each for at in range(grid.width) if (each := clues.heading(grid.heading(at)))}
    firsts, lasts = ([at for at in found if found[at].holds == it] for it in ("first", "last"))
    # "Name" is a first name beside "Surname", and a surname beside "Vorname".
    others = [at for at in found if at not in firsts + lasts]
    firsts, lasts, pairs = firsts or others, lasts or (others if firsts else []), {}
    for first in firsts:
        same = [at for at in lasts if found[at].whose == found[first].whose]
        same = same or [at for at in lasts if found[at] == ("last", "")]
        same = same[:1] if firsts[1:] else same
        left, right = Columns(grid, (first,)), Columns(grid, tuple(same or [first]))
        if same and not clues.most(left.repeats(right)) and not clues.most(right.repeats(left)):
            pairs[first], lasts = (first, *same), [at for at in lasts if at not in same]
    return pairs


def chosen(grids: list[Grid], typed: str, called: str) -> Columns:
    """Columns by heading or number, as in "1+2,3+4". "1" brings its surnames, and "1+" does not."""
    terms = [filled(map(clues.plain, each.split("+"))) for each in typed[:500].split(",")]
    for grid in grids:
        known: dict[str, int] = {}
        for at in reversed(range(grid.width)):
            labels = (grid.heading(at), f"{grid.name}: {grid.heading(at)}")
            known |= dict.fromkeys(filled(map(clues.plain, labels)), at)
        known |= {str(grid.start + at + 1): at for at in range(grid.width)}
        if (at := known.get(clues.plain(typed), -1)) >= 0 and not typed.endswith("+"):
            return Columns(grid, _pairs(grid).get(at, (at,)))
        if all(each and set(each) <= set(known) for each in terms):
            return Columns(grid, *(tuple(known[term] for term in each) for each in terms))
    raise BeetleError(f"{called} has no column “{typed}”: give a heading, or numbers such as 1+2.")

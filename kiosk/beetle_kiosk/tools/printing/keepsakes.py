"""What is printed of the collection: a certificate for one beetle, and a poster of them all."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, sqrt

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.drawing.palette import CARD, FADED, GOLD, INK, RED, seat_colour
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.words import counted, listed
from beetle_kiosk.tools.printing import PAPERS
from beetle_kiosk.tools.printing.certificates import Certificate, certificate_page, gilt_page
from beetle_kiosk.tools.printing.decorations import coloured_creature, divider, ribbon
from beetle_kiosk.tools.printing.document import Document
from beetle_kiosk.tools.printing.woodcuts import is_woodcut

POSTER_TITLE = "Our Beetles"
_ON_A4 = 30
_PICTURE_COST = 20
"""About how many woodcuts take as long as one drawn or crayon beetle."""
_MOST_PIXELS = 24_000_000
"""In all a poster's pictures, to bound the memory that it takes and the size of its file."""


def certificate(doc: Document, beetle: Collected) -> None:
    rolled = f"in {counted(beetle.rules.size, 'piece')}, at a game of {beetle.rules.name}"
    says = Certificate(
        "Certificate of Discovery",
        "Be it known that a new creature walks the earth",
        beetle.name,
        "coloured by" if beetle.coloured else "drawn by" if beetle.recipe.sketches else "made by",
        _makers(beetle),
        "and there is no other like it" if beetle.coloured or beetle.recipe.sketches else rolled,
        "Signed and dated",
        seat_colour(beetle.recipe.number),
    )
    coloured_creature(doc, certificate_page(doc, says), beetle.rules, beetle.recipe)


def poster_size(count: int) -> Size:
    (wide, high), doublings = PAPERS["a4"], _doublings(count)
    return round(wide * sqrt(2) ** doublings), round(high * sqrt(2) ** doublings)


def poster_paper(count: int) -> str:
    return f"A{4 - _doublings(count)}"


def _doublings(count: int) -> int:
    """From A4 to A1: more beetles get larger paper."""
    return next((n for n in range(3) if count <= _ON_A4 * 2**n * (1 + n / 4)), 3)


def poster(doc: Document, beetles: Sequence[Collected]) -> None:
    """A naturalist's plate, oldest first."""
    grand = sqrt(doc.page.w / PAPERS["a4"][0])
    banner, room = gilt_page(doc).inset(-40, 0).cut_top(210 * grand)
    with doc.colours(ink=INK, fill=RED, text=CARD):
        ribbon(doc, banner.middle(1400 * grand, banner.h), POSTER_TITLE)
    line, room = room.cut_top(110 * grand)
    words = f"{counted(len(beetles), 'specimen')}, drawn from life and new to science"
    doc.text(line, words, "italic", 50 * grand)
    rule, room = room.cut_top(40)
    with doc.colours(ink=GOLD):
        divider(doc, rule.inset(300, 0))
    cells = _cells(room.cut_top(20)[1], len(beetles))
    detail = min(1.2, sqrt(_MOST_PIXELS / (room.w * room.h)))
    oldest_first = beetles[::-1]
    costs = (1 if is_woodcut(each.rules, each.recipe) else _PICTURE_COST for each in oldest_first)
    *before, total = accumulate(costs, initial=0)
    for cell, beetle, done in zip(cells, oldest_first, before, strict=True):
        doc.progress(done / total)
        _specimen(doc, cell, beetle, detail)


def _cells(room: Box, count: int) -> list[Box]:
    def width(columns: int) -> float:
        return min(room.w / columns, room.h / ceil(count / columns) / 1.35)

    columns = max(range(1, count + 1), key=width)
    wide = width(columns)
    return [cell.middle(wide * 1.2, wide * 1.35) for cell in room.grid(count, columns)]


def _specimen(doc: Document, cell: Box, beetle: Collected, detail: float) -> None:
    place, _, name, makers = cell.inset(cell.w * 0.04, cell.h * 0.02).rows(76, 2, 15, 7)
    size = min(cell.h * 0.058, 80)
    # Lossy, as a Pi copies at most 10 MB to its card.
    coloured_creature(doc, place, beetle.rules, beetle.recipe, detail, lossy=True)
    with doc.colours(ink=FADED):
        by = f"by {words}" if (words := _makers(beetle)) else "in crayon" * beetle.coloured
        doc.text(makers, by, "italic", size * 0.85)
    with doc.colours(ink=seat_colour(beetle.recipe.number)):
        for row, part in zip(name.rows(1, 1), beetle.name.rsplit(" ", 1), strict=True):
            doc.text(row, part, "heading", size)


def _makers(beetle: Collected) -> str:
    """The makers' names, or none if any cannot be drawn: a line to write on beats half a name."""
    makers = beetle.makers
    return listed(makers) if makers and all(map(can_draw, makers)) else ""

"""What the sheets share: the frame, the ribbon, lines to write on, and the creatures."""

from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.decorations import lozenge
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.game.recipe import Looks
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.media.pictures import on_white
from beetle_kiosk.tools.printing.details import DriveDetails
from beetle_kiosk.tools.printing.document import BLACK, Document
from beetle_kiosk.tools.printing.woodcuts import is_woodcut, woodcut

GAP = 30


def new_page(doc: Document) -> Box:
    """A page with a double rule, clear of any printer's margin. Returns the room inside."""
    doc.add_page()
    outer = doc.page.inset(85)
    inner = outer.inset(15)
    doc.rect(outer, 7)
    doc.rect(inner, 2)
    for x in (inner.x, inner.right):
        for y in (inner.y, inner.bottom):
            doc.shape(lozenge(x, y, 26, 26), line=4)
            doc.shape(lozenge(x, y, 11, 11))
    return inner.inset(45)


def page_header(doc: Document, room: Box, rules: Rules, title: str, line: str) -> Box:
    """A ribbon between two creatures, and a line beneath it. Returns the room that is left."""
    head, rest = room.cut_top(270)
    for seat, (side, _) in enumerate((head.cut_left(230), head.cut_right(230))):
        creature(doc, side, rules, seat)
    banner, below = head.inset(250, 0).cut_top(185)
    ribbon(doc, banner, title)
    doc.text(below, line, "italic", 44, lines=2 if len(line) > 75 else 1)
    return rest.cut_top(GAP / 2)[1]


def dated(drive: DriveDetails, line: str) -> str:
    return f"{drive.date} · {line}" if drive.date else line


def ribbon(doc: Document, box: Box, words: str) -> None:
    """Draw words on a ribbon, in outline with hatched ends."""
    end, drop = box.h * 0.5, box.h * 0.17
    band = box.inset(end, 0).cut_bottom(drop)[1]
    top, bottom = box.y + drop, box.bottom
    for tip, way in ((box.x, 1), (box.right, -1)):
        fold, fork = tip + way * end * 1.7, (tip + way * end * 0.45, (top + bottom) / 2)
        doc.shape([(tip, top), (fold, top), (fold, bottom), (tip, bottom), fork], line=5)
        for stroke in range(1, 11):
            y, reach = top + (bottom - top) * stroke / 11, 0.55 + 0.12 * (stroke % 2)
            doc.line((tip + way * end * reach, y), (fold, y), 2)
        doc.shape([(tip + way * end, band.bottom), (fold, band.bottom), (fold, bottom)])
    left, high, right, low = band.corners
    doc.shape([(left, high), (right, high), (right, low), (left, low)], line=6)
    for y in (high + 13, low - 13):
        doc.line((left, y), (right, y), 2)
    room = band.inset(35, 16)
    lines = 2 if doc.width(words, "display") * band.h * 0.33 > room.w else 1
    doc.text(room, words, "display", band.h * 0.6, lines=lines)


def divider(doc: Document, box: Box) -> None:
    x, y = box.centre
    doc.line((box.x, y), (x - 65, y), 2)
    doc.line((x + 65, y), (box.right, y), 2)
    for along, reach in ((-38, 7), (0, 12), (38, 7)):
        doc.shape(lozenge(x + along, y, reach * 1.6, reach))


def form_field(doc: Document, box: Box, label: str, filled: str = "", size: float = 46) -> None:
    """A label, then a dotted line to write on."""
    taken = doc.text(box.cut_left(box.w * 0.8)[0], label, "heading", size, "left")
    rest = box.cut_left(taken + 20)[1]
    doc.dots(rest.x, rest.right, box.centre[1] + size * 0.36 + (22 if filled else 0))
    if filled:
        doc.text(rest.inset(10, 0).moved(0, -8), filled, "heading", 70, "left")


def barcode(doc: Document, box: Box, rows: Sequence[Sequence[int]]) -> None:
    """Draw a square code's dark cells, as one path so that no seams show between them."""
    runs = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            long = len(list(run))
            runs += [f"M{x} {y}h{long}v1h-{long}z"] * bool(dark)
            x += long
    square = box.middle(side := min(box.size), side)
    with doc.transformed(side / len(rows), complex(square.x, square.y)):
        doc.path("".join(runs), BLACK, None)


def creature(doc: Document, box: Box, rules: Rules, seat: int) -> None:
    """Draw a creature in black and white, if the rules have art."""
    if rules.art:
        doc.repeated(_engraving, box, rules, seat % MOST_SEATS)


def _engraving(doc: Document, box: Box, rules: Rules, seat: int) -> None:
    if is_woodcut(rules, seat):
        woodcut(doc, box, rules, seat, "engraving")
    else:
        size = box.w * 2, box.h * 2  # 500 dots to the inch.
        paper = on_white(portrait(rules, rules.whole, seat, size, E_PAPER))
        doc.picture(box, paper.convert("L").convert("1", dither=Image.Dither.NONE))


def coloured_creature(
    doc: Document, box: Box, rules: Rules, looks: Looks, detail: float = 1.4, lossy: bool = False
) -> None:
    """Draw a creature. Any picture of it has `detail` pixels to a tenth of a millimetre."""
    if is_woodcut(rules, looks):
        woodcut(doc, box, rules, looks, "colour")
    else:
        wide, high = (round(side * min(detail, doc.most_detail)) for side in box.size)
        picture = portrait(rules, rules.whole, looks, (wide, high), COLOUR_DISPLAY)
        doc.picture(box, on_white(picture) if lossy else picture, lossy)

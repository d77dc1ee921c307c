"""A sign for each table: its number, its link for a phone, who moves where, and the chart."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.codes import qr_rows
from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.drawing.palette import WHITE
from beetle_kiosk.protocol.wifi import Wifi
from beetle_kiosk.tools.printing.chart import chart
from beetle_kiosk.tools.printing.decorations import barcode, creature, divider, new_page, ribbon
from beetle_kiosk.tools.printing.details import DriveDetails, TableLink
from beetle_kiosk.tools.printing.document import Document

_SIDE = 480
_JOIN_AND_SCAN = "Join the hall’s Wi-Fi, then scan with a phone"


def table_sign(doc: Document, drive: DriveDetails, table: int) -> None:
    """Draw a table's sign. The turnout is not yet known, so it never says which table is last."""
    rules = drive.rules
    banner, room = new_page(doc).cut_top(230)
    doc.repeated(ribbon, banner.inset(100, 0), drive.title)
    moves, room = doc.repeated(chart, room, rules, 165).cut_bottom(600)
    date, room = room.cut_top(90)
    doc.text(date, drive.date, "italic", 50)
    word, room = room.cut_top(260)
    doc.text(word, "Table", "display", 220)
    left, right = room.cut_left(_SIDE)[0], room.cut_right(_SIDE)[0]
    if drive.links and drive.wifi:
        doc.repeated(_wifi, left.middle(_SIDE, 860).moved(0, -60), drive.wifi)
    else:
        creature(doc, left.middle(400, 520), rules, table - 1)
    if drive.links:
        words = "2. Then scan this, to open your table" if drive.wifi else _JOIN_AND_SCAN
        _link(doc, right.middle(_SIDE, 860).moved(0, -60), drive.links[table - 1], words)
    else:
        creature(doc, right.middle(400, 520), rules, table)
    _numeral(doc, room.inset(_SIDE + 30 if rules.art or drive.links else 100, 0), table)
    rule, moves = moves.cut_top(50)
    divider(doc, rule.inset(200, 0))
    line, moves = moves.cut_top(110)
    if drive.movement == "none":
        doc.text(moves.moved(0, -60), "Everyone keeps their seat", "heading", 100)
        return
    doc.text(
        line, "When the round is over, count your parts. Pass by any empty table", "italic", 56
    )
    up = "Most", f"Table {table + 1}", f"No Table {table + 1}? Go to Table 1"
    down = "Fewest", f"Table {table - 1}", "It is the table before this one"
    if table == 1:
        up = "Most", "Table 2", "No Table 2? Stay here"
        down = "Fewest", "the last table", "It has the highest number"
    if drive.movement == "winners":
        _pointer(doc, moves.middle(1100, 400), 1, *up)
    else:
        left, right = moves.middle(moves.w, 400).columns(1, 1)
        _pointer(doc, left.inset(20, 0), -1, *down)
        _pointer(doc, right.inset(20, 0), 1, *up)


def _wifi(doc: Document, box: Box, wifi: Wifi) -> None:
    invitation, code, *rows = box.rows(130, _SIDE, 50, 80, 50, 80)
    doc.text(invitation, "1. Scan with a phone, to join the Wi-Fi", "heading", 44, lines=2)
    _qr_code(doc, code, wifi.code)
    password = "Its password is" if wifi.password else "It has no password"
    doc.text(rows[0], "The Wi-Fi is called", "italic", 34)
    doc.text(rows[2], password, "italic", 34)
    for row, words in ((rows[1], wifi.name), (rows[3], wifi.password)):
        if can_draw(words):
            doc.text(row, words, "heading", 56)
        else:
            doc.dots(row.x + 10, row.right - 10, row.bottom - 12)


def _link(doc: Document, box: Box, link: TableLink, words: str) -> None:
    """Draw the QR code and the typed code, with a line for the address, known only on the night."""
    invitation, code, otherwise, line, then, letters = box.rows(130, _SIDE, 50, 80, 50, 80)
    doc.text(invitation, words, "heading", 44, lines=2)
    _qr_code(doc, code, link.url)
    doc.text(otherwise, "No luck? Ask for the address:", "italic", 34)
    doc.dots(line.x + 10, line.right - 10, line.bottom - 12)
    doc.text(then, "and there type", "italic", 34)
    doc.text(letters, link.code, "heading", 66)


def _qr_code(doc: Document, box: Box, text: str) -> None:
    barcode(doc, box, qr_rows(text, border=4, error="m"))


def _numeral(doc: Document, box: Box, table: int) -> None:
    """Draw the table's number in outline with a shadow, which takes far less ink than solid."""
    widths = [doc.width(digit, "display") + 0.08 for digit in str(table)]
    size = min(1100, box.h, box.w / sum(widths))
    places = box.middle(sum(widths) * size, box.h).columns(*widths)
    for place, digit in zip(places, str(table), strict=True):
        for depth in (13, 0, -13):
            with doc.outlined(78):
                doc.text(place.moved(depth, depth), digit, "display", size)
        with doc.colours(ink=WHITE):
            doc.text(place.moved(-13, -13), digit, "display", size)


def _pointer(doc: Document, box: Box, way: int, who: str, where: str, note: str) -> None:
    """A fingerpost, pointing right (1) or left (-1)."""
    for board, line in ((box, 7), (box.inset(20, 15), 2)):
        tail, tip = (board.x, board.right)[::way]
        neck = tip - way * board.h * 0.36
        corners = [(tail, board.y), (neck, board.y), (tip, board.centre[1])]
        doc.shape([*corners, (neck, board.bottom), (tail, board.bottom)], line)
    above, middle, below = box.inset(95, 45).moved(-way * 35, 0).rows(3, 5, 2.4)
    doc.text(above, f"{who} parts? Move to", "italic", 58)
    doc.text(middle, where, "display", 135)
    doc.text(below, note, "heading", 46)

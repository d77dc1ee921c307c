"""What each player draws on: the score card, and the child's sheet with its numbered slots."""

from math import ceil

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.tools.printing.chart import chart
from beetle_kiosk.tools.printing.colouring import colouring_picture
from beetle_kiosk.tools.printing.decorations import (
    GAP,
    dated,
    form_field,
    new_page,
    page_header,
    ribbon,
)
from beetle_kiosk.tools.printing.details import CardHolder, DriveDetails
from beetle_kiosk.tools.printing.document import Document


def score_card(doc: Document, drive: DriveDetails, holder: CardHolder) -> None:
    rules = drive.rules
    line = f"Be the first to finish, and shout “{rules.shout}”"
    room = doc.repeated(page_header, new_page(doc), rules, drive.title, dated(drive, line))
    top, room = room.cut_top(130)
    form_field(doc, top.cut_right(440)[1], "Name", holder.name)
    form_field(doc, top.cut_right(400)[0], "First table", str(holder.first_table or ""))
    doc.repeated(_scores, room, drive)


def _scores(doc: Document, room: Box, drive: DriveDetails) -> None:
    foot, room = chart(doc, room, drive.rules).cut_bottom(130)
    total, foot = foot.cut_top(15)[1].cut_right(260)
    doc.rect(total, 7)
    label, foot = foot.cut_right(220)
    doc.text(label.inset(25, 0), "Total", "display", 60, "right")
    doc.text(foot, f"{drive.scoring}.", "italic", 40, "left")
    _squares(doc, room, drive.rounds)


def _squares(doc: Document, room: Box, rounds: int) -> None:
    def side(columns: int) -> float:
        return min(room.w / columns, room.h / ceil(rounds / columns))

    columns = max(range(1, rounds + 1), key=lambda each: (side(each), -(-rounds % each)))
    for number, cell in enumerate(room.inset(-9, 0).grid(rounds, columns), 1):
        square = cell.inset(9)
        tab = min(95, max(62, side(columns) * 0.18))
        doc.rect(square, 4)
        corner = square.cut_top(tab * 0.8)[0].cut_left(tab * 0.9)[0]
        doc.text(corner.inset(6), str(number), "display", tab * 0.55)
        score, before = square.cut_bottom(tab)[0].cut_right(tab * 1.3)
        doc.rect(score, 2.5)
        doc.text(before.inset(12, 0).moved(0, tab / 6), "Score", "italic", 28, "right")


def childs_sheet(doc: Document, drive: DriveDetails) -> None:
    rules = drive.rules
    banner, room = new_page(doc).cut_top(185)
    ribbon(doc, banner.inset(160, 0), f"My {rules.name}")
    line, room = room.cut_top(110)
    doc.text(line, "Roll, find your number, and colour that part in!", "italic", 54)
    if drive.date or drive.title != f"{rules.name} Drive":  # It is used outside drives too.
        line, room = room.cut_top(50)
        doc.text(line, " · ".join(filter(None, (drive.title, drive.date))), "italic", 38)
    foot, room = chart(doc, room, rules).cut_bottom(110)
    name, shout = foot.columns(1, 1)
    form_field(doc, name, "Coloured by")
    doc.text(shout.cut_left(40)[1], f"All done? Shout “{rules.shout}”", "heading", 52, "right")
    colouring_picture(doc, room.inset(GAP / 2), rules)

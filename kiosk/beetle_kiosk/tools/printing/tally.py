"""The classroom sheet: a guess, a tally of every roll, and the count. It asks for no name."""

from math import ceil

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.die import numerals
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.tools.printing.chart import chart, die
from beetle_kiosk.tools.printing.colouring import colouring_picture
from beetle_kiosk.tools.printing.decorations import form_field, new_page, page_header
from beetle_kiosk.tools.printing.document import Document


def tally_sheet(doc: Document, rules: Rules) -> None:
    line = f"Play {rules.name} by yourself, and count as you go"
    room = chart(doc, page_header(doc, new_page(doc), rules, "How many rolls?", line), rules)
    guesses, room = _step(doc, room, "1. Guess").cut_top(120)
    rolls, hardest = guesses.columns(1, 1)
    form_field(doc, rolls.cut_right(60)[1], "Rolls I will need", size=42)
    form_field(doc, hardest, "The hardest number to roll", size=42)
    result, room = room.cut_bottom(240)
    room = _step(doc, room, "2. Play, and make a mark for every roll, even a wasted one")
    table, picture = room.inset(0, 15).columns(*((1, 1) if len(rules.faces) <= 12 else (2, 1)))
    _table(doc, table, rules)
    colouring_picture(doc, picture.cut_left(30)[1], rules)
    total, *endings = _step(doc, result, "3. Add up your marks").columns(8, 5, 6)
    form_field(doc, total.cut_right(70)[1], "Rolls in all", size=42)
    # An unfinished game is counted apart: leaving it out would lower the class's mean.
    for box, words in zip(endings, ("I finished", "I ran out of time"), strict=True):
        tick, rest = box.cut_left(90)
        doc.rect(tick.cut_left(62)[0].middle(62, 62), 4)
        doc.text(rest, words, "heading", 42, "left")


def _step(doc: Document, room: Box, words: str) -> Box:
    head, rest = room.cut_top(110)
    doc.text(head, words, "display", 54, "left")
    return rest


def _table(doc: Document, box: Box, rules: Rules) -> None:
    columns = ceil(len(rules.faces) / (12 if len(rules.faces) <= 24 else 20))
    rows = ceil(len(rules.faces) / columns)
    for index, column in enumerate(box.columns(*[1] * columns)):
        head, body = column.cut_right(15)[1].cut_top(60)
        key, count = min(190, body.w * 0.22), min(170, body.w * 0.22)
        doc.text(head.cut_left(key)[0], "Roll", "italic", 34)
        doc.text(head, "Tally", "italic", 34)
        doc.text(head.cut_right(count)[0], "Total", "italic", 34)
        for row, face in zip(body.rows(*[1] * rows), rules.faces[index * rows :], strict=False):
            doc.rect(row, 4)
            for x in (row.x + key, row.right - count):
                doc.line((x, row.y), (x, row.bottom), 2)
            side = min(key, row.h) * 0.7
            die(
                doc, row.cut_left(key)[0].middle(side, side), str(face) if numerals(rules) else face
            )

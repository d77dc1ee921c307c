"""The chart of which face draws which part, which every sheet carries."""

from math import ceil

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.chart import key_boxes, key_width
from beetle_kiosk.drawing.die import pips
from beetle_kiosk.game.rulebook import chart_lines
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.words import listed
from beetle_kiosk.tools.printing.decorations import GAP
from beetle_kiosk.tools.printing.document import Document


def chart(doc: Document, room: Box, rules: Rules, pitch: int = 125) -> Box:
    """Put the chart at the foot of the room, and return what is left."""
    lines, note = chart_lines(rules), _footnote(rules)
    columns = 2 if len(lines) == 4 else min(3, len(lines))
    rows = ceil(len(lines) / columns)
    pitch = pitch if rows < 3 else round(pitch * 0.84)
    note_lines = len(doc.wrap(note, "italic", 36, room.w - 20)) if note else 0
    box, rest = room.cut_bottom(rows * pitch + 40 + 55 * note_lines)
    for y, line in ((box.y, 5), (box.y + 10, 2), (box.bottom - 10, 2), (box.bottom, 5)):
        doc.line((box.x, y), (box.right, y), line)
    cells, foot = box.inset(10, 20).cut_top(rows * pitch)
    side, across = pitch * 0.76, cells.w // columns
    keys = [min(key_width(rules, part) * side, across * 0.45) for part, *_ in lines]
    for index, (part, label, detail) in enumerate(lines):
        row, column = divmod(index, columns)
        cell = Box(cells.x + column * across, cells.y + row * pitch, across - 20, pitch)
        place, words = cell.cut_left(max(keys[column::columns]))
        key = place.middle(place.w, side).cut_right(keys[index])[0]
        for body, mark in key_boxes(key, rules, part):
            die(doc, body, mark)
        above, below = words.cut_left(24)[1].inset(0, pitch * 0.09).rows(3, 2)
        doc.text(above, label, "heading", pitch * 0.41, "left")
        doc.text(below, detail, "italic", max(30, pitch * 0.27), "left")
    if note:
        doc.text(foot, note, "italic", 36, lines=note_lines)
    return rest.cut_bottom(GAP)[1]


def die(doc: Document, box: Box, mark: int | str) -> None:
    """A face as pips, or a label in figures."""
    doc.rect(box, box.h / 22, box.h / 5)
    if isinstance(mark, str):
        doc.text(box.inset(box.h / 9), mark.replace(",", ", "), "heading", box.h * 0.58, lines=2)
    else:
        for pip in pips(box, mark):
            doc.disc(*pip.centre, pip.w / 2)


def _footnote(rules: Rules) -> str:
    """Whatever the chart alone would not tell a player."""
    notes = []
    kind = "" if rules.sides == 6 else f" with {rules.sides} sides"
    if rules.dice > 1:
        notes.append(f"Roll {rules.dice} dice{kind}, and add them up.")
    elif kind:
        notes.append(f"Roll one die{kind}.")
    used = [face for part in rules.parts for face in part.faces]
    if shared := [p.name for p in rules.parts if any(used.count(face) > 1 for face in p.faces)]:
        notes.append(f"For a shared number, draw the first that fits: {listed(shared, 'or')}.")
    if rules.roll_again:
        notes.append("If you draw a part, roll again.")
    return " ".join(notes)

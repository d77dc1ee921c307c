"""The picture in the middle of each kind of slide."""

from beetle_kiosk.creatures.showing import specimen
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.chart import draw_key, key_width
from beetle_kiosk.drawing.codes import qr_code
from beetle_kiosk.drawing.decorations import ribbon, shout, wash
from beetle_kiosk.drawing.die import dice, numerals, small_die, tumbling
from beetle_kiosk.drawing.graph import draw_graph
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, GOLD, GREEN, HAIRLINE, INK, RED
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, ITALIC, PLAIN, STRONG
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.game.odds.graph import Graph
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rulebook import chart_lines
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.classroom.drawing.faces import draw_faces, put_sheets
from beetle_kiosk.modes.classroom.scenes import (
    Body,
    Code,
    Faces,
    Question,
    Result,
    ResultList,
    SharedCreature,
    SheetList,
    Vote,
)

A_CLASS = 30


def put_body(body: Body, region: Region, box: Box) -> None:
    unit = region.unit
    match body:
        case Graph():
            region.put(box, draw_graph, body, unit)
        case Question(rules, graph):
            picture, guesses = _halves(box, 30)
            region.put(picture, specimen, rules, rules.whole, 0, ())
            region.put(guesses, draw_graph, graph, unit)
        case Vote():
            region.put(box, _vote, body, unit)
        case SharedCreature(rules, creature, roll):
            picture, side = _halves(box, 42)
            region.put(picture, specimen, rules, creature, 0, roll.pieces if roll else ())
            news, tally = side.inset(4 * unit, 0).rows(30, 70)
            region.put(news, _news, rules, roll, body.news, not body.useful, unit)
            if body.useful:
                region.target(box, BIG)
            region.put(tally, _tally, rules, body.tally, body.useful, body.key, unit)
        case Faces():
            region.put(box, draw_faces, body, unit)
        case SheetList(sheets):
            put_sheets(sheets, region, box)
        case Code(link):
            region.put(box, _code, link, unit)
        case ResultList(results):
            region.put(box, _results, results, unit)


def put_rules(rules: Rules, region: Region, box: Box) -> Box:
    """Along the bottom: each part's numbers, count and turn. Returns the room above."""
    unit, count = region.unit, len(rules.parts)
    columns = min(count, max(2, int(box.w / (150 * unit))))
    rows = -(-count // columns)
    strip, rest = box.cut_bottom(min(box.h * 0.42, rows * 38 * unit))
    region.put(strip, _rules, rules, -(-count // rows), unit)
    return rest


def _rules(canvas: Canvas, rules: Rules, columns: int, unit: float) -> None:
    lines = chart_lines(rules, singly=True)
    cells = canvas.box.middle(columns * 220 * unit, canvas.box.h).grid(len(lines), columns)
    for cell, (part, what, when) in zip(cells, lines, strict=True):
        cell = cell.inset(5 * unit, unit)
        side = min(cell.h * 0.85, cell.w * 0.4 / key_width(rules, part))
        key, words = cell.cut_left(side * key_width(rules, part))
        draw_key(canvas, key.middle(key.w, side), rules, part)
        upper, lower = words.cut_left(6 * unit)[1].rows(54, 46)
        canvas.text(upper, what, HEADING, 18 * unit, align="left")
        canvas.text(lower, when, PLAIN, 14 * unit, FADED, "left")


def _code(canvas: Canvas, link: str, unit: float) -> None:
    words, room = canvas.box.cut_bottom(24 * unit)
    qr_code(canvas, room, link)
    canvas.text(words, link, STRONG, 16 * unit)


def _halves(box: Box, share: int) -> list[Box]:
    return box.columns(share, 100 - share) if box.w > box.h else box.rows(45, 55)


def _vote(canvas: Canvas, vote: Vote, unit: float) -> None:
    rules, box = vote.rules, canvas.box
    wide = box.w > box.h
    yes, middle, no = box.columns(1, 1, 1) if wide else box.rows(1, 1, 1)
    wash(canvas, middle, GOLD, 0.5)
    dice(canvas, middle.inset(24 * unit), (rules.sides,) * rules.dice, rules.sides)
    for place, (cell, answer) in enumerate(((yes, "Yes"), (no, "No"))):
        card = cell.middle(210 * unit, 220 * unit).inset(2 * unit)
        asking = place == len(vote.hands)
        canvas.panel(card, CARD, RED if asking else GOLD, (4 if asking else 1) * unit, 9 * unit)
        name, count = card.inset(10 * unit).rows(32, 68)
        ribbon(canvas, name, (GREEN, BLUE)[place], answer, 36 * unit)
        counted = place < len(vote.hands)
        number = str(vote.hands[place]) if counted else "?"
        canvas.text(count, number, DISPLAY, 96 * unit, INK if counted else FADED)


def _news(
    canvas: Canvas, rules: Rules, roll: Roll | None, news: str, won: bool, unit: float
) -> None:
    tray, words = canvas.box.cut_left(canvas.box.h * (1 if rules.dice == 1 else 1.6))
    words = words.inset(5 * unit, 0)
    if roll:
        dice(canvas, tray, roll.dice, rules.sides)
    elif all(tray.size):
        canvas.paste(tumbling(min(tray.size), 0, rules.sides, canvas.medium), tray.x, tray.y)
    if won:
        shout(canvas, words, news, RED)
    else:
        colour = INK if roll is None else GREEN if roll.pieces else RED
        canvas.text(words, news, HEADING, 30 * unit, colour, lines=2)


def _tally(
    canvas: Canvas,
    rules: Rules,
    tally: tuple[int, ...],
    useful: tuple[int, ...],
    key: str,
    unit: float,
) -> None:
    """A row for each face. Those that would draw a part now are solid."""
    note, box = canvas.box.cut_bottom(max(12, 20 * unit))
    columns = 1 if len(tally) <= 6 else 2 if len(tally) <= 16 else 4 if len(tally) <= 32 else 6
    rows = -(-len(tally) // columns)
    cells = [row for column in box.columns(*[1] * columns) for row in column.rows(*[1] * rows)]
    for cell, face, count in zip(cells, rules.faces, tally, strict=False):
        cell = cell.cut_right(cell.w * 0.14 * (columns > 1))[1]
        canvas.fill(cell.inset(2 * unit, 0).cut_bottom(max(1, unit / 2))[0], HAIRLINE)
        side = min(cell.h, 40 * unit, cell.w / 2)
        die, rest = cell.inset(2 * unit, 0).cut_left(side)
        fill = GREEN if face in useful else None
        small_die(canvas, die.middle(side - 3, side - 3), face, numerals(rules), fill)
        total, marks = rest.cut_right(min(rest.w, side * 1.2))
        canvas.text(total, str(count), HEADING, side * 0.72)
        _gates(
            canvas, marks.inset(min(8 * unit, marks.w / 8), 0).middle(marks.w, side * 0.6), count
        )
    canvas.text(note, key, ITALIC, 15 * unit, FADED)


def _gates(canvas: Canvas, box: Box, count: int) -> None:
    """Tally marks in fives, if there is room to tell them apart."""
    pitch = min(box.h / 2.4, box.w / max(1, count * 1.2))
    line = max(1, round(pitch / 3.5))
    for mark in range(count if pitch >= 2.5 else 0):
        x = box.x + (mark + mark // 5) * pitch
        if mark % 5 < 4:
            canvas.fill(Box(round(x), box.y, line, box.h), BLUE)
            continue
        left, right, low, high = x - 4.5 * pitch, x - 0.2 * pitch, box.bottom - line, box.y + line
        canvas.shape([(left, low - line), (right, high), (right, high + line), (left, low)], BLUE)


def _results(canvas: Canvas, results: tuple[Result, ...], unit: float) -> None:
    """A box for each result, with empty ones waiting. The newest is ringed."""
    box, count = canvas.box, max(A_CLASS, len(results))
    columns = max(range(1, count + 1), key=lambda n: min(box.w / n / 1.7, box.h / -(-count // n)))
    cells = box.grid(-(-count // columns) * columns, columns)
    for index, cell in enumerate(cells):
        cell = cell.inset(max(1, cell.h / 16))
        if index >= len(results):
            canvas.fill(cell.inset(cell.w / 8, cell.h / 8).cut_bottom(max(1, unit))[0], GOLD)
            continue
        result, newest = results[index], index == len(results) - 1
        edge, line = (RED, 3 * unit) if newest else (BLUE, unit)
        canvas.panel(cell, CARD if result.finished else canvas.ground, edge, line, cell.h / 7)
        room = cell.inset(2 * unit, unit)
        if result.finished:
            canvas.text(room, str(result.rolls), HEADING, room.h * 0.68, BLUE)
        elif room.h < 30:
            canvas.text(room, str(result), PLAIN, room.h * 0.68, FADED)
        else:
            number, note = room.inset(0, 2 * unit).rows(62, 38)
            canvas.text(number, str(result.rolls), HEADING, number.h * 0.9, FADED)
            canvas.text(note, "unfinished", STRONG, note.h * 0.75, FADED)

"""The chart of which face draws which part. Screens, the board and PDFs share its keys."""

from functools import lru_cache

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.die import numerals, small_die
from beetle_kiosk.drawing.palette import CARD, INK
from beetle_kiosk.drawing.text import NARROW, STRONG, width
from beetle_kiosk.game.rulebook import faces_label, in_die_order
from beetle_kiosk.game.rules import Part, Rules

_TEXT = 0.66
_GAP = 0.22
"""Sizes here are in heights of one small die."""


def key_marks(rules: Rules, part: Part) -> tuple[int | str, ...]:
    """What stands beside a part: one or two faces to show as pips, or else a label in figures."""
    return (faces_label(part),) if numerals(rules) or part.faces[2:] else part.faces


def key_width(rules: Rules, part: Part) -> float:
    match key_marks(rules, part):
        case [str(label)]:
            return max(1, width(label, STRONG, _TEXT) + 0.4)
        case faces:
            return 1.08 * len(faces) - 0.08


def key_boxes(box: Box, rules: Rules, part: Part) -> list[tuple[Box, int | str]]:
    """Each mark with its place in a box that is one die high."""
    marks = key_marks(rules, part)
    return [
        (cell if isinstance(mark, str) else cell.middle(box.h, box.h), mark)
        for cell, mark in zip(box.grid(len(marks), len(marks)), marks, strict=True)
    ]


def chart_rows(rules: Rules, across: float, side: float) -> int:
    """How many rows the chart needs, at that width, for its dice to be about that size."""
    fitting = (n for n in (1, 2) if sum(_columns(rules, n)) * max(15.5, side * 0.78) <= across)
    return next(fitting, 3)


def chart(canvas: Canvas, rules: Rules, largest: float) -> None:
    """Fill the canvas, in however many rows let the dice be largest."""
    box = canvas.box

    def side_with(rows: int) -> float:
        return min(largest, box.h / rows * 0.9, box.w / sum(_columns(rules, rows)))

    rows = max(range(1, len(rules.parts) + 1), key=side_with)
    side, widths = side_with(rows), _columns(rules, rows)
    box = box.middle(box.w, rows * side * 1.35)
    spare = min(2.5 * side, (box.w - sum(widths) * side) / max(1, len(widths) - 1))
    box = box.middle(sum(widths) * side + spare * (len(widths) - 1), box.h)
    columns = box.columns(*(each * side + spare for each in widths[:-1]), widths[-1] * side)
    for index, part in enumerate(in_die_order(rules)):
        row, column = divmod(index, len(widths))
        cell = columns[column].rows(*[1] * rows)[row]
        key, name = cell.cut_left(key_width(rules, part) * side)
        draw_key(canvas, key.middle(key.w, side), rules, part)
        room = name.cut_left(_GAP * side)[1]
        name = room.cut_right(_GAP * side)[1]
        if canvas.fit(name, part.name, STRONG, side * _TEXT, "left").whole:
            canvas.text(name, part.name, STRONG, side * _TEXT, align="left")
        else:
            canvas.text(room.cut_right(1)[1], part.name, NARROW, side * _TEXT, align="left")


def draw_key(canvas: Canvas, box: Box, rules: Rules, part: Part) -> None:
    for place, mark in key_boxes(box, rules, part):
        if isinstance(mark, int):
            small_die(canvas, place, mark, False, None)
        else:
            canvas.panel(place, CARD, INK if canvas.ink == INK else CARD, box.h / 22, box.h * 0.2)
            canvas.text(place.inset(1), mark, STRONG, box.h * _TEXT, INK)


@lru_cache(maxsize=32)
def _columns(rules: Rules, rows: int) -> list[float]:
    widths = [
        key_width(rules, part) + width(part.name, STRONG, _TEXT) + 3 * _GAP
        for part in in_die_order(rules)
    ]
    across = -(-len(widths) // rows)
    return [max(widths[column::across]) for column in range(across)]

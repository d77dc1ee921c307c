"""A graph's key: a sample of each mark, beside what it stands for."""

from collections.abc import Callable
from functools import partial

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.graph_layers import draw_block, draw_curve, draw_dot
from beetle_kiosk.drawing.text import PLAIN, width
from beetle_kiosk.game.odds.graph import Graph

Sample = Callable[[Canvas, Box], None]


def draw_key(canvas: Canvas, graph: Graph, most: int, text: float) -> Box:
    """Draw the key along the top, for an axis that ends at `most`. Returns the room below it."""
    box, entries = canvas.box, _entries(graph, most)
    widths = [width(label, PLAIN, text) + text * 3.8 for label, _ in entries]
    cells: list[Box] = []
    for line in _wrapped(widths, box.w):
        row, box = box.cut_top(text * 1.4)
        cells += row.middle(sum(line), row.h).columns(*line)
    for cell, (label, sample) in zip(cells, entries, strict=True):
        mark, words = cell.cut_left(text * 2.6)
        sample(canvas, mark.middle(text * 1.8, text * 0.9))
        canvas.text(words, label, PLAIN, text, align="left")
    return box


def _wrapped(widths: list[float], across: int) -> list[list[float]]:
    lines: list[list[float]] = []
    for wide in widths:
        if not lines or sum(lines[-1]) + wide > across:
            lines.append([])
        lines[-1].append(wide)
    return lines


def _entries(graph: Graph, most: int) -> list[tuple[str, Sample]]:
    """Each label, with the function that draws its sample."""
    entries: list[tuple[str, Sample]] = [
        (label, partial(_line, index)) for index, (label, _) in enumerate(graph.curves)
    ]
    if graph.bars:
        entries.append((graph.bars_label(most), _block))
    if graph.dots and graph.dots[1]:
        entries.append((graph.dots_label(most), _dot))
    return entries


def _line(index: int, canvas: Canvas, box: Box) -> None:
    draw_curve(canvas, [(box.x, box.centre[1]), (box.right, box.centre[1])], box.h / 5, index)


def _block(canvas: Canvas, box: Box) -> None:
    draw_block(canvas, box.cut_right(box.h)[0])


def _dot(canvas: Canvas, box: Box) -> None:
    draw_dot(canvas, box.cut_right(box.h)[0])

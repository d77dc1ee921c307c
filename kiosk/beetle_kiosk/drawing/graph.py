"""A graph, for the lesson and for `beetle odds`. Its bars are as wide as its dots."""

from collections import Counter
from dataclasses import replace
from math import ceil

from beetle_kiosk.drawing.axes import Axes, mark_rolls, mark_shares, round_up
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.graph_key import draw_key
from beetle_kiosk.drawing.graph_layers import (
    binned,
    draw_bar,
    draw_curve,
    draw_dot,
    draw_flags,
    outline_of,
    tint_under,
)
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, INK
from beetle_kiosk.drawing.text import ITALIC, STRONG
from beetle_kiosk.game.odds import Curve
from beetle_kiosk.game.odds.graph import Graph


def draw_graph(canvas: Canvas, graph: Graph, unit: float) -> None:
    text = max(11, 15 * unit)
    step = round_up(graph.reach / 20)
    most = max(5, ceil(ceil(graph.reach / step) * step))
    room = draw_key(canvas, graph, most, text)
    caption, room = room.cut_bottom(text * 1.4)
    room = room.cut_left(text * 2.7)[1].cut_right(text)[1].cut_bottom(text * 1.4)[1]
    box = room.cut_top(text * (1.9 if graph.marks else 0.5))[1]
    if min(box.size) < text:
        return
    dots = tuple(rolls for rolls in graph.dots[1] if rolls <= most) if graph.dots else ()
    axes = Axes(box, most, 1, text)
    group = axes.rolls_in(text * 1.2 if graph.dots else 4 if graph.bars else 0)
    axes = replace(axes, top=_top(graph, group, most))
    _layers(canvas, axes, graph, dots, group)
    if graph.reach:
        mark_rolls(canvas, axes)
    else:
        canvas.fill(Box(box.x, box.bottom, box.w, max(1, round(text / 12))), INK)
    canvas.text(
        caption, graph.axis_caption(group if dots or graph.bars else 1), ITALIC, text * 1.05
    )
    if not (dots or graph.bars or graph.curves):
        canvas.text(box, graph.empty, ITALIC, text * 1.6, FADED, lines=2)


def _layers(canvas: Canvas, axes: Axes, graph: Graph, dots: tuple[int, ...], group: int) -> None:
    if graph.curves and not graph.bars:
        tint_under(canvas, axes, graph.curves[0][1], hatched=not dots)
    if graph.bars or not graph.dots:  # Dots alone are counted, not measured.
        mark_shares(canvas, replace(axes, top=axes.top * group))
    if graph.bars:
        _bars(canvas, axes, graph.bars[1], group)
    for index, (_, curve) in enumerate(graph.curves):
        draw_curve(canvas, outline_of(axes, curve), axes.text / 5, index)
    draw_flags(canvas, axes, graph.marks)
    if dots and graph.bars:
        _beads(canvas, axes, dots, group)
    elif dots:
        _stacks(canvas, axes, dots, group, small=bool(graph.curves))


def _stacks(canvas: Canvas, axes: Axes, counts: tuple[int, ...], group: int, small: bool) -> None:
    """Draw a dot for each count, in stacks. One that would be too tall goes two or more abreast."""
    stacks = Counter((rolls - 1) // group for rolls in counts)
    wide, tallest = axes.x(group) - axes.x(0), max(stacks.values())
    largest = axes.text * (1.2 if small else 2.4)

    def side_with(abreast: int) -> float:
        return min(largest, wide / abreast, axes.box.h / ceil(tallest / abreast))

    abreast = max(range(1, 9), key=side_with)
    side = side_with(abreast)
    for stack, height in stacks.items():
        for row, column in (divmod(place, abreast) for place in range(height)):
            x = axes.x(stack * group + (group + 1) / 2) + (column - (abreast - 1) / 2) * side
            draw_dot(canvas, Box.around(x, axes.box.bottom - (row + 0.5) * side, side, side))


def _top(graph: Graph, group: int, most: int) -> float:
    """The share at the top of the axis. Twice the guide's height holds most runs of ten games."""
    if graph.guide and graph.settled:
        peak, counts = _peak(graph.guide, group, most), graph.dots[1] if graph.dots else ()
        dots = _peak(Curve.of(counts), group, most) if counts else 0
        return min(1 / group, max(peak * 1.12, min(dots * 1.03, peak * 1.5)))
    if graph.guide:
        return min(1 / group, _peak(graph.guide, group, most) * 2.1)
    peaks = [max(curve.chances) for _, curve in graph.curves]
    peaks += [_peak(graph.bars[1], group, most)] if graph.bars else []
    return (max(peaks, default=0) or 1) * 1.06


def _peak(curve: Curve, group: int, most: int) -> float:
    return max((share for _, _, share in binned(curve, group, most)), default=1)


def _bars(canvas: Canvas, axes: Axes, games: Curve, group: int) -> None:
    for first, last, share in binned(games, group, axes.most):
        draw_bar(canvas, axes, first, last, share)
        if share > axes.top * 1.001:
            text = axes.text
            label = Box.around(
                axes.x((first + last) / 2), axes.box.y + text, text * 2.7, text * 1.3
            )
            canvas.panel(label, CARD, INK, 1, text / 4)
            canvas.text(label.inset(1), f"{share * group:.0%}", STRONG, text * 0.9)


def _beads(canvas: Canvas, axes: Axes, counts: tuple[int, ...], group: int) -> None:
    """Small dots on wires, each as tall as its share, so that what is behind still shows."""
    pitch = axes.box.h / axes.top / len(counts) / group
    side = min(max(pitch, axes.text / 3), (axes.x(group) - axes.x(0)) * 0.55, axes.text * 1.1)
    for stack, height in Counter((rolls - 1) // group for rolls in counts).items():
        x, step = axes.x(stack * group + (group + 1) / 2), min(pitch, axes.box.h / height)
        tall, line = max(0, round(height * step - side / 2)), max(1, round(side / 8))
        canvas.fill(Box(round(x - line / 2), axes.box.bottom - tall, line, tall), BLUE)
        for place in range(1, height + 1):
            y = min(axes.box.bottom - side / 2, axes.box.bottom - place * step + side / 2)
            draw_dot(canvas, Box.around(x, y, side, side))

"""The visitor's count on the exact curve, among earlier visitors'."""

from collections import Counter
from math import ceil

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.axes import Axes, mark_rolls
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import lozenge, ribbon, star, wash
from beetle_kiosk.drawing.graph_layers import draw_curve, draw_dot, hatch, outline_of, tint_under
from beetle_kiosk.drawing.palette import CARD, GOLD, GREEN, INK, RED, mix, seat_colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, width
from beetle_kiosk.game.odds import Curve
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.exhibit.drawing.instruction import put_instruction, show_volume
from beetle_kiosk.modes.exhibit.drawing.page import (
    CONDENSED,
    LARGE,
    is_wide,
    large_face,
    large_text,
    put_frame,
)
from beetle_kiosk.modes.exhibit.scenes import Placing


def lay_out(scene: Placing, region: Region) -> None:
    unit = region.unit
    room = put_frame(region, put_instruction(region, scene), scene).inset(4 * unit, 0)
    marks = "shade", "dot" if scene.earlier else "star"
    lines = [line for line in zip((scene.chance, scene.among), marks, strict=True) if line[0]]
    key, chart = room.cut_bottom(len(lines) * (44 if is_wide(region) else 92) * unit)
    figures = scene.count, scene.took, scene.curve, scene.quick, scene.earlier, scene.axis
    region.put(chart, _chart, *figures, scene.rules, scene.kind, LARGE * unit)
    region.put(key, _key, tuple(lines), LARGE * unit)
    show_volume(region, scene)


def _chart(
    canvas: Canvas,
    count: int,
    took: str,
    curve: Curve | None,
    quick: bool,
    earlier: tuple[int, ...],
    axis: str,
    rules: Rules,
    kind: int,
    text: float,
) -> None:
    flag, box = canvas.box.cut_top(text * 1.6)
    box = _label_axis(canvas, box, axis, text).cut_bottom(text * 1.3)[1].inset(text * 0.5, 0)
    if min(box.size) < 8:
        return
    most = max(10, count, *earlier, curve.percentile(99.5) if curve else 0)
    peak = max(curve.chances) * 1.06 if curve else 1
    axes = Axes(box, ceil(most * 1.08), peak, text)
    banner = _banner(flag, axes.x(count), took, text)
    _put_creature(canvas, axes, banner, rules, kind, bool(curve) and count < most * 0.6)
    if curve:
        tint_under(canvas, axes, curve, hatched=False)
        points = outline_of(axes, curve)
        _shade(canvas, points[: count + 1] if quick else points[count:], box.bottom, text)
        draw_curve(canvas, points, text / 10, 0)
    line = max(3, round(text / 8))
    pole = Box(round(axes.x(count) - line / 2), round(text), line, box.bottom - round(text))
    _dots(canvas, axes, earlier, to_scale=curve is not None)
    canvas.fill(pole, RED)
    mark_rolls(canvas, axes, HEADING)
    canvas.shape(lozenge(axes.x(count), box.bottom + 1, text * 0.22, text * 0.22), RED)
    room = ribbon(canvas, banner, RED)
    large_text(canvas, room, took, text / LARGE, CARD)


def _label_axis(canvas: Canvas, box: Box, words: str, text: float) -> Box:
    """Label the axis: under its numbers if there is height to spare, or else before them."""
    if box.h > text * 7:
        label, rest = box.cut_bottom(text * 1.2)
    else:
        column, rest = box.cut_left(min(box.w / 3, width(words, CONDENSED, text) + text * 0.8))
        label = column.cut_right(text * 0.6)[1].cut_bottom(text * 1.1)[0]
    canvas.text(label, words, CONDENSED, text)
    return rest


def _put_creature(
    canvas: Canvas, axes: Axes, flag: Box, rules: Rules, kind: int, clear: bool
) -> None:
    """Put the creature over the curve's long tail, unless the visitor's flag is there."""
    box = axes.box
    high = round(min(box.bottom * 0.8, box.w * 0.42))
    place = Box(round(box.right - high * 0.8), 0, round(high * 0.8), high)
    if flag.right > place.x:
        place = place._replace(y=flag.bottom, h=min(high, round(box.h * 0.75)))
    if rules.art and clear:
        wash(canvas, place, seat_colour(kind), 0.25)
        canvas.paste(portrait(rules, rules.whole, kind, place.size, canvas.medium), *place[:2])


def _shade(canvas: Canvas, points: list[tuple[float, float]], floor: int, text: float) -> None:
    """Gold under these points of the curve or, in 1 bit, an engraver's lines."""
    outline = [(points[0][0], floor), *points, (points[-1][0], floor)]
    if canvas.medium.colour:
        canvas.shape(outline, mix(GOLD, canvas.ground, 0.2))
    else:
        hatch(canvas, outline, max(3, round(text / 9)), INK)


def _dots(canvas: Canvas, axes: Axes, counts: tuple[int, ...], to_scale: bool) -> None:
    """Earlier visitors, as stacks of dots that close up when there are too many to fit."""
    step = axes.rolls_in(axes.text * (0.36 if len(counts) <= 60 else 0.28))
    stacks = Counter((rolls - 1) // step for rolls in counts)
    side = min(axes.x(step) - axes.x(0), axes.text * 0.72, axes.box.h / 2)
    pitch = min(side, (axes.box.h - side) / max(stacks.values(), default=1))
    if to_scale and counts:
        pitch = min(pitch, axes.box.h / axes.top / len(counts) / step)
    for stack, height in stacks.items():
        x = axes.x(stack * step + (step + 1) / 2)
        for place in reversed(range(height - 1, -1, -ceil(side / 4 / pitch))):
            draw_dot(canvas, Box.around(x, axes.box.bottom - side / 2 - place * pitch, side, side))


def _banner(row: Box, x: float, words: str, text: float) -> Box:
    wide = min(row.w, round(width(words, HEADING, text) + text * 2.6))
    return Box(max(0, min(round(x - wide / 2), row.w - wide)), row.y, wide, row.h)


def _key(canvas: Canvas, lines: tuple[tuple[str, str], ...], text: float) -> None:
    """The chart's key: each sentence after a sample of the marks that it speaks of."""
    room = Box(0, 0, round(canvas.box.w - text * 1.1), canvas.box.h // len(lines))
    faces = {
        large_face(canvas, room, each, HEADING, LARGE, text / LARGE, 2)[0] for each, _ in lines
    }
    face = CONDENSED if CONDENSED in faces else HEADING
    wide = max(width(words, face, text) for words, _ in lines) + text * 2
    rows = canvas.box.middle(wide, canvas.box.h).rows(*[1] * len(lines))
    for row, (words, mark) in zip(rows, lines, strict=True):
        cell, rest = row.cut_left(text * 1.1)
        sample = cell.middle(text * 0.66, text * 0.66).moved(-text * 0.15, 0)
        if mark == "shade":
            _shade(canvas, [(sample.x, sample.y), (sample.right, sample.y)], sample.bottom, text)
            canvas.border(sample, GREEN, text / 18)
        elif mark == "dot":
            draw_dot(canvas, sample)
        else:
            canvas.shape(star(*sample.centre, text * 0.45), RED)
        canvas.text(rest, words, face, text, align="left", lines=2)

"""What goes on a graph's axes: curves, bars, dots and flags."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, fsum

from PIL import Image, ImageChops, ImageDraw

from beetle_kiosk.drawing.axes import Axes
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas, Point, finish
from beetle_kiosk.drawing.decorations import lozenge
from beetle_kiosk.drawing.palette import BLUE, CARD, GOLD, GREEN, INK, RED, Colour, mix
from beetle_kiosk.drawing.text import HEADING, width
from beetle_kiosk.game.odds import Curve

_CURVES = (GREEN, BLUE)


def binned(curve: Curve, step: int, most: int) -> list[tuple[int, int, float]]:
    """Each bar's first and last count, and its height as a share for each count."""
    shares = ((n, fsum(curve.chances[n : n + step]) / step) for n in range(1, most + 1, step))
    return [(first, first + step - 1, share) for first, share in shares if share]


def outline_of(axes: Axes, curve: Curve) -> list[Point]:
    return [(axes.x(rolls), axes.y(curve.chance(rolls))) for rolls in range(axes.most + 1)]


def tint_under(canvas: Canvas, axes: Axes, curve: Curve, hatched: bool) -> None:
    """A wash under the curve, and an engraver's lines."""
    outline = [*outline_of(axes, curve), (axes.x(axes.most), axes.box.bottom)]
    if canvas.medium.colour:
        canvas.shape(outline, mix(canvas.ground, GREEN, 0.14))
    if hatched:
        hatch(canvas, outline, max(5, round(axes.text / 3.5)), mix(canvas.ground, GREEN, 0.5))


def hatch(canvas: Canvas, outline: list[Point], pitch: int, colour: Colour) -> None:
    """Fill a shape with upright lines."""
    under, lines = Image.new("L", canvas.box.size), Image.new("L", canvas.box.size)
    ImageDraw.Draw(under).polygon(outline, 255)
    for x in range(0, lines.width, pitch):
        lines.paste(255, (x, 0, x + max(1, round(pitch / 7)), lines.height))
    canvas.stamp(ImageChops.darker(under, lines), 0, 0, colour)


def draw_bar(canvas: Canvas, axes: Axes, first: int, last: int, share: float) -> None:
    left, right = round(axes.x(first - 0.5)), round(axes.x(last + 0.5))
    top = round(axes.y(share))
    draw_block(
        canvas, Box(left, top, right - left - max(1, (right - left) // 6), axes.box.bottom - top)
    )


def draw_block(canvas: Canvas, box: Box) -> None:
    """Draw a bar's block: gold or, in 1 bit, ruled across, so that a curve shows against it."""
    if canvas.medium.colour:
        canvas.fill(box, mix(GOLD, INK, 0.45))
        canvas.fill(box.inset(1) if box.w > 4 else box, GOLD)
    else:
        canvas.fill(box, canvas.ground)
        canvas.border(box, INK, 1)
        for y in range(box.bottom - 5, box.y + 1, -4):
            canvas.fill(Box(box.x, y, box.w, 1), INK)


def draw_curve(canvas: Canvas, points: list[Point], thick: float, index: int) -> None:
    """A curve with a clear margin, drawn large and shrunk."""
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs) - thick * 2), int(min(ys) - thick * 2)
    size = int(max(xs) + thick * 2) - left + 1, int(max(ys) + thick * 2) - top + 1
    fine = [((x - left) * 2, (y - top) * 2) for x, y in points]
    for share, colour in ((1.8, canvas.ground), (1, _CURVES[index])):
        mask = Image.new("L", (size[0] * 2, size[1] * 2))
        for run in _dashes(fine, thick * 5) if index else [fine]:
            ImageDraw.Draw(mask).line(run, 255, round(thick * share * 2), joint="curve")
        canvas.stamp(finish(mask.reduce(2), canvas.medium.smooth), left, top, colour)


def _dashes(points: list[Point], length: float) -> list[list[Point]]:
    close: list[Point] = []
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = ceil(dist((x, y), (to_x, to_y)))
        close += [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps)]
    return [
        close[start : start + ceil(length)] for start in range(0, len(close), ceil(length * 1.7))
    ]


def draw_dot(canvas: Canvas, box: Box) -> None:
    canvas.disc(box, canvas.ground)
    canvas.disc(box.inset(max(1, box.w / 16)), BLUE)


def draw_flags(canvas: Canvas, axes: Axes, marks: Sequence[tuple[str, int]]) -> None:
    """Draw a flag on a pole at each count. A flag that would hide another hangs lower."""
    text, line = axes.text, max(2, round(axes.text / 8))
    flags: list[Box] = []
    for label, rolls in marks:
        x, wide = axes.x(rolls), min(canvas.box.w, width(label, HEADING, text) + text * 1.2)
        flag = Box.around(x, axes.box.y - text, wide, text * 1.55)
        flag = flag._replace(x=max(0, min(flag.x, canvas.box.w - flag.w)))
        while any(flag.inset(-2).overlaps(other) for other in flags):
            flag = flag.moved(0, text * 1.8)
        flags.append(flag)
        pole = Box(round(x - line / 2), flag.bottom, line, axes.box.bottom - flag.bottom)
        canvas.fill(pole.inset(-1, 0), canvas.ground)
        canvas.fill(pole, RED)
        canvas.shape(lozenge(x, flag.bottom, text * 0.4, text * 0.45), RED)
    for flag, (label, _) in zip(flags, marks, strict=True):
        canvas.plate(flag, RED, text * 0.25)
        canvas.text(flag.inset(2, 1), label, HEADING, text, CARD)

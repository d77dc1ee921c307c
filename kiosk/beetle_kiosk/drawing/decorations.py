"""Decorations: frames, ribbons, rules, leaders and stars."""

from math import cos, pi, sin

from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.palette import CARD, CLOTH, GOLD, HAIRLINE, INK, PAPER, RED, Colour, mix
from beetle_kiosk.drawing.text import DISPLAY, HEADING, NARROW, STRONG, Align, Face, width


def inside_frame(box: Box, unit: float) -> Box:
    return box.inset(19 * unit)


def frame(canvas: Canvas, unit: float, edge: Colour = CLOTH) -> None:
    """A thick rule and a thin one round the whole canvas, with a lozenge in each corner."""
    box = canvas.box
    if canvas.medium.colour:
        canvas.border(box, edge, 9 * unit)
        canvas.border(box.inset(5 * unit), GOLD, unit)
    else:
        canvas.border(box.inset(5 * unit), INK, 3 * unit)
    inner = box.inset(12 * unit)
    canvas.border(inner, GOLD, unit)
    for x in (inner.x + unit / 2, inner.right - unit / 2):
        for y in (inner.y + unit / 2, inner.bottom - unit / 2):
            canvas.shape(lozenge(x, y, 6.5 * unit, 6.5 * unit), GOLD)
            canvas.shape(lozenge(x, y, 2.5 * unit, 2.5 * unit), PAPER)


def ribbon(
    canvas: Canvas, box: Box, colour: Colour, words: str = "", size: float = 0, lines: int = 1
) -> Box:
    """A banner with folded, forked ends. Returns the room for words on it."""
    end = min(box.h * 0.5, box.w * 0.07)
    drop = max(2, round(min(box.h * 0.11, end * 0.5)))
    band = box.inset(end, 0).cut_bottom(drop)[1]
    top, bottom = box.y + drop, box.bottom
    for tip, way in ((box.x, 1), (box.right, -1)):
        fold, fork = tip + way * end * 1.8, (tip + way * end * 0.55, (top + bottom) / 2)
        tail = [(tip, top), (fold, top), (fold, bottom), (tip, bottom), fork]
        canvas.shape(tail, mix(colour, INK, 0.28))
        crease = [(tip + way * end, band.bottom), (fold, band.bottom), (fold, bottom)]
        canvas.shape(crease, mix(colour, INK, 0.7))
    if not canvas.medium.colour:
        canvas.fill(band.inset(-1), PAPER)
    canvas.fill(band, colour)
    if canvas.medium.colour and band.h > 36:
        for cut in (band.inset(0, band.h / 14).cut_top, band.inset(0, band.h / 14).cut_bottom):
            canvas.fill(cut(max(1, band.h / 60))[0], mix(colour, GOLD, 0.7))
    room = band.inset(max(2, end / 3), band.h / 10 if canvas.medium.colour and band.h > 36 else 1)
    title(canvas, room, words, size, CARD, lines)
    return room


def title(canvas: Canvas, box: Box, words: str, size: float, colour: Colour, lines: int) -> None:
    """A name or heading: on one line if it can be, and in a narrow face if it must be tiny."""
    if canvas.fit(box, words, HEADING, size).size >= max(12, size * 0.72):
        lines = 1
    tiny = canvas.fit(box, words, HEADING, size, lines=lines).size < 12
    canvas.text(box, words, NARROW if tiny else HEADING, size, colour, lines=lines)


def divider(canvas: Canvas, box: Box, unit: float) -> None:
    """A rule with three lozenges at its middle."""
    line = box.middle(box.w, max(1, unit))
    x, y = line.centre
    for half in (line.cut_left(line.w / 2 - 26 * unit), line.cut_right(line.w / 2 - 26 * unit)):
        canvas.fill(half[0], GOLD)
    for along, reach in ((-16, 3), (0, 5), (16, 3)):
        high = min(reach * unit, box.h / 2)
        canvas.shape(lozenge(x + along * unit, y, 1.6 * high, high), GOLD)


def whole_divider(canvas: Canvas, unit: float) -> None:
    divider(canvas, canvas.box, unit)


def title_rule(canvas: Canvas, title: str, unit: float) -> None:
    """A double rule that parts for a title."""
    box, ink = canvas.box, canvas.medium.gilt
    inked = canvas.text(box.inset(box.w / 6, 0), title, HEADING, max(11, 14 * unit), ink)
    thick, thin = max(2, round(2 * unit)), max(1, round(unit * 0.7))
    rules = box.middle(box.w, 2 * thick + thin - 1)
    for way, edge in ((-1, inked.x), (1, inked.right)):
        end = edge + way * 14 * unit
        half = rules.cut_left(end)[way > 0]
        canvas.fill(half.cut_top(thick)[0], GOLD)
        canvas.fill(half.cut_bottom(thin)[0], GOLD)
        canvas.shape(lozenge(end, rules.centre[1], 7 * unit, 5 * unit), GOLD)


def leader(
    canvas: Canvas, box: Box, label: str, value: str, face: Face, size: float, colour: Colour
) -> None:
    """A line of a list: the label, dots, and the value."""
    gap = size * 0.5
    if size < 13 or width(f"{label} {value}", face, 13) > box.w - gap:
        face = NARROW if width(f"{label} {value}", STRONG, size) > box.w else STRONG
    wants = [canvas.fit(box, words, face, size).box.w for words in (label, value)]
    # When they cannot both be full size, the longer one gives way.
    right, _ = box.cut_right(max(box.w - wants[0] - gap, min(wants[1] + size, box.w * 0.55)))
    end = canvas.text(right, value, face, size, colour, "right", lines=2).x if value else box.right
    rest = box.cut_left(end - box.x - gap)[0] if value else box
    start = canvas.text(rest, label, face, size, colour, "left", lines=2).right
    dot, step = max(1, round(size / 12)), max(4, round(size / 3))
    y = round(box.centre[1] + min(size, box.h) * 0.35) - dot
    for x in range(-(-round(start + gap) // step) * step, round(end - gap), step) if value else ():
        canvas.disc(
            Box(x, y, dot, dot), mix(colour, HAIRLINE, 0.5) if canvas.medium.colour else colour
        )


def wash(canvas: Canvas, box: Box, colour: Colour, strength: float) -> None:
    """A pool of watercolour that fades to nothing at the box's edge. Nothing, in 1 bit."""
    if canvas.medium.colour and box.w and box.h:
        canvas.stamp(_pool(box.size, strength), box.x, box.y, colour)


@image_cache(4, 8)
def _pool(size: Size, strength: float) -> Image.Image:
    fade = [round(255 * strength * max(0, 1 - (far / 178) ** 3) ** 2) for far in range(256)]
    return Image.radial_gradient("L").point(fade).resize(size, Image.Resampling.NEAREST)


def lozenge(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]


def star(x: float, y: float, reach: float, points: int = 5, waist: float = 0.48) -> list[Point]:
    return [
        (x + far * sin(pi * corner / points), y - far * cos(pi * corner / points))
        for corner, far in enumerate([reach, reach * waist] * points)
    ]


def shout(canvas: Canvas, box: Box, words: str, colour: Colour) -> None:
    """Write words as large as the box allows, with a sign-writer's detached shadow."""
    depth = max(1, round(min(box.h, box.w / 4) / 22))
    room = box.inset(depth).moved(-depth, -depth).moved(depth / 2, 0)
    made = canvas.fit(room, words, DISPLAY, room.h * 1.1, lines=2)
    x, y = room.x + made.box.x, room.y + (room.h - made.box.h) // 2 + depth // 2
    for step in range(depth, 0, -1) if made.size >= 40 else ():
        shade = GOLD if step > depth / 2 else canvas.ground
        canvas.write(made, x + step, y + step, shade)
    canvas.write(made, x, y, colour)


def whole_shout(canvas: Canvas, words: str) -> None:
    shout(canvas, canvas.box, words, RED)


def caption(canvas: Canvas, words: str, face: Face, size: float, ink: Colour, align: Align) -> None:
    fits = canvas.fit(canvas.box, words, face, size, align, lines=2).whole
    canvas.text(canvas.box, words, face if fits else NARROW, size, ink, align, lines=2)

"""A creature with no art: a cabinet of medals, in a labelled group for each part."""

from typing import NamedTuple

from PIL import Image

from beetle_kiosk.creatures.sprite import Sprite, margin
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import star
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, FADED, GOLD, INK, Colour, mix, seat_colour
from beetle_kiosk.drawing.text import DISPLAY, HEADING, SMALLEST, STRONG, width
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.game.words import called


class _Cluster(NamedTuple):
    """The place for one part's tokens."""

    part: Part
    box: Box
    columns: int


def tokens(
    rules: Rules, seat: int, size: Size, medium: Medium
) -> tuple[dict[str, Sprite], float, Image.Image]:
    """The pieces, the size of their numbers, and their labels."""
    pitch, label, groups = _arrange(rules, size)
    labels, sprites = Canvas(size, medium, None), {}
    side = max(2, round(pitch * 0.84))
    scale = side / 58
    for part, box, columns in groups:
        caption, shelf = box.cut_bottom(label * 1.4)
        if label:
            _label(labels, caption, called(part), label, min(columns, part.count) * pitch)
        medal = _medal(side, margin(scale), part.name[0].upper(), seat_colour(seat), medium)
        cells = shelf.middle(columns * pitch, shelf.h).grid(part.count, columns)
        for piece, cell in zip(part.pieces, cells, strict=True):
            place = Box.around(*cell.centre, *medal.size)
            sprites[piece] = Sprite(medal, place, place.centre, scale, medium)
    return sprites, side * 0.72, labels.image


def _arrange(rules: Rules, size: Size) -> tuple[int, int, list[_Cluster]]:
    """The largest medals that fit. Labels go only when there is no room for them at all."""
    for labelled, least in ((True, 7), (False, 1)):
        pitch = max(least, min(size) // 2)
        while pitch >= least:
            label = max(SMALLEST, round(pitch * 0.3)) * labelled
            if groups := _flow(rules, size, pitch, label):
                return pitch, label, groups
            pitch = int(pitch * 0.94)
    return 1, 0, [_Cluster(part, Box(0, 0, *size), part.count) for part in rules.parts]


def _flow(rules: Rules, size: Size, pitch: int, label: int) -> list[_Cluster]:
    """Place the groups like words, in centred lines. The list is empty if they overflow."""
    lines: list[list[_Cluster]] = [[]]
    x = y = 0
    for part in rules.parts:
        rows = -(-part.count // max(1, size[0] // pitch))
        columns = -(-part.count // rows)
        wide = max(columns * pitch, width(called(part), HEADING, label) * 1.08) + pitch / 4 + 2
        w, h = min(size[0], round(wide)), rows * pitch + round(label * 1.4)
        if x + w > size[0]:
            x, y = 0, max(group.box.bottom for group in lines[-1])
            lines.append([])
        lines[-1].append(_Cluster(part, Box(x, y, w, h), columns))
        x += w
    spare = size[1] - max(group.box.bottom for group in lines[-1])
    gap = min(spare / (len(lines) + 1), pitch / 3)
    top = (spare - gap * (len(lines) - 1)) / 2
    return [
        group._replace(box=group.box.moved((size[0] - line[-1].box.right) / 2, top + row * gap))
        for row, line in enumerate(lines if spare >= 0 else [])
        for group in line
    ]


def _label(canvas: Canvas, box: Box, words: str, size: int, across: int) -> None:
    """The part's name, in a bracket that gathers its medals."""
    inked = canvas.text(box, words, HEADING if size >= 13 else STRONG, size)
    line = max(1, round(size / 14))
    bracket = box.middle(across - size, box.h).cut_top(box.h / 2 + line)[0]
    arm = (bracket.w - inked.w) / 2 - size / 2
    for cut in (bracket.cut_left, bracket.cut_right) if arm > size / 3 else ():
        canvas.fill(cut(arm)[0].cut_bottom(line)[0], FADED)
        canvas.fill(cut(line)[0].cut_bottom(size / 2)[0], FADED)


def _medal(side: int, edge: int, initial: str, enamel: Colour, medium: Medium) -> Image.Image:
    canvas = Canvas((side + 2 * edge,) * 2, medium, None)
    box = canvas.box.inset(edge)
    canvas.disc(box, INK)
    rim = box.inset(max(1, side / 30))
    if side >= 24:
        canvas.disc(rim, mix(GOLD, CARD, 0.25) if medium.colour else CARD)
        canvas.shape(star(*box.centre, side * 0.46, points=20, waist=0.8), mix(enamel, INK, 0.45))
        rim = box.inset(side * 0.14)
    canvas.disc(rim, enamel)
    canvas.text(box.inset(side * 0.18), initial, DISPLAY, side * 0.5, CARD)
    return canvas.image

"""The attract screen. Where pictures can move, it stirs for a moment now and then."""

from functools import partial
from math import pi, sin

from PIL import Image

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.wandering import WANDER, show_wanderers
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import shout, wash, whole_divider
from beetle_kiosk.drawing.die import POSES, tumbling
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, Colour, seat_colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, width
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import artwork
from beetle_kiosk.modes.exhibit.drawing import page
from beetle_kiosk.modes.exhibit.drawing.instruction import put_instruction, show_volume
from beetle_kiosk.modes.exhibit.drawing.signs import BUTTON, HAND, put_sign, sign
from beetle_kiosk.modes.exhibit.scenes import Invitation, Languages

STIR = 1.8
_STIRS_IN_A_WANDER = 3


def motion(scene: Invitation) -> float:
    return 0 if scene.wanderers else STIR


def loop(scene: Invitation) -> float:
    return WANDER if scene.wanderers else 0


def lay_out(scene: Invitation, region: Region) -> None:
    """The attract screen, on which the hand presses, the die tumbles and the creatures hop."""
    unit, sheet = region.unit, put_instruction(region, scene, hand=False)
    room = page.put_frame(region, sheet, scene)
    if scene.languages:
        room = _put_languages(region, room, scene.languages, page.heading_colour(region, scene))
    stage = _put_title(region, room, scene)
    if page.is_wide(region):
        left, middle, right = stage.columns(29, 42, 29)
    else:
        pair, middle = stage.rows(39, 34)
        left, right = pair.columns(1, 1)
    side = max(0, min(middle.h - round(8 * unit), round((middle.w - 8 * unit) / 1.36)))
    square, tray = middle.middle(side * 1.36, side).cut_left(side)
    region.put(square, _button)
    creatures = []
    pairs = (left, scene.rules, scene.kind), (right, scene.after.rules, scene.after.kind)
    for box, rules, kind in pairs:
        if all((box := box.inset(3 * unit)).size) and artwork(rules, kind):
            region.put(box, _wash, seat_colour(kind))
            creatures.append((box, _creature(rules, kind, box.size, region.medium)))
    period = loop(scene) or STIR
    stir = partial(_stir, square, tray, scene.rules.sides, creatures, period)
    if region.before(period):
        region.animate(0, period, stir)
    else:
        stir(region, 0)
    show_wanderers(region.part(sheet), scene.wanderers)
    show_volume(region, scene)


def _stir(
    square: Box,
    tray: Box,
    sides: int,
    creatures: list[tuple[Box, Image.Image]],
    period: float,
    region: Region,
    progress: float,
) -> None:
    def during(start: float, lasts: float) -> float:
        """From 0 to 1 over that share of the stir."""
        seconds = progress * period % (WANDER / _STIRS_IN_A_WANDER)
        return min(1, max(0, (seconds / STIR - start) / lasts))

    if (side := square.w) >= 4:
        lift = sin(pi * during(0, 0.3)) * side * 0.09
        region.show(sign(HAND, side, region.medium), square.x, square.y - lift)
        flight = during(0.3, 0.4)
        die = tumbling(round(side * 0.5), int(flight * POSES) % POSES, sides, region.medium)
        leap = sin(pi * flight) * side * 0.3
        region.show(die, tray.right - die.width, tray.bottom - die.height * 1.1 - leap)
    for place, (box, creature) in enumerate(creatures):
        hop = sin(pi * during(0.55 + 0.15 * place, 0.3)) * box.h * 0.05
        region.show(creature, box.x, box.y - hop)


def _put_title(region: Region, room: Box, scene: Invitation) -> Box:
    """Put the title and any logo, and return the room below."""
    unit, (first, *second), wide = region.unit, scene.titles, page.is_wide(region)
    if scene.style.logo and not wide:
        mark, room = room.cut_top(70 * unit)
        region.put(mark.inset(5 * unit), page.logo, scene.style.logo)
    long = len(first) > (26 - 6 * bool(scene.style.logo) if wide else 16)
    high = (112 if long else 72 if second else 84) + (42 * len(first) // 40 if not wide else 0)
    below = sum(44 * (1 + (len(each) > (44 if wide else 28))) for each in second)
    title, stage = room.cut_top(min(room.h * 0.68, (high + below + 16) * unit))
    rule, title = title.inset(10 * unit, 0).cut_bottom(16 * unit)
    region.put(rule, whole_divider, unit)
    if scene.style.logo and wide:
        mark, title = title.cut_left(title.w * 0.22)
        region.put(mark.inset(5 * unit), page.logo, scene.style.logo)
    upper, lower = title.rows(high, below)
    region.put(upper, _title, first, page.heading_colour(region, scene))
    region.put(lower, _second_title, "".join(second), unit)
    return stage


def _put_languages(region: Region, room: Box, languages: Languages, colour: Colour) -> Box:
    """Put a button for each language along the bottom, and return the room above."""
    unit, names = region.unit, languages.names
    widest = max(width(name, page.CONDENSED, page.CONDENSED_LARGE * unit) for _, name in names)
    rows = -(-len(names) // max(1, int(room.w / (widest + 22 * unit))))
    across = -(-len(names) // rows)
    high = max(54 * unit, region.finger * region.look.touch)
    band, room = room.cut_bottom(rows * high)
    for row, line in enumerate(band.rows(*[1] * rows)):
        some = names[row * across : (row + 1) * across]
        line = line.middle(min(band.w / across, widest + 110 * unit) * len(some), line.h)
        for (code, name), cell in zip(some, line.columns(*[1] * len(some)), strict=True):
            region.put(cell, _language, name, code == languages.current, colour, unit)
            region.target(cell, code)
    return room


def _language(canvas: Canvas, name: str, chosen: bool, colour: Colour, unit: float) -> None:
    box = canvas.box.inset(3 * unit)
    canvas.panel(box, colour if chosen else CARD, colour, 2 * unit, 12 * unit)
    size = (page.CONDENSED_LARGE + 1) * unit
    canvas.text(box.inset(4 * unit, 2 * unit), name, page.CONDENSED, size, CARD if chosen else INK)


def _button(canvas: Canvas) -> None:
    wash(canvas, canvas.box, GOLD, 0.45)
    put_sign(canvas, canvas.box, BUTTON)


def _title(canvas: Canvas, title: str, colour: Colour) -> None:
    """The title. In 1 bit a long one has no shadow, which would clog its letters."""
    box = canvas.box
    if canvas.medium.colour or canvas.fit(box, title, DISPLAY, box.h, lines=2).size > box.h / 2:
        shout(canvas, box, title, colour)
    else:
        canvas.text(box, title, DISPLAY, box.h, colour, lines=2)


def _second_title(canvas: Canvas, title: str, unit: float) -> None:
    page.large_text(canvas, canvas.box, title, unit, lines=2)


def _wash(canvas: Canvas, tint: Colour) -> None:
    wash(canvas, canvas.box, tint, 0.28)


@image_cache(2, 8)
def _creature(rules: Rules, kind: int, size: Size, medium: Medium) -> Image.Image:
    return portrait(rules, rules.whole, kind, size, medium)

"""The visitor's creature as it grows, and the warning that it is about to be cleared away."""

from math import pi, sin

from beetle_kiosk.creatures.creature import prewarm_creature
from beetle_kiosk.creatures.showing import DRAW_ON, specimen
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import divider, whole_divider
from beetle_kiosk.drawing.die import TUMBLE, dice_tile, numerals, show_tumble, small_die
from beetle_kiosk.drawing.palette import CARD, FADED, GREEN, PAPER, RED, seat_colour
from beetle_kiosk.drawing.region import Region, Tile
from beetle_kiosk.drawing.text import DISPLAY, HEADING, ITALIC, width
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.modes.exhibit.drawing import page
from beetle_kiosk.modes.exhibit.drawing.instruction import put_instruction, show_volume
from beetle_kiosk.modes.exhibit.drawing.page import LARGE, large_face, large_text
from beetle_kiosk.modes.exhibit.drawing.signs import HOURGLASS, put_sign
from beetle_kiosk.modes.exhibit.scenes import ExhibitScene, Growing, Growth, Invitation, StillThere


def motion(scene: Growing) -> float:
    grew = scene.now.roll and scene.now.roll.pieces
    return TUMBLE + DRAW_ON * bool(grew) if scene.before else 0


def lay_out(scene: Growing, region: Region) -> None:
    age, before = region.age, scene.before
    if before and age is not None and age < TUMBLE:
        put_progress(region, scene, before, age / TUMBLE)
        return
    picture = put_progress(region, scene, scene.now, None)
    if before and age is not None and all(picture.size):
        old = Tile(specimen, _specimen(scene, before), picture.size, region.medium, PAPER)
        region.show(old, picture.x, picture.y, opacity=1 - (age - TUMBLE) / DRAW_ON)
    show_volume(region, scene)


def prewarm(scene: Invitation, region: Region) -> None:
    """The next visitor's empty outline, so that the first roll is as quick as the rest."""
    picture, _ = _put_page(region, scene)
    region.put(picture, specimen, scene.rules, scene.rules.blank, scene.kind, ())
    prewarm_creature(scene.rules, scene.rules.blank, scene.kind, picture.size, region.medium)


def put_progress(
    region: Region, scene: ExhibitScene, progress: Growth, tumble: float | None
) -> Box:
    """Put the page of a growing creature, and return the creature's box."""
    unit, rules = region.unit, scene.rules
    picture, side = _put_page(region, scene)
    region.put(picture, specimen, *_specimen(scene, progress))
    heights = (92, 121, 10, 58, 65) if progress.fact else (148, 0, 14, 112, 86)
    news, fact, rule, need, left = side.middle(side.w, 440 * unit).rows(*heights)
    region.put(fact, page.sentence, progress.fact, unit)
    tray, result = news.cut_left(min(news.h * 1.15, news.w * 0.33))
    number, tray = tray.cut_bottom(26 * unit)
    if tumble is not None:
        show_tumble(region, tray, rules, tumble, 0.096 * (sin(pi * tumble) - 0.5))
    elif progress.roll:
        region.put(tray, dice_tile, progress.roll.dice, rules.dice, rules.sides)
    region.put(number, _number, progress.number, unit)
    region.put(result.inset(4 * unit, 0), _result, progress.result, progress.good, unit)
    region.put(rule, whole_divider, unit)
    region.put(need, _need, progress.need, progress.wanted, numerals(rules), unit)
    region.put(left, _to_go, progress.to_go, sum(progress.creature), rules.size, scene.kind, unit)
    return picture


def lay_out_warning(scene: StillThere, region: Region) -> None:
    picture, side = _put_page(region, scene)
    region.put(picture, specimen, scene.rules, scene.creature, scene.kind, ())
    region.put(side, _warning, scene.question, scene.warning, region.unit)
    show_volume(region, scene)


def _put_page(region: Region, scene: ExhibitScene) -> tuple[Box, Box]:
    """Put the frame and the instruction. Returns the room for the creature, and for the words."""
    return page.split(region, page.put_frame(region, put_instruction(region, scene), scene))


def _specimen(
    scene: ExhibitScene, progress: Growth
) -> tuple[Rules, Creature, int, tuple[str, ...]]:
    return scene.rules, progress.creature, scene.kind, progress.roll.pieces if progress.roll else ()


def _number(canvas: Canvas, words: str, unit: float) -> None:
    canvas.text(canvas.box, words, ITALIC, 22 * unit, FADED)


def _result(canvas: Canvas, words: str, good: bool, unit: float) -> None:
    face, size, colour = (DISPLAY, 56, GREEN) if good else (HEADING, 44, RED)
    large_text(canvas, canvas.box, words, unit, colour, face, size, lines=3)


def _need(canvas: Canvas, words: str, faces: tuple[int, ...], numeral: bool, unit: float) -> None:
    """What is needed next. The dice follow the words if they fit, and otherwise go beneath."""
    box, one_line = canvas.box, canvas.box.h < 96 * unit
    pitch = min(64 * unit, box.h)
    beside = box.cut_right(pitch * len(faces) * one_line)[1]
    face, size = large_face(canvas, beside, words, HEADING, LARGE, unit, lines=1)
    wide = width(words, face, size) + size * 0.4
    if one_line and wide + pitch * len(faces) > box.w:  # The dice give way, down to a point.
        face, size = page.CONDENSED, (page.CONDENSED_LARGE + 1) * unit
        wide = min(width(words, face, size) + size * 0.3, box.w - 40 * unit * len(faces))
        pitch = min(pitch, (box.w - wide) / max(1, len(faces)))
    if not faces:
        label, row = box, box
    elif one_line or wide + pitch * len(faces) <= box.w:
        label, row = box.middle(wide + pitch * len(faces), pitch).cut_left(wide)
    else:
        label, row = box.rows(42, 58)
    canvas.text(label, words, face, size, lines=2)
    cells = row.middle(pitch * len(faces), row.h).columns(*[1] * len(faces))
    for cell, number in zip(cells, faces, strict=True):
        small_die(canvas, cell.inset(3 * unit, 1), number, numeral, None)


def _to_go(canvas: Canvas, words: str, drawn: int, size: int, kind: int, unit: float) -> None:
    beads, line = canvas.box.cut_top(min(canvas.box.h * 0.36, canvas.box.h - 44 * unit))
    pitch, tint = min(beads.w // size, beads.h), seat_colour(kind)
    for index, cell in enumerate(beads.middle(pitch * size, pitch).grid(size, size)):
        bead = cell.inset(max(1, pitch / 10))
        canvas.panel(bead, tint if index < drawn else CARD, tint, bead.w / 10, bead.w / 2)
    large_text(canvas, line, words, unit)


def _warning(canvas: Canvas, question: str, warning: str, unit: float) -> None:
    upper, rule, lower = canvas.box.middle(canvas.box.w, 320 * unit).rows(56, 8, 36)
    glass, words = upper.columns(32, 68)
    put_sign(canvas, glass, HOURGLASS)
    large_text(canvas, words, question, unit, RED, DISPLAY, 54, lines=3)
    divider(canvas, rule, unit)
    large_text(canvas, lower, warning, unit, size=40, lines=2)

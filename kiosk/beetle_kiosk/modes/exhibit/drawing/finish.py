"""The shout, and the finished creature, which walks where pictures can move."""

from functools import partial
from math import sin, tau

from beetle_kiosk.creatures.poses import STRIDE, prewarm_poses, show_alive
from beetle_kiosk.creatures.showing import winner
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.celebration import CELEBRATION, sunburst, throw_confetti
from beetle_kiosk.drawing.decorations import divider, shout
from beetle_kiosk.drawing.die import TUMBLE, dice
from beetle_kiosk.drawing.palette import GREEN, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY
from beetle_kiosk.modes.exhibit.drawing import page
from beetle_kiosk.modes.exhibit.drawing.building import put_progress
from beetle_kiosk.modes.exhibit.drawing.instruction import show_volume
from beetle_kiosk.modes.exhibit.scenes import ExhibitScene, Growing, Grown

_LAP = 4 * STRIDE
"""It outlasts the confetti."""


def motion(scene: Grown) -> float:
    return TUMBLE + _LAP


def loop(scene: Grown) -> float:
    return _LAP


def lay_out(scene: Grown, region: Region) -> None:
    if region.before(TUMBLE):
        put_progress(region, scene, scene.before, (region.age or 0) / TUMBLE)
        return
    unit, (box, side) = region.unit, _put_stage(region, scene)
    cry, took, fact = side.rows(*((30, 40, 30) if scene.fact else (40, 60, 0)))
    region.put(cry, _cry, scene.cry, page.heading_colour(region, scene))
    region.put(took, _took, scene.roll.dice, scene.rules.sides, scene.took, bool(scene.fact), unit)
    region.put(fact, page.sentence, scene.fact, unit)
    if region.moves:
        region.animate(TUMBLE, 2 * _LAP, partial(_walk, scene, box))
        region.animate(TUMBLE, CELEBRATION, throw_confetti)
    elif all(box.size):
        region.show(winner(scene.rules, scene.kind, box.size, region.medium), box.x, box.y)
    show_volume(region, scene)


def prewarm(scene: Growing, region: Region) -> None:
    if scene.brink and all((box := _put_stage(region, scene)[0]).size):
        if region.medium.colour:
            prewarm_poses(scene.rules, scene.kind, box.size, region.medium)
        else:
            region.show(winner(scene.rules, scene.kind, box.size, region.medium), box.x, box.y)


def _put_stage(region: Region, scene: ExhibitScene) -> tuple[Box, Box]:
    """Put the shout's page. Returns the room for the creature, and for the words."""
    unit, room = region.unit, page.put_frame(region, region.box, scene)
    stage, side = room.columns(41, 59) if page.is_wide(region) else room.rows(46, 54)
    region.put(stage, sunburst)
    return stage.inset(14 * unit), side.inset(4 * unit).middle(side.w, 430 * unit)


def _walk(scene: Grown, box: Box, region: Region, progress: float) -> None:
    seconds = progress * 2 * _LAP
    box = box.moved(box.w * 0.02 * sin(tau * seconds / _LAP), 0)
    show_alive(region, box, scene.rules, scene.rules.whole, scene.kind, seconds)


def _cry(canvas: Canvas, words: str, colour: Colour) -> None:
    shout(canvas, canvas.box, words, colour)


def _took(
    canvas: Canvas, faces: tuple[int, ...], sides: int, words: str, ruled_off: bool, unit: float
) -> None:
    """How many rolls it took. Above a fact, the die stands beside the count to leave room."""
    if ruled_off:
        rule, row = canvas.box.cut_bottom(18 * unit)
        die, count = row.columns(27, 73)
    else:
        die, rule, count = canvas.box.rows(40, 9, 51)
    dice(canvas, die.inset(4 * unit), faces, sides)
    divider(canvas, rule.inset(rule.w * 0.08, 0), unit)
    page.large_text(canvas, count.middle(340 * unit, count.h), words, unit, GREEN, DISPLAY, 54, 3)

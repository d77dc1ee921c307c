"""Draw the collection: a beetle on show between its neighbours, over its name."""

from dataclasses import replace

from beetle_kiosk.creatures.creature import portrait, silhouette
from beetle_kiosk.creatures.poses import STRIDE, show_alive
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import caption, divider, ribbon, wash
from beetle_kiosk.drawing.palette import GOLD, GREEN, INK, RED, Colour, seat_colour
from beetle_kiosk.drawing.region import Drawer, LayoutTime, Region
from beetle_kiosk.drawing.text import DISPLAY, ITALIC, PLAIN
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.overlays.collection import NEXT, PREVIOUS
from beetle_kiosk.overlays.collection_page import CollectionPage
from beetle_kiosk.overlays.drawing.menu import put_footer

ONE_LINE = 80
"""The most letters of a remark that the smallest panel can show on one line."""


def lay_out(scene: CollectionPage, region: Region) -> None:
    unit, beetle = region.unit, scene.beetle
    title, room = region.box.cut_top(52 * unit)
    region.put(title, _title, scene.title, unit)
    room = _put_buttons(region, room, scene)
    one_line = room.w > 600 * unit and len(scene.remark) <= ONE_LINE
    remark, room = room.cut_bottom((30 if one_line else 44) * unit)
    words = scene.remark, ITALIC, 19 * unit, INK
    region.put(remark.inset(8 * unit, 0), caption, *words, "centre")
    name, stage = room.cut_bottom(46 * unit)
    tint = RED if scene.asking else seat_colour(beetle.recipe.number) if beetle else GREEN
    region.put(name.middle(560 * unit, name.h), _name, scene.name, tint, unit)
    wide = min(stage.h * 1.15, stage.w * 0.62)
    left, middle, right = stage.columns(stage.w - wide, 2 * wide, stage.w - wide)
    if not beetle:
        region.put(middle, _nobody)
        return
    region.put(middle, _on_show, None if region.moves else beetle, beetle.recipe.number)
    if (age := region.age) is not None:
        place = _place(middle)
        show_alive(region, place, beetle.rules, beetle.rules.whole, beetle.recipe, age)
    for box, other, action in ((left, scene.before, PREVIOUS), (right, scene.after, NEXT)):
        if other:
            _put_neighbour(region, box, other, scene, action is NEXT)
            region.target(box, action.name)


def prewarm(scene: CollectionPage, region: Region) -> None:
    if scene.after and not scene.asking:
        before = scene.before and scene.beetle
        following = replace(scene, before=before, beetle=scene.after, after=scene.beyond)
        lay_out(following, replace(region, clock=LayoutTime(0 if region.medium.colour else None)))


def _put_neighbour(
    region: Region, box: Box, beetle: Collected, scene: CollectionPage, onward: bool
) -> None:
    side = max(region.finger * region.look.touch, 40 * region.unit)
    picture = min(box.w * 1.1, box.h * 0.58)
    arrow, above = box.middle(box.w * 0.9, picture + side * 1.1).cut_bottom(side)
    region.put(above.cut_top(picture)[0], _portrait, beetle)
    if not scene.asking:
        action, label = (NEXT, "→") if onward else (PREVIOUS, "←")
        place = arrow.middle(side * 1.5, side)
        put_button(region, place, action.name, label, main=scene.cursor == action)


def _put_buttons(region: Region, box: Box, scene: CollectionPage) -> Box:
    """Put the buttons, and return the room above. Yes is first and erasers last, against slips."""
    unit, count = region.unit, len(scene.buttons)
    high, hint = max(region.finger * region.look.touch, 42 * unit), 22 * unit * bool(scene.prompt)
    across = count if box.w >= max(480 * unit, box.h) else -(-count // 2)
    footer, above = box.cut_bottom(high * -(-count // across) + hint + 14 * unit)
    prompt, room = put_footer(region, footer).cut_bottom(hint)
    words = scene.prompt, PLAIN, 15 * unit, region.medium.gilt
    region.put(prompt, caption, *words, "centre", ground=region.felt)
    cells = room.middle((300 if scene.asking else 170) * unit * across, room.h).grid(count, across)
    for cell, action in zip(cells, scene.buttons, strict=True):
        chosen = action == scene.cursor
        put_button(region, cell.inset(unit, 0), action.name, action.label, region.felt, chosen)
    return above


def _place(stage: Box) -> Box:
    """The beetle's box on the stage, with room for its legs to swing."""
    return stage.inset(stage.w * 0.05, stage.h * 0.025)


def _title(canvas: Canvas, title: str, unit: float) -> None:
    rule, room = canvas.box.inset(14 * unit, 0).cut_bottom(12 * unit)
    canvas.text(room, title, DISPLAY, 30 * unit, RED)
    divider(canvas, rule, unit)


def _name(canvas: Canvas, name: str, tint: Colour, unit: float) -> None:
    ribbon(canvas, canvas.box.inset(4 * unit, unit), tint, name, 25 * unit)


def _on_show(canvas: Canvas, beetle: Collected | None, seat: int) -> None:
    wash(canvas, canvas.box, seat_colour(seat), 0.22)
    if beetle:
        _lay(canvas, _place(canvas.box), beetle)


def _portrait(canvas: Canvas, beetle: Collected) -> None:
    _lay(canvas, canvas.box, beetle)


def _lay(canvas: Canvas, box: Box, beetle: Collected) -> None:
    if all(box.size):
        image = portrait(beetle.rules, beetle.rules.whole, beetle.recipe, box.size, canvas.medium)
        canvas.paste(image, box.x, box.y)


def _nobody(canvas: Canvas) -> None:
    wash(canvas, canvas.box, GOLD, 0.25)
    if all((box := _place(canvas.box)).size):
        dots = silhouette(load_rules("classic"), 0, box.size, canvas.medium, dotted=True)
        canvas.paste(dots, box.x, box.y)


DRAWER = Drawer(lay_out, prewarm=prewarm, loop=lambda scene: STRIDE if scene.beetle else 0)

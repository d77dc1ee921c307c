"""The names being typed: a card for each seat, the name in hand, and a keyboard for a finger."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import caption, title
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, GOLD, INK, RED, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, ITALIC
from beetle_kiosk.overlays.drawing.menu import put_advice, put_footer
from beetle_kiosk.overlays.scenes import Names

_ACROSS, _ACROSS_A_PHONE = 9, 7
_WIDER = {"Space": 2}
"""In keys, so that the last row is as long as the others."""


def lay_out(scene: Names, region: Region) -> None:
    unit, touch = region.unit, region.look.touch
    across = _ACROSS if region.box.w >= _ACROSS * region.finger else _ACROSS_A_PHONE
    down = -(-len(scene.keys) // across)
    spare = max(0, region.box.h - (down + 2) * region.finger) if touch else region.box.h
    footer, room = region.box.cut_bottom(min(max(54, 62 * unit), spare))
    put_advice(region, put_footer(region, footer), scene.remark or scene.title, scene.prompt)
    high = max(440 * unit, (down + 4.5) * region.finger * touch)
    room = room.middle(max(across * region.finger, min(760 * unit, room.w - 16 * unit)), high)
    if touch:
        keys, room = room.cut_bottom(
            down * max(region.finger, room.h // (down + (2.6 if across == _ACROSS else 4.5)))
        )
        _put_keys(region, keys.grid(down, 1), across, scene)
    else:
        heading, room = room.middle(room.w, 300 * unit).cut_top(room.h / 6)
        region.put(heading, caption, "Names", DISPLAY, 36 * unit, RED, "centre")
    seats, field = room.middle(room.w, max(220 * unit, 4 * region.finger)).rows(1, 1)
    columns = 6 if seats.h < 2 * region.finger or region.box.w > region.box.h else 3
    seats = seats.middle(seats.w, max(region.finger, 66 * unit) * 6 / columns)
    across = min(scene.most, columns)
    cells = seats.middle(seats.w * across / columns, seats.h).grid(scene.most, across)
    for seat, (cell, action) in enumerate(zip(cells, scene.seats, strict=False)):
        taken = seat < len(scene.names)
        region.put(cell, _seat, action.label, taken, seat == scene.seat, unit)
        region.target(cell, action.name)
    region.put(field.middle(560 * unit, 62 * unit), _field, scene.text, scene.selected, unit)


def _put_keys(region: Region, lines: list[Box], across: int, scene: Names) -> None:
    for row, line in enumerate(lines):
        keys = scene.keys[row * across : (row + 1) * across]
        shares = [_WIDER.get(key.label, 1) for key in keys]
        for cell, key in zip(line.columns(*shares), keys, strict=True):
            put_button(region, cell, key.name, key.label, main=key is scene.keys[-1])


def _seat(canvas: Canvas, name: str, taken: bool, chosen: bool, unit: float) -> None:
    box = canvas.box.inset(2 * unit, 4 * unit)
    canvas.panel(box, BLUE if chosen else CARD, BLUE if taken or chosen else GOLD, unit, 8 * unit)
    room = box.inset(4 * unit, 2 * unit)
    if taken:
        title(canvas, room, name, 21 * unit, CARD if chosen else BLUE, lines=2)
    else:
        canvas.text(room, name, ITALIC, 18 * unit, CARD if chosen else FADED)


def _field(canvas: Canvas, text: str, selected: bool, unit: float) -> None:
    box = canvas.box.inset(2 * unit, 3 * unit)
    canvas.panel(box, CARD, BLUE, max(2, 2 * unit), 8 * unit)
    room, size = box.inset(14 * unit, 4 * unit), 32 * unit
    inked = canvas.fit(room, text, HEADING, size).box.moved(room.x, room.y)
    if selected and text:
        canvas.plate(room.middle(inked.w + 14 * unit, room.h), mix(CARD, BLUE, 0.2), 4 * unit)
    else:
        x = (inked.right + size * 0.28 * text.endswith(" ") + 4 * unit) if text else box.centre[0]
        canvas.fill(Box.around(x, room.centre[1], max(2, 2 * unit), room.h * 0.8), RED)
    canvas.text(room, text, HEADING, size, INK)

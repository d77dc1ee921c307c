"""A seat's round buttons. Each has a square of its own, so that no finger can hit two."""

from collections.abc import Container

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.palette import FADED, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.modes.table.drawing import stickers

_ICONS = {
    "species": stickers.circling_arrow,
    "pencil": stickers.scribbling,
    "crayon": stickers.crayon,
    "remove": stickers.cross,
}
"""By the action's first word. A seat has room for four at once."""
_CORNERS = ((0, 1), (1, 1), (0, 0), (1, 0))
"""Across and down, in the order that they are filled. The cross always has the last."""


def put_controls(
    region: Region,
    room: Box,
    picture: Box,
    offered: Container[str],
    seat: int,
    tint: Colour,
    on: str = "",
) -> None:
    """Put the buttons on offer, at the picture's corners or, in too little room, in a line."""
    kinds = [kind for kind in _ICONS if f"{kind} {seat + 1}" in offered]
    if not kinds:
        return
    icon, count = max(22, 26 * region.unit, 0.5 * region.finger), len(kinds)
    room = region.clear_of_menu(room)
    sides = {
        (columns, rows): min(round(max(icon, region.finger)), room.w // columns, room.h // rows)
        for columns, rows in ((2, 2), (count, 1), (1, count))
    }
    (columns, rows), side = max(sides.items(), key=lambda each: each[1])
    snug = picture.middle(picture.h * 1.15, picture.w * 1.6)
    area = snug.grown(columns * side, rows * side, room)
    for number, kind in enumerate(kinds if side else ()):
        along = number / max(1, count - 1)
        corner = _CORNERS[-1 if kind == "remove" else number]
        place = corner if columns == rows == 2 else (along, 1) if rows == 1 else (0, 1 - along)
        slot, colour = _at(area, place, side), FADED if kind == "remove" else tint
        face = _at(slot, place, round(min(icon, side)))
        stickers.show_round_button(region, face, _ICONS[kind], colour, kind == on)
        region.target(slot, f"{kind} {seat + 1}", room=slot)


def _at(box: Box, place: tuple[float, float], side: int) -> Box:
    """A square in the box, that share of the way across and down."""
    across, down = place
    return Box(box.x + int((box.w - side) * across), box.y + int((box.h - side) * down), side, side)

"""A seat's pad: where its player draws, the invitation to, and the buttons beside it."""

from collections.abc import Container
from functools import partial
from math import cos, pi, sin

from PIL import Image, ImageOps

from beetle_kiosk.creatures.creature import piece_boxes
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.sprite import Sprite
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.die import TUMBLE
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, FADED, GREEN, HAIRLINE, Colour, mix, seat_colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.game.recipe import Recipe, discovered
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.game.sketch import SIDE
from beetle_kiosk.game.words import called
from beetle_kiosk.media.art import artwork
from beetle_kiosk.modes.table.commentary import PAD_FULL
from beetle_kiosk.modes.table.drawing import stickers
from beetle_kiosk.modes.table.drawing.places import CardLayout
from beetle_kiosk.modes.table.scenes import OpenPad, Playing
from beetle_kiosk.modes.table.seats import SeatView

BECKON = 1.4
"""For how many seconds the pencil goes round a new part."""
PEN = 20
"""How wide a finished line is, in a sketch's units."""
_ICONS: dict[str, stickers.Icon] = {
    "part": list,  # It has the part's own picture.
    "rub": stickers.rubber,
    "style": stickers.circling_arrow,
    "pencil": stickers.no_pencil,
    "done": stickers.tick,
}


def pixels_per_unit(rules: Rules, size: Size) -> float:
    """The scale of a sketch in a creature's box of that size."""
    wide, high = art.view[2:] if (art := artwork(rules, 0)) else (4, 5)
    return max(1.0, min(size[0] / wide, size[1] / high) * max(wide, high)) / SIDE


def put_pad(
    region: Region, places: CardLayout, scene: Playing, seat: SeatView, pad: OpenPad, large: bool
) -> None:
    rules, box, tint = scene.match.setup.rules, places.creature, seat_colour(seat.label.colour)
    side = pixels_per_unit(rules, box.size) * SIDE
    square = Box.around(*box.centre, side, side)
    label = f"Draw {scene.match.setup.team_name(pad.team)}’s {called(pad.part)}"
    region.ink_area(square, box, pad.area, label, tint, PEN)
    _show_corners(region, box.middle(side, side), tint)
    sketch, won = seat.recipe.sketch(pad.pieces), rules.owned(seat.creature)
    looks = rules, seat.creature, seat.recipe, box.size, region.medium
    if sketch.full:
        star = Box(box.x, box.y, *[round(min(box.size) * 0.3)] * 2)
        stickers.show_star(region, star, *PAD_FULL.caption.split())
    if won.issuperset(pad.pieces) and not sketch.code and not (scene.finishing and pad.done):
        boxes = [piece_boxes(*looks)[piece] for piece in pad.pieces]
        if pad.invites:
            every = extent(boxes)
            region.show(_veil(*looks, pad.pieces, every), box.x + every.x, box.y + every.y)
        fresh = region.moves and bool(seat.roll and seat.roll.pieces == pad.pieces)
        beckon = partial(_show_pencil, min(boxes).moved(box.x, box.y), box, tint)
        if fresh and not pad.touched and region.before(TUMBLE + BECKON):
            region.animate(TUMBLE, BECKON, beckon)
        elif not pad.touched:
            beckon(region, 1)
    # The shout moves no button from under a finger: the tick takes the crossed pencil's place.
    first = "done" if scene.finishing and not large else "pencil"
    verbs = [first, "style", "part", "rub", *["done"] * large]
    offered = {each.name for each in scene.actions}
    faces = _put_tools(region, places.tools, verbs, offered, pad, tint)
    if f"part {pad.team + 1}" in offered and pad.before[0] in won:
        face = faces["part"].inset(faces["part"].w * 0.18)
        so_far = discovered(rules, seat.recipe, seat.creature)
        sprite = figure(rules, so_far, box.size, region.medium).sprites[pad.before[0]]
        picture = _thumbnail(sprite.original or sprite, face.w)
        region.show(picture, *Box.around(*face.centre, *picture.size)[:2])


def extent(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*(each.corners for each in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def _put_tools(
    region: Region, line: Box, verbs: list[str], offered: Container[str], pad: OpenPad, tint: Colour
) -> dict[str, Box]:
    """Put the buttons, of which any that would do nothing is pale. Returns their faces."""
    side, shares, faces = min(line.size), [1] * len(verbs), {}
    line = line.middle(*[side * 1.3 * len(verbs)] * 2)
    for verb, slot in zip(
        verbs, (line.columns if line.w > line.h else line.rows)(*shares), strict=True
    ):
        action, face = f"{verb} {pad.team + 1}", slot.middle(side * 0.9, side * 0.9)
        colour = {"done": GREEN, "pencil": FADED}.get(verb, tint)
        colour = colour if action in offered else mix(HAIRLINE, CARD, 0.4)
        filled = verb == "done" and action in offered
        stickers.show_round_button(region, face, _ICONS[verb], colour, filled)
        region.target(slot, action, room=slot)
        faces[verb] = face
    return faces


def _show_pencil(piece: Box, room: Box, tint: Colour, region: Region, progress: float) -> None:
    """Twice round the piece, and in to its middle."""
    (x, y), side = piece.centre, min(room.size) * 0.3
    reach, angle = min(1, 4 * (1 - progress)) * 0.42, 4 * pi * progress
    x, y = x + piece.w * reach * sin(angle), y - piece.h * reach * cos(angle)
    stickers.show_pencil(region, (x, y), side, tint)


def _show_corners(region: Region, sheet: Box, tint: Colour) -> None:
    """Mark where the paper ends, as an album holds a photograph."""
    side = max(6, min(sheet.size) // 16)
    for across in (0, 1):
        for down in (0, 1):
            corner = _corner(side, across, down, tint, region.medium)
            x, y = sheet.x + across * (sheet.w - side), sheet.y + down * (sheet.h - side)
            region.show(corner, x, y)


@image_cache(48, 1)
def _corner(side: int, across: int, down: int, tint: Colour, medium: Medium) -> Image.Image:
    canvas, x, y = Canvas((side, side), medium, None), across * side, down * side
    canvas.shape([(x, y), (side - x, y), (x, side - y)], mix(tint, CARD, 0.6))
    return canvas.image


@image_cache(6, 6)
def _veil(
    rules: Rules,
    creature: Creature,
    recipe: Recipe,
    size: Size,
    medium: Medium,
    pieces: tuple[str, ...],
    box: Box,
) -> Image.Image:
    """Tracing paper over all that can be seen of those pieces, which fill the box."""
    veil, mask = Image.new("RGBA", box.size, CARD), Image.new("L", size)
    won = rules.owned(creature)
    made = figure(rules, discovered(rules, recipe, creature), size, medium)
    for piece, sprite in made.sprites.items():
        if piece in won:
            mask.paste(170 * (piece in pieces), sprite.box.corners, sprite.ink.getchannel("A"))
    veil.putalpha(mask.crop(box.corners))
    return veil


@image_cache(12, 1)
def _thumbnail(sprite: Sprite, side: int) -> Image.Image:
    return ImageOps.contain((ink := sprite.ink).crop(ink.getbbox()), (side, side))

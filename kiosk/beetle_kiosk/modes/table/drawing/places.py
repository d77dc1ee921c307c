"""Where each seat goes: side by side on a wall, or round the edges of a screen that lies flat."""

from functools import lru_cache
from typing import NamedTuple

from beetle_kiosk.creatures.showing import SHAPE
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.region import Region

PHONE = 10
"""A touch screen that is fewer fingers across than this is about the size of a phone."""
TOOLS = 4
"""How many buttons a seat that draws has."""


class CardLayout(NamedTuple):
    """The parts of one seat's card."""

    name: Box
    creature: Box
    footer: Box
    roll: Box
    """The part of the footer that is for the last roll."""
    tally: Box
    tools: Box = Box(0, 0, 0, 0)


class CardExtras(NamedTuple):
    """What every card at a table leaves room for."""

    notes: bool = False
    """A line under the name."""
    verdicts: bool = False
    """What the last roll did, in words. In turns, the headline has said so."""


class TableLayout(NamedTuple):
    """The regions of a screen that lies flat."""

    seats: list[Region]
    middle: Region
    """For the die, and for messages both ways up."""
    charts: list[Region]
    titles: list[Region]


@lru_cache(maxsize=128)
def card(box: Box, unit: float, extras: CardExtras) -> CardLayout:
    """A card's layout: name and footer above and below the creature, or beside it if larger."""
    inner = box.inset(max(3, 6 * unit), max(3, 5 * unit))
    name_high = (50 if extras.notes else 38) * unit
    footer_high = max(40, 58 * unit) if extras.verdicts else max(26, 36 * unit)
    high = min(inner.h - name_high - footer_high, inner.w / SHAPE)
    beside = min(inner.h, (inner.w - max(60, 88 * unit, min(inner.w * 0.35, 140 * unit))) / SHAPE)
    if beside > high * 1.08:
        room = inner.cut_right(max(2, 6 * unit))[1]
        wide = beside * SHAPE - (inner.w - room.w) / 2
        creature, side = room.cut_left(max(wide, min(inner.w * 0.52, beside)))
        side = side.middle(
            min(side.w, 45 * unit + side.w * 0.66, 240 * unit), min(side.w * 1.9, 200 * unit)
        )
        name, footer = side.cut_top(min(side.h * 0.38, max(name_high * 1.2, side.w * 0.25)))
        return CardLayout(name, creature, footer, *_footer(footer, unit, extras))
    spare = max(0, inner.h - name_high - footer_high - high)
    name, rest = inner.cut_top(name_high + min(spare * 0.25, 14 * unit))
    footer, creature = rest.cut_bottom(footer_high + min(spare * 0.55, 44 * unit))
    return CardLayout(name, creature, footer, *_footer(footer, unit, extras))


def with_tools(places: CardLayout, side: int, count: int = TOOLS) -> CardLayout:
    """The layout with a line of buttons, if they fit, wherever they cost the creature least."""
    room, roll = places.creature, places.roll
    if roll.y >= room.bottom and roll.w == roll.h:  # They take the place of the last die.
        room, roll = room._replace(h=max(room.h, places.tally.y - room.y)), roll.middle(0, 0)
        roll = roll if places.tally.y > places.roll.y else places.roll
    cuts = (room.cut_bottom(side), room.cut_right(side))
    fitting = [(line, rest) for line, rest in cuts if max(line.size) >= count * side]
    if not fitting:
        return places
    tools, creature = max(fitting, key=lambda cut: breadth(cut[1]))
    return places._replace(creature=creature, roll=roll, tools=tools)


def breadth(picture: Box) -> float:
    """How wide a creature is in that box."""
    return min(picture.w, picture.h * SHAPE)


def _footer(box: Box, unit: float, extras: CardExtras) -> tuple[Box, Box]:
    """The footer's boxes: the last roll above the tally, or beside it if there is no room."""
    box = box.middle(min(280 * unit, 0.92 * box.w + 6), 120 * unit)
    high = max(25, 36 * unit)
    if extras.verdicts or box.h >= high + max(16, 26 * unit):
        tally, roll = box.cut_bottom(min(box.h * 0.52, high))
        roll = roll.cut_bottom(roll.h / 12)[1]
    else:
        roll, tally = box.middle(box.w, high).cut_left(min(high, box.w * 0.24))
        tally = tally.cut_left(3 * unit)[1]
    side = min(roll.w, roll.h, max(15, 32 * unit))
    return roll if extras.verdicts else roll.middle(side, side), tally


def on_wall(region: Region, count: int, extras: CardExtras) -> list[Region]:
    return [region.part(box) for box in _grid(region.box, region.unit, count, extras)]


@lru_cache(maxsize=32)
def _grid(room: Box, unit: float, count: int, extras: CardExtras) -> list[Box]:
    """The grid that makes the creatures largest. One row is easier to follow, so it wins ties."""
    wide = room.w > room.h * 1.2

    def cells(columns: int) -> list[Box]:
        return [cell.inset(max(1, 2 * unit)) for cell in room.grid(count, columns)]

    def merit(columns: int) -> float:
        creature = card(cells(columns)[0], unit, extras).creature
        return min(creature.h, creature.w / SHAPE) * (1.12 if columns == count and wide else 1)

    boxes = cells(max(range(1, count + 1), key=merit))
    return [box.middle(box.h * (1.8 if count == 1 else 2.6), box.h) for box in boxes]


def lying_flat(region: Region) -> Region:
    """The region with a long side at the bottom."""
    return region.part(region.box, 90 if region.box.h > region.box.w else 0)


def round_table(region: Region, count: int) -> TableLayout:
    """A flat screen's layout. Seats go clockwise from the bottom edge, each facing its own."""
    region = lying_flat(region)
    box, gap = region.box.inset(max(1, 2 * region.unit)), max(1, 2 * region.unit)
    if count <= 2:
        left, right = box.columns(1, 1)
        places = list(zip(left.rows(*[1] * count)[::-1], (0, 180), strict=False))
        far_chart, far_title, middle, title, chart = right.rows(17, 6, 44, 6, 17)
    elif count > 3 and region.look.touch and min(region.look.size) < PHONE * region.finger:
        # Between four seats the messages would be too small to read, so they go right across.
        top, middle, bottom = box.rows(38, 24, 38)
        shares = (32, 45, 23) if count == 4 else (27, 55, 18)
        left, bottom, key = bottom.columns(*shares)
        far_key, top, right = top.columns(*shares[::-1])
        title, chart = key.rows(22, 78)
        far_chart, far_title = far_key.rows(78, 22)
        places = _clockwise(count, bottom, left, top, right)
    else:
        side = {3: 27, 4: 26}.get(count, 23)
        left, centre, right = box.columns(side, 100 - 2 * side, side)
        far_title, left, chart = left.rows(17, 66, 17)
        far_chart, right, title = right.rows(17, 66, 17)
        top, middle, bottom = centre.rows(*((39, 22, 39) if count > 3 else (0, 42, 58)))
        places = _clockwise(count, bottom, left, top, right)
    return TableLayout(
        [region.part(place.inset(gap), turn) for place, turn in places],
        region.part(middle.inset(gap)),
        [region.part(chart.inset(2 * gap, gap)), region.part(far_chart.inset(2 * gap, gap), 180)],
        [region.part(title.inset(gap)), region.part(far_title.inset(gap), 180)],
    )


def _clockwise(count: int, bottom: Box, left: Box, top: Box, right: Box) -> list[tuple[Box, int]]:
    near = bottom.grid(*[2 if count > 4 else 1] * 2)[::-1]
    far = top.grid(*[2 if count > 5 else 1] * 2) if count > 3 else []
    return [*((b, 0) for b in near), (left, 90), *((b, 180) for b in far), (right, 270)]


def side_by_side(middle: Box) -> bool:
    """Whether the two sides' messages go beside each other there, rather than back to back."""
    return middle.w > 5 * middle.h

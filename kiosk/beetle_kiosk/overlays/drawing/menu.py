"""The organiser's menu: rows in columns, a page at a time."""

from typing import NamedTuple

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import caption, divider, leader
from beetle_kiosk.drawing.notice import tallest_notice
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, GOLD, INK, RED
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, PLAIN, STRONG, width
from beetle_kiosk.engine.actions import BACK
from beetle_kiosk.overlays.scenes import MenuPage, TextRow


class _MenuLayout(NamedTuple):
    """Where the rows that are in view go."""

    top: int
    rows: dict[int, Box]
    footer: Box
    number: str


def lay_out(scene: MenuPage, region: Region) -> None:
    # A notice takes only the title's room, so that the rows stay under the pointer.
    whole = Region.whole(region.look)
    page, lost, unit = _page(scene, whole), whole.box.h - region.box.h, region.unit
    region.put(region.box.cut_top(page.top - lost)[0], _title, scene.title, page.number, unit)
    for index, box in page.rows.items():
        _put_row(region, box.moved(0, -lost), scene.rows[index], index, index == scene.cursor)
    room = put_footer(region, page.footer.moved(0, -lost))
    if region.look.touch:
        room = _put_steering(region, room, scene, page)
    put_advice(region, room, scene.about, scene.prompt)


def put_footer(region: Region, box: Box) -> Box:
    """Put a band of felt, and return the room on it."""
    unit = region.unit
    region.put(box, _footer, unit, ground=region.felt)
    return box.cut_top(7 * unit)[1].inset(10 * unit, 2 * unit)


def put_advice(region: Region, box: Box, about: str, prompt: str) -> None:
    (upper, lower), unit, ground = box.rows(58, 42), region.unit, region.felt
    ink, second = region.medium.on_felt, region.medium.gilt
    region.put(upper, caption, about, STRONG, 18 * unit, ink, "centre", ground=ground)
    region.put(lower, caption, prompt, PLAIN, 15 * unit, second, "centre", ground=ground)


def _put_row(region: Region, box: Box, row: TextRow, index: int, chosen: bool) -> None:
    choose, *others = (each.name for each in row.actions(index))
    if region.look.touch and row.turns:
        side = max(region.finger, box.h)
        arrows, box = box.cut_right(2 * side)
        for cell, action, label in zip(
            arrows.columns(1, 1), (others[0], choose), "←→", strict=True
        ):
            put_button(region, cell, action, label)
    region.target(box, choose)
    region.put(box, _row, row, chosen, region.unit)


def _put_steering(region: Region, box: Box, scene: MenuPage, page: _MenuLayout) -> Box:
    """Back, and the other pages. Returns the room between them."""
    side, ground = max(region.finger, round(44 * region.unit)), region.felt
    back, box = box.cut_left(side * 1.5)
    put_button(region, back.middle(back.w, side), BACK.name, BACK.label, ground)
    if page.number:
        arrows, box = box.cut_right(2 * side)
        beyond = (min(page.rows) - 1, max(page.rows) + 1)
        for cell, row, label in zip(
            arrows.middle(arrows.w, side).columns(1, 1), beyond, "←→", strict=True
        ):
            row %= len(scene.rows)
            put_button(region, cell, scene.rows[row].actions(row)[-1].name, label, ground)
    return box.inset(4 * region.unit, 0)


def _page(scene: MenuPage, region: Region) -> _MenuLayout:
    unit, count = region.unit, max(1, len(scene.rows))
    title, rest = region.box.cut_top(tallest_notice(region))
    footer, rest = rest.cut_bottom(
        max(54, 80 * unit, region.finger * region.look.touch + 12 * unit)
    )
    room = rest.inset(12 * unit, 4 * unit)
    fitting = max(1, int(room.h / max(region.finger if region.look.touch else 19, 29 * unit)))
    columns = 2 if count > fitting and room.w >= max(560, 660 * unit) else 1
    pages = -(-count // (fitting * columns))
    down = -(-count // (pages * columns))
    page = scene.cursor // (down * columns)
    room = room.middle(
        600 * unit * columns, max(46 * unit, region.finger * region.look.touch) * down
    )
    gutter = 6 * unit * (columns - 1)
    cells = [
        cell for each in room.grid(columns, columns) for cell in each.inset(gutter, 0).grid(down, 1)
    ]
    rows = dict(zip(range(page * down * columns, len(scene.rows)), cells, strict=False))
    return _MenuLayout(title.h, rows, footer, f"Page {page + 1} of {pages}" if pages > 1 else "")


def _title(canvas: Canvas, title: str, number: str, unit: float) -> None:
    rule, room = canvas.box.inset(14 * unit, 0).cut_bottom(12 * unit)
    if room.h >= 12:
        side = room.w * 0.22
        canvas.text(room.inset(side, 0), title, DISPLAY, min(32 * unit, room.h * 0.8), RED)
        canvas.text(room.cut_right(side)[0], number, PLAIN, 16 * unit, FADED, "right")
        divider(canvas, rule, unit)


def _row(canvas: Canvas, row: TextRow, chosen: bool, unit: float) -> None:
    box, size = canvas.box, min(canvas.box.h * 0.68, 21 * unit)
    if chosen:
        canvas.plate(box, BLUE, 6 * unit)
    ink = CARD if chosen else INK if row.value else BLUE
    pointer, room = box.inset(size * 0.4, 1).cut_left(size * 0.8)
    if chosen:
        x, y = pointer.x, box.centre[1]
        canvas.shape([(x, y - size * 0.3), (x + size * 0.5, y), (x, y + size * 0.3)], ink)
    value, lines = row.value, 2 if room.h >= size * 2.3 else 1
    fitting = lines * int((room.w - width(row.label, STRONG, size)) / (size * 0.45))
    if len(value) > fitting > 1:
        value = f"{value[: fitting - 1]}…"
    leader(canvas, room, row.label, value, HEADING if size >= 16 else STRONG, size, ink)


def _footer(canvas: Canvas, unit: float) -> None:
    canvas.fill(canvas.box.cut_top(max(2, 2.5 * unit))[0], GOLD)
    canvas.fill(canvas.box.cut_top(max(1, unit))[0].moved(0, max(3, 4.5 * unit)), GOLD)

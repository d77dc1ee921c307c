"""The class's pooled tallies: a bar for each face, over the band that luck allows, or a list."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import button_face
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.die import numerals, small_die
from beetle_kiosk.drawing.graph_layers import draw_block
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, GOLD, GREEN, RED, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, ITALIC, PLAIN
from beetle_kiosk.game.words import counted
from beetle_kiosk.modes.classroom.scenes import SHEETS_SHOWN, Faces, Sheet


def draw_faces(canvas: Canvas, body: Faces, unit: float) -> None:
    count = len(body.counts)
    note, box = canvas.box.cut_top(max(12, 19 * unit))
    side = min(34 * unit, box.w / count * 0.9)
    sheet, box = box.cut_bottom(30 * unit)
    dice, box = box.cut_bottom(side + 6 * unit)
    labels, plot = box.cut_top(22 * unit)
    top = max(*body.counts, body.luck[1] if body.luck else 1)
    low, high = (round(plot.bottom - plot.h * each / top) for each in body.luck or (0, 0))
    band = Box(plot.x, high, plot.w, low - high)
    if body.luck:
        canvas.fill(band, mix(canvas.ground, GREEN, 0.16))
        canvas.border(band, GREEN, unit * 0.7)
        canvas.text(note, body.key, ITALIC, 15 * unit, GREEN)
    cells = zip(*(row.grid(count, count) for row in (plot, dice, sheet)), strict=True)
    for index, (column, die, typed) in enumerate(cells):
        total = body.counts[index]
        bar = column.inset(column.w * 0.22, 0).cut_bottom(column.h * total / top)[0]
        draw_block(canvas, bar)
        label = Box(column.x, min(bar.y, band.y) - labels.h, column.w, labels.h)
        canvas.text(label, f"{total:,}", HEADING, 19 * unit)
        small_die(
            canvas, die.middle(side, side), body.rules.faces[index], numerals(body.rules), None
        )
        _total(canvas, typed.middle(min(typed.w * 0.9, 60 * unit), typed.h), body, index, unit)
    canvas.fill(Box(plot.x, plot.bottom, plot.w, max(1, round(unit))), FADED)


def _total(canvas: Canvas, box: Box, body: Faces, index: int, unit: float) -> None:
    """One box of the sheet that is being typed. The next is ringed."""
    following = index == len(body.tallying)
    canvas.panel(box, CARD, RED if following else GOLD, (2.5 if following else 1) * unit, 5 * unit)
    if index < len(body.tallying):
        canvas.text(box.inset(2 * unit), str(body.tallying[index]), HEADING, 19 * unit, BLUE)


def put_sheets(sheets: tuple[Sheet, ...], region: Region, box: Box) -> None:
    """Put the list of sheets. Each keeps its place, so that a tap never hits another."""
    columns = max((2, 3, 4, 6), key=lambda n: min(box.w / n / 2.2, box.h * n / SHEETS_SHOWN))
    for cell, sheet in zip(box.grid(SHEETS_SHOWN, columns), sheets, strict=False):
        region.put(cell, _sheet, sheet, region.unit)
        region.target(cell, sheet.action)


def _sheet(canvas: Canvas, sheet: Sheet, unit: float) -> None:
    name, totals = button_face(canvas, unit, CARD if sheet.counted else canvas.ground).rows(40, 60)
    about = counted(sum(sheet.totals), "roll") if sheet.counted else "taken out"
    canvas.text(
        name, f"Sheet {sheet.number}: {about}", PLAIN, 16 * unit, None if sheet.counted else RED
    )
    numbers, ink = ", ".join(map(str, sheet.totals)), BLUE if sheet.counted else FADED
    inked = canvas.text(totals, numbers, HEADING, 22 * unit, ink, lines=1 + len(sheet.totals) // 12)
    if not sheet.counted:
        canvas.fill(inked.middle(inked.w, max(1, 2 * unit)), RED)

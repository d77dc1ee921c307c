"""A framed message, and the test card."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import divider, frame, inside_frame, leader, ribbon
from beetle_kiosk.drawing.die import small_die
from beetle_kiosk.drawing.palette import CARD, GOLD, GREEN, INK, RED, SEATS, WHITE, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, PLAIN, STRONG
from beetle_kiosk.engine.actions import BACK, BIG
from beetle_kiosk.overlays.scenes import MessageCard, PressCard, ScreenTest


def lay_out_card(scene: MessageCard, region: Region) -> None:
    region.put(region.box, _card, scene, region.unit)
    region.target(region.box, BIG if isinstance(scene, PressCard) else BACK.name)


def lay_out_test(scene: ScreenTest, region: Region) -> None:
    region.put(region.box, _test_card, scene, region.look.size, region.unit)
    *_, buttons, prompt = _rows(region.box, region.unit)
    region.target(buttons, BIG)
    region.target(prompt, BACK.name)


def _rows(box: Box, unit: float) -> list[Box]:
    return box.inset(16 * unit).rows(14, 17, 15, 42, 12)


def _card(canvas: Canvas, scene: MessageCard, unit: float) -> None:
    frame(canvas, unit)
    box = inside_frame(canvas.box, unit).inset(14 * unit, 4 * unit)
    columns = 2 if len(scene.rows) > 7 and box.w > box.h else 1
    down = -(-len(scene.rows) // columns)
    message = (50 + min(110, len(scene.message) * 0.9)) * bool(scene.message)
    shares = 84, 26, message, 38 * down, 16, 56 * bool(scene.prompt)
    box = box.middle(box.w, sum(shares) * unit * 1.1)
    title, rule, words, rows, _, prompt = box.rows(*shares)
    canvas.text(title, scene.title, DISPLAY, 58 * unit, RED, lines=2)
    divider(canvas, rule.middle(420 * unit, rule.h), unit)
    canvas.text(
        words, scene.message, HEADING if len(scene.message) < 60 else PLAIN, 28 * unit, lines=8
    )
    if scene.rows:
        lists = rows.middle(520 * unit * columns, rows.h).grid(columns, columns)
        cells = [cell for each in lists for cell in each.inset(8 * unit, 0).grid(down, 1)]
        for cell, row in zip(cells, scene.rows, strict=False):
            leader(canvas, cell, row.label, row.value, HEADING, min(cell.h * 0.7, 26 * unit), INK)
    if scene.prompt:
        ribbon(
            canvas, prompt.middle(600 * unit, 56 * unit), GREEN, scene.prompt, 24 * unit, lines=2
        )


def _test_card(canvas: Canvas, scene: ScreenTest, size: tuple[int, int], unit: float) -> None:
    """The test card, inked to its outermost pixels so that a cropped or shifted picture shows."""
    canvas.border(canvas.box, INK, 1)
    canvas.border(canvas.box.inset(4 * unit), INK, 3 * unit)
    box = canvas.box
    title, bars, faces, buttons, prompt = _rows(box, unit)
    canvas.text(title, f"{scene.title}, {size[0]} × {size[1]}", DISPLAY, 38 * unit, RED)
    _bars(canvas, bars.inset(0, 2 * unit))
    for face, cell in enumerate(faces.middle(faces.h * 8, faces.h).grid(6, 6), 1):
        small_die(canvas, cell.inset(5 * unit), face, False, None)
    count = max(1, len(scene.buttons))
    cells = buttons.grid(count, min(count, 2 if count < 5 or box.w < box.h else 3))
    for cell, (name, works) in zip(cells, scene.buttons, strict=False):
        _button(canvas, cell.inset(3 * unit).middle(cell.w, 70 * unit), name, works, unit)
    canvas.text(prompt, scene.prompt, PLAIN, 21 * unit, lines=2)


def _bars(canvas: Canvas, box: Box) -> None:
    """Colours and greys or, in 1 bit, ever finer stripes both ways."""
    for index, cell in enumerate(box.columns(*[1] * 8)):
        upper, lower = cell.rows(1, 1)
        if canvas.medium.colour:
            canvas.fill(upper, (*SEATS, GOLD, GREEN)[index])
            canvas.fill(lower, mix((0, 0, 0), WHITE, index / 7))
        elif index in (0, 7):
            canvas.fill(upper if index else lower, INK)
        else:
            line = 7 - index
            for x in range(upper.x, upper.right - line, 2 * line):
                canvas.fill(Box(x, upper.y, line, upper.h), INK)
            for y in range(lower.y + line, lower.bottom - line, 2 * line):
                canvas.fill(Box(lower.x, y, lower.w, line), INK)
    canvas.border(box, INK, 1)


def _button(canvas: Canvas, box: Box, name: str, works: bool, unit: float) -> None:
    canvas.panel(box, CARD, GREEN if works else INK, (3 if works else 1) * unit, 8 * unit)
    inner = box.inset(7 * unit, 4 * unit)
    mark, words = inner.cut_left(min(inner.h, inner.w / 4))
    side = min(mark.size) * 0.85
    mark = mark.middle(side, side)
    canvas.panel(mark, GREEN if works else CARD, GREEN if works else INK, unit, side / 2)
    if works:
        tick = ((20, 52), (31, 41), (43, 54), (70, 26), (81, 37), (43, 76))
        canvas.shape([(mark.x + x * side / 100, mark.y + y * side / 100) for x, y in tick], CARD)
    upper, lower = words.cut_left(5 * unit)[1].rows(56, 44)
    canvas.text(upper, name, STRONG, 20 * unit, align="left")
    canvas.text(lower, ScreenTest.verdict(works), PLAIN, 15 * unit, GREEN if works else INK, "left")

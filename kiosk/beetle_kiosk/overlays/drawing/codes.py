"""One or two QR codes, each with what it holds in letters."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.codes import qr_code
from beetle_kiosk.drawing.decorations import frame, inside_frame, ribbon
from beetle_kiosk.drawing.palette import CLOTH, GREEN, RED
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, PLAIN, STRONG
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.overlays.scenes import Code, Codes


def lay_out(scene: Codes, region: Region) -> None:
    region.put(region.box, _page, scene, region.unit)
    region.target(region.box, BIG)


def _rows(box: Box, scene: Codes, unit: float) -> tuple[Box, Box, Box, Box]:
    title, rest = inside_frame(box, unit).cut_top(44 * unit)
    prompt, rest = rest.cut_bottom(38 * unit * bool(scene.prompt))
    message, rest = rest.cut_bottom((46 if box.w > box.h else 68) * unit * bool(scene.message))
    return title, rest, message, prompt


def _page(canvas: Canvas, scene: Codes, unit: float) -> None:
    frame(canvas, unit)
    title, codes, message, prompt = _rows(canvas.box, scene, unit)
    canvas.text(title, scene.title, DISPLAY, 36 * unit, RED)
    count = len(scene.codes)
    cells = codes.grid(count, count if canvas.box.w > canvas.box.h else 1)
    for cell, code in zip(cells, scene.codes, strict=True):
        _code(canvas, cell.inset(3 * unit), code, unit)
    canvas.text(message.inset(8 * unit, 0), scene.message, PLAIN, 18 * unit, lines=3)
    if scene.prompt:
        ribbon(canvas, prompt.middle(460 * unit, prompt.h), GREEN, scene.prompt, 20 * unit)


def _code(canvas: Canvas, box: Box, code: Code, unit: float) -> None:
    """Its words go beside it on a narrow screen that has two, so that it can be large enough."""
    if beside := box.w > 1.5 * box.h and box.w < 480 * unit:
        square, rest = box.cut_left(box.h)
        heading, letters = rest.middle(rest.w, 130 * unit).rows(1, 3)
    else:
        heading, rest = box.middle(box.w, box.w + 90 * unit).cut_top(28 * unit)
        letters, square = rest.cut_bottom(2 * max(15, 25 * unit))
    canvas.text(heading, code.heading, HEADING, 23 * unit, CLOTH)
    qr_code(canvas, square, code.text)
    for row, line in zip(letters.rows(*[1] * len(code.lines)), code.lines, strict=True):
        canvas.text(row, line, STRONG, 21 * unit, lines=1 + beside)

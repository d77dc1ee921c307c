"""A QR code on a screen."""

from PIL import Image

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import INK, WHITE


def qr_rows(text: str, border: int, error: str) -> list[list[int]]:
    """Each module, as 1 where it is dark. Phones read Wi-Fi names only as UTF-8."""
    import segno  # Most games never show a code.

    code = segno.make_qr(text, error=error, encoding="utf-8")
    return [list(row) for row in code.matrix_iter(border=border)]


def qr_code(canvas: Canvas, box: Box, text: str) -> None:
    """As large as fits in the middle of the box, with a whole number of pixels to each module."""
    rows = qr_rows(text, border=3, error="l")
    mask = Image.new("1", (len(rows), len(rows)))
    mask.putdata([255 * dark for row in rows for dark in row])
    side = max(1, min(box.size) // mask.width) * mask.width
    square = box.middle(side, side)
    canvas.fill(square, WHITE)
    canvas.stamp(mask.resize((side, side), Image.Resampling.NEAREST), square.x, square.y, INK)

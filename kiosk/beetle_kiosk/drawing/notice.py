"""A fault or a piece of news, on a band across the top that pushes the scene down."""

from beetle_kiosk.drawing.buttons import menu_button_side
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import BLUE, INK, PAPER
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, STRONG, width


def tallest_notice(region: Region) -> int:
    return round(max(50, 58 * region.unit) * (1.3 if region.box.h > region.box.w else 1))


def put_notice(region: Region, notice: str) -> Region:
    """Put a notice across the top, and return the rest of the region."""
    size = max(12, (18 if len(notice) < 80 else 15) * region.unit)
    indent = menu_button_side(region) * region.look.menu_button
    lines = 1 + int(width(notice, STRONG, size) * 1.05 / max(1, region.box.w - indent - 3 * size))
    band, rest = region.box.cut_top(min(tallest_notice(region), size * (1.2 * lines + 0.45) + 2))
    region.put(band, _notice, notice, size, indent, ground=BLUE if region.medium.colour else PAPER)
    return region.part(rest)


def _notice(canvas: Canvas, notice: str, size: float, indent: int) -> None:
    """Paint the band. In 1 bit it is ruled off: a black one would ghost, and look like a turn."""
    if not canvas.medium.colour:
        canvas.fill(canvas.box.cut_bottom(2)[0], INK)
    box = canvas.box.cut_left(indent)[1]
    sign, room = box.inset(size / 3, 1).cut_bottom(2)[1].cut_left(size * 1.6)
    disc = sign.middle(size * 1.2, size * 1.2)
    canvas.disc(disc, canvas.ink)
    canvas.text(disc, "i", DISPLAY, size * 0.85, canvas.ground)
    canvas.text(room.cut_left(size / 4)[1], notice, STRONG, size, align="left", lines=6)

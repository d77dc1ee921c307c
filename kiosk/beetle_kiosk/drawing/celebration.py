"""A win's sunburst and confetti. All go by formula, so any moment can be drawn."""

from math import cos, pi, sin

from PIL import Image, ImageChops, ImageDraw

from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, finish
from beetle_kiosk.drawing.decorations import lozenge, star, wash
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, SEATS
from beetle_kiosk.drawing.region import Region

CELEBRATION = 1.9
"""How many seconds it lasts."""

_FLAKES = 70
_TURNS = 8
_COLOURS = (GOLD, *SEATS, GOLD)


def throw_confetti(region: Region, progress: float) -> None:
    """Show confetti that bursts up from below, and has left the screen when progress reaches 1."""
    box, side = region.box, max(6, round(20 * region.unit))
    for flake in range(_FLAKES):
        # Multiples of irrational numbers scatter evenly.
        across, lift, delay = (flake * step % 1 for step in (0.618034, 0.414214, 0.732051))
        time = (progress - delay * 0.15) / (0.6 + 0.25 * lift)
        if 0 < time < 1:
            x = 0.5 + (across - 0.5) * (0.3 + 0.8 * time**0.5) + 0.01 * sin(time * 9 + flake)
            y = 1 - (0.45 + 0.6 * lift) * sin(pi * time**0.6)
            turn = int(time * 14 + flake) % _TURNS
            sprite = _flake(side, flake % len(_COLOURS), turn, region.medium)
            region.show(sprite, x * box.w, y * box.h)


@image_cache(len(_COLOURS) * _TURNS, 4)
def _flake(side: int, kind: int, turn: int, medium: Medium) -> Image.Image:
    canvas, half = Canvas((side, side), medium, None), side / 2
    if _COLOURS[kind] == GOLD:
        canvas.shape(star(half, half, half), GOLD)
    else:
        canvas.shape(lozenge(half, half, half * 0.45, half * 0.8), _COLOURS[kind])
    turned = canvas.image.rotate(turn * 180 / _TURNS, Image.Resampling.BILINEAR)
    return finish(turned, medium.smooth)


def sunburst(canvas: Canvas) -> None:
    box = canvas.box
    (x, y), rays = box.centre, 36 if canvas.medium.colour else 24 * max(2, min(box.size) // 90)
    mask = Image.new("L", box.size)
    pen = ImageDraw.Draw(mask)

    def towards(ray: float, share: float) -> tuple[float, float]:
        return x + x * share * sin(2 * pi * ray / rays), y - y * share * cos(2 * pi * ray / rays)

    if not canvas.medium.colour:
        for ray in range(rays):
            start, end = (0.66, 0.9) if ray % 2 else (0.5, 1)
            pen.line([towards(ray, start), towards(ray, end)], 255)
        canvas.stamp(mask, 0, 0, INK)
        return
    for ray in range(rays):
        pen.polygon([(x, y), towards(ray - 0.25, 1.1), towards(ray + 0.25, 1.1)], 255)
    wash(canvas, box, GOLD, 0.75)
    glow = Canvas(box.size, canvas.medium, None)
    wash(glow, box, CARD, 0.7)
    canvas.stamp(ImageChops.multiply(mask, glow.image.getchannel("A")), 0, 0, CARD)

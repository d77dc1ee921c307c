"""The bar under a window's picture: dark wood, with an arcade button and a few controls."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

HEIGHT = 88
INK, PAPER, GOLD = "#1f1a17", "#f7efdc", "#d9a32b"
Bounds = tuple[int, int, int, int]
Control = tuple[str, str, str]
"""A label, the action that a click chooses, and the text on its key cap ("" for no cap)."""

_RULES = 6  # The height of the double rule along the top.
_BUTTON = HEIGHT - _RULES
_PLATE = 44  # A control's height and its least width: room for a finger.
_GAP, _PAD = 14, 14
_FINE = 3  # Pillow does not smooth edges, so shapes are drawn this much too big, then shrunk.


class Bar:
    """The bar, laid out for one width. Positions count from the bar's own top left corner.

    `zoom` enlarges it, for a screen with small pixels.
    """

    def __init__(
        self, width: int, controls: Sequence[Control], font: Path | None, zoom: float = 1
    ) -> None:
        self.width, self.zoom = width, zoom
        rules, side, gap, tall = (round(each * zoom) for each in (_RULES, _BUTTON, _GAP, _PLATE))
        self._button = ((width - side) // 2, rules, (width - side) // 2 + side, rules + side)
        self._controls: list[tuple[Bounds, str]] = []
        self._wood = _wood(width, zoom)
        half = (len(controls) + 1) // 2
        for size, with_caps in ((16, True), (16, False), (12, False), (9, False)):
            plates = [
                _plate(name, cap if with_caps else "", font, round(size * zoom), tall)
                for name, _, cap in controls
            ]
            widths = [plate.width + gap for plate in plates]
            if max(sum(widths[:half]), sum(widths[half:])) <= self._button[0]:
                break
        y = rules + (side - tall) // 2
        for at, (plate, (_, action, _)) in enumerate(zip(plates, controls, strict=True)):
            x = gap + sum(widths[:at]) if at < half else width - sum(widths[at:])
            self._wood.paste(plate, (x, y), plate)
            self._controls.append(((x, y, x + plate.width, y + tall), action))

    def picture(self, *, lit: bool, down: bool) -> Image.Image:
        bar = self._wood.copy()
        cap = button(lit=lit, down=down, zoom=self.zoom)
        bar.paste(cap, self._button, cap)
        return bar

    def on_button(self, x: int, y: int) -> bool:
        return _inside(self._button, x, y)

    def action_at(self, x: int, y: int) -> str | None:
        return next((action for box, action in self._controls if _inside(box, x, y)), None)


def _inside(box: Bounds, x: int, y: int) -> bool:
    left, top, right, bottom = box
    return left <= x < right and top <= y < bottom


def _wood(width: int, zoom: float) -> Image.Image:
    def grain(across: int, down: int) -> Image.Image:
        noise = Image.frombytes("L", (across, down), random.Random(down).randbytes(across * down))
        return noise.resize((width, HEIGHT), Image.Resampling.BICUBIC)

    figure = Image.blend(grain(6, 14), grain(14, HEIGHT), 0.5)
    wood = ImageOps.colorize(figure, "#1c120d", "#40291a")
    draw = ImageDraw.Draw(wood)
    draw.rectangle((0, 0, width, _RULES - 1), INK)
    draw.rectangle((0, 1, width, 2), GOLD)
    draw.line((0, _RULES - 1, width, _RULES - 1), "#8a6820")
    return wood.resize((width, round(HEIGHT * zoom)), Image.Resampling.NEAREST)


@cache
def _plate(label: str, cap: str, font: Path | None, size: int, tall: int) -> Image.Image:
    """A control's picture: its label, and a small key cap if it has one."""
    points = size * _FINE
    face = ImageFont.truetype(font, points) if font else ImageFont.load_default(points)
    pad, middle = _PAD * points // 16, tall * _FINE // 2
    label_end = pad + face.getlength(label)
    cap_width = max(face.getlength(cap) + pad, 1.5 * points)
    needed = label_end + pad + (cap_width + pad / 4 if cap else 0)
    width = max(round(needed / _FINE), tall) * _FINE
    plate = Image.new("RGBA", (width, 2 * middle))
    draw = ImageDraw.Draw(plate)
    draw.rounded_rectangle((0, 0, width - 1, 2 * middle - 1), 6 * _FINE, INK, "#a37c25", _FINE)
    draw.text((pad + (width - needed) / 2, middle), label, PAPER, face, "lm")
    if cap:
        left, half = label_end + pad * 0.7, 0.75 * points
        draw.rounded_rectangle((left, middle - half, left + cap_width, middle + half), 9, "#4a3a28")
        draw.text((left + cap_width / 2, middle), cap, "#f0cf7e", face, "mm")
    return plate.reduce(_FINE)


@cache
def button(*, lit: bool, down: bool, zoom: float = 1) -> Image.Image:
    side = round(_BUTTON * zoom) * _FINE
    picture = Image.new("RGBA", (side, side))

    def disc(paint: str | Image.Image, radius: float, drop: float = 0, blur: float = 0) -> None:
        """Paint a disc. Radius, drop and blur are fractions of the picture's side."""
        layer = Image.new("RGBA", (side, side), paint) if isinstance(paint, str) else paint
        mask = Image.new("L", (side, side))
        ImageDraw.Draw(mask).circle((side / 2, side * (0.5 + drop)), side * radius, 255)
        layer.putalpha(mask.filter(ImageFilter.GaussianBlur(side * blur)))
        picture.alpha_composite(layer)

    def ramp(top: str, bottom: str) -> Image.Image:
        return ImageOps.colorize(Image.linear_gradient("L").resize((side, side)), top, bottom)

    def dome(centre: str, edge: str) -> Image.Image:
        shades = Image.radial_gradient("L").resize((side, side))
        return ImageOps.colorize(shades, centre, edge, whitepoint=135)

    disc("#ff7a3c" if lit else "#000000", 0.44, blur=0.03)
    disc(ramp("#f7dc8c", "#7a5614"), 0.425)
    disc(ramp("#6b4a10", "#e8c060"), 0.385)
    disc("#140a08", 0.36)
    radius, drop = (0.31, 0.02) if down else (0.335, -0.025)
    if not down:
        disc("#8c1a10" if lit else "#45100b", radius, 0.012)  # The side of the cap.
    shades = {
        (True, False): ("#ffb070", "#e0281a"),
        (True, True): ("#f58048", "#b81c10"),
        (False, False): ("#b5362a", "#741a13"),
        (False, True): ("#922a20", "#54120d"),
    }
    disc(dome(*shades[lit, down]), radius, drop)
    picture.alpha_composite(_gloss(side, radius, drop, 60 if down else 150))
    return picture.reduce(_FINE)


def _gloss(side: int, radius: float, drop: float, strength: int) -> Image.Image:
    across, top = side * radius * 0.68, side * (0.5 + drop - radius * 0.92)
    size = round(2 * across), round(side * radius * 0.85)
    fade = Image.linear_gradient("L").resize(size).point(lambda v: (255 - v) * strength // 255)
    oval = Image.new("L", size)
    ImageDraw.Draw(oval).ellipse((0, 0, *size), 255)
    alpha = Image.new("L", (side, side))
    alpha.paste(fade, (round(side / 2 - across), round(top)), oval)
    gloss = Image.new("RGBA", (side, side), "white")
    gloss.putalpha(alpha)
    return gloss

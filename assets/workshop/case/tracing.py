"""Turns the game's beetles and typeface into outlines that a cutter can follow."""

from functools import cache
from importlib.resources import files
from io import BytesIO

import numpy as np
import resvg_py
from PIL import Image, ImageFilter, ImageOps

from beetle_kiosk.drawing.fonts import font_file
from beetle_kiosk.media.pictures import on_white

from .shapes import Shape

_BLACK_AND_WHITE = ".tint{fill:#fff !important} .shade{fill:#000 !important}"
_NO_WINGS = "#wing-1,#wing-2{display:none}"
_PIXELS = 7
"""To a millimetre."""

Pixel = tuple[int, int]


@cache
def beetle(name: str, height: float, finest: float) -> Shape:
    """Its ink, about its middle. Lines much thinner than `finest` are left out."""
    markup = (files("beetle_assets") / "art" / "beetle" / f"{name}.svg").read_text("utf-8")
    style = _BLACK_AND_WHITE + _NO_WINGS
    png = resvg_py.svg_to_bytes(
        markup, height=round(height * _PIXELS), style_sheet=style, skip_system_fonts=True
    )
    return _traced(png, finest)


@cache
def words(text: str, size: float, finest: float) -> Shape:
    """A line of type, with the middle of its capitals at the origin."""
    em = size * _PIXELS
    wide, high = round(em * len(text)), round(em * 2)
    markup = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}">'
        # Small type, enlarged, is sturdier than large type.
        f'<text transform="translate({wide / 2} {em * 1.35}) scale({em / 12})" font-size="12" '
        f'font-family="Literata" font-weight="800" text-anchor="middle">{text}</text></svg>'
    )
    fonts = [font_file("literata")]
    return _traced(resvg_py.svg_to_bytes(markup, font_files=fonts, skip_system_fonts=True), finest)


def _traced(png: bytes, finest: float) -> Shape:
    drawn = ImageOps.expand(Image.open(BytesIO(png)).convert("RGBA"), 8)
    grey = on_white(drawn).convert("L")
    ink = 140.5 - np.asarray(grey.filter(ImageFilter.GaussianBlur(finest * _PIXELS / 2)), float)

    # Marching squares: an outline crosses between an inked pixel and its bare neighbour.
    dark = ink > 0
    count = dark[:-1, :-1] * 1 + dark[1:, :-1] + dark[:-1, 1:] + dark[1:, 1:]
    onward: dict[tuple[Pixel, Pixel], tuple[Pixel, Pixel]] = {}
    for y, x in np.argwhere(count % 4).tolist():
        corners = [(y, x), (y, x + 1), (y + 1, x + 1), (y + 1, x), (y, x)]
        sides = [(corners[n], corners[n + 1]) for n in range(4)]
        leaving = [(a, b) for a, b in sides if dark[a] and not dark[b]]
        entering = [(b, a) for a, b in sides if dark[b] and not dark[a]]
        onward.update(zip(leaving, entering, strict=True))

    rings = []
    while onward:
        crossing, ring = next(iter(onward)), []
        while crossing in onward:
            ring.append(crossing)
            crossing = onward.pop(crossing)
        inked, bare = np.array(ring).transpose(1, 0, 2)
        share = ink[*inked.T] / (ink[*inked.T] - ink[*bare.T])
        y, x = (inked + (bare - inked) * share[:, None] + 0.5).T
        if max(np.ptp(x), np.ptp(y)) > 2 * finest * _PIXELS:
            rings.append(np.column_stack([x - drawn.width / 2, drawn.height / 2 - y]) / _PIXELS)
    return Shape.even_odd(rings).simplify(finest / 4)

"""Strengthen a piece of a user's drawing that would look weaker won than it does as an outline."""

from typing import cast

from PIL import Image, ImageChops, ImageFilter, ImageStat

from beetle_kiosk.creatures.sprite import above, amount, grown, outline_width
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import INK, Colour, mix
from beetle_kiosk.media.pictures import on_white

_STRONG = 1.5
"""How many times an outline's ink a won piece must have."""
_WASH = 115


def is_line_drawing(ink: Image.Image, scale: float) -> bool:
    """Whether it is nearly all strokes, too thin to have an outline drawn round them."""
    shape = _shape(ink)
    return amount(_solid(shape, scale)) < 0.25 * amount(shape)


def strokes(ink: Image.Image, smooth: bool) -> Image.Image:
    """A mask of the lines at full strength."""
    if not smooth:
        return _shape(ink)
    alpha = ink.getchannel("A")
    most = max(1, cast(int, alpha.getextrema()[1]))
    return alpha.point([min(255, level * 255 // most) for level in range(256)])


def _shape(ink: Image.Image) -> Image.Image:
    """Every pixel that the piece touches, however lightly it was drawn."""
    alpha = ink.getchannel("A")
    return above(alpha, cast(int, alpha.getextrema()[1]) // 4)


def inside(lines: Image.Image, scale: float) -> Image.Image:
    """The strokes and all that they surround, allowing for small gaps."""
    return enclosed(grown(grown(above(lines, 63), 0.6, False), max(0.8, scale), False))


def strengthened(
    ink: Image.Image, lines: bool, scale: float, tint: Colour, medium: Medium
) -> Image.Image:
    """A faint piece gets bold lines, and the seat's colour or a hatching where it was unfilled."""
    shape, line = _shape(ink), outline_width(scale, medium.smooth)
    outline = ImageChops.subtract(grown(shape, line, False), shape)
    flat = on_white(ink)
    darkness = ImageChops.invert(_darkest_channel(flat))
    if not lines and amount(darkness) >= _STRONG * amount(outline):
        return ink
    # Two steps, since one wide blur would wash a hairline away.
    reach = max(0.8, line * (1.5 if medium.colour and not lines else 0.8))
    bold = grown(grown(shape, max(0.6, line * 0.3), False), reach, medium.smooth)
    made = Image.new("RGBA", ink.size)
    wash = enclosed(above(bold, 127))
    if medium.colour:
        made.paste((*tint, _WASH), mask=wash)
    else:
        made.paste((0, 0, 0, 255), mask=ImageChops.darker(wash, _hatching(ink.size, scale)))
    rim = Image.new("RGBA", ink.size, _dark(flat, shape) if medium.colour else (0, 0, 0))
    rim.putalpha(bold)
    made.alpha_composite(rim)
    if medium.colour or not lines:
        filled = ink.copy()
        filled.putalpha(ImageChops.darker(ink.getchannel("A"), _solid(shape, scale)))
        made.alpha_composite(filled)
    return made


def _solid(shape: Image.Image, scale: float) -> Image.Image:
    """The shape without its thin strokes."""
    blur = ImageFilter.BoxBlur(max(1, round(scale * 1.8)))
    return above(above(shape.filter(blur), 250).filter(blur), 0)


def enclosed(lines: Image.Image) -> Image.Image:
    """The lines and all that they surround. Pillow's own flood fill is too slow for this."""
    framed = lines.crop((-1, -1, lines.width + 1, lines.height + 1))
    pixels, across = bytearray(framed.tobytes()), framed.width
    seeds = [0]
    while seeds:
        if pixels[at := seeds.pop()]:
            continue
        row = at - at % across
        start = max(row, pixels.rfind(255, row, at) + 1)
        end = found if (found := pixels.find(255, at, row + across)) >= 0 else row + across
        pixels[start:end] = b"\1" * (end - start)  # Outside.
        for step in (-across, across) if row else (across,):
            at = start + step
            while at >= 0 and (at := pixels.find(0, at, end + step)) >= 0:
                seeds.append(at)
                at = pixels.find(255, at, end + step)
    filled = Image.frombytes("L", framed.size, pixels).point([255, 0] + [255] * 254)
    return filled.crop((1, 1, across - 1, framed.height - 1))


def _hatching(size: tuple[int, int], scale: float) -> Image.Image:
    line = max(1, round(scale * 1.5))
    step = 4 * line
    stripes = (b"\xff" * line + bytes(step - line)) * (size[0] // step + 2)
    rows = (stripes[y % step :][: size[0]] for y in range(size[1]))
    return Image.frombytes("L", size, b"".join(rows))


def _dark(flat: Image.Image, shape: Image.Image) -> Colour:
    """The piece's own colour, made dark enough for a line."""
    if not shape.getbbox():
        return INK
    red, green, blue = (round(each) for each in ImageStat.Stat(flat, shape).mean)
    grey = min(red, green, blue)
    return mix(INK, (red - grey, green - grey, blue - grey), 0.7)


def _darkest_channel(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    return ImageChops.darker(red, ImageChops.darker(green, blue))

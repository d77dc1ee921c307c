"""The mark on the newest piece: short strokes that shine out from it, and cover no ink."""

from collections.abc import Callable, Collection, Iterator, Mapping
from math import dist, hypot

from PIL import Image, ImageChops, ImageFilter

from beetle_kiosk.creatures.sprite import Sprite, above, along, grown
from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.palette import RED

Ray = tuple[complex, complex]
"""Its inner and outer ends."""
_Line = tuple[Point, Point]
_Levels = Callable[[float, float], int]

_ENOUGH = 3
_NEAR, _FAR = 2, 6
"""How many lengths away a ray may start, to get clear of whatever surrounds its piece."""


def find_rays(
    sprites: Mapping[str, Sprite], size: Size, wanted: Collection[str]
) -> dict[str, list[Ray]]:
    """Those pieces' rays. Large creatures are measured on a smaller copy, which is quicker."""
    scale = next(iter(sprites.values())).scale
    shrink = max(1, int(scale * 1.3))
    length = max(6, 14 * scale / shrink)
    creature, starts = Image.new("RGBA", (size[0] // shrink, size[1] // shrink)), {}
    for piece, sprite in sprites.items():
        ink, corner = sprite.ink.reduce(shrink), (sprite.box.x // shrink, sprite.box.y // shrink)
        creature.alpha_composite(ink, corner)
        if piece in wanted:
            starts[piece] = list(_outwards(ink.getchannel("A"), corner, length))
    shape = creature.getchannel("A")
    dark = ImageChops.subtract(shape, above(creature.convert("L"), 128))
    covered, inked = (
        _levels(grown(each, max(1, length / 8), False), 255) for each in (shape, dark)
    )

    def best(piece: str) -> list[Ray]:
        """A piece's rays: outside the creature if that is near, or else on its blank parts."""
        for taken, furthest in ((covered, _NEAR), (inked, 1), (covered, _FAR)):
            if len(rays := _clear_of(taken, starts[piece], length, furthest)) >= _ENOUGH:
                break
        return [(complex(*start) * shrink, complex(*end) * shrink) for start, end in rays]

    return {piece: best(piece) for piece in starts}


def draw_rays(canvas: Canvas, rays: list[Ray]) -> None:
    """Draw the rays as wedges, as a graver cuts them."""
    for start, end in rays:
        aside = (end - start) * 1j * max(0.14, 1.5 / abs(end - start))
        canvas.shape([(each.real, each.imag) for each in (start, end + aside, end - aside)], RED)


def _outwards(shape: Image.Image, corner: Point, length: float) -> Iterator[_Line]:
    """Evenly spaced points just outside a piece, each with the way that leads from it."""
    near = grown(shape, length / 5, False)
    edge = ImageChops.subtract(near, above(near.filter(ImageFilter.BoxBlur(1)), 200))
    hill = _levels(shape.filter(ImageFilter.GaussianBlur(length / 2)), 0)
    for x, y in along(edge, round(length * 0.45)):
        across = hill(x - 2, y) - hill(x + 2, y)
        down = hill(x, y - 2) - hill(x, y + 2)
        if slope := hypot(across, down):
            yield (corner[0] + x, corner[1] + y), (across / slope, down / slope)


def _clear_of(taken: _Levels, starts: list[_Line], length: float, furthest: int) -> list[_Line]:
    """The rays that touch nothing. Those of an eye move out until they are clear of the head."""
    rays: dict[Point, _Line] = {}
    for away in (length * step / 3 for step in range(3 * furthest)):
        for (x, y), (across, down) in starts:
            reaches = (away + length * step / 4 for step in range(5))
            line = [(x + across * far, y + down * far) for far in reaches]
            if (x, y) in rays or any(taken(*point) for point in line):
                continue
            if all(dist(line[2], end) > length * 0.75 for ray in rays.values() for end in ray):
                rays[x, y] = line[0], line[-1]
        if len(rays) >= _ENOUGH:
            break
    return list(rays.values())


def _levels(image: Image.Image, outside: int) -> _Levels:
    """A mask's level at any point. `getpixel` takes five times as long."""
    pixels, (wide, high) = image.tobytes(), image.size
    return lambda x, y: (
        pixels[int(y) * wide + int(x)] if 0 <= x < wide and 0 <= y < high else outside
    )

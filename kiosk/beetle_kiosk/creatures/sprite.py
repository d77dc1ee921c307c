"""One piece of a creature at one size: inked, outlined, dotted or glowing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, hypot

from PIL import Image, ImageChops, ImageFilter, ImageStat

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import Deflated, deflated, pooled
from beetle_kiosk.drawing.canvas import Canvas, finish
from beetle_kiosk.drawing.medium import E_PAPER, Medium
from beetle_kiosk.drawing.palette import CARD, FADED, GOLD, INK, SUNLIGHT, WHITE, mix
from beetle_kiosk.media.pictures import on_white

SOLID = 118
"""In 1 bit, a woodcut covers the pixels that are more opaque than this."""
_GLOW = 6.5
_NEIGHBOURS = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0))
_BROKEN = 0.2
"""A small, pale piece may lose this share of its outline in 1 bit, before it is given a new one."""
_Maker = Callable[["Sprite"], Image.Image]


def margin(scale: float) -> int:
    """The clear edge that a sprite needs for its outline and its glow."""
    return ceil(2 * _GLOW * scale) + 3


def outline_width(scale: float, smooth: bool) -> float:
    if smooth:
        return max(0.9, scale * 1.25)
    return 1 if scale < 0.68 else max(1.7, scale * 1.3)


@dataclass(frozen=True, eq=False)
class Sprite:
    """The images of one piece, and where they go."""

    ink: Image.Image
    """Its picture in RGBA. It may be `Deflated`."""
    box: Box
    slot: tuple[float, float]
    """Where its number goes."""
    scale: float
    """Pixels to a three-hundredth of the creature's height."""
    medium: Medium
    lines: Image.Image | None = None
    """The strokes of a piece that was drawn unfilled. They are its outline, and hide nothing."""
    original: "Sprite | None" = None
    """The sprite that this is a moved copy of, whose images it shares."""
    marks: "Sprite | None" = None
    """What a player drew within the piece, if that is kept apart from its `ink`."""
    _made: dict[_Maker, Image.Image] = field(default_factory=dict, init=False)

    def moved(self, x: int, y: int, marks: "Sprite | None" = None) -> "Sprite":
        box, slot = self.box.moved(x, y), (self.slot[0] + x, self.slot[1] + y)
        marks = marks and marks.moved(x, y)
        return Sprite(self.ink, box, slot, self.scale, self.medium, self.lines, self, marks)

    @property
    def layers(self) -> "tuple[Sprite, ...]":
        return (self, self.marks) if self.marks else (self,)

    @property
    def outline(self) -> Image.Image:
        return self._cached(Sprite._outline)

    @property
    def dotted(self) -> Image.Image:
        return self._cached(Sprite._dotted)

    @property
    def glow(self) -> Image.Image:
        """Gold light, to go behind the newest piece. It is only for colour."""
        return self._cached(Sprite._glow)

    def _outline(self) -> Image.Image:
        shape, line = self.shape, outline_width(self.scale, self.medium.smooth)
        canvas = Canvas(shape.size, self.medium, None)
        if self.lines:
            canvas.stamp(shape, 0, 0, INK)
        else:
            canvas.stamp(grown(shape, line, self.medium.smooth), 0, 0, INK)
            canvas.stamp(shape, 0, 0, WHITE)
        return canvas.image

    def _dotted(self) -> Image.Image:
        shape, dot = self.shape, max(1 + self.medium.smooth, round(self.scale * 1.45))
        canvas = Canvas(shape.size, self.medium, None)
        if not self.lines:
            canvas.stamp(shape, 0, 0, CARD)
        solid = above(shape, 40) if self.lines else finish(shape, False)
        edge = solid if self.lines else ImageChops.subtract(grown(solid, 1, False), solid)
        canvas.dots(along(edge, round(dot * (2.2 if self.medium.smooth else 3.5))), dot, FADED)
        return canvas.image

    def _glow(self) -> Image.Image:
        shape, reach = self.ink.getchannel("A"), max(2.5, _GLOW * self.scale)
        canvas = Canvas(shape.size, self.medium, None)
        soft = shape.filter(ImageFilter.GaussianBlur(reach * 0.8))
        canvas.stamp(soft.point([min(255, v * 5) for v in range(256)]), 0, 0, SUNLIGHT)
        canvas.stamp(grown(shape, reach / 4, self.medium.smooth), 0, 0, mix(WHITE, GOLD, 0.15))
        return canvas.image

    @property
    def shape(self) -> Image.Image:
        return self.lines or self.ink.getchannel("A")

    def _cached(self, make: _Maker) -> Image.Image:
        """The image that `make` gives, cached. Colour ones are large, so they go in the pool."""
        if self.original:
            return self.original._cached(make)
        if self.medium.colour:
            return _pooled(make, self)
        if make not in self._made:
            self._made[make] = compact(make(self), self.medium)
        return self._made[make]


@pooled
def _pooled(make: _Maker, sprite: Sprite) -> Image.Image:
    return make(sprite)


def compact(image: Image.Image, medium: Medium) -> Image.Image:
    """The image as it is best kept. In 1 bit it deflates to next to nothing."""
    return Deflated(image) if medium == E_PAPER else deflated(image)


def two_tone(image: Image.Image, any_colours: bool) -> Image.Image:
    """The image in black and white. With `any_colours`, a line goes wherever two colours meet."""
    alpha, flat = image.getchannel("A"), on_white(image)
    if any_colours:
        alpha = above(alpha, 40)
        paper = ImageChops.subtract(above(flat.convert("L"), 70), _edges(flat))
        paper = ImageChops.darker(paper, above(alpha.filter(ImageFilter.BoxBlur(1)), 250))
    else:
        paper, alpha = above(flat.convert("L"), 136), above(alpha, SOLID)
        rim = ImageChops.subtract(alpha, above(alpha.filter(_NEIGHBOURS), 250))
        if ImageChops.darker(rim, paper).histogram()[255] > _BROKEN * rim.histogram()[255]:
            paper = ImageChops.subtract(paper, rim)
    return Image.merge("RGBA", (paper, paper, paper, alpha))


def _edges(flat: Image.Image) -> Image.Image:
    """Pixels that are clearly darker than their surroundings, in any of red, green and blue."""
    around = flat.filter(ImageFilter.BoxBlur(1))
    red, green, blue = ImageChops.subtract(around, flat).split()
    darker = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return above(darker, 9)


def amount(mask: Image.Image) -> float:
    """The sum of a mask's levels: how much ink it stands for."""
    return ImageStat.Stat(mask).sum[0]


def above(image: Image.Image, level: int) -> Image.Image:
    return image.point([0] * (level + 1) + [255] * (255 - level))


def grown(shape: Image.Image, reach: float, smooth: bool) -> Image.Image:
    """The shape made that much wider all round."""
    # A blur falls to a sixth at one radius from an edge, and is much quicker than dilating.
    blurred = shape.filter(ImageFilter.GaussianBlur(reach))
    if not smooth:
        return above(blurred, 34)
    return blurred.point([max(0, min(255, round(128 + (v - 42) * 4 * reach))) for v in range(256)])


def along(edge: Image.Image, step: int) -> Iterator[tuple[int, int]]:
    """Evenly spaced points on thin lines: hop a step along, and rub out what was passed."""
    edge = edge.crop((-step - 2, -step - 2, edge.width + step + 2, edge.height + step + 2))
    pixels, across = bytearray(edge.tobytes()), edge.width
    halves, beyond = _reach(step)
    spans = [(y * across - half, bytes(2 * half + 1)) for y, half in halves.items()]
    ring = [y * across + x for x, y in beyond]
    first = at = pixels.find(255)
    while at >= 0:
        yield at % across - step - 2, at // across - step - 2
        for start, blank in spans:
            pixels[at + start : at + start + len(blank)] = blank
        at = next((at + hop for hop in ring if pixels[at + hop]), -1)
        if at < 0:
            first = at = pixels.find(255, first)


@lru_cache(maxsize=16)
def _reach(step: int) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """Half the width of each row of a disc, and the points just beyond it, nearest first."""
    near = range(-step - 1, step + 2)
    points = sorted((hypot(x, y), x, y) for x in near for y in near)
    inside = [(x, y) for far, x, y in points if far < step - 0.2]
    beyond = [(x, y) for far, x, y in points[len(inside) :] if far < step + 1.5]
    return {y: abs(x) for x, y in inside}, beyond

"""A picture as a list of tiles, so that a new frame paints only what has changed.

A tile is a function that paints a canvas, and the values that it paints. The same function, values
and size are never painted twice running, so the values must be hashable and say all that is shown.

What moves is laid over the tiles with `show`. A layout that reads `age` is made again for every
frame. One that asks only `before`, and moves things with `animate`, serves many frames.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVarTuple

from PIL import Image

from beetle_hardware.protocols import InkArea
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import Deflated, image_cache, make_room, pooled
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import PAPER, Colour

Ts = TypeVarTuple("Ts")

_CLOCKWISE = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}


class Target(NamedTuple):
    """Where on the screen an action can be tapped."""

    action: str
    box: Box


def actions_at(targets: Sequence[Target], x: int, y: int) -> list[str]:
    """The actions whose targets are at that point, the topmost first."""
    return [each.action for each in reversed(targets) if each.box.overlaps(Box(x, y, 1, 1))]


class Tile(NamedTuple):
    """A rectangle of a picture, as all that is needed to paint it. It is its own cache key."""

    paint: Callable[..., object]
    values: tuple[Hashable, ...]
    size: Size
    medium: Medium
    ground: Colour
    turn: int = 0

    @property
    def image(self) -> Image.Image:
        return (_colour_tile if self.medium.colour else _plain_tile)(self)


class PlacedSprite(NamedTuple):
    """An image or a tile that lies over the tiles. Its boxes are on the screen."""

    source: Image.Image | Tile
    box: Box
    turn: int
    clip: Box | None = None
    opacity: float = 1

    def paste_on(self, image: Image.Image) -> None:
        whole = self.source.image if isinstance(self.source, Tile) else self.source
        sprite, box = _turned(whole, self.turn), self.clip or self.box
        if self.clip:
            sprite = sprite.crop(box.moved(-self.box.x, -self.box.y).corners)
        mask = sprite if sprite.mode == "RGBA" else None
        if self.opacity < 1:
            mask = sprite.convert("RGBA").getchannel("A").point(lambda v: round(v * self.opacity))
        image.paste(sprite, (box.x, box.y), mask)


class _Animation(NamedTuple):
    """A timed drawing function. If it held its region, the cycle would keep old images alive."""

    area: Box
    turn: int
    start: float
    seconds: float
    draw: Callable[["Region", float], object]


@dataclass
class LayoutTime:
    """The moment that a layout is for."""

    age: float | None
    holds_until: float = inf
    """The age from which the scene would be laid out differently."""


@dataclass(slots=True)
class Region:
    """Some or all of the screen, with its own idea of which way is up."""

    look: Look
    clock: LayoutTime
    area: Box
    """Where this region lies on the screen."""
    turn: int
    tiles: list[tuple[Tile, Box]] = field(default_factory=list)
    moving: list[PlacedSprite | _Animation] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    ink_areas: list[InkArea] = field(default_factory=list)
    box: Box = field(init=False)
    """All of it, the way up that it is read."""

    def __post_init__(self) -> None:
        _, _, across, down = self.area
        self.box = Box(0, 0, down, across) if self.turn % 180 else Box(0, 0, across, down)

    @classmethod
    def whole(cls, look: Look, age: float | None = None) -> "Region":
        if look.medium.colour:
            make_room(look.size)
        return cls(look, LayoutTime(age), Box(0, 0, *look.size), look.rotate)

    @property
    def age(self) -> float | None:
        """Seconds into the scene's animation, or None for the still."""
        if self.clock.age is not None:
            self.clock.holds_until = self.clock.age
        return self.clock.age

    @property
    def moves(self) -> bool:
        """Whether this is a moving frame. A still's layout can skip whatever it would `animate`.

        A browser's still may reuse the last moving layout, so to add anything, ask `before`.
        """
        return self.clock.age is not None

    def before(self, seconds: float) -> bool:
        """Whether the scene is moving, and is not yet that old."""
        if early := self.clock.age is not None and self.clock.age < seconds:
            self.clock.holds_until = min(self.clock.holds_until, seconds)
        return early

    @property
    def medium(self) -> Medium:
        return self.look.medium

    @property
    def felt(self) -> Colour:
        return self.medium.felt

    @property
    def finger(self) -> int:
        return self.look.finger

    @property
    def unit(self) -> float:
        return self.look.unit

    def part(self, box: Box, turn: int = 0) -> "Region":
        """That box as a region, turned clockwise: by 90 to be read from the left edge."""
        area, turn = self.on_screen(box), (self.turn + turn) % 360
        shared = self.tiles, self.moving, self.targets, self.ink_areas
        return Region(self.look, self.clock, area, turn, *shared)

    def put(
        self,
        box: Box,
        paint: Callable[[Canvas, *Ts], object],
        *values: *Ts,
        ground: Colour = PAPER,
    ) -> None:
        if box.w > 0 and box.h > 0:
            tile = Tile(paint, values, box[2:], self.look.medium, ground, self.turn)
            self.tiles.append((tile, self.on_screen(box)))

    def fill(self, box: Box, ground: Colour) -> None:
        self.put(box, _blank, ground=ground)

    def show(
        self,
        sprite: Image.Image | Tile,
        x: float,
        y: float,
        clip: Box | None = None,
        opacity: float = 1,
    ) -> None:
        """Lay something that moves over all the tiles. `clip` is the part to show, in its pixels.

        Give a tile or a cached image: a browser is sent each new image whole.
        """
        box = Box(round(x), round(y), *sprite.size)
        part = clip and self.on_screen(clip.moved(box.x, box.y))
        self.moving.append(PlacedSprite(sprite, self.on_screen(box), self.turn, part, opacity))

    def animate(
        self, start: float, seconds: float, draw: Callable[["Region", float], object]
    ) -> None:
        """Call `draw` for that time, with this region and the progress to 1. It may only `show`."""
        self.moving.append(_Animation(self.area, self.turn, start, seconds, draw))

    def overlays(self, age: float | None) -> list[PlacedSprite]:
        """All that lies over the tiles, at an age for which this layout holds."""
        found = []
        for each in self.moving:
            if isinstance(each, PlacedSprite):
                found.append(each)
            elif age is not None and each.start <= age < each.start + each.seconds:
                region = Region(self.look, LayoutTime(age), each.area, each.turn)
                each.draw(region, (age - each.start) / each.seconds)
                found += region.overlays(age)
        return found

    def target(self, box: Box, action: str, room: Box | None = None) -> None:
        """Let a tap on that box choose the action, whenever it can be chosen.

        It grows to the size of a finger, within this region. A button that has neighbours gives
        the `room` that is its own, which it never leaves, and which gives way to the menu's corner.
        """
        least = self.finger * self.look.touch
        area = self.area if room is None else self.on_screen(self.clear_of_menu(room))
        self.targets.append(Target(action, _grown(self.on_screen(box), least, least, area)))

    def ink_area(
        self, square: Box, room: Box, name: str, label: str, colour: Colour, pen: float
    ) -> None:
        """Let a pointer draw on the part of the square that is in the room. No tap there acts."""
        box = self.on_screen(self.clear_of_menu(room.middle(square.w, square.h)))
        origin, across = self.on_screen(Box(square.x, square.y, 0, 0)), 1j ** (self.turn // 90)
        unit = across.real * square.w / 1000, across.imag * square.w / 1000
        self.ink_areas.append(
            InkArea(name, label, box, origin[:2], unit, f"#{bytes(colour).hex()}", pen)
        )

    def clear_of_menu(self, box: Box) -> Box:
        """The most of the box that is not under the picture's way into the menu."""
        corner, at = self.look.menu_corner, self.on_screen(box)
        if not at.overlaps(corner):
            return box
        across = min(at.right, corner.right) - max(at.x, corner.x)
        down = min(at.bottom, corner.bottom) - max(at.y, corner.y)
        cuts = box.cut_left, box.cut_right, box.cut_top, box.cut_bottom
        rests = (cut(depth)[1] for cut in cuts for depth in (across, down))
        clear = (each for each in rests if not self.on_screen(each).overlaps(corner))
        return max(clear, key=lambda each: each.w * each.h)

    def on_screen(self, box: Box) -> Box:
        (x, y, w, h), (left, top, across, down) = box, self.area
        if self.turn == 0:
            return Box(left + x, top + y, w, h)
        if self.turn == 90:
            return Box(left + across - y - h, top + x, h, w)
        if self.turn == 180:
            return Box(left + across - x - w, top + down - y - h, w, h)
        return Box(left + y, top + down - x - w, h, w)

    def image(self) -> Image.Image:
        image = tiled(self.tiles, self.look.size, self.medium)
        for overlay in self.overlays(self.clock.age):
            overlay.paste_on(image)
        one_bit = not (self.medium.colour or self.medium.smooth)
        return image.convert("1", dither=Image.Dither.NONE) if one_bit else image


class Drawer(NamedTuple):
    """How one kind of scene is drawn."""

    lay_out: Callable[[Any, Region], None]
    motion: Callable[[Any], float] = lambda scene: 0
    """How many seconds the scene moves for after it appears."""
    prewarm: Callable[[Any, Region], None] = lambda scene, region: None
    """Puts on the region whatever is likely to be wanted next, so that it is cached."""
    loop: Callable[[Any], float] = lambda scene: 0
    """The seconds in a period that repeats for ever after `motion`, or 0 if it then rests."""


_grown = lru_cache(maxsize=512)(Box.grown)


def _blank(canvas: Canvas) -> None:
    """A tile that is only its ground."""


def _paint(tile: Tile) -> Image.Image:
    canvas = Canvas(tile.size, tile.medium, tile.ground)
    tile.paint(canvas, *tile.values)
    return _turned(canvas.image, tile.turn)


_colour_tile = pooled(_paint)


@image_cache(100, 2)  # Room for a round, and for each win that is near.
def _plain_tile(tile: Tile) -> Image.Image:
    return Deflated(_paint(tile))


def tiled(tiles: Sequence[tuple[Tile, Box]], size: Size, medium: Medium) -> Image.Image:
    image = Canvas(size, medium).image
    for tile, box in tiles:
        image.paste(tile.image, (box.x, box.y))
    return image


def _turned(image: Image.Image, turn: int) -> Image.Image:
    return image.transpose(_CLOCKWISE[turn]) if turn else image

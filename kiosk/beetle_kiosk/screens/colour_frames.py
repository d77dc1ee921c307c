"""A moment of a scene as a colour display takes it: a still, and the sprites that lie on it."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from beetle_hardware.protocols import InkArea, PackedImage, PackedSprite, Placement
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.region import PlacedSprite, Target, Tile, tiled
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.view import View


class ColourFrame(NamedTuple):
    still: PackedImage
    sprites: Sequence[Placement]
    targets: Sequence[Target]
    ink_areas: Sequence[InkArea] = ()


def colour_frame(view: View, look: Look, age: float) -> ColourFrame:
    try:
        region = picture.arrange(view.scene, view.look(look), view.notice, age)
        sprites = [_placed(each) for each in region.overlays(region.clock.age)]
        still = _packed_still(tuple(region.tiles), region.look.size, region.medium)
        return ColourFrame(still, sprites, region.targets, region.ink_areas)
    except Exception:  # The view logs it, and shows the scene in words.
        image, targets = view.draw(look, age)
        return ColourFrame(PackedImage.of(image), (), targets)


class _Same:
    """An image as a cache key. Pillow would compare every pixel."""

    def __init__(self, image: Image) -> None:
        self.image = image

    def __hash__(self) -> int:
        return id(self.image)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.image is self.image


def _placed(shown: PlacedSprite) -> Placement:
    source, box = shown.source, shown.box
    sprite = _packed_sprite(_Same(source.image if isinstance(source, Tile) else source), shown.turn)
    return Placement(sprite, (box.x, box.y), shown.clip or box, shown.opacity)


@image_cache(1, 40, lambda packed: len(packed.pixels))
def _packed_still(tiles: tuple[tuple[Tile, Box], ...], size: Size, medium: Medium) -> PackedImage:
    return PackedImage.of(tiled(tiles, size, medium))


@image_cache(500, 6, lambda packed: len(packed.pixels))
def _packed_sprite(sprite: _Same, turn: int) -> PackedSprite:
    """A sprite packed for the display. Large poses are packed afresh rather than held twice."""
    return PackedSprite.of(sprite.image.rotate(-turn, expand=True) if turn else sprite.image)

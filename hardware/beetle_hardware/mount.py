"""Puts a picture on a pygame surface: edge to edge, scaled to fit, or framed as e-paper."""

from collections.abc import Sequence

from PIL.Image import Image

from beetle_hardware.bar import INK
from beetle_hardware.protocols import PackedImage, Placement
from beetle_hardware.sdl import pygame

_BEZEL = 22
_EPAPER = [(28, 28, 30)] * 128 + [(232, 231, 224)] * 128


def mount(
    picture: Image | PackedImage,
    sprites: Sequence[Placement],
    screen: pygame.Surface,
    room: pygame.Rect,
) -> pygame.Rect:
    """Fill the room with the picture, and return where the picture itself went."""
    if isinstance(picture, Image):
        if picture.mode == "1":
            return _mount_panel(picture, screen, room)
        picture = PackedImage.of(picture)
    surface = _surface(picture)
    place = surface.get_rect().fit(room)
    if sprites:
        surface = surface.convert(screen)
        _lay(sprites, surface, surface.get_rect())
    if place.size != picture.size:
        surface = pygame.transform.smoothscale(surface, place.size)
    if place != room:
        screen.fill(INK, room)
    screen.blit(surface, place)
    return place


def move_sprites(
    still: PackedImage, old: Sequence[Placement], new: Sequence[Placement], screen: pygame.Surface
) -> list[pygame.Rect]:
    """Repaint the sprites that changed, on a still at its own size. Returns the parts painted."""
    surface = _surface(still)
    same_order = [each for each in old if each in new] == [each for each in new if each in old]
    changed = {*old} ^ {*new} if same_order else {*old, *new}
    parts = _merged([pygame.Rect(each.clip).clip(surface.get_rect()) for each in changed])
    for part in parts:
        screen.blit(surface, part, part)
        _lay(new, screen, part)
    return parts


def _merged(parts: list[pygame.Rect]) -> list[pygame.Rect]:
    """The rectangles, with those that overlap made one, as a sprite's old and new places do."""
    merged: list[pygame.Rect] = []
    for part in filter(None, parts):
        while (touching := part.collidelist(merged)) >= 0:
            part = part.union(merged.pop(touching))
        merged.append(part)
    return merged


def _lay(sprites: Sequence[Placement], surface: pygame.Surface, within: pygame.Rect) -> None:
    for sprite, (x, y), clip, opacity in sprites:
        if part := within.clip(clip):
            source = pygame.image.frombuffer(sprite.pixels, sprite.size, "BGRA")
            source.set_alpha(round(255 * opacity))
            surface.blit(source, part, part.move(-x, -y))


def _surface(picture: PackedImage) -> pygame.Surface:
    return pygame.image.frombuffer(picture.pixels, picture.size, "RGBX")


def _mount_panel(picture: Image, screen: pygame.Surface, room: pygame.Rect) -> pygame.Rect:
    glass = pygame.image.frombuffer(picture.convert("L").tobytes(), picture.size, "P")
    glass.set_palette(_EPAPER)
    # Only a whole number keeps every pixel square and sharp. The bezel gives way to it.
    zoom = min(room.width // picture.width, room.height // picture.height)
    if zoom:
        glass = pygame.transform.scale_by(glass, zoom)
    else:
        glass = pygame.transform.smoothscale(glass.convert(32), glass.get_rect().fit(room).size)
    place = glass.get_rect(center=room.center)
    bezel = place.inflate(2 * _BEZEL, 2 * _BEZEL)
    screen.set_clip(room)
    screen.fill("#2b2420")
    pygame.draw.rect(screen, "#171210", bezel.move(0, 5).inflate(6, 4), border_radius=16)
    pygame.draw.rect(screen, "#cfc9ba", bezel, border_radius=12)
    pygame.draw.rect(screen, "#eee9dc", bezel, width=2, border_radius=12)
    pygame.draw.rect(screen, "#8f897c", place.inflate(12, 12), border_radius=3)
    screen.fill(_EPAPER[-1], place.inflate(8, 8))
    screen.blit(glass, place)
    screen.set_clip(None)
    return place

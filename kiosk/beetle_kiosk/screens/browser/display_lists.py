"""Tiles as display lists: the fills, shapes and images that painting them would use.

Everything is named by its content, so a page is sent only what it lacks, and a creature's pieces
are encoded once for every table.
"""

import io
import weakref
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import floor

import msgspec
from PIL import Image

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import Deflated, give_way, image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.palette import INK, PAPER, Colour, pale
from beetle_kiosk.drawing.region import Tile

MOST_STEPS = 1500
"""A tile with more, such as a graph of many dots, is quicker as one image."""
_LARGE = 20_000
"""In pixels. A moving sprite that is larger is sent lossy: a walk has dozens, and none stays."""

Step = tuple[object, ...]
"""A fill (colour, x, y, w, h), shape (colour, points), paste (image, x, y) or stamp (mask, x, y,
colour)."""


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Asset:
    """An image or a display list, ready to send."""

    name: str
    message: bytes
    weight: int
    """Roughly the bytes that it takes in a page's memory."""
    needs: tuple["Asset", ...] = ()


def message(kind: str, content: object) -> bytes:
    """One server-sent event."""
    return b"data:%b\n\n" % msgspec.json.encode((kind, content))


class AssetStore:
    """Makes assets, on one thread. An image's lasts while it, or a list with it, is cached."""

    def __init__(self) -> None:
        self._named = weakref.WeakValueDictionary[str, Asset]()
        self._images: dict[int, tuple[weakref.ref[Image.Image], Asset]] = {}
        """By identity, so that a cached image is hashed only once."""
        self.encoded = 0
        """The bytes of all the images that it has ever made."""

    def of(self, source: Image.Image | Tile, moving: bool = False) -> Asset:
        """An image, or a tile's display list. That is upright, and the page turns it."""
        if isinstance(source, Tile):
            return _recorded(self, source._replace(turn=0) if source.turn else source)[0]
        return self.image(source, moving)

    def image(self, image: Image.Image, moving: bool = False) -> Asset:
        if known := self._images.get(place := id(image)):
            return known[1]
        give_way()
        png = image.data if isinstance(image, Deflated) and image.is_png else b""
        name = _name(f"{image.mode}{image.size}".encode(), png or image.tobytes())
        if not (asset := self._named.get(name)):
            sent = message("image", (name, b64encode(png or _encoded(image, moving)).decode()))
            asset = self._named[name] = Asset(name, sent, 4 * image.width * image.height)
            self.encoded += len(sent)
        images = self._images
        images[place] = weakref.ref(image, lambda _: images.pop(place, None)), asset
        return asset


@image_cache(20_000, 30, lambda made: made[1])
def _recorded(store: AssetStore, tile: Tile) -> tuple[Asset, int]:
    """A tile's asset, and its bytes with those of the images that it was the first to need."""
    before, canvas = store.encoded, _RecordingCanvas(tile, store)
    try:
        tile.paint(canvas, *tile.values)
    except _NeedsPixels:
        return store.image(tile.image), store.encoded - before
    steps = msgspec.json.encode((*tile.size, canvas.steps))
    sent = message("list", (name := _name(steps), msgspec.Raw(steps)))
    return Asset(name, sent, 8 * len(sent), tuple(canvas.needs)), len(sent) + store.encoded - before


class _NeedsPixels(Exception):
    """The tile must be painted, and sent as an image."""


class _RecordingCanvas(Canvas):
    """A canvas with no pixels. Every shape and word comes down to the four calls here."""

    def __init__(self, tile: Tile, store: AssetStore) -> None:
        self.medium, self.box, self.ground = tile.medium, Box(0, 0, *tile.size), tile.ground
        self.ink = INK if pale(self.ground) else PAPER
        self.steps: list[Step] = []
        self.needs: dict[Asset, None] = {}
        self._store = store
        self.fill(self.box, self.ground)

    @property
    def image(self) -> Image.Image:  # type: ignore[override]
        raise _NeedsPixels

    def fill(self, box: Box, colour: Colour) -> None:
        if box.w > 0 and box.h > 0:
            self._step(_css(colour), *box)

    def shape(self, points: Sequence[Point], colour: Colour) -> None:
        self._step(_css(colour), [(floor(x * 4) / 4, floor(y * 4) / 4) for x, y in points])

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        if all(mask.size):
            self._step(self._use(mask), x, y, _css(colour))

    def paste(self, sprite: Image.Image, x: int, y: int) -> None:
        if all(sprite.size):
            self._step(self._use(sprite), x, y)

    def _use(self, image: Image.Image) -> str:
        self.needs[asset := self._store.image(image)] = None
        return asset.name

    def _step(self, *step: object) -> None:
        if len(self.steps) == MOST_STEPS:
            raise _NeedsPixels
        self.steps.append(step)


def _css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _name(*contents: bytes) -> str:
    digest = sha256()
    for each in contents:
        digest.update(each)
    return urlsafe_b64encode(digest.digest()[:6]).decode()


def _encoded(image: Image.Image, moving: bool) -> bytes:
    """The image as WebP, half a PNG's size even lossless. A mask goes as opacity, to be tinted."""
    out, large = io.BytesIO(), image.width * image.height > _LARGE
    if image.mode in ("1", "L") and large:  # Lossless WebP would take 25 bytes a pixel to make it.
        (levels := image.convert("L")).putpalette(bytes(3 * 256))
        levels.save(out, "PNG", transparency=bytes(range(256)), compress_level=3)
    elif image.mode in ("1", "L"):  # A hall has thousands of words, so they get the least effort.
        image = Image.merge("LA", (Image.new("L", image.size), image.convert("L")))
        image.save(out, "WEBP", lossless=True, quality=0, method=0)
    elif moving and large:
        image.save(out, "WEBP", quality=80, alpha_quality=70, method=0)
    else:
        image.save(out, "WEBP", lossless=True, quality=20, method=1)
    return out.getvalue()

"""Tiles as display lists: the fills and images that painting them would use.

Everything is named by its content, so a page is sent only what it lacks, and a creature's pieces
are encoded once for every table.
"""

import io
import weakref
from base64 import b64encode, urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256

import msgspec
from PIL import Image

from beetle_kiosk.drawing import cache
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import give_way
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import INK, PAPER, Colour, pale
from beetle_kiosk.drawing.region import Tile

MOST_BYTES, MOST_LIST_BYTES = 40_000_000, 8_000_000
MOST_ENTRIES = 20_000
"""Of images, and of display lists."""
MOST_STEPS = 1500
"""A tile with more, such as a graph of many dots, is quicker as one image."""
_LARGE = 20_000
"""In pixels. A moving sprite that is larger is sent lossy: a walk has dozens, and none stays."""

Step = tuple[str | int, ...]
"""(colour, x, y, w, h) fills, (image, x, y) pastes, and (mask, x, y, colour) stamps."""


@dataclass(frozen=True, slots=True, eq=False)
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
    """A cache of assets that makes those it lacks, on one thread.

    When it is full it starts again: with its lists alone if it can, as images are slow to encode.
    """

    def __init__(self) -> None:
        self._named: dict[str, Asset] = {}
        """The images."""
        self._tiles: dict[Tile, Asset] = {}
        self._images: dict[int, tuple[weakref.ref[Image.Image], Asset]] = {}
        """By identity, so that a cached image is hashed only once."""
        self.bytes = self._list_bytes = 0

    def clear(self) -> None:
        self._named, self._tiles, self._images = {}, {}, {}
        self.bytes = self._list_bytes = 0

    def of(self, source: Image.Image | Tile, moving: bool = False) -> Asset:
        return self.tile(source) if isinstance(source, Tile) else self.image(source, moving)

    def tile(self, tile: Tile) -> Asset:
        """The tile's display list, upright. The page turns it."""
        tile = tile._replace(turn=0) if tile.turn else tile
        if not (asset := self._tiles.get(tile)):
            if (
                len(self._tiles) >= MOST_ENTRIES * _share(0.01)
                or self._list_bytes > MOST_LIST_BYTES
            ):
                self._tiles, self._list_bytes = {}, 0
            asset = self._record(tile)
            self._tiles[tile] = asset
            self._list_bytes += len(asset.message)
        return asset

    def image(self, image: Image.Image, moving: bool = False) -> Asset:
        if known := self._images.get(place := id(image)):
            return known[1]
        give_way()
        name = _name(f"{image.mode}{image.size}".encode(), image.tobytes())
        if not (asset := self._named.get(name)):
            sent = message("image", (name, b64encode(_webp(image, moving)).decode()))
            if self._is_over(1, len(sent)):
                self._keep_only_cached()
            asset = self._named[name] = Asset(name, sent, 4 * image.width * image.height)
            self.bytes += len(sent)
        images = self._images
        images[place] = weakref.ref(image, lambda _: images.pop(place, None)), asset
        return asset

    def _is_over(self, part: float, more: int) -> bool:
        too_many = len(self._named) >= part * MOST_ENTRIES
        return too_many or self.bytes + more > part * MOST_BYTES * _share(0.2)

    def _keep_only_cached(self) -> None:
        """Forget the images that the drawing caches have forgotten, or else all of them."""
        self._named = {asset.name: asset for _, asset in list(self._images.values())}
        self.bytes = sum(len(asset.message) for asset in self._named.values())
        self._tiles, self._list_bytes = {}, 0
        if self._is_over(0.9, 0):
            self.clear()

    def _record(self, tile: Tile) -> Asset:
        canvas = _RecordingCanvas(tile, self)
        try:
            tile.paint(canvas, *tile.values)
        except _NeedsPixels:
            return self.image(tile.image)
        steps = msgspec.json.encode((*tile.size, canvas.steps))
        sent = message("list", (name := _name(steps), msgspec.Raw(steps)))
        return Asset(name, sent, 8 * len(sent), tuple(canvas.needs))


def _share(least: float) -> float:
    """Of the limits, which are for a hall of a hundred tables or one screen of any size."""
    return min(1, least + max(cache.tables_open, 10) / 100) if cache.tables_open else 1


class _NeedsPixels(Exception):
    """The tile must be painted, and sent as an image."""


class _RecordingCanvas(Canvas):
    """A canvas with no pixels. Every shape and word comes down to the three calls here."""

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

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        if all(mask.size):
            self._step(self._use(mask), x, y, _css(colour))

    def paste(self, sprite: Image.Image, x: int, y: int) -> None:
        if all(sprite.size):
            self._step(self._use(sprite), x, y)

    def _use(self, image: Image.Image) -> str:
        self.needs[asset := self._store.image(image)] = None
        return asset.name

    def _step(self, *step: str | int) -> None:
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


def _webp(image: Image.Image, moving: bool) -> bytes:
    """The image as WebP, half a PNG's size even lossless. A mask goes as opacity, to be tinted."""
    if image.mode in ("1", "L"):
        image = Image.merge("LA", (Image.new("L", image.size), image.convert("L")))
    out = io.BytesIO()
    if moving and image.width * image.height > _LARGE:
        image.save(out, "WEBP", quality=80, alpha_quality=70, method=0)
    elif image.mode == "LA":  # A hall has thousands of words, so they get the least effort.
        image.save(out, "WEBP", lossless=True, quality=0, method=0)
    else:
        image.save(out, "WEBP", lossless=True, quality=20, method=1)
    return out.getvalue()

"""Caches for images, limited in bytes too: one image may be a thousand times another's size."""

import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, wraps
from io import BytesIO
from math import inf
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from PIL.Image import Image, frombytes
from PIL.Image import open as open_image

P = ParamSpec("P")
T = TypeVar("T")

POOL_BYTES = 72e6
"""For a screen of 1920x1080, whose busiest scene needs about 70 MB with its prewarming."""
_POOL_PIXELS = 1920 * 1080
_LEAST_POOLS, _MOST_POOLS = 0.5, 5.5
BYTES_A_TABLE, MOST_HALL_BYTES = 0.6e6, 65e6
"""For each of a hall's two caches. With less, a table's names are dropped before they are shown."""
_WORTH_DEFLATING, _OVERHEAD = 1500, 1500
"""In bytes. The second is for an entry's key and objects, where entries are not counted."""


class Deflated(Image):
    """A read-only image that keeps its pixels compressed, and inflates them whenever they are read.

    A drive's host encodes a picture once, and after that needs little more than its size.
    """

    def __init__(self, image: Image) -> None:
        super().__init__()
        self.is_png = image.mode == "P"
        """A palette image is kept as a PNG, which a page can be sent as it is. It reads as RGBA."""
        self._mode, self._size = "RGBA" if self.is_png else image.mode, image.size
        if self.is_png:
            image.save(file := BytesIO(), "PNG", compress_level=1)
        self.data = file.getvalue() if self.is_png else zlib.compress(image.tobytes(), 1)

    @property  # type: ignore[misc]
    def im(self) -> Any:
        return _inflated(self.mode, self.size, self.data, self.is_png).im


@lru_cache(maxsize=3)
def _inflated(mode: str, size: tuple[int, int], data: bytes, is_png: bool) -> Image:
    if is_png:
        return open_image(BytesIO(data), formats=["PNG"]).convert(mode)
    return frombytes(mode, size, zlib.decompress(data))


def deflated(image: Image) -> Image:
    """The image as it is best cached."""
    if image.mode == "P":
        return Deflated(image) if _tables else image.convert("RGBA")
    wanted = _tables and type(image) is Image and image.mode in ("L", "RGB", "RGBA")
    return Deflated(image) if wanted and image_bytes(image) > _WORTH_DEFLATING else image


def image_bytes(image: Image) -> int:
    if isinstance(image, Deflated):
        return len(image.data)
    return image.width * image.height * (1 if image.mode in ("1", "L", "P") else 4)


class _Cache:
    """An LRU cache limited in entries as well as in bytes. An outsize entry is cached alone."""

    def __init__(self, entries: float, limit: float, overhead: int = 0) -> None:
        self.entries, self.limit, self.overhead, self.bytes = entries, limit, overhead, 0
        self.lru = OrderedDict[Hashable, tuple[Any, int, Hashable]]()
        self.lock = Lock()
        _caches.append(self)

    def serve(
        self, make: Callable[P, T], bytes_of: Callable[[Any], int], hall: "_Cache"
    ) -> Callable[P, T]:
        """Cache the function's results here or, while this process hosts a drive, in `hall`."""

        @wraps(make)
        def cached(*args: Any, **keywords: Any) -> T:
            cache, key = hall if _tables else self, (make, args, *keywords.items())
            with cache.lock:
                if found := cache.lru.get(key):
                    cache.lru.move_to_end(found[2])
                    return cast(T, found[0])
            give_way()
            made = make(*args, **keywords)
            made = cast(T, deflated(made)) if isinstance(made, Image) else made
            cache._add(key, made, bytes_of(made) + cache.overhead)
            return made

        return cached

    def _add(self, key: Hashable, made: object, weight: int) -> None:
        with self.lock:
            if key not in (lru := self.lru):
                lru[key] = made, weight, key  # That very key is quick to find again.
                self.bytes += weight
            while len(lru) > self.entries or (self.bytes > self.limit and len(lru) > 1):
                self.bytes -= lru.popitem(last=False)[1][1]


class _GaveWayError(Exception):
    pass


_caches: list[_Cache] = []
_pool = _Cache(1200, POOL_BYTES)
_hall_pool, _hall_rest = _Cache(inf, 0, _OVERHEAD), _Cache(inf, 0, _OVERHEAD)
"""They are apart so that the words of many tables do not push out the pieces that all share."""
_largest_screen = _tables = 0
_wanted_elsewhere: ContextVar[Callable[[], bool] | None] = ContextVar("wanted", default=None)


def image_cache(
    entries: int, megabytes: float, bytes_of: Callable[[Any], int] = image_bytes
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator like `lru_cache`, within both limits. Results are shared: never draw on one."""
    return lambda make: _Cache(entries, megabytes * 1e6).serve(make, bytes_of, _hall_rest)


def pooled(make: Callable[P, T], bytes_of: Callable[[Any], int] = image_bytes) -> Callable[P, T]:
    """Cache large colour images under one limit: a round needs pieces, and its win needs poses."""
    return _pool.serve(make, bytes_of, _hall_pool)


def make_room(size: tuple[int, int]) -> None:
    """Size the pool for the largest colour screen so far."""
    global _largest_screen
    _largest_screen = max(_largest_screen, size[0] * size[1])
    _pool.limit = POOL_BYTES * min(max(_LEAST_POOLS, _largest_screen / _POOL_PIXELS), _MOST_POOLS)


def serve_hall(tables: int) -> None:
    """Keep images deflated, in two caches that are sized for so many tables. 0 is for a screen."""
    global _tables
    _tables = tables
    for each, shared in ((_hall_pool, 8e6), (_hall_rest, 3e6)):
        each.limit = min(MOST_HALL_BYTES, shared + tables * BYTES_A_TABLE)


def turn_over() -> None:
    """Drop what a hall has not used since the last call: each round has creatures of its own."""
    for each in (_hall_pool, _hall_rest):
        with each.lock:
            while turn_over in each.lru:  # It marks the place.
                each.bytes -= each.lru.popitem(last=False)[1][1]
        each._add(turn_over, None, 0)


def clear() -> None:
    _inflated.cache_clear()
    for each in _caches:
        with each.lock:
            each.lru.clear()
            each.bytes = 0


def give_way() -> None:
    """Leave any `giving_way` block, if it is time to. Call it before making something slow."""
    if (wanted_elsewhere := _wanted_elsewhere.get()) and wanted_elsewhere():
        raise _GaveWayError


@contextmanager
def giving_way(wanted_elsewhere: Callable[[], bool]) -> Iterator[None]:
    """Leave the block at the next cache miss once `wanted_elsewhere()` is true."""
    token = _wanted_elsewhere.set(wanted_elsewhere)
    try:
        with suppress(_GaveWayError):
            yield
    finally:
        _wanted_elsewhere.reset(token)

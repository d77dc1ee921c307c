"""Caches for images, limited in bytes too: one image may be a thousand times another's size."""

import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from math import inf
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from cachetools.keys import hashkey
from PIL.Image import Image, frombytes

P = ParamSpec("P")
T = TypeVar("T")

POOL_BYTES = 72e6
"""For a screen of 1920x1080, whose busiest scene needs about 70 MB with its prewarming."""
_POOL_PIXELS = 1920 * 1080
_LEAST_POOLS, _WIDE_POOLS, _MOST_POOLS = 0.5, 2.3, 5.5
_WIDE_BYTES = 12e6
DEFLATED_POOL_BYTES, DEFLATED_BYTES_A_TABLE = 6e6, 0.45e6
_WORTH_DEFLATING, _OVERHEAD = 4000, 1500
"""In bytes. The second is for the objects that go with each image."""


class Deflated(Image):
    """A read-only image that keeps its pixels compressed, and inflates them whenever they are read.

    A Pi that hosts a drive encodes a picture once, and after that needs little more than its size.
    """

    def __init__(self, image: Image) -> None:
        super().__init__()
        self._mode, self._size = image.mode, image.size  # As Pillow's plug-ins do.
        self.data = zlib.compress(image.tobytes(), 1)

    @property  # type: ignore[misc]
    def im(self) -> Any:
        return _inflated(self.mode, self.size, self.data)[0].im


def deflated(image: Image) -> Image:
    """The image as it is best cached."""
    wanted = tables_open and type(image) is Image and image.mode in ("L", "RGB", "RGBA")
    return Deflated(image) if wanted and image_bytes(image) > _WORTH_DEFLATING else image


def image_bytes(image: Image) -> int:
    if isinstance(image, Deflated):
        return len(image.data) + _OVERHEAD
    return image.width * image.height * (1 if image.mode in ("1", "L", "P") else 4)


class _Cache:
    """An LRU cache limited in entries as well as in bytes. An outsize entry is cached alone."""

    widened = 1
    least_limit = 0.0

    def __init__(self, entries: int, limit: float) -> None:
        self.entries, self.limit = entries, limit
        self.lru: LRUCache[Hashable, tuple[Any, int]] = LRUCache(inf, lambda entry: entry[1])
        self.lock = Lock()
        _caches.append(self)

    def serve(self, make: Callable[P, T], bytes_of: Callable[[Any], int]) -> Callable[P, T]:
        @wraps(make)
        def cached(*args: Any, **keywords: Any) -> T:
            key = hashkey(make, *args, **keywords)
            with self.lock:
                found = self.lru.get(key)
            if found:
                return cast(T, found[0])
            give_way()
            made = make(*args, **keywords)
            made = cast(T, deflated(made)) if isinstance(made, Image) else made
            self._add(key, made, bytes_of(made))
            return made

        return cached

    def _add(self, key: Hashable, made: object, weight: int) -> None:
        lru, most = self.lru, self.entries * _Cache.widened
        limit = max(self.limit, _Cache.least_limit)
        with self.lock:
            lru[key] = made, weight
            while len(lru) > most or (lru.currsize > limit and len(lru) > 1):
                lru.popitem()


class _GaveWayError(Exception):
    pass


_caches: list[_Cache] = []
_pool = _Cache(1200, POOL_BYTES)
_largest_screen = 0
tables_open = 0
"""How many play on phones, at a drive that a Pi hosts. It is 0 anywhere else."""
_wanted_elsewhere: ContextVar[Callable[[], bool] | None] = ContextVar("wanted", default=None)


def image_cache(
    entries: int, megabytes: float, bytes_of: Callable[[Any], int] = image_bytes
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator like `lru_cache`, within both limits. Results are shared: never draw on one."""
    return lambda make: _Cache(entries, megabytes * 1e6).serve(make, bytes_of)


def pooled(make: Callable[P, T], bytes_of: Callable[[Any], int] = image_bytes) -> Callable[P, T]:
    """Cache large colour images under one limit: a round needs pieces, and its win needs poses."""
    return _pool.serve(make, bytes_of)


@image_cache(8, 0, lambda held: image_bytes(held[0]))
def _inflated(mode: str, size: tuple[int, int], data: bytes) -> tuple[Image]:
    """In a tuple, or it would be deflated again."""
    return (frombytes(mode, size, zlib.decompress(data)),)


def make_room(size: tuple[int, int]) -> None:
    """Size the pool for the largest colour screen so far."""
    global _largest_screen
    _largest_screen = max(_largest_screen, size[0] * size[1])
    least = _WIDE_POOLS if _Cache.widened > 1 else _LEAST_POOLS
    pools = max(least, _largest_screen / _POOL_PIXELS)
    _pool.limit = POOL_BYTES * min(pools, _MOST_POOLS)
    if tables_open:
        _pool.limit = DEFLATED_POOL_BYTES + tables_open * DEFLATED_BYTES_A_TABLE
        _Cache.least_limit = min(_WIDE_BYTES, _pool.limit / 2.5)


def widen(times: int) -> None:
    """Allow that many times the entries, and more bytes, for a hall's many names and sizes."""
    _Cache.widened, _Cache.least_limit = times, _WIDE_BYTES


def deflate_for(tables: int) -> None:
    """From now on, cache images deflated, in a pool that is sized for so many tables."""
    global tables_open
    tables_open = max(1, tables)


def clear() -> None:
    for each in _caches:
        with each.lock:
            each.lru.clear()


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

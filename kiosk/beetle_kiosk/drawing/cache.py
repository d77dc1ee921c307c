"""Caches for images, limited in bytes too: one image may be a thousand times another's size."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from math import inf
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")
T = TypeVar("T")

POOL_BYTES = 72e6
"""For a screen of 1920x1080, whose busiest scene needs about 70 MB with its prewarming."""
_POOL_PIXELS = 1920 * 1080
_LEAST_POOLS, _WIDE_POOLS, _MOST_POOLS = 0.5, 2.3, 5.5
_WIDE_BYTES = 12e6


def image_bytes(image: Image) -> int:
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
_wanted_elsewhere: ContextVar[Callable[[], bool] | None] = ContextVar("wanted", default=None)


def image_cache(
    entries: int, megabytes: float, bytes_of: Callable[[Any], int] = image_bytes
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator like `lru_cache`, within both limits. Results are shared: never draw on one."""
    return lambda make: _Cache(entries, megabytes * 1e6).serve(make, bytes_of)


def pooled(make: Callable[P, T], bytes_of: Callable[[Any], int] = image_bytes) -> Callable[P, T]:
    """Cache large colour images under one limit: a round needs pieces, and its win needs poses."""
    return _pool.serve(make, bytes_of)


def make_room(size: tuple[int, int]) -> None:
    """Size the pool for the largest colour screen so far."""
    global _largest_screen
    _largest_screen = max(_largest_screen, size[0] * size[1])
    least = _WIDE_POOLS if _Cache.widened > 1 else _LEAST_POOLS
    pools = max(least, _largest_screen / _POOL_PIXELS)
    _pool.limit = POOL_BYTES * min(pools, _MOST_POOLS)


def widen(times: int) -> None:
    """Allow that many times the entries, and more bytes, for a hall's many names and sizes."""
    _Cache.widened, _Cache.least_limit = times, _WIDE_BYTES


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

"""The server-sent events of one open page. A slow page skips pictures, and holds nobody up."""

import secrets
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from beetle_kiosk.screens.browser.display_lists import Asset, message
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.serving.events import EventStream

HEARTBEAT = 1.0
"""A page that misses two of these says that it has lost the game."""
STALE = 1.5
"""A tap or a sound that has been this many seconds on its way is dropped."""
PATIENCE = 8.0
"""A page posts every few seconds. One that is silent for this long is locked, flat or gone."""
MOST_PAGE_BYTES, MOST_PAGE_ASSETS = 64_000_000, 1200
"""Past either, the page is told to forget all but its last picture's. The first is of decoded
images. The second is for a host, which keeps the names of what each of its pages has."""


class PictureMessage(NamedTuple):
    """Some of a picture's keyframes, ready to send, with the assets that they need."""

    message: bytes
    assets: Iterable[Asset] = ()
    first: bool = False


class Stream:
    """What one page has been sent, and what is waiting. Use it on the asyncio loop's thread."""

    def __init__(self, room: Room) -> None:
        self.name = secrets.token_hex(8)
        self.room = room
        self.events = EventStream(HEARTBEAT)
        self.last_post = 0
        self._opened = time.monotonic()
        self._picture: list[PictureMessage] = []
        self._sounds: deque[tuple[float, bytes]] = deque(maxlen=16)
        self._wanted: dict[str, object] = {}
        self._told: dict[str, object] = {}
        self._held: dict[str, int] = {}
        """The weight of each asset that the page has."""
        self._weight = 0
        self._in_use: list[Asset] = []

    def clock(self) -> float:
        return time.monotonic() - self._opened

    def heard(self) -> None:
        self.events.extend(PATIENCE)

    def tell(self, kind: str, content: object) -> None:
        """Something of which only the latest matters."""
        self._wanted[kind] = content
        if self._told.get(kind) != content:
            self.events.wake()

    def sound(self, kind: str, clips: list[str]) -> None:
        self._sounds.append((self.clock(), message(kind, clips)))
        self.events.wake()

    def show(self, part: PictureMessage) -> None:
        self._picture = [part] if part.first else [*self._picture, part]
        self.events.wake()

    def wipe(self) -> None:
        """With its next picture, the page drops all that it holds."""
        self._picture, self._in_use, self._weight = [], [], MOST_PAGE_BYTES + 1

    def end(self, kind: str, words: str = "") -> None:
        self.events.end(message(kind, words))

    def take(self) -> bytes:
        """All that is waiting to be sent."""
        return b"".join(self._messages())

    def _messages(self) -> Iterator[bytes]:
        now = self.clock()
        yield message("clock", round(now, 3))
        for kind, content in self._wanted.items():
            if self._told.get(kind) != content:
                self._told[kind] = content
                yield message(kind, content)
        yield from (sound for made, sound in self._sounds if now - made < STALE)
        self._sounds.clear()
        parts, self._picture = self._picture, []
        for part in parts:
            full = self._weight > MOST_PAGE_BYTES or len(self._held) > MOST_PAGE_ASSETS
            if part.first and full:
                yield self._forget()
            self._in_use = [*([] if part.first else self._in_use), *part.assets]
            yield from self._lacking(part.assets)
            yield part.message

    def _forget(self) -> bytes:
        used = {each.name: each.weight for asset in self._in_use for each in (asset, *asset.needs)}
        dropped = [name for name in self._held if name not in used]
        self._held, self._weight = used, sum(used.values())
        return message("forget", dropped)

    def _lacking(self, assets: Iterable[Asset]) -> Iterator[bytes]:
        for asset in assets:
            if asset.name not in self._held:
                self._held[asset.name] = asset.weight
                self._weight += asset.weight
                yield from self._lacking(asset.needs)
                yield asset.message

"""A screen, a speaker and the big button's lamp, on whichever page opened the link last."""

import asyncio
import secrets
import threading
import time
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVarTuple

from cachetools import LRUCache

from beetle_hardware.inputs import Post
from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.region import Target
from beetle_kiosk.engine.actions import BIG, InputAction
from beetle_kiosk.engine.clicks import Delayed
from beetle_kiosk.engine.events import Photo, Seen
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.screens.browser import inputs, keyframes
from beetle_kiosk.screens.browser.display_lists import message
from beetle_kiosk.screens.browser.renderer import Job, Renderer, Urgency
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.browser.stream import STALE, PictureMessage, Stream
from beetle_kiosk.screens.view import Downloader, Screen, View
from beetle_kiosk.serving import limits

Ts = TypeVarTuple("Ts")

EQUIPMENT = Equipment(
    keyboard=True, seat_keys=True, pointer=True, touch=True, animates=True, can_draw=can_draw
)


class BrowserScreen(Screen):
    """The loop's calls may come from any thread. All else happens on the asyncio loop's."""

    def __init__(
        self,
        renderer: Renderer,
        loop: asyncio.AbstractEventLoop,
        post: Post,
        menu: bool = False,
        title: str = "Beetle",
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """`menu` lets the page reach the organiser's menu. `on_change` follows `connected`."""
        self.title = title
        self.back: tuple[str, str] | None = None
        """The address and words of a link for the page's bar."""
        self.clips: LRUCache[str, Path] = LRUCache(512)
        """Those that the page has been told of, and so may fetch."""
        self.files: dict[str, Path] = {}
        """Those that were saved from the page that holds the screen, each by its secret token."""
        self.input_rate = limits.Rate(limits.INPUTS_A_SECOND)
        self.opening_rate = limits.Rate(limits.OPENINGS_A_SECOND)
        self.stroke_rate = limits.Rate(limits.STROKES_A_SECOND)
        self.photo_rate = limits.Rate(limits.PHOTOS_A_SECOND)
        self._renderer, self._loop, self._post, self._on_change = renderer, loop, post, on_change
        self._controls = inputs.Controls(menu)
        self._stream: Stream | None = None
        self._turn = 0
        self._thread: int | None = None
        """The asyncio loop's, once a page has opened."""
        self._view: View | None = None
        self._wanted = self._oldest = 0
        """Pictures are numbered. The job for any but the newest gives up, though what it has
        drawn by then is shown, so that quick presses cannot freeze the page."""
        self._outlook: object = None
        self._moment: object = None
        self._moved_at = 0.0
        self._targets: Sequence[Target] = ()
        self._big = ""
        self._state: dict[str, object] = {}
        """What any page must be told when it opens."""

    # What the loop calls.

    def show(self, view: View, now: float) -> None:
        self._soon(self._show, view)

    def offer(self, actions: Sequence[InputAction]) -> None:
        self._soon(self._offer, actions)

    def light(self, buttons: Collection[str]) -> None:
        self._soon(self._tell, "lamp", BIG in buttons)

    def play(self, clip: Path) -> None:
        self._soon(self._sound, "play", [clip])

    def say(self, clips: Sequence[Path]) -> None:
        self._soon(self._sound, "say", clips)

    def set_volume(self, volume: float) -> None:
        self._soon(self._tell, "volume", volume)

    def preload(self, clips: Sequence[Path]) -> None:
        """Have the page fetch these before they are wanted."""
        self._soon(lambda: self._tell("preload", list(map(self._clip_name, clips))))

    def downloader(self) -> Downloader | None:
        turn = self._turn

        def download(path: Path) -> bool:
            self._soon(self._offer_file, turn, path)
            return turn == self._turn

        return download if self.connected else None

    def alive(self) -> bool:
        return self._renderer.alive() and self._loop.is_running()

    # What its server calls.

    @property
    def connected(self) -> bool:
        return self._stream is not None

    def close(self, words: str = "") -> None:
        """End the page, which shows the words. With none, it waits for the game to come back."""
        if self._stream:
            self._stream.end("closed" if words else "away", words)
            self._set_stream(None)

    def wipe(self) -> None:
        """Have the page drop every image, and draw afresh."""
        self._outlook = None
        if self._stream:
            self._stream.wipe()
            self._oldest = self._wanted + 1
            self._draw()

    @contextmanager
    def opened(self, room: Room, turn: int | None) -> Iterator[Stream]:
        """A page with no turn takes over. One that comes back keeps its place in the order.

        A turn is a time, so that the newer of two pages wins even after a restart.
        """
        stream, self._thread = Stream(room), threading.get_ident()
        turn = max(self._turn + 1, time.time_ns() // 10**6) if turn is None else turn
        if turn < self._turn:
            stream.end("replaced")
            yield stream
            return
        if self._stream:
            self._stream.end("replaced" if turn > self._turn else "away")
        if turn > self._turn:
            self.files, self._state["files"] = {}, []
        self._turn, self._targets = turn, ()
        hello = {"stream": stream.name, "turn": turn, "title": self.title, "back": self.back}
        for kind, content in {"hello": hello, **self._state}.items():
            stream.tell(kind, content)
        self._set_stream(stream)
        self._draw()
        try:
            yield stream
        finally:
            if self._stream is stream:
                self._set_stream(None)

    def receive(self, post: inputs.Post) -> bool:
        """False if it is stale, or from a page that no longer holds the screen."""
        stream = self._stream
        if not stream or stream.name != post.stream or stream.clock() - post.at > STALE:
            return False
        stream.heard()
        if post.number > stream.last_post:
            stream.last_post = post.number
            for given in post.inputs:
                if not isinstance(given, Room):
                    late = stream.clock() - (post.at if given.at is None else given.at)
                    for event in self._controls.events(given):
                        self._post(Delayed(event, min(max(0, late), STALE)))
                elif (given.look(), given.still) != (stream.room.look(), stream.room.still):
                    stream.room = given
                    self._draw()
        return True

    def wants_photo(self, turn: str, name: str) -> bool:
        """By its turn, since the camera hides a page and so ends its stream."""
        action = self._controls.named(name)
        return bool(turn == str(self._turn) and action and action.photo)

    def receive_photo(self, action: str, data: bytes) -> None:
        self._post(Photo(action, data))

    # On the asyncio loop's thread.

    def _soon(self, call: Callable[[*Ts], None], *values: *Ts) -> None:
        at_home = threading.get_ident() == self._thread  # So it need not be woken.
        with suppress(RuntimeError):  # The loop has closed, so there is no page to tell.
            (self._loop.call_soon if at_home else self._loop.call_soon_threadsafe)(call, *values)

    def _set_stream(self, stream: Stream | None) -> None:
        was, self._stream, self._outlook = self.connected, stream, None
        self._wanted = self._oldest = self._wanted + 1
        if was != self.connected:
            self._on_change()

    def _tell(self, kind: str, content: object) -> None:
        self._state[kind] = content
        if self._stream:
            self._stream.tell(kind, content)

    def _offer(self, actions: Sequence[InputAction]) -> None:
        self._controls.offer(actions)
        if self._stream and self._targets:
            self._stream.tell("controls", self._controls.describe(self._targets, self._big))

    def _offer_file(self, turn: int, path: Path) -> None:
        if turn == self._turn:
            self.files = {token: each for token, each in self.files.items() if each != path}
            self.files[secrets.token_hex(16)] = path
            self._tell("files", [(token, each.name) for token, each in self.files.items()])

    def _sound(self, kind: str, clips: Sequence[Path]) -> None:
        if self._stream:
            self._stream.sound(kind, list(map(self._clip_name, clips)))

    def _clip_name(self, clip: Path) -> str:
        self.clips[name := f"{zlib.crc32(bytes(clip)):x}"] = clip
        return name

    def _show(self, view: View) -> None:
        stroke = self._view and self._view.inked != view.inked
        # A die tumbles once, and not again when the menu closes or a caption changes.
        if any(keyframes.timing(view)) and view.scene.moment != self._moment:
            self._moment, self._moved_at = view.scene.moment, time.monotonic()
        self._view = view
        self._draw(Urgency.STROKE if stroke else Urgency.NEW)

    def _draw(self, urgency: Urgency = Urgency.NEW) -> None:
        if self._stream and self._view:
            self._wanted += 1
            self._stream.tell("drawing", True)
            age = round(time.monotonic() - self._moved_at, 2)
            job = self._job(self._wanted, self._view, self._stream.room, age, urgency)
            self._renderer.submit(job, urgency)

    def _arrive(
        self, number: int, view: View, part: PictureMessage, batch: keyframes.Batch
    ) -> None:
        if self._stream and number >= self._oldest:
            self._targets, self._big = batch.targets, view.scene.press_label
            self._stream.tell("controls", self._controls.describe(self._targets, self._big))
            self._stream.tell("areas", batch.ink_areas)
            self._stream.tell("drawing", number < self._wanted)
            self._stream.show(part)
            if part.first:
                self._post(Seen(view.scene))

    # On the renderer's thread.

    def _job(self, number: int, view: View, room: Room, age: float, urgency: Urgency) -> Job:
        look, scene, store = room.look(), view.scene, self._renderer.store
        motion, loop = (0, 0) if room.still else keyframes.timing(view)
        about: dict[str, object] | None = {
            "size": look.size,
            "moment": self._moved_at,
            "age": age,
            "motion": motion,
            "loop": loop,
            "words": [*filter(None, [view.notice]), *scene.words()],
            "language": scene.language,
            "typing": scene.takes_text,
            "inked": view.inked,
        }
        start = age if motion or loop else None
        patience, breaks = self._renderer.patience(urgency), 0

        def is_outranked() -> bool:
            return self._renderer.is_wanted(max(urgency, Urgency.SLOW))

        made = keyframes.batches(store, view, look, start, patience, is_outranked)
        while number == self._wanted and (batch := next(made, None)):
            if batch.frames:
                sent = message("frames", (about, batch.frames))
                part = PictureMessage(sent, batch.assets, about is not None)
                self._soon(self._arrive, number, view, part, batch)
                about = None
            if not about:
                urgency = Urgency.BEGUN
            elif (breaks := breaks + 1) > 2:
                urgency = max(urgency, Urgency.SLOW)
            yield urgency
        outlook = scene.outlook, view.look(look)
        if number == self._wanted and outlook != self._outlook:
            self._outlook = outlook
            self._renderer.submit(self._prewarm(outlook, view, look), Urgency.AHEAD)

    def _prewarm(self, outlook: object, view: View, look: Look) -> Job:
        """It carries on through new pictures, until one of them has something else ahead."""
        steps = keyframes.prewarm(self._renderer.store, view, look, self._renderer.is_wanted)
        while outlook is self._outlook and next(steps, False):
            yield Urgency.AHEAD

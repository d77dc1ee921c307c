"""A page with no browser: it speaks the protocol, and can paint what it is sent with Pillow."""

import asyncio
import io
import json
import time
from base64 import b64decode
from contextlib import suppress

from aiohttp import ClientError
from PIL import Image, ImageChops

from beetle_kiosk.drawing import canvas
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.palette import PAPER
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.browser.display_lists import AssetStore, message
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.browser.stream import PictureMessage, Stream

LOOK = Look((400, 300), COLOUR_DISPLAY, touch=True)
PHONE, TABLET = {"w": 390, "h": 620}, {"w": 1048, "h": 750}


class SimulatedPage:
    """`session` is an aiohttp ClientSession with no limit on connections. The link ends in /."""

    def __init__(self, session, link, room=PHONE):
        self.session, self.link, self.room = session, link, room
        self.last, self.assets, self.frames, self.heard = {}, {}, [], []
        """`last` has the latest message of each kind."""
        self.about, self.films, self.bytes, self.number = None, 0, 0, 0
        self._news = asyncio.Condition()

    async def open(self, **query):
        """Until its first picture, or its end."""
        self.response = await self.session.get(f"{self.link}stream", params=self.room | query)
        self.response.raise_for_status()
        self.last, self.about, self.ended = {}, None, False
        self._reader = asyncio.create_task(self._read())
        self.replying = asyncio.create_task(self._reply())
        """Cancel it for a flat battery."""
        await self.until(lambda: self.about or self.ended)
        return self

    async def close(self):
        self._reader.cancel()
        self.replying.cancel()
        self.response.close()

    async def until(self, true, seconds=60):
        async with asyncio.timeout(seconds), self._news:
            await self._news.wait_for(true)

    async def see(self, text):
        await self.until(lambda: text in self.words)

    async def send(self, *inputs, **changes):
        """Gives the status."""
        self.number += 1
        at = time.monotonic() + self._lead
        post = {"stream": self.last["hello"]["stream"], "number": self.number, "at": at}
        body = post | {"inputs": inputs} | changes
        async with self.session.post(f"{self.link}input", json=body) as response:
            return response.status

    async def tap(self, action="big", **changes):
        return await self.send({"type": "tap", "action": action}, **changes)

    async def tap_to_picture(self, action="big"):
        """The seconds until the next picture begins."""
        films, start = self.films, time.perf_counter()
        await self.tap(action)
        await self.until(lambda: self.films > films)
        return time.perf_counter() - start

    @property
    def words(self):
        return " ".join(self.about["words"]) if self.about else ""

    @property
    def lit(self):
        return self.last.get("lamp")

    def picture(self, age=float("inf")):
        frames = sorted(self.frames, key=lambda frame: frame[0])
        _, tiles, over = [frames[0], *(each for each in frames if each[0] <= age)][-1]
        image = Image.new("RGB", self.about["size"], PAPER)
        for name, x, y, turn, *more in (*tiles, *over):
            opacity, clip = more or (1, None)
            sprite = self._painted(name).rotate(-turn, expand=True)
            if clip:
                left, top, w, h = clip
                sprite, x, y = (
                    sprite.crop((left - x, top - y, left - x + w, top - y + h)),
                    left,
                    top,
                )
            mask = sprite.getchannel("A").point(lambda level, by=opacity: round(level * by))
            image.paste(sprite, (x, y), mask)
        return image

    def _painted(self, name):
        if isinstance(asset := self.assets[name], str):
            return Image.open(io.BytesIO(b64decode(asset))).convert("RGBA")
        image = Image.new("RGB", asset[:2])
        for what, *step in asset[2]:
            x, y, *rest = step if step[1:] else (None, None)
            if x is None:
                mask, x, y = canvas._polygon(tuple(map(tuple, *step)), True)
                image.paste(what, (x, y), mask)
            elif what.startswith("#"):
                image.paste(what, (x, y, x + rest[0], y + rest[1]))
            else:
                sprite = self._painted(what)
                image.paste(rest[0] if rest else sprite, (x, y), sprite)
        return image.convert("RGBA")

    async def _reply(self):
        with suppress(ClientError, RuntimeError):  # The server or the session has closed.
            while await asyncio.sleep(2, True) and not self.ended:
                await self.send(number=0)

    async def _read(self):
        rest = b""
        with suppress(ClientError):
            async for chunk in self.response.content.iter_any():
                self.bytes += len(chunk)
                *events, rest = (rest + chunk).split(b"\n\n")
                for event in events:
                    self.receive(*json.loads(event.removeprefix(b"data:")))
                async with self._news:
                    self._news.notify_all()
        self.ended = True
        async with self._news:
            self._news.notify_all()

    def receive(self, kind, content):
        self.last[kind] = content
        if kind == "clock":
            self._lead = content - time.monotonic()
        elif kind in ("image", "list"):
            self.assets[content[0]] = content[1]
        elif kind == "forget":
            for name in content:
                del self.assets[name]
        elif kind in ("play", "say"):
            self.heard += content
        elif kind == "frames":
            about, frames = content
            if about:
                self.about, self.frames, self.films = about, [], self.films + 1
            for age, tiles, over in frames:
                self.frames.append((age, self.frames[-1][1] if tiles is None else tiles, over))


class Viewer(SimulatedPage):
    """One that is handed views, with no server."""

    def __init__(self):
        super().__init__(None, "")
        self.store, self.stream = AssetStore(), Stream(Room(400, 300))

    def show(self, view, age=0, patience=float("inf")):
        """Gives the bytes that it took."""
        about = {"size": LOOK.size}
        batches = list(keyframes.batches(self.store, view, LOOK, age, patience))
        self.breaks = sum(not batch.frames for batch in batches)
        for batch in (each for each in batches if each.frames):
            self.stream.show(
                PictureMessage(message("frames", (about, batch.frames)), batch.assets, bool(about))
            )
            about = None
        sent = self.sent = self.stream.take()
        for event in sent.split(b"\n\n")[:-1]:
            self.receive(*json.loads(event.removeprefix(b"data:")))
        return len(sent)

    def matches(self, view, age):
        drawn = view.draw(LOOK, age).image
        extremes = ImageChops.difference(self.picture(age + 0.001), drawn).getextrema()
        return max(high for _, high in extremes) <= 2

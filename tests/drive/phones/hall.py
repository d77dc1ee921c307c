"""A host in this process, with no broker, and visitors that have no browser."""

import asyncio
import html
import re
import secrets
from contextlib import AsyncExitStack, asynccontextmanager, closing

import aiohttp

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.drive.web.app import serving
from beetle_kiosk.files.rules import read_rules
from tests.drive.hosting import names
from tests.screens.browser.pages import SimulatedPage

PAIR = read_rules({"name": "Pair", "parts": {"body": {"faces": [1]}, "head": {"faces": [2]}}})
"""A 1 and a 2 win it."""
SMALL = {"w": 300, "h": 400}
LOOP = [400, 400, 600, 410, 640, 700, 380, 690, 400, 420]
JSON = {"Accept": "application/json"}


class PhoneHall:
    def __init__(self, site, origin, session):
        self.site, self.manager, self.origin, self.session = site, site.manager, origin, session
        self.pages, self.desk = [], origin + site.roots["organiser"]

    @property
    def drive(self):
        return self.manager.now.drive

    def seat(self, players):
        self.manager.apply(do.Add(players, here=True), names=names(players))
        self.manager.apply(do.Seat())

    def link(self, table):
        return self.origin + self.site.phones.links.path(table)

    async def until(self, true):
        async with asyncio.timeout(20):
            while not true():
                await asyncio.sleep(0.01)

    async def get(self, url):
        async with self.session.get(url) as response:
            return response.status, html.unescape(await response.text())

    async def choose(self, table, way):
        """The address that it leads to."""
        async with self.session.post(f"{self.link(table)}/choose/{way}") as response:
            assert response.status == 200, await response.text()
            return str(response.url)

    async def scan(self, table):
        async with self.session.get(self.link(table)) as response:
            return str(response.url)

    async def open(self, url):
        self.pages.append(await SimulatedPage(self.session, url, SMALL).open())
        return self.pages[-1]

    async def play(self, table):
        return await self.open(await self.choose(table, "play"))

    async def start(self):
        self.manager.apply(do.Start(self.drive.next_number))
        await self.until(lambda: self.manager.clock() > self.manager.now.go_at)

    def throws(self, table):
        return self.site.phones.playing.open[table].report.progress.throws

    async def roll(self, page, table, *faces):
        playing = self.site.phones.playing.open[table]
        for face in faces:
            await self.until(lambda: playing.kiosk.lamps())
            playing.die, made = (lambda _, face=face: face), len(self.throws(table))
            assert await page.tap() == 204
            await self.until(lambda made=made: len(self.throws(table)) > made)

    def match(self, table):
        return self.site.phones.playing.open[table].kiosk.state.table.match

    async def choose_on(self, page, table, action):
        playing = self.site.phones.playing.open[table]
        await self.until(lambda: playing.screen._controls.named(action))
        before = playing.kiosk.state
        await page.tap(action)
        await self.until(lambda: playing.kiosk.state is not before)

    async def draw(self, page, table, seat, xy=LOOP):
        """On the part that the seat's pencil is on, until the page shows it finished."""
        pads = self.site.phones.playing.open[table].kiosk.scene().pads
        (area,), name = (pad.area for pad in pads if pad.team == seat), secrets.token_hex(4)
        await page.send({"type": "ink", "area": area, "id": name, "xy": xy})
        await page.until(lambda: page.about["inked"] == name)

    async def send(self, page, action, ticket=None, **fields):
        """From a real-dice table's page. Gives the status and the answer."""
        ticket = ticket or re.search(r'name="ticket" value="(.+?)"', (await self.get(page))[1])[1]
        pairs = [
            (key, str(each))
            for key, value in {"attempt": self.drive.round.attempt, **fields}.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        sent = self.session.post(
            f"{page}/do/{action}", data=[("ticket", ticket), *pairs], headers=JSON
        )
        async with sent as response:
            return response.status, await response.json()


@asynccontextmanager
async def phone_hall(folder, rules=PAIR):
    async with AsyncExitStack() as opened:
        manager = opened.enter_context(closing(DriveManager(folder, rules)))
        site = make_site(manager, folder, "127.0.0.1")
        opened.enter_context(site.kiosks.following(asyncio.get_running_loop().call_soon))
        opened.enter_context(site.phones.running())
        port = await opened.enter_async_context(serving(site, 0))
        session = await opened.enter_async_context(aiohttp.ClientSession())
        hall = PhoneHall(site, f"http://127.0.0.1:{port}", session)
        yield hall
        for page in hall.pages:
            await page.close()

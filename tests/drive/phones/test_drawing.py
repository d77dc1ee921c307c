"""Drawing on the phones, and the winner's drawing on the board."""

import re
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.web import guard
from beetle_kiosk.modes.drive_table import table
from tests.drive.phones.hall import JSON, phone_hall

DOT = [500, 250]


class Organiser:
    def __init__(self, hall, session):
        self.origin, self.session = hall.desk, session

    async def get(self, path):
        async with self.session.get(self.origin + path) as response:
            return response.status, await response.read()

    async def find(self, path, pattern):
        return re.findall(pattern, (await self.get(path))[1].decode())

    async def drawings(self):
        return await self.find("/board", r'src="/\w+(/board/drawing/.+?)"')

    async def tap(self, page, verb, **fields):
        (action,) = await self.find(page, rf'action="/\w+(/do/{verb}\b.*?)"')
        fields["ticket"] = (await self.find(page, r'name="ticket" value="(.+?)"'))[0]
        async with self.session.post(self.origin + action, data=fields, headers=JSON) as response:
            assert response.status == 200, await response.text()


@asynccontextmanager
async def organising(hall):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        (await session.get(guard.link(hall.site, hall.origin, "organiser"))).close()
        yield Organiser(hall, session)


async def draw_a_body(hall):
    page = await hall.play(1)
    await hall.start()
    await hall.choose_on(page, 1, "pencil 1")
    await hall.roll(page, 1, 1)
    await page.see("Draw it!")
    await hall.draw(page, 1, 0)
    return page


async def test_the_winner_finishes_on_the_board_until_one_tap_takes_it_down(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "HOLD", 0.01)
    async with phone_hall(tmp_path) as hall, organising(hall) as organiser:
        hall.seat(8)
        other, page = await hall.play(2), await draw_a_body(hall)
        assert not await organiser.drawings()
        await hall.roll(page, 1, 6, 6, 6, 2)
        await other.see("Amara Okafor wins round 1")
        await page.see("Finish your drawing")
        (first,), version = await organiser.drawings(), hall.site.version
        await hall.draw(page, 1, 0, DOT)
        (second,) = await organiser.drawings()
        assert hall.site.version != version and (await organiser.get(first))[0] == 404
        assert (await organiser.get(second))[1].startswith(b"\x89PNG")
        assert (await hall.get(hall.desk + second))[0] == 403

        await hall.until(lambda: 2 in hall.drive.round.heard)
        hall.manager.apply(do.Score(hall.drive.round.attempt, 2, (0, 0, 0, 0)))
        hall.manager.apply(do.Finish(hall.drive.round.attempt))
        await other.see("Seat 1")
        await hall.draw(page, 1, 0, [520, 240])
        assert "Amara Okafor has finished" in page.words
        await hall.choose_on(page, 1, "done 1")
        await page.see("Say hello")
        (third,) = await organiser.drawings()
        assert third != second

        await organiser.tap("/", "drawings")
        assert not await organiser.drawings() and (await organiser.get(third))[0] == 404
    async with phone_hall(tmp_path) as hall, organising(hall) as organiser:
        assert not await organiser.drawings()
        await organiser.tap("/phones", "drawings")
        assert await organiser.drawings() == [third]
        hall.manager.apply(do.Start(2))
        assert not await organiser.drawings()


async def test_a_stroke_outlives_the_phone_and_the_host_but_not_the_names(tmp_path):
    def holding(folder):
        return [path for path in folder.rglob("*") if path.is_file() and code in path.read_bytes()]

    async with phone_hall(tmp_path / "host") as hall, organising(hall) as organiser:
        hall.seat(4)
        await draw_a_body(hall)
        screen, killed = hall.site.phones.playing.open[1].screen, tmp_path / "killed"
        page = await hall.open(await hall.scan(1))
        screen._show = lambda view: killed.exists() or shutil.copytree(tmp_path / "host", killed)
        await page.send({"type": "ink", "area": "0 0 body", "id": "a", "xy": DOT})
        await hall.until(killed.exists)
        (sketch,) = (drawn := hall.match(1).recipe(0)).sketches
        code = sketch.code.split(".")[1].encode()
        assert len(sketch.strokes) == 2 and holding(tmp_path / "host")
        await organiser.tap("/more", "erase", sure="on")
        assert not hall.match(1).recipe(0).sketches and not holding(tmp_path / "host")
    shutil.copytree(killed, unopened := tmp_path / "unopened")
    async with phone_hall(killed) as hall:
        await hall.open(await hall.scan(1))
        assert (hall.match(1).recipe(0), hall.match(1).appearance.artists) == (drawn, (0,))
    async with phone_hall(unopened) as hall, organising(hall) as organiser:
        await organiser.tap("/more", "erase", sure="on")
        assert not holding(unopened)


async def test_with_card_totals_the_callers_drawing_is_up_until_the_call_is_false(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.seat(8)
        hall.manager.apply(do.Replan(replace(hall.drive.plan, cards=True)))
        for _ in range(4):  # So that the first seat starts again.
            hall.manager.apply(do.Start(hall.drive.next_number))
            hall.manager.apply(do.Stop(hall.drive.round.attempt))
            hall.manager.apply(do.Finish(hall.drive.round.attempt))
        page, drawings = await draw_a_body(hall), hall.site.phones.drawings
        await hall.roll(page, 1, 6, 6, 6, 2)
        await hall.until(lambda: hall.drive.stage != "playing")
        assert drawings.shown(hall.drive) == [hall.match(1).recipe(0)]
        assert not hall.drive.seats_known
        hall.manager.apply(do.FalseCall(hall.drive.round.attempt))
        await page.see("cannot win this round")
        assert not drawings.shown(hall.drive)

"""A real-dice table's page, and what any table's link may and may not do."""

import re

import aiohttp
import pytest

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.tables import admission
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names
from tests.drive.phones.hall import phone_hall


async def test_the_button_stops_the_hall_and_only_its_own_table_says_who_called(tmp_path):
    async with phone_hall(tmp_path, CLASSIC) as hall:
        hall.seat(8)
        one, two = await hall.choose(1, "dice"), await hall.choose(2, "dice")
        hall.manager.apply(do.Start(1))
        hall.manager.now.__dict__["go_at"] += 60
        assert "countdown" in (await hall.send(two, "shout", at=hall.manager.clock()))[1]["cause"]
        hall.manager.now.__dict__["go_at"] -= 120
        for stale in (hall.manager.clock() - 4, "NaN", ""):
            assert (await hall.send(two, "shout", at=stale))[0] == 409
        assert hall.drive.stage == "playing"

        await hall.send(two, "shout", at=hall.manager.clock())
        assert (await hall.send(one, "resume"))[0] == 409
        await hall.send(two, "resume")
        assert (hall.drive.stage, hall.drive.round.barred) == ("playing", ())

        hall.manager.now.__dict__["go_at"] -= 120
        await hall.send(two, "shout", at=hall.manager.clock())
        await hall.send(one, "shout", at=hall.manager.clock())
        assert (hall.drive.round.stopped_by, hall.drive.round.shouts) == (2, (2, 1))
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as organiser:
            now = await organiser.get(guard.link(hall.site, hall.origin, "organiser"))
            assert re.findall(r"Table</span> (\d)", await now.text()) == ["2", "1"]
        assert (await hall.send(one, "name", seat=1))[0] == 409
        await hall.send(two, "name", seat=3)
        assert hall.drive.round.winners == (7,)
        shown = (await hall.get(one))[1]
        assert "had just stopped" in shown
        assert [name for name in names(8) if name in shown] == [*names(4), names(8)[6]]


async def test_scores_are_the_tables_own_merge_with_the_organisers_and_end_with_the_round(tmp_path):
    async with phone_hall(tmp_path, CLASSIC) as hall:
        hall.seat(8)
        page = await hall.choose(1, "dice")
        await hall.start()
        attempt = hall.drive.round.attempt
        assert (await hall.send(page, "score", parts=[1, 2, 3, 4]))[0] == 409
        hall.manager.apply(do.Claim(attempt, 5))
        assert (await hall.send(page, "score", parts=[1, 2, 3, 14]))[0] == 409
        await hall.send(page, "score", table=2, parts=[1, 2, 3, 4])
        assert hall.drive.round.parts == {1: 1, 2: 2, 3: 3, 4: 4, 5: 13}

        hall.manager.apply(do.Score(attempt, 1, (9, 2, 3, 4), (1, 2, 3, 4)))
        saw = {"saw.parts": [1, 2, 3, 4]}
        status, clash = await hall.send(page, "score", parts=[7, 2, 3, 4], **saw)
        assert (status, clash["stored"]) == (409, {"parts": ["9", "2", "3", "4"]})
        await hall.send(page, "score", parts=[1, 2, 3, 8], **saw)
        assert [hall.drive.round.parts[player] for player in (1, 4)] == [9, 8]

        hall.manager.apply(do.Score(attempt, 2, (None, 1, 2, 3)))
        hall.manager.apply(do.Finish(attempt))
        assert "to table 2" in (await hall.get(page))[1]
        await hall.start()
        hall.manager.apply(do.Claim(hall.drive.round.attempt, 5))
        late = {"attempt": attempt, "saw.parts": [9, 2, 3, 8]}
        assert (await hall.send(page, "score", parts=[12, 2, 3, 8], **late))[0] == 409
        assert hall.drive.past[0].parts[1] == 9

        hall.manager.erase_names()
        assert "Amara" not in (await hall.get(page))[1]


async def test_the_last_device_to_open_the_page_has_the_table_even_after_a_restart(tmp_path):
    async with phone_hall(tmp_path) as hall:
        old = await hall.choose(1, "dice")
        async with hall.session.get(f"{old}/changes") as listening:
            await listening.content.readuntil(b"\n\n")
            new = await hall.scan(1)
            assert (await hall.get(old))[0] == 200, "a preview of the link takes nothing"
            async with hall.session.get(f"{new}/changes"):
                assert (await listening.read()).endswith(b"data: gone.0.0\n\n")
        paths = [each.removeprefix(hall.origin) for each in (old, new)]
    async with phone_hall(tmp_path) as hall:
        status, words = await hall.get(hall.origin + paths[0])
        assert (status, "moved to another device" in words) == (409, True)
        assert (await hall.get(hall.origin + paths[1]))[0] == 200


async def test_a_link_opens_nothing_else(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.seat(8)
        one, two = await hall.choose(1, "dice"), await hall.choose(2, "dice")
        await hall.start()
        ticket = re.search(r'name="ticket" value="(.+?)"', (await hall.get(one))[1])[1]
        for path in ("/", "/players", "/phones/2", "/board", "/board/changes", "/sheets.pdf"):
            assert (await hall.get(hall.desk + path))[0] == 403
        assert (await hall.send(two, "shout", ticket, at=hall.manager.clock()))[0] == 403
        assert (await hall.send(one, "undo", ticket))[0] == 403
        with pytest.raises(Exception, match="Forbidden"):
            guard.check_ticket(ticket, hall.site.keys["organiser"])
        elsewhere = {"Origin": "http://127.0.0.1:1"}
        async with hall.session.post(f"{hall.link(1)}/choose/play", headers=elsewhere) as response:
            assert response.status == 403
        assert (await hall.send(one, "shout", ticket, at="1" * 3000))[0] == 400
        assert hall.drive.stage == "playing" and not hall.drive.kiosks


async def test_a_code_can_be_typed_any_way_and_guessing_is_cut_short(tmp_path, monkeypatch):
    async with phone_hall(tmp_path) as hall:
        code = hall.site.phones.links.code(7)
        for typed in (code, code.lower().replace("-", ""), f" {code.replace('-', ' – ')} "):
            assert "<h1>Table 7</h1>" in (await hall.get(f"{hall.origin}/t?code={typed}"))[1]
        for typed in ("/t/", "/T", "/T/"):
            assert "Type the eight letters" in (await hall.get(hall.origin + typed))[1]
        async with hall.session.get(f"{hall.origin}//a.example/", allow_redirects=False) as moved:
            assert moved.headers["Location"] == "/a.example"
        monkeypatch.setattr(admission, "REQUESTS_A_SECOND", 0.001)
        assert (await hall.get(hall.link(6)))[0] == 429
        for guess in range(admission.MOST_GUESSES):
            assert "opens no table" in (await hall.get(f"{hall.origin}/t/<b>{guess}"))[1]
        status, words = await hall.get(hall.link(8))
        assert (status, "too many wrong" in words, "/t/" in words) == (403, True, False)

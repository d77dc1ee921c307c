"""The real `beetle play --screen browser`, with pages that have no browser."""

import asyncio
import io
import json
import math
import re
import socket
import wave

import pytest
from aiohttp import ClientSession, CookieJar

from beetle_hardware import ink
from beetle_hardware.inputs import Pressed, Released
from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.effects import Export
from beetle_kiosk.engine.events import Notice, Photo
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.modes import MODES
from beetle_kiosk.runtime import service
from beetle_kiosk.screens.browser import server, sizes, stream
from beetle_kiosk.serving import limits
from beetle_kiosk.serving.links import private_path
from tests.running import run
from tests.screens.browser.pages import SimulatedPage


class Visit:
    def __init__(self, loop, session, link):
        self.loop, self.session, self.link = loop, session, link
        self.origin, key, _ = link.rsplit("/", 2)
        self.root = private_path(key)

    async def page(self, **query):
        return await SimulatedPage(self.session, self.link).open(**query)

    async def status(self, address, method="GET", **more):
        async with self.session.request(method, address, **more) as response:
            return response.status

    def rolls(self):
        self.loop.catch_up()
        return len(self.loop.kiosk.state.match.rolls)


@pytest.fixture
def visit(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sizes, "PHONE", 130_000)

    def play(script, **options):
        async def drive(loop):
            found = re.search(r"http://\S+", capsys.readouterr().out)
            async with ClientSession(cookie_jar=CookieJar(unsafe=True)) as session:
                visiting = script(Visit(loop, session, found[0] if found else "//"))
                task = asyncio.create_task(asyncio.wait_for(visiting, 120))
                while not task.done():
                    loop.catch_up()
                    await asyncio.sleep(0.002)
                task.result()

        options = {"bind": "127.0.0.1:0", **options}
        run(tmp_path, lambda loop: asyncio.run(drive(loop)), "browser", **options)

    return play


def test_a_tap_rolls_and_is_shown_and_heard_in_a_form_that_old_iphones_play(visit):
    async def script(at):
        page = await at.page()
        assert (page.lit, page.last["controls"]["big"]) == (True, "Roll")
        await page.tap()
        await page.see("Player 2, press")
        async with at.session.get(f"{at.link}sound/{page.heard[-1]}") as response:
            with wave.open(io.BytesIO(await response.read())) as clip:
                assert clip.getnframes() > 1000
        assert await at.status(f"{at.link}sound/click") == 404

    visit(script)


def test_without_the_link_nothing_is_shown_or_changed(visit):
    async def script(at):
        page = await at.page()
        for start in (
            f"{at.origin}/",
            f"{at.origin}/{'0' * 16}/",
            f"{at.origin}{at.root}/",
        ):
            for path in ("", "stream?w=400&h=400", "static/page.js", "sound/1", "join/"):
                assert await at.status(start + path) == 403
            page.link = start
            assert await page.tap() == 403
        foreign = {"Origin": "http://elsewhere.test"}
        assert await at.status(f"{at.link}input", "POST", data="{}", headers=foreign) == 403
        assert (at.rolls(), page.ended) == (0, False)
        assert await at.status(at.link.rstrip("/").upper().replace("HTTP", "http")) == 200

    visit(script)


def test_late_repeated_large_and_hasty_messages_roll_nothing(visit):
    async def script(at):
        page = await at.page()
        assert await page.tap(at=-stream.STALE) == 409
        assert await page.tap(stream="an old one") == 409
        assert [await page.tap(number=1) for _ in range(2)] == [204, 204]
        assert await page.tap(padding="x" * limits.MOST_MESSAGE_BYTES) == 413
        assert await page.send({"type": "room", "w": 0, "h": 10**9}) == 400
        assert await at.status(f"{at.link}input", "POST", data=b"\xff[") == 400
        assert await at.status(f"{at.link}stream?w=wide") == 400
        flood = [{"type": "key"}] * 200
        assert 429 in await asyncio.gather(*(page.send(*flood) for _ in range(20)))
        assert at.rolls() == 1

    visit(script)


def test_a_stroke_counts_once_and_the_longest_fits_a_message_but_a_flood_must_wait(visit):
    async def script(at):
        at.loop.adapters.die = lambda sides: 1
        page = await at.page()
        await page.tap()
        await page.until(lambda: page.last["areas"])
        stroke = {"type": "ink", "area": page.last["areas"][0][0], "id": "a", "xy": [500, 500]}
        assert [await page.send(stroke), await page.send(stroke)] == [204, 204]
        await page.until(lambda: page.about["inked"] == "a")
        (drawn,) = at.loop.kiosk.state.match.appearance.drawn
        assert drawn.sketch.strokes == (((500, 500),),)
        longest = {**stroke, "id": "x" * 12, "xy": [999] * 2 * ink.MOST_POINTS, "at": math.pi}
        assert len(json.dumps(longest, separators=",:")) + 100 < limits.MOST_MESSAGE_BYTES
        assert await page.send({**stroke, "xy": [0, 1001]}) == 400
        assert 429 in await asyncio.gather(*(page.send(*[stroke] * 40) for _ in range(3)))
        assert await page.tap() == 204

    visit(script, draw=True)


def test_the_newest_page_holds_the_game_even_after_a_restart(visit):
    before = {}

    async def take_over(at):
        old = await at.page()
        await old.tap_to_picture()
        new = await at.page()
        await old.until(lambda: "replaced" in old.last)
        assert (await old.tap(), new.words) == (409, old.words)
        turns = [each.last["hello"]["turn"] for each in (old, new)]
        before.update(link=at.link, turns=turns)

    async def come_back(at):
        assert (at.link.split("/")[3], at.rolls()) == (before["link"].split("/")[3], 1)
        old, new = [await at.page(turn=turn) for turn in before["turns"]]
        await old.until(lambda: "replaced" in old.last)
        assert "replaced" in (await at.page(turn=before["turns"][0])).last
        assert await new.tap() == 204

    visit(take_over)
    visit(come_back)


def test_a_page_that_falls_silent_is_let_go(visit, monkeypatch):
    async def script(at):
        page = await at.page()
        monkeypatch.setattr(stream, "PATIENCE", 0.05)
        await page.send()
        page.replying.cancel()
        await page.until(lambda: page.ended)
        async with asyncio.timeout(20):
            while at.loop.adapters.screen.connected:
                await asyncio.sleep(0.01)

    visit(script)


def test_a_screen_reader_is_told_the_exhibit_s_language(visit):
    async def script(at):
        assert (await at.page()).about["language"] == "cy"

    visit(script, mode="exhibit", languages=["cy", "en"])


def test_an_exhibit_s_page_cannot_reach_the_menu_or_drive_it(visit):
    async def script(at):
        page, kiosk = await at.page(), lambda: at.loop.catch_up() or at.loop.kiosk
        ways = [{"type": "tap", "action": name} for name in ("menu", "new", "quit", "organiser")]
        ways += [{"type": "key", "position": name} for name in ("escape", "back", "exit")]
        ways += [{"type": "key", "text": text} for text in ("Escape", "back", "EXIT")]
        await page.send(*ways, {"type": "key", "position": "x", "text": "exit"})
        assert (kiosk().overlay, at.loop.quit, page.last["controls"]["menu"]) == (None, None, False)
        for event in (Pressed("organiser"), Released("organiser")):
            at.loop.adapters.inbox.post(event)
        await page.see("menu")
        await page.send({"type": "key", "position": "down"}, {"type": "tap", "action": "choose 2"})
        assert (kiosk().overlay.cursor, page.last["controls"]["buttons"]) == (0, [])

    visit(script, mode="exhibit")


def test_a_finger_s_bounce_counts_once_but_two_fingers_count_twice(visit):
    async def script(at):
        page = await at.page()
        await page.send(*({"type": "tap", "action": "big", "point": [x, 9]} for x in (50, 52, 300)))
        assert at.rolls() == 2

    visit(script)


def test_a_double_tap_that_poor_wi_fi_has_parted_joins_one_player(visit):
    async def script(at):
        page, clock = await at.page(), at.loop.adapters.screen._stream.clock
        assert page.last["controls"]["big"] == "Join"
        made = clock()
        await page.tap(at=made)
        await asyncio.sleep(0.35)
        await page.tap(at=made + 0.1)
        at.loop.catch_up()
        assert len(at.loop.kiosk.scene().names) == 1

    visit(script, players=None)


def test_a_saved_file_is_for_the_device_that_asked_and_no_other(visit, tmp_path):
    async def script(at):
        page, guest = await at.page(), at.loop.kiosk.plan.equipment.guest_link()
        await page.tap("save")
        await page.until(lambda: len(page.last["files"]) == 3)
        for token, name in page.last["files"]:
            async with at.session.get(f"{at.link}file/{token}") as response:
                assert response.content_disposition.filename == name
                assert await response.read() == (tmp_path / "exports" / name).read_bytes()
        at.loop.adapters.handlers[Export].wait()
        at.loop.catch_up()
        assert at.loop.kiosk.notice() == ""
        for address in (f"{guest}/file/{token}", f"{guest.replace('/join', '')}/file/{token}"):
            assert await at.status(address) == 403
        assert await at.status(f"{at.link}file/{name}") == 404
        (tmp_path / "exports" / name).unlink()
        assert await at.status(f"{at.link}file/{token}") == 404
        (token, _), *_ = (await at.page(turn=page.last["hello"]["turn"])).last["files"]
        assert await at.status(f"{at.link}file/{token}") == 200
        assert (await at.page()).last["files"] == []
        assert await at.status(f"{at.link}file/{token}") == 404

    visit(script, mode="classroom", players=None)


def test_a_photo_is_taken_only_when_one_is_asked_for(visit, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PHOTO_BYTES", 2_000_000)

    async def script(at):
        page, screen, posted = await at.page(), at.loop.adapters.screen, []
        monkeypatch.setattr(screen, "_post", posted.append)
        address = f"{at.link}photo?action=scan&turn={page.last['hello']['turn']}"
        assert await at.status(address, "POST", data=b"early") == 409
        screen.offer([InputAction("scan", "Photograph it", photo=True)])
        offer = ["scan", "Photograph it", None, True]
        await page.until(lambda: offer in page.last.get("controls", {}).get("buttons", ()))
        assert await at.status(address, "POST", data=io.BytesIO(bytes(2_000_001))) == 413
        assert await at.status(address, "POST", data=io.BytesIO(bytes(2_000_000))) == 204
        assert [each for each in posted if isinstance(each, Photo)] == [
            Photo("scan", bytes(2_000_000))
        ]

    visit(script)


def test_a_guest_s_link_posts_its_event_and_opens_nothing_else(visit, monkeypatch):
    def guest_page(state, form, token):
        return {"template": "notice", "version": "7"}, form and Notice("guest", form["words"])

    mode = MODES["table"]
    monkeypatch.setitem(vars(mode), "code", mode.code._replace(guest_page=guest_page))

    async def script(at):
        page, link = await at.page(), at.loop.kiosk.plan.equipment.guest_link()
        assert await at.status(link, "POST", data={"words": "Zoë is here"}) == 200
        await page.see("Zoë is here")
        assert await at.status(link, "POST", data={"words": "x" * 5000}) == 413
        assert await at.status(link.replace("/join", "") + "/") == 403
        assert await at.status(f"{at.origin}/join/{'0' * 16}/changes") == 403
        monkeypatch.setattr(server, "MOST_GUEST_STREAMS", 2)
        held, extra = [await at.session.get(f"{link}/changes") for _ in range(2)]
        assert await held.content.readline() == b"data: 7\n" and not held.content.is_eof()
        assert await extra.read() == b"data: 7\n\n", "It ends, so it takes no page's place."
        held.close()
        async with at.session.get(at.link) as response:  # The key leaves the address bar.
            assert (response.status, response.url.path) == (200, f"{at.root}/")

    visit(script)


def test_idle_connections_cannot_keep_a_page_out_or_end_it(visit, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 6)

    async def script(at):
        page, port = await at.page(), int(at.origin.rsplit(":")[-1])
        idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(20)]
        assert await asyncio.wait_for(idle[0][0].read(), 30) == b""
        await page.tap_to_picture()
        for _, writer in idle:
            writer.close()

    visit(script)


def test_the_service_saves_its_link_for_the_card_and_logs_none(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")
    monkeypatch.setattr(service, "notify", lambda state: None)

    async def script(at):
        saved = (tmp_path / "exports" / "browser-link.html").read_text()
        link = re.search('href="(.*?)"', saved)[1]
        assert (at.link, link.split("/")[3], await at.status(link)) == ("//", "OurOwnLink123", 200)

    visit(script, link_key="OurOwnLink123")


def test_a_port_in_use_is_named(visit):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BeetleError, match=f"port {port} .*--bind"):
            visit(None, bind=f"127.0.0.1:{port}")

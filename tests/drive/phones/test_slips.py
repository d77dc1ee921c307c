"""Slips in the hall, as the organiser's pages, the board and a real-dice table's page show them."""

import html
import re
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.web import guard
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names
from tests.drive.phones.hall import phone_hall

NAMES = names(8)


def words(page):
    return " ".join(re.sub(r"<.+?>", " ", page).split())


class Organiser:
    def __init__(self, hall, session):
        self.origin, self.session = hall.desk, session

    async def get(self, path="/"):
        async with self.session.get(self.origin + path) as response:
            return html.unescape(await response.text())

    async def press(self, label, path="/"):
        """The button with these words, on the page as it now is."""
        page = await self.get(path)
        buttons = re.findall(r'formaction="/\w+(.+?)".*?>(.*?)</button>', page)
        action = next(action for action, text in buttons if label in words(text))
        ticket = re.search(r'name="ticket" value="(.+?)"', page)[1]
        async with self.session.post(self.origin + action, data={"ticket": ticket}) as response:
            assert response.status == 200, await response.text()


@asynccontextmanager
async def evening(folder, **plan):
    jar = aiohttp.CookieJar(unsafe=True)
    async with phone_hall(folder, CLASSIC) as hall, aiohttp.ClientSession(cookie_jar=jar) as phone:
        await phone.get(guard.link(hall.site, hall.origin, "organiser"))
        hall.manager.apply(do.Replan(replace(hall.drive.plan, **plan)))
        hall.seat(8)
        yield hall, Organiser(hall, phone)


async def test_two_tables_press_together_and_neither_has_finished(tmp_path):
    async with evening(tmp_path) as (hall, organiser):
        one, two = await hall.choose(1, "dice"), await hall.choose(2, "dice")
        await hall.start()
        for page in (two, one):
            await hall.send(page, "shout", at=hall.manager.clock())
        assert "Nobody: play on" not in await organiser.get()
        await hall.send(two, "name", seat=1)
        await organiser.press("False call")
        assert "Table 1 pressed" in await organiser.get()
        assert "Who called?" in (await hall.get(one))[1]
        await organiser.press("Nobody at 1 finished")
        assert (hall.drive.stage, hall.drive.round.barred) == ("playing", (5,))


async def test_pressed_by_mistake_is_no_false_call(tmp_path):
    async with evening(tmp_path) as (hall, organiser):
        page = await hall.choose(1, "dice")
        await hall.start()
        await hall.send(page, "shout", at=hall.manager.clock())
        await hall.send(page, "resume")
        for shown in ((await hall.get(page))[1], await organiser.get("/board")):
            assert "play on" in shown.lower() and "false" not in words(shown).lower()
        assert "Undo taking back table 1’s shout" in words(await organiser.get())


async def test_a_table_changes_its_own_caller_and_the_organiser_changes_anyones(tmp_path):
    async with evening(tmp_path) as (hall, organiser):
        one, two = await hall.choose(1, "dice"), await hall.choose(2, "dice")
        await hall.start()
        await hall.send(one, "shout", at=hall.manager.clock())
        await hall.send(one, "name", seat=1)
        await hall.send(two, "score", parts=[5, 6, 7, 8])
        assert "name?seat=2&instead_of=1" in (await hall.get(one))[1]
        assert (await hall.send(two, "name", seat=2, instead_of=1))[0] == 409
        await hall.send(one, "name", seat=2, instead_of=1)
        assert '/caller/2">' in await organiser.get()
        await organiser.press(NAMES[2], "/caller/2")
        await organiser.press(NAMES[7], "/joint")
        await organiser.press("no joint winner", "/caller/8")
        now = hall.drive.round
        assert (now.winners, now.barred, now.parts) == ((3,), (), {3: 13, 5: 5, 6: 6, 7: 7, 8: 8})


async def test_those_whose_moves_change_after_undo_are_named_everywhere(tmp_path):
    async with evening(tmp_path) as (hall, organiser):
        page = await hall.choose(2, "dice")
        await hall.start()
        at = hall.drive.round.attempt
        for action in (do.Claim(at, 1), do.Score(at, 1, (13, 2, 3, 4))):
            hall.manager.apply(action)
        hall.manager.apply(do.Score(at, 2, (5, 6, 7, 8)))
        await organiser.press("Show who moves")
        await organiser.press("Undo")
        hall.manager.apply(do.Score(at, 2, (5, 6, 9, 8), (5, 6, 7, 8)))
        await organiser.press("Show who moves")
        assert f"changed {NAMES[6]} to 1 {NAMES[7]} back to 2 Tell" in words(await organiser.get())
        assert f"changed for {NAMES[6]} and {NAMES[7]}" in words(await organiser.get("/board"))
        assert f"{NAMES[6]} to table 1 This has changed" in words((await hall.get(page))[1])


async def test_the_cards_page_shows_a_way_past_a_lost_card_to_three_prizes(tmp_path):
    async with evening(tmp_path, cards=True, rounds=1, prizes=3) as (hall, organiser):
        page = await hall.choose(1, "dice")
        for label in ("Start round", "Stop", "Skip the name"):
            await organiser.press(label)
        for player in range(1, 8):
            hall.manager.apply(do.Card(player, player))
        await organiser.press("Has left", "/players/1")
        shown = await organiser.get()
        assert '/lost"' in shown and shown.count("Played every round") == 1
        assert f"{NAMES[7]} No card" in words(await organiser.get("/lost"))
        await organiser.press("Announce the prizes", "/lost")
        pages = [await organiser.get(), await organiser.get("/board"), (await hall.get(page))[1]]
        for shown in map(words, pages):
            won = re.findall(r"(\w+) prize(?:: \d points)? (\w+)", shown)
            assert [" ".join(each) for each in won] == [
                "First Grace",
                "Second Farid",
                "Third Edith",
                "Booby Bertie",
            ]


async def test_a_change_to_real_dice_begins_with_what_to_draw_and_who_rolls(tmp_path):
    async with evening(tmp_path) as (hall, _):
        choices = (await hall.get(hall.link(1)))[1]
        assert choices.index("It lies flat") < choices.index("Play here")
        playing = await hall.play(1)
        await hall.start()
        await hall.roll(playing, 1, 1)
        await hall.until(lambda: hall.site.kiosks.judge.tables[1].counted.throws)
        shown = words((await hall.get(await hall.choose(1, "dice")))[1])
        assert re.search(f": body. {NAMES[1]} : nothing yet. Rolls next.*shout and press", shown)


async def test_links_off_and_on_leave_a_dice_table_on_paper_until_it_chooses(tmp_path):
    async with evening(tmp_path) as (hall, organiser):
        await hall.choose(1, "dice")
        hall.site.phones.switch_links(False)
        await organiser.press("Turn table links on", "/phones")
        assert "Real dice" not in await organiser.get("/phones/1")
        assert (await hall.scan(1)).endswith("/choose")
        page = await hall.choose(1, "dice")
        hall.site.phones.switch_links(True)
        assert (await hall.get(page))[0] == 200


async def test_only_a_rehearsals_table_listens_from_a_tab_in_the_background(tmp_path):
    async with evening(tmp_path) as (hall, _):
        hall.site.phones.may_displace.add(1)
        pages = [(await hall.get(await hall.choose(table, "dice")))[1] for table in (1, 2)]
        assert ["data-stay" in page for page in pages] == [True, False]

"""Everything that each release stored opens as that release showed it."""

import asyncio
import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import aiohttp
import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.schema import FILE
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.modes.exhibit import book
from tests.drive.hall import CLASSIC
from tests.drive.phones.hall import phone_hall
from tests.journey import DESKTOP, PERFECT, Journey
from tests.storage.releases import released, seen

ASIDE = f"{FILE}.damaged-1"


@pytest.fixture(params=["1.0.0", "2.0.0"])
def release(request, tmp_path):
    released(tmp_path, request.param)
    return request.param


def within(now, then):
    """Whether rows have all that they had. They may have gained fields."""
    return [{key: row[key] for key in old} for row, old in zip(now, then, strict=True)] == then


def test_every_roll_and_count_is_there_before_and_after_the_first_start(release, tmp_path, capsys):
    then = seen(release)["history"]
    for restarts in (0, 1):
        assert run(["history", "--json", "--state-dir", str(tmp_path)]) == 0
        now = json.loads(capsys.readouterr().out)
        assert within(now["rolls"], then["rolls"])
        undated = [{k: v for k, v in each.items() if k != "date"} for each in then["matches"]]
        assert within(now["matches"], undated)
        assert now["counters"] == then["counters"] | {"restarts": 4 + restarts}
        Journey(tmp_path, players="Siân,Zoë").store.close()


def test_the_match_goes_on_under_the_menus_choices(release, tmp_path):
    table = Journey(tmp_path, players="Siân,Zoë")
    assert (table.scene.prompt, table.notice) == ("Zoë, press the button", "")
    assert table.match.setup.rules.name == "British Beetle"
    assert table.loop.kiosk.plan.settings.rules == "british"
    assert len(table.roll(5).stored()[-1].rolls) == 4


def test_the_lesson_comes_back_at_its_slide(release, tmp_path):
    lesson = Journey(tmp_path, DESKTOP, mode="classroom", rules="classic").loop.kiosk.state.lesson
    assert (lesson.page, *lesson.guesses, *lesson.hands) == ("build", 20, 35, 19, 11)
    assert len(lesson.throws) == {"1.0.0": 0, "2.0.0": 2}[release]


def test_the_exhibit_still_knows_its_visitors(release, tmp_path):
    kiosk = Journey(tmp_path, mode="exhibit", rules="quick")
    history = seen(release)["history"]
    visit = history["matches"][1]["match"]
    rolls = sum(each["match"] == visit for each in history["rolls"])
    assert book.earlier(load_rules("quick"), kiosk.loop.adapters.now(0)) == (rolls,)


def test_the_collection_has_its_crayon_beetle_and_its_winner(tmp_path):
    beetles = Journey(released(tmp_path, "2.0.0")).store.collection
    (drawn,) = (each for each in beetles if each.coloured)
    assert Path(drawn.recipe.skin).is_relative_to(tmp_path) and Path(drawn.recipe.skin).exists()
    winners = seen("2.0.0")["history"]["matches"][0]["winners"]
    assert len(winners) == 1 and {("Ann",), ("Ben",)} & {each.makers for each in beetles}


async def has_its_drives(hall, then, numbers=("?drive=1", "?drive=2", "")):
    """Through the organiser's link of the time."""
    jar = aiohttp.CookieJar(unsafe=True)  # Which only means that it serves a numeric address.
    async with aiohttp.ClientSession(cookie_jar=jar) as phone:
        for link in reversed(then["links"]):
            assert (await phone.get(hall.origin + link)).status == 200
        for query, rows in zip(numbers, then["results"], strict=True):
            text = await (await phone.get(f"{hall.desk}/scores.csv{query}")).text("utf-8-sig")
            assert within(list(csv.DictReader(io.StringIO(text))), rows)
    assert hall.site.kiosk_key == then["kiosk key"]


def test_the_drives_have_their_results_and_their_keys_and_go_on(release, tmp_path):
    async def evening():
        for _ in ("migrated", "opened again"):
            async with phone_hall(tmp_path / "drive") as hall:
                await has_its_drives(hall, seen(release))
                assert (hall.drive.stage, hall.manager.now.recovery) == ("playing", "")
        async with phone_hall(tmp_path / "drive") as hall:
            hall.manager.apply(do.Claim(hall.drive.round.attempt, 8))
            assert hall.drive.round.winners == (8,)

    asyncio.run(evening())


def test_signs_and_a_phones_rolls_outlast_the_upgrade_and_a_replaced_link_stays_shut(tmp_path):
    async def evening(then):
        for _ in ("migrated", "opened again"):
            async with phone_hall(tmp_path / "drive") as hall:
                paths = *then["tables"], then["replaced"]
                found = [(await hall.get(f"{hall.origin}{path}/choose"))[0] for path in paths]
                assert found == [200, 200, 403]
                await (await hall.open(await hall.scan(1))).see("Edith MacDonald, press")
                assert len(hall.throws(1)) == 3

    shutil.rmtree(released(tmp_path, "2.0.0") / "drive/rolls")  # So that only the database knows.
    asyncio.run(evening(seen("2.0.0")))


@pytest.mark.parametrize("since", ["nothing", "a kiosk joined", "a new evening"])
def test_the_drives_that_were_set_aside_come_back(tmp_path, since):
    folder = released(tmp_path, "1.0.0-set-aside") / "drive"
    kept = {path: path.read_bytes() for path in folder.glob(f"{ASIDE}*")}
    if since != "nothing":
        for path in kept:
            path.unlink()
        with closing(DriveManager(folder, CLASSIC)) as manager:
            manager.apply(do.Ask("a" * 12, 1))
            if since == "a new evening":
                manager.apply(do.Add(1), names=["Newcomer"])
    earlier = since == "a new evening"

    async def evening():
        for _ in ("brought back", "killed before the file was deleted"):
            for path, contents in kept.items():
                path.write_bytes(contents)
            async with phone_hall(folder) as hall:
                numbers = "?drive=1", "?drive=2", "?drive=3" * earlier
                await has_its_drives(hall, seen("1.0.0"), numbers)
                now = hall.manager.now
                assert hall.manager.count_earlier() == 2 + earlier
                assert (now.name(1) == "Newcomer", "earlier" in now.recovery) == (earlier, earlier)
                assert "has been brought back" in now.recovery and "Nothing" not in now.recovery
        assert not list(folder.glob("*damaged*"))

    asyncio.run(evening())
    if not earlier:
        with closing(DriveManager(folder, CLASSIC)) as manager:
            assert manager.undo(manager.now.last.serial).drive.stage == "ready"
            assert manager.apply(do.Start(2)).drive.round.number == 2


def test_the_drives_that_were_set_aside_at_each_start_on_a_share_come_back_in_order(tmp_path):
    for number, name in enumerate(("Ann", "Ben", None), 1):
        with closing(DriveManager(tmp_path / str(number), CLASSIC)) as manager:
            if name:
                manager.apply(do.Add(1), names=[name], once="the same token")
    for number in (1, 2):
        (tmp_path / str(number) / FILE).rename(tmp_path / "3" / f"{FILE}.damaged-{number}")
    with closing(DriveManager(tmp_path / "3", CLASSIC)) as manager:
        assert (manager.earlier(1).name(1), manager.now.name(1)) == ("Ann", "Ben")
        assert manager.apply(do.Add(1), names=["Cy"]).names == {1: "Ben", 2: "Cy"}


def test_the_games_that_were_set_aside_on_a_share_come_back_once_before_later_ones(tmp_path):
    old, share = released(tmp_path / "old", "2.0.0"), tmp_path / "share"
    Journey(share, players="Cy", computer=False).roll(*PERFECT).wait(4).press().roll(
        1
    ).store.close()
    for start in ("brought back", "killed before the file was renamed"):
        for end in ("", "-wal"):
            shutil.copy(old / f"beetle.sqlite{end}", share / f"beetle.sqlite.damaged-1{end}")
        table = Journey(share, players="Cy", computer=False).wait(1)
        assert ("brought back" in table.notice) == (start == "brought back")
        rolls = [len(each.rolls) for each in table.stored()]
        assert (sum(rolls[:-1]), rolls[-1]) == (len(seen("2.0.0")["history"]["rolls"]), 14)
        assert len(table.match.rolls) == 14 and table.store.shelved.setup.players[0].name == "Siân"
        makers = [each.makers for each in table.store.collection]
        assert makers[0] == ("Cy",) and {("Ann",), ("Ben",)} & {*makers}
        assert table.store.counters["games"] == seen("2.0.0")["history"]["counters"]["games"]
        table.store.close()
    assert not list(share.glob("*damaged*"))


def test_an_action_from_a_page_is_stored_with_all_its_fields(tmp_path):
    async def seat():
        async with phone_hall(tmp_path) as hall:
            hall.manager.apply(do.Add(4, here=True), names="ABCD")
            jar = aiohttp.CookieJar(unsafe=True)
            async with aiohttp.ClientSession(cookie_jar=jar) as phone:
                link = f"{hall.origin}/enter/{hall.site.keys['organiser']}"
                page = await (await phone.get(link)).text()
                ticket = page.partition('name="ticket" value="')[2].partition('"')[0]
                await phone.post(f"{hall.desk}/do/seat", data={"ticket": ticket})

    asyncio.run(seat())
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        (stored,) = database.execute("SELECT fields FROM steps ORDER BY serial DESC").fetchone()
    assert json.loads(stored).keys() == {each.name for each in fields(do.Seat)} != set()

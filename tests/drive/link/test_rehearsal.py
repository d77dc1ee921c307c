"""A rehearsal reaches the prizes, whichever of the pages' buttons its watcher presses."""

import asyncio
import os
import random
import time
from contextlib import ExitStack, closing

import pytest

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.relay import GATHER
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.rehearsal.kiosk import SimulatedKiosk
from beetle_kiosk.drive.rehearsal.organiser import Rehearsal, Tempo
from beetle_kiosk.drive.rehearsal.players import cast
from beetle_kiosk.drive.server import hosting, make_site
from beetle_kiosk.drive.web import guard
from tests.drive.hosting import Visitor
from tests.drive.link.hall import SIX

BRISK = Tempo(roll=0.002, step=0.06, interval=0.1, patience=0.5)
SEEDS = range(int(os.environ.get("BEETLE_REHEARSALS", "1")))


def watch(folder, monkeypatch, watcher):
    """`watcher` has a phone, and a way to wait for a stage. Gives the drive at the prizes."""
    monkeypatch.setattr("beetle_kiosk.drive.host.manager.COUNTDOWN", 0.05)

    async def run(site, opened):
        rehearsal = Rehearsal(site, cast(8), BRISK)

        async def evenings():
            while True:
                await rehearsal.play(lambda _: None)
                await rehearsal.linger()

        async def reaches(*stages):
            async with asyncio.timeout(60):
                while site.manager.now.drive.stage not in stages:
                    await asyncio.sleep(0.002)

        def wait(*stages):
            asyncio.run_coroutine_threadsafe(reaches(*stages), loop).result()
            return site.manager.now.drive

        def visit(port):
            phone = Visitor(port, guard.link(site, "http://host", "organiser"))
            phone.do("/do/replan", rounds=2)
            watcher(phone, wait)
            return wait("prizes")

        loop = asyncio.get_running_loop()
        async with hosting(site, folder, 0) as port, asyncio.TaskGroup() as tasks:
            with opened:
                await rehearsal.seat(port, opened)
                playing = tasks.create_task(evenings())
                drive = await asyncio.to_thread(visit, port)
                playing.cancel()
        return drive

    with closing(DriveManager(folder, SIX)) as manager:
        return asyncio.run(run(make_site(manager, folder, "127.0.0.1"), ExitStack()))


def test_the_changes_that_a_watcher_is_likely_to_try(tmp_path, monkeypatch):
    def watcher(phone, wait):
        drive = wait("playing")
        phone.do("/do/add", name="Late Comer")
        phone.do("/do/place", kiosk=drive.kiosks[1], table=0)
        drive = wait("prizes")
        assert drive.past[-1].parts.keys() == set(range(1, 10)) and drive.kiosks.keys() == {2}
        phone.do("/do/begin", sure="on")
        phone.do("/do/replan", cards="true")
        assert len(wait("prizes").cards) == 8
        while phone.post("/do/replan", rounds=3).status != 303:
            phone.post(phone.button("undo"))

    drive = watch(tmp_path, monkeypatch, watcher)
    assert (len(drive.past), len(drive.cards)) == (3, 8)
    assert sum(drive.cards.values()) >= 3 * SIX.size


def buttons(phone, drive, rng):
    """Every button on one of the pages, or else a form that has been filled in."""
    player = rng.randint(1, max(1, drive.listed))
    pages = ["/"] * 8 + ["/players", "/tables", "/kiosks", "/joint" if drive.round else "/"]
    pages += [f"/players/{player}", f"/players/{player}/together", f"/tables?move={player}"]
    if rng.random() < 0.75:
        page = phone.get(rng.choice(pages))
        assert page.status < 500 and phone.get("/board").status == 200
        return [(path, {}) for path in page.find(r'formaction="(.+?)"')]
    settings = {
        "rounds": rng.randint(1, 3),
        "cards": rng.choice(["true", "false"]),
        "scoring": rng.choice(["parts", "wins"]),
        "movement": rng.choice(["both", "winners", "none"]),
        "pace": rng.choice([0, 0.5, 5]),
    }
    kiosk, table = rng.choice(sorted(drive.asked) or [""]), rng.randint(1, 3)
    return [
        *(("/do/replan", {name: value}) for name, value in settings.items()),
        ("/do/place", {"kiosk": kiosk, "table": table, "agreed": drive.kiosks.get(table, "empty")}),
        ("/do/add", {"name": f"Guest {rng.random()}"}),
        ("/do/leave", {"player": player}),
        ("/do/remove", {"player": player, "sure": "on"}),
        (rng.choice(["/do/begin", "/do/erase"]), {"sure": "on"}),
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_presses(seed, tmp_path, monkeypatch):
    rng, stages = random.Random(seed), ("doors", "ready", "playing", "stopped", "scoring", "tally")

    def watcher(phone, wait):
        for _ in range(60):
            if rng.random() < 0.2:
                wait("prizes", *rng.sample(stages, 2))
            drive = wait("prizes", *stages)
            if drive.stage == "prizes" and rng.random() < 0.3:
                phone.post("/do/begin", sure="on")
            elif choices := buttons(phone, drive, rng):
                path, fields = rng.choice(choices)
                assert phone.post(path, **fields).status in (303, 409)

    drive = watch(tmp_path, monkeypatch, watcher)
    assert len(drive.past) == drive.plan.rounds


def test_a_kiosk_plays_on_after_a_stop_that_is_at_once_undone(tmp_path):
    async def run(manager, site):
        async def until(done):
            async with asyncio.timeout(30):
                while kiosk.catch_up() or not done():
                    await asyncio.sleep(0.01)

        async with hosting(site, tmp_path, 0) as port:
            with ExitStack() as opened:
                link = {"drive_key": site.kiosk_key, "drive_host": f"127.0.0.1:{port}"}
                kiosk = SimulatedKiosk(None, time.monotonic, opened, table=1, **link)
                await until(lambda: kiosk.table.rolling)
                await asyncio.sleep(2 * GATHER)
                manager.undo(manager.apply(do.Stop(manager.now.drive.round.attempt)).last.serial)
                await asyncio.sleep(2 * GATHER)
                await until(lambda: kiosk.table.rolling)

    with closing(DriveManager(tmp_path, SIX)) as manager:
        for action in (do.Add(2, here=True), do.Seat(), do.Start(1)):
            manager.apply(action)
        asyncio.run(run(manager, make_site(manager, tmp_path, "127.0.0.1")))


def test_the_watcher_can_take_table_1_and_it_plays_itself_again_when_they_go(tmp_path, monkeypatch):
    monkeypatch.setattr("beetle_kiosk.drive.rehearsal.organiser.AWAY", 1.0)

    def watcher(phone, wait):
        wait("playing")
        (link,) = phone.get("/phones/1").find(r'id="link" href="http://.+?(/t/.+?)"')
        assert Visitor(phone.port).request("POST", f"{link}/choose/play").status == 303
        assert wait("playing", "stopped", "scoring", "ready").kiosks[1] == "phone-1"

    drive = watch(tmp_path, monkeypatch, watcher)
    assert drive.kiosks[1] != "phone-1" and len(drive.past[-1].parts) == 8


def test_real_dice_at_table_1_are_rolled_for_the_watcher_while_they_are_away(tmp_path, monkeypatch):
    monkeypatch.setattr("beetle_kiosk.drive.rehearsal.organiser.AWAY", 0.0)

    def watcher(phone, wait):
        (link,) = phone.get("/phones/1").find(r'id="link" href="http://.+?(/t/.+?)"')
        assert Visitor(phone.port).request("POST", f"{link}/choose/dice").status == 303
        wait("prizes")
        assert "Real dice" in phone.get("/phones/1").text

    drive = watch(tmp_path, monkeypatch, watcher)
    assert any(each.parts[player] for each in drive.past for player in each.tables[0])

"""Tables that play on a phone."""

import asyncio
import shutil
from dataclasses import replace

import msgspec
import pytest

from beetle_kiosk.drive.host import bulletins, descriptors
from beetle_kiosk.drive.host.phones import scheduler
from beetle_kiosk.drive.host.phones.store import PhoneStore
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import phone_id
from beetle_kiosk.modes.drive_table.round import KEY, SavedRound, follow
from beetle_kiosk.protocol.messages import KioskReport
from tests.drive.hall import CLASSIC
from tests.drive.phones.hall import phone_hall
from tests.storage.disks import full_disk

WIN = (1, 6, 6, 6, 2)


def confirmed(hall):
    """A busy machine can make a table's scores late, and they are then offered."""
    return {**hall.drive.round.offered, **hall.drive.round.parts}


async def test_a_shout_stops_the_hall_and_both_tables_score_and_move(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.seat(8)
        one, two = await hall.play(1), await hall.play(2)
        await hall.start()
        await hall.roll(two, 2, 6, 2)
        await hall.roll(one, 1, *WIN)
        await two.see("Amara Okafor wins round 1 at table 1")
        assert not two.lit
        await hall.until(lambda: 2 in hall.drive.round.heard)
        assert confirmed(hall) == {1: 2, 2: 0, 3: 0, 4: 0, 5: 0, 6: 1, 7: 0, 8: 0}
        hall.manager.apply(do.Score(hall.drive.round.attempt, 2, (0, 1, 0, 0)))
        hall.manager.apply(do.Finish(hall.drive.round.attempt))
        await one.see("Amara Okafor goes to table 2")

        held = set(one.assets)
        hall.manager.erase_names()
        await one.see("Player 1 goes to table 2")
        await one.until(lambda: "forget" in one.last)
        assert held - set(one.assets)


async def test_a_roll_is_on_the_disk_before_a_page_hears_of_it_and_outlives_the_host(tmp_path):
    async with phone_hall(tmp_path / "host") as hall:
        hall.seat(4)
        page = await hall.play(1)
        await hall.start()
        await hall.roll(page, 1, 1, 5)
        screen, killed = hall.site.phones.playing.open[1].screen, tmp_path / "killed"

        def cut_the_power(kind, clips):
            if not killed.exists():
                shutil.copytree(tmp_path / "host", killed)
                shutil.rmtree(killed / "rolls")

        await page.until(lambda: page.lit)
        screen._sound = cut_the_power
        await hall.roll(page, 1, 2)
        await hall.until(killed.exists)
    async with phone_hall(killed) as hall:
        page = await hall.open(await hall.scan(1))
        assert hall.throws(1) == ((1,), (5,), (2,))
        await hall.roll(page, 1, 6, 2)
        await hall.until(lambda: hall.drive.round.winners == (1,))
    assert not [path for path in killed.glob("tables.*") if b"Amara" in path.read_bytes()]


@pytest.mark.parametrize("notes", ["kept", "lost"])
async def test_its_rolls_are_stored_once_and_reach_a_spare_after_a_restart(tmp_path, notes):
    async with phone_hall(tmp_path, CLASSIC) as hall:
        hall.seat(4)
        page = await hall.play(1)
        await hall.start()
        await hall.roll(page, 1, 1, 5, 4)
    assert b'"throws":[]' in (tmp_path / "rolls/table-1.json").read_bytes()
    if notes == "lost":
        shutil.rmtree(tmp_path / "rolls")
    async with phone_hall(tmp_path) as hall:
        hall.manager.apply(do.Place("a" * 12, 1))
        place = bulletins.Assignments(hall.manager.now, hall.site.kiosks).of("a" * 12)
        assert place.throws == ((1,), (5,), (4,))


async def test_a_table_with_no_page_is_silent_and_its_scores_wait_for_the_organiser(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(scheduler, "HEARTBEAT", 0.01)
    async with phone_hall(tmp_path) as hall:
        hall.seat(8)
        page = await hall.play(1)
        await hall.start()
        await hall.roll(page, 1, 1)
        await page.close()
        monkeypatch.setattr("beetle_kiosk.drive.host.kiosks.SILENCE", 0.3)
        await hall.until(lambda: hall.site.kiosks.sweep() or not hall.site.kiosks.alive)
        hall.manager.apply(do.Claim(hall.drive.round.attempt, 5))
        await hall.until(lambda: hall.drive.round.doubts == {1: "silent"})
        assert hall.drive.round.offered[1] == 1 and 1 in hall.drive.missing


async def test_a_phone_takes_over_from_a_dead_kiosk_only_once_the_organiser_lets_it(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.seat(4)
        kiosks, kiosk = hall.site.kiosks, "a" * 12
        kiosks.hear(kiosk, KioskReport(1), hall.manager.clock(), 0.0)
        await hall.start()
        told = bulletins.counting_down(bulletins.hall(hall.manager.now), hall.manager.now, 0.0)
        theirs = follow(
            None, (), told, bulletins.Assignments(hall.manager.now, kiosks).of(kiosk), True, True
        )
        theirs = msgspec.convert(msgspec.to_builtins(theirs) | {"throws": [[1], [2]]}, SavedRound)
        kiosks.hear(
            kiosk, KioskReport(1, theirs.progress(theirs.replay(), ())), hall.manager.clock(), 0.0
        )
        assert "has a kiosk" in (await hall.get(hall.link(1)))[1]
        async with hall.session.post(f"{hall.link(1)}/choose/play") as refused:
            assert refused.status == 409
        hall.manager.apply(do.Place(kiosk, 0, 1))
        await hall.play(1)
        ours = hall.site.phones.playing.open[1].kiosk.state.table.round
        assert (ours.throws, ours.appearance) == (theirs.throws, theirs.appearance)
        assert ours.appearance.seed is not None


async def test_a_part_restyled_by_touch_goes_with_the_table_to_a_kiosk(tmp_path):
    async with phone_hall(tmp_path, CLASSIC) as hall:
        hall.seat(4)
        page, kiosks = await hall.play(1), hall.site.kiosks
        await hall.start()
        await hall.roll(page, 1, 1, 6, 6, 6, 3)
        table = hall.site.phones.playing.open[1]
        before = table.kiosk.state.table.match.recipe(0)
        await hall.choose_on(page, 1, "pencil 1")
        await hall.draw(page, 1, 0)
        await hall.choose_on(page, 1, "part 1")
        await hall.draw(page, 1, 0)
        await hall.choose_on(page, 1, "part 1")
        await hall.choose_on(page, 1, "style 1")  # The first puts the woodcut back.
        await hall.choose_on(page, 1, "style 1")
        await hall.until(lambda: kiosks.judge.tables[1].counted.styles)
        after = table.kiosk.state.table.match.recipe(0)
        hall.manager.apply(do.Place("a" * 12, 1))
        place = bulletins.Assignments(hall.manager.now, kiosks).of("a" * 12)
        taken = follow(None, (), bulletins.hall(hall.manager.now), place, True, True)
        assert [each.pieces for each in after.sketches] == [("body",)] and len(taken.throws) == 5
        assert before != replace(after, sketches=()) == taken.appearance.recipe(0, 0)
        await page.until(lambda: "no longer plays" in page.last.get("closed", ""))


async def test_idle_connections_give_way_to_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(descriptors, "MOST_CONNECTIONS", 12)
    async with phone_hall(tmp_path) as hall:
        page, port = await hall.play(1), int(hall.origin.rsplit(":", 1)[1])
        idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(20)]
        await hall.until(lambda: sum(reader.at_eof() for reader, _ in idle) >= 8)
        hall.seat(4)
        await page.see("Round 1")
        for _, writer in idle:
            writer.close()


async def test_a_link_opens_no_menu_and_can_be_replaced_or_turned_off(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.seat(4)
        page, phones, old = await hall.play(1), hall.site.phones, hall.link(1)
        await hall.start()
        for action in ("menu", "new", "quit", "ordinary", "organiser"):
            await page.tap(action)
        await page.send({"type": "key", "position": "escape"}, {"type": "key", "text": "q"})
        await hall.roll(page, 1, 1)
        assert not phones.playing.open[1].kiosk.overlay

        phones.replace_link(1)
        await page.until(lambda: "replaced this table’s link" in page.last.get("closed", ""))
        assert (await hall.get(old))[0] == (await hall.get(f"{old}/play/"))[0] == 403
        page = await hall.open(await hall.scan(1))
        assert hall.throws(1) == ((1,),)

        phones.switch_links(False)
        await page.until(lambda: "links off" in page.last.get("closed", ""))
        assert phone_id(1) not in hall.drive.kiosk_tables
        assert (await hall.get(hall.link(1)))[0] == 403


async def test_past_the_limit_on_open_files_a_table_is_told_why(tmp_path):
    async with phone_hall(tmp_path) as hall:
        hall.site.phones.most = 1
        await hall.play(1)
        async with hall.session.post(f"{hall.link(2)}/choose/dice") as refused:
            assert "phones at only 1 table." in await refused.text()
        assert (await hall.scan(1)).endswith("/play/")


def test_the_shared_store_plays_on_without_its_disk_and_catches_up(tmp_path):
    with full_disk():
        store = PhoneStore(folder := tmp_path / "drive")
        store.put(3, KEY, {"throws": [[4]]})
        store.commit()
    assert "not being saved" in store.fault
    store.tend()
    assert not store.fault
    store.close()
    again = PhoneStore(folder)
    assert again.memory(3) == {KEY: {"throws": [[4]]}}
    again.close()

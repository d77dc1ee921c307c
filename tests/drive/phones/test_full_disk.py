"""The organiser is told when the host cannot store what the tables do."""

import aiohttp

from beetle_kiosk.drive.host.phones import scheduler
from tests.drive.phones.hall import phone_hall
from tests.storage.disks import full_disk


async def test_a_finish_that_cannot_be_saved_is_shown_and_counts_once_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "HEARTBEAT", 0.05)
    async with phone_hall(tmp_path) as hall:
        site = hall.site

        async def shown():
            async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as phone:
                link = f"{hall.origin}/enter/{site.keys['organiser']}"
                return await (await phone.get(link, raise_for_status=True)).text()

        hall.seat(8)
        page = await hall.play(2)
        await hall.start()
        assert "disk is full" not in await shown()
        with full_disk():
            await hall.roll(page, 2, 1)
            await hall.until(lambda: site.phones.playing.unsaved)
            assert "The phones’ rolls are not being saved" in await shown()
            await hall.roll(page, 2, 5, 5, 5, 2)
            await hall.until(lambda: site.kiosks.unsaved)
            assert "Someone has finished at table 2" in await shown()
            assert hall.drive.stage == "playing"
        site.kiosks.sweep()
        await hall.until(lambda: not site.phones.playing.unsaved)
        assert hall.drive.stage != "playing"
        assert "disk is full" not in await shown()

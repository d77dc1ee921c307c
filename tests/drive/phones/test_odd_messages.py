"""Whatever a page sends is answered in words, and never with a traceback."""

from beetle_kiosk.drive.web import guard
from beetle_kiosk.serving import links
from tests.drive.phones.hall import phone_hall

NESTED = "[" * 1900 + "]" * 1900
HUGE = "9" * 400
INPUTS = [
    f'{{"x":{NESTED},"type":"key"}}',
    f'{{"type":"tap","action":"big","point":[{HUGE},1]}}',
    '{"type":"tap","action":"big","at":1e999}',
    '{"type":"key","text":"\\ud800"}',
    '{"type":"key","text":"\xff"}',
]
FORMS = ["multipart/form-data", "application/x-www-form-urlencoded; charset=none"]


async def test_odd_messages_are_refused_and_play_goes_on(tmp_path, caplog):
    async with phone_hall(tmp_path) as hall:

        async def post(address, body, **headers):
            sent = hall.session.post(address, data=body, headers=headers, allow_redirects=False)
            async with sent as response:
                return response.status

        hall.seat(8)
        page, key = await hall.play(1), hall.site.keys["organiser"]
        start = f'{{"stream":"{page.last["hello"]["stream"]}","number":1,"at":99,"inputs":'
        for each in INPUTS:
            assert await post(f"{page.link}input", f"{start}[{each}]}}".encode("latin-1")) == 400
        for kind in FORMS:
            assert (
                await post(f"{hall.link(2)}/choose/dice", b"\xff", **{"Content-Type": kind}) < 500
            )
        form = {"ticket": guard.issue_ticket(hall.site, key), "table": HUGE}
        cookie = "=".join(links._cookie(key))
        assert await post(f"{hall.desk}/do/paper", form, Cookie=cookie) == 409
        await hall.start()
        await hall.roll(page, 1, 1)
    assert not caplog.records

"""What the organiser is shown and asked about kiosks. The pages are real, and the clock is not."""

import asyncio
import html
import re
from dataclasses import replace

import pytest

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.app import serving
from beetle_kiosk.protocol.messages import KioskReport
from tests.drive.hosting import Visitor
from tests.drive.link.hall import SIX, Hall
from tests.drive.link.test_winner import RACE, both_finish_unheard


@pytest.fixture
def hall(tmp_path):
    with Hall(tmp_path, 12, rules=SIX) as hall:
        yield hall


def visit(hall, act):
    """The manager stays on this thread, and `act` gets the organiser's link on another."""

    async def run():
        site = replace(
            make_site(hall.manager, hall.folder / "host", "127.0.0.1"), kiosks=hall.kiosks
        )
        async with serving(site, 0) as port:
            link = guard.link(site, f"http://127.0.0.1:{port}", "organiser")
            return await asyncio.to_thread(act, port, link)

    try:
        return asyncio.run(run())
    finally:
        hall.talk()


def on_phone(hall, act):
    return visit(hall, lambda port, link: act(Visitor(port, link)))


def words(hall, path="/"):
    page = on_phone(hall, lambda phone: phone.get(path).text)
    return " ".join(html.unescape(re.sub(r"</?bdi.*?>|</?b>", "", page)).replace("<", " <").split())


def press(hall, label, path="/"):
    def act(phone):
        phone.do(phone.get(path).find(rf'formaction="([^"]+)"[^>]*>(?:<bdi[^>]*>)?{label}<')[0])

    on_phone(hall, act)


def test_she_is_told_who_finished_first_and_by_how_much(hall):
    one, two = both_finish_unheard(hall.start()).tables
    assert "No word yet from the kiosk at table 2" in words(hall.link(one).wait(8))
    page = words(hall.link(two))
    assert re.search("Edith MacDonald, table 2.*Finished first.*Amara.*1 min 38 s later", page)
    assert "If a paper table shouted sooner" in page and "Nobody: play on" not in page
    press(hall, "Edith MacDonald wins")
    assert re.search("the win for Edith.*rolled on after the winner had finished", words(hall))


def test_a_round_cannot_be_finished_until_she_has_answered_a_challenge(hall):
    _, two = hall.start().tables
    hall.roll(two.cut(), *RACE).wait(40).do(do.Claim(hall.attempt, 9)).link(two)
    hall.do(*(do.Score(hall.attempt, at, (6, 0, 0, 0)) for at in (2, 3)))
    page = words(hall)
    assert re.search("Who was first.*Finished 40 s before the hall stopped.*winner so far", page)
    assert "Show who moves" not in page
    press(hall, "Isla Hill still wins")
    assert re.search("Edith MacDonald also finished.*Show who moves", words(hall))


def test_a_table_that_changes_to_paper_is_told_what_to_draw(hall):
    one, _ = hall.start().tables
    hall.roll(one, 1, 1, 6, 1, 2).talk()
    one.cut()
    press(hall.wait(8), "Change table 1 to paper", "/kiosks")
    for path in ("/", "/kiosks"):
        drawings = (
            "Amara.*Body and part2.*Bertie.*Body. Rolls next.*Chloé.*Nothing yet.*Dmitri.*Body"
        )
        assert re.search(f"Table 1 carries on with paper.*{drawings}", words(hall, path))
    page = words(hall.do(do.Claim(hall.attempt, 9)))
    form = re.search(r'id="table-\d+-1".*?</form>', page)[0]
    assert re.findall(r'name="parts" value="(\d)"', form) == ["2", "1", "0", "1"]
    assert "last heard from its kiosk" in form and "Confirm table 1" in form


def test_a_typed_table_must_exist_and_a_working_kiosk_is_replaced_only_if_she_says_so(hall):
    spare, before = hall.add(), hall.drive.kiosks

    def place(table):
        return on_phone(hall, lambda phone: phone.post("/do/place", kiosk=spare.kiosk, table=table))

    assert "There is no table 99: the hall has 3 tables." in place(99).text
    question = place(2).location
    assert "Table 2 has kiosk A2A2, which is working" in words(hall, question)
    assert hall.drive.kiosks == before
    press(hall, "Yes, put it on table 2", question)
    assert hall.drive.kiosks[2] == spare.kiosk
    hall.tables[0].cut()
    assert hall.wait(8) and place(1).location == "/"
    assert hall.drive.kiosks == {1: spare.kiosk}


def test_the_kiosks_page_names_a_kiosk_that_needs_an_upgrade_or_has_no_players(hall):
    assert "upgrade" not in words(hall, "/kiosks")
    hall.kiosks.turn_away("b7" * 6, hall.manager.clock())
    hall.add(99)
    page = words(hall, "/kiosks")
    assert "Kiosk B7B7 needs an upgrade" in page and "only 3 tables, so nobody sits here" in page
    assert "upgrade" not in words(hall.wait(8), "/kiosks")


def test_the_wifi_is_shown_only_once_she_types_it_and_until_she_empties_it(hall):
    def type_in(name, password):
        return on_phone(hall, lambda phone: phone.post("/do/wifi", name=name, password=password))

    spare = hall.add()
    assert "Wi-Fi" not in words(hall, "/board")
    assert type_in("Hall <b>", "short").status == type_in("a\tb", "").status == 409
    assert type_in("Hall <i>", "tea and cake").status == 303
    assert "Password: tea and cake" in spare.scene.words()
    board = on_phone(hall, lambda phone: phone.get("/board").text)
    assert "Hall &lt;i&gt;" in board and "tea and cake" in board
    assert type_in("", "").status == 303
    assert "cake" not in words(hall, "/board") and not spare.scene.wifi


def test_the_boards_short_link_cannot_be_guessed_quickly(hall):
    def act(port, link):
        (path,) = Visitor(port, link).get("/links").find(r"(/b/<br>[A-Z-]+)")
        right, guest = path.replace("<br>", ""), Visitor(port)
        assert guest.get(right).status == 303
        assert {guest.get(f"/b/BBBB-BBB{letter}").status for letter in "0123456789"} == {403}
        assert "too many" in guest.get(right).text

    visit(hall, act)


def test_a_kiosk_that_stops_asking_for_its_table_frees_it_between_rounds(hall):
    def asks_for_none(table):
        hall.kiosks.hear(table.kiosk, KioskReport(), hall.manager.clock(), hall.manager.clock())

    one, two = hall.tables
    asks_for_none(one)
    assert hall.drive.kiosks == {2: two.kiosk} and not hall.drive.paper
    one.linked = False
    hall.start()
    asks_for_none(two)
    assert hall.drive.kiosks == {2: two.kiosk}

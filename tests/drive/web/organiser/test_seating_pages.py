"""Seats, removals and cards on the phone and the board, in Chromium."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.drive.browsing import IMPATIENT, PHONE, PROJECTOR, chromium, go, see, tap
from tests.drive.hosting import ForkedHost, Visitor, names

NAMES = names(14)


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with chromium() as screens, ForkedHost(tmp_path_factory.mktemp("host")) as host:
        phone = screens.open(host.organiser, PHONE, IMPATIENT)
        yield (
            screens,
            phone,
            screens.open(host.board, PROJECTOR),
            Visitor(host.port, host.organiser),
        )


def begin(hall, players, **plan):
    _, phone, _, helper = hall
    helper.do("/do/begin", sure="on")
    helper.do("/do/replan", **{"rounds": 2, "cards": "false", **plan})
    helper.do("/do/import", name=NAMES[:players])
    go(phone, "Now")


def play(helper, scores=(), winner=1):
    helper.press("start")
    helper.press("stop")
    helper.do(helper.button("claim").rpartition("=")[0] + f"={winner}")
    for table, parts in enumerate(scores, 1):
        helper.do(helper.button("score").rpartition("=")[0] + f"={table}", parts=parts)
    helper.press("finish")


def lines(page):
    return [" ".join(line.split()) for line in page.locator("main p.leader").all_text_contents()]


def test_a_child_is_kept_with_a_parent_and_one_more_round_moves_them(hall):
    screens, phone, board, helper = hall
    begin(hall, 12, rounds=1)
    tap(phone, "Tick in everyone")
    phone.get_by_label(f"Edit {NAMES[0]}").click()
    tap(phone, "Keep together with")
    see(phone, "They will share a table")
    screens.inspect(phone, "phone-together")
    phone.get_by_label("Find a name").fill("edith")
    tap(phone, NAMES[4])
    see(phone, f"Kept with {NAMES[4]}.")
    screens.inspect(phone, "phone-player-kept")
    go(phone, "Now")
    screens.inspect(phone, "phone-doors-kept")
    tap(phone, "Seat the 12")
    see(phone, "Round 1 of 1")
    helper.do("/do/fix", player=12, fixed="true")
    go(phone, "Tables")
    expect(phone.locator(".callers").first).to_contain_text(f"{NAMES[4]} with {NAMES[0]}")
    tap(phone, NAMES[1])
    expect(phone.get_by_role("button", name=f"{NAMES[11]} (fixed)")).to_be_disabled()
    screens.inspect(phone, "phone-move-kept")
    play(helper, [("", 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)])
    go(phone, "Now")
    tap(phone, "One more round")
    see(phone, "Makes room for")
    see(board, "Who moves where")
    assert lines(phone)[:2] == [f"{NAMES[0]}to 2", f"{NAMES[4]}to 2"]
    assert lines(board) == lines(phone)
    phone.locator(".moves").last.scroll_into_view_if_needed()
    screens.inspect(phone, "phone-moves-kept")
    screens.inspect(board, "board-moves-kept")


def test_someone_sent_back_by_evening_out_is_told_so(hall):
    screens, phone, board, helper = hall
    begin(hall, 13)
    helper.press("everyone")
    helper.press("seat")
    helper.do("/do/leave", player=2)
    play(helper, [("", "", 2, 3), (4, 5, 6, ""), (7, 8, 9, ""), (10, 11, 12, "")])
    see(phone, "Round 2 of 2")  # The page before the round had the same button.
    tap(phone, "Even them out")
    for page in (phone, board):
        see(page, "back to")
    assert lines(board) == lines(phone)
    assert not any(line.endswith("to 4") for line in lines(phone))
    screens.inspect(board, "board-moves-back")


def test_a_player_is_removed_and_brought_back(hall):
    screens, phone, _, helper = hall
    begin(hall, 5)
    phone.get_by_label(f"Edit {NAMES[4]}").click()
    tap(phone, "Remove from the list")
    see(phone, "0 of 4 here")
    cards = helper.get("/sheets.pdf?kind=card&named=on").body
    assert len(PdfReader(io.BytesIO(cards)).pages) == 4
    helper.press("everyone")
    helper.press("seat")
    play(helper, [("", 2, 3, 4)])
    before = helper.results()
    assert helper.post("/do/remove", player=3).status == 409
    go(phone, "Players")
    tap(phone, NAMES[2])
    phone.get_by_label("Take their scores out").check()
    screens.inspect(phone, "phone-remove")
    tap(phone, "Remove from the list")
    see(phone, "3 of 3 here")
    assert [row["Total"] for row in helper.results()] == ["13", "4", "2"]
    assert "Removed from the list" in helper.get("/players/3").text
    phone.get_by_role("button", name=f"Undo removing {NAMES[2]}").click()
    see(phone, "4 of 4 here")
    assert helper.results() == before
    helper.do("/do/add", name=NAMES[4])
    see(phone, f"{NAMES[4]} sits at table 2.")


def test_card_totals_name_no_seat_and_take_anyones_card(hall):
    screens, phone, board, helper = hall
    begin(hall, 9, cards="true")
    helper.do("/do/arrive", player=range(1, 8))
    helper.press("seat")
    play(helper)
    helper.do("/do/leave", player=2)
    go(phone, "Players")
    phone.get_by_label(f"Tick in {NAMES[7]}").click()
    see(phone, f"{NAMES[7]} takes any empty seat.")
    for path in ("/", "/players", "/players/1", "/players/8", "/tables"):
        assert not helper.get(path).find(r"(?i)table(?:</span>)? \d"), path
    cards = PdfReader(io.BytesIO(helper.get("/sheets.pdf?kind=card&named=on").body)).pages
    firsts = [page.extract_text().partition("First table")[2].split()[0] for page in cards]
    assert sum(first.isdecimal() for first in firsts) == 7
    see(board, "Highest moves")
    play(helper, winner=8)
    for player in (1, 3, 4, 5, 6, 7, 8):
        helper.do("/do/card", player=player, total=10 + player)
    go(phone, "Now")
    form = phone.get_by_role("form", name=f"{NAMES[8]}’s card")
    form.locator("input.number").fill("5")
    form.get_by_label("Played every round").check()
    screens.inspect(phone, "phone-other-cards")
    tap(phone, "Announce the prizes")
    expect(phone.locator(".award.booby")).to_contain_text(NAMES[8])
    last = helper.results()[-1]
    assert (last["Place"], last["Name"], last["Total"]) == ("", NAMES[1], "No card")
    go(phone, "Scores")
    screens.inspect(phone, "phone-no-card")
    tap(phone, NAMES[1])
    for total, shown in (("3", "3"), ("", "No card")):
        phone.get_by_label("Card total").fill(total)
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("button", name="✓ Save")).to_have_count(len(total))
        assert helper.results()[-1]["Total"] == shown

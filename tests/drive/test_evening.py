"""A whole evening for 37 players, through a phone and a projector, against score cards on paper."""

import csv
import io
import itertools
import random
from collections import defaultdict

from playwright.sync_api import expect

from tests.drive.browsing import IMPATIENT, LISTEN, PHONE, PROJECTOR, chromium, go, see, tap
from tests.drive.hosting import ForkedHost, names

*BOOKED, WALK_IN, LATE_WALK_IN = names(40)
ANN, BEN, FIBBER, LEAVER, SETTLED, *_, LATE, ABSENT = BOOKED
ROUNDS = 4
"""It is planned as 12, and cut at the tea break."""
WAITING = """forms => forms.map((form) =>
  [...form.querySelectorAll("label bdi")].map((each) => each.textContent))"""
SAVE_ALL = """(forms, cards) => forms.forEach((form, table) => {
  form.querySelectorAll("input.number").forEach((box, seat) => (box.value = cards[table][seat]));
  form.requestSubmit();
})"""


class Evening:
    def __init__(self, host, screens):
        self.host, self.inspect = host, screens.inspect
        self.phone = screens.open(host.organiser, PHONE, IMPATIENT)
        self.board = screens.open(host.board, PROJECTOR, LISTEN)
        self.tally, self.random = defaultdict(dict), random.Random(5)

    def look(self, label, on_board=None):
        self.inspect(self.phone, f"phone-{label}")
        if on_board:
            see(self.board, on_board)
            self.inspect(self.board, f"board-{label}")

    def open_the_doors(self):
        phone = self.phone
        self.look("empty", "Welcome")
        self.board.get_by_text("Click for sound").click()
        tap(phone, "Add the list")
        rows = ["Name;Email", *(f"{name};booking@example.org" for name in BOOKED)]
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}
        phone.get_by_label("Or choose a file").set_input_files(file)
        self.look("import")
        tap(phone, "Read the list")
        see(phone, "38 names found")
        self.look("preview")
        tap(phone, "Add these players")
        tap(phone, "Tick in everyone")
        see(phone, "38 of 38 here")
        tap(phone, LATE)
        tap(phone, ABSENT)
        self.add(WALK_IN)
        see(phone, "37 of 39 here")
        self.look("doors")
        tap(phone, "Seat the 37 players")
        see(phone, "37 players at 10 tables")
        self.look("ready", "Find your table")

    def add(self, name):
        self.phone.get_by_label("Someone not on the list").fill(name)
        self.phone.keyboard.press("Enter")
        see(self.phone, name)

    def change_seats_and_practise(self):
        phone = self.phone
        tap(phone, "Change seats")
        tap(phone, SETTLED)
        tap(phone, "Cannot move")
        tap(phone, f"{SETTLED} (fixed)")
        see(phone, f"Move {SETTLED}")
        self.look("tables")
        tap(phone, BEN)
        expect(phone.locator(".callers").first).to_contain_text(SETTLED)
        go(phone, "Now")
        for label in ("Practice round", "Stop", "End the practice"):
            tap(phone, label)
        expect(phone.locator("#undo")).to_have_text("Undo ending the practice")

    def call_falsely(self):
        phone, board = self.phone, self.board
        expect(board.locator(".count")).to_be_visible()
        self.look("countdown", "Dice at the ready")
        tap(phone, "Stop")
        see(phone, "Who called?")
        self.look("stopped", "Stop rolling")
        tap(phone, FIBBER)
        tap(phone, "False call")
        expect(board.get_by_text(f"False call: {FIBBER} cannot win")).to_be_visible()
        self.inspect(board, "board-chart")
        tap(phone, "Stop")
        expect(phone.get_by_role("button", name=FIBBER)).to_be_disabled()

    def play(self, number):
        """Ann and Ben take turns to win, and otherwise score 12."""
        phone, winner = self.phone, (BEN, ANN)[number % 2]
        tap(phone, f"Start round {number}")
        self.call_falsely() if number == 2 else tap(phone, "Stop")
        tap(phone, winner)
        see(phone, f"{winner} called")
        self.tally[winner][number] = 13
        if number == 2:
            self.look("scoring", "Waiting for tables 1, 2")
        tables = phone.eval_on_selector_all(".entry.waiting", WAITING)
        for name in itertools.chain(*tables):
            self.tally[name][number] = 12 if name in (ANN, BEN) else self.random.randint(3, 10)
        cards = [[str(self.tally[name][number]) for name in table] for table in tables]
        if number in (1, 4):
            # Only digits and Enter: the page moves from box to box, and from table to table.
            phone.locator("input.number").first.focus()
            phone.keyboard.type("".join("".join(table) + "\n" for table in cards))
        else:
            phone.eval_on_selector_all(".entry.waiting", SAVE_ALL, cards)
        tap(phone, "Show who moves" if number < ROUNDS else "Finish the last round")
        see(phone, f"Start round {number + 1}" if number < ROUNDS else "Announce")

    def admit_latecomers(self):
        go(self.phone, "Players")
        self.phone.get_by_label(f"Tick in {LATE}").click()
        self.add(LATE_WALK_IN)
        self.look("players")
        go(self.phone, "Now")
        self.look("moves", "joins")

    def lose_a_player_and_have_tea(self):
        go(self.phone, "Players")
        tap(self.phone, LEAVER)
        tap(self.phone, "Has left")
        see(self.phone, "Not here")
        go(self.phone, "Now")
        tap(self.phone, "Tea break")
        see(self.phone, "10 rounds to go")
        self.phone.get_by_label("Short of time?").fill(str(ROUNDS))
        self.phone.keyboard.press("Enter")
        see(self.phone, "2 rounds to go")
        assert not self.host.kill()
        expect(self.board.get_by_text("Waiting for the host")).to_be_visible()
        self.host.start()
        expect(self.board.get_by_text("Waiting for the host")).to_be_hidden()
        self.look("tea", "Tea break: after 2 rounds")
        tap(self.phone, "End the break")

    def mend_a_score(self):
        go(self.phone, "Scores")
        tap(self.phone, FIBBER)
        self.phone.get_by_role("textbox", name="Round 3").fill("0")
        self.phone.keyboard.press("Enter")
        expect(self.phone.locator("#undo")).to_contain_text(f"{FIBBER}’s round 3")
        self.tally[FIBBER][3] = 0
        self.look("player")
        go(self.phone, "Now")

    def give_the_prizes(self):
        self.look("tally", "And the winner is")
        tap(self.phone, "Announce the prizes")
        see(self.board, "A tie on 50 points")
        see(self.phone, "they share the prize")
        self.look("tie")
        tap(self.phone, "Roll off for the first prize")
        see(self.phone, "Roll-off")
        self.look("prizes", "Roll-off")
        see(self.phone, "Start a new drive")
        tap(self.phone, "Print or save the results")
        with self.phone.expect_download() as saved:
            tap(self.phone, "Save for Excel")
        self.look("scores")
        return list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))

    def erase_the_names(self):
        go(self.phone, "More")
        self.look("more")
        self.phone.get_by_label("cannot be undone").check()
        tap(self.phone, "Erase the names")
        see(self.board, "Player ")


def test_the_evening(tmp_path):
    with chromium() as screens, ForkedHost(tmp_path) as host:
        evening = Evening(host, screens)
        evening.open_the_doors()
        evening.change_seats_and_practise()
        between = {
            1: evening.admit_latecomers,
            2: evening.lose_a_player_and_have_tea,
            3: evening.mend_a_score,
        }
        for number in range(1, ROUNDS + 1):
            evening.play(number)
            if number in between:
                between[number]()
        rows = evening.give_the_prizes()
        champion = evening.board.locator(".first .winner").inner_text()
        assert {"tick", "go", "shout", "fanfare"} == set(evening.board.evaluate("heard"))
        evening.erase_the_names()
        stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())

    tally = evening.tally
    totals = {name: sum(card.values()) for name, card in tally.items()}
    assert {row["Name"]: int(row["Total"]) for row in rows} == totals
    assert [len(tally[name]) for name in (LATE, LATE_WALK_IN, LEAVER, WALK_IN)] == [
        3,
        3,
        2,
        4,
    ]
    assert champion in (ANN, BEN)
    assert [row["Name"] for row in rows if row["Prize"] == "First prize"] == [champion]
    lowest = min(total for name, total in totals.items() if len(tally[name]) == ROUNDS)
    assert {int(row["Total"]) for row in rows if row["Prize"] == "Booby prize"} == {lowest}
    assert not [name for name in names(40) if name.encode() in stored]

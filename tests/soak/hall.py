"""A three-round drive in real time, with every kind of table and a night's mishaps.

Tables 1 and 2 play on a phone and a tablet, 3 has real dice, 4 is `beetle play` on mock pins and an
emulated panel, and 5 is paper. Chromium reaches the host by the name on the printed signs. Set
BEETLE_SHOTS to a folder to keep pictures of the pages.
"""

import re
import tempfile
import time
from pathlib import Path

from beetle_kiosk.drive.host.phones.links import TableLinks
from tests.drive.browsing import PHONE, PROJECTOR, go, see, tap
from tests.drive.hosting import names
from tests.drive.link.network import network
from tests.drive.test_mixed_hall import OnPanel
from tests.screens.browser import devices

PLAYERS = names(19)


class Evening:
    def __init__(self, net, screens, signs):
        self.net, self.screens, self.signs = net, screens, signs
        self.organiser = screens.open(net.host.organiser.replace("127.0.0.1", self.name), PHONE)
        self.panel, self.playing, self.totals = OnPanel(net, table=4), {}, []

    @property
    def name(self):
        return re.search(r"//(.+):", self.signs[0].url)[1]

    def look(self, page, label):
        self.screens.inspect(page, f"hall-{label}")

    def scan(self, table, size="phone"):
        return self.screens.open(self.signs[table - 1].url, devices.device(size))

    def roll_until(self, done):
        """Every table presses whenever its lamp is lit."""
        deadline = time.monotonic() + 600
        while not done():
            assert time.monotonic() < deadline
            for page in self.playing.values():
                if page.locator("#big.lit").count():
                    page.locator("#big").tap()
            self.panel.press()
            self.organiser.wait_for_timeout(200)

    def roll_for(self, seconds):
        end = time.monotonic() + seconds
        self.roll_until(lambda: time.monotonic() > end)

    def stopped(self):
        return "called" in self.organiser.locator("h1").text_content()

    def shown_parts(self, page):
        devices.see(page, "Parts:")
        scores = page.locator("#words").text_content().split("Parts:")[1]
        return [int(each) for each in re.findall(r" (\d+)", scores)]

    def type_scores(self, page, form, count):
        """Gives their sum."""
        boxes = page.get_by_role("form", name=form).get_by_role("textbox")
        page.locator("main:not(.settling)").wait_for()
        boxes.first.wait_for()
        for number, box in enumerate(boxes.all()):
            box.fill(str(count + number))
        boxes.last.press("Enter")
        page.get_by_role("form", name=form).get_by_text("✓").wait_for()
        return sum(range(count, count + boxes.count()))

    def finish(self, label, winner_on_paper):
        """Enter the scores, and check that the host has what each device shows."""
        total = 13 * winner_on_paper + self.type_scores(self.dice, "Scores for round", 2)
        self.look(self.dice, f"dice-sent-{len(self.totals) + 1}")
        total += self.type_scores(self.organiser, "Table 5", 5)
        total += sum(sum(self.shown_parts(page)) for page in self.playing.values())
        self.net.until(lambda: self.panel.stored()["stage"] == "stopped")
        self.totals.append(total + sum(self.panel.parts()))
        self.look(self.organiser, f"organiser-scoring-{len(self.totals)}")
        for table in (1, 2, 4):  # A busy machine makes scores late.
            form = self.organiser.get_by_role("form", name=f"Table {table}")
            form.get_by_text(re.compile("✓ Saved|Confirm")).wait_for()
            if form.get_by_text("Confirm").count():
                form.get_by_text("Confirm").click()
                form.get_by_text("✓ Saved").wait_for()
        tap(self.organiser, label)

    def doors(self):
        one = self.scan(1)
        self.look(one, "choose")
        tap(one, "Play here")
        two = self.scan(2, "tablet-wide")
        tap(two, "Play here")
        self.playing = {1: one, 2: two}
        devices.see(one, "Welcome")
        self.dice = self.screens.open(f"http://{self.name}:{self.net.host.port}/t", PHONE)
        self.dice.get_by_label("Type the eight letters").fill(self.signs[2].code.lower())
        self.look(self.dice, "type-code")
        tap(self.dice, "Open my table")
        tap(self.dice, "Real dice")
        see(self.dice, "Welcome")
        self.look(self.dice, "dice-welcome")
        self.net.phone.do("/do/replan", rounds=3, pace=0.5)
        self.net.phone.seat(PLAYERS)
        see(self.organiser, "Phones at 3 tables")
        see(self.organiser, "1 kiosk alive")
        self.look(self.organiser, "organiser-ready")
        board = self.screens.open(self.net.host.board.replace("127.0.0.1", self.name), PROJECTOR)
        self.look(board, "board")
        board.context.close()
        tap(self.organiser, "See the phones")
        see(self.organiser, "Real dice")
        self.look(self.organiser, "organiser-phones")
        tap(self.organiser, "Table 3")
        see(self.organiser, self.signs[2].code)
        self.look(self.organiser, "organiser-table")
        go(self.organiser, "Now")
        devices.see(one, PLAYERS[3])
        self.look(one, "phone-seats")

    def shout(self, seat):
        """The button is hammered, and the names appear under the finger."""
        box = devices.button(self.dice, "Beetle!").bounding_box()
        for _ in range(8):
            self.dice.touchscreen.tap(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2)
            self.dice.wait_for_timeout(120)
        see(self.dice, "Who called?")
        self.look(self.dice, "dice-who")
        see(self.organiser, "Table 3 pressed")
        self.look(self.organiser, "organiser-who")
        tap(self.dice, PLAYERS[8 + seat])
        see(self.organiser, f"{PLAYERS[8 + seat]} called")

    def a_false_call(self):
        tap(self.organiser, "Start round 1")
        self.dice.locator(".running").wait_for()
        self.look(self.dice, "dice-countdown")
        self.roll_for(6)
        self.look(self.dice, "dice-rolling")
        self.shout(0)
        devices.see(self.playing[1], f"{PLAYERS[8]} wins round 1 at table 3")
        self.look(self.playing[1], "phone-stopped")
        self.look(self.dice, "dice-scores")
        tap(self.organiser, "False call")
        see(self.dice, f"{PLAYERS[8]} cannot win")
        self.roll_for(7)
        self.shout(1)
        self.finish("Show who moves", winner_on_paper=True)
        see(self.dice, "to table 4")
        self.look(self.dice, "dice-moves")
        devices.see(self.playing[2], "goes to table 3")
        self.look(self.playing[2], "tablet-moves")

    def new_devices_and_a_dead_host(self):
        tap(self.organiser, "Start round 2")
        self.roll_for(10)
        old, words = self.playing[1], self.settled_words(self.playing[1])
        self.playing[1] = self.scan(1, "phone-wide")
        old.get_by_text("moved to another device").wait_for()
        assert self.settled_words(self.playing[1]) == words
        old.context.close()
        old, self.dice = self.dice, self.scan(3, "small-phone")
        see(old, "moved to another device")
        self.look(old, "dice-moved")
        old.context.close()

        self.roll_for(4)
        shown = {table: self.settled_words(page) for table, page in self.playing.items()}
        self.look(self.playing[2], "tablet-playing")
        assert not self.net.host.kill()
        self.playing[1].get_by_text("Lost touch").wait_for()
        self.dice.get_by_text("No word from the host").wait_for()
        devices.button(self.dice, "Beetle!").tap()
        self.look(self.dice, "dice-lost")
        self.net.host.start()
        for table, page in self.playing.items():
            page.get_by_text("Lost touch").wait_for(state="hidden")
            assert self.settled_words(page) == shown[table]
        self.dice.get_by_text("No word from the host").wait_for(state="hidden")
        see(self.organiser, "Phones at 3 tables")
        assert not self.stopped()
        self.roll_until(self.stopped)
        if self.organiser.locator("#finishes").count():
            tap(self.organiser, " wins")
        self.finish("Show who moves", winner_on_paper=False)

    def settled_words(self, page):
        page.locator("#big.lit").wait_for()
        page.wait_for_timeout(1000)
        return page.locator("#words").text_content()

    def a_paper_shout(self):
        tap(self.organiser, "Start round 3")
        self.roll_for(8)
        self.look(self.playing[1], "phone-playing")
        tap(self.organiser, "Stop")
        see(self.dice, "Stop rolling")
        self.organiser.locator(".callers").last.get_by_role("button").first.click()
        self.finish("Finish the last round", winner_on_paper=True)
        tap(self.organiser, "Announce the prizes")
        see(self.dice, "First prize")
        self.look(self.dice, "dice-prizes")
        rows = self.net.phone.results()
        assert [sum(int(row[f"Round {n}"]) for row in rows) for n in (1, 2, 3)] == self.totals

        self.net.phone.do("/do/erase", sure="on")
        see(self.dice, "Player ")
        for page in self.playing.values():
            devices.see(page, "Player ")
        for page in (self.dice, *self.playing.values()):
            assert not [name for name in PLAYERS if name in page.content()]


def hall(evenings):
    for _ in range(evenings):
        with tempfile.TemporaryDirectory() as folder:
            links = TableLinks(Path(folder) / "drive")  # As `beetle sheets` does, a week before.
            with (
                network(Path(folder), "built-in") as net,
                devices.chromium(links.host_name) as screens,
            ):
                evening = Evening(net, screens, links.printed(5, net.host.port))
                evening.doors()
                evening.a_false_call()
                evening.new_devices_and_a_dead_host()
                evening.a_paper_shout()
        print(f"hall: the host's totals match the tables' in every round: {evening.totals}")

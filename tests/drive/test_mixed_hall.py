"""An evening through the browser, with a paper table, simulated kiosks and one on a panel.

That one is the real `beetle play`, with Waveshare's driver on mock pins and emulated glass.
"""

import os
import subprocess
import sys
from pathlib import Path

import msgspec
from PIL import Image

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.modes.drive_table.round import KEY, SavedRound
from beetle_kiosk.modes.drive_table.scenes import SeatScore, Stopped
from beetle_kiosk.screens.view import View
from beetle_kiosk.storage import archive
from tests.drive.browsing import IMPATIENT, PHONE, chromium, go, see, tap
from tests.drive.hall import CLASSIC
from tests.drive.hosting import ForkedHost, names
from tests.drive.link.hall import RACE
from tests.drive.link.network import network

PANEL = "epd4in2_V2"


class OnPanel:
    def __init__(self, hall, table=1, quick=False):
        self.table, self.bench = str(table), ["tests.hardware.bench", *["--quick"] * quick]
        self.hall, self.folder, self.glass = hall, hall.folder / "panel", hall.folder / "glass.png"
        self.start()
        hall.opened.callback(self.kill)

    def start(self):
        command = [sys.executable, "-m", *self.bench, PANEL, self.glass, "play"]
        command += ["--screen", PANEL, "--state-dir", self.folder, "--table", self.table]
        command += ["--drive-key", self.hall.key, "--drive-host", self.hall.host.origin]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, cwd=Path(__file__).parents[2]
        )

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stored(self):
        with archive.reading(self.folder) as database:
            return archive.memory(database).get(KEY, {"throws": []})

    def parts(self):
        played = msgspec.convert(self.stored(), SavedRound).replay()
        return [played.parts(seat) for seat in range(4)]

    def press(self):
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()

    def roll_to(self, count):
        self.hall.until(lambda: len(self.stored()["throws"]) >= count or self.press(), every=0.2)

    def shows(self, scene, label):
        wanted = View(scene).draw(Look((400, 300), E_PAPER)).image

        def on_glass():
            with Image.open(self.glass) as glass:
                return glass.tobytes() == wanted.tobytes()

        self.hall.until(on_glass, every=0.2)
        if folder := os.environ.get("BEETLE_SHOTS"):
            wanted.save(Path(folder) / f"glass-{label}.png")


def test_a_mixed_hall(tmp_path):
    with chromium() as screens, network(tmp_path, "built-in", ForkedHost) as hall:
        panel, kiosk, spare = OnPanel(hall, quick=True), hall.add(), hall.add()
        phone = screens.open(hall.host.organiser, PHONE, IMPATIENT)

        def place(which, table, taken=False):
            go(phone, "Tables")
            tap(phone, "Kiosks on the tables")
            form = phone.get_by_role("form", name=f"Kiosk {which.table.plan.equipment.code}")
            form.get_by_label("Put it on table").fill(str(table))
            form.get_by_text("Save").click()
            if taken:
                see(phone, "which is working")
                screens.inspect(phone, "phone-kiosk-replace")
                tap(phone, f"Yes, put it on table {table}")
            hall.until(lambda: which.table.place and which.table.place.table == table)

        def save(table, parts):
            phone.get_by_role("form", name=f"Table {table}").get_by_role("textbox").first.focus()
            phone.keyboard.type(f"{parts}\n")

        hall.phone.do("/do/replan", rounds=2)
        hall.phone.seat(names(12))
        see(phone, "3 kiosks alive, 2 with no table")
        place(kiosk, 2)
        see(phone, "It is 2 s now")
        phone.get_by_label("Time between").select_option("0.5 s")
        tap(phone, "Save the pace")
        see(phone, "It is 0.5 s now")
        screens.inspect(phone, "phone-kiosks")
        tap(phone, "Set up a kiosk")
        see(phone, hall.key)
        screens.inspect(phone, "phone-kiosk-key")
        go(phone, "Now")

        # The panel's plug is kicked out, a spare replaces the other kiosk, and the spare wins.
        tap(phone, "Start round 1")
        panel.roll_to(2)
        panel.kill()
        rolled = panel.stored()["throws"]
        panel.start()
        hall.time += 3
        hall.roll(kiosk, *RACE[:-1])
        place(spare, 2, taken=True)
        go(phone, "Now")
        panel.roll_to(len(rolled) + 1)
        assert panel.stored()["throws"][: len(rolled)] == rolled
        hall.roll(spare, RACE[-1])
        see(phone, "Edith MacDonald called")
        hall.until(lambda: panel.stored()["stage"] == "stopped")
        sitting = msgspec.convert(panel.stored(), SavedRound)
        parts, looks = panel.parts(), sitting.appearance
        see(phone, "Saved: " + " · ".join(map(str, parts)))
        scores = tuple(
            SeatScore(names(4)[seat], seat, parts[seat], recipe=looks.recipe(0, seat))
            for seat in range(4)
        )
        headline = "Edith MacDonald wins round 1 at table 2"
        panel.shows(Stopped(CLASSIC, headline, scores, "The host does the adding up"), "stopped")
        save(3, "2345")
        tap(phone, "Show who moves")

        # The paper table shouts, just after the panel has died again.
        tap(phone, "Start round 2")
        hall.until(lambda: panel.stored()["number"] == 2 == spare.table.round.number)
        panel.kill()
        tap(phone, "Stop")
        phone.locator(".callers").last.get_by_role("button").first.click()
        panel.start()
        see(phone, "This kiosk missed the start or the stop")
        screens.inspect(phone, "phone-confirm")
        tap(phone, "Confirm table 1")
        save(3, "678")
        hall.until(lambda: spare.table.round.number == 2 and spare.table.round.stage == "stopped")
        hall.until(lambda: "Nothing from this" not in hall.phone.get("/").text)
        if "Confirm table 2" in hall.phone.get("/").text:  # Its turn in this thread came late.
            tap(phone, "Confirm table 2")
        tap(phone, "Finish the last round")
        tap(phone, "Announce the prizes")
        hall.see("First prize", spare)
        panel.shows(spare.table.scene(), "prizes")
        rows = hall.phone.results()
    rounds = [sum(int(row[f"Round {number}"]) for row in rows) for number in (1, 2)]
    assert rounds == [sum(parts) + 13 + 14, 13 + 21]

"""A drive in a box: the real game and host, with a fake for what only a Pi can do."""

import io
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import zxingcpp
from pypdf import PdfReader

from beetle_kiosk.drive.link import connection
from beetle_kiosk.modes.drive_table.scenes import Poster
from beetle_kiosk.runtime import hosting, service
from beetle_kiosk.serving import addresses
from beetle_kiosk.storage import running
from beetle_kiosk.storage.set_up import Exchange
from beetle_kiosk.storage.wishes import Hosting, Wishes
from tests.drive.hosting import Visitor, names
from tests.drive.link.network import free_port
from tests.fake_pi import FakePi
from tests.hardware.bench import bench
from tests.running import run, settle, until
from tests.runtime.test_changing_mode import choose

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="A Pi runs Linux.")


class Box:
    """It starts the host as systemd would."""

    def __init__(self, folder, opened):
        self.folder, self.opened, self.port = folder, opened, free_port()
        self.rig = opened.enter_context(bench(quick=True))

    def start_host(self):
        words = str(self.port), "host", f"--state-dir={self.folder}", f"--port={self.port}"
        command = [sys.executable, "-m", "tests.on_pi", *words, "--bind=127.0.0.1"]
        self.host = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.opened.enter_context(self.host)
        self.opened.callback(self.host.kill)

    def play(self, *steps):
        """Each step has the loop for as long as the kiosk is one thing."""
        left = list(steps)
        run(self.folder, lambda loop: left.pop(0)(loop), mode="exhibit")
        assert not left

    def scan(self, loop, label):
        settle(loop)
        if folder := os.environ.get("BEETLE_SHOTS"):
            self.rig.chip.glass.save(Path(folder, f"{label}.png"))
        return {each.text for each in zxingcpp.read_barcodes(self.rig.chip.glass.convert("L"))}


def see(loop, words):
    until(loop, lambda: words in " ".join(loop.kiosk.scene().words()))


def ends(loop, *labels):
    choose(loop, *labels)
    until(loop, lambda: loop.quit)
    return loop.quit


def test_a_pi_hosts_from_its_menu_plays_through_a_power_cut_and_goes_back(tmp_path, monkeypatch):
    def as_exhibit(loop):
        loop.cover(None)  # A new kiosk offers to be set up.
        return ends(loop, "Run a drive", "Its own Wi-Fi, as table 1")

    def before_the_cut(loop):
        assert wishes.hosting() == Hosting(own_wifi=True, is_table=True)
        assert note.read_bytes()
        box.start_host()
        see(loop, "For the board")
        own = wishes.hotspot()
        joins = f"WIFI:T:WPA;S:{own.name};P:{own.password};;"
        (link,) = box.scan(loop, "organisers-link") - {joins}
        assert link.startswith(f"http://10.42.0.1:{box.port}/enter/")
        typed = loop.kiosk.scene().message.split()[4].removeprefix(f"10.42.0.1:{box.port}")
        board = Visitor(box.port, typed.lower())
        assert own.password in board.get("/board").text and board.get("/more").status == 403
        box.organiser = organiser = Visitor(box.port, link)
        see(loop, "Welcome")  # Her link goes once she has used it.
        assert isinstance(loop.kiosk.scene(), Poster) and box.scan(loop, "doors") == {joins}
        assert "room for <b>phones at 17 tables" in organiser.get("/").text
        signs = PdfReader(io.BytesIO(organiser.get("/sheets.pdf?kind=signs").body))
        assert own.password in signs.pages[0].extract_text()
        organiser.seat(names(4))
        organiser.do("/do/replan", pace=0.5)
        organiser.press("start")
        until(loop, box.rig.lit)
        box.rig.tap()
        until(loop, lambda: loop.kiosk.state.table.round.throws)
        box.throws = loop.kiosk.state.table.round.throws
        box.host.kill()
        assert not box.host.communicate()[0], "A Pi’s journal must not get the links."

    def after_the_cut(loop):
        box.start_host()
        until(loop, lambda: not loop.kiosk.state.table.trouble)
        assert not loop.kiosk.overlay and loop.kiosk.state.table.round.throws == box.throws
        assert not Exchange(tmp_path).showing().table, "A host keeps its paired phones."
        assert "/do/stop" in box.organiser.get("/").text
        choose(loop, "Organiser’s link")
        assert len(loop.kiosk.scene().codes) == 2
        box.rig.tap()
        until(loop, lambda: not loop.kiosk.overlay)
        return ends(loop, "Stop the drive", "Yes, stop the drive")

    def afterwards(loop):
        assert loop.kiosk.plan.settings.mode == "exhibit" and not wishes.hosting()
        assert not note.read_bytes()
        assert box.host.wait(20) == 0 and not running.is_running(tmp_path, "host")

    with ExitStack() as opened:
        box, wishes = Box(tmp_path, opened), Wishes(tmp_path)
        note = tmp_path / "exports/hosting.txt"
        monkeypatch.setattr(service, "this_pi", FakePi)
        monkeypatch.setattr(hosting, "HOST", f"127.0.0.1:{box.port}")
        monkeypatch.setattr(addresses, "reachable", lambda _: ["192.168.1.9", "10.42.0.1"])
        monkeypatch.setattr(connection, "RETRY", 0.05)
        box.play(as_exhibit, before_the_cut)
        box.play(after_the_cut, afterwards)

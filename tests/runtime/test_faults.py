"""The note of faults that goes to the card, and the lamp and voice that go with it."""

import errno
import re
from types import SimpleNamespace

import pytest

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.protocols import HardwareError
from beetle_hardware.speaker import MixerSpeaker
from beetle_kiosk.runtime import calendar, faults, periodic
from beetle_kiosk.runtime import fault_watch as gathering
from beetle_kiosk.runtime.faults import OVER_AFTER, FaultLamp, FaultNote
from tests import needs
from tests.fakes import FakeClock
from tests.hardware.bench import bench
from tests.running import run, until

DATE = r"\d{4}-\d\d-\d\d \d\d:\d\d"
KEY = "3fa9c41be07d5a62c8f1b94e"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "exports/last-fault.txt"


@pytest.fixture
def said(tmp_path, monkeypatch):
    """What the voice of a kiosk that runs as a service has said."""
    said = []
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    monkeypatch.setattr(MixerSpeaker, "say", lambda _, clips: said.extend(c.stem for c in clips))
    return said


def test_each_fault_is_dated_and_stays_until_it_is_well_over(tmp_path, file):
    clock = FakeClock()
    note = FaultNote(tmp_path, (), clock.monotonic)
    note.update([""])
    assert not file.exists()
    note.update(["No panel: check it.", "No sound."])
    both = f"Wrong now:\n- Since {DATE}: No panel: check it.\n- Since {DATE}: No sound.\n"
    note.update(["No sound."])
    assert re.fullmatch(both, file.read_text())
    clock.sleep(OVER_AFTER + 1)
    note.update(["No sound."])
    assert re.fullmatch("(?s)Wrong now.*No sound.*now over.*No panel.*", file.read_text())
    clock.sleep(OVER_AFTER + 1)
    note.update([])
    assert file.read_text().startswith("Nothing is wrong now.")


def test_a_restart_keeps_the_first_date_and_writes_nothing(tmp_path, file, monkeypatch):
    monkeypatch.setattr(calendar, "clock_is_set", lambda: False)
    FaultNote(tmp_path, ()).update(["Zoë's rules: line 2\n is wrong."])
    assert re.search(rf"{DATE} \(the clock was not set\): Zoë", file.read_text("utf-8"))
    monkeypatch.setattr(faults, "_date", lambda: "tomorrow")
    monkeypatch.setattr(faults, "write_whole", lambda *_: pytest.fail("It was written again."))
    note = FaultNote(tmp_path, ())
    note.update([])
    note.update(["Zoë's rules: line 2\n is wrong."])


def test_no_secret_reaches_the_card(tmp_path, file):
    FaultNote(tmp_path, ["ChooseYourOwn123"]).update([f"Not {KEY}, or ChooseYourOwn123."])
    assert file.read_text().endswith("Not (hidden), or (hidden).\n")


def test_a_note_that_cannot_be_written_is_tried_again(tmp_path, file):
    clock = FakeClock()
    file.parent.touch()
    note = FaultNote(tmp_path, (), clock.monotonic)
    note.update(["No sound."])
    file.parent.unlink()
    clock.sleep(OVER_AFTER + 1)
    note.update(["No sound."])
    assert "No sound." in file.read_text()


def test_presses_cannot_make_a_blinking_lamp_flash_faster():
    lit = []
    lamp = FaultLamp(SimpleNamespace(light=lambda buttons: lit.append(set(buttons))))
    for _ in range(2):
        lamp.tick(faulty=True)
        lamp.light({"seat-1"})
        lamp.light({"big"})
    lamp.tick(faulty=False)
    assert ["big" in each for each in lit] == [True] * 3 + [False] * 3 + [True]
    assert "seat-1" in lit[1] & lit[4]


@needs.unix
def test_a_miswired_panel_reaches_the_card_the_lamp_and_the_voice(tmp_path, file, said):
    def drive(loop):
        until(loop, lambda: "BUSY" in loop.kiosk.notice())
        for _ in range(4):
            for job in loop.adapters.periodic:
                job()
            lit.append(bool(rig.lit()))

    lit = []
    with bench("epd4in2_V2", quick=True) as rig:
        rig.chip.fault = Fault.BUSY_SILENT
        run(tmp_path, drive, "epd4in2_V2")
    assert re.match(f"Wrong now:\n- Since {DATE}: The panel did not answer", file.read_text())
    assert lit[0] != lit[1] and lit[:2] == lit[2:]
    assert "screen-fault" in said


def test_a_kiosk_that_cannot_start_says_so_once(tmp_path, file, said, monkeypatch):
    lit = []
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    clock = SimpleNamespace(sleep=lambda _: lit.append(bool(rig.lit())), strftime=str)
    monkeypatch.setattr(gathering, "time", clock)
    with bench(quick=True) as rig:
        rig.spi.error = OSError(errno.ENOENT, "no")
        for _ in range(3):
            with pytest.raises(HardwareError):
                run(tmp_path, print)
    assert re.fullmatch(
        f"Wrong now:\n- Since {DATE}: Beetle cannot start. SPI.*\n", file.read_text()
    )
    assert (said, lit) == (["cannot-start"], [True, False] * 6)


@pytest.mark.parametrize("is_set", [True, False])
def test_quiet_hours_need_a_clock_that_has_been_set(monkeypatch, is_set):
    monkeypatch.setattr(calendar, "clock_is_set", lambda: is_set)
    monkeypatch.setattr("time.strftime", lambda _: "17:05")
    assert periodic.quiet_now("17:00-09:30") is is_set

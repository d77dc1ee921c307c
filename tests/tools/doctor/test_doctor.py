import errno
import re
import shutil
import sys
from types import SimpleNamespace

import pytest
from gpiozero import Device, OutputDevice

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.pins import PinMap
from beetle_kiosk.cli import run
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.tools.doctor import machine as doctor_machine
from tests.hardware.bench import bench
from tests.journey import Journey

PANEL = ("--screen", "epd4in2_V2")
SEATS = 'seat_button_pins = "standard"\nseat_lamp_pins = "standard"\nvolume_pin = 3'


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def doctor(machine, state, capsys):
    """What was said about each subject. The exit status must agree with it."""

    def doctor(*options, settings=""):
        file = machine.write("beetle.toml", settings)
        status = run(["doctor", "--config", str(file), "--state-dir", str(state), *options])
        out, said = capsys.readouterr().out, {}
        for subject, text in re.findall(r"(?m)^(\S+)   +(\S.*(?:\n .*)*)", out):
            said[subject] = " ".join([*said.get(subject, "").split(), *text.split()])
        assert status == ("FAULT" in out)
        return said

    return doctor


@pytest.fixture
def rig():
    pins = PinMap(seat_buttons=(4, 16), seat_lamps=(13, 22))
    with bench("epd4in2_V2", pins=pins, quick=True) as rig:
        yield rig


def faulty(said):
    return [subject for subject, text in said.items() if "FAULT" in text]


def test_a_sound_kiosk_passes_and_its_panel_is_drawn_on_and_left_off(doctor, rig):
    said = doctor(*PANEL, settings=SEATS)
    assert {subject for subject, text in said.items() if text.startswith("ok")} == {
        *("Settings", "Pins", "GPIO", "Buttons", "SPI", "Panel", "Sound", "Storage")
    }
    assert rig.chip.glass.convert("L").getextrema() == (0, 255)
    assert not rig.chip.powered and not rig.spi.descriptors


def test_a_desktop_needs_no_hardware(doctor, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    said = doctor()
    assert not faulty(said) and said["Display"].startswith("ok")
    assert all(said[each].startswith("not needed") for each in ("Pins", "GPIO", "SPI", "Panel"))


@pytest.mark.parametrize("fault", Fault)
def test_a_panel_that_does_not_answer(doctor, rig, fault):
    rig.chip.fault = fault
    said = doctor(*PANEL)
    assert faulty(said) == ["Panel"]
    assert re.search("BUSY.*Fix: Check the panel's cable.*`screen`", said["Panel"])


@pytest.mark.parametrize(
    ("error", "config", "fix"),
    [
        (errno.ENOENT, "#dtparam=spi=on", "do_spi 0"),
        (errno.ENOENT, "[cm4]\ndtparam=spi=on", "do_spi 0"),
        (errno.ENOENT, "dtparam=spi=on", "Restart the Pi"),
        (errno.EACCES, "dtparam=spi=on", " spi`, then log in again"),
    ],
)
def test_spi_that_will_not_open(doctor, rig, machine, error, config, fix):
    machine.write(doctor_machine.CONFIG, config)
    rig.spi.error = OSError(error, "no")
    said = doctor(*PANEL)
    assert faulty(said) == ["SPI"] and fix in said["SPI"]
    assert said["Panel"].startswith("not checked")


def test_no_lgpio(doctor, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    said = doctor("--screen", "terminal", "--buttons", "gpio")
    assert faulty(said) == ["GPIO"] and "apt install python3-lgpio" in said["GPIO"]


def test_a_button_wired_to_the_wrong_tab_and_a_pin_that_is_held(doctor, rig):
    rig.pin("organiser").hold(False, 1)
    with OutputDevice(12):
        said = doctor("--screen", "terminal", "--buttons", "gpio")["Buttons"]
    assert re.search("GPIO 6 .* held down.*NO tab.*GPIO 12 .* lamp but is held by", said)


@pytest.mark.parametrize(
    ("config", "clashing"),
    [
        ("dtoverlay=hifiberry-dac", [19, 20, 21]),
        ("dtparam=audio=on,i2c_arm=on  # For a clock", [3]),
        ("dtoverlay=max98357a", [4, 19, 20, 21]),
        ("dtoverlay=max98357a,sdmode-pin=16", [16, 19, 20, 21]),
        ("dtoverlay=max98357a,no-sdmode", [19, 20, 21]),
        ("dtoverlay=audremap", [12, 13]),
        ("dtoverlay=audremap,pins_18_19", [19]),
        ("dtoverlay=spi1-3cs", [16, 19, 20, 21]),
        ("dtoverlay=w1-gpio-pullup\ndtoverlay=gpio-poweroff", [5, 4, 26]),
        ("enable_uart=1\r\n", [14, 15]),
        ("enable_uart=1\nenable_uart=0", []),
        ("[pi5]\ndtparam=uart0=on\n[all]\ndtoverlay=w1-gpio", [4]),
        ("[pi4]\ndtoverlay=w1-gpio,gpiopin=5\n[none]\nenable_uart=1", [5]),
        ("#dtparam=i2s=on\ndtparam=i2c_arm=off\ndtoverlay=vc4-kms-v3d\ndtparam=spi=on", []),
    ],
)
def test_pins_that_the_system_has_taken(doctor, rig, machine, config, clashing):
    machine.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
    machine.write(doctor_machine.CONFIG, config)
    said = doctor("--screen", "terminal", "--buttons", "gpio", "--volume", "0", settings=SEATS)
    assert [int(pin) for pin in re.findall(r"GPIO (\d+)", said["Pins"])] == clashing


def test_an_i2s_sound_board_takes_the_panels_power_pin(doctor, rig, machine):
    machine.write(doctor_machine.CONFIG, "dtoverlay=max98357a,no-sdmode")
    said = doctor(*PANEL)["Pins"]
    assert re.search("GPIO 18 .* PWR, but I2S.*`dtoverlay=max98357a,no-sdmode`.*USB", said)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("rouns = 5", "line 2: rouns"), ("button_pin = 10", "big button and the panel's SPI MOSI")],
)
def test_bad_settings_are_named_and_the_rest_is_still_checked(doctor, rig, line, cause):
    said = doctor(settings=f'screen = "epd4in2_V2"\n{line}')
    assert faulty(said) == ["Settings"] and cause in said["Settings"]
    assert said["Panel"].startswith("ok")


def test_a_running_service_is_left_in_peace(doctor, rig, machine):
    machine.service("running")
    said = doctor(*PANEL, "--test")
    assert "sudo systemctl stop beetle" in said["Hardware"]
    assert faulty(said) == ["Hands-on"] and not rig.chip.resets


def test_a_running_game_is_left_in_peace(doctor, rig, state, monkeypatch):
    monkeypatch.setattr("beetle_kiosk.storage.folders.CLAIM_SECONDS", 0)
    with claim(state, "play"):
        assert "A game is running" in doctor(*PANEL)["Hardware"]
    assert not rig.chip.resets


def test_a_service_that_cannot_start(doctor, machine):
    machine.service("auto-restart")
    assert faulty(doctor("--screen", "terminal")) == ["Service"]


@pytest.mark.parametrize(
    ("files", "fix"),
    [
        ({}, "--screen terminal"),
        ({"proc/device-tree/model": "Raspberry Pi 5"}, "vc4-kms-v3d"),
        ({"dev/dri/card0": "", "sys/class/drm/card0-HDMI-A-1/status": "disconnected"}, "Plug in"),
    ],
)
def test_no_display(doctor, machine, monkeypatch, files, fix):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    for path, text in files.items():
        machine.write(path, text)
    said = doctor("--screen", "fullscreen")
    assert faulty(said) == ["Display"] and fix in said["Display"]


def test_no_sound_card_matters_unless_the_volume_is_0(doctor, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    assert "USB speaker" in doctor("--screen", "terminal")["Sound"]
    assert not faulty(doctor("--screen", "terminal", "--volume", "0"))


def test_a_state_folder_that_cannot_be_made(doctor, state):
    state.touch()
    assert "cannot be saved" in doctor("--screen", "terminal")["Storage"]


def test_a_full_disk_and_a_damaged_file_which_is_not_touched(doctor, state, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    state.mkdir()
    (state / archive.FILE).write_text("scribble" * 100)
    assert re.search("Only 3 MB.*set it aside", doctor("--screen", "terminal")["Storage"])
    assert (state / archive.FILE).read_text() == "scribble" * 100


def test_a_backup_that_was_copied_over_the_games_is_no_fault(doctor, state, tmp_path):
    for folder in (state, tmp_path / "backup"):
        Journey(folder, players="2").roll(1).store.close()
    for name in (archive.FILE, "beetle.last-save"):
        shutil.copy(tmp_path / "backup" / name, state)
    assert doctor("--screen", "terminal")["Storage"].startswith("ok")


@pytest.mark.parametrize(("kind", "faults"), [("overlay", ["Storage"]), ("ext4", [])])
def test_a_read_only_system_needs_a_drive_for_scores(doctor, machine, state, kind, faults):
    machine.write("proc/cmdline", "overlayroot=tmpfs:recurse=0 rootwait")
    machine.write("proc/mounts", f"overlayroot / overlay rw 0 0\n/dev/sda1 {state} {kind} rw 0 0")
    assert faulty(doctor("--screen", "terminal")) == faults


@pytest.mark.parametrize("asked_in", ["proc/cmdline", "boot/firmware/cmdline.txt"])
def test_an_overlay_that_was_asked_for_and_is_not_active(doctor, machine, asked_in):
    machine.write(asked_in, "overlayroot=tmpfs:recurse=0 rootwait")
    machine.write("proc/mounts", "/dev/mmcblk0p2 / ext4 rw 0 0")
    assert "apt install overlayroot" in doctor("--screen", "terminal")["Storage"]


def test_the_hands_on_test_reports_each_button_and_stores_nothing(doctor, rig, state, monkeypatch):
    Journey(state, players="2").roll(1, 2, 3).store.close()
    before = (state / archive.FILE).read_bytes()
    taps, lit, advance = ["big", "organiser", "seat-2", "organiser"], [], Loop.advance

    def tap_when_ready(loop):
        if taps and not loop.adapters.inbox.waiting() and loop.kiosk.buttons.ready(taps[0]):
            lit.append(rig.lit())
            rig.tap(taps.pop(0))
        advance(loop)

    monkeypatch.setattr(Loop, "advance", tap_when_ready)
    settings = "players = 2\nseat_button_pins = [4, 16]\nseat_lamp_pins = [13, 22]"
    said = doctor(*PANEL, "--test", settings=settings)["Hands-on"]
    assert re.findall(r"(?:ok|FAULT) (.+?) pressed", said) == [
        *("Big button was", "Organiser's button was", "Seat button 1 was not", "Seat button 2 was")
    ]
    assert (lit[0], lit[-1]) == ({"big", "seat-1", "seat-2"}, {"seat-1"})
    assert (state / archive.FILE).read_bytes() == before

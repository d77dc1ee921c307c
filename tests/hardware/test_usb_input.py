"""USB input, with a named pipe for each /dev/input/event file, carrying the kernel's records."""

import os
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

if sys.platform != "linux":
    pytest.skip("Needs Linux", allow_module_level=True)

from beetle_hardware import usb_input
from beetle_hardware.inputs import Key, Pressed, Released, Repeating, Typed
from beetle_hardware.usb_input import RECORD, UsbInput, console_is_ours
from beetle_kiosk import cli
from beetle_kiosk.settings.sources import Sources
from tests.hardware.bench import bench
from tests.running import run, until
from tests.sound_card import wait_until

# What /sys says of each one's keys.
KEYBOARD = "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe"
ENCODER, MOUSE, POWER_BUTTON = "fff00000000 0 0 0 0", "70000 0 0 0 0", "10000000000000 0"
SPACE, SHIFT, CTRL, A, TRIGGER = 57, 42, 29, 30, 288
DOWN, UP = Pressed("big"), Released("big")


class Device:
    def __init__(self, root, number, keys):
        capabilities = root / f"sys/class/input/event{number}/device/capabilities"
        capabilities.mkdir(parents=True, exist_ok=True)
        (capabilities / "key").write_text(f"{keys}\n")
        self.path = root / f"dev/input/event{number}"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        os.mkfifo(draft := root / "draft")
        self.pipe = os.open(draft, os.O_RDWR)
        draft.rename(self.path)

    def send(self, *events):
        records = (RECORD.pack(1, 2, *event) + RECORD.pack(1, 2, 0, 0, 0) for event in events)
        os.write(self.pipe, b"".join(records))

    def tap(self, *codes):
        self.send(*((1, code, value) for code in codes for value in (1, 0)))

    def unplug(self):
        self.path.unlink()
        os.close(self.pipe)


class Pi:
    def __init__(self, root):
        self.root, self.grabs, self.events = root, [], SimpleQueue()
        self.write("proc/self/stat", f"7 (beetle (x) y) S 1 7 7 {os.makedev(4, 12)} 7 0")
        self.write("sys/class/tty/tty0/active", "tty12\n")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def plug(self, number, keys):
        return Device(self.root, number, keys)

    def listen(self):
        return closing(UsbInput(self.events.put, console_is_ours))

    def heard(self, count):
        return [self.events.get(timeout=20) for _ in range(count)]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path / "root")
    monkeypatch.setattr(usb_input, "ROOT", pi.root)
    monkeypatch.setattr(usb_input, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(usb_input.fcntl, "ioctl", lambda *call: pi.grabs.append(call[1:]))
    return pi


@pytest.mark.parametrize(("keys", "code"), [(ENCODER, TRIGGER), (ENCODER, 299), (MOUSE, 0x110)])
def test_a_button_plugged_in_late_is_the_big_button_until_it_is_pulled_out(pi, keys, code):
    with pi.listen() as usb:
        for _ in range(2):
            device = pi.plug(3, keys)
            device.send((3, 0, 127), (4, 4, 0x90001), (1, code, 1), (3, 1, 128))
            assert pi.heard(1) == [DOWN]
            device.unplug()
            assert pi.heard(1) == [UP]
        assert usb.alive() and not usb.has_keyboard
    assert pi.events.empty()


def test_a_stuck_button_blocks_no_other_and_a_lost_release_is_made_up(pi):
    encoder = pi.plug(0, ENCODER)
    with pi.listen():
        encoder.send((1, TRIGGER, 1), (1, TRIGGER + 1, 1), (0, 3, 0))
        assert pi.heard(4) == [DOWN, UP, DOWN, UP]


def test_keys_type_once_and_shortcuts_do_nothing(pi):
    keyboard, _ = pi.plug(0, KEYBOARD), pi.plug(1, POWER_BUTTON)
    with pi.listen() as usb:
        keyboard.send((1, SHIFT, 1), (1, A, 1), (1, A, 2), (1, A, 0), (1, SHIFT, 0))
        keyboard.send((1, CTRL, 1), (1, A, 1), (1, A, 0), (1, CTRL, 0))
        keyboard.tap(50, SPACE, 79, 109, 1)
        assert pi.heard(10) == [
            *(Key("a", "a"), Typed("A"), Key("m", "m"), Typed("m"), Key("space"), Typed(" ")),
            *(Key("1", "1"), Typed("1"), Key("pagedown"), Key("escape")),
        ]
        assert usb.has_keyboard and pi.grabs == [(0x40044590, 1)]


def test_a_button_that_sends_space_can_be_held(pi):
    button = pi.plug(0, KEYBOARD)
    with pi.listen():
        button.send((1, SPACE, 1), (1, SPACE, 2), (1, SPACE, 0))
        assert pi.heard(3) == [Key("space"), Typed(" "), Repeating()]


ELSEWHERE = [
    ("sys/class/tty/tty0/active", "tty7\n"),
    ("run/systemd/sessions/2", "UID=1000\nTYPE=wayland\n"),
    ("proc/self/stat", f"7 (beetle) S 1 7 7 {os.makedev(136, 12)} 7 0"),
]


@pytest.mark.parametrize(("name", "text"), ELSEWHERE)
def test_keys_that_are_meant_for_something_else_are_not_read(pi, name, text):
    pi.write(name, text)
    keyboard, mouse, encoder = pi.plug(0, KEYBOARD), pi.plug(1, MOUSE), pi.plug(2, ENCODER)
    with pi.listen():
        keyboard.tap(A)
        mouse.tap(0x110)
        encoder.tap(TRIGGER)
        assert pi.heard(2) == [DOWN, UP]
    assert pi.events.empty() and not pi.grabs


def test_a_keyboard_is_given_up_when_a_desktop_starts(pi):
    pi.plug(0, KEYBOARD)
    with pi.listen() as usb:
        pi.write(*ELSEWHERE[1])
        wait_until(lambda: not usb.has_keyboard)


@pytest.mark.parametrize("buttons", ["gpio", "keyboard"])
def test_an_e_paper_kiosk_is_played_with_no_wires(pi, tmp_path, monkeypatch, buttons):
    def drive(loop):
        def rolls():
            return len(loop.kiosk.scene().match.rolls)

        pi.plug(0, ENCODER).tap(TRIGGER)
        until(loop, lambda: rolls() == 1 and loop.kiosk.lamps())
        (keyboard := pi.plug(1, KEYBOARD)).tap(SPACE)
        until(loop, lambda: rolls() == 2 and loop.kiosk.plan.equipment.keyboard)
        keyboard.tap(1)
        until(loop, lambda: loop.kiosk.overlay)

    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    monkeypatch.setattr("beetle_kiosk.runtime.loop.PERIOD", 0.01)
    with bench("epd4in2_V2", quick=True):
        run(tmp_path / "state", drive, "epd4in2_V2", buttons=buttons)


def test_a_lamp_that_is_not_fitted_frees_its_pin(tmp_path, capsys):
    (file := tmp_path / "beetle.toml").write_text('lamp_pin = "None"\norganiser_pin = false')
    file.write_text(f'{file.read_text()}\nbutton_pin = 12\nbuttons = "gpio"')
    pins = Sources.read({}, file).settings().pins
    assert (pins.buttons, pins.lamps) == ({"big": 12}, {})
    assert cli.run(["settings", "--config", str(file)]) == 0
    assert 'lamp_pin = "none"' in capsys.readouterr().out


def test_a_game_started_by_hand_takes_no_keyboard_and_one_in_a_window_nothing(
    pi, tmp_path, monkeypatch
):
    pi.plug(0, KEYBOARD)
    with bench("epd4in2_V2", quick=True):
        run(tmp_path / "state", lambda loop: None, "epd4in2_V2")
        monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        run(tmp_path / "state", lambda loop: None, "fullscreen", buttons="gpio")
    assert not pi.grabs

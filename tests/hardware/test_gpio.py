import os
import subprocess
import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from gpiozero import LED, Device

from beetle_hardware import gpio
from beetle_hardware.gpio import Buttons
from beetle_hardware.inputs import Pressed, Released
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import HardwareError
from tests.hardware.bench import EVERYTHING, bench

DOWN, UP = False, True
ONE_PRESS = [Pressed("big"), Released("big")]


@pytest.fixture
def rig():
    with bench(pins=EVERYTHING, quick=True) as rig:
        yield rig


def test_the_fullest_standard_build_has_no_clash():
    EVERYTHING.check(panel=True)
    assert len(dict(EVERYTHING.uses(panel=True))) == 25


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        (PinMap(lamp=5), "GPIO 5 .* the big button and the big button's lamp"),
        (PinMap(button=10), "GPIO 10 .* the big button and the panel's SPI MOSI"),
        (PinMap(seat_lamps=(13, 24)), "GPIO 24 .* seat 2's lamp and the panel's BUSY"),
        (PinMap(seat_buttons=(6,)), "GPIO 6 .* the organiser's button and seat 1's button"),
        (PinMap(volume=29), "GPIO 29 cannot be the volume button.* 2 to 27"),
        (PinMap(rst=-1), "GPIO -1 cannot be the panel's RST"),
    ],
)
def test_a_bad_pin_is_named_with_its_uses(pins, message):
    with pytest.raises(HardwareError, match=message):
        pins.check(panel=True)


def test_the_panels_pins_are_free_without_a_panel():
    assert (17, "the big button") in PinMap(button=17).uses(panel=False)
    PinMap(button=17).check(panel=False)


@pytest.mark.parametrize(
    ("wire", "events"),
    [
        pytest.param([(DOWN, 0.03), (UP, 1)], ONE_PRESS, id="tap"),
        pytest.param([(DOWN, 0.002), (UP, 1)], [], id="spike"),
        pytest.param(
            [(DOWN, 0.002), (UP, 0.003)] * 4 + [(DOWN, 0.1)] + [(UP, 0.002), (DOWN, 0.001)] * 4,
            ONE_PRESS[:1],
            id="chatter",
        ),
        pytest.param([(DOWN, 600), (UP, 1)], ONE_PRESS, id="jam"),
    ],
)
def test_what_the_wire_does_and_what_counts(rig, wire, events):
    heard = []
    buttons = Buttons(rig.pins, heard.append)
    for level, seconds in wire:
        rig.pin().hold(level, seconds)
    assert heard == events
    buttons.close()


def test_every_button_and_lamp_answers_to_its_name(rig):
    heard = []
    buttons = Buttons(rig.pins, heard.append)
    names = ["big", "organiser", "volume", *(f"seat-{seat}" for seat in range(1, 7))]
    for name in names:
        rig.tap(name)
    assert heard == [kind(name) for name in names for kind in (Pressed, Released)]
    buttons.light({"big", "seat-2", "organiser"})
    assert rig.lit() == {"big", "seat-2"}
    buttons.light({"seat-6"})
    assert rig.lit() == {"seat-6"}
    buttons.close()
    assert not rig.lit() and not buttons.alive()


def test_a_button_that_is_down_at_the_start_is_no_press(rig):
    pin = rig.pin()
    pin.hold(DOWN, 1)
    heard = []
    buttons = Buttons(rig.pins, heard.append)
    pin.hold(DOWN, 1)
    assert buttons.alive() and heard == []


def test_an_exception_in_a_callback_stays_out_of_the_gpio_thread(rig, caplog):
    buttons = Buttons(rig.pins, lambda event: 1 / 0)
    rig.tap()
    assert caplog.text.count("ZeroDivisionError") == 2 and buttons.alive()


def test_buttons_are_dead_once_lgpios_thread_is(rig, monkeypatch):
    buttons = Buttons(rig.pins, print)
    monkeypatch.setitem(sys.modules, "lgpio", SimpleNamespace(_notify_thread=threading.Thread()))
    assert not buttons.alive()


def test_a_held_pin_is_named_and_the_rest_are_let_go(rig):
    with LED(12), pytest.raises(HardwareError, match=r"GPIO 12 .* big button's lamp .* another"):
        Buttons(rig.pins, print)
    assert Buttons(rig.pins, print).alive()


def test_a_pin_held_by_the_kernel_names_the_holder(rig, monkeypatch):
    def refuse(pin):
        raise Exception("'GPIO busy'")

    lgpio = SimpleNamespace(gpio_get_line_info=lambda chip, pin: [0, pin, 1, "GPIO5", "onewire"])
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    rig.factory._handle, rig.factory.pin = 0, refuse
    with pytest.raises(HardwareError, match=r"GPIO 5 .* the big button .* “onewire”"):
        Buttons(rig.pins, print)


OPEN_BUTTONS = """
from beetle_hardware.gpio import Buttons, HardwareError, PinMap
try:
    print(Buttons(PinMap(), print).alive())
except HardwareError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("lgpio", "factory", "message"),
    [
        ("raise ModuleNotFoundError(\"No module named 'lgpio'\")", None, "python3-lgpio"),
        ("", None, "python3-lgpio"),
        ("", "lgpio", "python3-lgpio"),
        ("open('.lgd-nfy-3')", None, "LG_WD"),
        ("", "nonesuch", "GPIOZERO_PIN_FACTORY=nonesuch"),
        ("", "mock", "True"),
    ],
)
def test_the_gpio_library_is_lgpio_or_the_one_asked_for(tmp_path, lgpio, factory, message):
    (tmp_path / "lgpio.py").write_text(lgpio)
    env = {name: value for name, value in os.environ.items() if name != "GPIOZERO_PIN_FACTORY"}
    env |= {"GPIOZERO_PIN_FACTORY": factory} if factory else {}
    command = [sys.executable, "-X", "utf8", "-c", OPEN_BUTTONS]
    assert message.encode() in subprocess.check_output(command, cwd=tmp_path, env=env)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2835"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({10: "gpio-brcmstb@107d508500", 11: None, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_headers_chip_is_found_whatever_its_number(tmp_path, monkeypatch, labels, header):
    """Through gpiozero's real lgpio factory. A chip with no label will not open."""
    opened = []

    def open_chip(number):
        if not labels.get(number):
            raise LookupError("can not open gpiochip")
        opened.append(number)
        return number

    lgpio = Mock(error=LookupError, gpiochip_open=open_chip, gpiochip_close=opened.remove)
    lgpio.gpio_get_chip_info = lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]]
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with patch.dict(sys.modules, lgpio=lgpio):
        assert gpio.pin_factory().chip == header
    assert opened == [header]


def test_the_benchs_command_line_taps_every_button(tmp_path):
    program = """
import sys, time, beetle_kiosk.cli
from beetle_hardware.gpio import Buttons
from tests.hardware import bench

def listen():
    heard = []
    buttons = Buttons(bench.EVERYTHING, heard.append)
    print(flush=True)
    while len(heard) < 6:
        time.sleep(0.01)
    print(*(each.button for each in heard[::2]))

beetle_kiosk.cli.main = listen
bench.main()
"""
    command = [sys.executable, "-c", program, "epd4in2_V2", tmp_path / "glass.png"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            out, _ = process.communicate(b"volume\nnonesuch\nseat-6\n\n", timeout=30)
        finally:
            process.kill()
    assert out.split() == [b"volume", b"seat-6", b"big"]

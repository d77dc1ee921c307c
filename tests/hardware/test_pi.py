"""What can be checked of the real Pi without its services. The trial has those."""

import pytest

from beetle_hardware.pi import real
from beetle_hardware.pi.wifi import why_it_failed
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import HardwareError
from tests.machine import Machine
from tests.needs import unix


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ([(110, 100, 60), (30, 110, 60), (50, 40, 0), (60, 50, 8), (120, 60, 7)], "password"),
        ([(50, 40, 0), (120, 50, 53), (30, 120, 0)], "not found"),
        ([(50, 40, 0), (70, 50, 0)], "no address"),
        ([(50, 40, 0)], "no answer"),
    ],
)
def test_a_failed_join_has_its_reason(changes, reason):
    assert why_it_failed(changes) == reason


@unix
@pytest.mark.parametrize(
    ("model", "build", "most"),
    [
        ("Zero 2 W Rev 1.0", "minimal", 7),
        ("3 Model B Rev 1.2", "minimal", 10),
        ("3 Model B Plus Rev 1.3", "minimal", 19),
        ("400 Rev 1.0", "minimal", 7),
        ("4 Model B Rev 1.5", "standard", 7),
        ("5 Model B Rev 1.0", "minimal", 19),
    ],
)
def test_how_many_devices_a_chip_holds(tmp_path, monkeypatch, model, build, most):
    machine = Machine(tmp_path)
    monkeypatch.setattr(real, "ROOT", machine.root)
    machine.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    firmware = machine.write(f"lib/firmware/cypress/cyfmac43455-sdio-{build}.bin")
    firmware.with_name("cyfmac43455-sdio.bin").symlink_to(firmware)
    assert real.RealPi().most_guests() == most


def test_a_clock_chip_needs_its_pins():
    PinMap(volume=3).check(panel=True)
    PinMap(volume=16, clock_chip=True).check(panel=True)
    with pytest.raises(HardwareError, match="both the clock chip's SCL and the volume button"):
        PinMap(volume=3, clock_chip=True).check(panel=True)

"""A test bench: a fake `spidev` and gpiozero's mock pins, with an emulated panel on them.

A program run on it opens its hardware just as it would on a Pi. In this process:

    with bench("epd7in5_V2") as rig:
        rig.tap()
        rig.chip.glass

In another, from the project's folder:

    python -m tests.hardware.bench epd7in5_V2 glass.png play --screen epd7in5_V2 --buttons gpio

There each line of standard input taps a button at its usual pin: big (or an empty line),
organiser, volume, or seat-1 to seat-6. Each finished refresh replaces glass.png. With --quick
before the panel's name, its waits take no time.
"""

import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from beetle_hardware.epaper.emulator import Emulator, QuietPin
from beetle_hardware.epaper.panel import WavesharePanel
from beetle_hardware.pins import SEAT_BUTTONS, SEAT_LAMPS, VOLUME_BUTTON, PinMap
from tests.fakes import FakeClock

EVERYTHING = PinMap(volume=VOLUME_BUTTON, seat_buttons=SEAT_BUTTONS, seat_lamps=SEAT_LAMPS)


class DebouncedPin(QuietPin):
    """Like lgpio, it reports a level only once that has lasted for the bounce time."""

    _level = True
    _lasted = 0.0

    def hold(self, level: bool, seconds: float) -> None:
        """Keep the wire high or low for a time, without really waiting."""
        self._lasted = seconds + (self._lasted if level == self._level else 0.0)
        self._level = level
        if self._lasted >= (self.bounce or 0.0):
            (self.drive_high if level else self.drive_low)()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if not self._level:  # A closed switch is stronger than the pull-up.
            self.drive_low()


class Rig(Emulator):
    def pin(self, button="big"):
        return self.factory.pin(self.pins.buttons[button])

    def tap(self, button="big"):
        self.pin(button).hold(False, 0.03)
        self.pin(button).hold(True, 0.03)

    def lit(self):
        return {name for name, pin in self.pins.lamps.items() if self.factory.pin(pin).state}


@contextmanager
def bench(model="epd7in5_V2", on_glass=None, *, pins=None, quick=False):
    """With `quick`, the panel's own waits take no time."""
    clock = FakeClock() if quick else time
    factory = MockFactory(pin_class=DebouncedPin)
    rig = Rig(model, on_glass, clock=clock, pins=pins, factory=factory)
    # Not unittest.mock, whose imports would be counted in the kiosk's memory and start-up.
    defaults, before = WavesharePanel.__init__.__kwdefaults__, Device.pin_factory
    sys.modules["spidev"] = SimpleNamespace(SpiDev=lambda: rig.spi)
    Device.pin_factory, defaults["clock"] = factory, clock
    try:
        yield rig
    finally:
        Device.pin_factory, defaults["clock"] = before, time
        sys.modules.pop("spidev", None)


def main():
    from beetle_kiosk.cli import main as beetle

    if quick := sys.argv[1] == "--quick":
        del sys.argv[1]
    model, glass = sys.argv[1:3]
    del sys.argv[1:3]

    def save(picture):
        if not rig.chip.refreshing:
            picture.save(f"{glass}.new", "PNG")
            Path(f"{glass}.new").replace(glass)

    def press():
        with open(0, "rb", buffering=0, closefd=False) as lines:
            for line in lines:
                if (button := line.decode().strip() or "big") in rig.pins.buttons:
                    rig.tap(button)
                else:
                    print(f"The buttons are {', '.join(rig.pins.buttons)}.", file=sys.stderr)

    with bench(model, save, pins=EVERYTHING, quick=quick) as rig:
        threading.Thread(target=press, daemon=True).start()
        beetle()


if __name__ == "__main__":
    main()

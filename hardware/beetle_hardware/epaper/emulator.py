"""An emulated panel on mock pins and a fake SPI bus, for the real driver to talk to."""

import errno
import time
from collections.abc import Callable, Sequence
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from beetle_hardware.epaper.chips import CHIPS, OnGlass
from beetle_hardware.epaper.panel import WavesharePanel
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import Clock


class FakeSpi:
    """A stand-in for `spidev.SpiDev`. Set `error`, and opening and writing raise it."""

    def __init__(self, receive: Callable[[bytes], None], clock: Clock) -> None:
        self.max_speed_hz = 125_000_000
        self.mode = 0
        self.descriptors = 0
        self.error: OSError | None = None
        self.receive = receive
        self._clock = clock

    def open(self, bus: int, device: int) -> None:
        if self.error:
            raise self.error
        self.descriptors += 1  # Like the real one, it leaks a descriptor if opened twice.

    def close(self) -> None:
        self.descriptors = max(0, self.descriptors - 1)

    def writebytes2(self, values: Sequence[int]) -> None:
        if self.error or not self.descriptors:
            raise self.error or OSError(errno.EBADF, "Bad file descriptor")
        # The 7.5" driver sends negative numbers, of which spidev keeps the low byte.
        data = bytes([each & 0xFF for each in values] if isinstance(values, list) else values)
        if len(data) > 1:  # One byte takes less time than the shortest sleep.
            self._clock.sleep(len(data) * 8 / self.max_speed_hz)
        self.receive(data)

    writebytes = writebytes2


class QuietPin(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, so that it can run all day."""

    def _change_state(self, value: bool) -> bool:
        changed = bool(super()._change_state(value))
        self.states.clear()
        return changed


class _Wire(QuietPin):
    """A pin with the chip on its other end."""

    read: Callable[[], bool] | None = None
    written: Callable[[bool], None] | None = None

    def _get_state(self) -> bool:
        return self.read() if self.read else bool(self._state)

    def _change_state(self, value: bool) -> bool:
        changed = super()._change_state(value)
        if changed and self.written:
            self.written(value)
        return changed


class Emulator:
    """An emulated panel, with its pins and bus. `chip` has the glass, history and faults."""

    def __init__(
        self,
        model: str,
        on_glass: OnGlass | None = None,
        *,
        clock: Clock = time,
        pins: PinMap | None = None,
        factory: Any = None,
    ) -> None:
        self.model = model
        self.clock = clock
        self.pins = pins = pins or PinMap()
        self.factory = factory or MockFactory(pin_class=QuietPin)
        self.chip = chip = CHIPS[model](clock, on_glass)
        rst, dc, busy, pwr = (
            self.factory.pin(pin, pin_class=_Wire)
            for pin in (pins.rst, pins.dc, pins.busy, pins.pwr)
        )
        rst.written = chip.reset_line
        pwr.written = chip.power
        busy.read = chip.busy_line
        self.spi = FakeSpi(lambda data: chip.receive(data, dc.state), clock)

    def panel(self) -> WavesharePanel:
        return WavesharePanel(
            self.model, self.pins, spi=self.spi, factory=self.factory, clock=self.clock
        )


def emulated_panel(model: str, on_glass: OnGlass, *, clock: Clock = time) -> WavesharePanel:
    """A panel on an emulator. `on_glass` gets each picture and flash, on the caller's thread."""
    return Emulator(model, on_glass, clock=clock).panel()

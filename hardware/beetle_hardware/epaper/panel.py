"""A Waveshare panel that always ends up showing the picture that it was given."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PIL.Image import Dither, Image

from beetle_hardware.epaper.driver import DisplaySteps, invert, load_driver
from beetle_hardware.epaper.epdconfig import DEADLINE, EpdConfig, real_spi
from beetle_hardware.epaper.models import PANELS
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import Clock, HardwareError, Refresh

# How long BUSY may stay on. Each is well over the waveform, but by less than the 5 s for which the
# high voltage may be left idle.
_DEADLINES = {Refresh.PARTIAL: 5.1, Refresh.FAST: 6.1, Refresh.FULL: 8.6}
_OFF_DEADLINE = 1.0  # It takes 0.04 s, and the voltage has been idle for a while already.


class WavesharePanel:
    """A real Panel, for one thread at a time. Only an emulator gives the keyword arguments."""

    def __init__(
        self, model: str, pins: PinMap, *, spi: Any = None, factory: Any = None, clock: Clock = time
    ) -> None:
        self._model = PANELS[model]
        pins.check(panel=True)
        self._steps = {
            call: DisplaySteps.of(model, call) for call in set(self._model.display.values())
        }
        self._config = EpdConfig(pins, self._model.busy_level, spi or real_spi(), factory, clock)
        self._driver = load_driver(model, self._config)
        # What the controller is set up for. With None it is asleep or off, and its RAM is stale.
        self._mode: Refresh | None = None
        self._shown = b""
        self._voltage_on = False  # Meaningless while there is no mode.

    @property
    def size(self) -> tuple[int, int]:
        return self._model.size

    def show(self, picture: Image, refresh: Refresh) -> None:
        frame = self._pack(picture)
        if refresh is Refresh.PARTIAL and self._mode is None:
            refresh = Refresh.FAST  # A partial over stale RAM would garble the picture.
        if refresh not in self._model.display:
            refresh = Refresh.FULL
        self._set_up(refresh)
        self._switch_voltage(on=True)
        self._mode = None  # Until we know that it worked.
        with self._config.operation(refresh.name, _DEADLINES[refresh], refresh=True):
            self._steps[self._model.display[refresh]].play(self._driver, self._config, frame)
        self._mode, self._shown = refresh, frame

    def wake(self) -> None:
        self._set_up(Refresh.FULL)

    def prepare(self) -> None:
        if self._mode is not None and self._voltage_on:  # An init would switch it on again.
            self._set_up(Refresh.PARTIAL)

    def voltage_off(self) -> None:
        if self._mode is not None:
            self._switch_voltage(on=False)

    def sleep(self, wanted: Callable[[], bool] = lambda: False) -> bool:
        if self._mode is not None:
            self._mode = None
            with self._config.operation("sleep"):
                self._driver.sleep()
        return self._config.power_down(wanted)

    def close(self) -> None:
        with suppress(HardwareError):  # The power is cut either way.
            self.sleep()
        self._config.close()

    def _set_up(self, refresh: Refresh) -> None:
        if self._mode is not refresh and (init := self._model.init.get(refresh)):
            self._mode = None
            with self._config.operation(init.method):
                getattr(self._driver, init.method)(*init.arguments)
                if refresh is Refresh.PARTIAL and self._model.old_picture:
                    # On some boards, a reset pulse that runs late cuts the power and wipes RAM.
                    self._driver.send_command(self._model.old_picture)
                    self._driver.send_data2(invert(self._shown))
            self._voltage_on = True
        self._mode = refresh

    def _switch_voltage(self, *, on: bool) -> None:
        """The steps that the driver takes within `init` and `sleep`. RAM and settings survive."""
        command = self._model.voltage_on if on else self._model.voltage_off
        if command is not None and on != self._voltage_on:
            mode, self._mode = self._mode, None
            with self._config.operation(f"command {command}", DEADLINE if on else _OFF_DEADLINE):
                self._driver.send_command(command)
                self._config.delay_ms(100 if on else 10)  # For BUSY to come on.
                self._driver.ReadBusy()
            self._mode = mode
        self._voltage_on = on

    def _pack(self, picture: Image) -> bytes:
        if picture.size != self.size:
            raise ValueError(f"The picture is {picture.size}, but the panel is {self.size}")
        if picture.mode != "1":
            picture = picture.convert("L").convert("1", dither=Dither.NONE)
        return invert(picture.tobytes()) if self._model.inverted else picture.tobytes()

"""What Waveshare's drivers call `epdconfig`: their way to the pins, the SPI bus and the clock."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from gpiozero import InputDevice, OutputDevice

from beetle_hardware.gpio import claim, pin_factory
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import Clock, HardwareError

DEADLINE = 4.0  # For BUSY, outside a refresh. Switching on is the slowest, at about 0.13 s.
SPI_HZ = 4_000_000
_SHORTEST_NAP, _FIRST_NAP, _LONGEST_NAP = 0.002, 0.01, 0.1
_CHECK = "check the panel's cable, and that the `screen` setting names this model of panel."


def real_spi() -> Any:
    try:
        import spidev
    except ImportError as error:
        raise HardwareError(
            "The panel needs the spidev library",
            "on a Pi run `sudo apt install python3-spidev`, or elsewhere add --emulate.",
        ) from error
    return spidev.SpiDev()


def _spi_fault(error: OSError) -> HardwareError:
    if isinstance(error, PermissionError):
        return HardwareError(
            "This user may not use SPI", "run `sudo adduser $USER spi`, then log in again."
        )
    if isinstance(error, FileNotFoundError):
        return HardwareError(
            "SPI is off, or not ready yet",
            "upgrade a kiosk’s card, or run `sudo raspi-config nonint do_spi 0` and restart.",
        )
    return HardwareError(f"SPI failed ({error.strerror or error})", "check the panel's cable.")


class EpdConfig:
    """One panel's pins and bus. With no `factory`, the pins are the real ones.

    A driver's delay is owed, not slept: it holds back only the next use of the panel. So the
    panel sees every pause that its maker asks for, but nobody waits for one that ends an operation.
    """

    CS_PIN = 8

    def __init__(self, pins: PinMap, busy_level: int, spi: Any, factory: Any, clock: Clock) -> None:
        self.RST_PIN, self.DC_PIN, self.BUSY_PIN = pins.rst, pins.dc, pins.busy
        self.SPI = spi
        self._busy_level = busy_level
        self._clock = clock
        self._spi_open = False
        self._ready_at = self._started = self._expected = 0.0
        self._deadline = DEADLINE
        self._busy_since: float | None = None
        self._took: dict[str, float] = {}
        self._levels: dict[int, int] = {}
        self._seen_busy = False
        self._going_down = False
        with ExitStack() as opened:
            self._open_spi()
            opened.callback(self._close_spi)
            factory = factory or pin_factory()

            def line(kind: Any, pin: int, name: str) -> Any:
                return opened.enter_context(claim(kind, pin, f"the panel's {name}", factory))

            self._outputs = {
                pins.rst: line(OutputDevice, pins.rst, "RST"),
                pins.dc: line(OutputDevice, pins.dc, "DC"),
            }
            self._power = line(OutputDevice, pins.pwr, "PWR")
            self._busy = line(partial(InputDevice, pull_up=False), pins.busy, "BUSY")
            opened.callback(self.cut_power)
            self._opened = opened.pop_all()

    @contextmanager
    def operation(
        self, name: str, deadline: float = DEADLINE, *, refresh: bool = False
    ) -> Iterator[None]:
        """Limit each wait for BUSY in some driver calls, and cut the power if they fail at all."""
        self._deadline, self._busy_since = deadline, None
        self._started = self._clock.monotonic()
        self._expected = self._started + self._took.get(name, 0.0)
        self._seen_busy = False
        try:
            yield
            if refresh and not self._seen_busy:
                raise HardwareError("The panel did not answer (BUSY never came on)", _CHECK)
        except BaseException as error:
            self.cut_power()
            if isinstance(error, OSError):
                self._close_spi()
                raise _spi_fault(error) from error
            raise
        self._took[name] = self._clock.monotonic() - self._started

    def power_down(self, wanted: Callable[[], bool]) -> bool:
        """Cut the power after the pause that follows deep sleep, unless the panel is wanted."""
        while (left := self._ready_at - self._clock.monotonic()) > 0:
            if wanted():
                return False
            self._clock.sleep(min(left, 0.02))
        self.cut_power()
        return True

    def cut_power(self) -> None:
        """Switch the board off. RST goes low too, to stop the high voltage if PWR is not wired."""
        self._levels.clear()
        for output in (*self._outputs.values(), self._power):
            output.off()

    def close(self) -> None:
        self._opened.close()

    def _open_spi(self) -> None:
        if self._spi_open:
            return
        try:
            self.SPI.open(0, 0)
            self._spi_open = True
            self.SPI.max_speed_hz = SPI_HZ
            self.SPI.mode = 0
        except OSError as error:
            self._close_spi()
            raise _spi_fault(error) from error

    def _close_spi(self) -> None:
        if self._spi_open:
            self._spi_open = False
            with suppress(OSError):
                self.SPI.close()

    def _pay_delay(self) -> None:
        if (left := self._ready_at - self._clock.monotonic()) > 0:
            self._clock.sleep(left)

    def _is_busy(self) -> bool:
        busy: bool = self._busy.value == self._busy_level
        self._seen_busy |= busy
        return busy

    # The drivers call the rest.

    def module_init(self) -> int:
        if self._going_down:  # That pause guards the power cut. A reset may come at any time.
            self._going_down, self._ready_at = False, 0.0
        self._open_spi()
        self._power.on()
        return 0

    def module_exit(self) -> None:
        self._going_down = True

    def delay_ms(self, milliseconds: float) -> None:
        self._is_busy()  # In case this thread is held up until the refresh is over.
        self._ready_at = max(self._ready_at, self._clock.monotonic() + milliseconds / 1000)

    def digital_write(self, pin: int, value: int) -> None:
        if pin != self.CS_PIN:  # The kernel works chip select.
            self._pay_delay()
            if self._levels.get(pin) != value:  # The drivers set DC again for every byte.
                self._outputs[pin].value = self._levels[pin] = value

    def digital_read(self, pin: int) -> int:
        self._pay_delay()
        if not self._is_busy():
            self._busy_since = None
            return 1 - self._busy_level
        now = self._clock.monotonic()
        if self._busy_since is None:
            self._busy_since = now
        if now - self._busy_since > self._deadline:
            raise HardwareError("The panel is stuck (BUSY never cleared)", _CHECK)
        # Look seldom, except around the moment at which this operation ended last time.
        nap = abs(self._expected - now) / 2 if self._expected > self._started else _FIRST_NAP
        self._ready_at = now + min(max(nap, _SHORTEST_NAP), _LONGEST_NAP)
        return self._busy_level

    def spi_writebyte(self, data: Sequence[int]) -> None:
        self.SPI.writebytes(data)

    def spi_writebyte2(self, data: Sequence[int]) -> None:
        self.SPI.writebytes2(data)

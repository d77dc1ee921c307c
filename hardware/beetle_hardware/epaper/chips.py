"""Models of the panels' controller chips, which turn a driver's bytes back into a picture.

They keep the traps of the real ones: inverted data, RAM that is lost in sleep, a partial
refresh that drives only the pixels that RAM says have changed, deafness while busy, and a high
voltage that stays on until it is switched off.
"""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum, auto
from math import inf
from typing import ClassVar

from PIL import Image

from beetle_hardware.epaper.driver import invert
from beetle_hardware.protocols import Clock, Refresh

OnGlass = Callable[[Image.Image], None]

LONGEST_RESET = 0.01  # Some of Waveshare's boards switch the chip off while RST is low.


class Fault(Enum):
    """A way for an emulated panel to fail."""

    BUSY_STUCK = auto()
    BUSY_SILENT = auto()


class Chip(ABC):
    """An emulated controller. Time passes as BUSY is read, so the driver calls `on_glass`."""

    SIZE: ClassVar[tuple[int, int]]
    BUSY_LEVEL: ClassVar[bool]
    WAVEFORM: ClassVar[Mapping[Refresh, float]]
    RAM_COMMANDS: ClassVar[tuple[int, int]]  # The old picture's, then the new one's.

    def __init__(self, clock: Clock, on_glass: OnGlass | None = None) -> None:
        self.fault: Fault | None = None
        self.powered = False
        self.asleep = False
        self.resets = 0
        self.refreshes: deque[Refresh] = deque(maxlen=10_000)
        self._clock = clock
        self._on_glass = on_glass
        self._length = self.SIZE[0] * self.SIZE[1] // 8
        self._glass = b"\xff" * self._length  # 1 is white, as in Pillow.
        self._coming: deque[tuple[float, bytes]] = deque()
        self._busy_from = self._busy_until = self._reset_at = 0.0
        self._voltage_until = self._idle_from = self._longest_idle = 0.0
        self._command = -1
        self._registers: dict[int, bytes] = {}
        self._noise = random.Random(0)
        self._lose_ram()

    @property
    def glass(self) -> Image.Image:
        return Image.frombytes("1", self.SIZE, self._glass)

    @property
    def refreshing(self) -> bool:
        return bool(self._coming)

    @property
    def high_voltage(self) -> bool:
        """Whether the charge pumps that drive the glass are running."""
        return self._clock.monotonic() < self._voltage_until

    @property
    def longest_idle_voltage(self) -> float:
        """The most seconds on end for which the high voltage has been on with no refresh."""
        until = min(self._clock.monotonic(), self._voltage_until)
        return max(self._longest_idle, until - self._idle_from)

    def busy_line(self) -> bool:
        now = self._catch_up()
        if not self.powered:
            return False
        busy = self._busy_from <= now < self._busy_until
        if self.fault:
            busy = self.fault is Fault.BUSY_STUCK
        return busy == self.BUSY_LEVEL

    def power(self, on: bool) -> None:
        self.powered = on
        if not on:
            self._abandon()
            self._lose_ram()

    def reset_line(self, high: bool) -> None:
        if not high:
            self._reset_at = self._clock.monotonic()
            self._stop_voltage()
            return
        if self._clock.monotonic() - self._reset_at > LONGEST_RESET:
            self._lose_ram()
        self._abandon()
        self.asleep = False
        self.resets += 1

    def receive(self, data: bytes, is_data: bool) -> None:
        if not self.powered or self.asleep or self._catch_up() < self._busy_until:
            return
        if not is_data:
            for self._command in data:
                self._registers[self._command] = b""
                self._obey(self._command)
            return
        written = self._registers.get(self._command, b"")
        self._registers[self._command] = written = written + data
        if self._command in self.RAM_COMMANDS:
            ram = self._ram[self._command]
            self._ram[self._command] = (written + ram[len(written) :])[: self._length]
        else:
            self._obey(self._command, written)

    @abstractmethod
    def _obey(self, command: int, data: bytes = b"") -> None:
        """Carry out a command. It is called again as each piece of the command's data arrives."""

    def _register(self, command: int) -> int:
        return (self._registers.get(command) or b"\0")[0]

    def _work(self, seconds: float, after: float = 0.0) -> None:
        now = self._clock.monotonic()
        self._busy_from, self._busy_until = now + after, now + seconds

    def _start_voltage(self) -> None:
        if not self.high_voltage:
            self._idle_after(self._clock.monotonic())
        self._voltage_until = inf

    def _stop_voltage(self, at: float | None = None) -> None:
        self._voltage_until = min(self._voltage_until, at or self._clock.monotonic())

    def _idle_after(self, time: float) -> None:
        self._longest_idle, self._idle_from = self.longest_idle_voltage, time

    def _refresh(self, refresh: Refresh, old: bytes, new: bytes, after: float = 0.0) -> None:
        if not self.high_voltage:
            return
        self.refreshes.append(refresh)
        seconds = self.WAVEFORM[refresh]
        self._work(seconds, after)
        self._idle_after(self._busy_until)
        if refresh is Refresh.PARTIAL:
            glass, was, wanted = (int.from_bytes(each) for each in (self._glass, old, new))
            driven = was ^ wanted
            flashes, new = [], (glass ^ (driven & (glass ^ wanted))).to_bytes(self._length)
        elif refresh is Refresh.FAST:
            flashes = [invert(new)]
        else:
            flashes = [invert(new), bytes(self._length), b"\xff" * self._length]
        for left, picture in enumerate([new, *reversed(flashes)]):
            when = self._busy_until - seconds * left / (len(flashes) + 1)
            self._coming.appendleft((when, picture))

    def _catch_up(self) -> float:
        now = self._clock.monotonic()
        while self._coming and self._coming[0][0] <= now:
            self._glass = self._coming.popleft()[1]
            if self._on_glass:
                self._on_glass(self.glass)
        return now

    def _abandon(self) -> None:
        self._catch_up()
        self._coming.clear()
        self._registers.clear()
        self._busy_until = 0.0
        self._stop_voltage()

    def _deep_sleep(self) -> None:
        self._stop_voltage()
        self.asleep = True
        self._lose_ram()

    def _lose_ram(self) -> None:
        self._ram = {each: self._noise.randbytes(self._length) for each in self.RAM_COMMANDS}


class UC8179(Chip):
    """The 7.5" V2. A forced temperature picks the quicker waveforms."""

    SIZE = (800, 480)
    BUSY_LEVEL = False
    WAVEFORM: ClassVar = {Refresh.PARTIAL: 0.44, Refresh.FAST: 1.5, Refresh.FULL: 4.0}
    RAM_COMMANDS = (0x10, 0x13)
    _POWER_OFF, _POWER_ON, _DEEP_SLEEP, _REFRESH = 0x02, 0x04, 0x07, 0x12
    _DATA_SETTING, _TEMPERATURE = 0x50, 0xE5

    def _obey(self, command: int, data: bytes = b"") -> None:
        if command == self._POWER_ON:
            self._start_voltage()
            self._work(0.08)
        elif command == self._POWER_OFF:
            self._stop_voltage()
            self._work(0.04)
        elif command == self._DEEP_SLEEP and data == b"\xa5":
            self._deep_sleep()
        elif command == self._REFRESH and self.high_voltage:
            refresh = self._waveform()
            setting = self._register(self._DATA_SETTING)
            one_is_white, copy_new_to_old = setting & 0x01, setting & 0x08
            old, new = (ram if one_is_white else invert(ram) for ram in self._ram.values())
            self._refresh(refresh, old, new, after=0.001)
            if copy_new_to_old:
                self._ram[0x10] = self._ram[0x13]

    def _waveform(self) -> Refresh:
        waveforms = {0x6E: Refresh.PARTIAL, 0x5A: Refresh.FAST}
        return waveforms.get(self._register(self._TEMPERATURE), Refresh.FULL)


class OldUC8179(UC8179):
    """The earlier 7.5" V2. Its driver sends each waveform as tables, which a reset loses."""

    _TABLES, _PHASE = range(0x20, 0x25), 6

    def _waveform(self) -> Refresh:
        tables = [self._registers.get(command, b"") for command in self._TABLES]
        if not all(tables):
            return Refresh.FULL  # The one in the chip's own memory.
        flashes = any(tables[0][self._PHASE :])
        return Refresh.FULL if flashes else Refresh.PARTIAL


class SSD1683(Chip):
    """The 4.2" V2. One register says what the next update is to do, high voltage included."""

    SIZE = (400, 300)
    BUSY_LEVEL = True
    WAVEFORM: ClassVar = {Refresh.PARTIAL: 0.4, Refresh.FAST: 1.5, Refresh.FULL: 4.0}
    RAM_COMMANDS = (0x26, 0x24)
    _DEEP_SLEEP, _SOFT_RESET, _TEMPERATURE = 0x10, 0x12, 0x1A
    _UPDATE, _UPDATE_OPTIONS = 0x20, 0x22

    def _obey(self, command: int, data: bytes = b"") -> None:
        if command == self._SOFT_RESET:
            self._registers.clear()
            self._work(0.01)
        elif command == self._DEEP_SLEEP and any(data):
            self._deep_sleep()
        elif command == self._UPDATE:
            self._update(self._register(self._UPDATE_OPTIONS))

    def _update(self, options: int) -> None:
        drives_glass, partial, reads_sensor = options & 0x04, options & 0x08, options & 0x20
        old, new = self._ram.values()
        if options & 0x40:
            self._start_voltage()
        if not drives_glass:
            self._work(0.01)
        elif partial:
            self._refresh(Refresh.PARTIAL, old, new)
            self._ram[0x26] = new
        elif reads_sensor:
            self._refresh(Refresh.FULL, old, new)
        elif self._register(self._TEMPERATURE):
            self._refresh(Refresh.FAST, old, new)
        if options & 0x02:
            self._stop_voltage(at=self._busy_until)
        if reads_sensor:  # The fast waveform is gone, until an init loads it again.
            self._registers.pop(self._TEMPERATURE, None)


CHIPS: Mapping[str, type[Chip]] = {
    "epd7in5_V2": UC8179,
    "epd4in2_V2": SSD1683,
    "epd7in5_V2_old": OldUC8179,
}

"""USB buttons, switches and keyboards for a kiosk with no window, read from Linux's /dev/input.

SDL reports nothing without a screen. Where there is a window this is not used, as both would
report each press.
"""

import fcntl
import os
import select
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from beetle_hardware.big_button import GAP, BigButton
from beetle_hardware.inputs import Key, Post, Repeating, Typed

ROOT = Path("/")
LOOK_SECONDS = 1.0
RECORD = struct.Struct("llHHi")  # A time, then the event's type, code and value.

# The numbers are those of linux/input.h and linux/input-event-codes.h.
_GRAB = 0x40044590
_SYNC, _DROPPED, _KEY = 0, 3, 1
_UP, _DOWN, _REPEAT = 0, 1, 2
_CLICKS = {0x110, 0x111, 0x112}
_PAD_BUTTONS = {*range(0x100, 0x10A), *range(0x120, 0x140), *range(0x2C0, 0x2E8)}
_SHIFTS, _CAPS_LOCK, _SHORTCUTS = {42, 54}, 58, {29, 97, 56, 100, 125, 126}
_NAMED = {1: "escape", 14: "backspace", 15: "tab", 28: "enter", 57: "space", 96: "enter"}
_NAMED |= {103: "up", 104: "pageup", 105: "left", 106: "right", 108: "down", 109: "pagedown"}
_BUTTON_KEYS = {"space", "enter", "pagedown"}
_ROWS = {2: "1234567890-", 16: "qwertyuiop", 30: "asdfghjkl", 40: "'", 44: "zxcvbnm,."}
_PAD_ROWS = {71: "789-456", 79: "1230"}
_LETTERS = {
    code: letter
    for first, row in (_ROWS | _PAD_ROWS).items()
    for code, letter in enumerate(row, first)
}
_KEYS = {*_NAMED, *_LETTERS, *_CLICKS}
_CONSOLE_MAJOR = 4


def console_is_ours() -> bool:
    """Whether keys are meant for this process: its console is in front, and no desktop runs."""
    with suppress(OSError):
        terminal = int((ROOT / "proc/self/stat").read_text().rpartition(")")[2].split()[4])
        front = (ROOT / "sys/class/tty/tty0/active").read_text().strip()
        if os.major(terminal) != _CONSOLE_MAJOR or front != f"tty{os.minor(terminal)}":
            return False
        sessions = (each for each in ROOT.glob("run/systemd/sessions/*") if each.is_file())
        lines = {line for each in sessions for line in each.read_bytes().splitlines()}
        return lines.isdisjoint({b"TYPE=x11", b"TYPE=wayland"})
    return False


@dataclass
class _Device:
    """One open /dev/input/event file."""

    descriptor: int
    codes: frozenset[int]
    held: set[int] = field(default_factory=set)
    caps_lock: bool = False


class UsbInput:
    """A reader of USB devices. Any joystick or mouse button is the big button, and keys are US.

    A device with keys or clicks is opened only while `keys_are_ours()`. It is then grabbed, so
    that Ctrl+Alt+Del and Alt+F1 do nothing.
    """

    def __init__(self, post: Post, keys_are_ours: Callable[[], bool]) -> None:
        self.has_keyboard = False
        """Whether something that can type a name is being read."""
        self._post, self._keys_are_ours = post, keys_are_ours
        self._button = BigButton(post)
        self._devices: dict[Path, _Device] = {}
        self._stop, self._stopper = os.pipe()
        self._look()
        self._thread = threading.Thread(target=self._run, name="usb input", daemon=True)
        self._thread.start()

    def alive(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        os.close(self._stopper)
        self._thread.join()
        os.close(self._stop)
        for path in list(self._devices):
            self._forget(path)

    def _run(self) -> None:
        look_at = time.monotonic() + LOOK_SECONDS
        while True:
            paths = {device.descriptor: path for path, device in self._devices.items()}
            wait = GAP if self._button.waiting else max(0.0, look_at - time.monotonic())
            ready, _, _ = select.select([self._stop, *paths], [], [], wait)
            if self._stop in ready:
                return
            for descriptor in ready:
                self._read(paths[descriptor])
            self._button.poll()
            if time.monotonic() >= look_at:
                self._look()
                look_at = time.monotonic() + LOOK_SECONDS

    def _look(self) -> None:
        """Open what has been plugged in, and let go of keys that are no longer ours."""
        paths = list((ROOT / "dev/input").glob("event*"))
        keys = bool(paths) and self._keys_are_ours()
        for path in paths:
            with suppress(OSError):  # It has gone, or udev has yet to let us read it.
                device = self._devices.get(path)
                codes = device.codes if device else _codes(path)
                has_keys = bool(codes & _KEYS)
                wanted = keys if has_keys else bool(codes & _PAD_BUTTONS)
                if wanted and not device:
                    self._open(path, codes, grab=has_keys)
                elif device and not wanted:
                    self._forget(path)
        self.has_keyboard = any(each.codes >= set(range(16, 26)) for each in self._devices.values())

    def _open(self, path: Path, codes: frozenset[int], grab: bool) -> None:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self._devices[path] = _Device(descriptor, codes)
        if grab:
            fcntl.ioctl(descriptor, _GRAB, 1)

    def _forget(self, path: Path) -> None:
        self._let_go(path)
        os.close(self._devices.pop(path).descriptor)

    def _let_go(self, path: Path) -> None:
        for code in list(self._devices[path].held):
            self._up(path, code)

    def _read(self, path: Path) -> None:
        try:
            data = os.read(self._devices[path].descriptor, 64 * RECORD.size)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:  # Unplugged.
            self._forget(path)
        for _, _, kind, code, value in RECORD.iter_unpack(data):
            if (kind, code) == (_SYNC, _DROPPED):  # A release may be among what was lost.
                self._let_go(path)
            elif (kind, value) == (_KEY, _UP):
                self._up(path, code)
            elif (kind, value) == (_KEY, _DOWN):
                self._down(path, code)
            elif (kind, value) == (_KEY, _REPEAT) and _NAMED.get(code) in _BUTTON_KEYS:
                self._post(Repeating())

    def _up(self, path: Path, code: int) -> None:
        self._devices[path].held.discard(code)
        self._button.release((path, code))

    def _down(self, path: Path, code: int) -> None:
        device = self._devices[path]
        device.held.add(code)
        if code in _PAD_BUTTONS or code in _CLICKS:
            self._button.press((path, code))
        elif code == _CAPS_LOCK:
            device.caps_lock = not device.caps_lock
        elif device.held & _SHORTCUTS:
            return
        elif name := _NAMED.get(code):
            self._post(Key(name))
            if name == "space":
                self._post(Typed(" "))
        elif letter := _LETTERS.get(code):
            capital = bool(device.held & _SHIFTS) != device.caps_lock
            self._post(Key("" if letter in "',." else letter, letter))
            self._post(Typed(letter.upper() if capital else letter))


def _codes(path: Path) -> frozenset[int]:
    """The keys and buttons that a device has. Asking /sys means that it need not be opened."""
    words = (ROOT / "sys/class/input" / path.name / "device/capabilities/key").read_text().split()
    width = 8 * struct.calcsize("l")
    bits = sum(int(word, 16) << width * place for place, word in enumerate(reversed(words)))
    return frozenset(code for code in range(bits.bit_length()) if bits >> code & 1)

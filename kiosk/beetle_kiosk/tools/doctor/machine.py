"""What the doctor learns by looking at the system."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from beetle_hardware.pins import PinMap

ROOT = Path("/")
CONFIG = "boot/firmware/config.txt"
CMDLINE = "boot/firmware/cmdline.txt"

_BOARDS = {
    "pi3": r"(Pi|Module) 3",
    "pi3+": r"Pi 3 Model . Plus|Module 3 Plus",
    "pi4": r"(Pi|Module) 4",
    "pi5": r"(Pi|Module) 5",
    "pi400": r"Pi 400",
    "pi500": r"Pi 500",
    "cm3": r"Module 3",
    "cm3+": r"Module 3 Plus",
    "cm4": r"Module 4",
    "cm5": r"Module 5",
    **dict.fromkeys(("pi0", "pi0w", "pi02"), r"Zero"),
}
"""Which 64-bit models each heading in config.txt is for."""

_SOUND_BOARDS = (
    "hifiberry|iqaudio|justboom|allo-|audioinjector|dionaudio|googlevoicehat|max98357|wm8960|i2s-"
    "|rpi-(dac|codeczero|digiampplus)"
)
_BUSES = (
    ("I2S sound", (18, 19, 20, 21), rf"i2s|overlay:({_SOUND_BOARDS}).*"),
    ("the serial port", (14, 15), r"enable_uart|uart0|overlay:uart0.*"),
    ("I2C", (2, 3), r"i2c|i2c_arm|i2c1|overlay:i2c(1|1-pi5|-rtc|-sensor)"),
    ("the second SPI bus", (18, 19, 20, 21), r"overlay:spi1-.cs"),
    ("the second SPI bus", (17,), r"overlay:spi1-[23]cs"),
    ("the second SPI bus", (16,), r"overlay:spi1-3cs"),
    ("1-Wire", (5,), r"overlay:w1-gpio-pullup.*"),
)
_MOVABLE = (
    ("1-Wire", (4,), r"overlay:w1-gpio.*"),
    ("a shutdown button", (3,), r"overlay:gpio-shutdown"),
    ("a power switch", (26,), r"overlay:gpio-poweroff"),
    ("a fan", (12,), r"overlay:gpio-fan"),
    ("infrared", (18,), r"overlay:gpio-ir(-tx)?"),
    ("PWM sound", (12, 13), r"overlay:audremap"),
    ("the sound board's switch", (4,), r"overlay:max98357a"),
)
"""Overlays that can be given other pins, with those that they take unless told otherwise."""


def read(path: str | Path) -> str:
    try:
        return (ROOT / path).read_text(encoding="utf-8-sig", errors="replace").strip("\0 \n")
    except OSError:
        return ""


def paths(pattern: str) -> list[Path]:
    return sorted(ROOT.glob(pattern))


def model() -> str:
    return read("proc/device-tree/model")


def service_state() -> str:
    """systemd's word for beetle.service, or nothing if there is no such unit."""
    ask = ["systemctl", "show", "--property=LoadState,SubState", "beetle.service"]
    try:
        lines = subprocess.run(ask, capture_output=True, text=True, timeout=10).stdout.split()
    except (OSError, subprocess.TimeoutExpired):
        return ""
    states = dict(line.partition("=")[::2] for line in lines)
    return states["SubState"] if states.get("LoadState") == "loaded" else ""


def overlay_failed() -> bool:
    """Whether a read-only root is asked for, now or at the last start, and is not active."""
    asked = any("overlayroot=tmpfs" in read(each) for each in ("proc/cmdline", CMDLINE))
    return asked and _file_systems().get(Path("/")) != "overlay"


def _file_systems() -> dict[Path, str]:
    return {Path(each[1]): each[2] for each in map(str.split, read("proc/mounts").splitlines())}


def forgets(folder: Path) -> bool:
    """Whether a read-only root keeps this folder in memory."""
    if "overlayroot=tmpfs" not in read("proc/cmdline"):
        return False
    kinds = _file_systems()
    place = folder.resolve()
    kind = next((kinds[each] for each in (place, *place.parents) if each in kinds), "")
    return kind in ("overlay", "tmpfs")


def switched_on() -> dict[str, str]:
    """Each thing that config.txt turns on for this model, with the line that does it."""
    found: dict[str, str] = {}
    for line in _lines_in_force():
        key, _, value = (part.strip() for part in line.partition("="))
        if key == "dtoverlay":
            found[f"overlay:{re.split('[,:]', value)[0]}"] = line
            continue
        for setting in value.split(",") if key == "dtparam" else [f"{key}={value}"]:
            name, _, state = setting.partition("=")
            if state in ("", "on", "1", "true", "yes"):
                found[name] = line
            else:
                found.pop(name, None)
    return found


def clashes(pins: PinMap, panel: bool) -> Iterator[tuple[int, str, str, str]]:
    """Each pin that the system has taken too: our use, its use, and the line to blame."""
    spi = () if panel else (("SPI", (7, 8, 9, 10, 11), "spi"),)
    for name, line in switched_on().items():
        taken = {
            pin: owner
            for owner, bus, pattern in (*_BUSES, *spi)
            if re.fullmatch(pattern, name)
            for pin in bus
        }
        for owner, usual, pattern in _MOVABLE:
            if re.fullmatch(pattern, name) and "no-sdmode" not in line:
                moved = re.search(r"(?:gpio_?pin=|sdmode-pin=|pins_)([\d_]+)", line)
                chosen = map(int, re.findall(r"\d+", moved[1])) if moved else usual
                taken |= dict.fromkeys(chosen, owner)
        yield from ((pin, use, taken[pin], line) for pin, use in pins.uses(panel) if pin in taken)


def _lines_in_force() -> Iterator[str]:
    applies = True
    for typed in read(CONFIG).splitlines():
        line = typed.partition("#")[0].strip()
        if line == "[all]":
            applies = True
        elif heading := re.fullmatch(r"\[(none|pi\d.*|cm\d.*)\]", line):
            applies = heading[1] in _BOARDS and bool(re.search(_BOARDS[heading[1]], model()))
        elif applies and "=" in line and not line.startswith("["):
            yield line

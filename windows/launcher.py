"""Beetle.exe, with the ladybird for its icon, and the `beetle` command for a terminal."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.files.rules import load_rules
from windows.programs import MINGW, run

HERE = Path(__file__).parent
SIZES = (256, 96, 64, 48, 40, 32, 24, 20, 16)
_DRAWN, _SMALL = 768, 24


def build(top: Path, version: str) -> None:
    (top / "program").mkdir(parents=True, exist_ok=True)
    command = '@"%~dp0python.exe" -m beetle_kiosk %*\n'
    (top / "program/beetle.cmd").write_text(command, newline="\r\n")
    with TemporaryDirectory() as scratch:
        largest, *others = icons()
        sizes = [(side, side) for side in SIZES]
        largest.save(Path(scratch, "beetle.ico"), sizes=sizes, append_images=others)
        numbers = ",".join(re.findall(r"\d+", version)[:3])
        script = (HERE / "launcher.rc").read_text().replace("NUMBERS", numbers)
        script = re.sub(r"\bVERSION\b", f'"{version}"', script)
        run(f"{MINGW}-windres", "-I", HERE, "-o", "icon.o", input=script, cwd=scratch)
        options = ("-municode", "-mwindows", "-Os", "-s", "-Wall", "-Wl,--no-insert-timestamp")
        sources = (HERE / "launcher.c", "icon.o")
        run(f"{MINGW}-gcc", *options, "-o", top / "Beetle.exe", *sources, cwd=scratch)


def icons() -> list[Image.Image]:
    rules = load_rules("classic")
    beetle = portrait(rules, rules.whole, 0, (_DRAWN, _DRAWN), COLOUR_DISPLAY)
    beetle = beetle.crop(beetle.getchannel("A").getbbox())
    return [_edged(beetle, side) if side > _SMALL else _close_up(beetle, side) for side in SIZES]


def _close_up(beetle: Image.Image, side: int) -> Image.Image:
    """The head and shell, filling the square. A whole beetle this small is a smudge."""
    width, height = beetle.size
    box = (0.12 * width, 0.1 * height, 0.88 * width, 0.9 * height)
    small = beetle.resize((side, side), Image.Resampling.LANCZOS, box)
    return small.filter(ImageFilter.UnsharpMask(0.8, 70, 0))


def _edged(beetle: Image.Image, side: int) -> Image.Image:
    """The beetle with a pale edge, without which its legs vanish on a dark taskbar."""
    edge = max(beetle.size) * max(0.45 / side, 0.012)
    whole = round(max(beetle.size) + 2 * edge)
    square = Image.new("RGBA", (whole, whole))
    square.paste(beetle, ((whole - beetle.width) // 2, (whole - beetle.height) // 2))
    blurred = square.getchannel("A").filter(ImageFilter.GaussianBlur(edge))
    icon = Image.new("RGBA", square.size, "ivory")
    icon.putalpha(blurred.point([0] * 40 + [255] * 216))
    icon.alpha_composite(square)
    return icon.resize((side, side), Image.Resampling.LANCZOS)

"""Draw the manual's wiring from the real pin map: `make manual ARGS=wiring`."""

import io
import json
from dataclasses import astuple, dataclass
from html import escape

import resvg_py
from gpiozero.pins.mock import MockFactory
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from beetle_hardware.pins import SEAT_BUTTONS, SEAT_LAMPS, VOLUME_BUTTON, PinMap
from beetle_kiosk.drawing.fonts import font_file

FULL = PinMap(volume=VOLUME_BUTTON, language=2, seat_buttons=SEAT_BUTTONS, seat_lamps=SEAT_LAMPS)
MUSEUM = PinMap(volume=16, language=19, clock_chip=True)
HEADER = {n: pin.name for n, pin in MockFactory().board_info.headers["J8"].pins.items()}

INK, PAPER, CARD, FAINT = "#1f1a17", "#f7efdc", "#fffaf0", "#756a5c"
RED, GREEN, GOLD, BLUE = "#b5362a", "#2f6b45", "#d9a32b", "#27597f"
WIDTH = 1000

SUPPLIES = {
    2: "Lamps' 5 V",
    17: "Panel VCC",
    20: "Panel GND",
    30: "Big button's ground",
    34: "Lamps' ground",
    39: "Organiser's ground",
}
"""A jumper wire fills a pin, so each button has a ground of its own."""
EXTRA_GROUNDS = {6: "Volume's ground", 14: "Language's ground"}
SEATS_GROUND = {25: "Seats' ground rail"}
CLOCK = {1: "Clock VCC", 3: "Clock SDA", 5: "Clock SCL", 9: "Clock GND"}
ON_THE_BOARD = {"SPI MOSI": "DIN", "SPI SCLK": "CLK", "SPI CE0": "CS"}
"""What Waveshare prints beside the panel's SPI wires. It has none for MISO or CE1."""


@dataclass(frozen=True)
class Jumper:
    label: str
    optional: bool = False

    @property
    def colour(self) -> str:
        if self.label.startswith(("Panel", "Clock")):
            return BLUE
        return GOLD if "lamp" in self.label.lower() else RED


def position(gpio: int | None) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def wires(pins: PinMap = FULL) -> dict[int, Jumper]:
    """By position on the header."""
    standard = dict(PinMap().uses(panel=True))
    found = {number: Jumper(label) for number, label in SUPPLIES.items()}
    extras = EXTRA_GROUNDS | (CLOCK if pins.clock_chip else SEATS_GROUND)
    found |= {number: Jumper(label, optional=True) for number, label in extras.items()}
    for gpio, use in pins.uses(panel=True):
        if (line := use.removeprefix("the panel's ")) == use:
            label = use.removeprefix("the ").capitalize()
        elif line in ON_THE_BOARD or "SPI" not in line:
            label = f"Panel {ON_THE_BOARD.get(line, line)}"
        else:
            continue
        found[position(gpio)] = Jumper(label, optional=gpio not in standard)
    return found


def stamp() -> str:
    """Kept in each picture, so that a test can tell when it is out of date."""
    return json.dumps([{n: astuple(wire) for n, wire in wires(p).items()} for p in (FULL, MUSEUM)])


def _text(x, y, words, size=16, anchor="middle", fill=INK, bold=False):
    face = 'font-family="Literata" font-weight="700"' if bold else 'font-family="Noto Sans"'
    return (
        f'<text x="{x}" y="{y + size * 0.35}" font-size="{size}" text-anchor="{anchor}" '
        f'fill="{fill}" {face}>{escape(str(words))}</text>'
    )


def _box(x, y, width, height, fill="none", stroke=INK, weight=1.5, corner=0, dashed=False):
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}" '
        f'stroke="{stroke}" stroke-width="{weight}" stroke-dasharray="{"6 4" if dashed else 0}"/>'
    )


def _line(path, stroke=INK, weight=4, fill="none", dashed=False):
    return (
        f'<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{weight}" '
        f'stroke-linejoin="round" stroke-dasharray="{"7 5" if dashed else 0}"/>'
    )


def _disc(x, y, radius, fill, weight=1.5):
    return _box(x - radius, y - radius, 2 * radius, 2 * radius, fill, INK, weight, radius)


def _plate(title, height, parts):
    frame = [
        _box(0, 0, WIDTH, height, PAPER, "none"),
        _box(12, 12, WIDTH - 24, height - 24, weight=4),
        _box(20, 20, WIDTH - 40, height - 40, weight=1),
        _line("M250 54h70v46h-70l18-23zM750 54h-70v46h70l-18-23z", weight=1.5, fill="#214b31"),
        _box(290, 42, 420, 48, GREEN),
        _text(500, 66, title, 27, fill=CARD, bold=True),
    ]
    size = f'width="{WIDTH}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(frame + parts)}</svg>'


def _tag(x, y, wire, width=230):
    fill = CARD if wire.optional else wire.colour
    ink = INK if fill in (CARD, GOLD) else CARD
    edge = wire.colour if wire.optional else INK
    shape = _box(x - width / 2, y - 15, width, 30, fill, edge, 1.8, 5, wire.optional)
    return shape + _text(x, y, wire.label, 17, fill=ink, bold=True)


def header(title="The Pi's forty pins", pins=FULL):
    parts = [
        _text(500, 126, "Seen from above, with the SD card at the top and the pins on the right"),
        _box(356, 152, 288, 790, GREEN, corner=14),
        _box(457, 162, 86, 770, INK, corner=4),
    ]
    used = wires(pins)
    for number, name in HEADER.items():
        side, y = (-1 if number % 2 else 1), 186 + (number - 1) // 2 * 38
        x, wire = 500 + side * 21, used.get(number)
        if wire:
            run = f"M{500 + side * 144} {y}h{side * 66}"
            parts += [_line(run, wire.colour, 5, dashed=wire.optional)]
            parts += [_tag(500 + side * 325, y, wire)]
        words = {"3V3": "3.3 V", "5V": "5 V", "GND": "Ground"}.get(name, name.replace("O", "O "))
        anchor, ink = "end" if side < 0 else "start", CARD if wire else "#a3c0ac"
        parts += [
            _text(500 + side * 56, y, words, 17, anchor, ink),
            _box(x - 15, y - 15, 30, 30, CARD if wire else FAINT, corner=15 * (number > 1)),
            _text(x, y, number, 15, fill=INK if wire else CARD),
        ]
    parts += [
        _tag(370, 982, Jumper("Standard build")),
        _tag(630, 982, Jumper("Optional", optional=True)),
        _text(500, 1028, "Every lamp goes through the driver chip, and never straight to a pin."),
        _text(500, 1052, "The settings use the GPIO numbers, not those in the rings."),
    ]
    return _plate(title, 1100, parts)


def _socket(y, number, colour):
    name = {"GND": "Ground", "5V": "5 V"}.get(HEADER[number], HEADER[number].replace("O", "O "))
    ring = _disc(200, y, 16, CARD) + _text(200, y, number, 15)
    return _line(f"M200 {y}h50", colour) + ring + _text(172, y, name, 17, "end", CARD)


def _switch(y, name):
    return [
        _line(f"M250 {y}H430", RED),
        _line(f"M510 {y}H642v48H250"),
        _line(f"M426 {y - 13}h88M470 {y - 13}v-13", weight=3),
        _line(f"M448 {y - 24}q22-22 44 0z", weight=1.5, fill=RED),
        *(_disc(x, y, 6, CARD, 2) for x in (430, 510)),
        _text(430, y + 20, "NO", 13),
        _text(510, y + 20, "COM", 13),
        _text(665, y + 24, name, 19, "start", bold=True),
    ]


def circuit():
    at = {wire.label: number for number, wire in wires().items()}
    parts = [
        _box(60, 125, 165, 640, GREEN, corner=14),
        _text(142, 148, "The Pi", 19, fill=CARD, bold=True),
        *_switch(190, "Big button"),
        *_switch(298, "Organiser's button"),
        _line("M250 400H760V440", GOLD),
        _line("M250 484H400M540 484H716", GOLD),
        _line("M250 724H400"),
        _box(410, 450, 120, 300, INK, corner=6),
        _line("M456 449a14 14 0 0 0 28 0z", "none", fill=PAPER),
        f'<g transform="rotate(-90 470 604)">{_text(470, 604, "ULN2803A", 22, fill=CARD)}</g>',
        _disc(760, 484, 44, CARD, 3),
        _disc(760, 484, 33, GOLD),
        _line("M737 461l46 46M783 461l-46 46", weight=2),
        _text(778, 424, "+", 24, bold=True),
        _text(698, 466, "−", 24, bold=True),
        _text(760, 552, "Big button's lamp", 19, bold=True),
        _text(590, 620, "Each seat's lamp takes the next pair", anchor="start"),
        _text(590, 644, "of legs: 2 and 17, 3 and 16, and so on.", anchor="start"),
        _text(590, 690, "A 12 V lamp takes + from its own supply.", anchor="start"),
        _text(590, 714, "Join that supply's − to leg 9.", anchor="start"),
    ]
    for leg in range(9):
        y = 484 + leg * 30
        for x, inside, number in ((394, 424, leg + 1), (530, 516, 18 - leg)):
            parts += [_box(x, y - 6, 16, 12, CARD), _text(inside, y, number, 14, fill=CARD)]
    parts += [
        _socket(190, at["Big button"], RED),
        _socket(238, at["Big button's ground"], INK),
        _socket(298, at["Organiser's button"], RED),
        _socket(346, at["Organiser's ground"], INK),
        _socket(400, at["Lamps' 5 V"], GOLD),
        _socket(484, at["Big button's lamp"], GOLD),
        _socket(724, at["Lamps' ground"], INK),
    ]
    return _plate("Buttons and a lamp", 805, parts)


DRAWINGS = {
    "wiring-header.png": header,
    "wiring-museum.png": lambda: header("With a clock chip", MUSEUM),
    "wiring-circuit.png": circuit,
}


def png(name: str) -> bytes:
    fonts = [font_file("literata"), font_file("noto_sans")]
    notes = PngInfo()
    notes.add_text("wires", stamp())
    data = resvg_py.svg_to_bytes(DRAWINGS[name](), font_files=fonts, skip_system_fonts=True)
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    picture = picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1000)
    picture.save(file := io.BytesIO(), "PNG", pnginfo=notes, optimize=True)
    return file.getvalue()

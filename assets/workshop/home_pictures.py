"""Draw the home page's pictures: `python -m assets.workshop.home_pictures`.

They are drawn with the game's own creatures, dice and ornaments, and kept as files, so that the
page need not load any of that before it appears.
"""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

import beetle_kiosk
from beetle_kiosk.creatures.creature import portrait, silhouette
from beetle_kiosk.drawing import die
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.celebration import sunburst
from beetle_kiosk.drawing.decorations import divider, frame, ribbon, star, wash
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.palette import (
    BLUE,
    CARD,
    CLOTH,
    GOLD,
    GREEN,
    HAIRLINE,
    INK,
    PAPER,
    RED,
    SEATS,
    SUNLIGHT,
    WHITE,
    Colour,
    mix,
)
from beetle_kiosk.drawing.text import HEADING
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe

FOLDER = Path(beetle_kiosk.__file__).parent / "home" / "static"
LARGE, SMALL = (900, 600), (480, 480)
RULES = load_rules("classic")
WOOD = mix(SEATS[1], GOLD, 0.3)


def lay(canvas: Canvas, image: Image.Image, x: int, y: int, turn: float = 0) -> None:
    """Lay an image with its middle at that point."""
    image = image.convert("RGBA").rotate(turn, Image.Resampling.BICUBIC, expand=True)
    canvas.paste(image, x - image.width // 2, y - image.height // 2)


def beetle(species: str, height: int, **styles: str) -> Image.Image:
    looks = Recipe(species, tuple(sorted(styles.items())))
    return portrait(RULES, RULES.whole, looks, (height, height), COLOUR_DISPLAY)


def tumbling(side: int, pose: int = 0) -> Image.Image:
    return die.tumbling(side, pose, 6, COLOUR_DISPLAY)


def button(canvas: Canvas, box: Box) -> None:
    for inset, colour in ((0, INK), (0.03, GOLD), (0.1, INK), (0.125, RED)):
        canvas.disc(box.inset(box.w * inset), colour)
    shine = box.middle(box.w * 0.16, box.w * 0.16).moved(-box.w * 0.14, -box.w * 0.16)
    canvas.disc(shine, mix(RED, WHITE, 0.6))


def play(canvas: Canvas) -> None:
    sunburst(canvas)
    lay(canvas, beetle("ladybird", 540, leg="wellies", feeler="daisies"), 340, 305, 8)
    lay(canvas, tumbling(300), 705, 385)
    for x, y, reach in ((690, 140, 44), (800, 200, 26), (90, 110, 28)):
        canvas.shape(star(x, y, reach), GOLD)


def drive(canvas: Canvas) -> None:
    wash(canvas, canvas.box, WHITE, 0.8)
    for flag in range(12):
        x = 75 * flag
        left, right = (70 - ((each - 450) / 450) ** 2 * 66 for each in (x, x + 75))
        canvas.shape([(x + 4, left), (x + 71, right), (x + 37, left + 70)], SEATS[flag % 6])
        canvas.shape([(x, left - 3), (x + 75, right - 3), (x + 75, right + 2), (x, left + 2)], INK)
    lay(canvas, beetle("scarab", 310, feeler="lollipops"), 175, 325, 14)
    lay(canvas, beetle("jewel", 310, eye="sunglasses"), 725, 325, -14)
    lay(canvas, beetle("stag", 370, leg="socks"), 450, 320)
    ribbon(canvas, Box(170, 470, 560, 110), RED, "BEETLE!", 70)


def lesson(canvas: Canvas) -> None:
    wash(canvas, canvas.box, WHITE, 0.8)
    for column, count in enumerate((1, 3, 6, 8, 7, 4, 3, 2, 1)):
        for row in range(count):
            dot = Box(58 + 54 * column, 428 - 52 * row, 46, 46)
            canvas.disc(dot, INK)
            canvas.disc(dot.inset(3), GOLD if column == 3 else BLUE)
    canvas.fill(Box(44, 482, 510, 6), INK)
    for mark in range(5):
        canvas.text(Box(41 + 108 * mark, 496, 80, 56), str(15 + 20 * mark), HEADING, 42, INK)
    lay(canvas, beetle("longhorn", 480, eye="spectacles", feeler="bulbs"), 695, 255, 6)


def exhibit(canvas: Canvas) -> None:
    wash(canvas, canvas.box, WHITE, 0.8)
    case = Canvas((500, 540), COLOUR_DISPLAY, CARD)
    frame(case, 2.4)
    wash(case, case.box.inset(40), SUNLIGHT, 0.5)
    lay(case, beetle("jewel", 400), 250, 245)
    divider(case, Box(110, 455, 280, 30), 2.4)
    lay(canvas, case.image, 330, 300)
    button(canvas, Box(630, 290, 220, 220))
    canvas.shape(star(740, 190, 44), GOLD)


def print_(canvas: Canvas) -> None:
    for turn, x in ((12, 215), (-5, 255)):
        sheet = Canvas((300, 390), COLOUR_DISPLAY, WHITE)
        sheet.border(sheet.box, INK, 5)
        lay(sheet, silhouette(RULES, Recipe("stag"), (270, 300), COLOUR_DISPLAY, False), 150, 170)
        for face in range(4):
            die.small_die(sheet, Box(36 + 60 * face, 326, 46, 46), face + 1, False, None)
        lay(canvas, sheet.image, x, 240, turn)


def played(canvas: Canvas) -> None:
    canvas.panel(Box(36, 36, 408, 408), WOOD, INK, 5, 10)
    kinds = ("ladybird", "weevil", "scarab", "stag")
    for cell, species in zip(Box(50, 50, 380, 380).grid(4, 2), kinds, strict=True):
        canvas.panel(cell.inset(6), CARD, INK, 4, 4)
        lay(canvas, beetle(species, 160), *map(round, cell.centre))


def build(canvas: Canvas) -> None:
    canvas.panel(Box(66, 30, 348, 420), WOOD, INK, 6, 26)
    canvas.panel(Box(96, 60, 288, 236), CARD, INK, 6, 8)
    lay(canvas, beetle("scarab", 206), 206, 178)
    die.dice(canvas, Box(300, 205, 70, 70), (5,), 6)
    button(canvas, Box(177, 308, 126, 126))


def settings(canvas: Canvas) -> None:
    for x, y, colour in ((62, 300, RED), (132, 130, GREEN)):
        canvas.panel(Box(x - 9, 60, 18, 360), HAIRLINE, INK, 4, 9)
        canvas.panel(Box(x - 29, y, 58, 58), colour, INK, 5, 29)
    lay(canvas, beetle("weevil", 370, tail="key", feeler="springs"), 316, 240)


def backup(canvas: Canvas) -> None:
    glass = mix(WHITE, BLUE, 0.08)
    canvas.panel(Box(135, 60, 210, 90), glass, INK, 6, 10)
    canvas.panel(Box(82, 108, 316, 346), glass, INK, 6, 64)
    canvas.panel(Box(116, 30, 248, 58), GOLD, INK, 6, 12)
    for ridge in range(140, 350, 25):
        canvas.fill(Box(ridge, 44, 4, 30), INK)
    canvas.plate(Box(102, 170, 14, 130), WHITE, 7)
    lay(canvas, beetle("ladybird", 290), 243, 284, -10)


PICTURES: dict[str, tuple[Callable[[Canvas], None], tuple[int, int], Colour]] = {
    "play": (play, LARGE, PAPER),
    "drive": (drive, LARGE, mix(CARD, GREEN, 0.24)),
    "lesson": (lesson, LARGE, mix(CARD, BLUE, 0.22)),
    "exhibit": (exhibit, LARGE, mix(CARD, RED, 0.2)),
    "print": (print_, SMALL, mix(CARD, BLUE, 0.16)),
    "played": (played, SMALL, mix(CARD, CLOTH, 0.16)),
    "build": (build, SMALL, mix(CARD, RED, 0.15)),
    "settings": (settings, SMALL, mix(CARD, GOLD, 0.26)),
    "backup": (backup, SMALL, mix(CARD, GREEN, 0.18)),
}


def main() -> None:
    for name, (draw, size, ground) in PICTURES.items():
        draw(canvas := Canvas(size, COLOUR_DISPLAY, ground))
        smaller = size[0] * 4 // 5, size[1] * 4 // 5
        image = canvas.image.resize(smaller, Image.Resampling.LANCZOS)
        image.save(path := FOLDER / f"{name}.webp", quality=82)
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")
    beetle("ladybird", 64).save(FOLDER / "icon.png")


if __name__ == "__main__":
    main()

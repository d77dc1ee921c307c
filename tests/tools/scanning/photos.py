"""Simulated photos of the real colouring sheet. No real crayon or camera is involved.

The PDF is drawn by Poppler, coloured in with scribbles, and put through a seeded camera.
"""

import io
import random
from dataclasses import dataclass
from functools import cache
from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.tools.printing import PAPERS
from beetle_kiosk.tools.printing.crayon_sheet import crayon_sheet
from beetle_kiosk.tools.printing.printout import Printout
from beetle_kiosk.tools.scanning.locating import homography
from beetle_kiosk.tools.scanning.sheet import FRAME, MARKERS, PICTURE
from beetle_kiosk.tools.scanning.template import Template
from tests.poppler import rasterise

PER_MM = 5
CRAYONS = {
    "red": (225, 50, 50),
    "orange": (245, 150, 40),
    "yellow": (245, 225, 60),
    "green": (60, 175, 80),
    "blue": (60, 110, 220),
    "purple": (160, 70, 190),
}
SECRET = "12 Privet Lane"


@dataclass(frozen=True)
class Page:
    image: Image.Image
    frame: Box
    crayons: dict[str, str]
    """The colour that each piece was given."""


def rasterised(pdf, per_mm=PER_MM):
    return rasterise(pdf, per_mm * 25.4, "-l", 1)[0]


@cache
def printed(rules, seat, paper):
    rules = load_rules(rules)
    pdf = Printout(
        PAPERS[paper], "", [lambda doc: crayon_sheet(doc, rules, seat, "My beetle")]
    ).pdf()
    return rasterised(pdf), Template.of(rules, seat, PER_MM)


def coloured(seed, rules="classic", seat=0, paper="a4", scribbled=False, sky=False):
    """Each piece in one crayon, with gaps, and over the lines. `sky` fills in the background."""
    luck, (page, template) = random.Random(seed), printed(rules, seat, paper)
    frame = Box(0, 0, *page.size).middle(*_pixels(FRAME).size)
    wax, crayons = Image.new("RGB", page.size, "white"), {}
    if sky:
        wax.paste((130, 190, 250), _pixels(PICTURE).moved(frame.x, frame.y).corners)
    for name, piece in template.pieces.items():
        crayons[name] = luck.choice(list(CRAYONS))
        box = piece.box.moved(frame.x, frame.y + _pixels(PICTURE).y)
        layer = Image.new("RGB", box.size, "white")
        for start in range(-box.h, box.w, 3):
            ends = start + luck.uniform(-5, 5), box.h, start + box.h + luck.uniform(-5, 5), 0
            press = luck.uniform(0.65, 1)
            colour = tuple(round(255 - (255 - level) * press) for level in CRAYONS[crayons[name]])
            ImageDraw.Draw(layer).line(ends, colour, luck.randint(2, 5))
        over = piece.shape.filter(ImageFilter.BoxBlur(3)).point(lambda level: 255 * (level > 0))
        wax.paste(layer, box.corners, over)
    if scribbled:
        box = _pixels(luck.choice(MARKERS)).moved(frame.x, frame.y).inset(-20)
        loops = [
            (luck.uniform(box.x, box.right), luck.uniform(box.y, box.bottom)) for _ in "." * 30
        ]
        ImageDraw.Draw(wax).line(loops, (40, 40, 90), 6)
    return Page(ImageChops.multiply(page, wax), frame, crayons)


def photographed(page, seed, size=(1600, 1200), tilt=30, blur=0.3, curl=4, fill=0.9):
    """Turned any way, tilted by up to `tilt` degrees, in warm light and a shadow, on a table.

    `blur` and `curl` are millimetres, and `fill` is how much of the photo the page spans.
    """
    luck, (wide, high) = random.Random(seed), page.size
    lean, way, turn = (radians(luck.uniform(0, most)) for most in (tilt, 360, 360))
    corners = np.array([(0, 0), (wide, 0), (wide, high), (0, high)], float)
    flat = ((corners - corners.mean(0)) @ (1, 1j)) * complex(cos(way), sin(way))
    seen = (flat.real + 1j * flat.imag * cos(lean)) / (1 + flat.imag * sin(lean) / (1.3 * high))
    seen *= complex(cos(turn), sin(turn))
    seen = np.column_stack([seen.real, seen.imag])
    zoom = fill * float(min(size / np.ptp(seen, axis=0)))
    seen = (seen - (seen.max(0) + seen.min(0)) / 2) * zoom + np.array(size) / 2
    eight = homography(seen, corners).flatten()[:8].tolist()
    photo = _curled(page, curl * luck.uniform(-1, 1)).transform(
        size, Image.Transform.PERSPECTIVE, eight, Image.Resampling.BILINEAR, fillcolor=(120, 70, 35)
    )
    photo = ImageChops.multiply(photo, _light(luck).resize(size, Image.Resampling.BILINEAR))
    photo = photo.filter(ImageFilter.GaussianBlur(blur * PER_MM * zoom))
    grain = np.random.default_rng(seed).integers(0, 10, size[::-1], np.uint8)
    return ImageChops.add(photo, Image.fromarray(grain).convert("RGB"), offset=-5)


def jpeg(photo, orientation=1, **options):
    """With the metadata that a phone leaves."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = orientation, SECRET
    photo.save(file := io.BytesIO(), "JPEG", quality=88, exif=exif, comment=SECRET, **options)
    return file.getvalue()


def crayons_seen(rules, recipe, medium):
    """The nearest crayon to each piece's colour, as the game draws it."""
    seen = {}
    for name, sprite in figure(rules, recipe, (400, 500), medium).sprites.items():
        pixels = np.asarray(sprite.ink, float).reshape(-1, 4)
        solid = pixels[pixels[:, 3] > 250, :3]
        wax = solid[solid.max(axis=1) > 0.8 * np.percentile(solid.max(axis=1), 98)]
        absorbed = _direction(np.median(wax, axis=0))
        seen[name] = max(CRAYONS, key=lambda each: absorbed @ _direction(CRAYONS[each]))
    return seen


def _direction(colour):
    hue = np.array(colour, float) - np.mean(colour)
    return hue / (np.linalg.norm(hue) or 1)


def _pixels(box):
    return Box(*(each * PER_MM // 10 for each in box))


def _curled(page, millimetres):
    """Its middle is pushed sideways, as a bowed sheet's seems to be."""
    wide, high = page.size

    def edge(y):
        return millimetres * PER_MM * 0.5 * sin(np.pi * y / high)

    strips = [
        ((0, y, wide, z), (edge(y), y, edge(z), z, wide + edge(z), z, wide + edge(y), y))
        for y in range(0, high, 50)
        for z in [min(y + 50, high)]
    ]
    return page.transform(
        page.size, Image.Transform.MESH, strips, Image.Resampling.BILINEAR, fillcolor="white"
    )


def _light(luck):
    warmth = luck.uniform(0.3, 1)
    lamp = 235, round(235 - 40 * warmth), round(235 - 90 * warmth)
    light = Image.new("RGB", (160, 120), lamp)
    shadow = Box.around(luck.uniform(30, 130), luck.uniform(20, 100), 70, 40)
    ImageDraw.Draw(light).ellipse(shadow.corners, tuple(round(each * 0.55) for each in lamp))
    return light.filter(ImageFilter.GaussianBlur(5))

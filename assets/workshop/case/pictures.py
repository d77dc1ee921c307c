"""The manual's pictures: the finished cases, and each step of assembly."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from beetle_kiosk.cli import run
from beetle_kiosk.drawing.fonts import font_file

from . import sizes
from .boards import boards, trial_pieces
from .camera import INK, PAPER, Decal, Shot, Thing, shoot
from .ornament import engraving
from .shapes import Array, Board, Point, Solid, fused, plane
from .sizes import Design
from .steps import Slide, Step, finished, solids, steps

RED, GREEN, GOLD, BLUE = "#c93a2c", "#2f6b45", "#d9a32b", "#3f7cb0"
WOOD, STEEL, PLASTIC = "#e6c592", "#8fa3b3", "#6b6872"
_COLOURS = {
    "dome": RED,
    "panel": "#f4f4ee",
    "guard": "#8fd0ee",
    "ribbon": "#e08a1e",
    "straight ribbon": "#e08a1e",
    "header": "#2c2a30",
    "flat cable": "#ffffff",
    "adapter": BLUE,
    "driver board": BLUE,
    "panel cable": BLUE,
    "Pi": "#3c9a5a",
    "lamp driver": "#ffffff",
    "power bank": "#7c6f9c",
    "lamp wires": GOLD,
    "lamp driver wires": GOLD,
}
_SIZE, _MARGIN, _HEAD = (1800, 1240), 290, 130
"""Twice the finished size."""


def pictures() -> Iterator[tuple[str, bytes]]:
    table, standing = Design("table"), Design("standing")
    yield "cases.png", _png(_both(table, standing))
    for name, step in steps(table).items():
        yield f"{name}.png", _png(_drawn(step, table))
    lids = steps(standing)["lids"]
    first = Step("Standing: the frame goes on first", (62, 22), lids.fixed, lids.moves[:2])
    yield "lids-standing.png", _png(_drawn(first, standing))


def _both(*designs: Design) -> Image.Image:
    things = []
    for design, by in zip(designs, ((0, 0, 0), (300, 120, 0)), strict=True):
        things += [_shifted(_things(design)[name], by) for name in finished(design)]
    return ImageOps.expand(shoot(things, 27, 39, (2200, 1400)).picture, 40, PAPER)


def _drawn(step: Step, design: Design) -> Image.Image:
    every = _things(design)
    things = [every[name] for name in step.fixed]
    for move in step.moves:
        things += [_shifted(every[name], move.start) for name in move.parts]
        things += _guides(move, every)
    if step.upside_down:
        things = [Thing(t.name, t.solid.rotate((0, 180, 0)), t.colour) for t in things]
    shot = shoot(things, *step.view, (_SIZE[0] - 2 * _MARGIN, _SIZE[1] - _HEAD - 40))
    page = Image.new("RGB", _SIZE, PAPER)
    page.paste(shot.picture, (_MARGIN, _HEAD))
    pen = ImageDraw.Draw(page)
    pen.rectangle((12, 12, _SIZE[0] - 13, _SIZE[1] - 13), outline=INK, width=6)
    pen.rectangle((26, 26, _SIZE[0] - 27, _SIZE[1] - 27), outline=INK, width=2)
    pen.text((_SIZE[0] / 2, 80), step.title, GREEN, _font(56), "mm")
    numbers = {thing.name: number for number, thing in enumerate(things)}
    _label(pen, shot, [(numbers[name], words) for name, words in step.labels.items()])
    return page


def _label(pen: ImageDraw.ImageDraw, shot: Shot, labels: list[tuple[int, str]]) -> None:
    """Each in the nearer margin, with a line to a spot well inside what can be seen of it."""
    spots = []
    for number, words in labels:
        seen = shot.owners == number
        for _ in range(14):
            inner = np.all([np.roll(seen, by, axis) for by in (-2, 2) for axis in (0, 1)], axis=0)
            seen = inner & seen if (inner & seen).any() else seen
        rows, columns = np.nonzero(seen)
        left = columns.mean() < seen.shape[1] / 2
        best = np.argmin(abs(rows - rows.mean()) + (columns if left else -columns) * 0.6)
        spots.append((int(rows[best]) + _HEAD, int(columns[best]) + _MARGIN, left, words))
    lowest = {True: 0, False: 0}
    for y, x, left, words in sorted(spots):
        row = lowest[left] = max(y - 30, lowest[left] + 100, _HEAD + 30)
        end = _MARGIN - 20 if left else _SIZE[0] - _MARGIN + 20
        pen.line((end, row, x, y), INK, 2)
        pen.circle((x, y), 7, PAPER, INK, 3)
        if pen.textlength(words, _font(34)) > _MARGIN - 75:
            gaps = [at for at, letter in enumerate(words) if letter == " "]
            gap = min(gaps, key=lambda at: abs(at - len(words) / 2))
            words = f"{words[:gap]}\n{words[gap + 1 :]}"
        anchor, align = ("rm", "right") if left else ("lm", "left")
        pen.text((end + (-10 if left else 10), row), words, INK, _font(34), anchor, align=align)


def _guides(move: Slide, every: dict[str, Thing]) -> list[Thing]:
    """The move's arrows, and a thread from each screw or nut to its place."""
    start = np.array(move.start, float)
    far = float(np.linalg.norm(start))
    head = min(11, far / 5)
    arrow = Solid.cylinder(head, 0, head / 3, 16) + _rod(head / 11, head - 1, far * 0.9)
    marks = [_aimed(arrow, np.array(tip), start) for tip in move.arrows]
    if move.parts[0].endswith(("screws", "nuts")):
        boxes = (
            np.reshape(one.bounding_box(), (2, 3)) for one in every[move.parts[0]].solid.decompose()
        )
        marks += [_aimed(_rod(0.45, 0, far), box.mean(axis=0), start) for box in boxes]
    return [Thing("guide", fused(marks), RED, outlined=False)] if marks else []


def _rod(radius: float, start: float, end: float) -> Solid:
    return Solid.cylinder(end - start, radius, radius, 12).translate((0, 0, start))


def _aimed(solid: Solid, at: Array, way: Array) -> Solid:
    lean, turn = np.arccos(way[2] / np.linalg.norm(way)), np.arctan2(way[1], way[0])
    return solid.rotate((0, np.degrees(lean), np.degrees(turn))).translate(tuple(at))


def _shifted(thing: Thing, by: Point) -> Thing:
    decal = thing.decal and replace(thing.decal, place=plane(by) @ thing.decal.place)
    return replace(thing, solid=thing.solid.translate(by), decal=decal)


@cache
def _things(design: Design) -> dict[str, Thing]:
    flat = [*boards(design).values(), *trial_pieces(design)]
    decals = {board.name: _engraved(board, design) for board in flat}
    wooden = {*decals, "front half", "back half", "some side", "some lid"}
    decals["panel"] = _on_screen(design)

    def colour(name: str) -> str:
        kinds = {"screws": STEEL, "nuts": STEEL, "wires": RED}
        plain = WOOD if name in wooden else kinds.get(name.split()[-1], PLASTIC)
        return _COLOURS.get(name, plain)

    return {
        name: Thing(name, solid, colour(name), decals.get(name), clear=name == "guard")
        for name, solid in solids(design).items()
    }


def _engraved(board: Board, design: Design) -> Decal:
    left, low, right, high = board.shape.bounds()
    mask = Image.new("L", (round((right - left) * 12), round((high - low) * 12)))
    rings = engraving(board, design).to_polygons()
    areas = [np.sum(r[:, 0] * np.roll(r[:, 1], -1) - r[:, 1] * np.roll(r[:, 0], -1)) for r in rings]
    for area, ring in sorted(zip(areas, rings, strict=True), key=lambda each: -abs(each[0])):
        points = ((ring - (left, low)) * 12).ravel().tolist()
        ImageDraw.Draw(mask).polygon(points, 255 if area > 0 else 0)
    return Decal(mask.reduce(3), board.place @ plane((left, low, board.thickness)), 4)


def _on_screen(design: Design) -> Decal:
    """The game, as the panel shows it."""
    game = (
        ["--players", "Amara"]
        if design.standing
        else ["--players", "Amara,Ben,Zoë,Gran", "--layout", "table"]
    )
    rolls = ",".join("1233344563" if design.standing else "111122223333344353454536")
    with TemporaryDirectory() as folder:
        run(["replay", *game, "--rolls", rolls, "--out", folder])
        with Image.open(max(Path(folder).glob("*.png"))) as frame:
            picture = frame.convert("L")
    corner = sizes.PICTURE_AT - complex(*sizes.PICTURE) / 2
    face = design.lid("frame", design.holder_depth - design.thickness - sizes.PANEL[2] - 0.1)
    place = face @ plane((corner.real, corner.imag, 0))
    return Decal(ImageOps.flip(ImageOps.invert(picture)), place, 800 / sizes.PICTURE[0], INK)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(font_file("literata"), size)
    font.set_variation_by_axes([12, 700])
    return font


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.reduce(2).quantize(96, Image.Quantize.MAXCOVERAGE).save(file, "PNG", optimize=True)
    return file.getvalue()

"""Paints, the marks made with them, and the SVG file that a creature's pieces become."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from .lines import Polyline, flip, place
from .pathdata import path_data

WIDTH, HEIGHT = 240, 300


@dataclass(frozen=True)
class Paint:
    colour: str
    role: str = ""


def tint(colour: str) -> Paint:
    """A colour that e-paper shows as white."""
    return Paint(colour, "tint")


def shade(colour: str) -> Paint:
    """A colour that e-paper shows as black."""
    return Paint(colour, "shade")


INK = Paint("#1f1a17")
WHITE = Paint("#fff")
BARE = Paint("none")
PEN = f'fill="{INK.colour}" stroke="{INK.colour}" stroke-width="0" stroke-linejoin="round"'


@dataclass(frozen=True)
class Mark:
    """Shapes in one paint, with an inked edge if it has a width, kept `within` an outline."""

    paint: Paint
    shapes: Sequence[Polyline]
    edge: float = 0
    within: Polyline | None = None


@dataclass(frozen=True)
class Piece:
    name: str
    slot: complex
    marks: list[Mark]
    joint: complex = 0
    """Where it meets what holds it, on a piece that can be fitted to another beetle."""


def inside(outline: Polyline, *marks: Mark) -> list[Mark]:
    return [replace(mark, within=outline) for mark in marks]


def mirror(marks: list[Mark]) -> list[Mark]:
    return [
        Mark(m.paint, [flip(shape) for shape in m.shapes], m.edge, m.within and flip(m.within))
        for m in marks
    ]


def moved(marks: list[Mark], origin: complex, by: complex = 1) -> list[Mark]:
    """Turned and scaled by `by`, then moved to `origin`."""
    return [
        Mark(
            m.paint,
            [place(shape, origin, by) for shape in m.shapes],
            m.edge,
            m.within and place(m.within, origin, by),
        )
        for m in marks
    ]


def pair(
    part: str, slot: complex, right: list[Mark], first: int = 1, joint: complex = 0
) -> list[Piece]:
    """The left and right pieces of a part, from the right one."""
    return [
        Piece(f"{part}-{first}", -slot.conjugate(), mirror(right)),
        Piece(f"{part}-{first + 1}", slot, right, joint),
    ]


def svg(pieces: list[Piece]) -> str:
    clips: list[str] = []
    rows = []
    for piece in pieces:
        slot = f"{piece.slot.real + WIDTH / 2:.0f} {piece.slot.imag:.0f}"
        rows.append(f'<g id="{piece.name}" data-slot="{slot}" data-box="{_box(piece)}" {PEN}>')
        for outline, marks in groupby(piece.marks, key=lambda mark: mark.within):
            paths = [_path(mark) for mark in marks if mark.shapes]
            if outline:
                name = f"clip{len(clips)}"
                clips.append(f'<clipPath id="{name}"><path d="{_data(outline)}"/></clipPath>')
                paths = [f'<g clip-path="url(#{name})">', *paths, "</g>"]
            rows += paths
        rows.append("</g>")
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">'
    return "\n".join([opening, "<defs>", *clips, "</defs>", *rows, "</svg>\n"])


def _box(piece: Piece) -> str:
    """The left, top, right and bottom of its ink, so that a kiosk need not look for them."""
    points = [
        point + WIDTH / 2 + reach * (mark.edge / 2 + 1) * (1 + 1j)
        for mark in piece.marks
        for shape in ([mark.within] if mark.within else mark.shapes)
        for point in shape
        for reach in (-1, 1)
    ]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return " ".join(f"{edge:.0f}" for edge in (min(xs), min(ys), max(xs), max(ys)))


def _path(mark: Mark) -> str:
    style = "" if mark.paint == INK else f' fill="{mark.paint.colour}"'
    if mark.paint.role:
        style += f' class="{mark.paint.role}"'
    if mark.edge:
        style += f' stroke-width="{mark.edge:g}"'
    return f'<path{style} d="{"".join(map(_data, mark.shapes))}"/>'


def _data(shape: Polyline) -> str:
    return path_data(place(shape, WIDTH / 2))

"""A document as a PDF."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path.parser import parse_path
from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.palette import Colour
from beetle_kiosk.tools.printing.document import DOT, DOT_PITCH, Document
from beetle_kiosk.tools.printing.fonts import Span, Style
from beetle_kiosk.tools.printing.pdf_file import PdfFile, PdfFont

T = TypeVar("T")

_POINTS = 72 / 254
_CURVE = "{:.2f} " * 6 + "c"
_ARC = 0.5523
"""How far a Bézier curve's handles reach, for a quarter of a circle."""


@dataclass
class _Content:
    """The operators of a page or a stamp, and the objects that they use."""

    marks: list[str] = field(default_factory=list)
    fonts: set[int] = field(default_factory=set)
    stamps: set[int] = field(default_factory=set)

    def resources(self) -> str:
        used = (
            f"/{kind} <<{' '.join(f'/R{number} {number} 0 R' for number in sorted(numbers))}>>"
            for kind, numbers in (("Font", self.fonts), ("XObject", self.stamps))
            if numbers
        )
        return f"/Resources <<{' '.join(used)}>>"


class PdfDocument(Document):
    """A PDF being drawn. With `full_size`, it asks not to be shrunk to fit the printer."""

    def __init__(self, size: Size, title: str, full_size: bool = False) -> None:
        super().__init__(size)
        self._title, self._full_size = title, full_size
        self._file, self._content = PdfFile(), _Content()
        self._tree, self._pages = self._file.reserve(), list[int]()
        self._fonts: dict[Style, PdfFont] = {}

    def finished(self) -> bytes:
        self._end_page()
        for font in self._fonts.values():
            font.embed()
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        tree = f"/Type /Pages /Kids [{kids}] /Count {len(self._pages)}"
        self._file.add(tree, number=self._tree)
        scaling = " /ViewerPreferences <</PrintScaling /None>>" * self._full_size
        return self._file.finished(f"/Pages {self._tree} 0 R /Lang (en-GB){scaling}", self._title)

    def add_page(self) -> None:
        self._end_page()
        self._mark(f"{_POINTS:.7f} 0 0 {-_POINTS:.7f} 0 {self.page.h * _POINTS:.2f} cm 2 J")

    def _end_page(self) -> None:
        content, self._content = self._content, _Content()
        if content.marks:
            stream = self._file.add("", "\n".join(content.marks).encode())
            size = f"{self.page.w * _POINTS:.2f} {self.page.h * _POINTS:.2f}"
            page = f"/Type /Page /Parent {self._tree} 0 R /MediaBox [0 0 {size}]"
            self._pages += [self._file.add(f"{page} /Contents {stream} 0 R {content.resources()}")]

    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        square = "{:.2f} {:.2f} {:.2f} {:.2f} re".format(*box)
        self._paint(_rounded(*box, radius) if radius else square, line)

    def line(self, start: Point, end: Point, line: float) -> None:
        self._mark(f"{_rgb(self._colours[0])} RG {line:.2f} w {_joined([start, end])} S")

    def dots(self, left: float, right: float, y: float) -> None:
        with self._state(f"1 J [0.01 {DOT_PITCH}] 0 d"):
            self.line((left, y), (right, y), DOT)

    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        self._paint(f"{_joined(points)} h", line)

    def disc(self, x: float, y: float, radius: float) -> None:
        self._paint(_rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius), 0)

    def path(self, data: str, fill: Colour | None, ink: Colour | None, line: float = 0) -> None:
        inside = f"{_rgb(fill)} rg" if fill else ""
        edge = f"{_rgb(ink)} RG {line:.2f} w 1 j 0 J" if ink and line else ""
        paint = ("B" if edge else "f") if fill else ("S" if edge else "n")
        self._mark(f"q {inside} {edge} {_converted(data)} {paint} Q")

    @contextmanager
    def clipped(self, data: str) -> Iterator[None]:
        with self._state(f"{_converted(data)} W n"):
            yield

    @contextmanager
    def transformed(self, by: complex, to: complex) -> Iterator[None]:
        matrix = by.real, by.imag, -by.imag, by.real, to.real, to.imag
        with self._state(" ".join(f"{each:.5f}" for each in matrix) + " cm"):
            yield

    def picture(self, box: Box, image: Image.Image, lossy: bool = False) -> None:
        zoom = min(box.w / image.width, box.h / image.height)
        (x, y), wide, high = box.centre, image.width * zoom, image.height * zoom
        with self._state(f"{wide:.2f} 0 0 {-high:.2f} {x - wide / 2:.2f} {y + high / 2:.2f} cm"):
            self._stamp(self._file.add_image(image, lossy))

    def _record(self, draw: Callable[[], T]) -> tuple[int, T]:
        outer, self._content = self._content, _Content()
        result = draw()
        content, self._content = self._content, outer
        form = f"/Type /XObject /Subtype /Form /BBox [-999 -999 9999 9999] {content.resources()}"
        return self._file.add(form, "\n".join(content.marks).encode()), result

    def _stamp(self, number: int) -> None:
        self._content.stamps.add(number)
        self._mark(f"/R{number} Do")

    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None:
        if not (font := self._fonts.get(style)):
            font = self._fonts[style] = PdfFont(self._file, style)
        self._content.fonts.add(font.number)
        colour, look = self._colours[2], ""
        if span.outline is not None:
            with self.transformed(size / 1000, complex(x, y)):
                self.path(span.outline, colour, None)
            # The letters go unseen on top, so that the name can be searched for.
            look = f"3 Tr {100 * span.width / (font.width(span.text) or 1):.1f} Tz"
        elif self._text_line:
            look = f"2 Tr 1 j {self._text_line:.2f} w {_rgb(colour)} RG"
        self._mark(
            f"q {_rgb(colour)} rg {look} BT /R{font.number} {size:.2f} Tf"
            f" 1 0 0 -1 {x:.2f} {y:.2f} Tm <{font.encoded(span.text)}> Tj ET Q"
        )

    def _paint(self, outline: str, line: float) -> None:
        ink, fill, _ = map(_rgb, self._colours)
        self._mark(
            f"{ink} RG {fill} rg {line:.2f} w {outline} B" if line else f"{ink} rg {outline} f"
        )

    @contextmanager
    def _state(self, change: str) -> Iterator[None]:
        self._mark(f"q {change}")
        yield
        self._mark("Q")

    def _mark(self, operators: str) -> None:
        self._content.marks.append(operators)


@cache
def _rgb(colour: Colour) -> str:
    return " ".join(f"{level / 255:.3f}" for level in colour)


def _joined(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))


def _rounded(x: float, y: float, w: float, h: float, radius: float) -> str:
    radius, marks = min(radius, w / 2, h / 2), list[str]()
    for side, corner in enumerate((w, complex(w, h), h * 1j, 0)):
        corner, along = corner + complex(x, y), radius * 1j**side
        points = -along, -along * (1 - _ARC), along * 1j * (1 - _ARC), along * 1j
        start, *rest = (f"{(at := corner + each).real:.2f} {at.imag:.2f}" for each in points)
        marks += [start, "l" if side else "m", *rest, "c"]
    return " ".join([*marks, "h"])


def _converted(data: str) -> str:
    """An SVG's path as a PDF's."""
    parse_path(data, pen := _Pen())
    return " ".join(pen.marks)


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.marks: list[str] = []

    def _moveTo(self, to: Point) -> None:
        self.marks.append("{:.2f} {:.2f} m".format(*to))

    def _lineTo(self, to: Point) -> None:
        self.marks.append("{:.2f} {:.2f} l".format(*to))

    def _curveToOne(self, first: Point, second: Point, to: Point) -> None:
        self.marks.append(_CURVE.format(*first, *second, *to))

    def _closePath(self) -> None:
        self.marks.append("h")

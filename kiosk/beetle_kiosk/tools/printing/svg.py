"""A page as an SVG, for a preview. Its letters are outlines, so it needs no fonts."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import TypeVar

from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.palette import Colour
from beetle_kiosk.tools.printing.document import DOT, DOT_PITCH, Document
from beetle_kiosk.tools.printing.fonts import Span, Style, advance, letter_outline

T = TypeVar("T")


class SvgDocument(Document):
    """One page being drawn, to be seen at about `pixels` across."""

    def __init__(self, size: Size, pixels: int) -> None:
        super().__init__(size)
        self.most_detail = pixels / size[0]
        self._marks: list[str] = []
        self._defs: list[str] = []

    def svg(self) -> str:
        wide, high = self.page.size
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
            f' width="{wide}" height="{high}" viewBox="0 0 {wide} {high}" stroke-miterlimit="10">'
            f"<defs>{''.join(self._defs)}</defs>{''.join(self._marks)}</svg>"
        )

    def add_page(self) -> None:
        self._marks = [f'<rect {_placed(self.page)} fill="#fff"/>']

    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        self._mark(f'rect {_placed(box)} rx="{radius:g}"', line)

    def line(self, start: Point, end: Point, line: float) -> None:
        self._mark(f'polyline points="{_listed([start, end])}" stroke-linecap="square"', line)

    def dots(self, left: float, right: float, y: float) -> None:
        dotted = f'stroke-linecap="round" stroke-dasharray="0.01 {DOT_PITCH}"'
        self._mark(f'polyline points="{_listed([(left, y), (right, y)])}" {dotted}', DOT)

    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        self._mark(f'polygon points="{_listed(points)}"', line)

    def disc(self, x: float, y: float, radius: float) -> None:
        self._mark(f'circle cx="{x:g}" cy="{y:g}" r="{radius:g}"', 0)

    def picture(self, box: Box, image: Image.Image, lossy: bool = False) -> None:
        shown = image.convert({"1": "L", "P": "RGBA"}.get(image.mode, image.mode))
        shown.thumbnail((box.w * self.most_detail + 1, box.h * self.most_detail + 1))
        shown.save(data := BytesIO(), kind := "jpeg" if lossy else "png", compress_level=2)
        address = f"data:image/{kind};base64,{b64encode(data.getvalue()).decode()}"
        self._marks.append(f'<image {_placed(box)} x:href="{address}"/>')

    def path(self, data: str, fill: Colour | None, ink: Colour | None, line: float = 0) -> None:
        edge = f' stroke="{_hex(ink)}" stroke-width="{line:g}" stroke-linejoin="round"'
        self._marks.append(f'<path d="{data}" fill="{_hex(fill)}"{edge if line else ""}/>')

    @contextmanager
    def clipped(self, data: str) -> Iterator[None]:
        self._defs.append(f'<clipPath id="s{len(self._defs)}"><path d="{data}"/></clipPath>')
        with self._group(f'clip-path="url(#s{len(self._defs) - 1})"'):
            yield

    @contextmanager
    def transformed(self, by: complex, to: complex) -> Iterator[None]:
        matrix = by.real, by.imag, -by.imag, by.real, to.real, to.imag
        with self._group('transform="matrix({:g} {:g} {:g} {:g} {:g} {:g})"'.format(*matrix)):
            yield

    @contextmanager
    def _group(self, attributes: str) -> Iterator[None]:
        self._marks.append(f"<g {attributes}>")
        yield
        self._marks.append("</g>")

    def _record(self, draw: Callable[[], T]) -> tuple[int, T]:
        outer, self._marks = self._marks, []
        result = draw()
        self._defs.append(f'<g id="s{len(self._defs)}">{"".join(self._marks)}</g>')
        self._marks = outer
        return len(self._defs) - 1, result

    def _stamp(self, number: int) -> None:
        self._marks.append(f'<use x:href="#s{number}"/>')

    def _mark(self, element: str, line: float) -> None:
        ink, fill, _ = map(_hex, self._colours)
        paint = f'fill="{fill}" stroke="{ink}" stroke-width="{line:g}"' if line else f'fill="{ink}"'
        self._marks.append(f"<{element} {paint}/>")

    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None:
        colour, line = self._colours[2], self._text_line * 1000 / size
        shapes = [(span.outline, span.width)]
        if span.outline is None:
            font = span.font, style
            shapes = [(letter_outline(each, *font), advance(each, *font)) for each in span.text]
        for outline, width in shapes:
            if outline:
                with self.transformed(size / 1000, complex(x, y)):
                    self.repeated(_path, outline, colour, line)
            x += size * width


def _path(doc: Document, data: str, colour: Colour, line: float) -> None:
    doc.path(data, colour, colour, line)


def _placed(box: Box) -> str:
    return f'x="{box.x:g}" y="{box.y:g}" width="{box.w:g}" height="{box.h:g}"'


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _hex(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"

"""A page as an SVG, for a preview. Its letters are outlines, so it needs no fonts."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from fontTools.pens.svgPathPen import SVGPathPen
from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.palette import Colour
from beetle_kiosk.tools.printing.document import DOT, DOT_PITCH, Document
from beetle_kiosk.tools.printing.fonts import Span, Style, outlines


class SvgDocument(Document):
    """One page being drawn, to be seen at about `pixels` across."""

    def __init__(self, size: Size, pixels: int) -> None:
        super().__init__(size)
        self.most_detail = pixels / size[0]
        self._marks: list[str] = []
        self._shapes: dict[str, int] = {}
        """Each letter's path, with its number, so that it is written once."""
        self._text_line = 0.0

    def svg(self) -> str:
        wide, high = self.page.size
        shapes = "".join(f'<path id="s{n}" d="{path}"/>' for path, n in self._shapes.items())
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
            f' width="{wide}" height="{high}" viewBox="0 0 {wide} {high}" stroke-miterlimit="10">'
            f"<defs>{shapes}</defs>{''.join(self._marks)}</svg>"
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

    @contextmanager
    def outlined(self, line: float) -> Iterator[None]:
        self._text_line = line
        yield
        self._text_line = 0

    def _mark(self, element: str, line: float) -> None:
        ink, fill, _ = map(_hex, self._colours)
        paint = f'fill="{fill}" stroke="{ink}" stroke-width="{line:g}"' if line else f'fill="{ink}"'
        self._marks.append(f"<{element} {paint}/>")

    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None:
        colour = _hex(self._colours[2])
        line = f'stroke="{colour}" stroke-width="{self._text_line / size:g}"'
        paint = f'fill="{colour}"' + f' {line} stroke-linejoin="round"' * bool(self._text_line)
        self._marks.append(f'<g transform="translate({x:g} {y:g}) scale({size:g})" {paint}>')
        for along, outline in outlines(span, style):
            outline.replay(pen := SVGPathPen(None, ntos="{:.3f}".format))
            if path := pen.getCommands():
                number = self._shapes.setdefault(path, len(self._shapes))
                self._marks.append(f'<use x:href="#s{number}" x="{along:.3f}"/>')
        self._marks.append("</g>")


def _placed(box: Box) -> str:
    return f'x="{box.x:g}" y="{box.y:g}" width="{box.w:g}" height="{box.h:g}"'


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"

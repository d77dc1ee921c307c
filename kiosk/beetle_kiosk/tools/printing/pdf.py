"""A document as a PDF."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from io import BytesIO
from typing import TypeVar

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path.parser import parse_path
from PIL import Image
from pydyf import PDF, Array, Dictionary, Stream, String

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.palette import Colour
from beetle_kiosk.tools.printing.document import DOT, DOT_PITCH, Document
from beetle_kiosk.tools.printing.fonts import Span, Style
from beetle_kiosk.tools.printing.pdf_objects import PdfFont, added, deflated, image_stream

T = TypeVar("T")

_POINTS = 72 / 254
_BUTT, _ROUND, _SQUARE = 0, 1, 2
_OUTLINED, _UNSEEN = 2, 3
_ARC = 0.5523
"""How far a Bézier curve's handles reach, for a quarter of a circle."""


class _Content(Stream):  # type: ignore[misc]
    """What is drawn on a page or a stamp, and the objects that it uses."""

    def __init__(self) -> None:
        super().__init__()
        self.resources = Dictionary()

    def use(self, kind: str, name: str, reference: bytes) -> str:
        self.resources.setdefault(kind, Dictionary())[name] = reference
        return name

    def packed(self, **entries: object) -> Stream:
        return deflated(b"\n".join(self.stream), **entries)


class PdfDocument(Document):
    """A PDF being drawn. With `full_size`, it asks not to be shrunk to fit the printer."""

    def __init__(self, size: Size, title: str, full_size: bool = False) -> None:
        super().__init__(size)
        self._pdf, self._out = PDF(), _Content()
        self._fonts: dict[Style, PdfFont] = {}
        self._pdf.info["Title"], self._pdf.catalog["Lang"] = String(title), String("en-GB")
        if full_size:
            self._pdf.catalog["ViewerPreferences"] = Dictionary({"PrintScaling": "/None"})

    def finished(self) -> bytes:
        self._end_page()
        for font in self._fonts.values():
            font.embed()
        self._pdf.write(file := BytesIO())
        return file.getvalue()

    def add_page(self) -> None:
        self._end_page()
        self._out.set_matrix(_POINTS, 0, 0, -_POINTS, 0, self.page.h * _POINTS)
        self._out.set_line_cap(_SQUARE)

    def _end_page(self) -> None:
        content, self._out = self._out, _Content()
        if content.stream:
            page = Dictionary({"Type": "/Page", "Parent": self._pdf.pages.reference})
            page["MediaBox"] = Array(round(side * _POINTS, 2) for side in self.page)
            page.update(Contents=added(self._pdf, content.packed()), Resources=content.resources)
            self._pdf.add_page(page)

    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        with self._marking(line):
            if radius:
                self._rounded(*box, radius)
            else:
                self._out.rectangle(*box)

    def line(self, start: Point, end: Point, line: float) -> None:
        with self._painting(None, self._colours[0], line):
            self._out.move_to(*start)
            self._out.line_to(*end)

    def dots(self, left: float, right: float, y: float) -> None:
        with self._state():
            self._out.set_line_cap(_ROUND)
            self._out.set_dash([0.01, DOT_PITCH], 0)
            self.line((left, y), (right, y), DOT)

    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        with self._marking(line):
            self._out.move_to(*points[0])
            for point in points[1:]:
                self._out.line_to(*point)
            self._out.close()

    def disc(self, x: float, y: float, radius: float) -> None:
        with self._marking(0):
            self._rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)

    def path(self, data: str, fill: Colour | None, ink: Colour | None, line: float = 0) -> None:
        with self._state():
            self._out.set_line_join(_ROUND)
            self._out.set_line_cap(_BUTT)
            with self._painting(fill, ink, line):
                parse_path(data, _Pen(self._out))

    @contextmanager
    def clipped(self, data: str) -> Iterator[None]:
        with self._state():
            parse_path(data, _Pen(self._out))
            self._out.clip()
            self._out.end()
            yield

    @contextmanager
    def transformed(self, by: complex, to: complex) -> Iterator[None]:
        with self._state():
            self._out.set_matrix(by.real, by.imag, -by.imag, by.real, to.real, to.imag)
            yield

    def picture(self, box: Box, image: Image.Image, lossy: bool = False) -> None:
        zoom = min(box.w / image.width, box.h / image.height)
        (x, y), wide, high = box.centre, image.width * zoom, image.height * zoom
        self._pdf.add_object(stream := image_stream(self._pdf, image, lossy))
        with self._state():
            self._out.set_matrix(wide, 0, 0, -high, x - wide / 2, y + high / 2)
            self._stamp(stream.number)

    def _record(self, draw: Callable[[], T]) -> tuple[int, T]:
        outer, self._out = self._out, _Content()
        result = draw()
        content, self._out = self._out, outer
        room = Array([-999, -999, 9999, 9999])  # More than the largest paper.
        form = content.packed(
            Type="/XObject", Subtype="/Form", BBox=room, Resources=content.resources
        )
        self._pdf.add_object(form)
        return form.number, result

    def _stamp(self, number: int) -> None:
        reference = self._pdf.objects[number].reference
        self._out.draw_x_object(self._out.use("XObject", f"x{number}", reference))

    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None:
        if not (font := self._fonts.get(style)):
            font = self._fonts[style] = PdfFont(self._pdf, style)
        out, colour, stretch = self._out, self._colours[2], 1.0
        with self._state():
            self._set_paint(colour, colour, self._text_line)
            if span.outline is not None:
                with self.transformed(size / 1000, complex(x, y)):
                    self.path(span.outline, colour, None)
                out.set_text_rendering(_UNSEEN)  # On top, so that the name can be searched for.
                stretch = span.width / (font.width(span.text) or 1) or 1
            elif self._text_line:
                out.set_text_rendering(_OUTLINED)
                out.set_line_join(_ROUND)
            out.begin_text()
            out.set_font_size(out.use("Font", style, font.reference), size)
            out.set_text_matrix(stretch, 0, 0, -1, x, y)
            out.show_text(font.encoded(span.text))
            out.end_text()

    def _rounded(self, x: float, y: float, w: float, h: float, radius: float) -> None:
        for side, corner in enumerate((w, complex(w, h), h * 1j, 0)):
            corner, along = corner + complex(x, y), min(radius, w / 2, h / 2) * 1j**side
            ways = -along, -along * (1 - _ARC), along * 1j * (1 - _ARC), along * 1j
            numbers = [n for way in ways for n in ((corner + way).real, (corner + way).imag)]
            (self._out.line_to if side else self._out.move_to)(*numbers[:2])
            self._out.curve_to(*numbers[2:])
        self._out.close()

    def _marking(self, line: float) -> AbstractContextManager[None]:
        ink, fill, _ = self._colours
        return self._painting(fill if line else ink, ink, line)

    @contextmanager
    def _painting(self, fill: Colour | None, ink: Colour | None, line: float) -> Iterator[None]:
        """Paint the outline that is made meanwhile."""
        out = self._out
        self._set_paint(fill, ink, line)
        yield
        if ink and line:
            (out.fill_and_stroke if fill else out.stroke)()
        else:
            (out.fill if fill else out.end)()

    def _set_paint(self, fill: Colour | None, ink: Colour | None, line: float) -> None:
        if fill:
            self._out.set_color_rgb(*(level / 255 for level in fill))
        if ink and line:
            self._out.set_color_rgb(*(level / 255 for level in ink), stroke=True)
            self._out.set_line_width(line)

    @contextmanager
    def _state(self) -> Iterator[None]:
        self._out.push_state()
        yield
        self._out.pop_state()


class _Pen(BasePen):  # type: ignore[misc]
    """Draws a path into a stream. pydyf's own methods are slow for art, and write six decimals."""

    def __init__(self, out: Stream) -> None:
        super().__init__()
        self._add = out.stream.append

    def _moveTo(self, to: Point) -> None:
        self._add(b"%.2f %.2f m" % to)

    def _lineTo(self, to: Point) -> None:
        self._add(b"%.2f %.2f l" % to)

    def _curveToOne(self, first: Point, second: Point, to: Point) -> None:
        self._add(b"%.2f %.2f %.2f %.2f %.2f %.2f c" % (*first, *second, *to))

    def _closePath(self) -> None:
        self._add(b"h")

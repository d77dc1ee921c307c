"""A document as a PDF."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from unicodedata import normalize

from fontTools.pens.transformPen import TransformPen
from fpdf import FPDF
from fpdf.drawing import PathPen
from fpdf.drawing_primitives import rgb8
from fpdf.enums import PathPaintRule
from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.fonts import COMMON, Font
from beetle_kiosk.tools.printing.document import DOT, DOT_PITCH, Document
from beetle_kiosk.tools.printing.fonts import Span, Style, subset

_POINTS = 72 / 254


class PdfDocument(Document):
    """A PDF being drawn.

    `users_words` holds every letter that it may need beyond `COMMON`. fpdf2 takes fonts only from
    files, which go in `folder`.
    """

    def __init__(self, size: Size, title: str, users_words: str, folder: Path) -> None:
        super().__init__(size)
        self._folder = folder
        self.pdf = pdf = FPDF(unit=_POINTS, format=size)
        pdf.set_title(title)
        pdf.set_lang("en-GB")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Otherwise "{nb}" in a name would become the number of pages.
        cases = f"{users_words} {users_words.upper()} {users_words.title()} {users_words.lower()}"
        self._letters = COMMON.union(cases, normalize("NFC", cases))
        self._family = cache(self._add_font)

    def add_page(self) -> None:
        self.pdf.add_page()

    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        style = self._pen(line)
        self.pdf.rect(*box, style=style, round_corners=bool(radius), corner_radius=radius)

    def line(self, start: Point, end: Point, line: float) -> None:
        self._pen(line)
        self.pdf.line(*start, *end)

    def dots(self, left: float, right: float, y: float) -> None:
        with self.pdf.local_context(
            stroke_cap_style="round", dash_pattern={"dash": 0.01, "gap": DOT_PITCH}
        ):
            self.line((left, y), (right, y), DOT)

    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        self.pdf.polygon(list(points), style=self._pen(line))

    def disc(self, x: float, y: float, radius: float) -> None:
        self.pdf.circle(x, y, radius, style=self._pen(0))

    def picture(self, box: Box, image: Image.Image, lossy: bool = False) -> None:
        self.pdf.set_image_filter("DCTDecode" if lossy else "AUTO")
        self.pdf.image(image, *box, keep_aspect_ratio=True)

    def outlined(self, line: float) -> AbstractContextManager[object]:
        return self.pdf.local_context(
            text_mode="FILL_STROKE", line_width=line * _POINTS, stroke_join_style="round"
        )

    def _pen(self, line: float) -> str:
        ink, fill, _ = self._colours
        self.pdf.set_line_width(line)
        self.pdf.set_draw_color(*ink)
        self.pdf.set_fill_color(*(fill if line else ink))
        return "DF" if line else "F"

    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None:
        self.pdf.set_text_color(*self._colours[2])
        self.pdf.set_font(self._family(span.font, style), size=size * _POINTS)
        if span.outline:
            with self.pdf.new_path(paint_rule=PathPaintRule.FILL_NONZERO) as path:
                path.style.fill_color = rgb8(*self._colours[2])
                span.outline.replay(TransformPen(PathPen(path), (size, 0, 0, size, x, y)))
            # The letters go unseen on top, so that the name can be searched for.
            stretch = 100 * span.width * size / (self.pdf.get_string_width(span.text) or 1)
            with self.pdf.local_context(text_mode="INVISIBLE", font_stretching=stretch):
                self.pdf.text(x, y, span.text)
        else:
            self.pdf.text(x, y, span.text)

    def _add_font(self, font: Font, style: Style) -> str:
        family = f"{style}{len(self.pdf.fonts)}"
        (path := self._folder / f"{family}.ttf").write_bytes(subset(font, style, self._letters))
        self.pdf.add_font(family, fname=path)
        self.pdf.fonts[family].name += f"-{style}"  # Viewers cache fonts by name.
        return family

"""Words, rules and pictures on a PDF page, placed by boxes in tenths of a millimetre."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
from beetle_kiosk.drawing.palette import WHITE, Colour
from beetle_kiosk.drawing.text import Align
from beetle_kiosk.tools.printing.fonts import Style, spans, subset

_POINTS = 72 / 254
_CAPITAL = 0.71
_BLACK = (0, 0, 0)
LEADING = 1.32


class Document:
    """A PDF being drawn.

    `users_words` holds every letter that it may need beyond `COMMON`. fpdf2 takes fonts only from
    files, which go in `folder`.
    """

    def __init__(self, size: Size, title: str, users_words: str, folder: Path) -> None:
        self.page, self._folder = Box(0, 0, *size), folder
        self.pdf = pdf = FPDF(unit=_POINTS, format=size)
        pdf.set_title(title)
        pdf.set_lang("en-GB")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Otherwise "{nb}" in a name would become the number of pages.
        cases = f"{users_words} {users_words.upper()} {users_words.title()} {users_words.lower()}"
        self._letters = COMMON.union(cases, normalize("NFC", cases))
        self._colours = _BLACK, WHITE, _BLACK
        self._family = cache(self._add_font)

    @contextmanager
    def colours(
        self, ink: Colour, fill: Colour = WHITE, text: Colour | None = None
    ) -> Iterator[None]:
        """Draw in these for a while. Text is in the ink, unless it is given its own colour."""
        before, self._colours = self._colours, (ink, fill, text or ink)
        try:
            yield
        finally:
            self._colours = before

    def text(
        self,
        box: Box,
        words: str,
        style: Style,
        size: float,
        align: Align = "centre",
        lines: int = 1,
    ) -> float:
        """Write in the middle of the box's height, as large as fits. Returns the width taken."""
        while True:
            rows = self.wrap(words, style, size, box.w) if lines > 1 else [words]
            widest = max(self.width(row, style) for row in rows) * size
            high = size * (1 + LEADING * (len(rows) - 1))
            if size < 4 or (len(rows) <= lines and widest <= box.w and high <= box.h):
                break
            size *= 0.96
        self.pdf.set_text_color(*self._colours[2])
        y = box.centre[1] + size * (_CAPITAL - LEADING * (len(rows) - 1)) / 2
        for number, row in enumerate(rows):
            spare = box.w - self.width(row, style) * size
            x = box.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
            self._write(x, y + number * size * LEADING, row, style, size)
        return widest

    def width(self, words: str, style: Style) -> float:
        """The width of the words at size 1."""
        return sum(span.width for span in spans(words, style))

    def wrap(self, words: str, style: Style, size: float, across: float) -> list[str]:
        rows: list[str] = []
        for word in words.split():
            if rows and self.width(f"{rows[-1]} {word}", style) * size <= across:
                rows[-1] += f" {word}"
            else:
                rows.append(word)
        return rows or [""]

    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        """Draw a filled rectangle with a line round it."""
        style = self._pen(line)
        self.pdf.rect(*box, style=style, round_corners=bool(radius), corner_radius=radius)

    def line(self, start: Point, end: Point, line: float) -> None:
        self._pen(line)
        self.pdf.line(*start, *end)

    def dots(self, left: float, right: float, y: float) -> None:
        with self.pdf.local_context(
            stroke_cap_style="round", dash_pattern={"dash": 0.01, "gap": 12}
        ):
            self.line((left, y), (right, y), 3.6)

    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        """Draw a polygon: in solid ink or, with a line, filled inside it."""
        self.pdf.polygon(list(points), style=self._pen(line))

    def disc(self, x: float, y: float, radius: float) -> None:
        self.pdf.circle(x, y, radius, style=self._pen(0))

    def picture(self, box: Box, image: Image.Image) -> None:
        self.pdf.image(image, *box, keep_aspect_ratio=True)

    def _pen(self, line: float) -> str:
        ink, fill, _ = self._colours
        self.pdf.set_line_width(line)
        self.pdf.set_draw_color(*ink)
        self.pdf.set_fill_color(*(fill if line else ink))
        return "DF" if line else "F"

    def _write(self, x: float, y: float, words: str, style: Style, size: float) -> None:
        for span in spans(words, style):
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
            x += span.width * size

    def _add_font(self, font: Font, style: Style) -> str:
        family = f"{style}{len(self.pdf.fonts)}"
        (path := self._folder / f"{family}.ttf").write_bytes(subset(font, style, self._letters))
        self.pdf.add_font(family, fname=path)
        self.pdf.fonts[family].name += f"-{style}"  # Viewers cache fonts by name.
        return family

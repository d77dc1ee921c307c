"""Words, rules and pictures on a page, placed by boxes in tenths of a millimetre."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from math import inf
from typing import Any, TypeVar, TypeVarTuple, cast

from PIL import Image

from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.palette import WHITE, Colour
from beetle_kiosk.drawing.text import Align
from beetle_kiosk.tools.printing.fonts import Span, Style, spans

T = TypeVar("T")
Given = TypeVarTuple("Given")

Progress = Callable[[float], object]
"""Is told what share of a job is done. It may raise, to stop the job."""

_CAPITAL = 0.71
BLACK = (0, 0, 0)
LEADING = 1.32
DOT, DOT_PITCH = 3.6, 12


class Document(ABC):
    """Pages being drawn. A PDF and its preview share all layout, and differ only in the marks."""

    most_detail = inf
    """The most pixels to a tenth of a millimetre that are worth giving a picture."""

    def __init__(self, size: Size) -> None:
        self.page = Box(0, 0, *size)
        self.progress: Progress = lambda _: None
        """For a job of one slow page to report to."""
        self._colours = BLACK, WHITE, BLACK
        self._text_line = 0.0
        self._stamps: dict[Hashable, tuple[int, Any]] = {}

    def repeated(self, draw: "Callable[[Document, *Given], T]", *given: *Given) -> T:
        """Call `draw` the first time, and after that only stamp what it drew."""
        if (key := (draw, given, self._colours)) not in self._stamps:
            self._stamps[key] = self._record(lambda: draw(self, *given))
        number, result = self._stamps[key]
        self._stamp(number)
        return cast(T, result)

    @contextmanager
    def outlined(self, line: float) -> Iterator[None]:
        """Give text a line round it for a while."""
        self._text_line = line
        yield
        self._text_line = 0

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
        if align == "centre" and rows[1:]:  # Evened out, so that no word is left on its own.
            tries = (self.wrap(words, style, size, widest * n / 10) for n in range(5, 10))
            rows = next((each for each in tries if len(each) == len(rows)), rows)
            widest = max(self.width(row, style) for row in rows) * size
        y = box.centre[1] + size * (_CAPITAL - LEADING * (len(rows) - 1)) / 2
        for number, row in enumerate(rows):
            spare = box.w - self.width(row, style) * size
            x = box.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
            for span in spans(row, style):
                self._write(x, y + number * size * LEADING, span, style, size)
                x += span.width * size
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

    @abstractmethod
    def add_page(self) -> None: ...

    @abstractmethod
    def rect(self, box: Box, line: float, radius: float = 0) -> None:
        """Draw a filled rectangle with a line round it."""

    @abstractmethod
    def line(self, start: Point, end: Point, line: float) -> None: ...

    @abstractmethod
    def dots(self, left: float, right: float, y: float) -> None: ...

    @abstractmethod
    def shape(self, points: Sequence[Point], line: float = 0) -> None:
        """Draw a polygon: in solid ink or, with a line, filled inside it."""

    @abstractmethod
    def disc(self, x: float, y: float, radius: float) -> None: ...

    @abstractmethod
    def picture(self, box: Box, image: Image.Image, lossy: bool = False) -> None: ...

    @abstractmethod
    def path(self, data: str, fill: Colour | None, ink: Colour | None, line: float = 0) -> None:
        """Draw an SVG's path, with round corners."""

    @abstractmethod
    def clipped(self, data: str) -> AbstractContextManager[None]:
        """Draw only inside an SVG's path for a while."""

    @abstractmethod
    def transformed(self, by: complex, to: complex) -> AbstractContextManager[None]:
        """Turn and scale, and then move, whatever is drawn for a while."""

    @abstractmethod
    def _record(self, draw: Callable[[], T]) -> tuple[int, T]:
        """Keep what is drawn off the page. Returns its number for `_stamp`, and the result."""

    @abstractmethod
    def _stamp(self, number: int) -> None: ...

    @abstractmethod
    def _write(self, x: float, y: float, span: Span, style: Style, size: float) -> None: ...

"""Pages that are ready to be drawn: all of them as a PDF, or any one as a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.tools.printing.document import Document, Progress
from beetle_kiosk.tools.printing.pdf import PdfDocument
from beetle_kiosk.tools.printing.raster import rasterised
from beetle_kiosk.tools.printing.svg import SvgDocument

Page = Callable[[Document], None]


@dataclass(frozen=True)
class Printout:
    size: Size
    title: str
    pages: Sequence[Page]

    def pdf(self, progress: Progress = lambda _: None) -> bytes:
        doc = PdfDocument(self.size, self.title)
        doc.progress = progress
        for done, page in enumerate(self.pages):
            progress(done / len(self.pages))
            page(doc)
        return doc.finished()

    def svg(self, pixels: int, page: int = 0, progress: Progress = lambda _: None) -> str:
        """One page, counting from 0, to be seen at about so many pixels across."""
        doc = SvgDocument(self.size, pixels)
        doc.progress = progress
        self.pages[page](doc)
        return doc.svg()

    def png(self, pixels: int, page: int = 0, progress: Progress = lambda _: None) -> bytes:
        return rasterised(self.svg(pixels, page, progress), pixels)

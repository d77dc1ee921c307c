"""Pages that are ready to be drawn: all of them as a PDF, or any one as a picture."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.tools.printing.document import Document, Progress
from beetle_kiosk.tools.printing.raster import rasterised
from beetle_kiosk.tools.printing.svg import SvgDocument

Page = Callable[[Document], None]
_ONE_CHILD = threading.Lock()


@dataclass(frozen=True)
class Printout:
    size: Size
    title: str
    users_words: Sequence[str]
    """They hold every letter that the pages may need, beyond the common ones."""
    pages: Sequence[Page]

    def pdf(self, progress: Progress = lambda _: None) -> bytes:
        from beetle_kiosk.tools.printing.pdf import PdfDocument  # Slow to import.

        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            doc = PdfDocument(self.size, self.title, " ".join(self.users_words), Path(folder))
            doc.progress = progress
            for done, page in enumerate(self.pages):
                progress(done / len(self.pages))
                page(doc)
            return bytes(doc.pdf.output())

    def pdf_apart(self) -> bytes:
        """`pdf` in a child process, which gives back the 40 MB that its libraries would keep."""
        with _ONE_CHILD:
            command = [sys.executable, "-P", "-m", __name__]
            made = subprocess.run(command, input=pickle.dumps(self), stdout=subprocess.PIPE)
        if made.returncode:
            raise BeetleError("That could not be made. Try fewer pages at a time.")
        return made.stdout

    def png(self, pixels: int, page: int = 0, progress: Progress = lambda _: None) -> bytes:
        """One page, counting from 0, at so many pixels across."""
        doc = SvgDocument(self.size, pixels)
        doc.progress = progress
        self.pages[page](doc)
        return rasterised(doc.svg(), pixels)


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.load(sys.stdin.buffer).pdf())

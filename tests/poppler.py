"""A PDF's pages as pictures, drawn by a program that had no part in making them."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from tests.needs import program


def rasterise(pdf, dpi, *options):
    """`pdf` is its bytes, and the options are `pdftoppm`'s."""
    command = [program("pdftoppm", "install poppler-utils"), "-r", dpi, *options, "-", "page"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(list(map(str, command)), input=pdf, cwd=folder, check=True)
        return [_read(path) for path in sorted(Path(folder).iterdir())]


def _read(path):
    with Image.open(path) as page:
        return page.copy()

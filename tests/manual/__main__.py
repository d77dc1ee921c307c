"""Make the manual's pictures and ready-made files, or only some: `make manual ARGS="board sheets"`.

Each module here has `MAKERS`. A maker gives one picture, or the bytes of some files by their paths.
"""

import io
import sys
from pathlib import Path

from PIL import Image

from tests.manual import film, pages, paper, screens

DOCS = Path(__file__).parents[2] / "docs"
MAKERS = screens.MAKERS | pages.MAKERS | film.MAKERS | paper.MAKERS


def small_png(picture):
    few = picture.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1000)
    few.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


if unknown := set(sys.argv[1:]) - set(MAKERS):
    sys.exit(f"Cannot make {', '.join(sorted(unknown))}. Choose from: {' '.join(MAKERS)}")
for name in sys.argv[1:] or MAKERS:
    made = MAKERS[name]()
    files = {f"pictures/{name}.png": small_png(made)} if isinstance(made, Image.Image) else made
    for path, data in files.items():
        (DOCS / path).parent.mkdir(exist_ok=True)
        (DOCS / path).write_bytes(data)
        print(f"docs/{path}: {len(data) / 1000:.0f} KB", flush=True)

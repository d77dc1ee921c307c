"""A museum's logo, as a small PNG with no margin. It is decoded in the worker."""

import io
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.pictures import on_white
from beetle_kiosk.files.text import decode, read_bytes
from beetle_kiosk.files.worker import Allowance, Worker, WorkerStopped

MOST_BYTES = 10_000_000
MOST_MEGAPIXELS = 9
_SIDE = 700
_SECONDS = 2


def read_logo(path: Path) -> bytes:
    data = read_bytes(path, MOST_BYTES)
    try:
        with closing(Worker()) as worker:
            return worker.run(Allowance(_SECONDS), _png, data, path.suffix.lower() == ".svg")
    except WorkerStopped as error:
        raise BeetleError(f"{path} is too much to draw: save it as a small PNG.") from error
    except BeetleError as error:
        raise BeetleError(f"{path} {error}") from error


def _png(data: bytes, svg: bool) -> bytes:
    Image.MAX_IMAGE_PIXELS = None  # Ours is lower.
    try:
        picture = Image.open(io.BytesIO(_drawn(data) if svg else data), formats=["PNG", "JPEG"])
        picture.draft("RGB", (_SIDE, _SIDE))
        if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
            raise BeetleError(f"has over {MOST_MEGAPIXELS} megapixels: scale it down.")
        picture.thumbnail((2 * _SIDE, 2 * _SIDE))
        logo = on_white(ImageOps.exif_transpose(picture).convert("RGBA"))
    except (OSError, ValueError) as error:
        raise BeetleError("cannot be shown: save it as PNG, JPEG or SVG.") from error
    if not (inked := logo.convert("L").point(lambda level: level < 235).getbbox()):
        raise BeetleError("would not show on a pale page: use the logo's dark version.")
    logo, out = logo.crop(inked), io.BytesIO()
    logo.thumbnail((_SIDE, _SIDE))
    logo.save(out, "PNG")
    return out.getvalue()


def _drawn(data: bytes) -> bytes:
    import resvg_py

    from beetle_kiosk.files.pieces import fitting
    from beetle_kiosk.files.svg import Drawing, document

    drawing = Drawing(decode(data))
    if drawing.all("text"):
        raise BeetleError("has text that needs its font: use Path > Object to Path.")
    whole = document(drawing.whole(), drawing.page, fitting(drawing.page, 2 * _SIDE))
    return bytes(resvg_py.svg_to_bytes(whole, dpi=96, skip_system_fonts=True))

"""Users' pictures: flatten or reduce one, or shrink the photos and scans inside a drawing."""

import base64
import io
from collections.abc import Iterable, Iterator
from math import ceil
from xml.etree.ElementTree import Element

from PIL import Image
from PIL.ExifTags import Base

from beetle_kiosk.errors import BeetleError

LONGEST_SIDE = 2000
MOST_MEGAPIXELS = 36  # A4 at 600 dots an inch.
_STRIP = 16
"""Rows of a reduced picture that are made at once."""


def on_white(picture: Image.Image) -> Image.Image:
    """An RGBA picture in RGB."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def is_heic(head: bytes) -> bool:
    """Whether a file that begins so is in the iPhone's format, which Pillow cannot read."""
    return head[4:8] == b"ftyp" and head[8:11] in (b"hei", b"hev", b"mif", b"msf")


def reduced(image: Image.Image, by: int, mode: str = "RGB") -> Image.Image:
    """The image `by` times smaller, in RGB on white or RGBA, unturned. Strips save a whole copy."""
    from PIL.TiffImagePlugin import TiffImageFile  # A game's start needs only `on_white`.

    wide, high = image.size
    if isinstance(image, TiffImageFile):  # Pillow gives the size that it would be once turned.
        wide, high = image.tag_v2[Base.ImageWidth], image.tag_v2[Base.ImageLength]
    small = Image.new(mode, (ceil(wide / by), ceil(high / by)), "white")
    for number, strip in enumerate(_strips(image, (wide, high), _STRIP * by)):
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip.
            strip = strip.convert("I").point(lambda level: level / 256)
        strip = strip.convert("RGBA" if strip.has_transparency_data else "RGB").reduce(by)
        small.paste(
            strip, (0, number * _STRIP), strip if (strip.mode, mode) == ("RGBA", "RGB") else None
        )
    return small


def _strips(image: Image.Image, size: tuple[int, int], rows: int) -> Iterator[Image.Image]:
    from PIL.TiffImagePlugin import TiffImageFile

    from beetle_kiosk.media import tiff

    if isinstance(image, TiffImageFile):
        if tiff.comes_in_rows(image):
            yield from tiff.bands(image, size, rows)
            return
        turn = image.getexif().pop(Base.Orientation, 1)  # Or loading makes a turned copy.
        image.load()
        image.getexif()[Base.Orientation] = turn
    for top in range(0, size[1], rows):
        yield image.crop((0, top, size[0], min(size[1], top + rows)))


def shrink_pictures(images: Iterable[Element]) -> None:
    """Shrink an SVG's large embedded pictures, which resvg would decode whole for every piece."""
    for element in images:
        kind, _, data = element.get("href", "").partition(";base64,")
        if data and "svg" not in kind:
            _shrink(element, data)


def _shrink(element: Element, data: str) -> None:
    Image.MAX_IMAGE_PIXELS = None  # Ours is lower, and this is the worker.
    try:
        file = io.BytesIO(base64.b64decode(data + "=="))
        picture: Image.Image = Image.open(file, formats=["PNG", "JPEG", "GIF", "WEBP"])
    except (OSError, ValueError):
        return  # A piece that then shows nothing is refused by name.
    width, height = picture.size
    if max(width, height) <= LONGEST_SIDE:
        return
    too_large = BeetleError(
        f"holds a picture of {width:,} by {height:,} pixels: "
        f"scale it down to {LONGEST_SIDE:,} or so, and embed it again."
    )
    kind, share = picture.format, LONGEST_SIDE / max(width, height)
    size = max(1, round(width * share)), max(1, round(height * share))
    picture.draft(None, (size[0] // 2 + 1, size[1] // 2 + 1))  # JPEG can be decoded small.
    if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
        raise too_large
    out = io.BytesIO()
    try:
        # Nearest first, since smoothing a whole picture needs a second copy of it.
        if picture.mode not in ("L", "RGB"):
            picture = picture.resize(size, Image.Resampling.NEAREST)
        picture.thumbnail(size, reducing_gap=1)
        picture.save(out, "JPEG" if kind == "JPEG" else "PNG", quality=90, compress_level=1)
    except MemoryError as error:
        raise too_large from error
    except OSError as error:
        raise BeetleError("holds a damaged picture: embed it again.") from error
    small = base64.b64encode(out.getvalue()).decode()
    element.set("href", f"data:image/{'jpeg' if kind == 'JPEG' else 'png'};base64,{small}")
    if "width" not in element.attrib and "height" not in element.attrib:
        element.attrib |= {"width": str(width), "height": str(height)}

"""Open a user's photo at a working size, within a bound on memory, and without its metadata."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import IO

from PIL import Image, JpegImagePlugin, TiffImagePlugin, UnidentifiedImageError
from PIL.ExifTags import Base

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media import tiff
from beetle_kiosk.media.pictures import is_heic, reduced

MOST_MEGAPIXELS = 50
MOST_BYTES = 250_000_000
MOST_PAGES = 200
_SLACK = 1.04  # A "50-megapixel" camera has up to 51.4.
_MOST_DECODED = 208_000_000
_WORKING_SIDE = 2600
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP"]
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError)
_PREVIEW_OR_MASK = 0b101


def pages(photo: Path | bytes) -> list[int]:
    """A photo's page numbers, from 0. Only a TIFF has several: a JPEG's extra is a depth map."""
    found: list[int] = []
    with _header(photo) as image:
        for page in range(
            MOST_PAGES + 1 if isinstance(image, TiffImagePlugin.TiffImageFile) else 0
        ):
            try:
                image.seek(page)
            except EOFError:
                break
            except _DAMAGE:  # The pages before it may be whole.
                return [*found, page]
            if page == MOST_PAGES:
                raise BeetleError(f"That file has over {MOST_PAGES} pages", "scan fewer at once.")
            if not image.getexif().get(Base.NewSubfileType, 0) & _PREVIEW_OR_MASK:
                found.append(page)
    return found or [0]


def opened(photo: Path | bytes, page: int = 0) -> Image.Image:
    """The photo in RGB at a working size. It is not turned: the markers say which way is up."""
    with _header(photo) as image:
        image.seek(page)
        if image.width * image.height > MOST_MEGAPIXELS * 1e6 * _SLACK:
            raise _too_large()
        if _bytes_to_decode(image) > _MOST_DECODED:
            raise BeetleError(
                "That photo is too large for its format",
                "save it at half the size, or as an ordinary JPEG.",
            )
        share = 0.7 * _WORKING_SIDE / max(image.size)
        image.draft("RGB", (ceil(image.width * share), ceil(image.height * share)))
        return reduced(image, ceil(max(image.size) / _WORKING_SIDE))


@contextmanager
def _header(photo: Path | bytes) -> Iterator[Image.Image]:
    """The photo, not yet decoded. Any fault in reading it becomes a BeetleError."""
    try:
        if isinstance(photo, Path) and not photo.is_file():
            raise BeetleError("That is not a file." if photo.exists() else "There is no such file.")
        with (
            photo.open("rb") if isinstance(photo, Path) else BytesIO(photo) as file,
            warnings.catch_warnings(action="ignore"),  # Of its size, or of unread metadata.
        ):
            yield _identified(file)
    except PermissionError as error:
        raise BeetleError(f"That photo cannot be opened: {error.strerror}.") from error
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except _DAMAGE as error:
        raise BeetleError("That photo is damaged or cut short", "copy it again.") from error


def _identified(file: IO[bytes]) -> Image.Image:
    head = file.read(16)
    if file.seek(0, 2) > MOST_BYTES:
        raise _too_large()
    try:
        return Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError as error:
        raise _unknown(head) from error


def _bytes_to_decode(image: Image.Image) -> float:
    """The memory that decoding takes. A progressive JPEG is held whole, unlike an ordinary one."""
    pixels = image.width * image.height
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        sampling = [across * down for _, across, down, _ in image.layer]
        return 2 * pixels * sum(sampling) / max(1, *sampling) * ("progressive" in image.info)
    if isinstance(image, TiffImagePlugin.TiffImageFile) and image.info["compression"] != "raw":
        stored = image.tag_v2.get(Base.StripByteCounts) or image.tag_v2[Base.TileByteCounts]
        if tiff.comes_in_rows(image):
            return float(max(stored))
        if tiff.HAS_ROWS:  # Windows decodes any TIFF whole, and a PC has the memory.
            return float(4 * pixels * (1 + 1 / len(stored)) + sum(stored))
    return pixels * (16 if image.format == "WEBP" else 4)


def _too_large() -> BeetleError:
    return BeetleError(
        f"That photo is over {MOST_MEGAPIXELS} megapixels or {MOST_BYTES // 10**6} MB",
        "take it at an ordinary size, or scan at 300 dpi.",
    )


def _unknown(head: bytes) -> BeetleError:
    if is_heic(head):
        return BeetleError(
            "That photo is a HEIC",
            "export it as a JPEG, or choose Most Compatible in an iPhone's camera settings.",
        )
    if head.startswith(b"%PDF"):
        return BeetleError("That is a PDF", "scan the coloured sheet as a JPEG, or photograph it.")
    return BeetleError("That is not a photo that Beetle reads", "use a JPEG or a PNG.")

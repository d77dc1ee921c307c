"""A museum's logo and photographs, made small and fit to show. They are decoded in the worker."""

import io
from collections.abc import Callable
from contextlib import closing, suppress
from math import ceil
from pathlib import Path
from typing import IO, NamedTuple

from PIL import (
    Image,
    ImageChops,
    ImageCms,
    ImageDraw,
    ImageFilter,
    ImageOps,
    ImageStat,
    UnidentifiedImageError,
)
from PIL.ExifTags import Base

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import decode, read_bytes
from beetle_kiosk.media import tiff  # noqa: F401 - before opening, so that any TIFF comes in rows.
from beetle_kiosk.media.pictures import is_heic, on_white, reduced
from beetle_kiosk.media.worker import Allowance, Worker, WorkerStopped

MOST_SVG_BYTES = 10_000_000
MOST_MEGAPIXELS = 50
_MEGABYTES = 250
_SLACK = 1.04  # A "50-megapixel" camera has up to 51.4.
_SECONDS = 4
_FORMATS = ["PNG", "JPEG", "TIFF"]
_SIDE, _LOGO_SIDE, _BLURRED_SIDE = 1400, 700, 300
_GROUNDS = {"": (240, 0), "dark": (32, 0.1), "grey": (118, 0.2)}
"""The page and the plates: each one's grey, and how much more of a logo it must save to be used."""


class Picture(NamedTuple):
    """A PNG or JPEG on white, with none of its file's metadata."""

    data: bytes
    note: str
    """What was done to it, and what is lost."""


def read_picture(path: Path, prepare: Callable[[Image.Image], Picture]) -> Picture:
    """Read a picture in the worker, as a `logo` or a `photo`. Its note or fault names the file."""
    svg = read_bytes(path, MOST_SVG_BYTES) if path.suffix.lower() == ".svg" else None
    try:
        with closing(Worker(_MEGABYTES)) as worker:
            made = worker.run(Allowance(_SECONDS), _prepared, path, svg, prepare)
    except WorkerStopped as error:
        raise BeetleError(f"{path} is too much to draw: save it as a small PNG or JPEG.") from error
    except BeetleError as error:
        raise BeetleError(f"{path} {error}") from error
    return Picture(made.data, f"{path} {made.note}")


# The rest runs in the worker.


def photo(image: Image.Image) -> Picture:
    note = "is shown whole, and on e-paper in black dots"
    if max(image.size) < _BLURRED_SIDE:
        note += f". It will be blurred, as it is only {image.width} by {image.height} pixels"
    return Picture(_saved(on_white(image), "JPEG"), f"{note}.")


def logo(image: Image.Image) -> Picture:
    """The image as a logo: trimmed, and on a plate if some of it would vanish on the pale page."""
    firmest = ImageStat.Stat(alpha := image.getchannel("A")).extrema[0][1]
    opaque = alpha.histogram()[255] > 0.99 * image.width * image.height
    image = image.crop(alpha.point(lambda level: level > firmest / 10).getbbox())
    image.thumbnail((_LOGO_SIDE, _LOGO_SIDE))
    lost = dict.fromkeys(_GROUNDS, 0.0) if opaque or not firmest else _lost(image)
    plate = min(_GROUNDS, key=lambda name: lost[name] + _GROUNDS[name][1])
    flat, done = on_white(image), "is shown on the pale page"
    if plate:
        flat = _on_plate(image, _GROUNDS[plate][0])
        done = f"is shown on a {plate} plate, as its pale parts would vanish on the page"
    if (darkest := ImageStat.Stat(flat.convert("L")).extrema[0][0]) > 245:
        raise BeetleError("is blank, or white on white: save it with a clear background.")
    if darkest > 190:
        flat = flat.point(lambda level: max(0, 255 - (255 - level) * 170 // (255 - darkest)))
        done = "is darkened, as it would be too faint on the page"
    if lost[plate] > 0.1:
        done += f". About {lost[plate]:.0%} of its outline is faint there"
    flat = flat.crop(flat.convert("L").point(lambda level: level < 235).getbbox())
    return Picture(_saved(flat, "PNG"), f"{done}. On e-paper it is only black and white.")


def _lost(image: Image.Image) -> dict[str, float]:
    """The share of a logo's outline that each ground would hide. What lies within is safe."""
    alpha = image.getchannel("A")
    firmest = ImageStat.Stat(alpha).extrema[0][1]
    solid = alpha.point(lambda level: 255 * (level >= 0.75 * firmest))  # No soft edge or shadow.
    within = ImageOps.expand(solid, 3).filter(ImageFilter.MinFilter(7))
    rim = ImageChops.subtract(solid, ImageOps.crop(within, 3))

    def hidden(ground: int) -> float:
        faint = [min(255, max(0, 6 * (64 - abs(level - ground)))) for level in range(256)]
        return ImageStat.Stat(image.convert("L").point(faint), rim).mean[0] / 255

    return {name: hidden(grey) for name, (grey, _) in _GROUNDS.items()}


def _on_plate(image: Image.Image, grey: int) -> Image.Image:
    margin = ceil(min(image.size) * 0.14)
    plate = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), "white")
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), margin, (grey, grey, grey))
    plate.paste(image, (margin, margin), image)
    return plate


def _saved(image: Image.Image, kind: str) -> bytes:
    image.save(out := io.BytesIO(), kind, quality=88)
    return out.getvalue()


def _prepared(path: Path, svg: bytes | None, prepare: Callable[[Image.Image], Picture]) -> Picture:
    try:
        with path.open("rb") if svg is None else io.BytesIO(_drawn(svg)) as file:
            image = _decoded(file)
    except UnidentifiedImageError as error:
        raise BeetleError("cannot be shown: save it as PNG, JPEG or SVG.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        why = getattr(error, "strerror", None) or "it is damaged, cut short or too large"
        raise BeetleError(f"cannot be read: {why}.") from error
    return prepare(image)


def _decoded(file: IO[bytes]) -> Image.Image:
    """The picture in RGBA, upright, in a screen's colours, and at most `_SIDE` pixels each way."""
    if is_heic(file.read(16)):
        raise BeetleError("is a HEIC: export it as a JPEG.")
    Image.MAX_IMAGE_PIXELS = None  # Ours is lower.
    whole = Image.open(file, formats=_FORMATS)
    if whole.width * whole.height > MOST_MEGAPIXELS * 1e6 * _SLACK:
        raise BeetleError(f"has over {MOST_MEGAPIXELS} megapixels: scale it down.")
    share = 0.7 * _SIDE / max(whole.size)
    whole.draft(None, (ceil(whole.width * share), ceil(whole.height * share)))
    image = reduced(whole, max(1, max(whole.size) // _SIDE), "RGBA")
    image.thumbnail((_SIDE, _SIDE))
    if (profile := whole.info.get("icc_profile") or b"")[16:20] == b"RGB ":
        with suppress(ImageCms.PyCMSError):  # A browser, too, ignores a broken profile.
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, inPlace=True)
    image.getexif()[Base.Orientation] = whole.getexif().get(Base.Orientation, 1)
    return ImageOps.exif_transpose(image)


def _drawn(data: bytes) -> bytes:
    import resvg_py

    from beetle_kiosk.media.pieces import fitting
    from beetle_kiosk.media.svg import Drawing, document

    drawing = Drawing(decode(data))
    if drawing.all("text"):
        raise BeetleError("has text that needs its font: use Path > Object to Path.")
    whole = document(drawing.whole(), drawing.page, fitting(drawing.page, _SIDE))
    return bytes(resvg_py.svg_to_bytes(whole, dpi=96, skip_system_fonts=True))

"""What the exhibit's pages share: the museum's colours and pictures, and type that stays large."""

from io import BytesIO

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import frame, inside_frame
from beetle_kiosk.drawing.palette import CLOTH, INK, RED, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, Face
from beetle_kiosk.modes.exhibit.scenes import ExhibitScene

LARGE = 37
"""Type whose capitals are over 24 pixels high: 4.8 mm on the 7.5 inch panel."""
CONDENSED = Face("noto_sans", (600, 70))
CONDENSED_LARGE = 34
"""The same, in the face for long lines."""


def is_wide(region: Region) -> bool:
    return region.box.w >= region.box.h


def band_colour(region: Region, scene: ExhibitScene) -> Colour:
    return (region.medium.colour and scene.style.band) or region.felt


def heading_colour(region: Region, scene: ExhibitScene) -> Colour:
    return (region.medium.colour and scene.style.heading) or RED


def put_frame(region: Region, box: Box, scene: ExhibitScene) -> Box:
    """Put the page's frame, and return the room inside it."""
    region.put(box, frame, region.unit, scene.style.band or CLOTH)
    return inside_frame(box, region.unit)


def split(region: Region, room: Box, high: float = 356) -> tuple[Box, Box]:
    """The creature's room, and that for words, which is so `high` on an upright screen."""
    unit = region.unit
    if is_wide(region):
        picture, side = room.cut_left(max(room.w * 0.3, min(room.h * 0.74, room.w - 500 * unit)))
    else:
        side, picture = room.cut_bottom(high * unit)
    return picture, side.inset(3 * unit, unit)


def large_face(
    canvas: Canvas, box: Box, words: str, face: Face, size: float, unit: float, lines: int
) -> tuple[Face, float]:
    """The face for large type. A long translation takes a narrower one before a smaller size."""
    usual = canvas.fit(box, words, face, size * unit, lines=lines).size
    if usual >= (LARGE - 2) * unit:
        return face, size * unit
    narrow = canvas.fit(box, words, CONDENSED, LARGE * unit, lines=lines).size
    return (CONDENSED, LARGE * unit) if narrow >= usual else (face, size * unit)


def large_text(
    canvas: Canvas,
    box: Box,
    words: str,
    unit: float,
    colour: Colour | None = None,
    face: Face = HEADING,
    size: float = LARGE,
    lines: int = 1,
) -> None:
    face, size = large_face(canvas, box, words, face, size, unit, lines)
    canvas.text(box, words, face, size, colour, lines=lines)


def sentence(canvas: Canvas, words: str, unit: float, colour: Colour = INK) -> None:
    """A fact or a label, on the whole canvas."""
    canvas.text(canvas.box, words, CONDENSED, (CONDENSED_LARGE + 1) * unit, colour, lines=5)


def fitted(picture: bytes, box: Box) -> Box:
    """The largest box of that picture's shape, in the middle of this one."""
    wide, high = Image.open(BytesIO(picture)).size
    scale = min(box.w / wide, box.h / high)
    return box.middle(max(1, wide * scale), max(1, high * scale))


def logo(canvas: Canvas, png: bytes) -> None:
    """The logo, as if printed on the page, so that a white ground does not show."""
    place = fitted(png, canvas.box)
    picture = Image.open(BytesIO(png)).resize(place.size)
    if canvas.medium.colour:
        picture = ImageChops.multiply(picture, Image.new("RGB", picture.size, canvas.ground))
    else:
        picture = _solid(picture)
    canvas.paste(picture.convert("RGBA"), place.x, place.y)


def photo(canvas: Canvas, jpeg: bytes, unit: float) -> None:
    picture = Image.open(BytesIO(jpeg)).resize(canvas.box.size)
    canvas.paste((picture if canvas.medium.colour else _dithered(picture)).convert("RGBA"), 0, 0)
    canvas.border(canvas.box, INK, unit)


def _solid(picture: Image.Image) -> Image.Image:
    """A logo in 1 bit. Where two colours meet the darker is black, so that no edge is lost."""
    picture = ImageOps.expand(picture, 2, "white")
    grey = picture.convert("L")
    split = min(max(ImageStat.Stat(ImageOps.crop(grey, 2)).mean[0] + 10, 100), 190)
    shown = grey.point(lambda level: 255 * (level > split))
    for band, least in ((picture.getchannel("R"), 110), (grey, 40)):  # Red may be green's grey.
        low, high = band.filter(ImageFilter.MinFilter(5)), band.filter(ImageFilter.MaxFilter(5))
        paler = ImageChops.subtract(band, Image.blend(low, high, 0.5), scale=1 / 255)
        edges = ImageChops.subtract(high, low).point([0] * least + [255] * (256 - least))
        shown.paste(paler, mask=edges)
    return ImageOps.crop(shown, 2)


def _dithered(picture: Image.Image) -> Image.Image:
    """A photo in 1 bit, lightened and sharpened first, or a dark beetle would be a blot."""
    grey = ImageOps.autocontrast(picture.convert("L"), cutoff=1)
    grey = grey.point(lambda level: min(255, round(270 * (level / 255) ** 0.75)))
    return grey.filter(ImageFilter.UnsharpMask(2, 120)).convert("1")

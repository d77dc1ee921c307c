"""The finished specimen, with its label."""

from math import ceil

from beetle_kiosk.creatures.showing import specimen
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import whole_divider
from beetle_kiosk.drawing.palette import FADED, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, Face, width
from beetle_kiosk.modes.exhibit.drawing import page
from beetle_kiosk.modes.exhibit.drawing.instruction import put_instruction, show_volume
from beetle_kiosk.modes.exhibit.scenes import SpecimenLabel

_LATIN = Face("noto_sans", (500, 85), italic=True)
"""A scientific name must slant, and Literata's italic stands upright."""


def lay_out(scene: SpecimenLabel, region: Region) -> None:
    unit = region.unit
    room = page.put_frame(region, put_instruction(region, scene), scene)
    picture, side = page.split(region, room, 372)
    _put_pictures(region, picture, scene)
    liberty = 82 if page.is_wide(region) and len(scene.label) >= len(scene.liberty) else 122
    heights = 52, 44 * bool(scene.latin), 122, 14, liberty * bool(scene.liberty)
    name, latin, label, rule, note = side.middle(side.w, sum(heights) * 1.25 * unit).rows(*heights)
    region.put(name, _name, scene.name, page.heading_colour(region, scene), unit)
    region.put(latin, _latin, scene.latin, unit)
    region.put(label, page.sentence, scene.label, unit)
    if scene.liberty:
        region.put(rule.inset(rule.w * 0.1, 0), whole_divider, unit)
        region.put(note, page.sentence, scene.liberty, unit, FADED)
    show_volume(region, scene)


def _put_pictures(region: Region, box: Box, scene: SpecimenLabel) -> None:
    """Put the drawing or a photo. Beside a photo it stays, small, if the label speaks of it."""
    unit, drawing = region.unit, (scene.rules, scene.rules.whole, scene.kind, ())
    inset, logo = bool(scene.photo and scene.liberty), bool(scene.style.logo)
    if inset or logo:
        beside = scene.photo and not page.is_wide(region)
        strip, box = box.cut_right(box.w * 0.26) if beside else box.cut_bottom(box.h * 0.18)
        small, mark = (strip.rows if beside else strip.columns)(inset, 2 * logo)
        region.put(small, specimen, *drawing)
        region.put(mark.inset(8 * unit, 3 * unit), page.logo, scene.style.logo)
    size = max(11, 20 * unit)
    lines = ceil(1.15 * width(scene.credit, page.CONDENSED, size) / max(1, box.w))
    line, picture = box.cut_bottom(lines * size * 1.25)
    if scene.photo:
        picture = page.fitted(scene.photo, picture.inset(5 * unit))
        line = line.moved(0, picture.bottom + 3 * unit - line.y)
        region.put(picture, page.photo, scene.photo, unit)
    else:
        region.put(picture, specimen, *drawing)
    region.put(line, _credit, scene.credit, size, lines)


def _credit(canvas: Canvas, credit: str, size: float, lines: int) -> None:
    canvas.text(canvas.box, credit, page.CONDENSED, size, FADED, lines=lines)


def _name(canvas: Canvas, name: str, colour: Colour, unit: float) -> None:
    page.large_text(canvas, canvas.box, name, unit, colour, DISPLAY, 48, lines=2)


def _latin(canvas: Canvas, name: str, unit: float) -> None:
    canvas.text(canvas.box, name, _LATIN, (page.CONDENSED_LARGE + 1) * unit)

"""The colouring sheet that `beetle scan` reads. `scanning/sheet.py` has its format."""

from functools import partial
from typing import Any

import zxingcpp
from PIL import ImageOps

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.decorations import lozenge
from beetle_kiosk.game.recipe import species_on_offer
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.tools.printing.decorations import barcode, form_field, ribbon
from beetle_kiosk.tools.printing.document import Document
from beetle_kiosk.tools.printing.printout import Page
from beetle_kiosk.tools.printing.woodcuts import is_woodcut, woodcut
from beetle_kiosk.tools.scanning import sheet
from beetle_kiosk.tools.scanning.sheet import FRAME, MARKERS, PICTURE, Marker
from beetle_kiosk.tools.scanning.template import Template

_PER_MM = 10
_ADVICE = (
    "Colour me in, but leave the four squares clean.",
    "Then photograph the whole page, and I will come to life!",
)
_SPECIES_TITLES = {"stag": "stag beetle", "jewel": "jewel beetle"}


def crayon_sheets(rules: Rules) -> list[Page]:
    """A page for each species."""
    names = [_SPECIES_TITLES.get(each, each) for each in species_on_offer(rules)]
    return [
        partial(crayon_sheet, rules=sheet.printed_rules(rules), seat=seat, title=f"My {name}")
        for seat, name in enumerate(names or [rules.name])
    ]


def crayon_sheet(doc: Document, rules: Rules, seat: int, title: str) -> None:
    doc.add_page()
    frame = doc.page.middle(*FRAME.size)
    place = PICTURE.moved(frame.x, frame.y)
    if is_woodcut(rules, seat):
        woodcut(doc, place, rules, seat, "lines")
    else:
        lines = Template.of(rules, seat, _PER_MM).lines()
        doc.picture(place, ImageOps.invert(lines).point([0] * 96 + [255] * 160, "1"))
    for corner, box in enumerate(MARKERS):
        marker = Marker(sheet.VERSION, corner, seat, sheet.creature_number(rules))
        _marker(doc, box.moved(frame.x, frame.y), marker)
    between = frame.inset(MARKERS[0].w + 90, 0)
    ribbon(doc, between.cut_top(185)[0].moved(0, 8), title)
    name, advice = between.cut_bottom(215)[0].rows(55, 45)
    form_field(doc, name, "Coloured by")
    for row, words in zip(advice.rows(1, 1), _ADVICE, strict=True):
        doc.text(row, words, "italic", 38)
    for x in (frame.x - 5, frame.right + 5):  # Beside the picture's box, which must be bare paper.
        top, bottom = frame.y + PICTURE.y + 60, frame.y + PICTURE.bottom - 60
        doc.line((x, top), (x, bottom), 3)
        for y in (top, bottom):
            doc.shape(lozenge(x, y, 10, 20))


def _marker(doc: Document, box: Box, marker: Marker) -> None:
    code = zxingcpp.create_barcode(
        str(marker), zxingcpp.BarcodeFormat.DataMatrix, force_square=True
    )
    squares: Any = code.to_image(add_quiet_zones=False)  # Its stub omits that it is a buffer.
    rows: Any = memoryview(squares).tolist()
    barcode(doc, box, [[not level for level in row] for row in rows])

"""A full-size paper template, for making a case from a shoe box or a craft-shop box."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.tools.printing.pdf import PdfDocument

from . import sizes
from .boards import blanks, button_holes, grille, stop, window
from .ornament import LASER, border, engraving, sunburst
from .shapes import Shape, centred, disc, moved, rounded, union
from .sizes import PICTURE_AT, Design
from .tracing import beetle

PAGE = 279.4, 210
"""What A4 and Letter have in common, so that it prints full size on either."""
MARGIN = 9
RULER = 150
_MIDDLE = 120 + 99j
"""Of the room that the rulers leave."""
_BLACK, _RED = (0, 0, 0), (200, 30, 20)


def template(design: Design) -> bytes:
    size = round(PAGE[0] * 10), round(PAGE[1] * 10)
    doc = PdfDocument(size, "Beetle: a case from a box", full_size=True)
    for page in (_window, _button_below, _button_beside, _mount, _backing):
        page(doc, design)
    return doc.finished()


def _window(doc: PdfDocument, design: Design) -> None:
    frame, by = blanks(design)["frame"], _MIDDLE + 12j - 86.5j
    _page(doc, "1. The window")
    holes = rounded(window(), 2) + union(disc(sizes.SCREW_HOLE, at) for at in sizes.HOLDER_SCREWS)
    _draw(doc, moved(frame.shape.hull() - holes, by), moved(engraving(frame, design), by))
    _note(
        doc,
        by + PICTURE_AT,
        "Cut round the outer red line, and glue this page to the lid. When it is dry, cut out "
        "this window through the lid, and pierce the four small holes. The big button goes below "
        "it (page 2) or beside it (page 3).",
    )


def _button_below(doc: PdfDocument, design: Design) -> None:
    plate, by = blanks(design)["button plate"], _MIDDLE - 20j
    _page(doc, "2. The button below it")
    holes = moved(button_holes(design), sizes.BUTTON_AT)
    _draw(doc, moved(plate.shape.hull() - holes, by), moved(engraving(plate, design), by))
    _note(doc, _MIDDLE - 48j, f"For a lid of at least 215 by 295 mm. {_BUTTON_NOTE}")


def _button_beside(doc: PdfDocument, design: Design) -> None:
    _page(doc, "3. The button beside it")
    at = 68 + 111j
    button = at - 27j
    ink = border(centred(102, 163, at)) + moved(sunburst(), button)
    ink += moved(beetle("1-ladybird", 54, LASER), at + 49j)
    _draw(doc, rounded(centred(110, 173, at), 3) - moved(button_holes(design), button), ink)
    _note(doc, 194 + 175j, f"For a lid of at least 325 by 175 mm. {_BUTTON_NOTE}", 116)
    _draw(doc, moved(grille(), 194 + 122j))
    _note(doc, 194 + 94j, "In a side, by the speaker. Pierce each with a pencil.", 116)
    _draw(doc, disc(sizes.SMALL_BUTTON + 0.3, 160 + 62j) + disc(14, 220 + 62j))
    _note(doc, 160 + 40j, "The organiser's button: low down, at the back.", 54)
    _note(doc, 220 + 40j, "The power lead, if it uses the mains.", 54)


def _mount(doc: PdfDocument, design: Design) -> None:
    mount, by = blanks(design)["mount"], _MIDDLE + 12j - PICTURE_AT
    _page(doc, "4. The mount, and four stops")
    _draw(doc, moved(mount.shape, by))
    _draw(doc, union(stop(_MIDDLE + x + y) for x in (-30, 30) for y in (45j, -15j)))
    _note(doc, _MIDDLE + 18j, f"{_CARD_NOTE} The panel will lie in this opening.")


def _backing(doc: PdfDocument, design: Design) -> None:
    by = _MIDDLE + 12j - PICTURE_AT
    _page(doc, "5. The backing")
    _draw(doc, moved(blanks(design)["backing"].shape, by))
    _note(doc, _MIDDLE + 18j, f"{_CARD_NOTE} The notch is for the panel's ribbon.")


_CARD_NOTE = "Cut from stiff, flat card about 3 mm thick."
_BUTTON_NOTE = (
    "Glue it to the lid, with two layers of thick card underneath. Cut the round hole through "
    "them all, and the slots if your button has pins."
)


def _page(doc: PdfDocument, title: str) -> None:
    """A new page, with a ruler each way to check its scale."""
    doc.add_page()
    left, low, right = 14.0, MARGIN + 3.0, PAGE[0] - MARGIN - 2
    marks = centred(RULER, 0.3, left + RULER / 2 + low * 1j)
    marks += centred(0.3, RULER, right + (40 + RULER / 2) * 1j)
    for mm in range(0, RULER + 1, 10):
        long = 2 if mm % 50 else 4
        marks += centred(0.3, long, left + mm + (low + long / 2) * 1j)
        marks += centred(long, 0.3, right - long / 2 + (40 + mm) * 1j)
    _paint(doc, marks, None)
    check = f"Print at 100%. Each ruler must measure {RULER} mm (5.9 in). Cut on the red lines."
    doc.text(_box(left + RULER / 2 + 19.5j, RULER, 5), check, "plain", 34)
    doc.text(_box(218 + 15j, 100, 10), title, "heading", 55, "right")


def _note(doc: PdfDocument, at: complex, words: str, wide: float = 150) -> None:
    doc.text(_box(at, wide, 40), words, "plain", 42, lines=6)


def _box(at: complex, wide: float, high: float) -> Box:
    corner = at.real - wide / 2, PAGE[1] - at.imag - high / 2
    return Box(*(round(mm * 10) for mm in (*corner, wide, high)))


def _draw(doc: PdfDocument, cut: Shape, ink: Shape | None = None) -> None:
    if ink:
        _paint(doc, ink, None)
    _paint(doc, cut, _RED)


def _paint(doc: PdfDocument, shape: Shape, line: tuple[int, int, int] | None) -> None:
    """As an outline in that colour, or else solid black."""
    rings = (((ring * (1, -1) + (0, PAGE[1])) * 10).ravel() for ring in shape.to_polygons())
    data = "".join(f"M{' '.join(f'{each:.1f}' for each in ring)}z" for ring in rings)
    doc.path(data, None if line else _BLACK, line, 3)

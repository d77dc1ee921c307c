"""Certificates: a hand-tinted creature in a laurel wreath, over a name."""

from cmath import pi, rect
from dataclasses import dataclass

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.palette import (
    BLUE,
    CARD,
    CLOTH,
    GOLD,
    GREEN,
    INK,
    RED,
    WHITE,
    Colour,
    mix,
)
from beetle_kiosk.game.words import counted
from beetle_kiosk.tools.printing import PRIZES
from beetle_kiosk.tools.printing.chart import die
from beetle_kiosk.tools.printing.decorations import (
    coloured_creature,
    divider,
    form_field,
    new_page,
    ribbon,
)
from beetle_kiosk.tools.printing.details import DriveDetails, Prizewinner
from beetle_kiosk.tools.printing.document import Document

_LEAVES = 11
_RAYS = 120
_LEAF = [complex(n / 10, n * (10 - n) * (16 - n) / 1500) for n in range(11)]
"""One edge of a leaf that runs from 0 to 1, widest near its stalk."""
_DRESS = {
    "first": (RED, 6, 0, "for the top score"),
    "second": (GREEN, 5, 5, "for the second highest score"),
    "third": (GREEN, 4, 1, "for the third highest score"),
    "booby": (BLUE, 1, 3, "for playing on to the very end"),
}
"""Each prize's colour, die and species, and what it is for when the score is not known."""


@dataclass(frozen=True)
class Certificate:
    """What a certificate says, from top to bottom, and the colour and die that it is dressed in."""

    title: str
    subtitle: str
    honour: str
    link: str
    """Such as "goes to"."""
    name: str
    """If empty, there is a line to write on."""
    deed: str
    signed: str
    tint: Colour
    face: int = 6
    margin: int = 0
    """At each end of the ribbon that the `honour` is on."""


def certificate_page(doc: Document, says: Certificate) -> Box:
    """Draw a certificate, and return the place in its wreath for a creature."""
    title, subtitle, plate, banner, link, name, rule, deed, foot = gilt_page(doc).rows(
        200, 90, 1130, 230, 150, 260, 60, 130, 260
    )
    with doc.colours(ink=CLOTH):
        doc.text(title, says.title, "display", 125 if len(says.title) < 32 else 85, lines=2)
    doc.text(subtitle, says.subtitle, "italic", 56)
    place = doc.repeated(_wreath, plate.moved(0, 55))
    with doc.colours(ink=INK, fill=says.tint, text=CARD):
        ribbon(doc, banner.inset(says.margin, 0), says.honour)
    doc.text(link.cut_top(40)[1], says.link, "italic", 60)
    if says.name:
        with doc.colours(ink=says.tint):
            long = doc.width(says.name, "display") * 105 > name.w
            doc.text(name, says.name, "display", 105 if long else 165, lines=2 if long else 1)
    else:
        doc.dots(name.x + 120, name.right - 120, name.bottom - 40)
    with doc.colours(ink=GOLD):
        divider(doc, rule.inset(300, 0))
    doc.text(deed, says.deed, "italic", 56)
    foot = foot.cut_bottom(150)[0]
    form_field(doc, foot.middle(1100, foot.h), says.signed, size=42)
    with doc.colours(ink=says.tint):
        for corner, _ in (foot.cut_left(130), foot.cut_right(130)):
            die(doc, corner.middle(130, 130), says.face)
    return place


def prize_certificate(doc: Document, drive: DriveDetails, winner: Prizewinner) -> None:
    tint, face, species, _ = _DRESS[winner.prize]
    says = Certificate(
        drive.title,
        drive.date,
        PRIZES[winner.prize],
        "is shared by" if winner.shared else "goes to",
        winner.name,
        _citation(drive, winner),
        "Signed" if drive.date else "Signed and dated",
        tint,
        face=face,
        margin=170,
    )
    place = certificate_page(doc, says)
    if drive.rules.art:
        turn = -1 if winner.prize == "booby" else 1  # It stands on its head for the booby prize.
        with doc.transformed(turn, complex(*place.centre) * (1 - turn)):
            coloured_creature(doc, place, drive.rules, species)
    else:
        die(doc, place.middle(450, 450), says.face)


def gilt_page(doc: Document) -> Box:
    """A new page, ruled in green and gold. Returns the room inside."""
    with doc.colours(ink=CLOTH):
        room = new_page(doc)
    with doc.colours(ink=GOLD):
        doc.rect(room.inset(-10), 4)
    return room.inset(70, 50)


def _citation(drive: DriveDetails, winner: Prizewinner) -> str:
    if winner.points is None:
        return _DRESS[winner.prize][-1]
    score = f"{counted(winner.points, 'point')} in {counted(drive.rounds, 'round')}"
    return f"for {score}, and never giving up" if winner.prize == "booby" else f"for {score}"


def _wreath(doc: Document, box: Box) -> Box:
    """Engraved rays in a laurel wreath. Returns the place for a creature."""
    centre, reach = complex(*box.centre), box.h * 0.5
    with doc.colours(ink=mix(GOLD, WHITE, 0.25)):
        for ray in range(_RAYS):
            way = rect(reach, 2 * pi * ray / _RAYS)
            tip, side = centre + way * (0.8 if ray % 2 else 0.92), way * 0.006j
            _polygon(doc, [centre + way * 0.1 - side, tip, centre + way * 0.1 + side])
    for side in (1, -1):
        _branch(doc, centre, reach * 1.1, side)
    return box.middle(box.h * 0.72, box.h * 0.86)


def _branch(doc: Document, centre: complex, radius: float, side: int) -> None:
    """Half of the wreath, from behind the ribbon to near the top. Points are complex numbers."""
    ways = [rect(1, pi / 2 - side * (0.6 + 1.8 * n / _LEAVES)) for n in range(_LEAVES + 1)]
    for n, way in reversed(list(enumerate(ways))):
        stalk, along = centre + radius * way, way * -1j * side * radius * (0.33 - 0.007 * n)
        for turn in (0,) if n == _LEAVES else (0.42, -0.8):
            _leaf(doc, stalk, along * rect(1, side * turn))
    for berry in (centre + radius * way for way in ways[1:-1]):
        for colour, size in ((INK, 17), (RED, 13)):
            with doc.colours(ink=colour):
                doc.disc(berry.real, berry.imag, size)


def _leaf(doc: Document, stalk: complex, length: complex) -> None:
    """Draw a leaf, hatched down one side of its vein, as a woodcut is."""
    edge = [stalk + length * point for point in _LEAF]
    other = [stalk + length * point.conjugate() for point in _LEAF]
    with doc.colours(ink=CLOTH, fill=mix(GREEN, (190, 215, 120), 0.6)):
        _polygon(doc, edge + other[::-1], 4)
        for start, end in [(0, edge[-1]), *((n / 10 - 0.1, edge[n]) for n in range(2, 10))]:
            vein = stalk + length * start
            doc.line((vein.real, vein.imag), (end.real, end.imag), 3)


def _polygon(doc: Document, points: list[complex], line: float = 0) -> None:
    doc.shape([(point.real, point.imag) for point in points], line)

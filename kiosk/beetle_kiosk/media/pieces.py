"""A drawing's objects, matched to the pieces in the rules and drawn by resvg."""

from collections.abc import Collection
from io import BytesIO
from math import isfinite
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Part
from beetle_kiosk.media.svg import Drawing, ViewBox, document, numbers, plain

if TYPE_CHECKING:
    from PIL.Image import Image

_SYNONYMS = {"antenna": "feeler", "feeler": "antenna"}
_TWO_TONES = ".tint{fill:#fff !important} .shade{fill:#000 !important}"


class Pieces:
    """A drawing's pieces. A user's can crash this, so those are used only in the worker."""

    def __init__(self, drawing: Drawing, parts: tuple[Part, ...], built_in: bool) -> None:
        self.drawing, self._built_in = drawing, built_in
        self.elements = _match(drawing, parts, built_in)
        """By the rules' names for them, in painting order."""
        self.fonts: list[str] = []
        """The files for any text."""
        self.by, self.to = 1 + 0j, 0j
        """A turn and scale, and then a move, that fit the pieces on to another creature."""

    def slots(self) -> dict[str, tuple[float, float] | None]:
        """Where on the page the artist wants each piece's number."""
        given = {
            name: numbers(each[0].get("data-slot", "")) for name, each in self.elements.items()
        }
        return {
            name: (slot[0], slot[1]) if len(slot) == 2 and all(map(isfinite, slot)) else None
            for name, slot in given.items()
        }

    def bounds(self, piece: str) -> ViewBox | None:
        """Roughly the part of the page that it covers. The built-in art says, to save a look."""
        page = self.drawing.page
        boxes = [numbers(each.get("data-box", "")) for each in self.elements[piece]]
        if not (self._built_in and all(boxes)):
            return covered(self.draw([piece], page, fitting(page, 60), True, True), page)
        corners = (complex(x, y) for box in boxes for x in box[::2] for y in box[1::2])
        points = [each * self.by + self.to for each in corners]
        xs, ys = [each.real for each in points], [each.imag for each in points]
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def draw(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        colour: bool,
        bare: bool,
    ) -> "Image":
        return opened(self.png(pieces, view, size, colour, bare))

    def png(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        colour: bool,
        bare: bool,
    ) -> bytes:
        import resvg_py  # Listing or explaining the built-in rules draws nothing.

        shown = {each for piece in pieces for each in self.elements[piece]}
        hidden = {each for piece in self.elements.values() for each in piece} - shown
        if bare and self._built_in:  # Its engraving is all clipped to the shapes beneath.
            hidden |= {cut for piece in shown for cut in piece.iterfind(".//*[@clip-path]")}
        markup = self.drawing.markup(shown, hidden)
        if (self.by, self.to) != (1, 0):
            a, b, to = self.by.real, self.by.imag, self.to
            markup = f'<g transform="matrix({a} {b} {-b} {a} {to.real} {to.imag})">{markup}</g>'
        return resvg_py.svg_to_bytes(
            document(markup, view, size),
            dpi=96,
            style_sheet=None if colour else _TWO_TONES,
            skip_system_fonts=True,
            font_files=self.fonts if "<text" in markup else None,
            font_family="Noto Sans",
            serif_family="Noto Sans",
            sans_serif_family="Noto Sans",
        )


def opened(png: bytes) -> "Image":
    from PIL.PngImagePlugin import PngImageFile  # `Image.open` would import four other formats.

    return PngImageFile(BytesIO(png)).convert("RGBA")


def fitting(view: ViewBox, side: int) -> tuple[int, int]:
    """The size in pixels of a view whose longer side has that many."""
    step = max(view[2:]) / side
    return max(1, round(view[2] / step)), max(1, round(view[3] / step))


def covered(image: "Image", view: ViewBox) -> ViewBox | None:
    """The part of the view that is not clear in its image."""
    if (box := image.getbbox()) is None:
        return None
    across, down = view[2] / image.width, view[3] / image.height
    wide, high = box[2] - box[0], box[3] - box[1]
    return view[0] + box[0] * across, view[1] + box[1] * down, wide * across, high * down


def _match(drawing: Drawing, parts: tuple[Part, ...], built_in: bool) -> dict[str, list[Element]]:
    found = {
        piece: _find(drawing, part.name, number, part.count)
        for part in parts
        for piece, number in zip(part.pieces, _numbering(drawing, part, built_in), strict=True)
    }
    if missing := [piece for piece, elements in found.items() if not elements]:
        raise BeetleError(f"has no piece named {', '.join(missing)}.")
    order = {each: index for index, each in enumerate(drawing.objects)}
    return dict(sorted(found.items(), key=lambda item: order[item[1][0]]))


def _numbering(drawing: Drawing, part: Part, built_in: bool) -> list[int]:
    """The drawn pieces that a part uses. Fewer legs are spread out: front and hind, for four."""
    wanted, drawn = part.count // 2, sum(name.startswith("leg") for name in drawing.named) // 2
    if built_in and part.name == "leg" and part.count % 2 == 0 and 1 < wanted < drawn:
        pairs = (round(pair * (drawn - 1) / (wanted - 1)) for pair in range(wanted))
        return [2 * pair + side for pair in pairs for side in (1, 2)]
    return list(range(1, part.count + 1))


def _find(drawing: Drawing, part: str, number: int, count: int) -> list[Element]:
    """A piece's elements: by its own name or, if a part's pieces share one name, by its place."""
    for name in map(plain, (part, _SYNONYMS.get(part, part))):
        same, numbered = drawing.named.get(name, []), drawing.named.get(f"{name}{number}", [])
        if len(same) >= count and not any(_holds(each, same) for each in numbered):
            return drawing.with_siblings(same) if count == 1 else [same[number - 1]]
        if found := numbered or (same if number == 1 else []):
            return drawing.with_siblings(found)
    return []


def _holds(group: Element, others: list[Element]) -> bool:
    return any(each in others for each in group.iter() if each is not group)

"""A user's drawing. It is parsed and drawn only in the worker, where it can do no harm."""

import atexit
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import ceil

from PIL import Image

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Part
from beetle_kiosk.media.pictures import shrink_pictures
from beetle_kiosk.media.pieces import Pieces, covered, fitting, opened
from beetle_kiosk.media.svg import Drawing, ViewBox
from beetle_kiosk.media.worker import Allowance, Worker, WorkerStopped

log = logging.getLogger(__name__)

CHECK_SECONDS = 1.8
DRAW_SECONDS = 1.0
"""For all the pieces at one size."""
LONGEST_SIDE = 2400
"""Past this many pixels, a creature is drawn smaller and enlarged."""
MOST_OVERLAP = 6
"""How many times the boxes round the pieces may cover the creature. Each is held as a picture."""
_SKETCH_SIDE = 300

_worker = Worker()
atexit.register(_worker.close)


@dataclass(frozen=True)
class ArtSurvey:
    """What the check of a drawing found."""

    view: ViewBox
    slots: dict[str, tuple[float, float] | None]
    bounds: dict[str, ViewBox]
    sketches: dict[str, bytes]
    """Each piece as a small PNG of the whole view."""


class OwnPieces:
    """A proxy for the `Pieces` in the worker. Making one checks the drawing."""

    def __init__(self, name: str, text: str, parts: tuple[Part, ...]) -> None:
        self._name, self._text, self._parts = name, text, parts
        try:
            self.survey = _worker.run(Allowance(CHECK_SECONDS), _survey, text, parts)
        except WorkerStopped as error:
            raise BeetleError(
                "is too much to draw: remove its filters, patterns or clones, or simplify it."
            ) from error
        self._longest_side = LONGEST_SIDE
        self._allowances: dict[tuple[int, bool], Allowance] = {}
        self._png = lru_cache(maxsize=len(self.survey.slots))(self._ask)  # Seats share a size.

    def bounds(self, piece: str) -> ViewBox:
        return self.survey.bounds[piece]

    def draw(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        colour: bool,
        bare: bool,
    ) -> Image.Image:
        """Those pieces in RGBA, drawn coarser if they are too much at this size."""
        side = ceil(size[0] / view[2] * max(self.survey.view[2:]) - 0.01)
        while self._longest_side:
            share = min(1, self._longest_side / side)
            small = ceil(size[0] * share), ceil(size[1] * share)
            job = min(side, self._longest_side), colour
            try:
                return opened(self._png(job, tuple(pieces), view, small)).resize(size)
            except (WorkerStopped, BeetleError, OSError):
                log.warning("%s is too much to draw in full detail.", self._name)
                first = self._longest_side == LONGEST_SIDE and job[0] > 2 * _SKETCH_SIDE
                self._longest_side = job[0] // 2 if first else 0
        return self._from_sketches(pieces, view, size)

    def _ask(
        self, job: tuple[int, bool], pieces: tuple[str, ...], view: ViewBox, size: tuple[int, int]
    ) -> bytes:
        """Get a PNG from the worker. Pieces of one `job`, a size and colour, share an allowance."""
        time = self._allowances.get(job) or Allowance(DRAW_SECONDS)
        last = next(reversed(self.survey.slots)) in pieces
        self._allowances = {} if last else {job: time}
        return _worker.run(time, _png, self._text, self._parts, pieces, view, size, job[1])

    def _from_sketches(
        self, pieces: Collection[str], view: ViewBox, size: tuple[int, int]
    ) -> Image.Image:
        whole = self.survey.view
        sketch = Image.new("RGBA", fitting(whole, _SKETCH_SIDE))
        for piece in pieces:
            sketch.alpha_composite(opened(self.survey.sketches[piece]))
        across, down = sketch.width / whole[2], sketch.height / whole[3]
        left, top = (view[0] - whole[0]) * across, (view[1] - whole[1]) * down
        extent = left, top, left + view[2] * across, top + view[3] * down
        return sketch.transform(size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)


# The rest runs in the worker.


@lru_cache(maxsize=1)
def _pieces(text: str, parts: tuple[Part, ...]) -> Pieces:
    pieces = Pieces(drawing := Drawing(text), parts, built_in=False)
    shrink_pictures(drawing.all("image", "feImage"))
    texts = (text for each in chain(*pieces.elements.values()) for text in each.iter("text"))
    if drawing.all("text"):
        pieces.fonts = _fonts(" ".join("".join(each.itertext()) for each in texts))
    return pieces


def _fonts(words: str) -> list[str]:
    from beetle_kiosk.drawing.fonts import (  # Slow, and most drawings have none.
        font_file,
        font_runs,
    )

    fonts = [run.font for run in font_runs(" ".join(words.split()))]
    if not all(fonts):
        raise BeetleError("has text in letters that no font here has: use Path > Object to Path.")
    return list(dict.fromkeys([font_file("noto_sans"), *(font.path for font in fonts if font)]))


def _png(
    text: str,
    parts: tuple[Part, ...],
    pieces: Collection[str],
    view: ViewBox,
    size: tuple[int, int],
    colour: bool,
) -> bytes:
    try:
        return _pieces(text, parts).png(pieces, view, size, colour, bare=False)
    except ValueError as error:
        raise BeetleError(f"cannot be drawn ({error}).") from error


def _survey(text: str, parts: tuple[Part, ...]) -> ArtSurvey:
    def sketch(pieces: Collection[str], view: ViewBox) -> bytes:
        return _png(text, parts, pieces, view, fitting(view, _SKETCH_SIDE), colour=True)

    page, slots = _pieces(text, parts).drawing.page, _pieces(text, parts).slots()
    left, top, width, height = covered(opened(sketch(slots, page)), page) or page
    margin = max(width, height) / 25
    view = left - margin, top - margin, width + 2 * margin, height + 2 * margin
    sketches = {piece: sketch([piece], view) for piece in slots}
    bounds = {piece: box for piece in slots if (box := covered(opened(sketches[piece]), view))}
    if blank := [piece for piece in slots if piece not in bounds]:
        raise BeetleError(
            f"shows nothing for {', '.join(blank)}: "
            "each piece must be on the page, and any picture embedded, not linked."
        )
    if sum(box[2] * box[3] for box in bounds.values()) > MOST_OVERLAP * view[2] * view[3]:
        raise BeetleError("has too many large pieces on top of one another: use fewer.")
    return ArtSurvey(view, slots, bounds, sketches)

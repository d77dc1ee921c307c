"""Find a creature's art, check it, and draw any of its pieces."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import beetle_assets
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import read_bytes, suggestion, text_of
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.media.pieces import Pieces
from beetle_kiosk.media.svg import Drawing, ViewBox

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_SVG_BYTES = 2_000_000


class Source(Protocol):
    """What draws an artwork: a built-in file, a user's in the worker, or a player's strokes."""

    def bounds(self, piece: str) -> ViewBox | None: ...

    def draw(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        colour: bool,
        bare: bool,
    ) -> "Image": ...


@dataclass(frozen=True, eq=False)
class Artwork:
    """One creature's drawing, which can be drawn piece by piece."""

    source: Source
    view: ViewBox
    """What to show. A user's creature may fill only a corner of its page."""
    pieces: Mapping[str, tuple[float, float] | None]
    """In painting order, each with where the artist wants its number."""
    built_in: bool
    _bounds: dict[str, ViewBox] = field(default_factory=dict, init=False)

    def bounds(self, piece: str) -> ViewBox:
        if piece not in self._bounds:
            self._bounds[piece] = self.source.bounds(piece) or self.view
        return self._bounds[piece]

    def centred_in(self, size: tuple[int, int]) -> tuple[float, float, float]:
        """The left and top of a picture that it just fits in, and the pixels to each unit."""
        left, top, wide, high = self.view
        zoom = min(size[0] / wide, size[1] / high)
        return left - (size[0] / zoom - wide) / 2, top - (size[1] / zoom - high) / 2, zoom

    def draw(
        self,
        pieces: Collection[str],
        view: ViewBox,
        size: tuple[int, int],
        *,
        colour: bool = True,
        bare: bool = False,
    ) -> "Image":
        """Those pieces in RGBA. `bare` is quicker, for when only their shape is wanted."""
        return self.source.draw(pieces, view, size, colour, bare)


def check_art(rules: Rules) -> None:
    if rules.art:
        _artwork(_files(rules.art)[0], rules.parts)


@lru_cache(maxsize=MOST_SEATS)
def artwork(rules: Rules, seat: int) -> Artwork | None:
    """A seat's art. None if there is none, or it was lost or spoilt since the match was stored."""
    if not rules.art:
        return None
    try:
        files = _files(rules.art)
        return _artwork(files[seat % len(files)], rules.parts)
    except BeetleError:
        return None


def _files(art: str) -> list[Path]:
    if art.lower().endswith(".svg"):
        return [Path(art)]
    creatures = {path.stem: path for path in sorted(beetle_assets.ART.iterdir())}
    if art not in creatures:
        raise BeetleError(
            f"the art {art!r} is neither an .svg file nor a built-in creature"
            f"{suggestion(art, creatures)}"
        )
    return sorted(creatures[art].glob("*.svg")) or [creatures[art]]


def _artwork(path: Path, parts: tuple[Part, ...]) -> Artwork:
    if path.is_relative_to(beetle_assets.ART):
        return _built_in(path, parts)
    art = _own_or_fault(path, read_bytes(path, MOST_SVG_BYTES), parts)
    if isinstance(art, str):
        raise BeetleError(f"{path.name} {art}")
    return art


@cache
def built_in_drawing(path: Path) -> Drawing:
    return Drawing(path.read_text("utf-8"))


@lru_cache(maxsize=MOST_SEATS)
def _built_in(path: Path, parts: tuple[Part, ...]) -> Artwork:
    try:
        pieces = Pieces(built_in_drawing(path), parts, built_in=True)
    except BeetleError as error:
        raise BeetleError(f"the built-in art {error}") from error
    return Artwork(pieces, pieces.drawing.page, pieces.slots(), built_in=True)


@lru_cache(maxsize=2)
def _own_or_fault(path: Path, data: bytes, parts: tuple[Part, ...]) -> Artwork | str:
    """A user's art or its fault, cached because the settings try one rules file several times."""
    from beetle_kiosk.media.own_art import OwnPieces  # The built-in art needs no worker.

    try:
        pieces = OwnPieces(path.name, text_of(path, data), parts)
    except BeetleError as error:
        return str(error)
    return Artwork(pieces, pieces.survey.view, pieces.survey.slots, built_in=False)

"""The art for each piece of a recipe: the species' own, another style fitted on, or crayon.

The workshop has worked out how every style sits on every body and head (art/fitting.py).
"""

import json
import logging
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import beetle_assets
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import decode, read_bytes
from beetle_kiosk.game.recipe import SPECIES, Recipe, beetle_part
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.media.art import MOST_SVG_BYTES, Artwork, artwork, built_in_drawing
from beetle_kiosk.media.pieces import Pieces
from beetle_kiosk.media.svg import Drawing

log = logging.getLogger(__name__)

PieceArt = tuple[tuple[str, Artwork], ...]
"""Each piece and the art that draws it, in painting order."""

_BEETLES = beetle_assets.ART / "beetle"
_ON_THE_HEAD = ("eye", "feeler")


def art_by_piece(rules: Rules, recipe: Recipe, colour: bool) -> PieceArt:
    """The art for each piece, or nothing if the rules have no art. Crayon is only for `colour`."""
    base = artwork(rules, recipe.number)
    return _assembled(base, rules, recipe, colour) if base else ()


@lru_cache(maxsize=64)
def _assembled(base: Artwork, rules: Rules, recipe: Recipe, colour: bool) -> PieceArt:
    arts = dict.fromkeys(base.pieces, base)
    for part in rules.parts:
        for piece in part.pieces:
            if recipe.skin:
                arts[piece] = (colour and _crayon(recipe.skin, rules.art, part, base)) or base
            elif rules.art == "beetle":
                arts[piece] = _styled(recipe, part, piece) or base
    return tuple(arts.items())


def _styled(recipe: Recipe, part: Part, piece: str) -> Artwork | None:
    body, name = SPECIES[recipe.number], beetle_part(part.name)
    head, style = recipe.style("head") if name in _ON_THE_HEAD else body, recipe.style(name)
    legs = recipe.style("leg") if name == "feeler" else body  # Others' may reach its own feelers.
    return None if body == head == style == legs else _fitted(body, head, style, part, piece)


@lru_cache(maxsize=256)
def _fitted(body: str, head: str, style: str, part: Part, piece: str) -> Artwork:
    name = beetle_part(part.name)
    file = _BEETLES / "styles" / f"{name}-{style}.svg"
    if not file.exists():
        file = _BEETLES / f"{SPECIES.index(style) + 1}-{style}.svg"
    pieces = Pieces(built_in_drawing(file), (part,), built_in=True)
    number = int(pieces.elements[piece][0].get("id", "").partition("-")[2] or 0)
    host = f"{body}+{head}" if name in _ON_THE_HEAD else body
    a, b, x, y = _fittings()[host][name][style][max(0, number - 1) // 2]
    if number % 2:  # A left piece is the mirror image of the right.
        b, x = -b, -x
    page = pieces.drawing.page
    by, midline = complex(a, b), page[2] / 2
    to = complex(x, y) + midline - midline * by
    pieces.by, pieces.to = by, to
    slot = complex(*pieces.slots()[piece] or ()) * by + to
    return Artwork(pieces, page, {piece: (slot.real, slot.imag)}, built_in=True)


@cache
def _fittings() -> dict[str, dict[str, dict[str, list[list[float]]]]]:
    """Each pair's turn and scale, then its move from the midline, by host, part and style."""
    return dict(json.loads((_BEETLES / "styles" / "fittings.json").read_bytes()))


@lru_cache(maxsize=96)
def _crayon(skin: str, art: str | None, part: Part, base: Artwork) -> Artwork | None:
    """A part's art from a crayon skin. None if that is lost, another creature's, or lacks it."""
    drawing = _skin(skin)
    if drawing is None or drawing.all("svg")[0].get("data-art") != Path(art or "").name:
        return None
    try:
        return replace(base, source=Pieces(drawing, (part,), base.built_in), built_in=True)
    except BeetleError:
        return None


@lru_cache(maxsize=16)
def _skin(path: str) -> Drawing | None:
    try:
        return Drawing(decode(read_bytes(Path(path), MOST_SVG_BYTES)))
    except BeetleError as error:
        log.warning("A crayon beetle is shown as its species: %s", error)
        return None

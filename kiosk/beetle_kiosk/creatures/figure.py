"""All the pieces of one creature at one size, made from its art or as labelled tokens."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from math import ceil, dist, floor

from PIL import Image

from beetle_kiosk.creatures.faint import inside, is_line_drawing, strengthened, strokes
from beetle_kiosk.creatures.rays import Ray, find_rays
from beetle_kiosk.creatures.sprite import SOLID, Sprite, above, compact, margin, two_tone
from beetle_kiosk.creatures.tokens import tokens
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import deflated, image_bytes, image_cache, pooled
from beetle_kiosk.drawing.canvas import Point
from beetle_kiosk.drawing.medium import E_PAPER, Medium
from beetle_kiosk.drawing.palette import seat_colour
from beetle_kiosk.game.recipe import Looks, Recipe, recipe_of
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.media.hybrids import PieceArt, art_by_piece


@dataclass(frozen=True)
class Figure:
    """One creature's sprites at one size."""

    size: Size
    sprites: dict[str, Sprite]
    """In painting order."""
    badge: float
    """How large a piece's number should be."""
    labels: Image.Image | None = None
    pivots: dict[str, Point] = field(default_factory=dict)
    """The joints that are known without looking, as those of a drawn creature are."""


def figure(
    rules: Rules, looks: Looks, size: Size, medium: Medium, framed: bool = False, bare: bool = False
) -> Figure:
    """A creature's sprites. Each is cached by itself, because a hybrid's stages share most.

    One that was drawn small or in a corner is `framed` for show, but never while it is drawn on.
    `bare` is for when only shapes are wanted, which on e-paper are much quicker to make.
    """
    recipe = recipe_of(looks)
    undrawn = replace(recipe, sketches=()) if recipe.sketches else recipe
    if not (arts := art_by_piece(rules, undrawn, medium.colour)):
        medals = _colour_tokens if medium.colour else _plain_tokens
        made = medals(rules, recipe.number, size, medium)
        return _drawn_tokens(made, rules, recipe, medium) if recipe.sketches else made
    if recipe.sketches:
        sprites, pivots = _drawn(rules, recipe, arts, size, medium, framed)
    elif bare and medium == E_PAPER and all(art.built_in for _, art in arts):
        sprites, pivots = {piece: _bare_piece(art, piece, size) for piece, art in arts}, {}
    else:
        cache, pivots = _colour_piece if medium.colour else _plain_piece, {}
        sprites = {piece: cache(art, piece, recipe.number, size, medium, 1) for piece, art in arts}
    badge = 26 * next(iter(sprites.values())).scale
    bolder = min(badge * 1.2, 22)  # Small creatures need it.
    return Figure(size, sprites, max(badge, bolder), pivots=pivots)


def _drawn(
    rules: Rules, recipe: Recipe, arts: PieceArt, size: Size, medium: Medium, framed: bool
) -> tuple[dict[str, Sprite], dict[str, Point]]:
    """The sprites and pivots of a creature that has drawn pieces."""
    from beetle_kiosk.creatures.drawn.layout import laid_out  # Most games draw nothing.

    cache = _colour_piece if medium.colour else _plain_piece
    sprites, pivots = {}, {}
    placed = laid_out(rules, recipe, arts, framed, medium.colour)
    for piece, (art, by, move, pivot, marks) in placed.items():
        sprite = cache(art, piece, recipe.number, size, medium, by)
        over = cache(marks, piece, recipe.number, size, medium, by) if marks else None
        scale = sprite.scale
        sprites[piece] = sprite.moved(round(move.real * scale), round(move.imag * scale), over)
        if pivot is not None:
            pivots[piece] = size[0] / 2 + pivot.real * scale, size[1] / 2 + pivot.imag * scale
    return sprites, pivots


def _drawn_tokens(medals: Figure, rules: Rules, recipe: Recipe, medium: Medium) -> Figure:
    """The tokens, with what was drawn for each in place of its medal."""
    from beetle_kiosk.creatures.drawn.layout import token_art

    cache, sprites = _colour_piece if medium.colour else _plain_piece, dict(medals.sprites)
    for piece, sketch in recipe.sketches_for(rules).items():
        place = sprites[piece].box.inset(margin(sprites[piece].scale))
        art = token_art(rules, recipe, sketch, piece)
        sprite = cache(art, piece, recipe.number, place.size, medium, 1).moved(place.x, place.y)
        sprites[piece] = replace(sprite, slot=place.centre)
    return replace(medals, sprites=sprites)


@image_cache(5 * MOST_SEATS, 0.5, lambda rays: 40_000)  # A dozen beetles', or more in a hall.
def rays(
    rules: Rules, recipe: Recipe, size: Size, medium: Medium, only: tuple[str, ...] = ()
) -> dict[str, list[Ray]]:
    """The rays that mark each piece, or some, as the newest. Tokens are too crowded for any."""
    made = figure(rules, recipe, size, medium)
    return {} if made.labels else find_rays(made.sprites, size, only or made.sprites)


def _weigh(sprite: Sprite) -> int:
    """A sprite's bytes in a cache. In black and white it holds its dots, and perhaps an outline."""
    return image_bytes(sprite.ink) * (1 if sprite.medium.colour else 4)


def _weigh_all(made: Figure) -> int:
    return sum(map(_weigh, made.sprites.values()))


def _tokens(rules: Rules, seat: int, size: Size, medium: Medium) -> Figure:
    return Figure(size, *tokens(rules, seat, size, medium))


def _piece(art: Artwork, piece: str, seat: int, size: Size, medium: Medium, by: float) -> Sprite:
    if by < 1 and medium.colour and art.built_in:
        return _shrunk(_colour_piece(art, piece, seat, size, medium, 1), size, by)
    sprite = _sprite(art, [piece], size, medium, False, by)
    if not art.built_in:
        return _adapted(sprite, seat, art.pieces[piece] is not None)
    return sprite


def _shrunk(sprite: Sprite, size: Size, by: float) -> Sprite:
    """Made smaller about the middle of the picture, which is quicker than drawing it again."""

    def moved(x: float, y: float) -> Point:
        return x * by + size[0] / 2 * (1 - by), y * by + size[1] / 2 * (1 - by)

    box = Box.around(*moved(*sprite.box.centre), *(max(1, side * by) for side in sprite.box.size))
    ink, clear = sprite.ink.resize(box.size), box.inset(-ceil(margin(sprite.scale) * (1 - by)))
    ink = deflated(ink.crop(clear.moved(-box.x, -box.y).corners))
    return replace(sprite, ink=ink, box=clear, slot=moved(*sprite.slot))


_colour_tokens = pooled(_tokens, _weigh_all)
_plain_tokens = image_cache(MOST_SEATS, 12, _weigh_all)(_tokens)
_colour_piece = pooled(_piece, _weigh)
_plain_piece = image_cache(50 * MOST_SEATS, 12, _weigh)(_piece)


@image_cache(20 * MOST_SEATS, 4, _weigh)
def _bare_piece(art: Artwork, piece: str, size: Size) -> Sprite:
    return _sprite(art, [piece], size, E_PAPER, True)


@image_cache(3, 16, lambda sprite: image_bytes(sprite.ink))
def whole(art: Artwork, size: Size, medium: Medium, bare: bool = False) -> Sprite:
    """A finished built-in creature as one sprite, which is quicker than its pieces."""
    return _sprite(art, art.pieces, size, medium, bare)


def _sprite(
    art: Artwork,
    pieces: Collection[str],
    size: Size,
    medium: Medium,
    bare: bool = False,
    by: float = 1,
) -> Sprite:
    """Some pieces as one sprite, enlarged `by` that much about the middle of the picture."""
    left, top, zoom = art.centred_in(size)
    scale = zoom * max(art.view[2:]) / 300
    left, top = (
        edge + side / zoom * (1 - 1 / by) / 2 for edge, side in zip((left, top), size, strict=True)
    )
    zoom *= by
    first = next(iter(pieces))
    # A rough look first, because resvg's time goes on pixels, even clear ones.
    x, y, w, h = art.bounds(first) if len(pieces) == 1 else art.view
    x, y = floor((x - left) * zoom) - 1, floor((y - top) * zoom) - 1
    box = Box(x, y, ceil(w * zoom) + 3, ceil(h * zoom) + 3)
    view = left + box.x / zoom, top + box.y / zoom, box.w / zoom, box.h / zoom
    ink = art.draw(pieces, view, box.size, colour=medium.colour, bare=bare)
    x, y, right, bottom = ink.getbbox() or (0, 0, 1, 1)
    trimmed = Box(x, y, right - x, bottom - y).inset(-margin(scale))
    ink, box = ink.crop(trimmed.corners), trimmed.moved(box.x, box.y)
    if given := art.pieces[first]:
        slot = (given[0] - left) * zoom, (given[1] - top) * zoom
    else:
        slot = _middle(ink.getchannel("A"), box)
    if art.built_in and not medium.colour:
        ink = (
            Image.merge("RGBA", [above(ink.getchannel("A"), SOLID)] * 4)
            if bare
            else two_tone(ink, False)
        )
    return Sprite(compact(ink, medium) if art.built_in else deflated(ink), box, slot, scale, medium)


def _adapted(drawn: Sprite, seat: int, has_slot: bool) -> Sprite:
    """A user's piece made fit to show, as it may be in any colours, or in faint lines alone."""
    ink, scale, medium = drawn.ink, drawn.scale, drawn.medium
    if not is_line_drawing(ink, scale):
        ink = ink if medium.colour else two_tone(ink, True)
        return replace(drawn, ink=strengthened(ink, False, scale, seat_colour(seat), medium))
    won = strengthened(ink, True, scale, seat_colour(seat), medium)
    lines = strokes(ink, medium.smooth)
    slot = drawn.slot if has_slot else _middle(inside(lines, scale), drawn.box)
    return replace(drawn, ink=won, lines=lines, slot=slot)


def _middle(shape: Image.Image, box: Box) -> tuple[float, float]:
    """The point of the piece that is nearest its centre, which a bent leg does not pass through."""
    cells = shape.resize((25, 25), Image.Resampling.BOX).tobytes()
    solid = max(cells) / 2
    on = (divmod(index, 25) for index, cover in enumerate(cells) if cover >= solid)
    row, column = min(on, key=lambda cell: dist(cell, (12, 12)))
    return box.x + (column + 0.5) * box.w / 25, box.y + (row + 0.5) * box.h / 25

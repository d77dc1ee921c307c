"""A creature in any state: pieces inked, outlined or dotted, and numbered if they can be rolled."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, pi, sin

from PIL import Image, ImageChops

from beetle_kiosk.creatures.figure import Figure, figure, rays, whole
from beetle_kiosk.creatures.rays import draw_rays
from beetle_kiosk.creatures.sprite import Sprite, along, margin
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, Point
from beetle_kiosk.drawing.decorations import star
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import INK, SUNLIGHT, WHITE, Colour, seat_colour
from beetle_kiosk.drawing.text import STRONG, width
from beetle_kiosk.game.recipe import Looks, discovered, recipe_of
from beetle_kiosk.game.rulebook import faces_label
from beetle_kiosk.game.rules import Creature, Part, PieceState, Rules
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.media.hybrids import art_by_piece
from beetle_kiosk.media.pictures import on_white

_SMALLEST_BADGE = 13


def portrait(
    rules: Rules, creature: Creature, looks: Looks, size: Size, medium: Medium
) -> Image.Image:
    """The creature on a clear ground, in RGBA."""
    canvas = Canvas(size, medium, None)
    if creature == rules.whole and (art := _woodcut(rules, looks, medium)):
        _lay(canvas, sprite := whole(art, size, medium), sprite.ink)
    else:
        paint_creature(canvas, rules, creature, looks, framed=True)
    return canvas.image


def silhouette(rules: Rules, looks: Looks, size: Size, medium: Medium, dotted: bool) -> Image.Image:
    """The shape of a creature that nobody has claimed yet."""
    canvas, art = Canvas(size, medium, None), _woodcut(rules, looks, medium)
    made = (
        [whole(art, size, medium, True)]
        if art
        else figure(rules, looks, size, medium, framed=True).sprites.values()
    )
    for sprite in made:
        _lay(canvas, sprite, sprite.dotted if dotted else sprite.outline)
    return canvas.image


def paint_creature(
    canvas: Canvas,
    rules: Rules,
    creature: Creature,
    looks: Looks,
    newest: tuple[str, ...] = (),
    framed: bool = False,
) -> None:
    """Paint the creature over the whole canvas. `newest` names pieces to mark."""
    recipe = recipe_of(looks)
    so_far, size = discovered(rules, recipe, creature), canvas.box.size
    made = figure(rules, so_far, size, canvas.medium, framed, bare=not any(creature))
    pieces = {piece: (part, standing) for piece, part, standing in rules.pieces(creature)}
    _lay_pieces(canvas, made, {piece: now for piece, (_, now) in pieces.items()}, newest)
    for piece in newest:
        if recipe.sketches:  # Every stroke changes the rays, which are slow to find.
            if not canvas.medium.colour:  # In colour, the glow is enough.
                draw_rays(canvas, rays(rules, so_far, size, canvas.medium, newest).get(piece, []))
            continue
        # The finished creature's rays are ready, and serve unless the piece has yet to move.
        settled = figure(rules, recipe, size, canvas.medium).sprites.get(piece)
        stage = recipe if settled is made.sprites.get(piece) else so_far
        draw_rays(canvas, rays(rules, stage, size, canvas.medium).get(piece, []))
    if made.labels:
        canvas.paste(made.labels, 0, 0)
    wanted = {piece: part for piece, (part, now) in pieces.items() if now is PieceState.OPEN}
    for box, label in _badges(made, wanted, canvas.box):
        if made.labels:  # An outlined token is a badge already.
            _number_token(canvas, box, label if made.badge > 8 else "")
        else:
            tint = seat_colour(recipe.number)
            canvas.paste(_badge(label, box.size, tint, canvas.medium), box.x, box.y)
    for piece in newest if made.labels else ():
        _star(canvas, made.sprites[piece].slot, made.badge)


def _lay_pieces(
    canvas: Canvas, made: Figure, states: dict[str, PieceState], newest: tuple[str, ...]
) -> None:
    order = list(made.sprites)
    if not canvas.medium.colour:  # A blank on top would seem to be a bite out of what is won.
        order.sort(key=lambda piece: states[piece] is PieceState.OWNED)
    for piece in order:
        sprite, standing = made.sprites[piece], states[piece]
        if piece in newest and canvas.medium.colour:
            _lay(canvas, sprite, sprite.glow)
        if standing is PieceState.OWNED:
            for layer in sprite.layers:
                _lay(canvas, layer, layer.ink)
        elif standing is PieceState.OPEN and canvas.medium.colour:
            _lay(canvas, sprite, sprite.outline)
        else:  # With no colour to tell them apart, an unbroken line must always mean won.
            _lay(canvas, sprite, sprite.dotted)


def prewarm_creature(
    rules: Rules, creature: Creature, looks: Looks, size: Size, medium: Medium
) -> None:
    """Cache the pieces and rays that any later roll may need. Asking again keeps them cached."""
    if not all(size):
        return
    so_far = discovered(rules, recipe := recipe_of(looks), creature)
    next_stages = (so_far.wearing(part, recipe.style(part)) for part in ("head", "leg"))
    for stage in (so_far, *next_stages, recipe):
        figure(rules, stage, size, medium)
    if not recipe.sketches:
        rays(rules, recipe, size, medium)


def prewarm_drawing(rules: Rules, creature: Creature, looks: Looks, medium: Medium) -> None:
    """Find where the pieces belong, which would otherwise hold up a player's first stroke."""
    from beetle_kiosk.creatures.drawn.layout import laid_out  # Most games draw nothing.

    so_far = discovered(rules, recipe_of(looks), creature)
    if arts := art_by_piece(rules, replace(so_far, sketches=()), medium.colour):
        laid_out(rules, so_far, arts, False, medium.colour)


@image_cache(100, 1, lambda boxes: 0)
def piece_boxes(
    rules: Rules, creature: Creature, looks: Looks, size: Size, medium: Medium
) -> dict[str, Box]:
    """Each piece's box in the portrait."""
    made = figure(rules, discovered(rules, recipe_of(looks), creature), size, medium)
    return {piece: each.box.inset(margin(each.scale)) for piece, each in made.sprites.items()}


def _woodcut(rules: Rules, looks: Looks, medium: Medium) -> Artwork | None:
    """The one built-in drawing that has all its pieces, if there is one."""
    if recipe_of(looks).sketches:
        return None
    arts = {art for _, art in art_by_piece(rules, recipe_of(looks), medium.colour)}
    return art if len(arts) == 1 and (art := arts.pop()).built_in else None


def _lay(canvas: Canvas, sprite: Sprite, image: Image.Image) -> None:
    canvas.paste(image, sprite.box.x, sprite.box.y)


def _badges(made: Figure, wanted: dict[str, Part], room: Box) -> Iterator[tuple[Box, str]]:
    """The box and label of each number: one for every open part, and more where there is room."""
    side = max(_SMALLEST_BADGE, round(made.badge))
    firsts = set({part.name: piece for piece, part in reversed(wanted.items())}.values())
    taken: list[Box] = []
    roomy = side <= made.badge + 1

    def priority(piece: str) -> tuple[bool, int]:  # A large piece has other places for its number.
        return not roomy and piece not in firsts, min(made.sprites[piece].box.size)

    for piece in sorted(wanted, key=priority):
        sprite, label = made.sprites[piece], faces_label(wanted[piece])
        broad = not made.labels and len(wanted) == 1 and min(sprite.box.size) > sprite.scale * 105
        high = side * 1.6 if broad else side
        wide = max(high, min(width(label, STRONG, high * 0.7) + high * 0.4, room.w / 2))
        place = Box.around(*sprite.slot, high * 1.15 if made.labels else wide, high)
        movable = not made.labels and (piece in firsts or roomy)
        nudges = _NUDGES if movable else _NUDGES[:1]
        tries = (_within(place.moved(x * side, y * side), room) for x, y in nudges)
        free = (box for box in tries if not any(box.inset(side / 9).overlaps(t) for t in taken))
        if box := next(free, _within(place, room) if piece in firsts else None):
            taken.append(box)
            yield box, label


_NUDGES = [
    (far * sin(way * pi / 4), far * cos(way * pi / 4))
    for far in (0, 0.3, 0.6, 0.9)
    for way in range(8 if far else 1)
]


def _within(box: Box, room: Box) -> Box:
    x, y = max(0, min(box.x, room.w - box.w)), max(0, min(box.y, room.h - box.h))
    return Box(x, y, box.w, box.h)


@image_cache(80, 4)
def _badge(label: str, size: Size, tint: Colour, medium: Medium) -> Image.Image:
    canvas, high = Canvas(size, medium, None), size[1]
    if medium.colour:
        canvas.panel(canvas.box, tint, WHITE, high / 16, high / 2)
    else:  # A whole ring would have as much ink as the piece, and from afar would pass for it.
        canvas.panel(canvas.box, WHITE, INK, 1, high / 2)
        ring = ImageChops.invert(on_white(canvas.image).convert("L"))
        canvas.stamp(ring, 0, 0, WHITE)
        for x, y in along(ring, 3):
            canvas.fill(Box(x, y, 1, 1), INK)
    canvas.text(canvas.box.inset(1), label, STRONG, high * 0.7, WHITE if medium.colour else INK)
    return canvas.image


def _number_token(canvas: Canvas, box: Box, label: str) -> None:
    """Write a token's faces on it, or only the first if they do not fit: the chart has the rest."""
    if not canvas.fit(box, label, STRONG, box.h * 0.7).whole:
        label = label.replace("–", ",").partition(",")[0]
    canvas.text(box, label, STRONG, box.h * 0.7)


def _star(canvas: Canvas, token: Point, across: float) -> None:
    """Draw a star on a token's shoulder."""
    side = max(13, across * 1.1)
    shoulder = Box.around(token[0] + side * 0.45, token[1] - side * 0.45, side * 0.7, side * 0.7)
    x, y = _within(shoulder, canvas.box).centre
    edge, fill, share = (INK, SUNLIGHT, 0.31) if canvas.medium.colour else (WHITE, INK, 0.35)
    canvas.shape(star(x, y, side * 0.39), edge)
    canvas.shape(star(x, y, side * share), fill)

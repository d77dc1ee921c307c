"""The table during a round, and how a roll arrives on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sin

from PIL import Image

from beetle_kiosk.creatures.creature import piece_boxes, prewarm_creature
from beetle_kiosk.creatures.showing import DRAW_ON, specimen
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.die import TUMBLE
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, Colour, mix, seat_colour
from beetle_kiosk.drawing.region import Region, Tile
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.game.match import Match
from beetle_kiosk.modes.table import commentary, seats
from beetle_kiosk.modes.table.drawing.console import News, put_centre, put_console
from beetle_kiosk.modes.table.drawing.controls import put_controls
from beetle_kiosk.modes.table.drawing.places import CardExtras, on_wall, round_table
from beetle_kiosk.modes.table.drawing.seat import put_seat
from beetle_kiosk.modes.table.drawing.stickers import show_star
from beetle_kiosk.modes.table.scenes import Playing
from beetle_kiosk.modes.table.seats import SeatView


def motion(scene: Playing) -> float:
    rolls = seats.latest(scene.match)
    return TUMBLE + DRAW_ON * any(roll.pieces for roll in rolls) if rolls else 0


def lay_out(scene: Playing, region: Region) -> None:
    tumbling = bool(seats.latest(scene.match)) and region.before(TUMBLE)
    match = scene.match
    drawing = {match.setup.team_of(roll.seat) for roll in seats.latest(match) if roll.pieces}
    shown = seats.in_the_air(scene) if tumbling else scene
    offered = {each.name for each in scene.actions}
    for place, seat, box in _put_table(shown, region, tumbling):
        if region.moves and not tumbling and seat.team in drawing:
            _draw_on(place, box, match, seat)
        if offered and all(box.size):
            _put_styling(place, box, scene, seat, offered)
    if scene.count:
        side = min(region.box.size) * 0.42
        middle = region.box.middle(side, side)
        show_star(
            region, middle.moved(0, -side * 0.2 * (region.look.layout == "wall")), str(scene.count)
        )


def prewarm(scene: Playing, region: Region) -> None:
    setup, round_ = scene.match.setup, scene.match.round
    rules, crowded = setup.rules, region.medium.colour and round_.brink
    for _, seat, box in _put_table(scene, region):
        # With a win in the pool, there is room for only one creature's later pieces.
        if not crowded or seat.team == setup.team_of(round_.turn):
            prewarm_creature(rules, seat.creature, seat.recipe, box.size, region.medium)


def prewarm_round(match: Match, region: Region) -> None:
    """A round that is about to start: each creature, and each name in all that a roll may say."""
    prewarm(scene := commentary.playing(match), region)
    rules = match.setup.rules
    for place, seat, box in _put_table(scene, region):
        place.put(box, specimen, rules, rules.whole, seat.recipe, (), ground=CARD)
    first = rules.dice_for(rules.useful_faces(rules.blank)[0])
    for _ in range(2 * len(match.setup.players)):  # Each gains a part, and then misses.
        if (match := match.roll(first)).round.winners:
            break
        for each in (scene := commentary.playing(match), seats.in_the_air(scene)):
            _put_table(each, region)


def picture_sizes(match: Match, region: Region) -> dict[int, Size]:
    """How large each team's creature was drawn during the round."""
    scratch = replace(region, tiles=[], moving=[], targets=[])
    return {seat.team: box.size for _, seat, box in _put_table(Playing(match, "", "", ""), scratch)}


def _put_table(
    scene: Playing, region: Region, tumbling: bool = False
) -> list[tuple[Region, SeatView, Box]]:
    setup, rolls = scene.match.setup, scene.match.round.rolls
    faces = rolls[-1].dice if rolls else ()
    button = region.look.big_button and setup.options.pace != "speed"
    news = News(
        setup.rules,
        scene.title,
        scene.headline,
        scene.prompt,
        faces,
        tumbling,
        scene.remark,
        button,
    )
    everyone = range(len(setup.players))
    notes = any(seats.note(setup, seat) for seat in everyone)
    extras = CardExtras(notes, verdicts=setup.options.pace != "turns")
    if region.look.layout == "table":  # Partners sit apart, so each sees their creature.
        table = round_table(region, len(everyone))
        groups: Sequence[tuple[int, ...]] = [(seat,) for seat in everyone]
        put_centre(table, news)
        places = table.seats
    else:
        room = put_console(region, news).inset(max(1, 3 * region.unit))
        places, groups = on_wall(region.part(room), len(setup.teams), extras), setup.teams
    cards = []
    for place, sitters in zip(places, groups, strict=True):
        seat = seats.seat_view(scene, sitters)
        cards.append((place, seat, put_seat(place, setup.rules, seat, extras).creature))
        for each in sitters:
            together = setup.options.pace == "together"
            place.target(place.box, BIG if together else seat_button(setup.place(each)))
    return cards


def _put_styling(
    region: Region, box: Box, scene: Playing, seat: SeatView, offered: set[str]
) -> None:
    """The parts that a tap would change, and the button for the brush or for another species."""
    number = seat.team + 1
    tint, rules = seat_colour(seat.label.colour), scene.match.setup.rules
    if any(name.startswith(f"style {number} ") for name in offered):
        pieces = piece_boxes(rules, seat.creature, seat.recipe, box.size, region.medium)
        for _, part, at in sorted(pieces, key=lambda each: -each[2].w * each[2].h):
            if (action := f"style {number} {part.name}") in offered:
                region.target(at.moved(box.x, box.y), action, room=region.box)
    shown = offered if any(seat.creature) else offered - {f"brush {number}"}
    put_controls(
        region, region.box, box, shown, seat.team, tint, "brush" * (scene.brush == seat.team)
    )


def _draw_on(region: Region, box: Box, match: Match, seat: SeatView) -> None:
    """Cover the new piece with the old picture, and draw that back behind a pencil."""
    if not (seat.roll and seat.roll.pieces and all(box.size)):
        return
    rules, before = match.setup.rules, seats.before(match).round
    last = before.last_roll(seat.team)
    values = rules, before.creatures[seat.team], seat.recipe, last.pieces if last else ()
    old = Tile(specimen, values, box.size, region.medium, CARD)
    pieces = piece_boxes(rules, seat.creature, seat.recipe, box.size, region.medium)
    new = _extent([at for piece, _, at in pieces if piece in seat.roll.pieces])
    paint = seat_colour(seat.label.colour)
    region.animate(TUMBLE, DRAW_ON, partial(_show_pencil, old, box, new, paint))


def _show_pencil(
    old: Tile, box: Box, piece: Box, paint: Colour, region: Region, progress: float
) -> None:
    (x, y), whole = piece.centre, Box(0, 0, *box.size)
    scribble = 0.3 * sin(progress * 19)
    if piece.w > piece.h:  # Pieces grow outwards from the body.
        onward = x >= box.w / 2
        x, y = x + piece.w * (progress - 0.5) * (1 if onward else -1), y + piece.h * scribble
        undrawn = whole.cut_left(x)[onward]
    else:
        onward = y >= box.h * 0.4
        x, y = x + piece.w * scribble, y + piece.h * (progress - 0.5) * (1 if onward else -1)
        undrawn = whole.cut_top(y)[onward]
    region.show(old, box.x, box.y, clip=undrawn)
    pencil = _pencil(max(12, min(box.size) // 4), paint, region.medium)
    region.show(pencil, box.x + x, box.y + y - pencil.height)


def _extent(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*(each.corners for each in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@image_cache(6, 4)
def _pencil(side: int, paint: Colour, medium: Medium) -> Image.Image:
    """A pencil, with its point at the bottom left."""
    canvas = Canvas((side, side), medium, None)
    for colour, outline in (
        (INK, [(0, 0), (0.21, 0.065), (0.93, 0.065), (0.93, -0.065), (0.21, -0.065)]),
        (mix(GOLD, CARD, 0.6), [(0.08, 0.014), (0.22, 0.052), (0.22, -0.052), (0.08, -0.014)]),
        (paint, [(0.23, 0.052), (0.8, 0.052), (0.8, -0.052), (0.23, -0.052)]),
        (mix(paint, CARD, 0.4), [(0.23, 0.018), (0.8, 0.018), (0.8, -0.018), (0.23, -0.018)]),
        (GOLD, [(0.82, 0.052), (0.91, 0.052), (0.91, -0.052), (0.82, -0.052)]),
    ):
        canvas.shape([((a + b) * side, (1 - a + b) * side) for a, b in outline], colour)
    return canvas.image

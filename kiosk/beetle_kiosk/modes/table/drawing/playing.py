"""The table during a round, and how a roll arrives on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sin

from beetle_kiosk.creatures.creature import piece_boxes, prewarm_creature, prewarm_drawing
from beetle_kiosk.creatures.showing import DRAW_ON, SHAPE, specimen
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.celebration import CELEBRATION, throw_confetti
from beetle_kiosk.drawing.decorations import shout
from beetle_kiosk.drawing.die import TUMBLE
from beetle_kiosk.drawing.palette import CARD, GOLD, RED, Colour, seat_colour
from beetle_kiosk.drawing.region import Region, Tile
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table import commentary, seats
from beetle_kiosk.modes.table.drawing.console import put_centre, put_console
from beetle_kiosk.modes.table.drawing.controls import put_controls
from beetle_kiosk.modes.table.drawing.pad import BECKON, extent, put_pad
from beetle_kiosk.modes.table.drawing.places import (
    PHONE,
    TOOLS,
    CardExtras,
    CardLayout,
    breadth,
    card,
    on_wall,
    round_table,
    with_tools,
)
from beetle_kiosk.modes.table.drawing.seat import put_card, put_seat
from beetle_kiosk.modes.table.drawing.stickers import show_pencil, show_star
from beetle_kiosk.modes.table.scenes import OpenPad, Playing
from beetle_kiosk.modes.table.seats import SeatView

_SHOUT = 1.2
"""For how many seconds the shout lies over the drawings."""
_LEAST_PAD = 3
"""A creature that is fewer fingers wide is too small to draw on."""

Cards = list[tuple[Region, SeatView, Box]]
"""Each seat's region, and its creature's box."""


def motion(scene: Playing) -> float:
    rolls = scene.match.round.last_press
    if scene.finishing:
        return TUMBLE + CELEBRATION
    drawing = BECKON if scene.pads else DRAW_ON
    return TUMBLE + drawing * any(roll.pieces for roll in rolls) if rolls else 0


def lay_out(scene: Playing, region: Region) -> None:
    tumbling = bool(scene.match.round.last_press) and region.before(TUMBLE)
    match, pads = scene.match, {pad.team for pad in scene.pads}
    drawing = {match.setup.team_of(roll.seat) for roll in match.round.last_press if roll.pieces}
    shown = seats.in_the_air(scene) if tumbling else scene
    for place, seat, box in _put_table(shown, region, tumbling):
        if region.moves and not tumbling and seat.team in drawing - pads:
            _draw_on(place, box, match, seat)
    if scene.finishing:
        wide = min(region.box.w * 0.8, 460 * region.unit)
        plate = region.box.middle(wide, wide * 0.3)
        shout = Tile(_shout, (match.setup.rules.shout,), plate.size, region.medium, CARD)
        region.animate(TUMBLE, _SHOUT, lambda at, _: at.show(shout, plate.x, plate.y))
        region.animate(TUMBLE, CELEBRATION, throw_confetti)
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
        _prewarm_pad(scene, region, seat)
        # With a win in the pool, there is room for only one creature's later pieces.
        if not crowded or seat.team == setup.team_of(round_.turn):
            prewarm_creature(rules, seat.creature, seat.recipe, box.size, region.medium)


def _prewarm_pad(scene: Playing, region: Region, seat: SeatView) -> None:
    """An artist's first stroke, and their first part on a large pad."""
    if seat.team in scene.match.appearance.artists:
        prewarm_drawing(rules := scene.match.setup.rules, seat.creature, seat.recipe, region.medium)
        if room := _room_for_pad(scene, _scratch(region), seat.team, False):
            undrawn = replace(seat.recipe, sketches=())
            region.put(_large(room).creature, _stages, rules, undrawn, 1, ground=CARD)


def prewarm_round(match: Match, region: Region) -> None:
    """A round that is about to start, as it is wanted: the table, each first part, and the rest."""
    rules, cards = match.setup.rules, _put_table(scene := commentary.playing(match), region)
    for place, seat, box in cards:
        place.put(box, _stages, rules, seat.recipe, 1, ground=CARD)
    for _, seat, _ in cards:
        _prewarm_pad(scene, region, seat)
    for place, seat, box in cards:
        place.put(box, _stages, rules, seat.recipe, rules.size, ground=CARD)


def _stages(canvas: Canvas, rules: Rules, recipe: Recipe, rolls: int) -> None:
    """A creature after each of so many lucky rolls, all in a heap."""
    creature = rules.blank
    for _ in range(rolls):
        if faces := rules.useful_faces(creature):
            gained = rules.draw(creature, faces[0])
            specimen(canvas, rules, creature := gained.creature, recipe, gained.pieces)


def prewarm_names(match: Match, region: Region) -> None:
    """Each name, in all that a roll may say."""
    rules = match.setup.rules
    first = rules.dice_for(rules.useful_faces(rules.blank)[0])
    for _ in range(2 * len(match.setup.players)):  # Each gains a part, and then misses.
        if (match := match.roll(first)).round.winners:
            break
        for each in (seats.in_the_air(scene := commentary.playing(match)), scene):
            _put_table(each, region)


def picture_sizes(match: Match, region: Region) -> dict[int, Size]:
    """How large each team's creature was drawn during the round."""
    scratch = _scratch(region)
    return {seat.team: box.size for _, seat, box in _put_table(Playing(match, "", "", ""), scratch)}


def _put_table(scene: Playing, region: Region, tumbling: bool = False) -> Cards:
    """The console and the seats or, if they are too small to draw in, perhaps a large pad."""
    won = scene.match.setup.rules.owned(scene.match.round.creatures[scene.large or 0])
    for pad in scene.pads:  # While its die is in the air, a new part's pad has yet to open.
        wanted = pad.team == scene.large and won.issuperset(pad.pieces)
        if wanted and (room := _room_for_pad(scene, region, pad.team, tumbling)):
            return _put_large_pad(scene, room, pad)
    places, groups, extras = _put_console(scene, region, tumbling)
    return [_put_seat(scene, *each, extras) for each in zip(places, groups, strict=True)]


def _in_place(place: Region, extras: CardExtras) -> CardLayout | None:
    """A card's layout for drawing, unless it has too little room."""
    places = with_tools(card(place.box, place.unit, extras), _tool_side(place))
    phone = min(place.look.size) < PHONE * place.finger
    roomy = all(places.tools.size) and breadth(places.creature) >= _LEAST_PAD * place.finger
    return places if roomy and not phone else None


def _tool_side(region: Region) -> int:
    return round(max(region.finger, 32 * region.unit))


def _scratch(region: Region) -> Region:
    """The same region, for a layout that is only to be measured."""
    return replace(region, tiles=[], moving=[], targets=[], ink_areas=[])


def _room_for_pad(scene: Playing, region: Region, team: int, tumbling: bool) -> Region | None:
    """If the team's seat is too small, put what goes beside its large pad, and give the rest."""
    places, groups, extras = _put_console(scene, _scratch(region), tumbling)
    sitters, box = scene.match.setup.teams[team], region.box
    place = next(each for each, group in zip(places, groups, strict=True) if group[0] in sitters)
    if _in_place(place, extras):
        return None
    upright = replace(region, look=replace(region.look, layout="wall"))
    if box.w < box.h * 1.4:
        room = put_console(upright, scene, tumbling)
    else:
        room, rest = box.cut_right(min(box.w * 0.58, box.h * SHAPE + 2 * region.finger))
        _put_table(replace(scene, large=None, actions=()), upright.part(rest), tumbling)
    return region.part(room.inset(2 * region.unit), place.turn - region.turn)


def _large(region: Region) -> CardLayout:
    name, room = region.box.inset(4 * region.unit).cut_top(30 * region.unit)
    room, nothing = region.clear_of_menu(room), room.middle(0, 0)
    # Most phones then have one size of pad, and share its pieces.
    side = max(_tool_side(region), min(region.look.size) // 8)
    side = min(side, max(room.size) // (TOOLS + 1))
    return with_tools(CardLayout(name, room, name, name, nothing), side, TOOLS + 1)


def _put_large_pad(scene: Playing, region: Region, pad: OpenPad) -> Cards:
    places, seat = _large(region), seats.seat_view(scene, scene.match.setup.teams[pad.team])
    label = seats.Label(scene.match.setup.team_name(seat.team), seat.label.colour, active=True)
    put_card(region, label, places)
    values = scene.match.setup.rules, seat.creature, seat.recipe, pad.pieces * pad.lit
    region.put(places.creature, specimen, *values, ground=CARD)
    put_pad(region, places, scene, seat, pad, large=True)
    return [(region, seat, places.creature)]


def _put_console(
    scene: Playing, region: Region, tumbling: bool
) -> tuple[list[Region], Sequence[tuple[int, ...]], CardExtras]:
    """Put what everyone shares. Returns the cards' regions, who sits at each, and their extras."""
    setup = scene.match.setup
    everyone = range(len(setup.players))
    notes = any(seats.note(setup, seat) for seat in everyone)
    extras = CardExtras(notes, verdicts=setup.options.pace != "turns")
    if region.look.layout == "table":  # Partners sit apart, so each sees their creature.
        table = round_table(region, len(everyone))
        put_centre(table, scene, tumbling)
        return table.seats, [(seat,) for seat in everyone], extras
    room = put_console(region, scene, tumbling).inset(max(1, 3 * region.unit))
    return on_wall(region.part(room), len(setup.teams), extras), setup.teams, extras


def _put_seat(
    scene: Playing, place: Region, sitters: tuple[int, ...], extras: CardExtras
) -> tuple[Region, SeatView, Box]:
    """One card, with its targets. A touch on the seat of somebody who draws never rolls."""
    setup, seat = scene.match.setup, seats.seat_view(scene, sitters)
    number, offered = seat.team + 1, {each.name for each in scene.actions}
    pad = next((each for each in scene.pads if each.team == seat.team), None)
    # Its buttons have their room from the start, so that its creature is always of one size.
    artist = seat.team in scene.match.appearance.artists and place.look.touch
    places = _in_place(place, extras) if artist else None
    if pad and places:
        won = setup.rules.owned(seat.creature)
        lit = tuple(each for each in pad.pieces if each in won and pad.lit)
        put_seat(place, setup.rules, seat, extras, places, lit)
        put_pad(place, places, scene, seat, pad, large=False)
        return place, seat, places.creature
    places = places or card(place.box, place.unit, extras)
    put_seat(place, setup.rules, seat, extras, places)
    draws = artist and f"pencil {number}" in offered
    box, tint = places.creature, seat_colour(seat.label.colour)
    if pad:
        place.target(place.box, f"pad {number}")
        show_pencil(place, (box.centre[0] + breadth(box) / 5, box.bottom), breadth(box) / 3, tint)
        return place, seat, box
    for each in () if draws or scene.finishing else sitters:
        together = setup.options.pace == "together"
        place.target(place.box, BIG if together else seat_button(setup.place(each)))
    if all(box.size) and not scene.finishing:
        put_controls(place, place.box, box, offered, seat.team, tint, "pencil" * draws)
    return place, seat, box


def _shout(canvas: Canvas, words: str) -> None:
    canvas.border(canvas.box, GOLD, canvas.box.h / 24)
    shout(canvas, canvas.box.inset(canvas.box.h / 9), words, RED)


def _draw_on(region: Region, box: Box, match: Match, seat: SeatView) -> None:
    """Cover the new piece with the old picture, and draw that back behind a pencil."""
    if not (seat.roll and seat.roll.pieces and all(box.size)):
        return
    rules, before = match.setup.rules, seats.before(match).round
    last = before.last_roll(seat.team)
    values = rules, before.creatures[seat.team], seat.recipe, last.pieces if last else ()
    old = Tile(specimen, values, box.size, region.medium, CARD)
    pieces = piece_boxes(rules, seat.creature, seat.recipe, box.size, region.medium)
    new = extent([pieces[piece] for piece in seat.roll.pieces])
    paint = seat_colour(seat.label.colour)
    region.animate(TUMBLE, DRAW_ON, partial(_show_drawing_on, old, box, new, paint))


def _show_drawing_on(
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
    show_pencil(region, (box.x + x, box.y + y), min(box.size) // 4, paint)

"""Draw a kiosk at a drive."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PIL.Image import Image

from beetle_kiosk.creatures.creature import portrait, silhouette
from beetle_kiosk.creatures.showing import SHAPE
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import pooled
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.codes import qr_code
from beetle_kiosk.drawing.decorations import (
    caption,
    divider,
    frame,
    inside_frame,
    leader,
    ribbon,
    shout,
    star,
    title,
    wash,
)
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import BLUE, CARD, FADED, GOLD, GREEN, INK, RED, seat_colour
from beetle_kiosk.drawing.region import Drawer, Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, ITALIC, PLAIN, STRONG
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.drive_table import script
from beetle_kiosk.modes.drive_table.scenes import (
    BeforeARound,
    Countdown,
    Going,
    PlaceCard,
    Poster,
    SeatingPlan,
    Stopped,
)
from beetle_kiosk.modes.table.drawing import playing
from beetle_kiosk.modes.table.drawing.places import lying_flat, round_table, side_by_side

S = TypeVar("S", bound=Scene)

_PRIZE_TINTS = {"First": RED, "Booby": BLUE}
_ARROWS = {
    "up": (GREEN, ((0.5, 0.1), (1, 0.9), (0, 0.9))),
    "down": (RED, ((0.5, 0.9), (1, 0.1), (0, 0.1))),
    "across": (BLUE, ((0.9, 0.5), (0.1, 1), (0.1, 0))),
}


def _framed(paint: Callable[[Canvas, S, float], None], scene: S, region: Region) -> None:
    """Put a framed page. Lying flat, it is printed twice: once for each side of the table."""
    flat, unit = region.look.layout == "table", region.unit
    region = lying_flat(region) if flat else region
    region.put(region.box, frame, unit)
    box = inside_frame(region.box, unit)
    for half, turn in zip(box.columns(1, 1)[::-1] if flat else [box], (0, 180), strict=False):
        page = region.part(half.inset(6 * unit, 2 * unit), turn)
        page.put(page.box, paint, scene, unit)


def _lay_out_seating(scene: SeatingPlan, region: Region) -> None:
    """The seating plan. Lying flat, each name is at the edge where that player is to sit."""
    if region.look.layout != "table":
        _framed(_seating, scene, region)
        return
    table, unit = round_table(region, len(scene.seats)), region.unit
    for number, (place, seat) in enumerate(zip(table.seats, scene.seats, strict=True)):
        place.put(place.box, _place_card, scene.rules, number, seat, unit)
    for place in table.charts:
        place.put(place.box, _number, scene.table)
    for place in table.titles:
        place.put(place.box, caption, scene.title, HEADING, 24 * unit, INK, "centre")
    middle = table.middle.box
    halves = middle.columns(1, 1) if side_by_side(middle) else middle.rows(1, 1)
    for half, turn in zip(halves, (180, 0), strict=True):
        page = table.middle.part(half.inset(8 * unit, unit), turn)
        page.put(page.box, _middle, scene, unit)


def _number(canvas: Canvas, table: int) -> None:
    shout(canvas, canvas.box.middle(canvas.box.w, canvas.box.w / 3.5), f"Table {table}", RED)


def _middle(canvas: Canvas, scene: SeatingPlan, unit: float) -> None:
    if scene.going:
        _leavers(canvas, canvas.box, scene.going, unit)
    else:
        canvas.text(canvas.box, scene.prompt, ITALIC, 21 * unit, lines=2)


def _place_card(canvas: Canvas, rules: Rules, number: int, seat: PlaceCard, unit: float) -> None:
    tint = FADED if seat.ghost else seat_colour(_recipe(number, seat).number)
    canvas.panel(canvas.box, CARD, tint, unit, 10 * unit)
    _seat(canvas, canvas.box.inset(8 * unit, 5 * unit), rules, number, seat, unit)


def _recipe(number: int, seat: PlaceCard) -> Recipe:
    return Recipe.pure(number if seat.species is None else seat.species)


def _creature(canvas: Canvas, box: Box, rules: Rules, recipe: Recipe, ghost: bool = False) -> None:
    box = box.middle(box.h * SHAPE, box.w / SHAPE)
    if min(box.size) < 24:
        return
    wash(canvas, box, FADED if ghost else seat_colour(recipe.number), 0.25)
    make = _colour_picture if canvas.medium.colour else _picture
    canvas.paste(make(rules, recipe, box.size, canvas.medium, ghost), box.x, box.y)


def _picture(rules: Rules, recipe: Recipe, size: Size, medium: Medium, ghost: bool) -> Image:
    if ghost:
        return silhouette(rules, recipe, size, medium, dotted=True)
    return portrait(rules, rules.whole, recipe, size, medium)


_colour_picture = pooled(_picture)


def _beside_creature(canvas: Canvas, rules: Rules, recipe: Recipe, unit: float) -> Box:
    """Put the creature, and return the room for the words."""
    box = canvas.box
    if box.w > box.h:
        picture, rest = box.columns(36, 64)
    else:
        picture, rest = box.cut_top(max(0, box.h - 420 * unit) if box.h > 540 * unit else 0)
    _creature(canvas, picture.inset(4 * unit), rules, recipe)
    return rest.inset(6 * unit, 0)


def _beside_wifi(canvas: Canvas, code: str, lines: tuple[str, ...], unit: float) -> Box:
    """Put the code that joins a phone, and return the room for the words."""
    box = canvas.box
    side, rest = box.columns(44, 56) if box.w > box.h else box.rows(56, 44)
    line = max(14, 32 * unit)
    side = side.middle(side.w, side.w + 5 * line)
    heading, side = side.cut_top(line)
    canvas.text(heading, "Scan to join", ITALIC, 22 * unit)
    words, picture = side.cut_bottom(max(2 * line, side.h - side.w))
    qr_code(canvas, picture, code)
    for row, text in zip(words.rows(1, 1), lines, strict=True):
        canvas.text(row, text, STRONG, max(12, 23 * unit), lines=3)
    return rest.inset(6 * unit, 0)


def _poster(canvas: Canvas, scene: Poster, unit: float) -> None:
    columns = 2 if scene.prizes[2:] and canvas.box.w > canvas.box.h else 1
    box = canvas.box
    if scene.wifi:
        box = _beside_wifi(canvas, scene.wifi.code, scene.joining, unit)
    elif not scene.prizes[2:]:
        box = _beside_creature(canvas, scene.rules, Recipe(), unit)
    middle = 115 * max(2, len(scene.prizes) // columns) if scene.prizes else 170
    shares = 110, 26, middle, 56 if scene.prompt else 0
    heading, rule, body, prompt = box.middle(box.w, sum(shares) * unit * 1.1).rows(*shares)
    shout(canvas, heading.middle(heading.w, heading.w / 4), scene.title, RED)
    divider(canvas, rule, unit)
    if scene.prizes:
        cells = body.grid(len(scene.prizes), columns)
        for cell, (prize, winners) in zip(cells, scene.prizes, strict=True):
            tint = _PRIZE_TINTS.get(prize.partition(" ")[0], GREEN)
            label, names = cell.middle(cell.w, 125 * unit).rows(40, 60)
            ribbon(canvas, label.middle(280 * unit, 46 * unit), tint, prize, 25 * unit)
            title(canvas, names, winners, 40 * unit, INK, lines=3)
    else:
        headline, message = body.rows(1, 1)
        ribbon(canvas, headline.inset(0, headline.h / 9), GREEN, scene.headline, 30 * unit, lines=2)
        canvas.text(message, scene.message, PLAIN, 24 * unit, lines=3)
    canvas.text(prompt, scene.prompt, ITALIC, 21 * unit, lines=2)


def _countdown(canvas: Canvas, scene: Countdown, unit: float) -> None:
    heading, middle, prompt = canvas.box.middle(canvas.box.w, 520 * unit).rows(18, 66, 16)
    ribbon(canvas, heading.middle(520 * unit, 70 * unit), GREEN, scene.title, 38 * unit)
    side = min(middle.size) * 0.9
    clock = middle.middle(side, side)
    for seat, cut in ((1, middle.cut_left), (2, middle.cut_right)):
        if (room := (middle.w - side) / 2) > side / 2:
            _creature(canvas, cut(room)[0].inset(12 * unit), scene.rules, Recipe.pure(seat))
    canvas.panel(clock, CARD, RED, side / 30, side / 2)
    canvas.panel(clock.inset(side / 20), CARD, GOLD, unit, side / 2)
    canvas.text(clock.inset(side / 9), str(scene.count), DISPLAY, side * 0.72, RED)
    title(canvas, prompt, scene.prompt, 32 * unit, INK, lines=2)


def _stopped(canvas: Canvas, scene: Stopped, unit: float) -> None:
    recipes = {each: each.recipe or Recipe.pure(each.seat) for each in scene.scores}
    shown = next((recipes[each] for each in scene.scores if each.won), Recipe())
    box = _beside_creature(canvas, scene.rules, shown, unit).middle(700 * unit, 500 * unit)
    heading, headline, label, scores, prompt = box.rows(100, 84, 28, 170, 54)
    shout(canvas, heading, scene.rules.shout, RED)
    ribbon(canvas, headline.inset(0, 5 * unit), GREEN, scene.headline, 28 * unit, lines=2)
    label, scores = label.inset(box.w / 20, 0), scores.inset(box.w / 20, 0)
    canvas.text(label, "Parts", STRONG, max(10, 16 * unit), FADED, "right")
    for row, each in zip(scores.rows(1, 1, 1, 1), scene.scores, strict=False):
        size = min(row.h * 0.74, 32 * unit)
        mark, rest = row.cut_left(size * 1.15)
        if each.won:
            canvas.shape(star(mark.x + size * 0.47, mark.centre[1], size * 0.5), GOLD)
        leader(
            canvas,
            rest,
            each.name,
            str(each.parts),
            HEADING,
            size,
            seat_colour(recipes[each].number),
        )
    canvas.text(prompt, scene.prompt, ITALIC, 21 * unit, lines=2)


def _seating(canvas: Canvas, scene: SeatingPlan, unit: float) -> None:
    box = canvas.box
    wide = box.w > box.h
    prompt, box = box.cut_bottom((34 if wide else 40) * unit)
    canvas.text(prompt, scene.prompt, ITALIC, 20 * unit, lines=2)
    if wide:
        top, seats = box.rows(38, 62)
        sign, going = top.columns(42, 58) if scene.going else (top, top)
    else:
        sign, going, seats = box.rows(90, 44 * len(scene.going), 250 * max(1, box.h / box.w / 1.1))
    rule, seats = seats.cut_top(16 * unit)
    divider(canvas, rule, unit)
    number, round_ = sign.rows(70, 30)
    shout(canvas, number.inset(6 * unit, 0), f"Table {scene.table}", RED)
    canvas.text(round_, scene.title, HEADING, 27 * unit)
    _leavers(canvas, going.inset(8 * unit if wide else 0, 0), scene.going, unit)
    for seat, cell in enumerate(seats.grid(len(scene.seats), len(scene.seats) if wide else 1)):
        _seat(canvas, cell.inset(2 * unit, unit), scene.rules, seat, scene.seats[seat], unit)


def _leavers(canvas: Canvas, box: Box, going: tuple[Going, ...], unit: float) -> None:
    rows = box.middle(box.w, 66 * unit * len(going)).rows(*[1] * len(going))
    for row, each in zip(rows, going, strict=True):
        _going(canvas, row, each, unit)


def _going(canvas: Canvas, box: Box, going: Going, unit: float) -> None:
    line, why = box.rows(64, 36) if going.why and box.h >= 34 * unit else box.rows(1, 0)
    size = min(line.h * 0.74, 29 * unit, line.w / 15)
    mark, words = line.cut_left(size * 1.2)
    tint, corners = _ARROWS[going.way]
    mark = mark.middle(size * 0.75, size * 0.75)
    canvas.shape([(mark.x + x * mark.w, mark.y + y * mark.h) for x, y in corners], tint)
    leader(canvas, words, going.name, going.to, HEADING, size, INK)
    if why.h:
        room = why.cut_left(size * 1.2)[1]
        canvas.text(room, going.why, PLAIN, max(10, 16 * unit), FADED, "left")


def _seat(
    canvas: Canvas, box: Box, rules: Rules, number: int, seat: PlaceCard, unit: float
) -> None:
    recipe = _recipe(number, seat)
    tint = FADED if seat.ghost else seat_colour(recipe.number)
    if box.w > box.h * 1.5:
        badge, box = box.cut_left(16 * unit)
        picture, words = box.cut_left(min(box.h * SHAPE, box.w * 0.34))
        words = words.middle(words.w, 120 * unit)
    else:
        words, picture = box.cut_bottom(max(56, 96 * unit))
        badge = picture.middle(picture.h * SHAPE + 44 * unit, picture.h)
    name, *lines = words.rows(54, 23, 23)
    _creature(canvas, picture, rules, recipe, seat.ghost)
    canvas.text(badge.cut_top(26 * unit)[0], str(number + 1), DISPLAY, 22 * unit, tint, "left")
    if seat.ghost:
        canvas.text(name, seat.name, ITALIC, 24 * unit, FADED)
    elif name.w < 140:  # A ribbon's ends would leave too little room.
        title(canvas, name, seat.name, 24 * unit, tint, lines=2)
    else:
        ribbon(canvas, name.middle(name.w, 60 * unit), tint, seat.name, 25 * unit, lines=2)
    for room, note in zip(lines, filter(None, (seat.origin, seat.note)), strict=False):
        face, ink = (STRONG, INK) if note == seat.origin else (PLAIN, FADED)
        canvas.text(room, note, face, max(11, 17 * unit), ink)


def _prewarm(scene: BeforeARound, region: Region) -> None:
    """A hall of phones would otherwise all wait for their first pictures at once."""
    if region.medium.colour and scene.match:
        rules = scene.match.setup.rules
        _framed(_countdown, Countdown(rules, "", 3, ""), region)
        _framed(_poster, script.halt(rules), region)
        playing.prewarm_round(scene.match, region)
        if isinstance(scene, SeatingPlan | Countdown):
            playing.prewarm_names(scene.match, region)


DRAWING: dict[type[Scene], Drawer] = {
    Poster: Drawer(partial(_framed, _poster), prewarm=_prewarm),
    Countdown: Drawer(partial(_framed, _countdown), prewarm=_prewarm),
    Stopped: Drawer(partial(_framed, _stopped), prewarm=_prewarm),
    SeatingPlan: Drawer(_lay_out_seating, prewarm=_prewarm),
}

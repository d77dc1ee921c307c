"""One seat's card: its name, its creature, its last roll and its count."""

from PIL import Image

from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.showing import specimen
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import lozenge, ribbon, title
from beetle_kiosk.drawing.die import numerals, small_die
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, FADED, GREEN, INK, Colour, mix, seat_colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import PLAIN, STRONG, Align, width
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import discovered
from beetle_kiosk.game.rules import PieceState, Rules
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.table.drawing.places import CardExtras, CardLayout
from beetle_kiosk.modes.table.drawing.stickers import show_star
from beetle_kiosk.modes.table.seats import ONE_MORE, Label, SeatView, verdict


def tint_of(match: Match, team: int) -> Colour:
    return seat_colour(match.appearance.colour(team))


def put_card(region: Region, label: Label, places: CardLayout) -> None:
    """An empty card with the name on it."""
    region.put(region.box, _card, label, places.name, region.unit)


def put_seat(
    region: Region,
    rules: Rules,
    seat: SeatView,
    extras: CardExtras,
    places: CardLayout,
    marked: tuple[str, ...] | None = None,
) -> None:
    """`marked` is the pieces to light up, if not the newest."""
    put_card(region, seat.label, places)
    roll = seat.roll
    newest = roll.pieces if roll else ()
    lit = newest if marked is None else marked
    region.put(places.creature, specimen, rules, seat.creature, seat.recipe, lit, ground=CARD)
    unit = region.unit
    if roll and extras.verdicts:
        values = roll.face, numerals(rules), verdict(roll), bool(newest), unit
        region.put(places.roll, _last_roll, *values, ground=CARD)
    elif roll:
        region.put(places.roll, _last_die, roll.face, numerals(rules), bool(newest), ground=CARD)
    count, tint = seat.parts, seat_colour(seat.label.colour)
    side = min(max(44, 54 * unit), places.creature.w * 0.36)
    words = ONE_MORE if seat.needs_one and side < 44 else seat.par
    region.put(places.tally, _tally, count, rules.size, seat.total, words, tint, ground=CARD)
    if seat.needs_one:
        _show_one_more(region, places.creature, side, rules, seat)


def _show_one_more(region: Region, picture: Box, side: float, rules: Rules, seat: SeatView) -> None:
    """Show "1 more!" in the corner away from the missing piece, so as not to hide its number."""
    if all(picture.size):
        missing = [p for p, _, state in rules.pieces(seat.creature) if state is PieceState.OPEN]
        so_far = discovered(rules, seat.recipe, seat.creature)
        sprites = figure(rules, so_far, picture.size, region.medium).sprites
        low = any(sprites[piece].slot[1] > picture.h / 2 for piece in missing)
        box = _corner(picture, side)
        box = box._replace(y=2 * picture.y + picture.h - box.bottom) if low else box
        show_star(region, box, *(ONE_MORE.split() if side >= 44 else ["!"]))


def _corner(picture: Box, side: float) -> Box:
    """A square at the bottom of a creature's picture, beside its tail, where nothing is drawn."""
    side = min(side, picture.w * 0.5, picture.h)
    return picture.middle(picture.h * 1.15, picture.w * 1.6).cut_bottom(side)[0].cut_right(side)[0]


def _last_die(canvas: Canvas, face: int, numeral: bool, useful: bool) -> None:
    small_die(canvas, canvas.box, face, numeral, GREEN if useful else None)


def _card(canvas: Canvas, label: Label, band: Box, unit: float) -> None:
    tint, box = seat_colour(label.colour), canvas.box
    if label.active:
        canvas.panel(box, CARD, tint, max(2, 3.4 * unit), 9 * unit)
        room, colour = ribbon(canvas, band.cut_top(unit)[1], tint), CARD
    else:
        line = mix(tint, CARD, 0.45) if canvas.medium.colour else INK
        canvas.panel(box, CARD, line, unit, 9 * unit)
        rule, room = band.inset(2 * unit, 0).cut_bottom(max(3, 6 * unit))
        canvas.fill(rule.middle(rule.w * 0.86, max(1, unit * 0.7)), line)
        canvas.shape(lozenge(*rule.centre, 5 * unit, rule.h / 2), line)
        colour = tint
    if label.keys:
        room = _keycap(canvas, room, label.keys, tint, unit)
    if label.note:
        note, room = room.cut_bottom(max(10, min(room.h * 0.38, 18 * unit)))
        canvas.text(note, label.note, PLAIN, note.h * 0.85, CARD if label.active else FADED)
    title(canvas, room, label.name, min(34 * unit, max(26 * unit, band.h * 0.55)), colour, lines=3)


def _keycap(canvas: Canvas, room: Box, keys: str, tint: Colour, unit: float) -> Box:
    high = min(room.h * 0.9, 30 * unit, room.w * 0.3)
    wide = min(room.w * 0.45, max(high, width(keys, STRONG, high * 0.6) + high * 0.4))
    cap, rest = room.cut_left(wide)
    canvas.plate(cap := cap.middle(wide, high), tint, high / 5)
    canvas.text(cap.inset(1), keys, STRONG, high * 0.66, CARD)
    return rest.cut_left(max(3, 2 * unit))[1]


def _last_roll(
    canvas: Canvas, face: int, numeral: bool, sayings: tuple[str, ...], useful: bool, unit: float
) -> None:
    box, colour = canvas.box, GREEN if useful else FADED
    stacked = box.w < box.h * 2.6 and box.h >= 38
    if stacked:
        side = max(15, min(box.h * 0.4, 32 * unit))
        die, room = box.cut_top(side * 1.2)
    else:
        side = max(13, min(box.h, 34 * unit, box.w * 0.24))
        die, room = box.cut_left(side)
        room = room.cut_left(max(2, side / 5))[1]
    size, font = max(11, 16 * unit), STRONG if useful else PLAIN
    align: Align = "centre" if stacked else "left"
    for words in sayings:
        made = canvas.fit(room, words, font, size, align, lines=2)
        if made.whole and made.size >= max(10, size * 0.68):
            break
    shift = 0 if stacked else (room.w - made.box.w) // 2
    fill = GREEN if useful else None
    small_die(canvas, die.middle(side, side).moved(shift, 0), face, numeral, fill)
    canvas.text(room.moved(shift, 0), words, font, size, colour, align, lines=2)


def _tally(
    canvas: Canvas, count: int, size: int, total: tuple[str, ...], words: str, tint: Colour
) -> None:
    """A seat's count and total, or any `words` in their place."""
    beads, line = canvas.box.cut_top(canvas.box.h * 0.42)
    pitch, text = min(beads.w // size, beads.h + 1), line.h * 0.8
    if pitch >= 8:
        for index, cell in enumerate(beads.middle(pitch * size, beads.h).grid(size, size)):
            x, y, side, _ = cell.middle(*[pitch - max(1, pitch // 5)] * 2)
            canvas.image.paste(_bead(side, index < count, tint, canvas.medium), (x, y))
        line = line.middle(max(pitch * size, text * 9), line.h)
    else:
        bar = beads.middle(beads.w, max(4, beads.h * 0.55))
        canvas.border(bar, tint, 1)
        canvas.fill(bar.cut_left(bar.w * count / size)[0], tint)
    if words or not total:
        canvas.text(line, words or f"{count} of {size}", STRONG, text)
        return
    roomy = line.w >= max(11, text * 0.7) * 8.6
    text = min(text, line.w / (8.6 if roomy else 5.9))
    left, right = line.columns(1, 1.1)
    counted = f"{count} of {size}" if roomy else f"{count}/{size}"
    canvas.text(left, counted, STRONG, text, INK, "left")
    canvas.text(right, total[0 if roomy else 1], PLAIN, text, FADED, "right")


@image_cache(4 * MOST_SEATS, 1)
def _bead(side: int, won: bool, tint: Colour, medium: Medium) -> Image.Image:
    canvas = Canvas((side, side), medium, CARD)
    canvas.panel(canvas.box, tint if won else CARD, tint, side / 12, side / 2)
    return canvas.image

"""What a finger can choose before a match: games as pictures, lengths, and the collection."""

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import button_face, put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import title
from beetle_kiosk.drawing.palette import CARD, GREEN, INK, SUNLIGHT, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table.scenes import Offer


def put_offers(region: Region, offers: tuple[Offer, ...], box: Box) -> Box:
    """Along the bottom of the box. Returns the room above them."""
    if not offers:
        return box
    unit, finger = region.unit, region.finger
    games, others = [each for each in offers if each.rules], [o for o in offers if not o.rules][-3:]
    high, wide = max(finger * 1.25, 92 * unit), max(finger, 58 * unit)
    beside = box.w >= wide * (len(games) + 3) and high >= 2 * finger
    rows = 2 if box.h > box.w and box.w < wide * len(games) else 1
    strip, rest = box.cut_bottom(high * rows + (0 if beside else max(finger, 36 * unit)))
    if beside:
        column, strip = strip.cut_right(wide * 2.9)
        lengths, below = column.rows(1, 1)
        cells = [*lengths.columns(1, 1), below]
    else:
        row, strip = strip.cut_bottom(max(finger, 36 * unit))
        cells = row.middle(130 * unit * len(others), row.h).grid(len(others), len(others))
    _put_games(region, strip, games, rows, max(2, int(strip.w // wide) * rows))
    for cell, offer in zip(cells, others, strict=True):
        put_button(region, cell, offer.action, offer.label, main=offer.chosen)
    return rest.cut_bottom(5 * unit)[1]


def _put_games(region: Region, box: Box, games: list[Offer], rows: int, room: int) -> None:
    """Where they do not all fit, an arrow goes on to the first of the next few."""
    each = len(games) if len(games) <= room else room - 1
    chosen = next((number for number, game in enumerate(games) if game.chosen), 0)
    first, count = chosen - chosen % each, min(room, len(games))
    cells = box.grid(count, -(-count // rows))
    for number, cell in zip(range(first, min(first + each, len(games))), cells, strict=False):
        game = games[number]
        assert game.rules
        region.put(cell, _game, game.rules, number, game.label, game.chosen, region.unit)
        region.target(cell, game.action)
    if each < len(games):
        following = first + each if first + each < len(games) else 0
        put_button(region, cells[-1], games[following].action, "→")


def _game(canvas: Canvas, rules: Rules, seat: int, label: str, chosen: bool, unit: float) -> None:
    room = button_face(canvas, unit, mix(SUNLIGHT, CARD, 0.6) if chosen else CARD)
    band, picture = room.inset(-unit, unit).cut_bottom(max(12, 17 * unit))
    if all(picture.size):
        drawn = portrait(rules, rules.whole, seat, picture.size, canvas.medium)
        canvas.paste(drawn, picture.x, picture.y)
    if chosen:
        canvas.plate(band, GREEN, 4 * unit)
    title(canvas, band.inset(1, 0), label, 13 * unit, CARD if chosen else INK, lines=1)

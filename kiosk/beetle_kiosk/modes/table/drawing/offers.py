"""The games to choose from: a shelf under the joining screen, and a page with them all."""

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import button_face, put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import caption, star, title, title_rule
from beetle_kiosk.drawing.die import dice
from beetle_kiosk.drawing.palette import CARD, FADED, GREEN, INK, RED, SUNLIGHT, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, PLAIN
from beetle_kiosk.engine.actions import BACK
from beetle_kiosk.modes.table.offers import MORE_GAMES
from beetle_kiosk.modes.table.scenes import Games, Joining, Offer


def put_shelf(region: Region, scene: Joining) -> Box:
    """Put the games on felt, so that they are not taken for players. Returns the room above."""
    box, unit, finger, felt = region.box, region.unit, region.finger, region.felt
    if not scene.offers:
        strip, rest = box.cut_bottom(max(24, 40 * unit) * bool(scene.other_game))
        region.put(strip, _other_game, scene.other_game, unit, ground=felt)
        return rest
    games = [each for each in scene.offers if each.rules or each.action == MORE_GAMES.name]
    others = [each for each in scene.offers if each not in games]
    wide, low, gap = box.w > box.h, max(finger, round(40 * unit)), round(6 * unit)
    across, heading = box.w - 2 * gap, round(max(16, 22 * unit))
    rows = 1 if across >= finger * len(games) else 2
    stacked = wide and box.h >= 9 * low  # Beside the games, in two rows.
    beside = stacked or (wide and across >= finger * len(scene.offers))
    high = 2 * low if stacked else max(finger, min(box.h * 0.17, across / len(games))) * rows
    shelf, rest = box.cut_bottom(heading + high + low * (not beside) + gap)
    region.fill(shelf, felt)
    rule, room = shelf.cut_bottom(gap)[1].inset(gap, 0).cut_top(heading)
    if stacked:
        column, room = room.cut_right(max(2 * low, 190 * unit))
        lengths, below = column.rows(1, 1)
        cells = [*lengths.columns(1, 1), below]
    else:
        share = min(across * 0.4, across - finger * len(games))
        line, room = room.cut_right(max(share, 3 * finger)) if beside else room.cut_bottom(low)
        cells = line.middle(170 * unit * len(others), line.h).grid(len(others), len(others))
    room = room.cut_right(min(2 * gap, room.w - finger * len(games)) * beside)[1]
    region.put(rule.cut_left(room.w)[0], title_rule, Games.title, unit, ground=felt)
    for cell, offer in zip(room.grid(len(games), -(-len(games) // rows)), games, strict=True):
        region.put(cell, _game, offer, False, unit, ground=felt)
        region.target(cell, offer.action, room=cell)
    for cell, offer in zip(cells, others, strict=True):
        region.put(cell, _choice, offer, unit, ground=felt)
        region.target(cell, offer.action, room=cell)
    return rest


def lay_out_games(scene: Games, region: Region) -> None:
    unit, felt, count = region.unit, region.felt, len(scene.offers)
    region.fill(region.box, felt)
    high = max(region.finger, 50 * unit)
    top, room = region.box.inset(6 * unit).cut_top(high)
    back = top.cut_right(high * 1.7)[0]
    words = scene.title, DISPLAY, 32 * unit, region.medium.on_felt
    region.put(top.inset(back.w, 0), caption, *words, "centre", ground=felt)
    put_button(region, back, BACK.name, BACK.label, felt)
    columns = max(range(1, 5), key=lambda n: min(room.w / n / 2.4, room.h / -(-count // n)))
    for cell, offer in zip(room.grid(count, columns), scene.offers, strict=True):
        region.put(cell, _game, offer, True, unit, ground=felt)
        region.target(cell, offer.action, room=cell)


def _face(canvas: Canvas, offer: Offer, unit: float) -> Box:
    return button_face(canvas, unit, mix(SUNLIGHT, CARD, 0.35) if offer.chosen else CARD)


def _choice(canvas: Canvas, offer: Offer, unit: float) -> None:
    title(canvas, _face(canvas, offer, unit), offer.label, 19 * unit, INK, lines=2)


def _game(canvas: Canvas, offer: Offer, explained: bool, unit: float) -> None:
    room = _face(canvas, offer, unit)
    if not offer.rules:
        title(canvas, room.middle(76 * unit, room.h), offer.label, 22 * unit, INK, lines=2)
        return
    if explained:
        picture, room = room.cut_left(min(room.h * 1.15, room.w * 0.4))
        band, about = room.inset(4 * unit, 2 * unit).middle(room.w, 100 * unit).rows(2, 3)
        canvas.text(
            about, offer.rules.about, PLAIN, 16 * unit, INK if offer.chosen else FADED, lines=3
        )
    else:
        band, picture = room.inset(-unit, unit).cut_bottom(max(12, room.h * 0.28))
    _picture(canvas, picture.inset(0, unit), offer)
    if offer.chosen:
        canvas.plate(band, GREEN, 4 * unit)
    size = min(22 * unit, band.h * 0.8)
    title(canvas, band.inset(1, 0), offer.label, size, CARD if offer.chosen else INK, lines=1)


def _picture(canvas: Canvas, box: Box, offer: Offer) -> None:
    """A game's creature, and a roll that starts one."""
    rules = offer.rules
    assert rules
    box = box.middle(box.h * 1.5, box.w * 1.2)
    if all((place := box.cut_right(box.w * 0.7)[0]).size):
        drawn = portrait(rules, rules.whole, offer.looks, place.size, canvas.medium)
        canvas.paste(drawn, place.x, place.y)
        side = box.w * 0.36
        tray = box.cut_left(side)[0].cut_bottom(side * rules.dice)[0]
        dice(canvas, tray, rules.dice_for(max(rules.useful_faces(rules.blank))), rules.sides)
        if offer.own:
            canvas.shape(star(box.x + side / 2, box.y + side / 2, side / 2), RED)


def _other_game(canvas: Canvas, words: str, unit: float) -> None:
    canvas.text(canvas.box.inset(8 * unit, 1), words, HEADING, max(14, 24 * unit))

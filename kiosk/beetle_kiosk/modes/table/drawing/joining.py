"""The title page, where creatures appear as people join."""

from dataclasses import replace

from beetle_kiosk.creatures.creature import portrait, silhouette
from beetle_kiosk.creatures.showing import SHAPE
from beetle_kiosk.creatures.wandering import WANDER, show_wanderers
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import big_button, press_prompt, prompt_beside, put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.decorations import (
    caption,
    frame,
    inside_frame,
    ribbon,
    shout,
    title,
    wash,
    whole_divider,
    whole_shout,
)
from beetle_kiosk.drawing.die import tumbling
from beetle_kiosk.drawing.palette import (
    CARD,
    FADED,
    GOLD,
    GREEN,
    INK,
    RED,
    Colour,
    seat_colour,
)
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import DISPLAY, HEADING, ITALIC, PLAIN
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.media.art import artwork
from beetle_kiosk.modes.table.drawing.console import put_both_ways
from beetle_kiosk.modes.table.drawing.controls import put_controls
from beetle_kiosk.modes.table.drawing.offers import put_shelf
from beetle_kiosk.modes.table.drawing.places import CardExtras, lying_flat, round_table
from beetle_kiosk.modes.table.drawing.places import card as card_layout
from beetle_kiosk.modes.table.drawing.seat import put_card
from beetle_kiosk.modes.table.drawing.stickers import show_pencil
from beetle_kiosk.modes.table.offers import JOIN
from beetle_kiosk.modes.table.scenes import Joining
from beetle_kiosk.modes.table.seats import NEXT_TO_JOIN, Label
from beetle_kiosk.overlays.naming import name_action

_TAP = "Tap your name to type it"
_OR_DRAW = ", or the pencil for “Draw my own”"


def loop(scene: Joining) -> float:
    return WANDER if scene.collected else 0


def lay_out(scene: Joining, region: Region) -> None:
    flat = region.look.layout == "table"
    whole = lying_flat(region) if flat else region
    page = whole.part(put_shelf(whole, scene))
    page.target(page.box, BIG)
    if flat:
        _round_table(scene, page)
    else:
        _title_page(scene, page, wide=region.box.w > region.box.h)
    show_wanderers(page, scene.collected)


def _title_page(scene: Joining, region: Region, wide: bool) -> None:
    unit, rules = region.unit, scene.rules
    region.put(region.box, frame, unit)
    rule, top = _put_seats(scene, region, inside_frame(region.box, unit), wide).cut_bottom(
        22 * unit
    )
    if scene.offers and scene.names and not scene.ready:
        region.put(rule, _hint, _TAP + _OR_DRAW * _offers_drawing(scene), unit)
    else:
        region.put(rule.inset(10 * unit, 0), whole_divider, unit)
    call, heading = top.cut_bottom(top.h * (0.46 if top.h > 150 * unit or wide else 0.6))
    if scene.offers and wide:
        heading, call = top.columns(4, 6)
    elif artwork(rules, 0):  # The last two beetles hold up the title, like a coat of arms.
        field = top if wide else heading
        side = min(field.h * SHAPE, field.w * 0.22)
        pair = [(each.rules, each.recipe) for each in scene.collected[:2]]
        pair += [(rules, Recipe.pure(1)), (rules, Recipe.pure(2))]
        for cut, (its_rules, recipe) in zip((field.cut_left, field.cut_right), pair, strict=False):
            region.put(cut(side)[0], _creature, its_rules, recipe, "joined")
        heading, call = heading.inset(side, 0), call.inset(side * wide, 0)
    region.put(heading.inset(4 * unit, 0), _title, rules.shout, scene.subtitle, unit)
    values = scene.headline, scene.prompt, scene.countdown, region.look.big_button, unit
    region.put(call.inset(4 * unit, 0), _call, *values)
    region.target(call, BIG, room=call)


def _put_seats(scene: Joining, region: Region, box: Box, wide: bool) -> Box:
    """Put the seats, less free ones if fingers need the room, and return the room above."""
    unit, finger = region.unit, region.finger * bool(scene.offers)
    label, wanted = max(24, 32 * unit, 0.62 * finger), min(MOST_SEATS, len(scene.names) + 1)
    share = (0.66 if wide else 0.6) if scene.offers else 0.43 if wide else 0.56
    most = max(box.h * share, min(box.h * 0.7, (3 if wide else 6) * finger + 2))
    if wide:
        count = columns = min(MOST_SEATS, max(wanted, box.w // max(1, round(2.2 * finger))))
    else:
        columns, count = 3, 3 if wanted <= 3 and most < 7 * finger else MOST_SEATS
    seats, rest = box.cut_bottom(min((box.w / columns / SHAPE + label) * count / columns, most))
    for seat, cell in enumerate(seats.grid(count, columns)):
        name, picture = cell.inset(2 * unit, 0).cut_bottom(label)
        state, tint = _state(scene, seat), seat_colour(scene.colour(seat))
        region.put(picture, _creature, scene.rules, scene.picks[seat], state)
        if state == "joined":
            region.put(name, _name, scene.names[seat], tint, bool(scene.offers))
            _put_buttons(
                scene,
                region,
                seat,
                picture,
                *cell.cut_bottom(max(label, min(finger, cell.h * 0.36))),
            )
        elif state == "next":
            words = "One more?" if scene.ready else NEXT_TO_JOIN
            region.put(name, caption, words, HEADING, label * 0.66, tint, "centre")
        if state != "joined" and scene.ready:
            region.target(cell, JOIN.name, room=cell)
    return rest


def _put_buttons(
    scene: Joining, region: Region, seat: int, picture: Box, name: Box, room: Box
) -> None:
    """Put a seat's targets: `name` types it, and the rest picks a species, if there are any."""
    if scene.offers:
        region.target(name, typing := name_action(seat, "").name, room=name)
        offered, tint = {each.name for each in scene.actions}, seat_colour(scene.colour(seat))
        picking = f"species {seat + 1}"
        region.target(room, picking if picking in offered else typing, room=room)
        if draws := seat in scene.artists:
            show_pencil(region, picture.centre, min(picture.size) * 0.5, tint)
        put_controls(region, room, picture, offered, seat, tint, "pencil" * draws)


def prewarm(scene: Joining, region: Region) -> None:
    if len(scene.names) < MOST_SEATS:
        lay_out(replace(scene, names=(*scene.names, " ")), region)


def _round_table(scene: Joining, region: Region) -> None:
    """Put the seats where they would be if the game began now, so that people can move to them."""
    table, unit = round_table(region, len(scene.names) or 4), region.unit
    for seat, (place, pick) in enumerate(zip(table.seats, scene.picks, strict=False)):
        state = "joined" if scene.names else "next"
        name = scene.names[seat] if scene.names else NEXT_TO_JOIN
        card = card_layout(place.box, unit, CardExtras())
        put_card(place, Label(name, scene.colour(seat), active=state == "joined"), card)
        place.put(card.creature, _creature, scene.rules, pick, state, ground=CARD)
        beside, words = card.name.x >= card.creature.right, scene.seat_caption
        if scene.offers and scene.names:
            high, words = max(card.name.bottom, min(place.finger, place.box.h / 2)), _TAP * beside
            cut = place.box.cut_left(card.name.x)[::-1] if beside else place.box.cut_top(high)
            _put_buttons(scene, place, seat, card.creature, *cut)
        place.put(card.footer, caption, words, ITALIC, 20 * unit, FADED, "centre", ground=CARD)
    for place in table.charts:
        if scene.offers and JOIN in scene.actions:
            put_button(
                place,
                place.box.middle(220 * unit, max(60 * unit, place.finger)),
                JOIN.name,
                JOIN.label,
            )
        else:
            place.put(place.box, whole_shout, scene.rules.shout)
    for place in table.titles:
        place.put(place.box, caption, scene.subtitle, ITALIC, 18 * unit, INK, "centre")
    prompt = scene.prompt if scene.names or unit >= 1 else "Press once for each player"
    tray = put_both_ways(table.middle, scene.headline, prompt)
    table.middle.put(tray, _countdown, scene.countdown, region.look.big_button, ground=region.felt)


def _state(scene: Joining, seat: int) -> str:
    return "joined" if seat < len(scene.names) else "next" if seat == len(scene.names) else "free"


def _creature(canvas: Canvas, rules: Rules, pick: Recipe, state: str) -> None:
    box, medium, tint = canvas.box, canvas.medium, seat_colour(pick.number)
    wash(canvas, box.middle(box.h, box.w * 1.3), tint, 0.18 if state == "free" else 0.28)
    if state == "joined":
        canvas.paste(portrait(rules, rules.whole, pick, box.size, medium), 0, 0)
        return
    canvas.paste(silhouette(rules, pick, box.size, medium, dotted=state == "free"), 0, 0)
    if state == "next" and artwork(rules, 0):
        high = min(box.h, box.w / SHAPE)
        mark = box.middle(high / 4, high / 4).moved(0, high / 10)
        canvas.text(mark, "?", DISPLAY, high / 5, tint)


def _offers_drawing(scene: Joining) -> bool:
    return any(each.name == "pencil" for each in scene.actions)


def _hint(canvas: Canvas, words: str, unit: float) -> None:
    inked = canvas.text(canvas.box, words, ITALIC, 16 * unit, FADED)
    line = canvas.box.middle(canvas.box.w - 20 * unit, max(1, unit))
    for cut in (line.cut_left, line.cut_right):
        canvas.fill(cut(inked.x - 20 * unit)[0], GOLD)


def _name(canvas: Canvas, name: str, tint: Colour, typable: bool) -> None:
    room, high = ribbon(canvas, canvas.box, tint), canvas.box.h
    if typable:  # A little keyboard, since a pencil here means drawing.
        mark, room = room.cut_right(min(high * 0.5, room.w * 0.18))
        (x, y), key = mark.centre, max(1, mark.w // 9)
        canvas.plate(Box(round(x) - 4 * key, round(y) - 3 * key, 9 * key, 6 * key), CARD, key)
        for left, top, wide in (*((n, -2, 1) for n in (-3, -1, 1, 3)), (-2, 1, 5)):
            canvas.fill(Box(round(x) + left * key, round(y) + top * key, wide * key, key), tint)
    title(canvas, room, name, high * 0.58, CARD, lines=2)


def _title(canvas: Canvas, words: str, subtitle: str, unit: float) -> None:
    box = canvas.box.middle(canvas.box.w, canvas.box.w * 0.5)
    about, title = box.cut_bottom(min(box.h * (0.3 if box.w > 200 else 0.46), 40 * unit))
    shout(canvas, title, words, RED)
    canvas.text(about, subtitle, ITALIC, max(12, 19 * unit), FADED, lines=2)


def _call(
    canvas: Canvas, headline: str, prompt: str, countdown: int | None, button: bool, unit: float
) -> None:
    upper, lower = canvas.box.middle(560 * unit, 116 * unit).rows(55, 45)
    ribbon(canvas, upper.inset(0, upper.h * 0.07), GREEN, headline, 28 * unit, lines=2)
    if countdown is None:
        press_prompt(canvas, prompt, PLAIN, 21 * unit, button, lower)
    else:
        _clock(canvas, prompt_beside(canvas, lower, prompt, PLAIN, 21 * unit), countdown)


def _countdown(canvas: Canvas, countdown: int | None, button: bool) -> None:
    box = canvas.box.middle(*[min(canvas.box.size)] * 2)
    if countdown is None and button:
        big_button(canvas, box.inset(box.w / 10))
    elif countdown is None:
        canvas.paste(tumbling(box.w, 0, 6, canvas.medium), box.x, box.y)
    else:
        _clock(canvas, box.inset(box.w / 10), countdown)


def _clock(canvas: Canvas, box: Box, seconds: int) -> None:
    canvas.panel(box, RED, GOLD, box.w / 14, box.w / 2)
    canvas.text(box.inset(box.w / 7), str(seconds), DISPLAY, box.h * 0.62, CARD)

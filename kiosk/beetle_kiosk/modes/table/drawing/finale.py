"""The end of a match: everyone's beetle on a podium under bunting, and the champion crowned."""

from functools import partial
from itertools import pairwise
from math import pi, sin

from PIL import Image

from beetle_kiosk.creatures.poses import STRIDE, show_alive
from beetle_kiosk.creatures.showing import SHAPE, winner
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import press_prompt
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.celebration import CELEBRATION, sunburst, throw_confetti
from beetle_kiosk.drawing.decorations import (
    caption,
    frame,
    inside_frame,
    ribbon,
    title,
    whole_shout,
)
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import (
    CARD,
    FADED,
    GOLD,
    GREEN,
    INK,
    RED,
    SEATS,
    SUNLIGHT,
    Colour,
    mix,
)
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, ITALIC, PLAIN
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.modes.table.drawing.places import lying_flat, round_table
from beetle_kiosk.modes.table.drawing.seat import tint_of
from beetle_kiosk.modes.table.scenes import Won

DANCE = 8 * STRIDE
"""The seconds in which it all comes round again."""


def put_finale(region: Region, scene: Won, start: float) -> None:
    """Put the podium and the champion. `start` is the scene's age when they appear."""
    match, unit, flat = scene.match, region.unit, region.look.layout == "table"
    if flat:  # It faces the champion's side of the table.
        region = lying_flat(region)
        facing = round_table(region, len(match.setup.players)).seats[match.winners[0]].turn
        region = region.part(region.box, 180 * ((facing - region.turn) % 360 == 180))
    region.put(region.box, frame, unit)
    box = inside_frame(region.box, unit)
    if flat:
        edge, box = box.cut_top(min(box.h * 0.14, 44 * unit))
        far = region.part(edge, 180)
        upper, lower = far.box.rows(1, 1)
        far.put(upper, caption, scene.verdict, HEADING, 19 * unit, GREEN, "centre")
        far.put(lower, caption, scene.prompt, ITALIC, 17 * unit, INK, "centre")
    top, box = box.cut_top(min(box.h * 0.2, (62 if box.w > box.h else 104) * unit))
    region.put(top, _heading, scene.verdict, unit)
    last_round = f"{scene.headline}. " if match.rounds[1:] else ""
    lines = [(last_round + scene.introduction, PLAIN, 16, FADED)]
    lines += [(scene.record, HEADING, 17, GREEN)] * bool(scene.record)
    button = region.look.big_button
    shares = 1.7, *[1] * (len(lines) - 1), 1.7 if button else 1
    words, box = box.cut_bottom(min(box.h * 0.33, max(16, 22 * unit) * (sum(shares) + 0.1)))
    if box.w > box.h:
        cry, words = words.cut_left(words.w * 0.28)
    else:
        cry, box = box.cut_top(box.h * 0.16)
    region.put(cry.inset(4 * unit, 3 * unit), whole_shout, match.setup.rules.shout)
    *rows, last = words.rows(*shares)
    region.put(last, press_prompt, scene.prompt, ITALIC, 20 * unit, button)
    for row, (line, face, size, ink) in zip(rows, lines, strict=True):
        region.put(row, caption, line, face, size * unit, ink, "centre")
    _put_podium(region, box, scene, start)
    region.animate(start, CELEBRATION, throw_confetti)


def _put_podium(region: Region, box: Box, scene: Won, start: float) -> None:
    match, unit = scene.match, region.unit
    standings, rules = match.standings, match.setup.rules
    best_first = sorted(range(len(standings)), key=lambda team: -standings[team])
    order = [*best_first[1::2][::-1], *best_first[::2]]
    shares = [1.6 if team in match.winners else 1 for team in order]
    box = box.middle(sum(shares) * box.h * 0.55, box.w * 1.1)
    for team, column in zip(order, box.columns(*shares), strict=True):
        champion, recipe = team in match.winners, _proudest(match, team)
        ahead = len({each for each in standings if each > standings[team]})
        least = max(30, 38 * unit)
        step, above = column.cut_bottom(least + box.h * 0.1 * 0.5**ahead)
        values = scene.name(team), standings[team], tint_of(match, team), champion, unit
        region.put(step, _step, *values)
        # Of two sizes whatever the order, so that each is drawn before the last roll decides it.
        tallest, widest = box.h * 0.9 - least, box.w / sum(shares) * (1.6 if champion else 1)
        high = min(tallest * (0.87 if champion else 0.66), widest / SHAPE)
        place = above.cut_bottom(high)[0]
        place = place.middle(high * SHAPE, high)
        if not all(place.size):
            continue
        if champion:
            region.put(above.cut_bottom(high * 1.2)[0], sunburst)
        crown = _crown(max(8, round(high * 0.24)), region.medium) if champion else None
        if region.moves:
            dance = partial(_dance, match, recipe, place, crown, team)
            region.animate(start, 3 * DANCE, dance)
        else:
            region.show(winner(rules, recipe, place.size, region.medium), place.x, place.y)
            _show_crown(region, crown, place)


def _proudest(match: Match, team: int) -> Recipe:
    """The last beetle that the team finished or, failing that, the one that it was making."""
    won = [number for number, each in enumerate(match.rounds) if team in each.winners]
    return match.appearance.recipe(won[-1], team) if won else match.recipe(team)


def _dance(
    match: Match,
    recipe: Recipe,
    box: Box,
    crown: Image.Image | None,
    team: int,
    region: Region,
    progress: float,
) -> None:
    seconds, rules = progress * 3 * DANCE + team * STRIDE / 4, match.setup.rules
    box = box.moved(0, -box.h * (0.035 if crown else 0.015) * abs(sin(pi * seconds / STRIDE)))
    show_alive(region, box, rules, rules.whole, recipe, seconds)
    _show_crown(region, crown, box)


def _show_crown(region: Region, crown: Image.Image | None, box: Box) -> None:
    if crown:
        region.show(crown, box.centre[0] - crown.width / 2, box.y - crown.height * 0.72)


@image_cache(4, 2)
def _crown(wide: int, medium: Medium) -> Image.Image:
    canvas = Canvas((wide, round(wide * 0.72)), medium, None)
    tips = ((0.08, 0.2), (0.5, 0.08), (0.92, 0.2))
    outer = [(0.15, 0.71), (0.04, 0.17), (0.31, 0.36), (0.5, 0.04), (0.69, 0.36), (0.96, 0.17)]
    inner = [(0.19, 0.66), (0.11, 0.28), (0.33, 0.43), (0.5, 0.14), (0.67, 0.43), (0.89, 0.28)]
    canvas.shape([(x * wide, y * wide) for x, y in (*outer, (0.85, 0.71))], INK)
    gold = SUNLIGHT if medium.colour else CARD
    canvas.shape([(x * wide, y * wide) for x, y in (*inner, (0.81, 0.66))], gold)
    for x, y in tips:
        ball = Box.around(x * wide, y * wide, wide * 0.15, wide * 0.15)
        canvas.panel(ball, gold, INK, wide / 32, wide)
        canvas.disc(Box.around((0.2 + 0.6 * x) * wide, 0.55 * wide, wide / 9, wide / 9), RED)
    return canvas.image


def _step(canvas: Canvas, name: str, score: int, tint: Colour, champion: bool, unit: float) -> None:
    solid = champion or canvas.medium.colour
    edge = mix(tint, INK, 0.4)
    canvas.panel(canvas.box.inset(1, 0), tint if solid else CARD, edge, 1.5 * unit, 4 * unit)
    room = canvas.box.inset(max(2, 4 * unit), max(2, 3 * unit))
    upper, lower = room.middle(room.w, 60 * unit).rows(52, 48)
    title(canvas, upper, name, 24 * unit, CARD if solid else INK, lines=2)
    ink = mix(GOLD, CARD, 0.6) if solid else INK
    canvas.text(lower, str(score), HEADING, min(lower.h, 28 * unit), ink)


def _heading(canvas: Canvas, verdict: str, unit: float) -> None:
    """The verdict on a ribbon, with a swag of flags on each side or, on a tall screen, above."""
    box = canvas.box
    if box.w < box.h * 6:
        above, middle = box.rows(1, 1.1)
        swags = above.columns(1, 1)
    else:
        left, middle, right = box.columns(19, 62, 19)
        swags = [left, right]
    ribbon(canvas, middle.inset(2 * unit, middle.h * 0.07), GREEN, verdict, 30 * unit, lines=2)
    for swag in swags:
        flags = max(2, round(swag.w / (28 * unit)))
        drop, line = min(swag.h * 0.5, swag.w / flags * 1.1), max(1, 1.4 * unit)
        knots = [
            (swag.x + swag.w * knot / flags, line + swag.h * 0.4 * sin(pi * knot / flags))
            for knot in range(flags + 1)
        ]
        for number, ((x, y), (to_x, to_y)) in enumerate(pairwise(knots)):
            tip = (x + to_x) / 2 - (to_y - y) / 2, (y + to_y) / 2 + drop
            colour = GOLD if number % 2 else SEATS[number // 2 * 3 % 5]
            canvas.shape([(x + line, y), (to_x - line, to_y), tip], colour)
        canvas.shape([*knots, *((x, y - line) for x, y in reversed(knots))], INK)

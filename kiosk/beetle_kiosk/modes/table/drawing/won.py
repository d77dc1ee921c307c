"""The shout: the finished creature and its name, the scores, and at the last the finale."""

from dataclasses import replace

from beetle_kiosk.creatures.poses import STRIDE
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import press_prompt
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.celebration import CELEBRATION, sunburst, throw_confetti
from beetle_kiosk.drawing.decorations import (
    divider,
    frame,
    inside_frame,
    leader,
    ribbon,
    star,
    title,
    whole_shout,
)
from beetle_kiosk.drawing.die import TUMBLE, dice
from beetle_kiosk.drawing.palette import FADED, GOLD, GREEN, INK, Colour
from beetle_kiosk.drawing.region import LayoutTime, Region
from beetle_kiosk.drawing.text import HEADING, ITALIC, PLAIN, STRONG, width
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.words import listed, round_title
from beetle_kiosk.media.art import artwork
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.drawing import playing
from beetle_kiosk.modes.table.drawing.finale import DANCE, put_finale
from beetle_kiosk.modes.table.drawing.parade import LAP, put_others, put_winners
from beetle_kiosk.modes.table.drawing.places import lying_flat, round_table
from beetle_kiosk.modes.table.drawing.seat import tint_of
from beetle_kiosk.modes.table.scenes import Playing, Won

WALK = 7 * STRIDE
"""How many seconds the last round's winner has before the finale."""
_MOST_WINS = 4
"""How many wins are drawn ahead. More would push the round's own pieces out of the cache."""


def motion(scene: Won) -> float:
    return TUMBLE + WALK * bool(scene.verdict) + CELEBRATION


def loop(scene: Won) -> float:
    return DANCE if scene.verdict else LAP


def lay_out(scene: Won, region: Region) -> None:
    match = scene.match
    if region.before(TUMBLE):
        still = replace(region, clock=LayoutTime(None)) if scene.shouted else region
        playing.lay_out(Playing(match, round_title(match), "", ""), still)
        return
    region.target(region.box, BIG)
    if scene.verdict and not region.before(TUMBLE + WALK):
        put_finale(region, scene, TUMBLE + WALK)
    else:
        _put_round(region, replace(scene, prompt="", record="") if scene.verdict else scene)
        region.animate(TUMBLE, CELEBRATION, throw_confetti)


def prewarm(scene: Playing, region: Region) -> None:
    """Paint the win of each team that is one roll from it, soonest first, and the next roll."""
    match, rules = scene.match, scene.match.setup.rules
    if scene.finishing:
        lay_out(commentary.won(match), replace(region, clock=LayoutTime(TUMBLE)))
        return
    seats = len(match.setup.players)
    in_turn = (match.setup.team_of((match.round.turn + later) % seats) for later in range(seats))
    close = [] if scene.pads else list(filter(match.round.needs_one, dict.fromkeys(in_turn)))
    for team in close[:_MOST_WINS]:
        face = rules.useful_faces(match.round.creatures[team])[0]
        # Without the earlier rolls, so that it is not painted again after each miss.
        bare = replace(match.round, rolls=(), turn=0, press_from=0, contenders=())
        last = replace(bare.roll(match.setup.teams[team][0], rules.dice_for(face)), winners=(team,))
        won = commentary.won(replace(match, rounds=(*match.rounds[:-1], last)))
        if not region.medium.colour:
            lay_out(won, region)
        elif team == close[0]:
            lay_out(won, replace(region, clock=LayoutTime(TUMBLE)))
            region.overlays(TUMBLE)
        else:  # The pool has room only for the slow part, the winner's pieces.
            lay_out(won, replace(region, clock=LayoutTime(TUMBLE), tiles=[], moving=[]))
    playing.prewarm(scene, region)


def _put_round(region: Region, scene: Won) -> None:
    match, unit, flat = scene.match, region.unit, region.look.layout == "table"
    sizes = playing.picture_sizes(match, region)
    region = lying_flat(region) if flat else region
    region.put(region.box, frame, unit)
    box, teams = inside_frame(region.box, unit), range(len(match.setup.teams))
    crowded = unit < 1 and len(teams) > 3
    if flat:
        far, middle, near = box.columns(1, 1 if box.w >= 520 else 0.7, 1)
        seats = round_table(region, len(match.setup.players)).seats
        facing = seats[match.round.winners[0]].turn - region.turn
        stage = region.part(middle, 180 * (facing % 360 == 180))
        pages = [region.part(near), region.part(far, 180)]
    else:
        middle, words = (box.columns if box.w > box.h else box.rows)(38 if crowded else 46, 54)
        stage, pages = region.part(middle), [region.part(words.inset(10 * unit, 0))]
    room, page_rooms = stage.box, [page.box for page in pages]
    others = {team: sizes[team] for team in teams if team not in match.round.winners}
    if others and artwork(match.setup.rules, 0):  # Tokens would be too small to read.
        if flat or crowded:
            lane, room = room.cut_bottom(min(room.h * 0.24, room.w * 1.5 / len(others)))
            put_others(stage, lane, match, others, TUMBLE)
        else:
            lane, page_rooms[0] = pages[0].box.cut_bottom(
                pages[0].box.h * (0.34 - 0.025 * len(teams))
            )
            put_others(pages[0], lane, match, others, TUMBLE)
    high = max(34, 46 * unit) if room.w > 130 else 68
    banner, room = room.cut_bottom(min(room.h * 0.3, high))
    names = listed(scene.beetle_names)
    stage.put(banner, _name_ribbon, names, tint_of(match, match.round.winners[0]), unit)
    if region.medium.colour or artwork(match.setup.rules, 0):
        stage.put(room.middle(room.h * 1.5, room.w * 1.6), sunburst)
    put_winners(stage, room.inset(2 * unit), match, TUMBLE)
    for page, room in zip(pages, page_rooms, strict=True):
        masthead, rest = room.cut_top(min(room.h * 0.24, room.w * 0.3))
        page.put(masthead, whole_shout, match.setup.rules.shout)
        page.put(rest, _words, scene, region.look.big_button, unit)


def _name_ribbon(canvas: Canvas, names: str, tint: Colour, unit: float) -> None:
    if canvas.box.w < 130:  # So that a double-barrelled name can break.
        names = names.replace("-", "- ")
    ribbon(canvas, canvas.box.inset(2 * unit, unit), tint, names, 22 * unit, lines=4)


def _words(canvas: Canvas, scene: Won, button: bool, unit: float) -> None:
    match, box = scene.match, canvas.box
    teams = len(match.setup.teams)
    two_lines = width(scene.headline, HEADING, 22 * unit) > box.w
    last = 52 if button or width(scene.prompt, PLAIN, 11) > box.w else 36
    shares = 62 if two_lines else 44, 36, 16, 22 + 30 * teams, 28 * bool(scene.record), last
    box = box.middle(box.w, sum(shares) * unit * 1.25)
    headline, roll, rule, scores, record, prompt = box.rows(*shares)
    title(canvas, headline, scene.headline, 32 * unit, INK, lines=3)
    _winning_roll(canvas, roll, match, scene.last_part, unit)
    divider(canvas, rule.inset(rule.w * 0.04, 0), unit)
    _scores(canvas, scores.inset(scores.w * 0.03, 0), scene, unit)
    canvas.text(record, scene.record, HEADING, 18 * unit, GREEN, lines=2)
    press_prompt(canvas, scene.prompt, ITALIC, 21 * unit, button, prompt)


def _winning_roll(canvas: Canvas, box: Box, match: Match, words: str, unit: float) -> None:
    roll = match.round.last_roll(match.round.winners[0])
    if roll:
        size = min(box.h * 0.6, 19 * unit)
        tray = box.h * len(roll.dice)
        wide = canvas.fit(box.cut_left(tray + size / 2)[1], words, PLAIN, size).box.w + size
        die, rest = box.middle(tray + wide, box.h).cut_left(tray)
        dice(canvas, die, roll.dice, match.setup.rules.sides)
        canvas.text(rest, words, PLAIN, size, FADED)


def _scores(canvas: Canvas, box: Box, scene: Won, unit: float) -> None:
    match, setup, standings = scene.match, scene.match.setup, scene.match.standings
    head, *rows, _ = box.rows(18, *[30] * len(standings), 4)
    size = min(rows[0].h * 0.74, 26 * unit, box.w / 11)
    column = max(34, size * 2.3)
    total, rest = head.cut_right(column)
    small = max(10, min(head.h * 0.8, size * 0.6))
    heading = "Won" if setup.options.length == "best-of" else "Total"
    canvas.text(total, heading, STRONG, small, FADED, "right")
    gains = [match.round.points(team) for team in range(len(standings))]
    if apart := gains != list(standings):  # After one round, the two columns would be the same.
        canvas.text(rest.cut_right(2)[1], "Round", STRONG, small, FADED, "right")
    ghosts = [setup.players[seats[0]].kind == "ghost" for seats in setup.teams]
    order = sorted(range(len(standings)), key=lambda team: (ghosts[team], -standings[team]))
    for row, team in zip(rows, order, strict=True):
        total, rest = row.cut_right(column * apart)
        mark, rest = rest.cut_left(size * 1.15)
        name, tint = scene.name(team), FADED if ghosts[team] else tint_of(match, team)
        if team in match.round.winners:
            canvas.shape(star(mark.x + size * 0.47, mark.centre[1], size * 0.5), GOLD)
        leader(canvas, rest, name, f"{'+' * apart}{gains[team]}", HEADING, size, tint)
        if apart:
            canvas.text(total, str(standings[team]), HEADING, size, INK, "right")

"""After the shout: the winner walks through the grass, and the others hop along."""

from functools import partial
from math import sin, tau

from PIL import Image

from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.creatures.poses import HOP, STRIDE, pose, show_alive, walks
from beetle_kiosk.creatures.showing import SHAPE, winner
from beetle_kiosk.drawing.box import Box, Size
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, finish
from beetle_kiosk.drawing.decorations import star
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, GREEN, WHITE, mix
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Creature, Rules

LAP = 8 * STRIDE
"""The seconds in which it all comes round again."""

_PLANTS = ((0.06, 0.1), (0.93, 0.27), (0.15, 0.45), (0.85, 0.6), (0.03, 0.76), (0.97, 0.92))
"""How far across the stage each grows, and how far along."""


def put_winners(stage: Region, box: Box, match: Match, start: float) -> None:
    rules, winners = match.setup.rules, match.round.winners
    cells = _cells(box, len(winners))
    strides = [cell.inset(cell.w * 0.05, cell.h * 0.05) for cell in cells]
    if stage.moves and walks(rules) and all(strides[0].size):
        made = figure(rules, match.recipe(winners[0]), strides[0].size, stage.medium, framed=True)
        heights = {piece: sprite.box.centre[1] for piece, sprite in made.sprites.items()}
        downwards = heights.get("head", 0) > heights.get("body", made.size[1] / 2)
        stage.animate(start, 2 * LAP, partial(_pass_plants, box, -1 if downwards else 1))
    for team, cell, stride in zip(winners, cells, strides, strict=True):
        if stage.moves:
            stage.animate(start, 2 * LAP, partial(_walk, match, team, stride))
        elif all(cell.size):
            stage.show(winner(rules, match.recipe(team), cell.size, stage.medium), cell.x, cell.y)


def put_others(
    region: Region, lane: Box, match: Match, teams: dict[int, Size], start: float
) -> None:
    """Those who did not finish, each on what it has. `teams` gives their sizes at their seats."""
    ground, room = lane.cut_bottom(max(3, 7 * region.unit))
    region.put(ground, _grass, region.unit)
    for team, cell in zip(teams, room.grid(len(teams), len(teams)), strict=True):
        high = min(cell.h / (1 + HOP), cell.w / SHAPE)
        box = cell.cut_bottom(high)[0].middle(high * SHAPE, high)
        if region.moves:
            region.animate(start, 2 * LAP, partial(_hop, match, team, box, (cell.w - box.w) / 2))
        elif all(teams[team]):
            creature = match.round.creatures[team]
            region.put(box, _standing, match.setup.rules, creature, match.recipe(team), teams[team])


def _cells(box: Box, count: int) -> list[Box]:
    columns = max(range(1, count + 1), key=lambda n: min(box.w / n / SHAPE, box.h / -(-count // n)))
    return [cell.middle(cell.h, cell.w * 1.4) for cell in box.grid(count, columns)]


def _walk(match: Match, team: int, box: Box, region: Region, progress: float) -> None:
    """The winner's walk: it keeps its place, weaving a little, while the ground goes by."""
    rules, seconds = match.setup.rules, progress * 2 * LAP
    box = box.moved(box.w * 0.04 * sin(tau * seconds / LAP), 0)
    show_alive(region, box, rules, rules.whole, match.recipe(team), seconds)


def _hop(match: Match, team: int, box: Box, reach: float, region: Region, progress: float) -> None:
    seconds = progress * 2 * LAP
    box = box.moved(reach * sin(tau * seconds / LAP), 0)
    creature, recipe = match.round.creatures[team], match.recipe(team)
    show_alive(region, box, match.setup.rules, creature, recipe, seconds + team * STRIDE / 3)


def _pass_plants(box: Box, way: int, region: Region, progress: float) -> None:
    side = max(6, round(min(box.size) * 0.13))
    for number, (across, along) in enumerate(_PLANTS):
        gone = (along + way * progress * 2) % 1
        x, y = box.x + across * (box.w - side), box.y + gone * (box.h - side)
        fade = min(1, 8 * gone, 8 * (1 - gone))
        region.show(_plant(side, number % 3 == 0, region.medium), x, y, opacity=fade)


@image_cache(4, 2)
def _plant(side: int, daisy: bool, medium: Medium) -> Image.Image:
    canvas, half = Canvas((side, side), medium, None), side / 2
    if daisy:
        canvas.shape(star(half, half, half * 0.9, 11, 0.55), mix(GREEN, CARD, 0.3))
        canvas.shape(star(half, half, half * 0.78, 11, 0.5), WHITE)
        canvas.disc(canvas.box.inset(side * 0.36), GOLD)
        return canvas.image
    for lean, tall in ((-0.42, 0.55), (-0.2, 0.8), (0.02, 0.95), (0.24, 0.75), (0.44, 0.5)):
        root = half + lean * side * 0.3
        tip = half + lean * side, side * (1 - tall)
        blade = [(root - side * 0.06, side - 1), tip, (root + side * 0.06, side - 1)]
        canvas.shape(blade, mix(GREEN, GOLD, abs(lean) * 0.6))
    return canvas.image


def _grass(canvas: Canvas, unit: float) -> None:
    box, pitch = canvas.box, max(5, round(7 * unit))
    canvas.fill(box.cut_bottom(max(1, unit))[0], GREEN)
    for number, x in enumerate(range(0, box.w - pitch, pitch)):
        tip = x + pitch * (0.1 + number * 0.618 % 0.8), box.h * (number * 0.414 % 0.6)
        canvas.shape([(x + pitch * 0.25, box.h), tip, (x + pitch * 0.75, box.h)], GREEN)


def _standing(canvas: Canvas, rules: Rules, creature: Creature, recipe: Recipe, was: Size) -> None:
    """A creature shrunk from its seat's pieces. Drawing them afresh would hold e-paper up."""
    image, (x, y) = pose(rules, creature, recipe, was, canvas.medium, 0)
    box = canvas.box
    zoom = box.h / min(was[1], was[0] / SHAPE)
    size = max(1, round(image.width * zoom)), max(1, round(image.height * zoom))
    small = finish(image.resize(size, Image.Resampling.LANCZOS), canvas.medium.smooth)
    across, down = (x - was[0] / 2) * zoom, (y - was[1] / 2) * zoom
    canvas.paste(small, round(box.centre[0] + across), round(box.centre[1] + down))

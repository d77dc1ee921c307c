"""A picture of the screen as some settings would make it."""

import io
import random
from dataclasses import replace

from beetle_hardware.epaper.models import PANELS
from beetle_kiosk.engine.plan import Equipment, KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import Player
from beetle_kiosk.modes import MODES
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens import film
from beetle_kiosk.screens.view import View

COLOUR_SIZE = (960, 540)
_MOST_ROLLS = 500


def preview(plan: KioskPlan) -> bytes:
    """A PNG of the mode's first screen or, at a table, of a round that is nearly won."""
    settings, dice = plan.settings, random.Random(2)
    keys, buttons = not settings.has_pins, settings.pins.buttons if settings.has_pins else ()
    plan = replace(plan, equipment=Equipment(tuple(buttons), keyboard=keys, seat_keys=keys))
    now = Now(0, lambda sides: dice.randint(1, sides), {}, {})
    if settings.mode == "table":
        scene = _nearly_won(plan, now)
    else:
        scene = MODES[settings.mode].code.start(plan, None, now)[0].scene()
    size = panel.size if (panel := PANELS.get(settings.screen or "")) else COLOUR_SIZE
    view = View(scene, layout=settings.layout, rotate=settings.rotate)
    view.draw(film.look(size, None, settings)).image.save(
        png := io.BytesIO(), "PNG", compress_level=1
    )
    return png.getvalue()


def _nearly_won(plan: KioskPlan, now: Now) -> Scene:
    seats = 4 if plan.settings.teams == "pairs" else 2
    people = plan.settings.named or tuple(Player(f"Player {n + 1}") for n in range(seats))
    match = Match.begin(plan.setup(people), Appearance(None if plan.settings.pure else 2))
    for _ in range(_MOST_ROLLS):
        if (after := match.onward().roll(now.throw(plan.rules))).round.winners:
            break
        match = after
    return commentary.playing(match)

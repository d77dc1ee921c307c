"""What a screen that can be touched adds: buttons, a number pad and a keyboard."""

from dataclasses import replace

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.modes.table.lobby import Lobby
from beetle_kiosk.modes.table.offers import games, joining
from beetle_kiosk.screens.picture import render
from beetle_kiosk.settings.sources import Sources
from tests.journey import TOUCH
from tests.modes.classroom.samples import slides
from tests.screens import samples

SIZES = ((400, 300), (1200, 720), (480, 800), (1920, 1080))


def scenes():
    plan = replace(Sources({}).plan(), equipment=TOUCH)
    yield "joining", joining(Lobby().joined("big").joined("big"), plan, "Player 2 is in!", 5, ())
    yield "seated", joining(Lobby().renamed(samples.NAMES), plan, "", 5, ())
    yield "games", games(plan)
    yield "playing", samples.midway(samples.begin(3))
    yield "menu", samples.menu()
    yield "names", samples.naming()
    yield from slides(equipment=TOUCH)


def albums():
    for size in SIZES:
        look = Look(size, COLOUR_DISPLAY, touch=True)
        yield "touch-{}x{}".format(*size), _drawn(look)


def _drawn(look):
    for name, scene in scenes():
        yield (
            name,
            render(
                scene, replace(look, big_button=True, menu_button=name not in ("menu", "names"))
            ),
        )

"""The game's own screens, each reached by playing."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.screens.picture import render
from tests.fake_pi import FakePi
from tests.home.owning import shown
from tests.journey import TOUCH, Journey
from tests.modes.classroom.samples import slides
from tests.modes.exhibit.samples import PLINTH, pages
from tests.pi_kiosk import PiKiosk, seen_running

SLIDE = Look((1120, 630), COLOUR_DISPLAY, touch=True)
FULL_SCREEN = replace(SLIDE, big_button=True, menu_button=True)
PANEL = Look((800, 480), E_PAPER)
ROLLS = (1, 1, 4, 2, 3, 1, 3, 2, 3, 4, 6, 3, 5, 3, 2, 3, 4)


def family():
    return Journey(None, TOUCH, seed=3, players="Amara,Grandad,Zoë")


def one_of(scenes, wanted, look=SLIDE):
    return render(next(scene for name, scene in scenes if name == wanted), look)


def set_up():
    with TemporaryDirectory() as folder, seen_running(Path(folder), "home", port=8011):
        shown(kiosk := PiKiosk(Path(folder), FakePi({})))
        return render(kiosk.scene, PANEL)


MAKERS = {
    "joining": lambda: render(family().keys("new").scene, FULL_SCREEN),
    "playing": lambda: render(family().roll(*ROLLS).wait(3).scene, FULL_SCREEN),
    "set-up": set_up,
    "exhibit": lambda: one_of(pages(equipment=PLINTH), "new-part"),
    "exhibit-label": lambda: one_of(pages(equipment=PLINTH), "label", PANEL),
    "lesson-build": lambda: one_of(slides(equipment=TOUCH), "build"),
    "lesson-exact": lambda: one_of(slides(equipment=TOUCH), "exact"),
}

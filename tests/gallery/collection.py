"""The collection, on every kind of screen."""

from dataclasses import replace

from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import Recipe, mixed
from beetle_kiosk.overlays.collection import ERASE, ERASE_ALL, Browsing
from tests.gallery.screens import at_each_size
from tests.journey import ONE_BUTTON, TOUCH

MAKERS = [("Ada",), ("Grandad", "Ben"), (), ("Siân",)]


def beetles(count):
    rules = load_rules("classic")
    return tuple(
        Collected(str(n), "", rules, mixed(Recipe.pure(n), n), MAKERS[n % len(MAKERS)])
        for n in range(count)
    )


def pages():
    browsing = Browsing(ONE_BUTTON, beetles(9), 0, place=1)
    yield "browsing", browsing.scene()
    yield "camera", replace(browsing, equipment=replace(TOUCH, camera=True), cursor=1).scene()
    yield "erase", replace(browsing, asking=ERASE).scene()
    yield "erase-all", replace(browsing, asking=ERASE_ALL).scene()
    yield "empty", Browsing(ONE_BUTTON, (), 0).scene()


def albums():
    yield from at_each_size("collection", pages)

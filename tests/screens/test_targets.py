"""Where a finger lands, in every scene at every size. Scenes are laid out, and not painted."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.region import Target
from beetle_kiosk.game.appearance import Appearance, Drawn
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.sketch import Sketch
from beetle_kiosk.modes import ALL_MODES
from beetle_kiosk.modes.table import commentary, offers, styling
from beetle_kiosk.modes.table.lobby import Lobby
from beetle_kiosk.modes.table.pads import Pads
from beetle_kiosk.overlays.scenes import Code, Codes, PressCard
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.picture import DRAWERS, arrange
from beetle_kiosk.settings.sources import Sources
from tests.gallery import collection, drive
from tests.journey import TOUCH
from tests.modes.classroom.samples import slides
from tests.modes.exhibit.samples import pages
from tests.screens import samples

ROOMS = {
    "phone": (390, 568),
    "phone-wide": (638, 340),
    "small-phone": (320, 436),
    "small-phone-wide": (456, 270),
    "tablet": (820, 990),
    "tablet-wide": (1048, 746),
}
"""What a page has left for the picture."""
WINDOWS = ((400, 300), (480, 800), (800, 480), (1280, 720), (1920, 1080))
LOOKS = {name: Room(*room).look() for name, room in ROOMS.items()} | {
    "{}x{}".format(*size): Look(size, COLOUR_DISPLAY, touch=True, menu_button=True, big_button=True)
    for size in WINDOWS
}
TINY = ("small-phone", "small-phone-wide", "400x300")
CRAYON = Recipe("weevil", skin="crayon.svg")


def table_scenes():
    plan = Sources({"rules": "wings"}).plan()
    plan = replace(plan, equipment=TOUCH, rule_sets={**plan.rule_sets, "/own.toml": samples.ROBOT})
    drawn = (Collected("a", "", plan.rules, CRAYON, coloured=True),)
    yield "games", offers.games(plan)
    for count in range(7):
        lobby = Lobby().renamed(samples.NAMES[:count])
        yield f"ready-{count}", offers.joining(lobby, plan, "", 5, drawn)
        yield f"joining-{count}", offers.joining(replace(lobby, ready=False), plan, "", 5, ())
    for count in range(1, 7):
        match = samples.begin(count)
        picking = replace(commentary.playing(match), actions=styling.offered(match, (CRAYON,)))
        yield f"picking-{count}", Pads().over(picking)
    for count in (2, 4, 6):
        dots = (Drawn(0, team, Sketch(("body",)).adding([(500, 500)])) for team in range(count))
        looks = Appearance(artists=tuple(range(count)), drawn=tuple(dots))
        match = samples.rolled(replace(samples.begin(count), appearance=looks), *[1] * count)
        yield f"drawing-{count}", Pads(queue=(0,)).over(commentary.playing(match))
    yield "pairs", samples.midway(samples.begin(4, teams="pairs", pace="together"))


@cache
def scenes():
    cards = {
        "menu": samples.menu(),
        "names": samples.naming(),
        "counters": samples.COUNTERS,
        "test": samples.TEST_CARD,
        "codes": Codes("Set up", (Code("Scan this", "http://10.42.0.1", ("10.42.0.1",)),)),
        "readying": PressCard("Set up", "Getting ready."),
    }
    visit = pages(languages=("en", "cy", "fr", "de", "es"))
    at_drive = {type(scene): (name, scene) for name, scene in drive.evening()}.values()
    others = *cards.items(), *collection.pages(), *slides(equipment=TOUCH), *at_drive
    return (*table_scenes(), *others, *visit)


def laid_out(size):
    """Only a table lies flat, and neither an overlay nor an exhibit has a way into the menu."""
    for name, scene in scenes():
        home, look = type(scene).__module__, LOOKS[size]
        way_in = look.menu_button and ".modes." in home and "exhibit" not in home
        for layout in ("wall", "table") if "table" in home else ("wall",):
            region = arrange(scene, replace(look, layout=layout, menu_button=way_in))
            areas = [Target(each.label, Box(*each.box)) for each in region.ink_areas]
            yield f"{name}, {layout}", region.targets + areas


def lies_behind(lower, upper):
    """Whether one is the ground that the other stands on: the page, a seat, or a creature."""
    (verb, *seat), (_, *other) = lower.action.split(), upper.action.split()
    within = upper.box.grown(0, 0, lower.box) == upper.box
    if verb in ("big", "back") or (verb.startswith(("seat-", "pad")) and upper.action == "menu"):
        return lower.box.w * lower.box.h > 2 * upper.box.w * upper.box.h or within
    if verb.startswith("seat-"):
        return within
    return seat[:1] == other[:1] and verb == "species" and within


def test_every_kind_of_scene_is_tried():
    kinds = {*DRAWERS, *(kind for mode in ALL_MODES for kind in mode.code.drawing)}
    assert kinds - {type(scene) for _, scene in scenes()} == set()


@pytest.mark.parametrize("size", LOOKS)
def test_no_two_targets_overlap_and_each_fits_a_finger(size):
    for name, targets in laid_out(size):
        for lower, upper in combinations(targets, 2):
            if lower.action != upper.action and lower.box.overlaps(upper.box):
                assert lies_behind(lower, upper), (name, lower, upper)
        crowded = size in TINY or ("phone" in size and name.endswith("table"))
        for each in targets:  # 24 of 44 pixels is the least that WCAG allows.
            assert min(each.box.size) >= LOOKS[size].finger * (24 / 44 if crowded else 1), (
                name,
                each,
            )

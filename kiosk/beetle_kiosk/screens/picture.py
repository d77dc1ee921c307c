"""Draw any scene, with its mode's drawer. `drawing/region.py` explains tiles."""

from collections.abc import Mapping
from itertools import chain

from PIL.Image import Image

from beetle_kiosk.drawing.buttons import show_menu_button
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.notice import put_notice
from beetle_kiosk.drawing.region import Drawer, Region
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.modes import ALL_MODES
from beetle_kiosk.overlays.collection_page import CollectionPage
from beetle_kiosk.overlays.drawing import cards, codes, collection, menu, names
from beetle_kiosk.overlays.scenes import Codes, MenuPage, MessageCard, Names, PressCard, ScreenTest
from beetle_kiosk.screens.stand_ins import with_stand_ins

DRAWERS: dict[type[Scene], Drawer] = {
    Codes: Drawer(codes.lay_out),
    CollectionPage: collection.DRAWER,
    MenuPage: Drawer(menu.lay_out),
    Names: Drawer(names.lay_out),
    MessageCard: Drawer(cards.lay_out_card),
    PressCard: Drawer(cards.lay_out_card),
    ScreenTest: Drawer(cards.lay_out_test),
}
"""For the scenes that all modes share."""


def render(scene: Scene, look: Look, notice: str = "", age: float | None = None) -> Image:
    """The picture at rest or, for a screen that animates, `age` seconds after it appeared."""
    return arrange(scene, look, notice, age).image()


def arrange(scene: Scene, look: Look, notice: str = "", age: float | None = None) -> Region:
    """The picture's tiles and targets."""
    region = Region.whole(look, _wrapped(scene, age))
    lay_out(scene, put_notice(region, notice) if notice else region)
    if look.menu_button:
        show_menu_button(region)
    return region


def lay_out(scene: Scene, region: Region) -> None:
    _drawer(scene).lay_out(with_stand_ins(scene), region)


def motion(scene: Scene) -> float:
    """How many seconds the scene moves for after it appears."""
    return _drawer(scene).motion(scene)


def loop(scene: Scene) -> float:
    """The seconds in the period that then repeats for ever, or 0 if it comes to rest."""
    return _drawer(scene).loop(scene)


def prewarm(scene: Scene, look: Look, notice: str = "") -> None:
    """Do now, while nobody is waiting, the slow drawing that the next scene could need."""
    for tile, _ in upcoming(scene, look, notice).tiles:
        tile.image  # noqa: B018 - painting it is what caches it.


def upcoming(scene: Scene, look: Look, notice: str = "") -> Region:
    """The tiles and sprites that are likely to be wanted next, all in a heap."""
    region = Region.whole(look)
    scene = with_stand_ins(scene)
    _drawer(scene).prewarm(scene, put_notice(region, notice) if notice else region)
    return region


def _wrapped(scene: Scene, age: float | None) -> float | None:
    """The age within the scene's motion or its loop's first period. None once it is at rest."""
    if age is None or age < 0:
        return None
    if age < (opening := motion(scene)):
        return age
    return opening + (age - opening) % period if (period := loop(scene)) else None


def _drawer(scene: Scene) -> Drawer:
    """The mode in play is asked first, so that no other is loaded."""
    modes = sorted(ALL_MODES, key=lambda mode: not mode.loaded)
    drawers: Mapping[type[Scene], Drawer]
    for drawers in chain([DRAWERS], (mode.code.drawing for mode in modes)):
        if type(scene) in drawers:
            return drawers[type(scene)]
    return Drawer(_undrawable)


def _undrawable(scene: Scene, region: Region) -> None:
    raise LookupError(f"No mode draws {type(scene).__name__}")

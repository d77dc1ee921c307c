"""What a page is sent paints the picture that Pillow would, at every moment."""

import itertools
import random
import weakref
from dataclasses import dataclass

import pytest
from PIL import Image

from beetle_kiosk.drawing import cache
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.look import FINGER
from beetle_kiosk.drawing.palette import BLUE, RED
from beetle_kiosk.drawing.region import Drawer, Tile
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import Player, Setup
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.browser import display_lists, keyframes, stream
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.view import View
from tests import hands
from tests.screens import samples
from tests.screens.browser.pages import LOOK, Viewer


@dataclass(frozen=True)
class Parade(Scene):
    paint: object = lambda canvas: canvas.disc(canvas.box, RED)

    def words(self):
        return ("A parade",)


def lay_out_parade(scene, region):
    tile = Tile(scene.paint, (), (40, 20), region.medium, BLUE)
    region.put(Box(0, 0, 90, 50), scene.paint)
    turned = region.part(region.box, 90)
    turned.animate(0, 0.2, lambda at, share: at.show(tile, 9, 9, Box(3, 2, 30, 9), 1 - share))
    region.animate(0.2, 1, lambda at, share: at.show(tile, 300 * share, 100))


@pytest.fixture(autouse=True)
def _parade(monkeypatch):
    drawer = Drawer(lay_out_parade, lambda scene: 0.2, loop=lambda scene: 1)
    monkeypatch.setitem(picture.DRAWERS, Parade, drawer)


@pytest.mark.parametrize(("layout", "rotate"), [("wall", 0), ("table", 90)])
def test_a_roll_tumbles_and_is_drawn_on_as_in_a_window(layout, rotate):
    scene = commentary.playing(samples.begin(3).roll((1,)))
    page, view = Viewer(), View(scene, "A notice", layout, rotate)
    page.show(view)
    assert len(page.frames) > 20
    assert all(page.matches(view, step / keyframes.RATE) for step in (0, 5, 12, 17, 60))


@pytest.mark.parametrize("scene", [samples.menu(), samples.naming(), samples.TEST_CARD])
def test_a_still_is_one_frame(scene):
    (page := Viewer()).show(view := View(scene))
    assert (len(page.frames), page.matches(view, 0)) == (1, True)


@pytest.mark.parametrize("joined", [0, 0.9, 7.5])
def test_a_loop_is_whole_wherever_it_is_joined(joined):
    (page := Viewer()).show(view := View(Parade()), joined)
    assert all(page.matches(view, age) for age in (0.2, 0.5, 1.1, *[0.1] * (not joined)))
    assert view.draw(LOOK, 5.5).image == view.draw(LOOK, 0.5).image != view.draw(LOOK, 0.7).image


def test_a_painter_that_needs_pixels_or_very_many_steps_is_sent_whole():
    def dots(canvas):
        for step in range(2 * display_lists.MOST_STEPS):
            canvas.fill(Box(step % 89, step % 47, 1, 1), RED)

    for paint in (dots, lambda canvas: canvas.image.putpixel((3, 3), RED)):
        page, view = Viewer(), View(Parade(paint))
        assert page.show(view) < 5000
        assert page.matches(view, 0.5)


def test_a_scene_that_cannot_be_drawn_is_shown_in_words(caplog):
    (page := Viewer()).show(view := View(Parade(lambda canvas: 1 / 0)))
    assert page.matches(view.in_words(), 0)
    assert "could not be drawn" in caplog.text


def test_a_page_is_sent_only_what_it_lacks():
    page, match = Viewer(), samples.begin(3).roll((1,))
    first = page.show(View(commentary.playing(match)))
    assert page.show(View(commentary.playing(match.roll((4,))))) < first / 5


@pytest.mark.parametrize("limit", [("MOST_PAGE_BYTES", 100_000), ("MOST_PAGE_ASSETS", 15)])
def test_the_page_starts_again_when_full(monkeypatch, limit):
    monkeypatch.setattr(stream, *limit)
    page, luck = Viewer(), random.Random(1)
    for _ in range(20):
        noise = Image.frombytes("L", (90, 50), luck.randbytes(4500))
        page.show(view := View(Parade(lambda canvas, mask=noise: canvas.stamp(mask, 0, 0, RED))))
        assert page.matches(view, 0.5)
        assert len(page.assets) < 25


def test_any_device_gets_one_of_a_few_sizes_with_room_for_a_finger():
    luck = random.Random(1)
    rooms = [Room(luck.randint(280, 2600), luck.randint(280, 1500)) for _ in range(500)]
    assert len({room.look().size for room in rooms}) <= 20
    for room in rooms:
        look = room.look()
        assert look.finger * min(room.w / look.size[0], room.h / look.size[1]) >= FINGER - 1e-9


def test_a_slow_frame_lets_others_go_first_and_comes_out_the_same(monkeypatch):
    monkeypatch.setattr(keyframes, "thread_time", itertools.count().__next__)
    rules = load_rules("junior")
    looks = Appearance(picks=(hands.drawn("wild", rules, 1),))
    match = Match.begin(Setup(rules, (Player("Amara"), Player("Zoë"))), looks).roll((1,))
    page, view = Viewer(), View(commentary.playing(match))
    page.show(view, patience=3)
    assert page.breaks > 3 and page.matches(view, 0) and page.matches(view, 10)


def test_a_halls_page_is_sent_a_drawn_piece_as_it_is_cached(request):
    cache.serve_hall(1)
    request.addfinalizer(lambda: cache.serve_hall(0))
    rules = load_rules("junior")
    looks = Appearance(picks=(hands.drawn("careful", rules, 2),))
    match = Match.begin(Setup(rules, (Player("Amara"),)), looks).roll((1,))
    page, view = Viewer(), View(commentary.playing(match))
    page.show(view, None)
    assert page.matches(view, 10)
    assert any(b'"iVBOR' in each.message for each in page.store._named.values())


def test_an_image_is_encoded_once_and_kept_no_longer_than_the_image():
    store, pixels = display_lists.AssetStore(), random.Random(1).randbytes(4500)
    asset = weakref.ref(store.image(cached := Image.frombytes("L", (90, 50), pixels)))
    assert store.image(cached.copy()) is asset()
    del cached
    assert asset() is None

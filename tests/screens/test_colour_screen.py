"""The real window and renderer, on SDL's dummy screen."""

import io
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops, ImageSequence

from beetle_hardware.sdl import pygame
from beetle_hardware.window import Window
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.region import Drawer
from beetle_kiosk.engine.events import Seen
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.screens import film, picture
from beetle_kiosk.screens.colour import ColourScreen
from beetle_kiosk.screens.view import View
from tests.journey import Journey
from tests.sound_card import wait_until

SIZE = (400, 300)


@pytest.fixture
def shown(monkeypatch):
    """Show a scene at a time, and return what is then in the window."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    posted = []
    window = Window("Test", posted.append, False, (), SIZE)
    screen = ColourScreen(window, posted.append)

    def shown(scene, now):
        posted.clear()
        screen.show(View(scene), now)
        wait_until(lambda: screen.update(now) and Seen(scene) in posted)
        surface = pygame.display.get_surface().subsurface((0, 0, *SIZE))
        return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))

    yield shown
    screen.stop(blank=False)
    window.close()


def test_the_die_tumbles_for_a_roll_but_not_again_after_the_menu(shown, tmp_path):
    table = Journey(tmp_path, players=2).roll(1)
    rolled, menu = table.scene, table.press("organiser").scene
    still = View(rolled).draw(Look(SIZE, COLOUR_DISPLAY, touch=True)).image
    assert shown(rolled, now=0) != still
    assert shown(menu, now=5) == View(menu).draw(Look(SIZE, COLOUR_DISPLAY, touch=True)).image
    assert shown(rolled, now=6) == still


def test_a_scene_that_cannot_be_drawn_is_shown_in_words(shown, caplog):
    class Strange(Scene):
        def words(self):
            return ("Ann gets a leg!", "Ben, press the button")

    assert (
        shown(Strange(), now=0)
        == View(MessageCard(*Strange().words())).draw(Look(SIZE, COLOUR_DISPLAY, touch=True)).image
    )
    assert "could not be drawn" in caplog.text


class Drifting(Scene):
    """Two sprites that cross for ever, one of them clipped and faint, and one that rests."""

    def words(self):
        return ("Drifting",)


@pytest.fixture
def drifting(monkeypatch):
    arrow = Image.linear_gradient("L").resize((60, 40)).convert("RGBA")
    arrow.paste((255, 0, 0, 120), (0, 0, 20, 20))
    blue = Image.new("RGB", (50, 50), "blue")

    def draw(region, progress):
        region.show(arrow, progress * 420 - 40, 100)
        region.show(blue, 150, 90)
        region.show(arrow, 250 - progress * 200, 110, Box(10, 0, 40, 30), opacity=0.5)

    drawer = Drawer(lambda scene, region: region.animate(0, 2, draw), loop=lambda scene: 2)
    monkeypatch.setitem(picture.DRAWERS, Drifting, drawer)
    return Drifting()


@pytest.fixture
def stepped(monkeypatch):
    """A window and its screen, which draws on this thread."""

    def at_once(work, *values):
        done = Future()
        done.set_result(work(*values))
        return done

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(
        "beetle_kiosk.screens.colour.ThreadPoolExecutor", lambda *_: SimpleNamespace(submit=at_once)
    )
    window = Window("Test", lambda event: None, False, (), SIZE)
    yield ColourScreen(window, lambda event: None)
    window.close()


def window_at(screen, now):
    screen.update(now)
    screen.update(now)
    surface = pygame.display.get_surface().subsurface((0, 0, *SIZE))
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))


@pytest.mark.parametrize("rotate", [0, 90])
def test_sprites_leave_no_trail_and_only_they_are_repainted(stepped, drifting, monkeypatch, rotate):
    view, repainted = View(drifting, rotate=rotate), []
    stepped.show(view, 0)
    window_at(stepped, 0)
    monkeypatch.setattr(pygame.display, "update", repainted.extend)
    for now in (tenth / 10 for tenth in range(1, 25)):
        wanted = view.draw(Look(SIZE, COLOUR_DISPLAY, touch=True), now).image
        difference = ImageChops.difference(window_at(stepped, now), wanted)
        assert max(high for _, high in difference.getextrema()) <= 3
    assert 0 < sum(part.w * part.h for part in repainted) < 24 * SIZE[0] * SIZE[1] / 10


def test_a_hidden_window_is_not_animated(stepped, drifting, monkeypatch):
    stepped.show(View(drifting), 0)
    first = window_at(stepped, 0)
    with monkeypatch.context() as hidden:
        hidden.setattr(pygame.display, "get_active", lambda: False)
        assert window_at(stepped, 1) == first
    assert window_at(stepped, 1.1) != first


def test_a_gif_shows_a_loop(drifting):
    with Image.open(io.BytesIO(film.gif([drifting], Look(SIZE, COLOUR_DISPLAY)))) as gif:
        assert len({frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)}) > 5

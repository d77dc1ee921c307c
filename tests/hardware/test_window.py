"""The real pygame window on SDL's dummy screen, with events put on SDL's own queue."""

import pytest
from PIL import Image

from beetle_hardware import bar, ink, video
from beetle_hardware.inputs import (
    Chosen,
    Clicked,
    Closed,
    Drew,
    Dropped,
    Key,
    Pressed,
    Released,
    Typed,
)
from beetle_hardware.protocols import InkArea, NoDisplay
from beetle_hardware.sdl import pygame
from beetle_hardware.window import Window
from tests.hardware.pictures import noise

BUTTON = (450, 540 + bar.HEIGHT // 2)
CONTROLS = [("New game", "new", ""), ("Menu", "menu", "Esc")]


class Rig:
    def __init__(self, fullscreen=False, **options):
        self.heard = []
        self.window = Window("Test", self.heard.append, fullscreen, CONTROLS, (900, 540), **options)
        self.window.poll()

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.window.poll()

    def key(self, name, *texts, mod=0, release=True):
        key = {"key": getattr(pygame, f"K_{name}")}
        key["scancode"] = getattr(pygame, f"KSCAN_{name.upper()}")
        self.send(pygame.KEYDOWN, **key, mod=mod, unicode=texts[0] if texts else "")
        for text in texts:
            self.send(pygame.TEXTINPUT, text=text)
        if release:
            self.send(pygame.KEYUP, **key)

    def click(self, *pos, touch=False):
        self.send(pygame.MOUSEBUTTONDOWN, pos=pos, button=1, touch=touch)
        self.send(pygame.MOUSEBUTTONUP, pos=pos, button=1, touch=touch)

    def finger(self, kind, finger, x, y, device=7):
        width, height = pygame.display.get_surface().size
        self.send(kind, touch_id=device, finger_id=finger, x=x / width, y=y / height)

    def screen(self):
        surface = pygame.display.get_surface()
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


@pytest.fixture(autouse=True)
def dummy_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield
    pygame.joystick.quit()
    pygame.display.quit()


def test_a_picture_of_the_right_size_is_shown_exactly():
    rig = Rig()
    picture = Image.merge("RGB", [noise((904, 540), seed).convert("L") for seed in range(3)])
    picture = picture.crop((0, 0, *rig.window.size))
    rig.window.show(picture)
    assert rig.screen().crop((0, 0, 900, 540)) == picture
    pygame.display.get_surface().fill("black")
    rig.send(pygame.WINDOWEXPOSED)
    assert rig.screen().crop((0, 0, 900, 540)) == picture


def test_another_size_is_fitted_and_clicks_come_in_its_own_pixels():
    rig = Rig()
    rig.window.show(Image.new("RGB", (270, 270), "blue"))
    assert rig.screen().getpixel((185, 5))[2] > 250 > rig.screen().getpixel((175, 5))[2]
    rig.click(180 + 100, 200)
    rig.click(100, 200)
    assert rig.heard == [Clicked(50, 100)]


def test_a_panels_picture_keeps_every_pixel():
    rig = Rig()
    picture = noise((800, 480), 0)
    rig.window.show(picture)
    glass = rig.screen().crop((50, 30, 850, 510))
    assert glass.convert("L").convert("1", dither=Image.Dither.NONE) == picture


def test_the_button_and_the_controls_can_be_clicked():
    rig = Rig()
    for x in (450, 40, 860, 300):
        rig.click(x, BUTTON[1])
    assert rig.heard == [Pressed("big"), Released("big"), Chosen("new"), Chosen("menu")]


def test_the_bar_keeps_its_size_to_the_eye_on_a_monitor_with_small_pixels(monkeypatch):
    monkeypatch.setattr(video, "zoom", lambda monitor: (1.25, 2)[monitor])
    rig = Rig()
    width, height = pygame.display.get_surface().size
    assert rig.window.size == (width, height - 110) and width > 900
    rig.send(pygame.WINDOWDISPLAYCHANGED, display_index=1)
    assert rig.window.size == (width, height - 176)
    for x in (width // 2 + 75, 200):
        rig.click(x, height - 125)
    assert rig.heard == [Pressed("big"), Released("big"), Chosen("new")]


@pytest.mark.parametrize("width", [400, 700])
def test_each_control_has_room_for_a_finger(width):
    strip = bar.Bar(width, [*CONTROLS, ("i", "about", "")], None)
    points = [(x, y) for x in range(width) for y in range(bar.HEIGHT) if not strip.on_button(x, y)]
    for action in ("new", "menu", "about"):
        across, down = zip(*(at for at in points if strip.action_at(*at) == action), strict=True)
        assert min(len(set(across)), len(set(down))) >= 44


@pytest.mark.parametrize("fullscreen", [False, True])
def test_each_finger_and_each_click_counts_once(fullscreen):
    rig = Rig(fullscreen)
    rig.window.show(Image.new("RGB", rig.window.size))
    rig.click(10, 20, touch=True)  # SDL's copy of the first finger.
    rig.finger(pygame.FINGERDOWN, 1, 10, 20)
    rig.finger(pygame.FINGERDOWN, 2, 700, 500)
    rig.finger(pygame.FINGERDOWN, 3, 50, 50, device=-1)  # A trackpad.
    rig.click(30, 40)
    assert rig.heard == [Clicked(10, 20), Clicked(700, 500), Clicked(30, 40)]
    assert rig.window.fullscreen == fullscreen


def test_a_finger_holds_the_button_until_that_finger_lifts():
    rig = Rig()
    rig.finger(pygame.FINGERDOWN, 1, *BUTTON)
    rig.finger(pygame.FINGERDOWN, 2, 860, BUTTON[1])
    rig.finger(pygame.FINGERUP, 2, 860, BUTTON[1])
    assert rig.heard == [Pressed("big"), Chosen("menu")]
    rig.finger(pygame.FINGERUP, 1, 0, 0)
    assert rig.heard[2:] == [Released("big")]


@pytest.mark.parametrize("key", ["SPACE", "RETURN", "PAGEDOWN"])
def test_the_button_lights_and_sinks(key):
    rig = Rig()
    dark = rig.screen()
    rig.window.light({"big"})
    lit = rig.screen()
    assert sum(lit.getpixel(BUTTON)) > sum(dark.getpixel(BUTTON)) + 150
    rig.key(key, release=False)
    sunk = rig.screen()
    rig.key(key)
    assert sunk != lit == rig.screen()
    rig.send(pygame.MOUSEBUTTONDOWN, pos=BUTTON, button=1)
    assert rig.screen() == sunk
    rig.send(pygame.WINDOWFOCUSLOST)
    assert rig.screen() == lit and rig.heard[-1] == Released("big")


def test_each_key_press_is_typed_once_however_long_it_is_held():
    rig = Rig()
    rig.key("SPACE", " ", " ")
    rig.key("n", "n", "n", "n")
    rig.key("n", "n")
    rig.key("e", "ë")
    rig.key("KP_ENTER")
    rig.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, scancode=pygame.KSCAN_LSHIFT, mod=0, unicode="n")
    rig.key("q", "@", mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    assert rig.heard == [
        *(Key("space"), Typed(" ")),
        *(Key("n", "n"), Typed("n")) * 2,
        *(Key("e", "ë"), Typed("ë")),
        Key("enter"),
        *(Key("q", "@"), Typed("@")),
    ]


@pytest.mark.parametrize("locked", [False, True])
def test_only_an_unlocked_window_closes_or_leaves_full_screen(locked):
    rig = Rig(fullscreen=True, locked=locked)
    whole = pygame.display.get_desktop_sizes()[0]
    assert rig.window.size == whole and not pygame.mouse.get_visible()
    rig.send(pygame.QUIT)
    rig.key("q", mod=pygame.KMOD_LCTRL)
    rig.key("F11")
    assert rig.heard == ([] if locked else [Closed()] * 2)
    assert rig.window.size == (whole if locked else (900, 540))


def test_a_dropped_file_is_reported():
    rig = Rig()
    rig.send(pygame.DROPFILE, file="/home/zoë/beetle.jpg")
    assert rig.heard == [Dropped("/home/zoë/beetle.jpg")]


def test_a_tiny_window_still_asks_for_a_picture_that_can_be_drawn():
    rig = Rig()
    pygame.display.set_mode((200, 150 + bar.HEIGHT), pygame.RESIZABLE)
    rig.send(pygame.WINDOWSIZECHANGED)
    assert rig.window.size == (400, 300)


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (900, 1)])
@pytest.mark.parametrize("mode", ["1", "RGB"])
def test_a_window_squashed_flat_asks_for_no_giant_picture(size, mode):
    rig = Rig()
    rig.window.show(Image.new(mode, (800, 480)))
    pygame.display.set_mode(size, pygame.RESIZABLE)
    rig.send(pygame.WINDOWSIZECHANGED)
    assert 300 <= min(rig.window.size) <= max(rig.window.size) <= 900


def test_an_unseen_screen_that_nobody_asked_for_is_no_display(monkeypatch):
    pygame.display.init()  # As if SDL had picked it for want of anything better.
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(NoDisplay):
        Rig()


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize(
    ("screen", "picture"), [((3840, 2160), (1920, 1080)), ((2160, 3840), (1080, 1920))]
)
def test_a_4k_television_asks_for_no_more_drawing_than_full_hd(monkeypatch, screen, picture):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [screen])
    assert Rig(fullscreen=True).window.size == picture


def test_ink_follows_each_pointer_at_once_and_stays_until_a_picture_has_its_stroke():
    rig, red, white = Rig(), (255, 0, 0), (255, 255, 255)
    near = InkArea("near", "", (0, 0, 200, 200), (0, 0), (0.2, 0), "#ff0000", 40)
    far = InkArea("far", "", (400, 0, 200, 200), (600, 200), (-0.2, 0), "#ff0000", 40)

    def show(areas, inked=""):
        rig.window.take_ink(areas, inked)
        rig.window.show(Image.new("RGB", rig.window.size, white))
        return [rig.screen().getpixel(at) for at in ((75, 50), (500, 150))]

    show([near, far])
    rig.send(pygame.MOUSEBUTTONDOWN, pos=(50, 50), button=1)
    rig.finger(pygame.FINGERDOWN, 1, 500, 150)
    rig.send(pygame.MOUSEMOTION, pos=(100, 50), rel=(50, 0))
    assert rig.screen().getpixel((75, 50)) == red
    assert show([]) == [red, red]
    rig.send(pygame.MOUSEMOTION, pos=(300, 50), rel=(200, 0))
    rig.send(pygame.MOUSEBUTTONUP, pos=(300, 50), button=1)
    rig.finger(pygame.FINGERUP, 1, 500, 150)
    line, dot = (
        Drew("near", ((250, 250), (500, 250), (1000, 250)), "1"),
        Drew("far", ((500, 250),), "2"),
    )
    assert rig.heard == [Drew("near"), Drew("far"), line, dot]
    assert [show([near], each) for each in ("", "1", "2")] == [[red] * 2, [white, red], [white] * 2]

    rig.heard.clear()
    rig.send(pygame.MOUSEBUTTONDOWN, pos=(50, 50), button=1)
    for step in range(ink.MOST_POINTS):
        rig.send(pygame.MOUSEMOTION, pos=(60 + step % 2 * 10, 50), rel=(1, 0))
    rig.send(pygame.WINDOWFOCUSLOST)
    assert [len(each.points) for each in rig.heard] == [0, ink.MOST_POINTS, 0, 2]

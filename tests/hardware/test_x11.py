"""The window on a real X server: keyboard layouts, and F11."""

import subprocess
import time

import pytest

from beetle_hardware.inputs import Closed, Key, Typed
from beetle_hardware.sdl import pygame
from beetle_hardware.window import Window
from tests import needs
from tests.xvfb import virtual_display

# X's codes for the keys, which are named as on a US keyboard.
CODES = {"1": 10, "0": 19, "tab": 23, "q": 24, "e": 26, "[": 34, "a": 38, ";": 47, "m": 58}
CODES |= {"ctrl": 37, "shift": 50, "alt": 64, "altgr": 108, "cmd": 133, "caps": 66, "num": 77}
CODES |= {"pad2": 88, "pad5": 84, "space": 65, "pagedown": 117, "f5": 71, "f11": 95}


class Desktop:
    def __init__(self):
        self.heard = []
        self.window = Window("Test", self.heard.append, False, (), (500, 300))

    def layout(self, words):
        # X takes up xdotool's keyboard, with a layout of its own, at first use.
        self.press("shift")
        subprocess.run(["setxkbmap", "-option", "", *words.split()], check=True)

    def press(self, keys):
        """What these keys post. Tab is pressed after them, to mark the end."""
        codes = ["+".join(str(CODES[key]) for key in keys.split("+")) for keys in keys.split()]
        # Any quicker, and SDL takes a second press of a key for its repeat.
        subprocess.run(["xdotool", "key", "--delay", "12", *codes, str(CODES["tab"])], check=True)
        self.heard.clear()
        self.until(lambda: Key("tab") in self.heard)
        return self.heard[:-1]

    def until(self, done):
        deadline = time.monotonic() + 30
        while not done():
            assert time.monotonic() < deadline
            time.sleep(0.002)
            self.window.poll()

    def focus(self):
        number = str(pygame.display.get_wm_info()["window"])
        subprocess.run(["xdotool", "windowfocus", "--sync", number], check=True)
        self.until(pygame.key.get_focused)


@pytest.fixture(scope="module")
def desktop():
    needs.program("Xvfb", "apt install xvfb")
    needs.program("xdotool", "apt install xdotool")
    needs.program("setxkbmap", "apt install x11-xkb-utils")
    with virtual_display("800x600") as display, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display)
        patch.setenv("SDL_VIDEODRIVER", "x11")
        patch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.quit()  # Another test may have left the dummy driver running.
        # X resets when its last client leaves, as the window does for a moment at F11.
        with subprocess.Popen(["xdotool", "sleep", "600"]) as client:
            try:
                desktop = Desktop()
                desktop.focus()
                yield desktop
            finally:
                pygame.joystick.quit()
                pygame.display.quit()
                client.terminate()


@pytest.mark.parametrize(
    ("layout", "letters", "caps"),
    [
        ("us", "aqm1", "AQM1"),
        ("fr", "qa,&", "QA,1"),
        ("ru", "фйь1", "AQM1"),
        ("gr", "α;μ1", "AQM1"),
    ],
)
def test_keys_go_by_position_and_type_the_layouts_letters(desktop, layout, letters, caps):
    desktop.layout(layout)
    wanted = [(Key(at, letter), Typed(letter)) for at, letter in zip("aqm1", letters, strict=True)]
    assert desktop.press("a q m 1") == [event for pair in wanted for event in pair]
    assert "".join(map(desktop.window.key_cap, "aqm1")) == caps
    assert desktop.press("ctrl+e alt+e cmd+e ctrl+alt+e alt+space shift f5") == []
    assert desktop.press("ctrl+a" if layout == "fr" else "ctrl+q") == [Closed()]


def test_capitals_accents_and_altgr_are_typed(desktop):
    desktop.layout("fr")
    assert desktop.press("shift+a") == [Key("a", "q"), Typed("Q")]
    assert desktop.press("shift+1") == [Key("1", "1"), Typed("1")]
    assert desktop.press("[ e") == [Key("e", "ê"), Typed("ê")]
    assert desktop.press("altgr+0") == [Key("0", "@"), Typed("@")]
    assert desktop.press(";") == [Key("", "m"), Typed("m")]
    assert desktop.press("ctrl+q") == []  # That key is marked A.


def test_named_keys_follow_num_lock_and_remapping(desktop):
    desktop.layout("us -option caps:escape")
    assert desktop.press("caps pagedown") == [Key("escape"), Key("pagedown")]
    assert desktop.press("space altgr+a") == [Key("space"), Typed(" ")]
    assert desktop.press("pad2 pad5") == [Key("down")]
    assert desktop.press("num pad2 pad2 num") == [Key("2", "2"), Typed("2")] * 2


def test_f11_fills_the_screen_and_comes_back_to_the_same_place(desktop):
    pygame.display.set_window_position((30, 40))
    for fullscreen, size, corner in ((True, (800, 600), (0, 0)), (False, (500, 300), (30, 40))):
        subprocess.run(["xdotool", "key", str(CODES["f11"])], check=True)
        desktop.until(lambda wanted=fullscreen: desktop.window.fullscreen == wanted)
        desktop.focus()
        assert (desktop.window.size, pygame.display.get_window_position()) == (size, corner)

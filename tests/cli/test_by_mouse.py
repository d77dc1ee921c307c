"""The real program in full screen on a real X server, played with clicks alone."""

import os
import subprocess
import sys
import time
from dataclasses import replace

from PIL import ImageChops, ImageGrab

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.storage import archive
from tests import needs
from tests.journey import TOUCH, Journey
from tests.xvfb import virtual_display

LOOK = Look((640, 480), COLOUR_DISPLAY, touch=True, menu_button=True, big_button=True)


def until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_name_is_entered_and_the_die_rolled(tmp_path):
    """A second kiosk, given the same taps, says where each is and what should then be seen."""
    needs.program("Xvfb", "apt install xvfb")
    needs.program("xdotool", "apt install xdotool")
    window = replace(TOUCH, desktop=True)
    guide, state = Journey(tmp_path / "guide", window, computer=False), tmp_path / "real"
    guide.glass.look = LOOK
    play = [sys.executable, "-m", "beetle_kiosk", "play", "--screen", "fullscreen", "--no-computer"]

    def rolls():
        with archive.reading(state) as database:
            matches = [each.match for each in archive.entries(database, "ORDER BY id")]
        return [(each.setup.players[0].name, len(each.rolls)) for each in matches]

    with virtual_display("640x480") as display:
        env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

        def shows_the_same():
            wanted = guide.glass.views[-1].draw(LOOK).image
            apart = ImageChops.difference(ImageGrab.grab(xdisplay=display), wanted).getextrema()
            return max(most for _, most in apart) <= 1  # SDL rounds a sprite's edge its own way.

        # X resets when its last client leaves, so one stays until the kiosk is up.
        with (
            subprocess.Popen(["xdotool", "sleep", "600"], env=env) as client,
            subprocess.Popen([*play, "--state-dir", state], env=env) as kiosk,
        ):
            try:
                for action in (
                    "menu",
                    "choose 4",
                    "type J",
                    "type o",
                    "done",
                    "back",
                    "big",
                    "big",
                ):
                    until(shows_the_same)
                    x, y = (str(int(each)) for each in dict(guide.glass.targets())[action].centre)
                    subprocess.run(
                        ["xdotool", "mousemove", x, y, "click", "1"], env=env, check=True
                    )
                    guide.tap(action)
                until(lambda: rolls() == [("Jo", 1)])
            finally:
                kiosk.terminate()
                client.terminate()

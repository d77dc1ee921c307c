"""Play every mode by touch in Chromium, at each size, checking targets and axe as it goes.

Set BEETLE_SHOTS to a folder to keep the screenshots.
"""

import random
import re
import tempfile
from itertools import islice
from pathlib import Path

from beetle_kiosk.files.rules import load_rules
from tests import hands
from tests.screens.browser.devices import (
    SIZES,
    Fingers,
    Kiosk,
    button,
    chromium,
    device,
    inspect,
    roll,
    see,
    words,
)

EXAMPLE = Path(__file__).parents[2] / "docs/example-gallery/beetle.toml"
QUICK = ("--rules", "quick", "--rounds", "1")


def match(page, look):
    see(page, "Who is playing")
    for _ in range(3):
        roll(page)
    # Three seats' buttons cannot be a finger wide on the smallest phone. WCAG asks for 24 pixels.
    look("joining", least=32 if page.viewport_size["width"] <= 320 else 44)
    see(page, "Parts of")
    for number in range(1000):
        roll(page)
        if "Parts of" not in words(page):
            break
        if number == 14:
            look("playing")
    look("won", 2500)
    button(page, "Menu").tap()
    see(page, "menu")
    look("menu")
    button(page, re.compile("^Names")).tap()
    for letter in "Jo":
        button(page, letter).tap()
    look("names")


def drawn_match(page, look):
    """Each part is drawn as it is won, the winner's last one too."""
    rules, luck, fingers, drawn = load_rules("quick"), random.Random(1), Fingers(page), []
    see(page, "Parts of")
    while not words(page).startswith("Beetle!"):
        roll(page)
        if re.search("gets|^Beetle!", words(page)):
            page.wait_for_timeout(1500)  # A pad opens once the die has landed.
        for area in page.locator("#areas > :not([hidden])").all():
            if (name := area.evaluate("(each) => each.area.name")) not in drawn:
                drawn.append(name)
                label = area.get_attribute("aria-label")
                part = next(each for each in rules.parts if each.name in label.split()[-1])
                for stroke in hands.draw("young", rules, part.pieces, luck):
                    fingers.trace(area.bounding_box(), stroke[::2]).lift()
                if len(drawn) == 5:
                    look("drawing")
    look("finishing")
    while (ticks := page.locator("#targets [data-action^=done]")).count():
        ticks.first.tap()
        page.wait_for_timeout(600)
    look("won", 2500)
    assert len(drawn) >= len(rules.parts)


def speed_lying_flat(page, look):
    """Four fingers come down at once."""
    see(page, "Parts of")
    look("start")
    boxes = [button(page, f"Seat button {seat}").bounding_box() for seat in range(1, 5)]
    fingers = [{"x": each["x"] + 30, "y": each["y"] + 30, "id": n} for n, each in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)
    for number in range(1000):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(600)
        if "Parts of" not in words(page):
            break
        if number in (0, 5):
            look(f"after-{number + 1}")
    look("won", 2500)


def exhibit(page, look):
    see(page, "Chwilod")
    look("invitation")
    button(page, "English").tap()
    see(page, "Press the button")
    roll(page)
    for number in range(1000):
        if "to go" not in words(page):
            break
        roll(page)
        if number == 6:
            look("growing")
    look("shout", 2500)
    see(page, "Lucanus")
    look("label")
    roll(page)
    see(page, "play again")
    button(page, "Language").tap()
    see(page, "Pwyswch")
    look("odds")
    assert not button(page, "Menu").count()


def lesson(page, look):
    see(page, "1 of")
    for key in ("4", "0", "Enter", "2", "5", "Enter"):
        button(page, key).tap()
        page.wait_for_timeout(350)
    see(page, "Guesses: 2")
    for slide in range(1, 100):
        see(page, re.compile(f"^{slide} of"))
        if slide % 3 == 1:
            look(str(slide))
        if words(page).startswith(f"{slide} of {slide}:"):
            return
        page.wait_for_timeout(350)
        page.locator("#targets [data-action=next]").tap()


PLAYS = {
    match: (*QUICK, "--cooldown", "0"),
    drawn_match: (*QUICK, "--players", "Mia,Sam", "--draw", "--cooldown", "0"),
    speed_lying_flat: (*QUICK, "--players", "4", "--pace", "speed", "--layout", "table"),
    exhibit: ("--config", str(EXAMPLE), "--buttons", "keyboard", "--cooldown", "0"),
    lesson: ("--mode", "classroom"),
}


def browser(sizes):
    with chromium() as screens:
        for size in islice(SIZES, sizes):
            for play, options in PLAYS.items():
                with tempfile.TemporaryDirectory() as folder, Kiosk(folder, *options) as kiosk:
                    page = screens.open(kiosk.link, device(size))

                    def look(label, wait=900, page=page, name=f"{size}-{play.__name__}", **more):
                        page.wait_for_timeout(wait)
                        inspect(screens, page, f"{name}-{label}", **more)

                    play(page, look)
                    page.context.close()
                print(f"{size}: {play.__name__} was played, and nothing was amiss", flush=True)

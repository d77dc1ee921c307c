"""The real `beetle play --screen browser`, and phones and tablets in Chromium.

Set BEETLE_SHOTS to a folder to keep pictures of them.
"""

import re
import subprocess
import sys

from tests.drive import browsing

HOST = "kiosk.test"
"""Not localhost, which a browser trusts as it would https."""
SIZES = {
    "phone": (390, 664),
    "phone-wide": (750, 340),
    "tablet": (820, 1106),
    "tablet-wide": (1180, 746),
    "small-phone": (320, 520),
    "whiteboard": (1920, 1080),
}
SMALL_TARGETS = """(least) => [...document.querySelectorAll("[data-action], #bar a, #bar button")]
  .filter((each) => !each.closest("#others") && each.offsetParent)
  .filter((each) => {
    const box = each.getBoundingClientRect();
    const seen = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return Math.min(box.width, box.height) < least - 0.1 || (each.matches("button") && !seen);
  }).map((each) => each.outerHTML)"""


def device(size):
    width, height = SIZES[size]
    viewport = {"width": width, "height": height}
    return {"viewport": viewport, "is_mobile": size != "whiteboard", "has_touch": True}


class Kiosk:
    def __init__(self, folder, *options):
        self.options, self.port = ("--state-dir", str(folder), *options), 0

    def __enter__(self):
        command = [sys.executable, "-m", "beetle_kiosk", "play", "--screen", "browser"]
        command += ["--bind", f"127.0.0.1:{self.port}", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        found = (re.search(r"http://127.0.0.1:(\d+)/\w+/", line) for line in self.process.stdout)
        self.printed, self.port = next(filter(None, found)).group(0, 1)
        self.link = self.printed.replace("127.0.0.1", HOST)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def chromium(host=HOST):
    return browsing.chromium(host)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def words(page):
    return page.locator("#words").text_content()


def see(page, text):
    page.locator("#words", has_text=text).wait_for(state="attached")


def roll(page):
    """One press of the big button, and what it leads to."""
    page.locator("#big.lit").wait_for()
    before = page.locator("#words").text_content()
    page.locator("#big").tap()
    page.wait_for_function("(old) => words.textContent !== old", arg=before)


def on_glass(finger, box, point):
    """A touch on a pad, at a point in a sketch's units."""
    side, (x, y) = max(box["width"], box["height"]), (each / 1000 - 0.5 for each in point)
    across, down = (
        min(0.49, max(-0.49, a * side / box[b])) + 0.5 for a, b in ((x, "width"), (y, "height"))
    )
    return {
        "id": finger,
        "x": box["x"] + across * box["width"],
        "y": box["y"] + down * box["height"],
    }


class Fingers:
    """Real touches, any number at once. Each path is in shares of an element's box."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def hold(self, *strokes):
        """Put a finger down for each (label, path), and move it to the end."""
        boxes = [self.page.get_by_label(label).bounding_box() for label, _ in strokes]
        for step in range(max(len(path) for _, path in strokes)):
            at = [path[min(step, len(path) - 1)] for _, path in strokes]
            points = [
                {"id": finger, "x": b["x"] + x * b["width"], "y": b["y"] + y * b["height"]}
                for finger, (b, (x, y)) in enumerate(zip(boxes, at, strict=True))
            ]
            self.send("touchMove" if step else "touchStart", points)
        return self

    def trace(self, box, stroke):
        """Put one finger down on a pad, and follow a simulated hand's stroke."""
        for step, point in enumerate(stroke):
            self.send("touchMove" if step else "touchStart", [on_glass(0, box, point)])
        return self

    def lift(self, wait=True):
        """Until the finished parts have replaced the ink."""
        self.send("touchEnd", [])
        if wait:
            self.page.locator("#ink").wait_for(state="hidden")

    def send(self, kind, points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def inspect(screens, page, label, least=44):
    screens.inspect(page, label)
    assert page.evaluate(SMALL_TARGETS, least) == [], label

"""The page in Chromium. `tests/soak/browser.py` plays every mode at every size."""

import io
import re
import signal
from base64 import b64decode
from functools import reduce
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens.browser import keyframes
from beetle_kiosk.screens.view import DRAWING, View
from beetle_kiosk.storage import archive
from tests.running import run, until
from tests.screens import samples
from tests.screens.browser.devices import (
    HOST,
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
from tests.screens.browser.pages import LOOK, Viewer

LISTEN = """
window.heard = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) { heard++; start.call(this, at); };
"""


PAINT = """async ([sent, age]) => {
  performance.now = () => 0;
  const picture = await import("./static/picture.js");
  picture.wipe();
  await new Promise((begun) => sent.trim().split("\\n\\n").forEach((event) => {
    const [kind, content] = JSON.parse(event.slice(5));
    if (kind === "image") picture.addImage(content);
    if (kind === "list") picture.addList(content);
    if (kind === "frames") picture.addFrames([{...content[0], age}, content[1]], begun);
  }));
  await new Promise((later) => setTimeout(later));
  return document.getElementById("picture").toDataURL().split(",")[1];
}"""

# In one step, since the game may replace the controls at any time.
PHOTO_KINDS = """async () => {
  const { layOut } = await import("./static/controls.js");
  layOut({ big: "Roll", menu: true, buttons: [["photo", "Photo", null, true]] }, [1, 1]);
  return document.querySelector("[type=file]").accept;
}"""
SPILT = """async (labels) => {
  const { layOut } = await import("./static/controls.js");
  return labels.filter((label) => {
    layOut({ big: label, menu: true, buttons: [["photo", "Photo", null, true]] }, [1, 1]);
    const range = document.createRange();
    range.selectNodeContents(big.firstChild);
    return range.getBoundingClientRect().width > big.clientWidth;
  });
}"""


@pytest.fixture(scope="module")
def screens():
    with chromium() as screens:
        yield screens


def test_the_page_paints_what_pillow_would(screens, monkeypatch):
    monkeypatch.setattr(keyframes, "SLICE", 60)
    page = screens.open("about:blank", device("phone"))
    script = Path(keyframes.__file__).parent / "static" / "picture.js"
    page.route("**/picture.js", lambda to: to.fulfill(path=script, content_type="text/javascript"))
    page.route("**/", lambda to: to.fulfill(body='<canvas id="picture">', content_type="text/html"))
    page.goto(f"http://{HOST}/")
    view = View(commentary.playing(samples.rolled(samples.begin(4), 2, 1)), layout="table")
    (viewer := Viewer()).show(view)
    for step in (5, 16, 60):
        png = page.evaluate(PAINT, [viewer.sent.decode(), step / keyframes.RATE + 0.001])
        painted = Image.open(io.BytesIO(b64decode(png))).convert("RGB")
        difference = ImageChops.difference(painted, view.draw(LOOK, step / keyframes.RATE).image)
        levels = reduce(ImageChops.lighter, difference.split()).histogram()
        # The page smooths the edges of a shape in its own way.
        assert sum(levels[7:]) < 0.003 * sum(levels) and not any(levels[128:])


def test_a_phone_plays_through_a_lost_host_a_restart_and_a_change_of_device(screens, tmp_path):
    kiosk = Kiosk(tmp_path, "--players", "2", "--cooldown", "0")
    with kiosk:
        page, asked = screens.open(link := kiosk.link, device("phone"), LISTEN), []
        page.on("request", lambda request: asked.append(request.url))
        button(page, "Menu").tap()
        button(page, "More…").tap()
        expect(arrows := page.locator("[data-action^=show]")).to_have_count(2)
        assert not button(page, re.compile("^show")).count()
        arrows.first.tap()
        button(page, re.compile("^Names")).tap()
        button(page, "Keyboard").tap()
        page.keyboard.insert_text("<b>Siân")
        page.keyboard.press("Enter")
        see(page, "seat 2")
        page.keyboard.type("Zo")
        button(page, "Done").tap()
        see(page, "<b>Siân, Zo")
        page.keyboard.press("Escape")
        see(page, "Parts of 13")
        roll(page)
        page.keyboard.press("Space")
        see(page, "Siân, press")
        page.wait_for_function("heard > 2 && !navigator.wakeLock && !awake.paused")
        inspect(screens, page, "browser-phone")
        shown = words(page)

        # A host that hangs, as one does behind a dropped network, gets no tap when it wakes.
        if hasattr(signal, "SIGSTOP"):
            kiosk.process.send_signal(signal.SIGSTOP)
            button(page, "Roll").tap()
            expect(page.get_by_role("alert")).to_contain_text("Lost touch")
            page.wait_for_timeout(200)
            button(page, "Roll").tap()
            kiosk.process.send_signal(signal.SIGCONT)
            expect(page.locator("#trouble")).to_be_hidden()
            assert words(page) == shown

    expect(page.get_by_role("alert")).to_contain_text("Lost touch")
    button(page, "Roll").tap()
    inspect(screens, page, "browser-lost")
    with kiosk:
        expect(page.locator("#trouble")).to_be_hidden()
        see(page, "<b>Siân, press")
        other = screens.open(kiosk.link, device("phone"))
        expect(page.get_by_role("alert")).to_contain_text("another device")
        assert words(page) == ""
        see(other, "<b>Siân, press")
        button(page, "Play on this device").tap()
        expect(other.get_by_role("alert")).to_contain_text("another device")
        roll(page)
        see(page, "Zo, press")
        page.set_viewport_size(device("phone-wide")["viewport"])
        assert page.evaluate(SPILT, ["Würfeln", "Continuer", "Next round", "Подбросить"]) == []
        assert "android/allowCamera" in page.evaluate(PHOTO_KINDS)

    kiosk.options = ("--state-dir", str(tmp_path / "another"))
    with kiosk:
        expect(page.get_by_role("alert")).to_contain_text("needs its link")
    assert all(url.startswith((link, "data:")) for url in asked)


def test_two_fingers_draw_at_once_and_a_kill_in_mid_stroke_costs_neither(screens, tmp_path):
    options = "--players", "Ann,Ben", "--rules", "junior", "--pace", "together", "--draw"
    kiosk, path = Kiosk(tmp_path, *options, "--layout", "table"), [(0.5, 0.2), (0.5, 0.4)]
    with kiosk:
        page = screens.open(kiosk.link, device("tablet-wide") | {"reduced_motion": "reduce"})
        roll(page)
        fingers = Fingers(page).hold(("Draw Ann", path), ("Draw Ben", path))
        assert page.evaluate("document.getElementById('ink').hidden") is False
    expect(page.get_by_role("alert")).to_contain_text("Lost touch")
    fingers.lift(wait=False)
    refusals = [429]

    def refuse_a_stroke(route):
        hasty = refusals and '"xy"' in route.request.post_data
        route.fulfill(status=refusals.pop()) if hasty else route.continue_()

    page.route("**/input", refuse_a_stroke)
    with kiosk:
        expect(page.locator("#ink")).to_be_hidden()
        inspect(screens, page, "browser-drawing")
    with archive.reading(tmp_path) as database:
        (match,) = (each.match for each in archive.entries(database, ""))
    ann, ben = (each.sketch.strokes for each in match.appearance.drawn)
    assert len(match.rolls) == 2 and len(ann) == len(ben) == 1 and not refusals
    # Ben sits opposite, so the same movement on the glass goes up his sheet and down Ann's.
    assert (ann[0][-1][1] > ann[0][0][1]) != (ben[0][-1][1] > ben[0][0][1])


def test_a_picture_that_is_slow_to_draw_shows_progress_until_it_comes(screens, tmp_path, capsys):
    def play(loop):
        link = re.search(r"http://\S+", capsys.readouterr().out)[0]
        page = screens.open(link.replace("127.0.0.1", HOST), device("phone"))
        see(page, "Player 1")
        expect(bar := page.get_by_role("progressbar")).to_be_hidden()
        with DRAWING:
            button(page, "Roll").tap()
            until(loop, lambda: loop.kiosk.state.match.rolls)
            expect(bar).to_be_visible()
            inspect(screens, page, "browser-slow")
        see(page, "Player 2, press")
        expect(bar).to_be_hidden()

    run(tmp_path, play, "browser", bind="127.0.0.1:0")

"""A phone and a projector in Chromium. Set BEETLE_SHOTS to a folder to keep pictures of them."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.needs import program

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
# Each window would draw its own toolbar and address bar as web pages, which costs more than ours
# do. This list replaces Playwright's, so it starts with what matters of that.
UNWANTED = """
    AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup
    WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton
    AudioServiceOutOfProcess AutofillServerCommunication BackForwardCache PartitionAllocBackupRefPtr
    ProactivelySwapBrowsingInstance RenderDocument Translate
"""
FRUGAL = ["--disable-gpu", "--disable-software-rasterizer"]  # Emulating a GPU is slow.
FRUGAL += [f"--disable-features={','.join(UNWANTED.split())}"]
# Messages between processes are much of the cost of a page, and no page lives long enough to repay
# the optimising compilers.
FRUGAL += ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"]
FRUGAL += ["--js-flags=--no-maglev --no-turbofan --min-semi-space-size=16"]
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# The pause that guards against double taps would be most of the evening's running time.
IMPATIENT = """
const wait = setTimeout;
window.setTimeout = (act, delay) => wait(act, delay === 500 ? 0 : delay);
"""
IOS_14 = """
delete SubmitEvent.prototype.submitter;
delete HTMLFormElement.prototype.requestSubmit;
delete AbortSignal.timeout;
"""
NO_COOKIES = """
for (const name of ["sessionStorage", "localStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}
"""
LISTEN = """
window.heard = [];
const play = Audio.prototype.play;
Audio.prototype.play = function () {
  return play.call(this).then(() => heard.push(new URL(this.src).pathname.split("/").pop()));
};
"""
SPILLS = """() => [...document.querySelectorAll("main *")].filter((each) => {
  const box = each.getBoundingClientRect();
  const low = location.pathname.endsWith("/board") && box.bottom > innerHeight;
  return box.width && !each.closest(".sheet") && (low || box.right > screen.width + 1);
}).map((each) => each.outerHTML.slice(0, 80))"""
# Words that are split between two lines, and the tests' surnames wherever they could be translated.
MANGLED = r"""() => {
  const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  for (let node; node = walk.nextNode(); ) {
    if (node.parentElement.closest("code, pre, textarea, .unseen, a[href^=http]")) continue;
    if (/Okafor|Papadopoulos|MacDonald|Müller/.test(node.data) && node.parentElement.translate) {
      found.push(node.data);
    }
    for (const {0: word, index} of node.data.matchAll(/\b\p{L}{8,30}\b/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (range.getClientRects().length > 1) found.push(word);
    }
  }
  return found;
}"""

# A rule's impact overrides that of its checks, so the milder rules need not run.
SERIOUS = """async () => {
  const mild = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(mild.map((rule) => [rule.id, {enabled: false}]));
  return (await axe.run({rules, resultTypes: ["violations"], selectors: false})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => [each.id, each.nodes[0].html]);
}"""

expect.set_options(timeout=20_000)


class Screens:
    def __init__(self, browser):
        self.browser, self.faults, self.axe = browser, [], Axe()
        self.phone = None

    def open(self, link, size, *scripts):
        page = self.browser.new_context(**size).new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        for script in scripts:
            page.add_init_script(script)
        page.goto(link)
        return page

    @contextmanager
    def lent_phone(self, link):
        """One old phone, with nothing remembered, which is quicker than a new one each time."""
        self.phone = self.phone or self.open(link, PHONE, IMPATIENT, IOS_14)
        try:
            yield self.phone
        finally:
            self.phone.unroute_all()
            self.phone.evaluate("location.host && sessionStorage.clear()")
            self.phone.goto("about:blank")

    def inspect(self, page, label):
        """Nothing runs off the screen, names are left whole, and axe finds nothing serious."""
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready")
        if folder := os.environ.get("BEETLE_SHOTS"):
            page.evaluate("Promise.all([...document.images].map((each) => each.decode()))")
            page.screenshot(path=Path(folder) / f"{label}.png")
        assert not (found := page.evaluate(SPILLS)), (label, found)
        assert not (found := page.evaluate(MANGLED)), (label, found)
        if not page.evaluate("'axe' in window"):
            page.evaluate(self.axe.axe_script)
        assert not (found := page.evaluate(SERIOUS)), (label, found)


@contextmanager
def chromium(host=None):
    """`host` is a name for this computer. Any other name that is looked up goes nowhere."""
    hint = "install it, for example with `sudo apt install chromium-headless-shell`"
    # The shell is the same engine with no window to draw round the page.
    path = shutil.which("chromium-headless-shell") or program("chromium", hint)
    known = f"MAP {host} 127.0.0.1, " if host else ""
    with sync_playwright() as playwright:
        offline = f"--host-resolver-rules={known}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[offline, *FRUGAL])
        screens = Screens(browser)
        yield screens
        browser.close()
    assert screens.faults == []


def tap(page, label):
    page.locator("main").locator("button, a").filter(has_text=label).first.click()


@contextmanager
def scripts_late(page):
    """Load the page again, as on a slow Wi-Fi: its modules arrive when the block ends."""
    held = []
    page.route("**/notices.js", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    page.locator("main").wait_for()
    yield
    page.wait_for_timeout(100)
    held[0].continue_()


def go(page, tab):
    page.locator("#tabs").get_by_text(tab).click()
    page.locator("#tabs [aria-current]", has_text=tab).wait_for()
    page.wait_for_load_state()


def see(page, text):
    page.locator("main", has_text=text).wait_for()

"""The board and the printed results, measured in Chromium at several sizes and turnouts."""

import asyncio
import io
import json
import os
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from beetle_kiosk.drive.host.manager import DriveManager, Snapshot
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.app import serving
from tests.drive.browsing import MANGLED, PROJECTOR, chromium
from tests.drive.hall import CLASSIC, Hall

SIZES = [(1024, 768), (1280, 720), (1920, 1080), (800, 1280)]
FIRST = "Mohammed Amara Jo Chloé Dmitri Christopher Farid Grace Hamish Isla Łukasz Mei Kɔfi"
LAST = "Thompson Okafor Papadopoulos Ng MacDonald Singh Müller"
LONG = ["Maximiliana Featherstonehaugh-Cholmondeley de la Rochefoucau", "W" * 60, "محمد عبد الله"]
OCCASION = {"title": "St Mary’s Beetle Drive", "date": "2027-03-13"}

# Turns through every page. For each piece of text: its size, and whether all of it can be seen.
MEASURE = """() => {
  const measure = (node) => {
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect(), owner = node.parentElement;
    const size = parseFloat(getComputedStyle(owner).fontSize);
    const slack = size * 0.4; // A font's own box is taller than its line.
    let whole = true;
    for (let up = owner; up = up.parentElement?.closest("li, section, .paged, .proclaim, body"); ) {
      const room = up.getBoundingClientRect();
      whole &&= box.left >= room.left - 1 && box.right <= room.right + 1;
      whole &&= box.top >= room.top - slack && box.bottom <= room.bottom + slack;
    }
    const listed = owner.matches(".paged bdi") && !owner.closest(".rolled");
    return {text: node.data.trim(), size, whole, listed, name: owner.matches("bdi")};
  };
  const pages = [], count = document.querySelector("#folio").textContent.split(" ").pop();
  for (let page = 0; page < count; page++) {
    const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    for (let node; node = walk.nextNode(); ) {
      const owner = node.parentElement;
      if (node.data.trim() && owner.checkVisibility() && !owner.closest(".unseen")) {
        found.push(measure(node));
      }
    }
    pages.push(found);
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
  }
  return JSON.stringify(pages);
}"""


def names(count, long=0):
    first, last = FIRST.split(), LAST.split()
    made = [f"{first[n % 13]} {last[n % 7]} {n // 91 or ''}".strip() for n in range(count)]
    made[1 : long + 1] = [f"{LONG[n % 3][:57]} {n}" for n in range(long)]
    return dict(enumerate(made, 1))


def play(hall):
    """Player 1 wins, and ties are common."""
    return hall.play(1, lambda player: 13 if player == 1 else hall.random.randint(5, 12))


@contextmanager
def served(folder):
    """The pages alone, on a thread, so that a test can put any drive before them at once."""
    ready, stop = Future(), Future()

    async def serve():
        with closing(DriveManager(folder, CLASSIC)) as manager:
            site = make_site(manager, folder, "127.0.0.1")
            async with serving(site, 0) as port:
                ready.set_result((site, port))
                await asyncio.wrap_future(stop)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(asyncio.run, serve())
        try:
            yield next(as_completed([ready, running])).result()
        finally:
            stop.set_result(None)


class Viewer:
    def __init__(self, screens, site, port):
        self.screens, self.site, self.origin = screens, site, f"http://127.0.0.1:{port}"
        self.link = guard.link(site, self.origin, "organiser")
        self.desk = self.origin + site.roots["organiser"]
        self.page = screens.open(self.link, PROJECTOR)

    def show(self, hall, known, path="/board"):
        self.site.manager.now = Snapshot(hall.drive, known)
        if path == "/board" and self.page.url == self.desk + path:  # As it follows a drive.
            self.page.evaluate("import('/static/live.js').then((live) => live.refresh())")
        else:
            self.page.goto(self.desk + path)
        self.page.evaluate("document.fonts.ready.then(() => {})")

    def measure(self, label, size):
        """Every page's text is whole and large enough, and a list's names are of one size."""
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("dispatchEvent(new Event('resize'))")
        if folder := os.environ.get("BEETLE_SHOTS"):
            self.page.evaluate("Promise.all([...document.images].map((each) => each.decode()))")
            self.page.screenshot(path=Path(folder) / f"{label}-{size[0]}.png")
        assert self.page.evaluate(MANGLED) == [], (label, size)
        pages = json.loads(self.page.evaluate(MEASURE))
        texts = [text for page in pages for text in page]
        assert [each for each in texts if not each["whole"]] == [], (label, size)
        assert [each for each in texts if each["size"] < 0.025 * size[1]] == [], (label, size)
        assert len({each["size"] for each in texts if each["listed"]}) <= 1, (label, size)
        return pages

    def check(self, label, hall, known, players, sizes=SIZES):
        """Each of those players is listed once. Gives the number of pages at each size."""
        self.show(hall, known)
        counts = []
        for size in sizes:
            pages = self.measure(label, size)
            listed = Counter(each["text"] for page in pages for each in page if each["listed"])
            assert listed == Counter(known[player] for player in players), (label, size)
            counts.append(len(pages))
        return counts


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    with served(tmp_path_factory.mktemp("host")) as (site, port), chromium() as screens:
        yield Viewer(screens, site, port)


@pytest.mark.parametrize(
    ("count", "long", "sizes"),
    [(37, 0, SIZES[:3]), (12, 11, SIZES[::3]), (1000, 3, SIZES[2:3])],
)
@pytest.mark.sweep(first=2)
def test_lists_show_whole_names_at_one_size(viewer, count, long, sizes):
    hall, known, label = Hall(count, **OCCASION), names(count, long), f"{count}-{long}"
    seats = viewer.check(f"seats-{label}", hall, known, known, sizes)
    movers = [move.player for move in play(hall).past[0].moves]
    viewer.check(f"moves-{label}", hall, known, movers, sizes)
    hall.do(do.Tea(True))
    standings = viewer.check(f"standings-{label}", hall, known, known, sizes)
    if (count, long) == (37, 0):
        assert seats == standings == [1, 1, 1]


def test_one_long_surname_among_short_names_is_not_broken(viewer):
    hall, known = Hall(40), {n: f"Jo {n}" for n in range(1, 41)} | {1: "Al Featherstonehaugh"}
    viewer.check("seats-surname", hall, known, known, SIZES[:2])


def test_a_vast_tie_is_counted_and_then_listed(viewer):
    hall, known = Hall(200, rounds=3, scoring="wins", movement="none"), names(200, 2)
    for winner in (2, 3, 4):
        hall.play(winner, None)
    hall.do(do.Announce())
    viewer.check("tie", hall, known, [1, *range(5, 201)], SIZES[:1])
    expect(viewer.page.locator(".award.booby")).to_contain_text("197 players A tie on 0 points")
    hall.do(do.Settle("first"), do.Settle("booby"))
    assert viewer.check("tie-settled", hall, known, [], SIZES[:2]) == [1, 1]
    expect(viewer.page.locator(".award.booby")).to_contain_text("against 196 others")


def test_the_other_screens_hold_long_names_and_a_long_title(viewer):
    title = "Friends of Llanfairpwll Primary School: Grand Spring Evening"
    hall, known = Hall(8, rounds=1, title=title, date="2027-09-22"), names(8, 7)

    def look(label, said):
        viewer.check(label, hall, known, [], SIZES[::3])
        expect(viewer.page.locator("main")).to_contain_text(said)
        expect(viewer.page.locator("#occasion")).to_have_text(
            f"{title} ◆ Wednesday 22 September 2027"
        )

    seated, hall.drive = hall.drive, replace(hall.drive, stage="doors", tables=())
    look("welcome", title)
    hall.drive = seated
    hall.start()
    hall.do(do.Claim(hall.attempt, 3))
    look("call", known[3])
    hall.do(do.FalseCall(hall.attempt, 3))
    look("playing", f"False call: {known[3]}")
    hall.drive = seated
    hall.play(2, lambda player: 13 if player == 2 else 1 if player == 3 else 5)
    look("notice", "And the winner is")
    hall.do(do.Announce())
    look("prizes", known[3])
    hall.do(do.Replan(replace(hall.drive.plan, prizes=3)), do.Settle("second"), do.Settle("third"))
    look("three-prizes", "Third prize")


def test_a_hall_that_everyone_has_left_still_shows(viewer):
    hall = Hall(2)
    hall.do(do.Leave(1), do.Leave(2))
    assert viewer.check("nobody", hall, names(2), [], SIZES[1:2]) == [1]


def test_pages_turn_by_themselves_unless_held(viewer):
    viewer.site.manager.now = Snapshot(Hall(200).drive, names(200))
    page = viewer.screens.open(viewer.link, PROJECTOR)
    page.clock.install()
    page.goto(f"{viewer.desk}/board")
    counter = page.locator("#folio")
    page.keyboard.press("Space")
    held = counter.inner_text().split(" of ")[0]
    page.clock.fast_forward(7500)
    expect(counter).to_contain_text(held)
    listed = page.locator("li:visible").count()
    page.evaluate("import('/static/live.js').then((live) => live.refresh())")
    assert page.locator("li:visible").count() == listed < 200, "news must not undo the paging"
    page.keyboard.press("Space")
    page.clock.fast_forward(7500)
    expect(counter).not_to_contain_text(held)
    page.context.close()


def test_the_board_asks_to_stay_awake_again_after_being_hidden(viewer):
    spy = "window.locks = 0; navigator.wakeLock.request = async () => locks++"
    page = viewer.screens.open(guard.link(viewer.site, viewer.origin, "board"), PROJECTOR, spy)
    assert page.evaluate("locks") == 1
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks") == 2
    page.context.close()


def test_with_no_wake_lock_a_video_plays(viewer):
    plain_http = "delete Navigator.prototype.wakeLock"
    page = viewer.screens.open(
        guard.link(viewer.site, viewer.origin, "board"), PROJECTOR, plain_http
    )
    video = page.locator("#awake")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_have_js_property("videoWidth", 16)
    page.get_by_text("Click for sound").click()
    expect(video).to_have_js_property("muted", False)
    expect(video).to_have_js_property("paused", False)
    assert video.evaluate("video => video.srcObject.getAudioTracks().length") == 1
    page.context.close()


@pytest.mark.parametrize("rounds", [16, 30])
def test_printed_results_are_readable(viewer, rounds):
    hall, known = Hall(37, rounds=rounds, bonus=50, **OCCASION), names(37, 2)
    for _ in range(rounds):
        play(hall)
    hall.do(do.Announce())
    viewer.show(hall, known, "/scores")
    pdf, sizes, edges = viewer.page.pdf(format="A4"), [], []
    if folder := os.environ.get("BEETLE_SHOTS"):
        (Path(folder) / f"results-{rounds}.pdf").write_bytes(pdf)

    def note(text, page_matrix, text_matrix, _, size):
        if text.strip():
            sizes.append(size * page_matrix[0])
            edges.append(page_matrix[4] + text_matrix[4] * page_matrix[0])

    pages = [page.extract_text(visitor_text=note) for page in PdfReader(io.BytesIO(pdf)).pages]
    assert min(sizes) >= 8  # Points.
    assert max(edges) < 595 - 40
    assert len(pages) <= 3
    text = " ".join(" ".join(pages).split())
    assert "Saturday 13 March 2027" in text
    assert "Chloé Ng" in text
    assert f"{63 * rounds} {' '.join(['63'] * rounds)}" in text
    assert viewer.page.title().startswith("St Mary’s Beetle Drive 2027-03-13 results")


def test_downloads_carry_the_title_and_date(viewer):
    hall = Hall(4, rounds=1, title="Gŵyl y Chwilen", date="2027-03-13")
    hall.play(1, lambda player: 14 - player)
    hall.do(do.Announce())
    viewer.show(hall, {**names(4), 4: "\U00010570"}, "/scores")
    expect(viewer.page.locator(".warning")).to_contain_text("no font for \U00010570")
    for link, name in (("Save for Excel", "results.csv"), ("2 certificates", "certificates.pdf")):
        with viewer.page.expect_download() as saving:
            viewer.page.get_by_text(link).click()
        assert saving.value.suggested_filename == f"gŵyl-y-chwilen-2027-03-13-{name}"
    assert "Mohammed Thompson" in PdfReader(saving.value.path()).pages[0].extract_text()

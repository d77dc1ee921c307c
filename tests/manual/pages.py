"""The home page and a drive's pages, in Chromium."""

import io
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image, ImageOps

from beetle_kiosk.drawing.palette import INK
from beetle_kiosk.tools.card import drives
from tests.drive import hosting
from tests.drive.browsing import IMPATIENT, PHONE, PROJECTOR, chromium, see, tap
from tests.home.owning import owned, shown
from tests.home.stocking import stock_games
from tests.home.visiting import served
from tests.tools.card.cards import flash

LOADED = "[...document.images].every((each) => each.naturalWidth || !each.offsetParent)"
PLAYERS = hosting.names(15)


def shot(page):
    page.wait_for_load_state()
    page.wait_for_function(f"() => {LOADED}")
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def side_by_side(phones, gap=16):
    framed = [ImageOps.expand(each, 4, INK) for each in phones]
    width, height = framed[0].size
    row = Image.new("RGB", (len(framed) * (width + gap) - gap, height), "white")
    for place, each in enumerate(framed):
        row.paste(each, (place * (width + gap), 0))
    return row


@contextmanager
def browsing():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch, chromium() as each:
        yield Path(folder), patch, each


def laptop(path, ready="main", height=700):
    """A page of a laptop that has had visitors, and has a new card in it."""
    with browsing() as (folder, patch, screens):
        patch.setattr(drives, "ROOT", folder)
        flash(folder / "Volumes/bootfs")
        stock_games(folder / "state", 0, 60)
        with served(folder) as visitor:
            page = screens.open(visitor.link, {"viewport": {"width": 1120, "height": height}})
            page.goto(visitor.url(path))
            page.locator(ready).first.wait_for()
            return shot(page)


def this_kiosk():
    with browsing() as (folder, patch, screens), owned(folder, patch) as owner:
        phone = screens.open(f"http://127.0.0.1:{owner.port}{shown(owner.kiosk)}", PHONE)
        first = shot(phone)
        phone.get_by_role("link", name="This kiosk").first.click()
        see(phone, "The date")
        return side_by_side([first, shot(phone)])


@contextmanager
def evening():
    with browsing() as (folder, _, screens), hosting.Host(folder) as host:
        organiser = hosting.Visitor(host.port, host.organiser)
        organiser.do("/do/import", name=PLAYERS)
        yield host, organiser, screens


def organisers_phone():
    with evening() as (host, organiser, screens):
        phone = screens.open(host.organiser, PHONE, IMPATIENT)
        for count, name in enumerate(sorted(PLAYERS)[:2], 1):
            tap(phone, name)
            see(phone, f"{count} of 15 here")
        shots = [shot(phone)]
        for verb in ("everyone", "seat", "start"):
            organiser.press(verb)
        phone.locator(".going").wait_for()
        shots += [shot(phone)]
        tap(phone, "Stop")
        tap(phone, PLAYERS[1])
        see(phone, "Waiting for")
        return side_by_side([*shots, shot(phone)])


def board():
    with evening() as (host, organiser, screens):
        organiser.press("everyone")
        organiser.press("seat")
        page = screens.open(host.board, PROJECTOR)
        page.get_by_text("Click for sound").click()
        see(page, "Find your table")
        return shot(page)


def tables_phone():
    with evening() as (_, organiser, screens):
        organiser.press("everyone")
        organiser.press("seat")
        links = [organiser.get(f"/phones/{n}").find(r'id="link" href="(.+?)"')[0] for n in (1, 2)]
        playing, rolling = (screens.open(link, PHONE) for link in links)
        choice = shot(playing)
        tap(playing, "Play here")
        tap(rolling, "Real dice")
        playing.locator("canvas").first.wait_for()
        organiser.press("start")
        for _ in range(12):
            playing.get_by_role("button", name="Roll").last.click()
            playing.wait_for_timeout(2300)  # The hall's pace.
        return side_by_side([choice, shot(playing), shot(rolling)])


MAKERS = {
    "home": lambda: laptop("/", height=660),
    "print": lambda: laptop("/print", height=1040),
    "build": lambda: laptop("/build", height=690),
    "visitors": lambda: laptop("/played/visitors", ".leaf img[src]", 766),
    "this-kiosk": this_kiosk,
    "organisers-phone": organisers_phone,
    "board": board,
    "tables-phone": tables_phone,
}

"""The home page's scripts, on a phone."""

import sys
import threading
import time

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from beetle_kiosk.tools.card import drives
from beetle_kiosk.tools.printing import signs
from tests.drive.browsing import scripts_late, see, tap
from tests.home.owning import owned, shown
from tests.tools.card.cards import fake_pip, flash, profile


def test_a_preview_follows_the_choices_and_the_pdf_downloads(page, visitor, screens, monkeypatch):
    page.goto(visitor.url("/print/signs"))
    page.get_by_label("Tables").fill("251")
    expect(page.locator("#fault")).to_have_text("Signs can be made for 1 to 250 tables.")
    page.get_by_label("called").fill("Siân’s Gala")
    page.get_by_label("Tables").fill("2")
    expect(page.locator("#pager")).to_contain_text("Page 1 of 2")
    first = page.locator("#preview").get_attribute("src")
    page.get_by_label("Next page").click()
    expect(page.locator("#pager")).to_contain_text("Page 2 of 2")
    assert page.locator("#preview").get_attribute("src") != first
    screens.inspect(page, "print-signs")
    go_on, begun = threading.Event(), []
    monkeypatch.setattr(
        signs, "_numeral", lambda *at: go_on.wait() if at[2] > 1 else begun.append(1)
    )
    with page.expect_download() as saved:
        try:
            page.get_by_text("Download the PDF").dblclick()
            expect(page.get_by_label("Making your file")).to_have_attribute("value", "0.5")
        finally:
            go_on.set()
    expect(page.locator(".working")).to_have_count(0)
    assert begun == [1], "a double tap makes it once"
    assert saved.value.suggested_filename == "siâns-gala-table-signs.pdf"
    assert len(PdfReader(saved.value.path()).pages) == 2
    page.goto(visitor.url("/print/photos"))
    page.get_by_label("Take a photo").set_input_files(saved.value.path())
    expect(page.locator("#photos")).to_contain_text("That is a PDF")


@pytest.mark.skipif(sys.platform == "win32", reason="A folder is not a drive letter.")
def test_a_card_is_noticed_and_prepared(page, visitor, screens, monkeypatch, tmp_path):
    fake_pip(monkeypatch, tmp_path)
    monkeypatch.setattr(drives, "ROOT", tmp_path)
    page.goto(visitor.url("/build"))
    card = flash(tmp_path / "Volumes/bootfs")
    page.get_by_text("An exhibit").click()
    page.get_by_label("Its name", exact=True).fill("Hall")
    page.get_by_label("Its password").fill("tea and biscuits")
    page.get_by_label("Show what I type").check()
    expect(page.get_by_label("Its password")).to_have_attribute("type", "text")
    screens.inspect(page, "build")
    page.get_by_role("button", name="Prepare the card").dblclick()
    see(page, "Eject bootfs now")
    assert 'mode = "exhibit"' in (card / "beetle.toml").read_text().splitlines()
    assert profile(card)["wifi-security"]["psk"]


def test_the_first_screen_quits_and_no_other_port_is_sent_its_cookie(page, screens, visitor):
    screens.inspect(page, "home-first")
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth)")
    assert page.context.cookies(page.url) and not page.context.cookies("http://127.0.0.1:1/")
    page.get_by_role("button", name="Quit").click()
    page.get_by_text("Beetle is closed").wait_for()


def test_a_tap_before_the_scripts_arrive_cannot_skip_their_question(page, visitor):
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    with scripts_late(page):
        page.get_by_role("button", name="Quit").click(force=True, no_wait_after=True)
    page.wait_for_load_state()
    assert "POST" not in sent


def test_a_pi_is_looked_after(page, screens, tmp_path, monkeypatch):
    with owned(tmp_path / "pi", monkeypatch) as owner:
        page.goto(f"http://127.0.0.1:{owner.port}{shown(owner.kiosk)}")
        page.get_by_role("link", name="This kiosk").first.click()
        tap(page, "Set it from this phone")
        expect(page.locator("#posted")).to_contain_text("It is")
        assert abs(owner.pi.set_to - time.time()) < 600
        tap(page, "Wi-Fi")
        page.get_by_label("One that is hidden").check()
        page.get_by_label("Its name").fill("Village Hall")
        page.get_by_label("Its password").fill("not the one")
        page.get_by_label("Show what I type").check()
        expect(page.get_by_label("Its password")).to_have_attribute("type", "text")
        screens.inspect(page, "pi-wifi")
        tap(page, "Join it")
        see(page, "did not take that password")
        expect(page.get_by_label("Its password")).to_have_value("")
        page.goto("about:blank")

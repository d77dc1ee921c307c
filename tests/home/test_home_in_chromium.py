"""The home page's scripts, on a phone."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.drive.browsing import tap


def test_a_preview_follows_the_choices_and_the_pdf_downloads(page, visitor, screens):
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
    with page.expect_download() as saved:
        tap(page, "Download the PDF")
    assert saved.value.suggested_filename == "siâns-gala-table-signs.pdf"
    assert len(PdfReader(saved.value.path()).pages) == 2
    page.goto(visitor.url("/print/photos"))
    page.get_by_label("Take a photo").set_input_files(saved.value.path())
    expect(page.locator("#photos")).to_contain_text("That is a PDF")

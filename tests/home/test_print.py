import io
from contextlib import closing

import zxingcpp
from PIL import Image
from pypdf import PdfReader
from resvg_py import svg_to_bytes

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.referee.actions import Replan
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.home import printing
from beetle_kiosk.home.programs import NAMES, Program
from beetle_kiosk.serving.addresses import PORT
from beetle_kiosk.storage.running import Status
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.printing import KINDS
from tests.home.stocking import play_drive
from tests.home.visiting import until
from tests.tools.scanning import photos


def test_every_sheet_is_offered_and_looking_changes_nothing(visitor):
    assert set(visitor.get("/print").find(r'/print/(\w+)/thumbnail"')) == {"all", *KINDS}
    assert visitor.get("/print/signs/thumbnail").body.startswith(b"<svg")
    assert 'name="tables"' in visitor.get("/print/signs").text
    assert not (visitor.home.state / "drive").exists()


def test_a_drives_sheets_start_from_its_settings_until_it_is_over(visitor):
    def chosen(kind):
        page = visitor.get(f"/print/{kind}")
        return page.find(r'<input[^>]* value="([^"]+)"') + page.find(r'value="(\w+)" selected')

    plan = Plan(load_rules("spider"), 8, "parts", 2, "none", title="Gala", date="2027-03-13")
    with closing(DriveManager(visitor.home.state / "drive", load_rules("classic"))) as host:
        host.apply(Replan(plan))
        assert chosen("all") == ["Gala", "2027-03-13", "8", "2", "spider", "none", "parts", "1"]
        assert chosen("colouring") == ["classic"]
        play_drive(host, ["Ann", "Ben"], 1)
    assert chosen("card") == ["classic", "parts"]


def test_a_signs_preview_and_pdf_carry_this_computers_codes(visitor):
    asked = {"tables": "3", "title": " St Mary’s  Gala", "date": "2027-03-13", "paper": "letter"}
    shown = visitor.post("/print/signs/preview", page=9, **asked).json
    link = TableLinks(visitor.home.state / "drive").printed(3, 8000)[2]
    picture = Image.open(io.BytesIO(svg_to_bytes(shown["svg"], width=1000)))
    assert (shown["page"], shown["pages"], picture.size) == (3, 3, (1000, 1295))
    assert zxingcpp.read_barcode(picture).text.endswith(f"/t/{link.code}")
    pdf = visitor.post("/print/signs/pdf", **asked)
    assert "st-marys-gala-2027-03-13-table-signs.pdf" in pdf.headers["Content-Disposition"]
    assert link.code in PdfReader(io.BytesIO(pdf.body)).pages[2].extract_text()


def test_signs_made_while_the_host_starts_have_its_port(visitor, monkeypatch):
    starting = dict.fromkeys(NAMES, Program("starting", Status()))
    monkeypatch.setattr(visitor.home.programs, "look", lambda: starting)
    shown = visitor.post("/print/signs/preview", tables="1").json
    picture = Image.open(io.BytesIO(svg_to_bytes(shown["svg"], width=600)))
    assert f":{PORT}/t/" in zxingcpp.read_barcode(picture).text


def test_pasted_names_get_a_card_each(visitor):
    shown = visitor.post(
        "/print/card/preview", names="Name\r\n1. Ann\r\n2. Zoë\r\nJo \U00010570"
    ).json
    assert shown["pages"] == 3
    assert any("No font on this computer has “Jo" in each for each in shown["warnings"])


def test_a_wrong_choice_is_named(visitor):
    for wrong, cause in (
        ({"rounds": "31"}, "1 to 30 rounds"),
        ({"rounds": "2.5"}, "whole number"),
        ({"tables": "0"}, "1 to 250 tables"),
        ({"date": "13/3/27"}, "real date"),
        ({"paper": "a3"}, "a4 or letter"),
        ({"game": "/etc/rules.toml"}, "not on offer"),
    ):
        assert cause in visitor.refused("/print/all/pdf", **wrong)


def test_photos_join_a_running_game_and_each_failure_is_named(visitor):
    photo = photos.jpeg(photos.photographed(photos.coloured(1).image, 1))
    files = [("photos", "<b>.pdf", b"%PDF-1.4"), ("photos", "ann.jpg", photo)]
    with closing(Store(visitor.home.state)) as game:
        visitor.do("/print/photos", files)
        assert visitor.finished("photos").fault.splitlines() == [
            "1 beetle joined Our beetles, and can be picked for a game. But not:",
            "<b>.pdf: That is a PDF: scan the coloured sheet as a JPEG, or photograph it.",
        ]
        game.tend()
        (beetle,) = game.collection
    page = visitor.get("/print/photos").text
    assert beetle.name in page and "&lt;b&gt;.pdf" in page
    assert "1 to 40 photos" in visitor.refused(
        "/print/photos", files[:1] * (printing.MOST_PHOTOS + 1)
    )


def test_the_name_of_a_photo_that_failed_is_soon_forgotten(visitor, monkeypatch):
    monkeypatch.setattr(printing, "NAMES_KEPT", 0.01)
    visitor.do("/print/photos", [("photos", "Ann Smith.pdf", b"%PDF-1.4")])
    until(lambda: not visitor.home.jobs)
    assert "Ann Smith" not in visitor.get("/print/photos").text

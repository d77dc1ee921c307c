"""The list page on a phone, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from beetle_kiosk.drive.player_lists import MOST_BYTES
from tests.drive.browsing import chromium, go, scripts_late, see, tap
from tests.drive.hosting import ForkedHost, Visitor
from tests.drive.player_lists.test_workbooks import xlsx

EMAIL = "Hi Pat, here they are\n\nAnn Lee\nTom & Jo\nkit@example.org\nBob Ray\n\nThanks,\nVal Orr"
ORDERS = """Order,Email,Booked under,Name,Ticket for,Order cancelled
1,hart@example.org,Online,Jo Hart,Ann Hart,0
1,hart@example.org,Online,Jo Hart,Bob Hart,0
2,penn@example.org,Online,Al Penn,Cy Penn,1
3,voss@example.org,Online,Di Voss,,0
"""


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with chromium() as screens, ForkedHost(tmp_path_factory.mktemp("host")) as host:
        yield screens, host, Visitor(host.port, host.organiser)


@pytest.fixture
def phone(hall):
    screens, host, helper = hall
    helper.do("/do/begin", sure="on")
    with screens.lent_phone(host.organiser) as page:
        page.goto(f"{host.desk}/import")
        yield page


def choose(phone, data):
    file = {"name": "list", "mimeType": "text/csv", "buffer": data}
    phone.get_by_label("Or choose a file").set_input_files(file)
    tap(phone, "Read the list")


def paste(phone, text):
    phone.locator("textarea").fill(text)
    tap(phone, "Read the list")


def expect_ticked(phone, names):
    expect(phone.locator("#preview :checked + span > bdi")).to_have_text(names)
    expect(phone.locator("#add output")).to_have_text(str(len(names)))


def add(phone):
    """The players, in the order that they are listed for seating."""
    tap(phone, "Add these players")
    see(phone, "Tick in everyone")
    rows = phone.locator("#register li")
    listed = {int(row.get_attribute("id").removeprefix("player-")): row for row in rows.all()}
    return [listed[number].locator(".tick").text_content() for number in sorted(listed)]


def test_every_line_of_an_email_is_shown_and_a_tap_changes_its_fate(phone, hall):
    paste(phone, EMAIL)
    see(phone, "3 names found")
    others = ["Hi Pat, here they are", "kit@example.org", "Thanks,", "Val Orr"]
    expect(phone.locator(".left-out .check span > bdi")).to_have_text(others)
    hall[0].inspect(phone, "list-email")
    phone.get_by_label("Val Orr").check()
    see(phone, "4 names ticked")
    phone.get_by_label("Bob Ray").uncheck()
    go(phone, "Players")
    phone.go_back()
    expect_ticked(phone, ["Ann Lee", "Tom & Jo", "Val Orr"])
    assert add(phone) == ["Ann Lee", "Tom & Jo", "Val Orr"]

    tap(phone, "Add another list")
    expect(phone.locator("textarea")).to_have_value("")
    paste(phone, "ann lee\nVál Orr")
    see(phone, "Already on the list")
    expect(phone.locator("#add")).to_be_disabled()


def test_a_doubtful_column_is_asked_for_and_can_be_changed(phone, hall):
    choose(phone, ORDERS.encode())
    see(phone, "Which column has the players?")
    phone.get_by_role("button", name="Name", exact=True).click()
    expect_ticked(phone, ["Jo Hart", "Jo Hart", "Al Penn", "Di Voss"])
    phone.get_by_label("Jo Hart").last.uncheck()
    phone.get_by_role("button", name="Ticket for", exact=True).click()
    expect_ticked(phone, ["Ann Hart", "Bob Hart", "Cy Penn"])
    marked = phone.locator(".sheet [aria-pressed=true]")
    expect(marked).to_have_text(["Ticket for"])
    expect(marked).to_be_in_viewport(ratio=1)
    expect(phone.locator(".doubtful .check")).to_contain_text(["Order cancelled"])
    hall[0].inspect(phone, "list-column")
    tap(phone, "1 to check")
    expect(phone.get_by_label("Cy Penn")).to_be_in_viewport()
    phone.get_by_label("voss@example.org").check()
    phone.go_back()
    expect(phone.get_by_text("Read the list")).to_be_visible()
    phone.go_forward()
    expect_ticked(phone, ["Ann Hart", "Bob Hart", "Cy Penn", re.compile("Di Voss")])
    go(phone, "Players")
    phone.go_back()
    assert add(phone) == ["Ann Hart", "Bob Hart", "Cy Penn", "Di Voss"]
    assert phone.evaluate("sessionStorage['beetle.1.list-file']") == "[]"
    files = (path for path in hall[1].folder.rglob("*") if path.is_file())
    assert not any(b"example.org" in path.read_bytes() for path in files)


def test_any_two_columns_can_be_joined_either_way_round(phone, hall):
    rows = [["Sukunimi", "Ikä", "Etunimi"], ["Koski", 7, "Aino"], ["Laine", 8, "Eero"]]
    choose(phone, xlsx(Costs=[["Hall", 40]], Hidden=[["Jo"]], Lapset=rows))
    phone.get_by_role("button", name="Sukunimi", exact=True).click()
    phone.get_by_label("Join Etunimi").click()
    expect_ticked(phone, ["Koski Aino", "Laine Eero"])
    tap(phone, "Etunimi + Sukunimi")
    expect_ticked(phone, ["Aino Koski", "Eero Laine"])
    expect(phone.locator(".sheet [aria-pressed=true]")).to_have_text(["Sukunimi", "Etunimi"])
    see(phone, "The hidden sheet “Hidden” was not read")
    hall[0].inspect(phone, "list-pair")
    tap(phone, "A player from each column")
    expect_ticked(phone, ["Koski", "Aino", "Laine", "Eero"])


def test_another_encoding_keeps_the_ticks(phone, hall):
    choose(phone, "Name\nRenée Voss\nZoë Hill\nAnn Lee".encode("cp850"))
    phone.locator("[data-row='3']").uncheck()
    hall[0].inspect(phone, "list-encoding")
    phone.get_by_label("choose another encoding").select_option(label="MS-DOS: Renée Voss")
    expect_ticked(phone, ["Renée Voss", "Ann Lee"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7", "save it as CSV"), (b"a" * (MOST_BYTES + 1), "larger than 2 MB")],
    ids=["not a list", "too large"],
)
def test_a_refused_file_can_be_cleared(phone, data, cause):
    choose(phone, data)
    expect(phone.get_by_role("alert")).to_contain_text(cause)
    tap(phone, "Remove the file")
    expect(phone.get_by_role("alert")).to_have_count(0)
    paste(phone, "Ann Lee")
    see(phone, "1 name found")


def test_a_list_that_is_sent_before_the_scripts_arrive_is_read_when_they_do(phone):
    with scripts_late(phone):
        phone.locator("textarea").fill("Ann Lee\nBob Ray")
        phone.locator("#read").press("Enter")
    tap(phone, "Add these players")
    see(phone, "Tick in everyone")
    see(phone, "Bob Ray")


def test_pasted_text_outlasts_a_lost_request_a_change_of_mind_and_another_tab(phone):
    phone.route("**/import", lambda route: route.abort(), times=1)
    paste(phone, "Ann Lee")
    expect(phone.get_by_role("alert")).to_contain_text("did not reach the host")
    tap(phone, "Read the list")
    tap(phone, "Change the list")
    go(phone, "Players")
    tap(phone, "Add a list")
    expect(phone.locator("textarea")).to_have_value("Ann Lee")
    tap(phone, "Read the list")
    tap(phone, "Start again")
    expect(phone.locator("textarea")).to_have_value("")


def test_an_upload_is_held_to_its_limits_and_stays_text(hall):
    helper = hall[2]
    assert "limit of 2,000 KB" in helper.upload(b"Ann\n" * (MOST_BYTES // 4 + 300)).text
    assert "limit of 1,000" in helper.upload(b"Ann Lee\n" * 1001).text
    assert "not known" in helper.upload(b"Ann Lee", encoding="hex").text
    preview = helper.upload(b'<i>Hall\nName,<i>Kin\n"<i>""Jo",<i>Al\n,<i>Cy', column="1").text
    assert "&lt;i&gt;Kin" in preview and "<i>" not in preview

"""The real command, over HTTP: who may do what, bad input, exports and being killed."""

import io
import re
import socket
from pathlib import Path

import pytest
from pypdf import PdfReader

from beetle_kiosk.cli import run
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.web import guard
from tests.drive.hosting import PUBLIC, ForkedHost, Host, Visitor, names
from tests.needs import unix

PRIVATE = ["/", "/players", "/players/1", "/joint", "/import", "/tables", "/scores", "/scores.csv"]
PRIVATE += ["/more", "/links", "/kiosks", "/kiosks/key", "/sheets.pdf?kind=card&named=on"]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host")) as host:
        yield host


@pytest.fixture
def phone(host):
    phone = Visitor(host.port, host.organiser)
    phone.do("/do/begin", sure="on")
    phone.do("/do/replan", rules="classic", rounds=1, cards="false")
    return phone


def version(phone):
    return phone.get("/").find(r'data-version="(.+?)"')


def play(phone, parts=(0, 5, 6, 7)):
    for verb in ("start", "stop", "claim"):
        phone.press(verb)
    phone.press("score", parts=parts)
    phone.press("finish")


def test_a_guest_reads_nothing_and_the_board_changes_nothing(host, phone):
    phone.seat(names(4))
    guest, board, spy = (Visitor(host.port, link) for link in (None, host.board, host.board))
    guest.root = spy.root = phone.root
    before, ticket, start = version(phone), phone.ticket(), phone.button("start")
    for visitor, paths in (
        (guest, [*PRIVATE, "/board", "/board/changes"]),
        (board, PRIVATE[1:]),
        (spy, PRIVATE),
    ):
        for path in [*paths, "/enter/wrong"]:
            answer = visitor.get(path)
            assert (answer.status, "Amara" in answer.text) == (403, False), path
        assert visitor.post(start, ticket).status == 403
    assert version(phone) == before
    assert [phone.get(path).status for path in PRIVATE] == [200] * len(PRIVATE)
    assert "Amara Okafor" in board.get("/board").text


def test_keys_stay_out_of_addresses_cookies_and_pages(host, phone):
    keys = [link.rpartition("/")[2] for link in (host.organiser, host.board)]
    entered = Visitor(host.port).get(f"/enter/{keys[1]}")
    onward = entered.headers["Location"]
    assert Visitor(host.port, host.board).get(onward).location == "/board"
    assert "blocks cookies" in Visitor(host.port).get(onward).text
    assert "HttpOnly" in entered.headers["Set-Cookie"]
    for answer in (entered, *map(phone.get, ("/", "/board", "/more"))):
        assert not any(key in answer.text + str(answer.headers) for key in keys)
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        assert answer.headers["Cache-Control"] == "no-store"
    assert phone.get("/links").find(r'href="(http.+?)"') == [host.organiser, host.board]


def test_no_cookie_is_sent_to_an_address_that_another_port_could_ask_for(host, phone):
    roots = {phone.root, Visitor(host.port, host.board).root}
    assert len(roots) == 2 and all(re.fullmatch("/[0-9a-f]{10}", each) for each in roots)
    assert not any(each in Visitor(host.port).get("/").text for each in roots)
    for template in (Path(guard.__file__).parent / "templates").rglob("*.html"):
        found = re.findall(r'(?:href|action|src)="(/[^"]*)', template.read_text("utf-8"))
        assert all(re.match(PUBLIC, path) for path in found), "the rest need {{ root }}"


@unix
def test_a_signal_stops_the_host_cleanly(tmp_path):
    with ForkedHost(tmp_path) as host:
        assert Visitor(host.port).get("/t").status == 200
        host.process.terminate()
        host.process.join(20)
        assert host.process.exitcode == 0 and not (tmp_path / "home/host.json").exists()


def test_a_forged_form_is_refused(phone):
    before = version(phone)
    for origin in ("http://127.0.0.1:1", "null"):
        assert phone.post("/do/add", headers={"Origin": origin}, name="Eve").status == 403
    assert phone.post("/do/add", ticket=phone.ticket()[:-1] + "é", name="Eve").status == 403
    assert phone.ask("POST", "/do/add", "name=Eve").status == 403
    assert phone.get(f"/do/add?name=Eve&ticket={phone.ticket()}").status >= 400
    assert version(phone) == before


def test_a_malformed_request_changes_nothing(phone):
    phone.seat(names(4))
    for verb in ("start", "stop", "claim"):
        phone.press(verb)
    before, ticket, score = version(phone), phone.ticket(), phone.button("score")
    scores = [(0, 1, 2, bad) for bad in ("14", "-1", "x", "1.5", "", "9" * 5000, "²")]
    answers = [phone.post(score, ticket, parts=parts) for parts in [*scores, (1, 2), ()]]
    answers += [
        phone.post(f"/do/{action}", ticket)
        for action in (
            *("nothing", "claim", "claim?attempt=1&player=1", "leave?player=0", "leave?player=5"),
            *("undo?serial=1", "undo", "erase", "begin", "import", "add?name=%00", "add?name=+"),
            *("place?kiosk=x&table=1", "replan?pace=0.1", "replan?pace=nan"),
            *("rename?player=1", "replan?rounds=0", "replan?scoring=x", "settle?prize=x"),
            *("correct?number=0&player=1", "card?player=1&total=1", "add?name=" + "x" * 61),
        )
    ]
    answers += [
        phone.ask("POST", "/do/add", b"\xff\xfe"),
        phone.ask("POST", "/import", b"x", Content_Type="multipart/form-data; boundary=cut"),
        phone.post("/import", ticket),
        phone.post("/do/import", ticket, name=[f"Guest {n}" for n in range(997)]),
        *map(phone.get, ("/players/5", "/scores?drive=999", "/tables?move=x", "/sheets.pdf")),
    ]
    assert [answer.status // 100 for answer in answers] == [4] * len(answers)
    assert version(phone) == before
    phone.do(score, parts=("", " 07 ", "0", "13"))
    assert "Saved: 13 · 7 · 0 · 13" in phone.get("/").text
    assert phone.get("/").find(r"All 13 parts for\s+<bdi.*?>(.+?)<") == ["Dmitri Ng"]


def test_a_request_that_is_not_http_leaves_the_terminal_alone(host, phone):
    """The fixture fails if the host has printed anything."""
    for line in (b"GET /\xff HTTP/1.1", b"GET /" + b"a" * 9000, b"GET / HTTP/1.1"):
        with socket.create_connection(("127.0.0.1", host.port), 20) as connection:
            connection.sendall(line + b"\r\n\r\n")
            assert b" 400 " in connection.recv(100)
    assert phone.get("/nothing").find('id="cause">(.*)<') == ["There is no such page."]


def test_a_repeated_or_stale_form_does_not_act(phone):
    ticket = phone.ticket()
    for _ in range(2):
        phone.do("/do/import", ticket=ticket, name=names(4))
    assert "0 of 4 here" in phone.get("/").text
    phone.do("/do/replan", rounds=2)
    phone.press("everyone")
    phone.press("seat")
    start = phone.button("start")
    play(phone)
    for stale in (start, "/do/seat?shuffle=true", "/do/tea?on=true"):
        assert phone.post(stale, ticket).status == 409
    phone.do("/do/begin", sure="on")
    assert phone.post("/do/add", ticket, name="Late").status == 409


def test_names_stay_text_in_pages_and_spreadsheets(phone):
    odd = ['<i onclick="x">{{7*7}}', "=1+1", 'Zoë "Z", Hill', "Al;@SUM(1)"]
    phone.seat(odd)
    assert "&lt;i onclick=&#34;x&#34;&gt;{{7*7}}" in phone.get("/board").text
    play(phone)
    phone.press("announce")
    pages = ("/", "/players", "/players/1", "/tables", "/scores", "/board")
    assert not any("<i onclick" in phone.get(path).text for path in pages)
    assert phone.get("/scores.csv").body.startswith(b"\xef\xbb\xbfPlace,Name,")
    assert [(row["Name"], row["Total"], row["Prize"]) for row in phone.results()] == [
        (odd[0], "13", "First prize"),
        ("Al;'@SUM(1)", "7", ""),
        (odd[2], "6", ""),
        ("'=1+1", "5", "Booby prize"),
    ]


def test_results_outlive_a_new_drive(phone):
    phone.seat(names(4))
    play(phone)
    results = phone.results()
    phone.do("/do/begin", sure="on")
    assert phone.results() == []
    assert phone.results(phone.get("/more").find(r'href="/scores(\?.+?)"')[0]) == results


def test_cards_are_printed_with_names(phone):
    phone.do("/do/import", name=["Zoë", "Émile"])
    assert "cannot print" not in phone.get("/more").text
    pdf = PdfReader(io.BytesIO(phone.get("/sheets.pdf?kind=card&paper=letter&named=on").body))
    assert [re.search("Émile|Zoë", page.extract_text())[0] for page in pdf.pages] == [
        "Émile",
        "Zoë",
    ]
    assert round(pdf.pages[0].mediabox.width) == 612
    phone.do("/do/add", name="𐕰𐕱")
    assert phone.get("/more").find("cannot print <bdi.*?>(.+?)</bdi>. Write that name") == ["𐕰𐕱"]


def test_signs_from_another_computer_can_be_mended_with_a_pen(host, phone, tmp_path):
    guest, printed = Visitor(host.port), TableLinks(tmp_path).code(1)
    assert "another computer’s: ask the organiser" in guest.get(f"/t?code={printed}").text
    phone.do("/do/import", name=names(9))
    phone.do("/do/remove", player=9)
    page = phone.get("/phones")
    assert "printed on another computer" in page.text
    _, second = page.find("<code.*?>(.+?)</code>")
    assert guest.get(f"/t?code={second}").headers["Location"] == f"/t/{second}"
    assert "<h1>Table 2</h1>" in guest.get(f"/t/{second}/choose").text


def test_a_second_host_is_refused_in_one_sentence(host, tmp_path, capsys):
    assert run(["host", "--bind", f"127.0.0.1:{host.port}", "--state-dir", str(tmp_path)]) == 1
    assert "choose another with --bind or --port" in capsys.readouterr().err


def test_sigkill_at_every_stage_brings_back_the_same_pages(tmp_path):
    def pages():
        changing = r'(ticket" value|data-version|data-countdown)=".*?"'
        return [re.sub(changing, "", phone.get(path).text) for path in ("/", "/board", "/scores")]

    with ForkedHost(tmp_path, "--rules", "british") as host:
        phone = Visitor(host.port, host.organiser)
        steps = [
            lambda: phone.do("/do/replan", rules="wings", rounds=1),
            lambda: phone.seat(names(4)),
            lambda: phone.press("start"),
            lambda: phone.press("stop"),
            lambda: (phone.press("claim"), phone.press("score", parts=(0, 5, 6, 7))),
            lambda: phone.press("finish"),
            lambda: phone.press("announce"),
        ]
        for step in steps:
            step()
            before = pages()
            assert not host.kill()
            host.start()
            assert pages() == before
        assert [row["Total"] for row in phone.results()] == ["14", "7", "6", "5"]

import io
import threading
from contextlib import closing

import pytest
from PIL import Image
from pypdf import PdfReader

from beetle_kiosk.cli import run
from beetle_kiosk.drive.host import results
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.engine.effects import Erase
from beetle_kiosk.home import records
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.printing import keepsakes as printed
from tests.drive.hall import CLASSIC
from tests.home.stocking import play_drive, stock_games
from tests.home.visiting import until
from tests.storage.releases import released

LISTS = "beetles", "poster", "visitors", "lessons", "drives"


def words(answer):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(answer.body)).pages)


def files(state):
    """SQLite's index of a log is rebuilt by any reader, and holds nothing."""
    found = (path for path in state.rglob("*") if path.is_file() and "home" not in path.parts[-2:])
    return {path: path.read_bytes() for path in found if not path.name.endswith("-shm")}


def test_a_new_folder_says_what_will_be_here(visitor):
    assert visitor.get("/played").text.count("None yet") == 4
    for each in LISTS:
        assert visitor.get(f"/played/{each}").find(r"<h2>No \w+.* yet</h2>")
    for gone in (
        "poster/poster.pdf",
        "beetles/1",
        "lessons/1/class.png",
        "drives/1",
        "saved/lesson-1",
    ):
        assert visitor.get(f"/played/{gone}").status == 404
    assert not files(visitor.home.state)


@pytest.mark.parametrize("release", ["1.0.0", "2.0.0"])
def test_a_released_folder_is_shown_and_left_as_it_was(visitor, release):
    released(state := visitor.home.state, release)
    for picture in state.glob("crayon/*.svg"):  # The game would mend it from its copy.
        picture.unlink()
    before = files(state)
    pages = {each: visitor.get(f"/played/{each}") for each in LISTS}
    (lesson,) = pages["lessons"].find(r'href="(\S+/lessons/\d+)"')
    assert "guess,35," in visitor.get(f"{lesson}/entries.csv").text
    drives = pages["drives"].find(r'href="(\S+/drives/\d+)"')
    assert drives and all("Amara" in visitor.get(each).text for each in drives)
    thumbnails = pages["beetles"].find(r'src="(\S+/thumbnail)"')
    assert bool(thumbnails) == (release != "1.0.0")  # That one had no collection.
    assert all(visitor.get(each).status == 200 for each in thumbnails[-1:])
    assert files(state) == before


def test_the_report_and_a_lessons_files(visitor, capsys):
    stock_games(state := visitor.home.state, 0, 3)
    assert "69 visits on 3 days" in visitor.get("/played/visitors").text
    run(["history", "--days", "--state-dir", str(state)])
    table = visitor.get("/played/visitors/visits.csv").body.decode("utf-8-sig")
    assert table.splitlines() == capsys.readouterr().out.splitlines()
    assert "1 March 2021 to 3 March 2021" in words(visitor.get("/played/visitors/visits.pdf"))
    chart = visitor.get("/played/lessons/3/class.png")
    assert "lesson-3-0041-dots.png" in chart.headers["Content-Disposition"]
    (state / "exports").mkdir()
    (state / "exports/lesson-1-0007-entries.csv").write_text("what,number")
    (saved,) = visitor.get("/played/lessons").find(r'href="(\S+/saved/\S+)"')
    assert visitor.get(saved).text == "what,number"
    assert visitor.get("/played/saved/lesson-%2F..%2F..%2Fbeetle.sqlite").status == 404


def test_a_beetle_erased_in_a_running_game_is_gone_at_once(visitor):
    stock_games(state := visitor.home.state, 2, 0)
    with closing(Store(state)) as game:
        erased, kept = (f"/played/beetles/{each.id}" for each in game.collection)
        assert "Grandad and Ben" in words(visitor.get(f"{erased}/certificate.pdf"))
        assert visitor.get(f"{erased}/thumbnail").headers["Cache-Control"] == "no-store"
        assert visitor.get(f"{erased}/thumbnail").headers["Content-Type"] == "image/svg+xml"
        picture = Image.open(io.BytesIO(visitor.get(f"{erased}/picture.png").body))
        assert (picture.size, picture.getchannel("A").getextrema()) == ((1200, 1360), (0, 255))
        game.keep([Erase(game.collection[0].id)])
        assert "Grandad" not in visitor.get("/played/beetles").text
        assert visitor.get(f"{erased}/thumbnail").status == 404
        assert not records.thumbnails
        assert "Ada" in visitor.get(kept).text
        game.tend()
        assert not game.fault


def test_a_running_hosts_results_follow_it_and_lose_erased_names(visitor):
    with closing(DriveManager(visitor.home.state / "drive", CLASSIC)) as host:
        play_drive(host, ["<b>Ann", "=Ben", "Cy", "Di"], 1)
        host.apply(do.Add(1), names=["Never came"])
        assert "4 players, 1 round" in visitor.get("/played/drives").text
        (drive,) = visitor.get("/played/drives").find(r'href="(\S+/drives/\d+)"')
        page = visitor.get(drive).text
        assert "&lt;b&gt;Ann" in page and "<b>Ann" not in page and "<i>Drive" not in page
        assert visitor.get(f"{drive}/results.csv").body == results.to_csv(host.now)
        assert "<b>Ann" in words(visitor.get(f"{drive}/certificates.pdf"))
        host.erase_names()
        page = visitor.get(drive).text
        assert "Ann" not in page and "Player 1" in page


def test_a_drive_that_was_set_aside_and_brought_back_opens(visitor):
    folder = released(visitor.home.state, "1.0.0-set-aside") / "drive"
    aside = {path: path.read_bytes() for path in folder.glob("*damaged*")}
    for path in folder.iterdir():
        path.unlink()
    DriveManager(folder, CLASSIC).close()  # So that they must go in before another drive.
    for path, contents in aside.items():
        path.write_bytes(contents)
    DriveManager(folder, CLASSIC).close()
    drives = visitor.get("/played/drives").find(r'href="(\S+/drives/\S+)"')
    assert drives
    for drive in drives:
        assert (visitor.get(drive).status, visitor.get(f"{drive}/results.csv").status) == (200, 200)


def test_a_damaged_database_hides_nothing_else(visitor):
    stock_games(state := visitor.home.state, 1, 0)
    (state / "drive").mkdir()
    (state / "drive/drive.sqlite3").write_bytes(b"nonsense" * 100)
    page = visitor.get("/played").text
    assert "cannot be read (damaged)" in page and "1 beetle," in page


def test_slow_work_shows_its_progress(visitor, monkeypatch):
    stock_games(visitor.home.state, 2, 0)
    go, drawn = threading.Event(), []
    monkeypatch.setattr(
        printed, "_specimen", lambda *_: drawn.append(0) or len(drawn) < 2 or go.wait()
    )
    address = f"{visitor.root}/played/poster/poster.svg?look"
    asking = threading.Thread(target=lambda: visitor.request("GET", address, Progress_Name="a"))
    asking.start()
    until(lambda: visitor.get("/progress/a").json == 0.5)
    with records.games._lock:
        waiting = visitor.request("GET", f"{visitor.root}/played/beetles", Accept="text/html")
    go.set()
    asking.join()
    assert "<progress" in waiting.text
    assert "2 beetles" in visitor.get(waiting.headers["Refresh"].partition("url=")[2]).text

"""The real game and host, started and stopped from the home page."""

import http.client
import os
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest

from beetle_kiosk.drive.host import hall_wifi
from beetle_kiosk.home.programs import Program
from beetle_kiosk.storage import running
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.storage.wishes import Hosting
from tests.drive import hosting
from tests.home.owning import owned
from tests.home.visiting import Visitor, until


@pytest.fixture(autouse=True)
def _on_loopback(tmp_path, monkeypatch):
    monkeypatch.setenv("BEETLE_HOST_BIND", "127.0.0.1:0")
    (tmp_path / "beetle.toml").write_text('bind = "127.0.0.1:0"')


@contextmanager
def command(folder):
    """`beetle home`, with a browser that only notes its arguments."""
    (folder / "browser.py").write_text("import sys; print('opened', sys.argv[1], flush=True)")
    words = ["home", "--bind=127.0.0.1:0", "--state-dir=state", "--config=beetle.toml"]
    with subprocess.Popen(
        [sys.executable, "-m", "beetle_kiosk", *words],
        cwd=folder,
        env={**os.environ, "BROWSER": f"'{sys.executable}' -S browser.py %s"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            said = ""
            while "opened" not in said:
                said += (line := process.stdout.readline())
                assert line, said
            link = re.search(r"http://\S+", said)[0]
            assert link[-24:] not in said.partition("opened")[2]
            yield process, Visitor(urlsplit(link).port, link)
        finally:
            process.kill()


def test_a_game_outlives_a_killed_home_page_and_the_next_one_quits_it(tmp_path):
    state = tmp_path / "state"
    with command(tmp_path) as (_, visitor):
        for _ in range(2):
            visitor.do("/lesson", on="tablet")
        typed = visitor.see("/lesson", "Scan this").find(r"Or type <b.*?>(.*?)<")[0]
        assert "not for pupils" in visitor.get("/lesson").text
        assert visitor.get("/open/play/screen").headers["Location"] == f"http://{typed}"
    game = psutil.Process(running.status(state, "play").pid)
    try:
        assert typed.split("/")[1] not in " ".join(game.cmdline())
        with command(tmp_path) as (process, again):
            assert again.cookie == visitor.cookie
            with command(tmp_path) as (second, same):
                assert (same.link, second.wait()) == (again.link, 0)
            assert "The lesson</b> is ready for a tablet" in again.get("/").text
            again.do("/quit")
            assert process.wait() == 0
        assert not running.is_running(state, "play") and not running.status(state, "play")
    finally:
        if running.is_running(state, "play"):
            game.kill()


def test_a_drive_says_what_to_try_until_a_phone_gets_through_and_says_if_it_dies(visitor):
    visitor.do("/drive")
    board = visitor.get("/open/host/board").headers["Location"]
    port = urlsplit(board).port
    assert hosting.Visitor(port, board).get("/board").status == 200
    page = visitor.get("/drive").text
    assert f"127.0.0.1:{port}/t<" in page and "No phone has got through" in page
    assert "/enter/" not in page
    if sys.platform != "darwin":  # Its loopback has one address.
        phone = http.client.HTTPConnection("127.0.0.1", port, source_address=("127.0.0.2", 0))
        with closing(phone):
            phone.request("GET", "/t")
            assert "firewall" not in visitor.see("/drive", "Wi-Fi is working").text
    psutil.Process(running.status(visitor.home.state, "host").pid).kill()
    visitor.see("/", "stopped unexpectedly")
    visitor.do("/stop/host")
    assert "not running" not in visitor.get("/").text
    with claim(visitor.home.state, "host"):  # As the next does, seconds before it listens.
        assert f":{port}" not in visitor.get("/drive").text
        assert visitor.get("/open/host/board").status != 303


def test_a_game_that_cannot_start_is_explained(visitor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        visitor.home.config.write_text(f'bind = "127.0.0.1:{taken.getsockname()[1]}"')
        visitor.do("/play", on="tablet")
        visitor.see("/play", "Another program is in its way")
    visitor.home.config.write_text("volume = 11")
    visitor.do("/play", on="tablet")
    assert "line 1" in visitor.see("/", "not running").text


def test_an_older_beetle_that_cannot_be_asked_to_stop_is_left_alone(visitor, monkeypatch):
    for name in ("STOP_SECONDS", "KILL_SECONDS"):
        monkeypatch.setattr(f"beetle_kiosk.home.children.{name}", 0.05)
    with claim(visitor.home.state, "play"):
        assert "The game</b> is running" in visitor.get("/exhibit").text
        assert "where it was started" in visitor.refused("/exhibit", on="here")
    assert until(lambda: "running-play" not in visitor.get("/").text)


def test_a_pi_hosts_on_its_own_wifi_or_the_halls_and_shows_no_password_unasked(
    tmp_path, monkeypatch
):
    with owned(tmp_path, monkeypatch) as phone:
        wishes, state = phone.kiosk.wishes, phone.home.state
        phone.pi.start_unit = phone.pi.stop_unit = (units := []).append
        assert "phones at 17 tables" in phone.get("/drive").text
        assert "no network" in phone.refused("/drive", wifi="hall")
        phone.do("/drive", wifi="own")
        assert wishes.hosting() == Hosting(own_wifi=True, is_table=False)
        phone.do("/stop/host")
        assert not wishes.hosting() and units == ["beetle-host.service"] * 2
        phone.pi.join("Village Hall", "ladybird-77")
        assert 'value="hall" checked' in phone.get("/drive").text
        phone.do("/drive", wifi="hall", table="on")
        assert wishes.hosting() == Hosting(own_wifi=False, is_table=True)
        assert hall_wifi.read(state / "drive").shown is None
        assert "8 to 63" in phone.refused("/drive/wifi", name="Village Hall", password="lady")
        phone.do("/drive/wifi", name="Village Hall", password="ladybird-77")
        assert hall_wifi.read(state / "drive").shown.password == "ladybird-77"


def test_a_new_tab_shows_progress_while_its_program_starts(visitor, monkeypatch):
    programs = visitor.home.programs
    starting = {**programs.look(), "host": Program(stage="starting")}
    monkeypatch.setattr(programs, "look", lambda: starting)
    waiting = visitor.request("GET", f"{visitor.root}/open/host/board", Accept="text/html")
    assert "<progress" in waiting.text
    assert waiting.headers["Refresh"].endswith("/open/host/board?wait=1")

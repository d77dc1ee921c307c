"""Install from a wheel and from a git URL, and run the game, the host and the home page."""

import os
import re
import subprocess
import sys
import tempfile
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PROJECT = Path(__file__).parents[2]
NEEDED = r'(?:src|href)="([^"]+\.(?:js|css|png|svg|webp)[^"]*)"'


def installed(ways):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        wheel = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", PROJECT]
        subprocess.run(wheel, cwd=folder, check=True)
        for source in [*folder.glob("*.whl"), f"git+{PROJECT.as_uri()}"][:ways]:
            with tempfile.TemporaryDirectory() as home:
                try_out(source, Path(home))
            print(f"{source}: the game, the browser screen, the host and the home page all ran")


def try_out(source, home):
    subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
    subprocess.run(
        [home / "venv/bin/pip", "install", "--quiet", "--no-compile", source], check=True
    )
    beetle, state = home / "venv/bin/beetle", ("--state-dir", home / "state")

    def run(*words, typed=""):
        done = subprocess.run(
            [beetle, *words], cwd=home, input=typed, text=True, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Player 2" in run("play", "--screen", "terminal", "--players", "2", *state, typed="\n")
    assert run("play", "--screen", "terminal", "--mode", "exhibit", *state, typed="\n")
    run("replay", "--rolls", "1,2", "--out", "frames")
    run("sheets", "--out", "sheets.pdf")
    unopened = {"cwd": home, "env": {**os.environ, "BROWSER": "true"}}
    for command in (("play", "--screen", "browser"), ("host",), ("home",)):
        words = [beetle, *command, "--bind", "127.0.0.1:0", *state]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **unopened) as server:
            try:
                links = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in server.stdout)
                fetch_whole(next(filter(None, links))[0])
            finally:
                server.terminate()


def fetch_whole(link):
    """The page, with its scripts, styles and pictures."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    with browser.open(link) as page:
        wanted = re.findall(NEEDED, page.read().decode())
        assert wanted
        for each in wanted:
            assert browser.open(urljoin(page.url, each)).read()

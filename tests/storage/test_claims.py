"""One program to a folder, and a folder that is away or cannot be written to."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from beetle_hardware.inputs import Chosen
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.runtime import browser
from beetle_kiosk.storage.folders import claim
from tests import running
from tests.journey import Journey
from tests.storage.disks import full_disk

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows removes no locked file")


@pytest.fixture(autouse=True)
def _no_patience(monkeypatch):
    monkeypatch.setattr("beetle_kiosk.storage.folders.CLAIM_SECONDS", 0)


def a_second_passes(loop):
    loop._periodic_at = 0
    loop.handle(loop.adapters.inbox.clock(), None)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the claim returns within a second")
def test_a_second_kiosk_is_refused_the_moment_that_the_folder_is_removed(tmp_path):
    with claim(tmp_path / "state", "play"):
        shutil.rmtree(tmp_path / "state")
        with pytest.raises(BeetleError, match="already running"):
            claim(tmp_path / "state/../state", "play").__enter__()
        with claim(tmp_path / "state", "host"), claim(tmp_path / "other", "play"):
            pass
    with claim(tmp_path / "state", "play"):
        pass


def test_a_kiosk_locks_its_folder_again_once_that_is_removed(tmp_path):
    def remove_it(loop):
        shutil.rmtree(tmp_path)
        a_second_passes(loop)
        lock = sqlite3.connect(tmp_path / "play.lock", timeout=0)
        with closing(lock), pytest.raises(sqlite3.OperationalError, match="locked"):
            lock.execute("BEGIN EXCLUSIVE")

    running.run(tmp_path, remove_it, "browser", bind="127.0.0.1:0")


def test_a_kiosk_that_is_beaten_to_its_folder_stops_saving_and_takes_nothing(tmp_path):
    first = Journey(tmp_path, players=2).roll(1, 2)
    shutil.rmtree(tmp_path)
    second = Journey(tmp_path, players=3)
    for _ in range(5):
        first.roll(6), second.roll(5)
    assert second.stored() == [second.match] and len(second.match.rolls) == 5
    assert ("start Beetle again" in first.notice, second.notice) == (True, "")


def test_a_kiosk_waits_for_a_folder_that_it_cannot_reach_and_then_resumes(tmp_path):
    before = Journey(tmp_path / "away/state", players=2).roll(6, 5)
    before.store.close()
    (tmp_path / "disk").touch()
    seen = []

    def look(loop):
        a_second_passes(loop)
        seen.append(" ".join(loop.kiosk.scene().words()))
        if len(seen) == 1:
            for action in ("big", "new", "menu", "choose 1", "back"):
                loop.handle(loop.adapters.inbox.clock(), Chosen(action))
            assert not (loop.quit or loop.kiosk.lamps() or loop.kiosk.overlay)
            (tmp_path / "disk").unlink()
            (tmp_path / "away").rename(tmp_path / "disk")
            a_second_passes(loop)
        else:
            assert (loop.kiosk.state.match, loop.kiosk.notice()) == (before.match, "")
        return loop.quit

    running.run(tmp_path / "disk/state", look, "browser", bind="127.0.0.1:0")
    assert len(seen) == 2 and f"{tmp_path / 'disk/state'} cannot be reached" in seen[0]


def test_the_browser_screen_starts_where_it_cannot_save_a_key_and_saves_it_later(
    tmp_path, monkeypatch
):
    links = []
    monkeypatch.setattr(browser.Browser, "_announce", lambda self: links.append(self._server.key))
    with full_disk() as make_room:

        def wait(loop):
            assert loop.adapters.store.fault and not (tmp_path / "browser.key").exists()
            make_room()
            a_second_passes(loop)

        running.run(tmp_path, wait, "browser", bind="127.0.0.1:0")
    running.run(tmp_path, lambda _: None, "browser", bind="127.0.0.1:0")
    assert links[0] == links[1]

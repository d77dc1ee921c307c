"""A drive's own art and recording reach a kiosk."""

import os
import threading
import wave
from contextlib import ExitStack
from pathlib import Path

import pytest

from beetle_kiosk.drive.link import own_files
from beetle_kiosk.drive.link.own_files import FetchedFiles
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.media.art import artwork
from beetle_kiosk.protocol.messages import Assignment
from tests.drive.hall import CLASSIC
from tests.drive.hosting import ForkedHost, Visitor, names
from tests.drive.link.network import Network

RULES = """name = "Blob"
art = "blob.svg"
recording = "blob.wav"
[parts.body]
faces = [1]
"""
ART = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">
<circle id="body" cx="50" cy="50" r="30" fill="red"/></svg>"""


def test_a_kiosk_fetches_both_with_the_key_and_plays_with_them(tmp_path):
    (tmp_path / "blob.toml").write_text(RULES)
    (tmp_path / "blob.svg").write_text(ART)
    with wave.open(str(tmp_path / "blob.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(range(200)) * 20)
    with ExitStack() as opened:
        options = "--rules", str(tmp_path / "blob.toml")
        hall = Network(tmp_path, "built-in", opened, *options, host=ForkedHost)
        hall.phone.seat(names(4))
        hall.phone.press("start")
        kiosk = hall.add(1)
        hall.until(lambda: (now := kiosk.table.round) and now.rules.art and now.rules.recording)
        rules, name = kiosk.table.round.rules, own_files.digest(ART.encode())
        assert Path(rules.art) == tmp_path / "kiosk-0" / "drive-files" / f"{name}.svg"
        assert list(artwork(rules, 0).pieces) == ["body"]
        with wave.open(rules.recording) as sound:
            assert sound.readframes(100) == bytes(range(200))
        assert Visitor(hall.host.port).get(f"/own/{name}").status == 403


@pytest.mark.parametrize("kind", ["art", "recording"])
def test_a_file_that_fails_its_check_is_not_kept_or_used(tmp_path, kind, caplog):
    files = FetchedFiles(tmp_path, "key", pytest.fail)
    files._download = lambda name, host: b"<svg"
    place = Assignment(CLASSIC, 1.0, **{kind: own_files.digest(b"<svg")})
    before = set(threading.enumerate())
    files.filled_in(place, ("127.0.0.1", 1))
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert files.filled_in(place, ("127.0.0.1", 1)).rules == CLASSIC
    assert (list(tmp_path.iterdir()), f"own {kind} is not used" in caplog.text) == ([], True)


def test_a_new_file_is_kept_by_a_kiosk_whose_clock_has_gone_back(tmp_path):
    for number in range(own_files.MOST_COPIES):
        (earlier := tmp_path / f"{number}.svg").touch()
        os.utime(earlier, (4e9 + number,) * 2)
    (tmp_path / "blob.toml").write_text(RULES.replace('recording = "blob.wav"', ""))
    (art := tmp_path / "blob.svg").write_text(ART)
    rules = load_rules(str(tmp_path / "blob.toml"))
    art.unlink()
    FetchedFiles(tmp_path, "key", pytest.fail)._save("art", "new", ART.encode(), rules)
    assert {path.stem for path in tmp_path.glob("*.svg")} == {"1", "2", "3", "new"}

"""Build a kiosk, over HTTP. The drives are folders, and pip is a stand-in."""

import ctypes
import errno
import html
import logging
import os
import re
import shutil
import sys
import threading
from types import SimpleNamespace

import pytest

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.home import cards
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.wishes import Wishes
from beetle_kiosk.tools.card import drives, partition, preparing
from tests.tools.card.cards import contents, fake_pip, flash, profile

KEY, PASSWORD = "0a1b2c3d4e5f60718293a4b5", "tea and biscuits"
WIFI = {"wifi": "Café <b>", "password": PASSWORD, "country": "GB"}
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="A folder is not a drive letter.")


@pytest.fixture(autouse=True)
def pip(monkeypatch, tmp_path):
    monkeypatch.setattr(drives, "ROOT", tmp_path)
    return fake_pip(monkeypatch, tmp_path)


@pytest.fixture
def card(tmp_path):
    return flash(tmp_path / "media/zoë/bootfs")


def prepare(visitor, card, **answers):
    visitor.do("/build", card=cards.Card(card).id, **answers)
    return visitor.finished("card")


def settings(card):
    return settings_file.read(card / "beetle.toml")


@pytest.mark.parametrize("place", ["Volumes/bootfs 1", "media/sda1", "run/media/ann/bootfs"])
def test_a_card_is_noticed_wherever_it_is_mounted(visitor, tmp_path, place):
    (tmp_path / "Volumes/Photos").mkdir(parents=True)
    assert "Raspberry Pi Imager" in visitor.get("/build").text
    assert visitor.get("/build/present").text == ""
    card = flash(tmp_path / place)
    assert visitor.get("/build/present").text == cards.Card(card).id
    page = visitor.get("/build").text
    assert "Found a new card" in page and 'value="fullscreen" checked' in page
    assert set(re.findall(r'name="screen" value="(\w+)"', page)) == set(preparing.SCREENS)


def test_windows_is_told_to_show_no_box_before_any_local_drive_is_tried(monkeypatch):
    calls, kinds = [], {"C:\\": 3, "D:\\": 5, "E:\\": 2, "Z:\\": 4}
    kernel = SimpleNamespace(
        GetErrorMode=lambda: 2, SetErrorMode=calls.append, GetDriveTypeW=lambda d: kinds.get(d, 1)
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drives, "is_flashed", lambda drive: calls.append(str(drive)))
    drives.flashed_cards()
    assert calls == [3, "C:\\", "E:\\"]


def test_of_two_cards_she_says_which_and_an_unfit_one_says_why(visitor, card, tmp_path):
    (old := flash(tmp_path / "Volumes/boot")).joinpath("kernel7.img").touch()
    assert "Which is it?" in (page := visitor.get("/build").text) and "<form" not in page
    assert "This card has a 32-bit" in visitor.get(f"/build?card={cards.Card(old).id}").text
    assert "This card has a 32-bit" in visitor.refused("/build", card=cards.Card(old).id)
    assert "Prepare the card" in visitor.get(f"/build?card={cards.Card(card).id}").text


def test_only_a_card_that_was_found_is_written(visitor, card, tmp_path):
    before = contents(elsewhere := flash(tmp_path / "documents/copy"))
    for name in (str(elsewhere), cards.Card(elsewhere).id, ""):
        assert "no longer in this computer" in visitor.refused("/build", card=name)
    assert contents(elsewhere) == before


@pytest.mark.parametrize("mode", ["table", "exhibit", "classroom"])
def test_a_card_becomes_what_was_chosen(visitor, card, mode):
    assert not prepare(visitor, card, purpose=mode, screen="fullscreen", country="").fault
    assert (settings(card)["mode"], settings(card)["screen"]) == (mode, "fullscreen")
    assert partition.HOOK[0] in (card / "cmdline.txt").read_text()
    page = visitor.get("/build").text
    assert "Eject" in page and "needs the internet, this once" in page


def test_a_table_gets_this_computers_key_and_no_secret_is_shown_or_kept(
    visitor, card, pip, tmp_path, caplog
):
    caplog.set_level(logging.DEBUG)
    prepare(visitor, card, purpose="drive", screen="epd4in2_V2", hidden="yes", **WIFI)
    manager = DriveManager(visitor.home.state / "drive", load_rules("classic"))
    assert settings(card)["drive_key"] == (key := manager.keys.key("kiosk"))
    manager.close()
    assert profile(card)["wifi"]["hidden"] == "true"
    assert (card / "beetle-install/wifi/country").read_text() == "GB\n"
    pages = visitor.get("/build").text
    visitor.do("/build/another")
    pages += visitor.get("/build").text
    assert not any(PASSWORD.encode() in data for data in contents(tmp_path).values() if data)
    shutil.rmtree(card)
    flash(card)
    following = visitor.get("/build").text
    assert 'value="drive" checked' in following and 'value="Café &lt;b&gt;"' in following
    seen = pages + following + caplog.text + repr(pip.commands)
    assert "biscuits" not in seen and key not in seen and "Café <b>" not in seen


def test_the_last_page_stays_through_an_eject_and_goes_for_the_next_card(visitor, card, tmp_path):
    prepare(visitor, card)
    card.rename(in_the_pi := tmp_path / "pi")
    assert "The card is ready" in visitor.get("/build").text
    os.utime(in_the_pi / "cmdline.txt", (0, 0))
    in_the_pi.rename(card)
    assert "Faults and reports" in visitor.get("/build").text


def test_a_new_tablet_kiosks_link_is_shown(visitor, card):
    prepare(visitor, card, screen="browser", other_country="jp")
    page, own = visitor.get("/build").text, Wishes(card / "beetle-install/state").stored_hotspot()
    assert f".local:8012/{settings(card)['link_key']}/" in page and own.password in page
    assert (card / "beetle-install/wifi/country").read_text() == "JP\n"


def test_a_slip_is_named_and_changes_nothing(visitor, card):
    before = contents(card)
    for slip, cause in [
        ({"password": "biscuit"}, "8 to 63"),
        ({"password": ""}, "It has no password"),
        ({"open": "yes"}, "It has no password"),
        ({"wifi": ""}, "name too"),
        ({"country": ""}, "Choose the country"),
        ({"other_country": "4"}, "two-letter"),
        ({"screen": "window"}, "The screen"),
        ({"purpose": "toaster"}, "The kiosk"),
    ]:
        said = visitor.refused("/build", card=cards.Card(card).id, **WIFI | slip)
        assert cause in said and "biscuit" not in said and "--" not in said
    assert contents(card) == before


def test_the_need_for_the_internet_is_said_beforehand_and_on_failure(visitor, card, pip):
    pip.online, before = False, contents(card)
    assert "needs the internet for the first card" in visitor.get("/build").text
    prepare(visitor, card)
    assert "internet connection" in visitor.get("/build").text and contents(card) == before
    pip.online = True
    assert not prepare(visitor, card).fault
    visitor.do("/build/another")
    assert "for the first card" not in visitor.get("/build").text


def test_progress_survives_a_reload_and_a_second_tap(visitor, card, pip):
    pip.meanwhile = (downloaded := threading.Event()).wait
    try:
        visitor.do("/build", card=cards.Card(card).id, purpose="exhibit")
        assert "already" in visitor.refused("/build", card=cards.Card(card).id, purpose="table")
        visitor.do("/build/another")
        assert "Eject" not in visitor.see("/build", "Downloading").text
    finally:
        downloaded.set()
    assert "An exhibit" in visitor.see("/build", "Eject").text
    assert settings(card)["mode"] == "exhibit"


@pytest.mark.parametrize("writes", [0, 2, 9])
def test_a_card_that_is_pulled_out_says_so_and_nothing_takes_its_place(
    visitor, card, monkeypatch, writes
):
    write, left = partition.write_whole, iter(range(writes))

    def write_and_pull(path, data):
        write(path, data)
        if next(left, None) is None:
            shutil.rmtree(card)

    monkeypatch.setattr(partition, "write_whole", write_and_pull)
    prepare(visitor, card)
    assert "The card was taken out too soon" in visitor.get("/build").text and not card.exists()


def test_a_card_that_fails_or_is_swapped_is_not_called_ready(visitor, card, pip, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    pip.meanwhile = lambda: (card / "cmdline.txt").write_text("root=PARTUUID=another")
    assert "not the card that was there" in prepare(visitor, card).fault
    assert not (card / partition.FOLDER).exists()
    monkeypatch.setattr(partition.os, "fsync", fail)
    assert "could not be written (Input/output error)" in prepare(visitor, card).fault


def test_an_upgrade_keeps_the_settings_and_a_change_only_what_was_not_asked(visitor, card):
    typed = f'# Ours\nplayers = ["Zoë"]\ndrive_key = "{KEY}"\ntable = 3\nscreen = "epd4in2_V2"\n'
    (card / "beetle.toml").write_bytes(typed.encode())
    page = visitor.get("/build").text
    assert "Upgrade the card" in page and KEY not in page
    assert re.findall(r'type="radio" name="\w+" value="(\w*)" checked', page) == ["", ""]
    assert not prepare(visitor, card, purpose="", screen="", country="IE").fault
    assert (card / "beetle.toml").read_bytes() == typed.encode()
    prepare(visitor, card, purpose="table")
    assert settings(card) == {"players": ("Zoë",), "screen": "epd4in2_V2", "mode": "table"}


def test_a_cards_faults_and_reports_are_only_ever_text(visitor, card):
    script = "<script>alert(1)</script>"
    (card / "beetle.toml").write_text(f'mode = "{script}"')
    (saved := card / partition.EXPORTS).mkdir()
    (saved / "last-fault.txt").write_bytes(f"BUSY {script} {KEY} ".encode() + b"\xff")
    (saved / "install-log.txt").write_text("early\n" + "step\n" * 30_000 + "the end")
    (saved / "visits.csv").write_text(f"Day,Visits\n{script},12\n" + "x,1\n" * 500, "utf-8-sig")
    (saved / "browser-link.html").write_text(script)
    (saved / 'a&b "<i>.pdf').write_bytes(b"%PDF")
    (saved / "link.txt").symlink_to(card / "cmdline.txt")
    page = visitor.get("/build").text
    assert "BUSY &lt;script&gt;" in page and "have a mistake" in page and "link.txt" not in page
    links = map(html.unescape, re.findall(r'href="([^"]+\?name=[^"]+)"', page))
    answers = {link.rpartition("/")[2]: visitor.get(link) for link in links}
    assert len(answers) == 9 and {each.status for each in answers.values()} == {200}
    looks = "".join(each.text for name, each in answers.items() if name.startswith("look"))
    assert script not in page + looks and KEY not in page + looks
    assert "the end" in looks and "early" not in looks
    assert "<td>12</td>" in looks and "only the start" in looks
    link = answers["download?name=browser-link.html"]
    assert link.text == script and link.headers["Content-Disposition"].startswith("attachment")
    for name in ("../cmdline.txt", "link.txt", ""):
        assert visitor.get(f"/build/{cards.Card(card).id}/download?name={name}").status == 404


def test_after_a_hosts_card_the_next_is_a_table_with_nothing_to_type(visitor, card):
    assert "country" in visitor.refused("/build", card=cards.Card(card).id, purpose="host")
    prepare(visitor, card, purpose="host", screen="epd4in2_V2", country="GB")
    assert "A drive’s host" in visitor.get("/build").text
    own = Wishes(card / "beetle-install/state").hotspot()
    shutil.rmtree(card)
    flash(card)
    following = visitor.get("/build").text
    assert 'value="drive" checked' in following and own.name in following
    prepare(visitor, card, purpose="drive")
    assert settings(card)["drive_host"] == "10.42.0.1"
    assert f'It will join <bdi translate="no">{own.name}' in visitor.get("/build").text

"""A card's Wi-Fi, a tablet's link, and a set of kiosks."""

import configparser
import random

import click
import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.wishes import Hosting
from beetle_kiosk.tools.card.wifi import WifiNetwork
from tests.tools.card.cards import (
    KEY,
    PASSWORD,
    contents,
    flash,
    installed,
    profile,
)


def test_the_password_is_asked_for_unseen_and_never_reaches_the_card(card, prepare, monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(click.termui, "hidden_prompt_func", lambda _: PASSWORD)
    assert PASSWORD not in prepare("--wifi", "Hall")
    assert not any(PASSWORD.encode() in data for data in contents(card).values() if data)
    assert len(profile(card)["wifi-security"]["psk"]) == 64
    assert (card / "beetle-install/wifi/country").read_text() == "IE\n"


def test_the_key_is_wpas_and_a_new_password_replaces_it(card, prepare, monkeypatch):
    monkeypatch.setenv("BEETLE_WIFI_PASSWORD", "password")
    prepare("--wifi", "IEEE", "--country", "uk")
    prepare("--table", "2")
    assert profile(card)["wifi-security"]["psk"].startswith("f42c6fc52df0ebef")  # As in 802.11i.
    assert (card / "beetle-install/wifi/country").read_text() == "GB\n"
    prepare("--wifi", "IEEE", "--wifi-password", "")
    assert profile(card).sections() == ["connection", "wifi", "ipv4", "ipv6"]


def test_a_network_may_be_hidden_or_take_only_wpa3(card, prepare):
    said = prepare(
        "--wifi", "Hall", "--wifi-password", " a\\b c;#=é ", "--wifi-hidden", "--wifi-wpa3"
    )
    assert profile(card)["wifi"]["hidden"] == "true" and "the password itself" in said
    assert dict(profile(card)["wifi-security"]) == {"key-mgmt": "sae", "psk": r"\sa\\b\sc;#=é\s"}
    assert "user name" in prepare("--wifi", "Hall", "--wifi-password", PASSWORD)
    assert (profile(card)["wifi"]["hidden"], len(profile(card)["wifi-security"]["psk"])) == (
        "false",
        64,
    )


@pytest.mark.parametrize(
    ("name", "text", "host"),
    [
        ("user-data", "#cloud-config\n#hostname: example\n", "raspberrypi"),
        ("user-data", "#cloud-config\nhostname: class-3\n", "class-3"),
        ("firstrun.sh", "  imager_custom set_hostname 'hall'\n", "hall"),
        ("custom.toml", '[system]\r\n# hostname = "example"\r\nhostname = "pi-2"\r\n', "pi-2"),
    ],
)
def test_a_new_browser_kiosks_link_is_known_at_once(card, prepare, name, text, host):
    (card / name).write_text(text)
    said = prepare("--screen", "browser")
    link = f"http://{host}.local:8012/{settings_file.read(card / 'beetle.toml')['link_key']}/"
    assert link in said and link in prepare("--screen", "browser")


def test_a_browser_kiosk_in_use_keeps_its_link(card, prepare):
    (card / "beetle-exports").mkdir()
    assert "beetle-exports/browser-link.html" in prepare("--screen", "browser")
    assert "link_key" not in settings_file.read(card / "beetle.toml")


def test_wifi_needs_a_country(card, prepare):
    (card / "cmdline.txt").write_text("root=/dev/mmcblk0p2")
    assert "--country" in prepare("--wifi", "Hall", "--wifi-password", PASSWORD, fails=True)


def test_any_name_reaches_networkmanager_as_it_was_typed():
    dice = random.Random(1)
    for _ in range(50):
        name = "".join(dice.choices(" \n\\;#=[]$'\"é’7a", k=dice.randint(1, 10)))
        (parsed := configparser.ConfigParser()).read_string(WifiNetwork(name, "").profile())
        assert bytes(map(int, parsed["wifi"]["ssid"].split(";")[:-1])).decode() == name


def test_tables_get_the_hosts_own_wifi_and_key_with_nothing_typed(card, prepare, tmp_path):
    laptop = f"--state-dir={tmp_path / 'laptop'}"
    said = prepare("--host", laptop)
    host = installed(card, tmp_path / "host")
    own, key = host.hotspot(), kiosk_key(tmp_path / "host")
    assert host.hosting() == Hosting(own_wifi=True, is_table=True)
    assert own.name in said and own.password not in said and "table 1" in said
    for number, words in enumerate((["--drive"], ["--table", "3"])):
        table = flash(tmp_path / f"card{number}")
        assert run(["card", str(table), laptop, *words]) == 0
        chosen, wifi = settings_file.read(table / "beetle.toml"), profile(table)
        assert (chosen["drive_key"], chosen["drive_host"]) == (key, "10.42.0.1")
        assert wifi["wifi-security"]["psk"] == WifiNetwork(own.name, own.password).hashed().password
        assert wifi["connection"]["autoconnect-priority"] == "10"
        assert (table / "beetle-install/wifi/country").read_text() == "IE\n"
        wishes = installed(table, tmp_path / f"table{number}")
        assert (wishes.hosting(), wishes.hosts_wifi()) == (None, own.name)
        assert wishes.hotspot().password != own.password
    assert "needs the internet" in prepare("--drive", "--screen", "hdmi", laptop)
    assert installed(card, tmp_path / "host").hosting() is None
    assert host.hotspot() != own
    prepare("--host", laptop)  # A replacement, which the tables' cards must still find.
    assert installed(card, tmp_path / "spare").hotspot() == own
    assert "drive_key" not in settings_file.read(card / "beetle.toml")
    prepare()
    assert installed(card, tmp_path / "spare").hosting()
    assert "keep one" in prepare("--host", "--drive-key", KEY, fails=True)


def test_a_set_can_use_a_router_whose_password_is_not_kept(card, prepare, tmp_path):
    laptop = f"--state-dir={tmp_path / 'laptop'}"
    prepare("--host", "--wifi=Hall", f"--wifi-password={PASSWORD}", "--country=GB", laptop)
    table = flash(tmp_path / "table")
    assert run(["card", str(table), laptop, "--drive"]) == 0
    assert profile(table)["wifi-security"] == profile(card)["wifi-security"]
    assert "drive_host" not in settings_file.read(table / "beetle.toml")
    assert not any(PASSWORD.encode() in data for data in contents(tmp_path).values() if data)
    assert installed(card, tmp_path / "host").hosting() == Hosting(own_wifi=False)
    (tmp_path / "laptop/drive/host-card.json").write_text("{")
    assert "is damaged" in prepare("--drive", laptop, fails=True)


def test_a_tablet_with_no_network_has_the_pis_own_wifi(card, prepare, tmp_path):
    said = prepare("--screen", "browser")
    (card / "beetle-exports").mkdir()
    prepare("--mode", "exhibit")  # Before the Pi has taken it.
    own = installed(card, tmp_path / "pi").stored_hotspot()
    assert own.name in said and own.password in said and "--wifi" not in said
    assert "password" not in prepare() and installed(card, tmp_path / "pi").hotspot() == own
    said = prepare("--screen", "browser")  # For an owner who has lost it.
    assert own.password != installed(card, tmp_path / "pi").hotspot().password in said
    assert "password" not in prepare("--screen", "browser", "--drive-key", KEY)


def test_a_host_that_has_installed_is_still_known_for_one(card, prepare, tmp_path):
    laptop = f"--state-dir={tmp_path / 'laptop'}"
    prepare("--host", laptop)
    own = installed(card, tmp_path / "host").hotspot()
    (card / "beetle-exports").mkdir()
    (card / "beetle-exports/hosting.txt").write_text("As the game writes it.")
    assert "the host, and table 2" in prepare("--table", "2", "--screen", "browser", laptop)
    assert (host := installed(card, tmp_path / "host")).hosting() and host.hotspot() == own
    assert "the host" not in prepare("--mode", "exhibit")

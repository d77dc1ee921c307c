"""`beetle card`, with a stand-in for pip. The trial boots what it really writes."""

import configparser
import hashlib
import os
import random
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from beetle_hardware.epaper import emulator, panel
from beetle_hardware.fakes import FakeClock
from beetle_kiosk.cli import run
from beetle_kiosk.engine.effects import Choose
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.wishes import Hosting, Wishes
from beetle_kiosk.tools.card import on_pi, packing, partition, wheels
from beetle_kiosk.tools.card.wifi import WifiNetwork
from tests.journey import Journey
from tests.tools.card.cards import STOCK, contents, fake_pip, flash, profile

KEY, PASSWORD = "0a1b2c3d4e5f60718293a4b5", "tea and biscuits"


@pytest.fixture
def pip(monkeypatch, tmp_path):
    return fake_pip(monkeypatch, tmp_path)


@pytest.fixture
def card(tmp_path):
    return flash(tmp_path / "bootfs")


@pytest.fixture
def prepare(card, pip, capsys):
    def prepare(*words, fails=False):
        before = contents(card)
        status = run(["card", str(card), *words])
        said = "".join(capsys.readouterr())
        assert bool(status) == fails, said
        assert not fails or contents(card) == before
        return said

    return prepare


def test_a_flashed_card_gets_the_hook_and_keeps_what_imager_wrote(card, prepare):
    prepare()
    prepare()
    assert (card / "cmdline.txt").read_text() == f"{STOCK} {' '.join(partition.HOOK)}\n"
    assert os.access(card / partition.HOOK[0].partition("/boot/firmware/")[2], os.X_OK)
    assert (card / "config.txt").read_text().endswith("otg_mode=1\n[all]\ndtparam=spi=on\n")
    assert all((card / name).read_text() == name for name in ("firstrun.sh", "user-data"))
    assert settings_file.read(card / "beetle.toml")["screen"] == "epd7in5_V2"


@pytest.mark.parametrize("python", wheels.SYSTEMS)
def test_each_python_has_a_list_of_its_own_wheels(card, prepare, python):
    prepare()
    listed = (card / "beetle-install/wheels" / f"{python}.txt").read_text().splitlines()
    names = ("beetle", "pure", python)
    assert listed == [f"{hashlib.sha256(n.encode()).hexdigest()}  {n}.whl" for n in names]


def installable(card):
    """The text of Beetle's wheel, if every file that a Pi will ask for is whole."""
    folder, found = card / partition.FOLDER, set()
    assert partition.HOOK[0] in (card / "cmdline.txt").read_text()
    assert all((folder / name).stat().st_size for name in ("hook.sh", "systemd/install.sh"))
    assert all("[ipv6]" in each.read_text() for each in folder.glob("wifi/*.nmconnection"))
    for python in wheels.SYSTEMS:
        for line in (folder / f"wheels/{python}.txt").read_text().splitlines():
            checksum, name = line.split()
            data = (folder / "wheels" / name).read_bytes()
            assert hashlib.sha256(data).hexdigest() == checksum
            found |= {data} if "beetle" in name else set()
    return found


def test_a_prepared_card_survives_a_second_run_that_is_cut_short(card, prepare, pip, monkeypatch):
    prepare()
    (card / "beetle-install/wheels/dropped.whl").touch()
    shutil.copytree(card, first := card.with_name("first"))
    pip.build, words = " 2", ["card", str(card), "--wifi", "Hall", "--wifi-password", PASSWORD]

    def fsync(_):
        if not next(flushes):
            raise KeyboardInterrupt

    monkeypatch.setattr(partition.os, "fsync", fsync)
    for point in count():
        shutil.rmtree(card)
        shutil.copytree(first, card)
        flushes = count(-point)
        status, found = run(words), installable(card)
        if not status:
            break
    assert point > 5 and found == {b"beetle 2"}
    assert len(list(card.rglob("*.whl"))) == 4


@pytest.mark.parametrize(
    ("lines", "on"),
    [
        ("dtparam=spi=on", True),
        ("dtparam=spi=off|dtparam=i2c_arm=on,spi=on # Ours", True),
        ("dtparam=spi=on|dtparam=spi=off", False),
        ("dtparam=spi=on|dtparam=audio=on,spi=off", False),
        ("[pi5]|dtparam=spi=on|[all]", False),
        ("dtparam=spi=on|[pi02]|dtparam=spi=off|[pi5]|dtparam=spi=on", False),
        ("[pi5]|dtparam=spi=off|[all]|dtparam=spi|[pi4]|dtparam=spi=on", True),
    ],
)
def test_spi_is_turned_on_unless_it_is_on_for_every_pi(card, prepare, lines, on):
    (card / "config.txt").write_bytes(before := lines.replace("|", "\r\n").encode())
    prepare()
    on_pi.spi(card / "config.txt")
    assert (card / "config.txt").read_bytes() == before + b"\n[all]\ndtparam=spi=on\n" * (not on)


def test_a_pi_gets_its_own_pins_whatever_the_laptop(prepare, pip):
    prepare()
    pins = [Requirement(line) for line in pip.pins if not line.startswith("#")]
    assert len({each.name for each in pins}) == len(pins) and not any(e.marker for e in pins)
    assert "numpy==2.4.6" in pip.pins


def test_only_the_first_card_needs_the_internet(prepare, pip):
    pip.online = False
    assert "internet connection. pip said: ERROR: No route" in prepare(fails=True)
    pip.online = True
    assert "Downloading" in prepare()
    pip.online = False
    assert "Downloading" not in prepare()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_used_card_keeps_its_settings_and_files(card, prepare, encoding):
    typed = 'players = ["Zoë"]\r\n Drive-Key="old"\r\nscreen = "epd4in2_V2"'.encode(encoding)
    (card / "beetle.toml").write_bytes(typed)
    prepare()
    assert (card / "beetle.toml").read_bytes() == typed
    said = prepare("--screen", "HDMI", "--drive-key", KEY, "--table", "4")
    wanted = {"players": ("Zoë",), "screen": "fullscreen", "drive_key": KEY, "table": 4}
    assert settings_file.read(card / "beetle.toml") == wanted
    assert "table 4" in said and "needs the internet" in said and KEY not in said


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cmdline.txt", None, "not a Raspberry Pi's boot partition"),
        ("config.txt", None, "not a Raspberry Pi's boot partition"),
        ("cmdline.txt", "my notes", "not a Raspberry Pi's boot partition"),
        ("kernel7.img", "", "32-bit"),
        ("config.txt", "#hdmi_safe=1", "older than Bookworm"),
        ("cmdline.txt", f"overlayroot=tmpfs:recurse=0 {STOCK}", "read-only"),
        ("cmdline.txt", f"{STOCK} systemd.run=/boot/mine.sh", "/boot/mine.sh"),
    ],
)
def test_a_folder_that_would_not_install_is_refused(card, prepare, name, text, cause):
    (card / name).unlink() if text is None else (card / name).write_text(text)
    assert cause in prepare(fails=True)


def test_a_card_that_is_not_there_is_named(card, prepare):
    shutil.rmtree(card)
    assert "there is no" in prepare(fails=True)


def test_what_would_fail_on_the_pi_is_said_at_the_laptop(card, prepare):
    assert "--screen hdmi" in prepare()
    assert "without --drive-key" in prepare("--table", "3")
    assert "needs the host's network" in prepare("--drive-key", f" {KEY.upper()}")
    assert settings_file.read(card / "beetle.toml")["drive_key"] == KEY
    prepare("--wifi", "Hall", "--wifi-password", PASSWORD)
    assert "needs" not in prepare("--screen", "hdmi")
    (card / "beetle.toml").write_text('screen = "fullscreen"\nrouns = 3')
    assert "beetle.toml, line 2" in prepare()


def test_a_card_starts_in_the_mode_that_is_asked_for(card, prepare):
    assert "Mode: exhibit" in prepare("--mode", "Exhibit")
    assert "without --mode table" in prepare("--drive-key", KEY)
    assert settings_file.read(card / "beetle.toml")["mode"] == "exhibit"


def test_a_card_with_a_link_out_of_it_is_refused(card, prepare, tmp_path):
    if os.name == "nt":
        pytest.skip("Windows lets only an administrator make a link.")
    (card / partition.FOLDER).symlink_to(tmp_path)
    assert "links to other places" in prepare(fails=True)


def test_the_pis_wheel_is_whole_and_an_installed_copy_packs_the_same_with_no_clone(tmp_path):
    wheel, site = packing.own_wheel(tmp_path), tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    (installed,) = metadata.distributions(path=[str(site)])
    assert installed.entry_points["beetle"].value == "beetle_kiosk.cli:main"
    listed = {str(each) for each in installed.files}
    assert listed == set(archive.namelist()) and not any("__pycache__" in n for n in listed)
    assert {"beetle_assets/rules/classic.toml", "beetle_hardware/__init__.py"} < listed
    assert (site / "beetle_kiosk/tools/card/kit/systemd/install.sh").is_file()
    again = "import sys; sys.path.insert(0, '.'); from beetle_kiosk.tools.card.packing import *; "
    again += "own_wheel(Path())"
    subprocess.run([sys.executable, "-S", "-c", again], cwd=site, check=True)
    assert (site / wheel.name).read_bytes() == wheel.read_bytes()


def test_a_full_card_is_refused(prepare, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_000_000))
    assert "has 2 MB free" in prepare(fails=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--screen", "window"], "--screen cannot be"),
        (["--mode", "museum"], "exhibit"),
        (["--table", "0"], "table"),
        (["--drive-key", "KEY"], "Set up a kiosk"),
        (["--drive-key", KEY[1:]], "24 digits"),
        (["--country", "England"], "two-letter"),
        (["--sceen", "hdmi"], "--screen"),
        (["--wifi", "Hall"], "BEETLE_WIFI_PASSWORD"),
        (["--wifi-password", "biscuits"], "goes with --wifi"),
        (["--wifi-hidden"], "--wifi-hidden goes with --wifi"),
        (["--wifi", "Hall", "--wifi-wpa3", "--wifi-password", ""], "needs the network's password"),
        (["--wifi", "Hall", "--wifi-password", "biscuit"], "8 to 63"),
        (["--wifi", "Hall", "--wifi-password", "tea", "--biscuits"], "quotes"),
        (["--wifi", "Hall", "--wifi-password", *PASSWORD.split()], "quotes"),
        (["--wifi", "Hall", "--password=biscuits"], "--wifi-password"),
        (["--wifi", "Hall", "biscuits"], "quotes"),
    ],
)
def test_a_slip_is_named_and_the_password_is_not(prepare, words, cause):
    said = prepare(*words, fails=True)
    assert cause in said and "biscuit" not in said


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


def test_a_clone_made_on_windows_gives_scripts_that_run(card, prepare, systemd, monkeypatch):
    clone = card.with_name("clone")
    (clone / "systemd").mkdir(parents=True)
    for file in (*systemd.glob("*.*"), *systemd.parent.glob("*.t[ox]*")):
        crlf = file.read_bytes().replace(b"\n", b"\r\n")
        (clone / file.relative_to(systemd.parent)).write_bytes(crlf)
    monkeypatch.setattr(packing, "KIT", clone)
    prepare()
    assert not any(b"\r" in data for data in contents(card).values() if data)


def needed(requirements, environment):
    """The names of all that pip would fetch, since it judges markers by the laptop."""
    found, waiting = set(), [(line, "") for line in requirements]
    while waiting:
        line, extra = waiting.pop()
        each = Requirement(line)
        if each.marker and not each.marker.evaluate({**environment, "extra": extra}):
            continue
        name = canonicalize_name(each.name)
        for wanted in {(name, extra) for extra in ("", *each.extras)} - found:
            found.add(wanted)
            installed = next(iter(metadata.distributions(name=name)), None)
            waiting += [(line, wanted[1]) for line in (installed and installed.requires) or ()]
    return {name for name, _ in found}


def test_a_laptop_of_another_kind_fetches_all_that_the_oldest_pi_needs(systemd):
    project = tomllib.loads((systemd.parent / "pyproject.toml").read_text())["project"]

    def on(platform, system, machine, python):
        names = ("sys_platform", "platform_system", "platform_machine", "python_version")
        markers = dict(zip(names, (platform, system, machine, python), strict=True))
        return needed(project["dependencies"], {**markers, "python_full_version": f"{python}.2"})

    pi = on("linux", "Linux", "aarch64", "3.11")
    assert "yarl" in pi and pi <= on("win32", "Windows", "AMD64", "3.14")


@pytest.mark.parametrize("name", on_pi.SIGNS)
def test_a_sign_reaches_the_glass_in_spite_of_a_bad_setting(tmp_path, monkeypatch, name):
    glass = []
    emulated = emulator.emulated_panel("epd4in2_V2", glass.append, clock=FakeClock())
    monkeypatch.setattr(panel, "WavesharePanel", lambda model, pins: emulated)
    (tmp_path / "beetle.toml").write_text('screen = "epd4in2_V2"\nrounds = many')
    on_pi.sign(tmp_path / "beetle.toml", name)
    assert 0.02 < glass[-1].histogram()[0] / (400 * 300) < 0.4


def installed(card, state):
    """What the Pi's installer does with the card's state."""
    for file in filter(Path.is_file, (folder := card / "beetle-install/state").rglob("*")):
        (place := state / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(data) if (data := file.read_bytes()) else place.unlink(missing_ok=True)
    shutil.rmtree(card / "beetle-install")
    return Wishes(state)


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


def test_a_mode_that_is_written_again_beats_the_one_chosen_at_the_kiosk(card, prepare, tmp_path):
    def start():
        if (card / "beetle-install").exists():
            installed(card, tmp_path / "pi")
        return Journey(tmp_path / "pi", config=card / "beetle.toml", state_dir=str(tmp_path / "pi"))

    prepare("--mode", "exhibit")
    (kiosk := start()).store.keep([Choose({"mode": "classroom", "volume": 3})])
    kiosk.store.close()
    for words, mode in (([], "classroom"), (["--mode", "exhibit"], "exhibit")):
        prepare(*words)
        prepare("--screen", "epd4in2_V2")
        settings = (kiosk := start()).loop.kiosk.plan.settings
        assert (settings.mode, settings.volume) == (mode, 3)
        kiosk.store.close()

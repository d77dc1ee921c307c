"""`beetle card`, with a stand-in for pip. The trial boots what it really writes."""

import os
import shutil
from types import SimpleNamespace

import pytest

from beetle_hardware.epaper import emulator, panel
from beetle_kiosk.engine.effects import Choose
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.tools.card import on_pi, partition
from tests.fakes import FakeClock
from tests.journey import Journey
from tests.tools.card.cards import KEY, PASSWORD, STOCK, installed


def test_a_flashed_card_gets_the_hook_and_keeps_what_imager_wrote(card, prepare):
    prepare()
    prepare()
    assert (card / "cmdline.txt").read_text() == f"{STOCK} {' '.join(partition.HOOK)}\n"
    assert os.access(card / partition.HOOK[0].partition("/boot/firmware/")[2], os.X_OK)
    assert (card / "config.txt").read_text().endswith("otg_mode=1\n[all]\ndtparam=spi=on\n")
    assert all((card / name).read_text() == name for name in ("firstrun.sh", "user-data"))
    assert settings_file.read(card / "beetle.toml")["screen"] == "epd7in5_V2"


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


@pytest.mark.parametrize("name", on_pi.SIGNS)
def test_a_sign_reaches_the_glass_in_spite_of_a_bad_setting(tmp_path, monkeypatch, name):
    glass = []
    emulated = emulator.emulated_panel("epd4in2_V2", glass.append, clock=FakeClock())
    monkeypatch.setattr(panel, "WavesharePanel", lambda model, pins: emulated)
    (tmp_path / "beetle.toml").write_text('screen = "epd4in2_V2"\nrounds = many')
    on_pi.sign(tmp_path / "beetle.toml", name)
    assert 0.02 < glass[-1].histogram()[0] / (400 * 300) < 0.4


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

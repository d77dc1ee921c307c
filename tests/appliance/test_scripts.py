"""The scripts that root runs on a Pi, with a folder for its / and stand-ins for its programs."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from beetle_hardware.pi import card as pi_card
from beetle_hardware.pi.real import RealPi
from beetle_kiosk.engine.effects import DeleteExports
from beetle_kiosk.engine.events import Notice
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.tools import exports
from beetle_kiosk.tools.card.partition import HOOK
from beetle_kiosk.tools.settings_editor import Editor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they need GNU's tools")

STORED = "etc/NetworkManager/system-connections"
NO_WPA3 = " brcmfmac.feature_disable=0x2282000"
NETWORKS = """network:
  wifis:
    wlan0:
      access-points:
        "Hall":
          password: "tea 'n' biscuits"
        # password: "an example"
        "Home":
          password: 0a1b2c3d4e5f
"""


@pytest.fixture
def script(machine, systemd):
    for name in ("sync", "sleep", "chvt", "date"):
        machine.program(name)
    machine.program("setpriv", 'shift 5; exec "$@"')
    machine.program("df", "echo 400000000")

    def script(name, *words):
        text = (systemd / name).read_text().replace("EUID", "0")
        paths = r"(?<!\$root)/(boot|etc|var|usr|run|sys)/|/dev/tty"
        moved = re.sub(paths, rf"{machine.root}\g<0>", text)
        subprocess.run(["bash", machine.write(name, moved), *words], check=True)

    return script


@pytest.fixture
def card(machine, monkeypatch):
    card = machine.write("boot/firmware/beetle-exports/counters.csv", "presses,3").parent
    monkeypatch.setattr(exports, "supervised", lambda: True)
    monkeypatch.setattr(exports, "CARD", card)
    monkeypatch.setattr(exports, "CARD_PATIENCE", 0)
    return card


def erase(state):
    exporter = exports.Exporter(state, (said := []).append)
    exporter(DeleteExports(("beetle-*.pdf",)))
    exporter.wait()
    return [each.text for each in said if isinstance(each, Notice)][-1]


def test_an_erased_pdf_goes_from_the_card_and_nothing_else_does(machine, script, card):
    state = machine.write("var/lib/beetle/exports/beetle-poster.pdf", "Zebedee").parents[1]
    (card / "beetle-of-last-year.pdf").write_text("Yolanda")
    script("to-card.sh", "copy")
    assert (card / "beetle-poster.pdf").read_text() == "Zebedee"
    (undeleted := machine.root / "free space").hardlink_to(card / "beetle-poster.pdf")
    assert "still on the card" in erase(state)

    asked = (state / "exports/beetle-poster.pdf").stat().st_ino
    exports.Exporter(state, print)  # After a power cut, a new file wakes the script again.
    assert (state / "exports/beetle-poster.pdf").stat().st_ino != asked
    script("to-card.sh", "copy")
    assert [each.name for each in card.iterdir()] == ["counters.csv"]
    assert not any(undeleted.read_bytes())
    assert erase(state) == ""
    exports.Exporter(state, print)
    assert not any((state / "exports").iterdir())


@pytest.fixture
def boot(machine, script, monkeypatch):
    """The boot partition. Root's script runs while the page waits for it."""
    boot = machine.write("boot/firmware/beetle.toml", "version = 1\n").parent
    (machine.root / "run/beetle-setup/for-card").mkdir(parents=True)
    machine.program("iw")
    monkeypatch.setattr(pi_card, "CARD", boot)
    monkeypatch.setattr(pi_card, "SHARED", machine.root / "run/beetle-setup")
    waiting = SimpleNamespace(monotonic=int, sleep=lambda _: script("to-card.sh", "settings"))
    monkeypatch.setattr(pi_card, "time", waiting)
    return boot


def test_the_pages_settings_reach_the_card_as_a_new_file(machine, boot, monkeypatch):
    (old := machine.root / "old").hardlink_to(boot / "beetle.toml")
    config = machine.write("boot/firmware/config.txt", "[cm4]\notg_mode=1\n")
    editor = Editor(machine.root / "state", boot / "beetle.toml")
    editor.save({"clock_chip": True})
    editor.save({"rounds": 5})
    assert (editor.sources().settings().rounds, old.read_text()) == (5, "version = 1\n")
    assert config.read_text().count("\n[all]\ndtoverlay=i2c-rtc,ds3231\n") == 1
    editor.save({"clock_chip": False})
    assert config.read_text() == "[cm4]\notg_mode=1\n"

    monkeypatch.setattr(pi_card, "PATIENCE", 0)
    with pytest.raises(BeetleError, match="could not be saved"):
        editor.save({"rounds": 7})


def test_nothing_but_a_country_reaches_the_kernels_command_line(machine, boot):
    line = machine.write("boot/firmware/cmdline.txt", "root=a cfg80211.ieee80211_regdom=US ro\r\n")
    RealPi().set_country("GB")
    for name, text in (("country", b"IE init=/bin/sh"), ("cmdline.txt", b"init=/bin/sh")):
        pi_card.hand_over(name, text)
    assert line.read_bytes() == b"root=a ro cfg80211.ieee80211_regdom=GB\n"
    assert sorted(each.name for each in boot.iterdir()) == ["beetle.toml", "cmdline.txt"]


def keyfile(name, key):
    return f"[connection]\nid=netplan-{name}\nuuid=1\ntype=wifi\n[wifi]\nssid={name}\npsk={key}\n"


@pytest.fixture
def hook(machine, script):
    machine.write("boot/firmware/beetle-install/prepared", "0")
    machine.write("boot/firmware/beetle-install/systemd/install.sh", "exit 1")
    machine.write("etc/cloud/cloud.cfg.d/README")
    for name in ("nmcli", "netplan", "ssh-keygen"):
        machine.program(name)

    def hook(*words):
        script("hook.sh", *words)
        return (machine.root / "boot/firmware/beetle-exports/install-log.txt").read_text()

    return hook


@pytest.mark.parametrize("source", ["netplan's files", "network-config", None])
def test_imagers_wifi_is_wiped_only_once_keyfiles_have_all_of_it(machine, hook, source):
    config = machine.write("boot/firmware/network-config", NETWORKS)
    (undeleted := machine.root / "free space").hardlink_to(config)
    machine.write("etc/netplan/90-NM-1.yaml", NETWORKS)
    machine.write(f"{STORED}/home.nmconnection", "psk=0a1b2c3d4e5f")
    made, hall = "run/NetworkManager/system-connections", keyfile("Hall", "tea 'n' biscuits")
    machine.write(f"{made}/netplan-eth0.nmconnection", "type=ethernet")
    if source == "netplan's files":
        machine.write(f"{made}/netplan-wlan0-Hall.nmconnection", hall)
    elif source:
        machine.write(f"made/{made}/netplan-wlan0-Hall.nmconnection", hall)
        machine.program("netplan", f'cp -r "{machine.root}/made/run" "$3"')
    hook("install")
    log = hook("install")
    assert config.exists() == (b"biscuits" in undeleted.read_bytes()) == (not source)
    assert ("is wiped" if source else "stays in network-config") in log and "biscuits" not in log
    spares = list((machine.root / STORED).glob("imager-*"))
    assert [each.stat().st_mode & 0o777 for each in spares] == [0o600] * bool(source)
    assert all("netplan" not in (text := e.read_text()) and "uuid" not in text for e in spares)


@pytest.mark.parametrize(
    ("kernel", "security", "before", "after"),
    [
        ("6.18.50+rpt-rpi-v8", "wpa-psk", "", NO_WPA3),
        ("6.18.50+rpt-rpi-v8", "wpa-psk", NO_WPA3, NO_WPA3),
        ("6.18.50+rpt-rpi-v8", "sae", NO_WPA3, ""),
        ("6.12.47+rpt-rpi-v8", "wpa-psk", NO_WPA3, ""),
        ("6.18.50+rpt-rpi-v8", "wpa-psk", *[" brcmfmac.feature_disable=0x2000"] * 2),
    ],
)
def test_wpa3_is_hidden_only_where_that_is_known_to_help(
    machine, hook, kernel, security, before, after
):
    machine.program("uname", f"echo {kernel}")
    machine.write("boot/firmware/beetle-install/wifi/a.nmconnection", f"key-mgmt={security}")
    line = machine.write("boot/firmware/cmdline.txt", f"root=/dev/a{before} {' '.join(HOOK)}\n")
    hook()
    assert line.read_text() == f"root=/dev/a{after}\n"


@pytest.fixture
def installer(machine, script, systemd):
    """Calls the installer's functions, as from a card, with no package installed."""
    machine.program("dpkg")
    machine.program("dpkg-query")
    machine.write("card/wheels/any")
    functions = (systemd / "install.sh").read_text().partition('\nread_options "$@"')[0]

    def installer(commands):
        text = f'{functions}\nscratch="{machine.root}" release="{machine.root}"\n{commands}'
        command = ["bash", machine.write("card/systemd/install.sh", text)]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=30)

    return installer


@pytest.mark.parametrize("locked", ["update", "install"])
def test_the_installer_waits_for_apts_locks(machine, installer, locked):
    busy = f'[ $1 = {locked} ] && [ $(grep -c "apt-get $1" "{machine.root}/calls") -lt 4 ]'
    machine.program("apt-get", f"if {busy}; then echo 'E: Could not get lock' >&2; exit 100; fi")
    assert installer("fetch libdrm2").stderr.count("Waiting for another program") == 1
    assert machine.calls()[-1] == "apt-get clean"


def test_while_the_installer_waits_for_the_internet_it_says_why_once(machine, installer):
    tries = f'$(grep -c "apt-get update" "{machine.root}/calls")'
    machine.program("apt-get", f"[ {tries} -gt 5 ]")
    machine.program("python", f"if [ {tries} -lt 4 ]; then echo The Wi-Fi mixes; fi")
    said = installer("fetch_or_stop libdrm2").stdout
    assert said.count("The Wi-Fi mixes") == said.count("internet cannot be reached") == 1


def test_a_card_for_a_drive_adds_and_removes_the_kiosks_files(machine, installer):
    hosting, kept = machine.write("state/home/hosting", "{}"), machine.write("state/scores", "7")
    machine.write("card/state/home/hosting")
    machine.write("card/state/drive/kiosk.key", "secret")
    machine.program("setpriv", 'shift 5; exec "$@"')
    installer(f'STATE="{kept.parent}"; take_state')
    key = kept.parent / "drive/kiosk.key"
    assert (key.read_text(), key.stat().st_mode & 0o777) == ("secret", 0o600)
    assert kept.exists() and not hosting.exists()


def test_with_sudo_a_photo_joins_the_kiosks_own_collection(machine, script):
    machine.program("install")
    machine.program("setpriv", f'echo "$STATE_DIRECTORY" >>"{machine.root}/calls"')
    script("beetle.sh", "scan", "photo.jpg")
    assert machine.calls()[-1] == f"{machine.root}/var/lib/beetle"

"""The scripts that root runs on a Pi, with a folder for its / and stand-ins for its programs."""

import re
import subprocess
import sys

import pytest

from beetle_kiosk.engine.effects import DeleteExports
from beetle_kiosk.runtime import exports

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they need GNU's tools")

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
        moved = re.sub(r"/(boot|etc|var|usr|run|sys)/|/dev/tty", rf"{machine.root}\g<0>", text)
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
    return said[-1].text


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


@pytest.mark.parametrize("stored", ["psk=0a1b2c3d4e5f", ""])
def test_imagers_wifi_is_wiped_once_the_system_has_all_of_it(machine, script, stored):
    config = machine.write("boot/firmware/network-config", NETWORKS)
    (undeleted := machine.root / "free space").hardlink_to(config)
    machine.write("boot/firmware/beetle-install/prepared", "0")
    machine.write("boot/firmware/beetle-install/systemd/install.sh", "exit 1")
    machine.write("etc/cloud/cloud.cfg.d/README")
    machine.write("etc/netplan/90-hall.yaml", "password: tea 'n' biscuits")
    machine.write("etc/NetworkManager/system-connections/home.nmconnection", stored)
    script("hook.sh", "install")
    log = (config.parent / "beetle-exports/install-log.txt").read_text()
    assert config.exists() == (b"biscuits" in undeleted.read_bytes()) == (not stored)
    assert ("is wiped" if stored else "stays in network-config") in log and "biscuits" not in log


def test_with_sudo_a_photo_joins_the_kiosks_own_collection(machine, script):
    machine.program("install")
    machine.program("setpriv", f'echo "$STATE_DIRECTORY" >>"{machine.root}/calls"')
    script("beetle.sh", "scan", "photo.jpg")
    assert machine.calls()[-1] == f"{machine.root}/var/lib/beetle"

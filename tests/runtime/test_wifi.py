"""Why a kiosk is on no network, with a stand-in for nmcli."""

import pytest

from beetle_kiosk.runtime import wifi
from beetle_kiosk.tools.card import on_pi
from tests.running import run, until


@pytest.fixture
def hall(machine):
    def hall(offers="WPA2", ours="wpa-psk", radio="disconnected", cable="unavailable", ssid="A: b"):
        answers = {
            "TYPE,STATE": f"loopback:connected (externally)\nethernet:{cable}\nwifi:{radio}",
            "TYPE,UUID": "802-3-ethernet:1" + "\n802-11-wireless:2" * (ours is not None),
            "802-11-wireless.ssid": "A: b",
            "802-11-wireless-security.key-mgmt": ours or "",
            "SECURITY,SSID": f"WPA2 802.1X:School\n:\n{offers}:{ssid}",
        }
        for fields, answer in answers.items():
            machine.write(f"nmcli/{fields}", f"{answer}\n")
        machine.program("nmcli", f'cat "{machine.root}/nmcli/$4"')

    return hall


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({}, "“A: b” will not let the kiosk in. Its password may be wrong"),
        ({"offers": "WPA2 WPA3"}, "mixes WPA2 and WPA3"),
        ({"offers": "WPA3"}, "allow WPA2, or choose it again in Set up from a phone"),
        ({"offers": "WPA3", "ours": "sae"}, "a Zero lacks"),
        ({"ours": "sae"}, "has no WPA3"),
        ({"offers": "WPA2 802.1X"}, "asks for a user name"),
        ({"offers": ""}, "has no WPA password"),
        ({"ours": ""}, "needs its password"),
        ({"ssid": "A: B"}, "No Wi-Fi called “A: b” is in range"),
        ({"radio": "unavailable"}, "its country"),
        ({"radio": "connecting (getting IP configuration)"}, "no address"),
        ({"ours": None}, "choose a Wi-Fi"),
    ],
)
def test_the_installer_is_told_the_likely_cause(hall, state, cause, capsys):
    hall(**state)
    on_pi.network_trouble()
    assert cause in (said := capsys.readouterr().out) and "--" not in said


def test_nothing_is_said_on_a_network_or_without_networkmanager(hall, machine):
    hall(cable="connected")
    assert wifi.trouble() == ""
    machine.program("nmcli", "exit 8")
    assert wifi.trouble() == ""


def test_a_kiosk_that_needs_a_network_shows_and_notes_the_cause(hall, tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    for name in ("wifi.WHEN_WELL", "wifi.WHEN_WRONG", "loop.PERIOD"):
        monkeypatch.setattr(f"beetle_kiosk.runtime.{name}", 0.05)
    note = tmp_path / "exports/last-fault.txt"
    hall(offers="WPA2 WPA3")

    def drive(loop):
        until(loop, lambda: "mixes WPA2" in loop.kiosk.notice() and note.exists())
        hall(radio="connected")
        until(loop, lambda: not loop.kiosk.notice())

    run(tmp_path, drive, "browser", bind="127.0.0.1:0", buttons="keyboard")
    assert "mixes WPA2 and WPA3" in note.read_text("utf-8")

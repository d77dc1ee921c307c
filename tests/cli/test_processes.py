"""`beetle play` as a real process: in a terminal, in a window, and under a service manager."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from beetle_kiosk.runtime.service import stop_signals
from beetle_kiosk.storage import archive
from tests import needs
from tests.sound_card import wait_until
from tests.xvfb import virtual_display


@contextmanager
def playing(folder, *words, **environment):
    clean = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    with subprocess.Popen(
        [sys.executable, "-m", "beetle_kiosk", "--state-dir", folder, *words],
        env=clean | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def rolls(folder):
    with archive.reading(folder) as database:
        return [len(each.match.rolls) for each in archive.entries(database, "ORDER BY id")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_a_whole_match_is_played_in_the_terminal(tmp_path, beetle):
    with playing(tmp_path, "--players", "Siân,Zoë", "--rounds", "1") as process:
        out, err = process.communicate("\n" * 1500, timeout=60)
    assert (process.returncode, "no display" in err) == (0, True)
    assert "\nBeetle!\n" in out
    assert "wins the match" in out
    stored = json.loads(beetle("history", "--state-dir", tmp_path, "--json"))["rolls"]
    assert out.count(" gets ") + out.count(" rolls ") == len(stored)


def test_the_menu_works_in_the_terminal(tmp_path):
    typed = ["menu", "down", "right", "down", "down", "", "Ann, Ben", "back", "", "", "quit", ""]
    with playing(tmp_path, "--screen", "terminal") as process:
        out, _ = process.communicate("\n".join(typed) + "\n", timeout=60)
    assert "Rules British Beetle" in out
    assert out.endswith("Ben, press the button\n")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--screen", "epd7in5_V2", "--buttons", "keyboard"], "spidev"),
        (["--screen", "terminal", "--buttons", "gpio"], "lgpio"),
        (["--screen", "fullscreen"], "no display"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_missing_hardware_is_named_and_never_faked(tmp_path, words, named):
    with playing(tmp_path, *words) as process:
        out, err = process.communicate("\n", timeout=60)
    assert (process.returncode, out, err.count("\n")) == (1, "", 1)
    assert named in err


@needs.unix
def test_under_nohup_a_terminal_that_closes_stops_nothing():
    stops, before = [], signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with stop_signals(lambda: stops.append("stopped")):
        signal.raise_signal(signal.SIGHUP)
        signal.raise_signal(signal.SIGTERM)
    signal.signal(signal.SIGHUP, before)
    assert stops == ["stopped"]


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
@needs.unix
@pytest.mark.sweep(first=1)
def test_the_service_reports_feeds_the_watchdog_and_stops_cleanly(tmp_path, stop):
    (tmp_path / "bad.toml").write_text("ronuds = 5")
    words = ["--screen", "terminal", "--players", "2", "--config", tmp_path / "bad.toml"]
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager,
    ):
        manager.bind(f"{short}/notify")
        manager.settimeout(30)
        with playing(tmp_path, *words, NOTIFY_SOCKET=f"{short}/notify") as process:
            assert [manager.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
            process.stdin.write("\n\n")
            process.stdin.flush()
            wait_until(lambda: rolls(tmp_path) == [2])
            process.send_signal(getattr(signal, stop))
            assert process.wait(30) == 0
            assert "! bad.toml, line 1: ronuds is not a known key" in process.stdout.read()


def test_real_keys_and_clicks_in_a_real_window(tmp_path):
    needs.program("Xvfb", "apt install xvfb")
    xdotool = needs.program("xdotool", "apt install xdotool")

    def do(words, then):
        subprocess.run([xdotool, *words.split()], env={"DISPLAY": display}, check=True)
        wait_until(lambda: rolls(tmp_path) == then)

    with (
        virtual_display("1200x1000") as display,
        playing(tmp_path, "--players", "3", "--cooldown", "0", DISPLAY=display) as process,
    ):
        wait_until(lambda: rolls(tmp_path) == [0])
        do("mousemove 600 860 click 1", then=[1])
        do("sleep 0.2 key space", then=[2])
        do("sleep 0.2 keydown Return sleep 0.9 keyup Return", then=[3])
        do("mousemove 60 860 click 1 sleep 0.4 key space", then=[3, 0])
        do("key ctrl+q", then=[3, 0])
        assert process.wait(30) == 0


@pytest.mark.parametrize("mode", ["table", "classroom"])
def test_a_kiosk_imports_no_mode_but_its_own(mode, tmp_path):
    script = f"""
import sys, pathlib, beetle_kiosk.cli.play
from tests.journey import Journey
Journey(pathlib.Path({str(tmp_path)!r}), mode={mode!r}).glass.targets()
print(*(name.split(".")[2] for name in sys.modules if name.endswith(".flow")))
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).split() == [
        mode.encode()
    ]

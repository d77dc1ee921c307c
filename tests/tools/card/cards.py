"""A flashed card, and a stand-in for pip and the internet."""

import configparser
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

from beetle_kiosk.storage.wishes import Wishes
from beetle_kiosk.tools.card import packing, partition, wheels

KEY, PASSWORD = "0a1b2c3d4e5f60718293a4b5", "tea and biscuits"
STOCK = "console=tty1 root=PARTUUID=8a438930-02 rootwait cfg80211.ieee80211_regdom=IE"
IMAGER = "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"  # noqa: E501


def fake_pip(monkeypatch, folder):
    pip = SimpleNamespace(online=True, build="", pins=[], commands=[], meanwhile=lambda: None)

    def download(words, **_):
        pip.commands.append(words)
        pip.meanwhile()
        if not pip.online:
            return subprocess.CompletedProcess(words, 1, "", "WARNING: Retrying\nERROR: No route")
        pip.pins = Path(words[words.index("-c") + 1]).read_text().splitlines()
        place = Path(words[words.index("--dest") + 1])
        place.mkdir(parents=True, exist_ok=True)
        for name in ("pure", place.name):
            (place / f"{name}.whl").write_text(name)
        return subprocess.CompletedProcess(words, 0)

    def small_wheel(place):
        (place / "beetle.whl").write_text(f"beetle{pip.build}")
        return place / "beetle.whl"

    monkeypatch.setattr(wheels, "subprocess", SimpleNamespace(run=download, DEVNULL=None))
    monkeypatch.setattr(packing, "own_wheel", small_wheel)
    monkeypatch.setattr(wheels.platformdirs, "user_cache_path", lambda *_, **__: folder / "cache")
    monkeypatch.setattr(partition.os, "fsync", lambda _: None)
    return pip


def flash(card):
    card.mkdir(parents=True)
    (card / "cmdline.txt").write_text(f"{STOCK} {IMAGER}")
    (card / "config.txt").write_bytes(b"#dtparam=spi=on\n[cm4]\notg_mode=1")
    for name in ("firstrun.sh", "user-data", "network-config", "kernel8.img"):
        (card / name).write_text(name)
    return card


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def profile(card):
    (file,) = card.rglob("*.nmconnection")
    (parsed := configparser.ConfigParser()).read(file, "utf-8")
    return parsed


def installed(card, state):
    """What the Pi's installer does with the card's state."""
    for file in filter(Path.is_file, (folder := card / "beetle-install/state").rglob("*")):
        (place := state / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(data) if (data := file.read_bytes()) else place.unlink(missing_ok=True)
    shutil.rmtree(card / "beetle-install")
    return Wishes(state)

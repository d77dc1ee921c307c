"""The programs that a card carries."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from itertools import count

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from beetle_kiosk.cli import run
from beetle_kiosk.tools.card import packing, partition, wheels
from tests.tools.card.cards import PASSWORD, contents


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

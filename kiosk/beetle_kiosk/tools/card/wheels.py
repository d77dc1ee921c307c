"""Gather the wheels that a Pi needs, on any laptop. They are downloaded once, into a cache."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import platformdirs

from beetle_kiosk.errors import BeetleError

SYSTEMS = {"python3.11": ("3.11.2", 36), "python3.13": ("3.13.5", 41)}
"""Bookworm's and Trixie's Python, and the minor version of each one's C library."""
PANEL_DRIVERS = "waveshare-epaper"

Wheels = Mapping[str, Sequence[Path]]
"""The files for each Python."""


def find_clone() -> Path:
    """The clone that this runs from, or was installed from, or else the one that we are in."""
    origin = metadata.distribution("beetle-kiosk").read_text("direct_url.json") or "{}"
    installed_from = Path(url2pathname(urlparse(json.loads(origin).get("url", "")).path))
    for folder in (Path(__file__).parents[4], installed_from, Path.cwd(), *Path.cwd().parents):
        if (folder / "systemd" / "hook.sh").is_file() and (folder / "pyproject.toml").is_file():
            return folder.resolve()
    raise BeetleError("run beetle card in the folder that you downloaded Beetle to.")


def gather(clone: Path, scratch: Path, report: Callable[[str], None]) -> Wheels:
    """Every wheel that a Pi needs. Beetle's own is built afresh in `scratch`, with no network."""
    cache = _downloads(clone, report)
    tools = ("--no-index", "--find-links", cache / "tools")
    _pip("Beetle could not be packed", "wheel", "--no-deps", *tools, "--wheel-dir", scratch, clone)
    return {
        name: [*scratch.glob("*.whl"), *sorted(cache.glob(f"{name}/*.whl"))] for name in SYSTEMS
    }


def _downloads(clone: Path, report: Callable[[str], None]) -> Path:
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))
    needs = [each for each in project["project"]["dependencies"] if "darwin" not in each]
    tools, pins = project["build-system"]["requires"], _pins(clone)
    asked = repr((needs, tools, pins, SYSTEMS, sys.version_info[:2]))
    shelf = platformdirs.user_cache_path("beetle-kiosk", appauthor=False) / "wheels"
    cache = shelf / hashlib.sha256(asked.encode()).hexdigest()[:8]
    if cache.is_dir():
        return cache
    report("Downloading what the Pi needs. The next card will not need the internet.")
    shelf.mkdir(parents=True, exist_ok=True)
    failure = "the download failed. Check this computer's internet connection"
    with tempfile.TemporaryDirectory(prefix="part-", dir=shelf) as folder:
        draft, pinned = Path(folder, "wheels"), Path(folder, "constraints.txt")
        pinned.write_text(pins, encoding="utf-8")
        _pip(failure, "download", "--dest", draft / "tools", *tools)
        for name, (python, glibc) in SYSTEMS.items():
            download = ("download", "--dest", draft / name, "-c", pinned, *_target(python, glibc))
            _pip(failure, *download, *needs)
            _pip(failure, *download, "--no-deps", PANEL_DRIVERS)  # The system has what it needs.
        for older in shelf.glob("?" * 8):
            if older != cache:
                shutil.rmtree(older, ignore_errors=True)
        if not cache.is_dir():  # Another card may be being written at the same time.
            draft.rename(cache)
    return cache


def _pins(clone: Path) -> str:
    """The Pi's constraints, with no markers, which pip would judge by the laptop."""
    pins: dict[str, str] = {}
    for line in (clone / "constraints.txt").read_text(encoding="utf-8").splitlines():
        pins.setdefault(line.partition("==")[0], line.partition(";")[0])
    return "\n".join(pins.values())


def _target(python: str, glibc: int) -> list[str]:
    """pip's options for a Pi. It takes only the platforms that it is given, and none older."""
    names = [*(f"manylinux_2_{minor}" for minor in range(glibc, 16, -1)), "manylinux2014"]
    platforms = (f"--platform={name}_aarch64" for name in names)
    return ["--only-binary=:all:", "--implementation=cp", f"--python-version={python}", *platforms]


def _pip(failure: str, *words: object) -> None:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-input"]
    command += map(str, words)
    utf_8 = {**os.environ, "PYTHONIOENCODING": "utf-8"}  # Or pip dies as it names Łukasz's folder.
    done = subprocess.run(
        command, env=utf_8, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines() or ["nothing"]
        cause = next((line for line in lines if line.startswith("ERROR")), lines[-1])
        raise BeetleError(f"{failure}. pip said: {cause.strip()}")

"""Gather the wheels that a Pi needs, on any laptop. They are downloaded once, into a cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import platformdirs

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.tools.card import packing

SYSTEMS = {"python3.11": ("3.11.2", 36), "python3.13": ("3.13.5", 41)}
"""Bookworm's and Trixie's Python, and the minor version of each one's C library."""
PANEL_DRIVERS = "waveshare-epaper"

Wheels = Mapping[str, Sequence[Path]]
"""The files for each Python."""
Report = Callable[[str, float | None], None]
"""It is told each step and, if that is known, how much of the step is done."""


def gather(scratch: Path, report: Report) -> Wheels:
    """Every wheel that a Pi needs. Beetle's own is packed afresh in `scratch`."""
    cache = _cache()
    if not cache.is_dir():
        report("Downloading what the Pi needs. The next card will not need the internet.", None)
        _download(cache)
    own = packing.own_wheel(scratch)
    return {name: [own, *sorted(cache.glob(f"{name}/*.whl"))] for name in SYSTEMS}


def are_downloaded() -> bool:
    """Whether a card can be prepared with no internet."""
    return _cache().is_dir()


def _cache() -> Path:
    asked = repr((_needs(), _pins(), SYSTEMS))
    shelf = platformdirs.user_cache_path("beetle-kiosk", appauthor=False) / "wheels"
    return shelf / hashlib.sha256(asked.encode()).hexdigest()[:8]


def _download(cache: Path) -> None:
    shelf = cache.parent
    shelf.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="part-", dir=shelf) as folder:
        draft, pinned = Path(folder, "wheels"), Path(folder, "constraints.txt")
        pinned.write_text(_pins(), encoding="utf-8")
        for name, (python, glibc) in SYSTEMS.items():
            download = ("download", "--dest", draft / name, "-c", pinned, *_target(python, glibc))
            _pip(*download, *_needs())
            _pip(*download, "--no-deps", PANEL_DRIVERS)  # The system has what it needs.
        for older in shelf.glob("?" * 8):
            if older != cache:
                shutil.rmtree(older, ignore_errors=True)
        if not cache.is_dir():  # Another card may be being written at the same time.
            draft.rename(cache)


def _needs() -> list[str]:
    """Beetle's dependencies, less the bounds for Macs, and pip, which only prepares cards."""
    listed = packing.pyproject()["project"]["dependencies"]
    return [each for each in listed if "darwin" not in each and not each.startswith("pip;")]


def _pins() -> str:
    """The Pi's constraints, with no markers, which pip would judge by the laptop."""
    pins: dict[str, str] = {}
    for line in (packing.KIT / "constraints.txt").read_text(encoding="utf-8").splitlines():
        pins.setdefault(line.partition("==")[0], line.partition(";")[0])
    return "\n".join(pins.values())


def _target(python: str, glibc: int) -> list[str]:
    """pip's options for a Pi. It takes only the platforms that it is given, and none older."""
    names = [*(f"manylinux_2_{minor}" for minor in range(glibc, 16, -1)), "manylinux2014"]
    platforms = (f"--platform={name}_aarch64" for name in names)
    return ["--only-binary=:all:", "--implementation=cp", f"--python-version={python}", *platforms]


def _pip(*words: object) -> None:
    # Without UTF-8, pip dies as it names Łukasz's folder.
    command = [sys.executable, "-X", "utf8", "-m", "pip", "--disable-pip-version-check"]
    done = subprocess.run(
        [*command, "--no-input", *map(str, words)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        check=False,
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines() or ["nothing"]
        cause = next((line for line in lines if line.startswith("ERROR")), lines[-1])
        raise BeetleError(
            "what the Pi needs could not be downloaded, so the card is unchanged. Check this "
            f"computer's internet connection. pip said: {cause.strip()}"
        )

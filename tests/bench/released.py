"""The last release, taken from git's history, to be measured beside today's code in one run.

for version in (released(), TODAY):
    subprocess.run([*BEETLE, "sheets"], **version.options())
"""

import compileall
import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

COMMIT = "567c1a2"
PROJECT = Path(__file__).parents[2]
BEETLE = (sys.executable, "-c", "from beetle_kiosk.cli import main; main()")


@dataclass(frozen=True)
class Version:
    """A checkout. In a child process, `tests` is that checkout's own, as the packages are."""

    name: str
    root: Path

    def options(self, **variables):
        """The arguments for `subprocess` that make this Python run this version."""
        folders = [self.root / each for each in ("", "kiosk", "hardware", "assets", "libraries")]
        path = os.pathsep.join(str(each) for each in folders if each.exists())
        return {"cwd": self.root, "env": {**os.environ, "PYTHONPATH": path, **variables}}

    def allocator(self, unit):
        """The variables with which that unit tunes malloc."""
        text = (self.root / "systemd" / f"{unit}.service").read_text()
        return dict(re.findall(r"(MALLOC_\w+)=(\d+)", text))


TODAY = Version("today", PROJECT)


def released():
    """The release, which is unpacked and compiled under build/ the first time."""
    root = PROJECT / "build" / "released" / COMMIT
    if not root.exists():
        root.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as folder:
            _unpack(Path(folder) / COMMIT)
            (Path(folder) / COMMIT).rename(root)
    return Version(COMMIT, root)


def _unpack(root):
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=PROJECT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(root)
    if pins := _not_installed(root / "constraints.txt"):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--target", root / "libraries", *pins], check=True)
    for package in ("kiosk", "hardware", "assets/beetle_assets", "tests"):
        compileall.compile_dir(root / package, quiet=1)


def _not_installed(constraints):
    """The release's pinned libraries that are missing here, or at another version."""
    here = {_normal(f"{each.name}=={each.version}") for each in distributions()}
    lines = constraints.read_text().splitlines()
    pins = [line.split(";")[0] for line in lines if not line.startswith(("#", "uv="))]
    return [pin for pin in pins if _normal(pin) not in here]


def _normal(pin):
    return pin.lower().replace("_", "-").replace(".", "-")

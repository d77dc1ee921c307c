"""Windows' own CPython and its packages, installed from Linux. The Wine trial uses this too."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from windows.programs import PROJECT, run

VERSION = "3.13"
PACKAGES = Path("Lib/site-packages")
_NAME = f"python{VERSION.replace('.', '')}"
# Windows 10 has its own ucrtbase, and ignores this one. Under Wine, NumPy needs it.
_KEPT = f"python.exe python3.dll {_NAME}.dll zlib.dll ucrtbase.dll vcruntime140*.dll msvcp140*.dll"
_LINKED = "ffi-* libbz2 libcrypto-* libexpat liblzma libmpdec-* libssl-* sqlite3"
_UNUSED = """
    DLLs/*test* DLLs/_tkinter.pyd DLLs/xx* DLLs/*.ico
    Lib/ensurepip Lib/idlelib Lib/test Lib/tkinter Lib/turtle* Lib/venv Lib/**/__pycache__
"""
_UNUSED_PACKAGES = """
    .lock bin share **/tests **/*.pyi **/*.lib **/*.exe *.dist-info/direct_url.json
    pygame/docs pygame/examples pygame/freesansbold.ttf
"""


def create(prefix: Path, platform: str | None = "win-64") -> None:
    """Install conda-forge's Python, for Windows or for this machine."""
    options = ["--yes", "--quiet", "--always-copy", "--override-channels", "--channel=conda-forge"]
    options += [f"--platform={platform}"] if platform else []
    env = {**os.environ, "CONDA_OVERRIDE_WIN": "10"}
    with TemporaryDirectory() as scratch:
        plain = Path(scratch, "python")  # micromamba refuses a path with a space.
        run("micromamba", "create", *options, "--prefix", plain, f"python={VERSION}", env=env)
        shutil.move(plain, prefix)


def install(prefix: Path, *wanted: object) -> None:
    """Install packages for Windows, at the versions that Beetle is tested with."""
    options = ["--quiet", "--link-mode=copy", "--constraint=constraints.txt"]
    options += [f"--python={sys.executable}", f"--python-version={VERSION}"]
    options += ["--python-platform=windows", f"--target={prefix / PACKAGES}"]
    run(sys.executable, "-m", "uv", "pip", "install", *options, *wanted, cwd=PROJECT)


def copy_portable(prefix: Path, program: Path, native: Path) -> None:
    """Copy what runs from any folder, and with nothing else installed. It has no packages yet."""
    shutil.copytree(prefix / "DLLs", program / "DLLs")
    shutil.copytree(prefix / "Lib", program / "Lib", ignore=shutil.ignore_patterns(PACKAGES.name))
    for file in _matching(prefix, _KEPT):
        shutil.copy(file, program)
    for name in _LINKED.split():
        (file,) = prefix.glob(f"Library/bin/{name}.dll")
        shutil.copy(file, program / "DLLs")
    _remove(program, _UNUSED)
    # Unpacking takes its time by the file, so the standard library is one.
    _compile(native, program / "Lib", "-b")
    with ZipFile(program / f"{_NAME}.zip", "w", strict_timestamps=False) as library:
        for file in sorted((program / "Lib").rglob("*.pyc")):
            library.write(file, file.relative_to(program / "Lib"))
    shutil.rmtree(program / "Lib")
    # With this file, Python ignores the registry, PYTHONPATH and the user's own packages.
    paths = f"{_NAME}.zip\nDLLs\nLib\\site-packages\n"
    (program / f"{_NAME}._pth").write_text(paths, newline="\r\n")


def finish_packages(program: Path, native: Path) -> None:
    """Trim the packages, and compile them, which Python cannot do on a read-only stick."""
    _remove(program / PACKAGES, _UNUSED_PACKAGES)
    _compile(native, program / PACKAGES)


def _compile(native: Path, folder: Path, *options: str) -> None:
    # A zip rounds files' times, which would make ordinary bytecode stale.
    options += ("-q", "--invalidation-mode=unchecked-hash", "-s", str(folder))
    run(native / "bin/python", "-W", "ignore", "-m", "compileall", *options, folder)


def _matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def _remove(folder: Path, patterns: str) -> None:
    for path in _matching(folder, patterns):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

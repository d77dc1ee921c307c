"""The programs that the build runs."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).parents[1]
MINGW = "x86_64-w64-mingw32"
NEEDED = {
    "micromamba": "Install it, to get Python from conda-forge.",
    f"{MINGW}-gcc": "Run: apt install gcc-mingw-w64-x86-64-win32",
    "apt-get": "Build on Debian, whose packages supply some of the licence notices.",
}


def run(*words: object, **options: Any) -> str:
    """Run a program and return its output. If it fails, so does the build."""
    done = subprocess.run([*map(str, words)], stdout=subprocess.PIPE, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{done.stdout}This failed: {' '.join(done.args)}")
    return str(done.stdout)


def require_all() -> None:
    missing = [
        f"{name} is missing. {how}" for name, how in NEEDED.items() if not shutil.which(name)
    ]
    if missing:
        raise SystemExit("\n".join(missing))

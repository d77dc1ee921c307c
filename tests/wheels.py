"""Check that every supported desktop can install Beetle with no compiler: `make wheels`.

It needs uv and the package index. It resolves for each desktop, and installs nothing.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
DESKTOPS = {  # As uv names them.
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple silicon": "aarch64-apple-darwin",
    "Linux x86-64": "x86_64-manylinux_2_28",
    "Linux aarch64": "aarch64-manylinux_2_28",
}
OLDEST_MACOS = {("macOS Apple silicon", "3.15"): "14.0"}  # For av.
UNSUPPORTED = {("macOS Intel", "3.15")}  # zeroconf makes no more wheels for these.
MOST_ON_A_PI = 66


def resolve(desktop, python, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--python", sys.executable, "--no-python-downloads", "--no-header", "--no-annotate"]
    command += ["--python-platform", DESKTOPS[desktop], "--python-version", python, *options]
    env = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS.get((desktop, python), "13.0")}
    done = subprocess.run(command, cwd=PROJECT, env=env, capture_output=True, encoding="utf-8")
    return set(done.stdout.split()), " ".join(done.stderr.split()) if done.returncode else ""


def check(desktop, python, pinned):
    """What would be installed, and what is wrong with it."""
    pins = ("--constraints", "constraints.txt") if pinned else ()
    wheels, fault = resolve(desktop, python, "--only-binary", ":all:", *pins)
    if fault or pinned:
        return wheels, fault
    # pip takes the newest version even if it has no wheel, so an older wheel is not enough.
    newest, fault = resolve(desktop, python)
    if sources := newest - wheels:
        fault = f"pip would choose {', '.join(sorted(sources))}. Bound it in pyproject.toml."
    return wheels, fault


def main():
    cases = [
        case for case in product(DESKTOPS, PYTHONS, (True, False)) if case[:2] not in UNSUPPORTED
    ]
    failed = False
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda case: check(*case), cases)
        for (desktop, python, pinned), (_, fault) in zip(cases, results, strict=True):
            print(f"{desktop:20} {python} {'pinned' if pinned else 'newest'}  {fault or 'ok'}")
            failed |= bool(fault)
    on_pi, fault = resolve("Linux aarch64", PYTHONS[0], "--extra", "pi", "-c", "constraints.txt")
    print(f"With the pi extra: {fault or len(on_pi)} packages, of at most {MOST_ON_A_PI}")
    return int(failed or bool(fault) or len(on_pi) > MOST_ON_A_PI)


if __name__ == "__main__":
    sys.exit(main())

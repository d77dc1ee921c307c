"""How soon the home page appears after `beetle home`, and how quickly each page answers."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from beetle_kiosk.home.sections import SECTIONS
from tests.drive.browsing import PROJECTOR, chromium
from tests.home.visiting import Visitor

STARTS, VISITS = 5, 20
READING_SECONDS = 3
"""How long the first screen is looked at, before any other page is asked for."""
SHOWN = "Promise.all([...document.images].map((each) => each.decode()))"


def start(folder):
    words = ["home", "--bind=127.0.0.1:0", f"--state-dir={folder}", f"--config={folder / 'b.toml'}"]
    process = subprocess.Popen(
        [sys.executable, "-m", "beetle_kiosk", *words],
        env={**os.environ, "BROWSER": "true"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    return process, next(line.strip() for line in process.stdout if re.match(r"\s*http:", line))


def milliseconds(visitor, path):
    began = time.perf_counter()
    assert visitor.get(path).status == 200, path
    return 1000 * (time.perf_counter() - began)


def main():
    appeared, first, later = [], {}, {}
    with chromium() as screens:
        for _ in range(STARTS):
            page = screens.open("about:blank", PROJECTOR)
            with tempfile.TemporaryDirectory() as folder:
                began = time.perf_counter()
                process, link = start(Path(folder))
                with process:
                    try:
                        page.goto(link)
                        page.evaluate(SHOWN)
                        appeared.append(time.perf_counter() - began)
                        time.sleep(READING_SECONDS)
                        visitor = Visitor(urlsplit(link).port, link)
                        for path in ("/", *(f"/{each.name}" for each in SECTIONS), "/rehearsal"):
                            times = [milliseconds(visitor, path) for _ in range(VISITS)]
                            first.setdefault(path, []).append(times[0])
                            later.setdefault(path, []).extend(times[1:])
                    finally:
                        process.terminate()
            page.context.close()
    median = statistics.median
    print(
        f"From the command to every picture in an open Chromium: {median(appeared):.2f} s", end=""
    )
    print(f" (slowest {max(appeared):.2f} s; the aim is 1 s)")
    print("Medians of a page's first answer and its later ones (the aim is 100 ms):")
    for path, times in first.items():
        print(f"  {path:12} {median(times):6.1f} ms {median(later[path]):6.1f} ms")

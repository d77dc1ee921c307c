"""The home page's lists with 200 beetles, 2,000 days and a drive of 1,000 players."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.home.stocking import stock_drive, stock_games
from tests.home.visiting import served


def _timed(visitor, path, accept="*/*"):
    began, cpu = time.perf_counter(), time.process_time()
    answer = visitor.request("GET", visitor.root + path, Accept=accept)
    assert answer.status == 200, answer.text
    return (time.perf_counter() - began) * 1000, (time.process_time() - cpu) * 1000


def measure(visitor) -> None:
    visitor.get("/")
    print(f"First answer to a browser: {_timed(visitor, '/played', 'text/html')[0]:.0f} ms")
    print(f"Its contents follow after {_timed(visitor, '/played')[0]:.0f} ms more")
    drive = visitor.get("/played/drives").find(r'href="\S+(/played/drives/\d+)"')[0]
    beetle = visitor.get("/played/beetles").find(r'href="\S+(/played/beetles/\w+)"')[0]
    lists = (f"/played{each}" for each in ("", "/beetles", "/visitors", "/lessons", "/drives"))
    for path in (*lists, drive, f"{drive}/everyone", "/print", "/print/all"):
        wall, cpu = map(
            statistics.median, zip(*(_timed(visitor, path) for _ in range(5)), strict=True)
        )
        print(f"{path}: {wall:.0f} ms, {cpu:.0f} of CPU")
    for path in (f"{beetle}/thumbnail", "/played/visitors/visits.png", f"{drive}/0.png"):
        print("{}: {:.0f} ms, {:.0f} of CPU".format(path, *_timed(visitor, path)))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        stock_games(state := Path(name, "state"), 200, 2000)
        stock_drive(state, [f"Player number {n}" for n in range(1000)], 12)
        with served(Path(name)) as visitor:
            measure(visitor)

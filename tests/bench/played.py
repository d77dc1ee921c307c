"""The CPU of the home page's and the organiser's pages and files, on a full folder."""

import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from tests.drive import hosting
from tests.home.stocking import stock_everything
from tests.home.visiting import served

_NAMES = "\n".join(f"Player number {n}" for n in range(1000))
_HOME = """
/ /play /drive /settings /settings/picture /build /backup /backup/download /print /print/all
/print/signs/thumbnail /print/colouring/thumbnail /print/photos /played /played/beetles
{woodcut} {woodcut}/thumbnail {woodcut}/certificate.svg {woodcut}/certificate.pdf
{woodcut}/picture.png {drawn}/thumbnail {drawn}/certificate.svg {drawn}/certificate.pdf
/played/visitors /played/visitors/visits.svg /played/visitors/visits.pdf /played/visitors/visits.png
/played/lessons/3 /played/lessons/3/class.png /played/lessons/3/computer.png /played/drives {drive}
{drive}/everyone {drive}/0.svg {drive}/results.csv {drive}/certificates.pdf
/played/poster/poster.svg"""
_ORGANISER = """
/ /players /players/7 /tables /scores /scores.csv /more /links /kiosks /phones /import
/board /sheets.pdf?kind=card&named=on /sheets.pdf?kind=signs&tables=250
/sheets.pdf?kind=certificate"""


def _show(what, ask, clock=time.process_time):
    """Twice, since the first time may import and read what the second finds ready."""
    times = []
    for _ in range(2):
        began, answer = clock(), ask()
        assert answer.status == 200, (what, answer.text)
        times.append((clock() - began) * 1000)
    print("{:5.0f} ms, then {:5.0f}  {} ({:,} KB)".format(*times, what, len(answer.body) // 1000))


def _home(visitor):
    beetles = visitor.get("/played/beetles").find(r'href="\S+(/played/beetles/\w+)"')
    drive = visitor.get("/played/drives").find(r'href="\S+(/played/drives/\d+)"')[0]
    for path in _HOME.split():
        address = path.format(drawn=beetles[0], woodcut=beetles[-1], drive=drive)
        _show(path, lambda address=address: visitor.get(address))
    for path in ("/print/all/preview", "/print/all/pdf"):
        _show(f"{path}, with 1,000 names", lambda path=path: visitor.post(path, names=_NAMES))
    for bonus in (1, 2):
        began = time.process_time()
        visitor.do("/settings", bonus=bonus)
        print(f"{(time.process_time() - began) * 1000:5.0f} ms to save a setting")
    for path in ("/played/poster/poster.pdf", f"{beetles[1]}/certificate.pdf"):
        _meanwhile(visitor, path)


def _meanwhile(visitor, path):
    began, waits = time.process_time(), []
    (making := threading.Thread(target=visitor.get, args=[path])).start()
    while making.is_alive():
        asked = time.perf_counter()
        visitor.get("/print")
        waits.append((time.perf_counter() - asked) * 1000)
        time.sleep(0.05)
    print(
        f"{path} took {time.process_time() - began:.1f} s of CPU."
        f" Meanwhile another page took up to {max(waits):.0f} ms (target 100)"
    )


def _organiser(host):
    visitor, process = hosting.Visitor(host.port, host.organiser), psutil.Process(host.process.pid)

    def clock():
        return sum(process.cpu_times()[:2])

    for path in _ORGANISER.split():
        _show(path, lambda path=path: visitor.get(path), clock)
    _show("/import, with 1,000 names", lambda: visitor.upload(_NAMES.encode()), clock)


def main() -> None:
    sys.setswitchinterval(0.001)  # As `beetle home` does.
    with tempfile.TemporaryDirectory() as name:
        stock_everything(state := Path(name, "state"))
        with served(Path(name)) as visitor:
            _home(visitor)
        with hosting.Host(state) as host:
            _organiser(host)

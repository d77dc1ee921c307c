"""`beetle sheets` beside the last release, and what printing adds to a host's memory."""

import tempfile
from itertools import product
from pathlib import Path

import psutil

from beetle_kiosk.tools.scanning import scan
from tests.bench.commands import cost
from tests.bench.host import peak_megabytes
from tests.bench.released import TODAY, released
from tests.drive.hosting import Host, Visitor, names
from tests.tools.scanning import photos

NAMES = [f"{name} {letter}" for name, letter in product(names(91), "ABCDEFGHJKL")][:1000]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        _sheets(Path(name))
        _host(Path(name))


def _sheets(folder):
    (players := folder / "players.txt").write_text("\n".join(NAMES), "utf-8")
    cards = "--only", "card", "--rounds", "30", "--players", players
    for title, options, target in (
        ("The usual sheets", (), 1 / 2),
        ("Cards for 1,000 players and 30 rounds", cards, 1 / 2),
        ("Colouring sheets", ("--only", "colouring"), 1 / 3),
    ):
        words = "sheets", "--state-dir", folder / "state", *options
        (old, was), (new, now) = (
            cost([*words, "--out", folder / f"{each.name}.pdf"], each)
            for each in (released(), TODAY)
        )
        print(
            f"{title}: {new:.2f} s of CPU and {now:.0f} MB, against {old:.2f} s and {was:.0f} MB."
            f" That is {new / old:.2f} of the time (target {target:.2f})"
        )
    for each in (released(), TODAY):
        page = photos.rasterised((folder / f"{each.name}.pdf").read_bytes())
        found = scan(photos.jpeg(photos.photographed(page, 1)))
        print(f"A photo of {each.name}'s colouring sheet is read as species {found.recipe.number}")


def _host(folder):
    with Host(folder / "host") as host:
        organiser, process = Visitor(host.port, host.organiser), psutil.Process(host.process.pid)
        organiser.seat(names(48))
        organiser.get("/more")
        before = peak_megabytes(host)
        for query in ("card&named=on", "signs&tables=12", "guide", "certificate", "colouring"):
            assert organiser.get(f"/sheets.pdf?kind={query}").body.startswith(b"%PDF")
            assert not process.children(), "The host prints without starting another process."
            print(f"The host's peak after {query}: {peak_megabytes(host) - before:.1f} MB more")

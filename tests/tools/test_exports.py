"""The screen says "Saved" only when every file is where it says."""

import shutil
import threading
from types import SimpleNamespace

import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.engine.effects import Export
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.screens.view import View
from beetle_kiosk.tools import exports
from tests.storage.disks import full_disk

CHART, ROWS = Export("chart.png", MessageCard("A chart", "")), Export("rows.csv", (("Zoë", 1),))


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "PICTURE_SIZE", (160, 90))

    def save(*files):
        for each in files:
            exporter(each)
            exporter.wait()
        return said[-1].text

    exporter = exports.Exporter(tmp_path, (said := []).append)
    return save


def test_a_chart_is_not_drawn_on_the_thread_that_asked(save, tmp_path, monkeypatch):
    threads, draw = [], View.draw
    monkeypatch.setattr(View, "draw", lambda *a: threads.append(threading.get_ident()) or draw(*a))
    assert save(CHART) == f"Saved in {tmp_path / 'exports'}"
    assert len(threads) == 1 and threads != [threading.get_ident()]


def test_a_chart_that_did_not_fit_is_not_hidden_by_the_file_after_it(save, tmp_path):
    save(CHART)
    before = (tmp_path / "exports/chart.png").read_bytes()
    with full_disk():
        save(CHART)
    assert save(ROWS).startswith("chart.png could not be saved")
    assert (tmp_path / "exports/chart.png").read_bytes() == before
    assert {path.name for path in (tmp_path / "exports").iterdir()} == {"chart.png", "rows.csv"}
    assert save(CHART).startswith("Saved")


@pytest.mark.parametrize(
    ("on_card", "free", "said"),
    [
        ("\ufeffZoë,1\r\n", 10**9, "Saved on the card, in beetle-exports"),
        ("last week's", 10**6, "Not copied to the card, which is nearly full"),
        ("last week's", 10**9, "but not copied to the card"),
    ],
)
def test_the_service_looks_for_its_copy_on_the_card(
    save, tmp_path, monkeypatch, on_card, free, said
):
    (card := tmp_path / "boot/beetle-exports").mkdir(parents=True)
    (card / ROWS.name).write_bytes(on_card.encode())
    monkeypatch.setattr(exports, "supervised", lambda: True)
    monkeypatch.setattr(exports, "CARD", card)
    monkeypatch.setattr(exports, "CARD_PATIENCE", 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert said in save(ROWS)


def test_a_report_that_does_not_fit_spares_the_last_and_a_link_is_followed(tmp_path, monkeypatch):
    monkeypatch.setattr("beetle_kiosk.tools.printing.printables.to_pdf", lambda _: b"New")
    (old := tmp_path / "old.pdf").write_bytes(b"Old")
    (link := tmp_path / "visits.pdf").symlink_to(old)
    words = ["history", "--state-dir", str(tmp_path), "--pdf", str(link)]
    with full_disk():
        status = run(words)
    assert (status, old.read_bytes()) == (1, b"Old")
    assert (run(words), old.read_bytes()) == (0, b"New")

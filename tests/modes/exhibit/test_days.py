"""The funder's report."""

import io
import random
import time
from datetime import date, timedelta

import pytest
from pypdf import PdfReader

from beetle_kiosk.engine.state import Now, Today
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.runtime import calendar
from beetle_kiosk.tools.printing.printables import to_pdf


def visit(memory, when, ending="finished", language="en", seconds=60, known=True, restarts=1):
    now = Now(0, None, {"restarts": restarts}, memory, today=lambda: Today(str(when), known))
    memory.update({each.key: each.value for each in days.record(now, ending, language, seconds)})


def table(memory):
    return [",".join(map(str, row)) for row in days.rows(days.stored(memory))]


def made_up(count, unknown_every=0):
    luck = random.Random(count)
    return tuple(
        days.Day(
            str(date(2025, 3, 1) + timedelta(n)),
            n + 1 if unknown_every and n % unknown_every == 0 else 0,
            {
                "finished": (done := luck.randint(30, 90) * (1 + (n % 7 < 2))),
                "walk-away": done // 4,
            },
            {"cy": done // 4, "en": done},
            (luck.randint(50, 80),),
        )
        for n in range(count)
    )


def test_each_day_has_its_visits_endings_median_and_languages():
    memory = {}
    for seconds in (50, 300, 61):
        visit(memory, "2026-05-01", seconds=seconds)
    visit(memory, "2026-05-01", "walk-away", "cy", 900)
    visit(memory, "2026-05-03", "cut short", seconds=None)
    assert table(memory) == [
        "date,visits,finished,walk-aways,cut short,median seconds,language cy,language en,note",
        "2026-05-01,4,3,1,0,61,1,3,",
        "2026-05-03,1,0,0,1,,0,1,",
    ]


def test_a_clock_that_was_not_set_gives_no_date_and_a_row_for_each_start():
    memory = {}
    for restarts in (1, 1, 2):
        visit(memory, "2026-05-01", known=False, restarts=restarts)
    note = "Date unknown: the clock was not set, and said 2026-05-01"
    assert table(memory)[1:] == [f",2,2,0,0,60,2,{note}", f",1,1,0,0,60,1,{note}"]


def test_a_clock_that_is_put_back_loses_no_visit():
    memory = {}
    for when in ("2026-05-01", "2026-05-02", "2026-05-01"):
        visit(memory, when)
    assert [day.visits for day in days.stored(memory)] == [2, 1]


def test_only_so_many_days_are_kept(monkeypatch):
    monkeypatch.setattr(days, "MOST_DAYS", 3)
    memory = {}
    for day in range(1, 9):
        visit(memory, f"2026-05-0{day}")
    assert [day.date[-1] for day in days.stored(memory)] == list("5678")


@pytest.mark.parametrize(
    ("files", "known"),
    [
        ({}, True),
        ({"model": "Raspberry Pi 4"}, False),
        ({"model": "Raspberry Pi 4", "synchronized": ""}, True),
        ({"model": "Raspberry Pi 5", "since_epoch": "42\n"}, False),
        ({"model": "Raspberry Pi 5", "since_epoch": "now"}, True),
    ],
)
def test_a_pis_date_is_believed_only_if_something_set_it(tmp_path, monkeypatch, files, known):
    folders = {
        "model": "proc/device-tree",
        "synchronized": "run/systemd/timesync",
        "since_epoch": "sys/class/rtc/rtc0",
    }
    for name, text in files.items():
        (folder := tmp_path / folders[name]).mkdir(parents=True)
        (folder / name).write_text(text.replace("now", str(int(time.time()))))
    monkeypatch.setattr(calendar, "ROOT", tmp_path)
    assert calendar.today().known is known


@pytest.mark.parametrize(
    ("count", "unknown_every", "says"),
    [
        (0, 0, "no visits yet"),
        (30, 10, "not set on 3 days"),
        (2000, 0, "each month"),
        (90, 1, "last 66"),
    ],
)
def test_the_report_is_one_page_with_the_totals(count, unknown_every, says):
    made = made_up(count, unknown_every)
    (page,) = PdfReader(io.BytesIO(to_pdf(days.Report("Chwilod", load_rules("quick"), made)))).pages
    text = page.extract_text()
    assert says in text and f"{sum(day.visits for day in made):,}" in text

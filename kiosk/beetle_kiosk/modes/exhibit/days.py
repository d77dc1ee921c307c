"""Each day's visits, for the funder's report. They are only counts, and outlast the history."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any, Literal

import msgspec

from beetle_kiosk.engine.effects import Export, Printable, Remember, Rows
from beetle_kiosk.engine.menu_row import Command
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.exhibit.gallery import Gallery

PAST, LATEST = "exhibit days, version 1", "exhibit latest day, version 1"
MOST_DAYS = 2000
"""Over five years, if it is open every day."""
MOST_TIMES = 2000
"""How many of a day's visits are timed."""
REPORT = Command("report", "Visitor report", "Save each day's visits, as a spreadsheet and a PDF.")

Ending = Literal["finished", "walk-away", "cut short"]


@dataclass(frozen=True)
class Day:
    """One row of the report. Its fields' names are stored."""

    date: str
    run: int = 0
    """0 if the date is known. Otherwise it counts the starts, as each may be on another day."""
    endings: Mapping[Ending, int] = field(default_factory=dict)
    languages: Mapping[str, int] = field(default_factory=dict)
    seconds: tuple[int, ...] = ()
    """How long each finished visit took. Once the day is over, only their median is left."""

    @property
    def visits(self) -> int:
        return sum(self.endings.values())

    @property
    def median(self) -> int | None:
        return round(median(self.seconds)) if self.seconds else None


@dataclass(frozen=True)
class Report(Printable):
    """The funder's page, as values."""

    title: str
    rules: Rules
    days: tuple[Day, ...]
    names: Mapping[str, str] = field(default_factory=dict)
    """What to call each language."""
    logo: bytes = field(default=b"", repr=False)


def record(now: Now, ending: Ending, language: str, seconds: float | None) -> tuple[Remember, ...]:
    """Count a visit. `seconds` is None for one that a restart interrupted."""
    date, known = now.today()
    visit = Day(
        date, 0 if known else now.counters.get("restarts", 0) + 1, {ending: 1}, {language: 1}
    )
    if ending == "finished" and seconds is not None:
        visit = replace(visit, seconds=(round(seconds),))
    latest = _read(now.memory, LATEST)
    if latest and _key(latest[0]) == _key(visit):
        return (_remember(LATEST, [_joined(latest[0], visit)]),)
    return _remember(PAST, _closed(now.memory)), _remember(LATEST, [visit])


def stored(memory: Mapping[str, Any]) -> tuple[Day, ...]:
    """Every stored day, oldest first, with a date that came round twice as one day."""
    days: dict[tuple[str, int], Day] = {}
    for day in (*_read(memory, PAST), *_read(memory, LATEST)):
        days[_key(day)] = _joined(days[_key(day)], day) if _key(day) in days else day
    return tuple(days.values())


def rows(days: Sequence[Day]) -> Rows:
    languages = sorted({code for day in days for code in day.languages})
    heads = ("date", "visits", "finished", "walk-aways", "cut short", "median seconds")

    def row(day: Day) -> tuple[str | int, ...]:
        endings = (day.endings.get(each, 0) for each in ("finished", "walk-away", "cut short"))
        spoken = (day.languages.get(code, 0) for code in languages)
        note = f"Date unknown: the clock was not set, and said {day.date}" if day.run else ""
        timed = "" if day.median is None else day.median
        return "" if day.run else day.date, day.visits, *endings, timed, *spoken, note

    return (*heads, *(f"language {code}" for code in languages), "note"), *map(row, days)


def report(gallery: Gallery, rules: Rules, days: tuple[Day, ...]) -> Report:
    return Report(gallery.title, rules, days, gallery.names, gallery.style.logo)


def exports(gallery: Gallery, rules: Rules, now: Now) -> tuple[Export, ...]:
    days = stored(now.memory)
    return Export("visits.csv", rows(days)), Export("visits.pdf", report(gallery, rules, days))


def _key(day: Day) -> tuple[str, int]:
    return day.date, day.run


def _joined(first: Day, second: Day) -> Day:
    return replace(
        first,
        endings=dict(Counter(first.endings) + Counter(second.endings)),
        languages=dict(Counter(first.languages) + Counter(second.languages)),
        seconds=(first.seconds + second.seconds)[:MOST_TIMES],
    )


def _closed(memory: Mapping[str, Any]) -> list[Day]:
    ended = [
        replace(day, seconds=() if day.median is None else (day.median,))
        for day in _read(memory, LATEST)
    ]
    return [*_read(memory, PAST), *ended]


def _read(memory: Mapping[str, Any], key: str) -> list[Day]:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(memory.get(key, "[]"), type=list[Day])
    return []


def _remember(key: str, days: Sequence[Day]) -> Remember:
    """Store days as one string, which takes far less memory while it is not being read."""
    return Remember(key, msgspec.json.encode(days[-MOST_DAYS:]).decode())

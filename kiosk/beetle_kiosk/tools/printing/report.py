"""The exhibit's report for a funder: the totals and a chart, on one page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from io import BytesIO
from statistics import median

from PIL import Image

from beetle_kiosk.drawing.axes import round_up
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.palette import GOLD, GREEN, HAIRLINE, INK, RED, Colour
from beetle_kiosk.game.words import counted
from beetle_kiosk.modes.exhibit.days import Day, Report
from beetle_kiosk.tools.printing.decorations import divider, new_page, page_header
from beetle_kiosk.tools.printing.document import Document

MOST_BARS = 66


def report_page(doc: Document, report: Report) -> None:
    days, dated = report.days, [day for day in report.days if not day.run]
    room = new_page(doc)
    if report.logo:
        mark, room = room.cut_top(240)
        doc.picture(mark.middle(900, 180), Image.open(BytesIO(report.logo)))
    room = page_header(doc, room, report.rules, report.title, _period(days, dated))
    figures, room = room.cut_top(420)
    for cell, (label, value) in zip(figures.inset(0, 70).grid(4, 4), _figures(days), strict=True):
        number, words = cell.inset(20, 0).rows(55, 45)
        with doc.colours(ink=RED):
            doc.text(number, value, "display", 104)
        doc.text(words, label, "heading", 42, lines=2)
    rule, room = room.cut_top(40)
    divider(doc, rule)
    notes, room = room.cut_bottom(420)
    heading, room = room.cut_top(150)
    title, bars = _bars(days, dated)
    doc.text(heading, title, "display", 60)
    _chart(doc, room, bars)
    for row, note in zip(
        notes.inset(40, 20).rows(1, 1, 1), _notes(days, dated, report.names), strict=False
    ):
        doc.text(row, note, "plain", 36, "left", lines=2)


def _period(days: Sequence[Day], dated: Sequence[Day]) -> str:
    if not dated:
        return "Visitor report, with no known dates" if days else "Visitor report: no visits yet"
    first, last = (_said(pick(day.date for day in dated)) for pick in (min, max))
    return f"Visitor report, {first}" + (f" to {last}" if last != first else "")


def _said(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%B %Y}"


def _figures(days: Sequence[Day]) -> list[tuple[str, str]]:
    visits, endings = sum(day.visits for day in days), Counter[str]()
    for day in days:
        endings.update(day.endings)
    medians = [day.median for day in days if day.median is not None]
    return [
        ("visit" if visits == 1 else "visits", f"{visits:,}"),
        (
            f"finished ({endings['finished'] / visits:.0%})" if visits else "finished",
            f"{endings['finished']:,}",
        ),
        ("walked away", f"{endings['walk-away']:,}"),
        ("to finish, on a typical day", _duration(round(median(medians))) if medians else "–"),
    ]


def _duration(total: int) -> str:
    minutes, seconds = divmod(total, 60)
    return " ".join(
        [f"{minutes} min"] * bool(minutes) + [f"{seconds} s"] * bool(seconds or not minutes)
    )


def _bars(days: Sequence[Day], dated: Sequence[Day]) -> tuple[str, list[tuple[str, int, int]]]:
    """A heading, and each bar's label, finished visits and all its visits."""
    if len(dated) * 2 < len(days):  # Dates would leave most of it out.
        numbered = list(enumerate(days, 1))[-MOST_BARS:]
        title = "Visits on each day of use" + (
            f", for the last {MOST_BARS}" * (len(days) > MOST_BARS)
        )
        return title, [(str(n), day.endings.get("finished", 0), day.visits) for n, day in numbered]
    dates = [date.fromisoformat(day.date) for day in dated]
    span = (
        [min(dates) + timedelta(n) for n in range((max(dates) - min(dates)).days + 1)]
        if dates
        else []
    )
    months = {each.replace(day=1) for each in span}
    unit = "day" if len(span) <= MOST_BARS else "month" if len(months) <= MOST_BARS else "year"
    form = {"day": "%d %b", "month": "%b %Y", "year": "%Y"}[unit]
    finished, visits = Counter[str](), Counter[str]()
    for when, day in zip(dates, dated, strict=True):
        finished[when.strftime(form)] += day.endings.get("finished", 0)
        visits[when.strftime(form)] += day.visits
    labels = dict.fromkeys(each.strftime(form) for each in span)
    return f"Visits each {unit}", [(at.lstrip("0"), finished[at], visits[at]) for at in labels]


def _chart(doc: Document, box: Box, bars: Sequence[tuple[str, int, int]]) -> None:
    key, box = box.cut_top(80)
    for cell, (colour, words) in zip(
        key.middle(760, 80).columns(1, 1),
        ((GREEN, "Finished"), (GOLD, "Did not finish")),
        strict=True,
    ):
        swatch, rest = cell.cut_left(70)
        _block(doc, swatch.middle(40, 40), colour)
        doc.text(rest, words, "plain", 38, "left")
    labels, plot = box.cut_top(40)[1].cut_left(170)[1].cut_right(70)[1].cut_bottom(90)
    most = max([5, *(visits for *_, visits in bars)])
    step = int(round_up(most / 6))
    top = -(-most // step) * step
    for count in range(0, top + 1, step):
        y = plot.bottom - plot.h * count / top
        with doc.colours(ink=HAIRLINE if count else INK):
            doc.line((plot.x, y), (plot.right, y), 2)
        doc.text(Box(plot.x - 170, round(y - 25), 150, 50), f"{count:,}", "plain", 36, "right")
    every = -(-len(bars) // 8) or 1
    columns = plot.middle(260 * len(bars), plot.h).columns(*[1] * len(bars))
    for place, (column, (label, finished, visits)) in enumerate(zip(columns, bars, strict=True)):
        bar = column.inset(column.w * 0.14, 0)
        for count, colour in ((visits, GOLD), (finished, GREEN)):
            _block(doc, bar.cut_bottom(plot.h * count / top)[0], colour)
        if place % every == 0:
            x = column.centre[0]
            doc.line((x, plot.bottom), (x, plot.bottom + 14), 2)
            doc.text(Box.around(x, labels.centre[1], 200, 50), label, "plain", 34)


def _block(doc: Document, box: Box, colour: Colour) -> None:
    if box.h:
        with doc.colours(ink=colour, fill=colour):
            doc.rect(box, 0.1)


def _notes(days: Sequence[Day], dated: Sequence[Day], names: Mapping[str, str]) -> list[str]:
    languages = Counter[str]()
    for day in days:
        languages.update(day.languages)
    shares = [
        f"{names.get(code, code)} {count:,} ({count / languages.total():.0%})"
        for code, count in languages.most_common()
    ]
    notes = [f"Visits by language: {', '.join(shares)}."] * bool(shares)
    if undated := [day for day in days if day.run]:
        visits = sum(day.visits for day in undated)
        charted = "" if len(dated) * 2 < len(days) else ", but the chart does not"
        notes += [
            f"The clock was not set on {counted(len(undated), 'day')} of use. "
            f"The totals include {counted(visits, 'visit')} from then{charted}."
        ]
    return [*notes, "A visit begins with a press of the button. Nothing personal is recorded."]

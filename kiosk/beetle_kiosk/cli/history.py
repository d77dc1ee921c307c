"""`beetle history`: what has been played. It changes nothing, and works while a game is on."""

import csv
import json
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

import click

from beetle_kiosk.cli import options, report
from beetle_kiosk.game import words
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.overlays.checks import counter_rows
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.folders import write_named


@click.command("history")
@options.settings("state")
@options.config
@click.option("--json", "as_json", is_flag=True, help="Print every roll as JSON.")
@click.option("--counters", is_flag=True, help="Print the counters as CSV.")
@click.option("--days", "by_day", is_flag=True, help="Print an exhibit's visits as CSV, by day.")
@click.option(
    "--pdf", type=click.Path(dir_okay=False, path_type=Path), help="Draw those on a page."
)
def command(
    config: Path | None,
    as_json: bool,
    counters: bool,
    by_day: bool,
    pdf: Path | None,
    **typed: object,
) -> None:
    """Show the matches that are stored, oldest first."""
    sources = Sources.read(options.given(typed), config, forgiving=config is None)
    folder = sources.folder
    with archive.reading(folder) as database:
        counts, visits = archive.counters(database), days.stored(archive.memory(database))
        if pdf:
            _draw(sources, visits, pdf)
        if counters or by_day:
            rows = days.rows(visits) if by_day else counter_rows(counts)
            csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        if counters or by_day or pdf:
            return
        played = (each for each in archive.entries(database, "ORDER BY id") if each.match.rolls)
        if as_json:
            _print_json(played, counts)
        else:
            click.echo("\n".join(map(_line, played)) or f"No games are stored in {folder}.")


def _print_json(played: Iterable[archive.Entry], counts: dict[str, int]) -> None:
    """The rolls are printed a match at a time, since together they could fill a Pi's memory."""
    matches: list[dict[str, object]] = []
    click.echo('{"rolls": [', nl=False)
    for each in played:
        rolls = [{**roll, "match": each.id} for roll in report.rolls(each.match)]
        click.echo(", " * bool(matches) + json.dumps(rolls)[1:-1], nl=False)
        about = {"match": each.id, "date": _started(each, "%Y-%m-%d")}
        matches.append(about | report.summary(each.match))
    click.echo(f'], "matches": {json.dumps(matches)}, "counters": {json.dumps(counts)}}}')


def _draw(sources: Sources, visits: tuple[days.Day, ...], path: Path) -> None:
    from beetle_kiosk.tools.printing.printables import to_pdf, visitor_report  # Slow to import.

    write_named(path, to_pdf(visitor_report(sources.plan(content=False), visits)))


def _started(entry: archive.Entry, style: str) -> str | None:
    if not entry.started:
        return None
    return datetime.fromisoformat(entry.started).replace(tzinfo=UTC).astimezone().strftime(style)


def _line(entry: archive.Entry) -> str:
    match, setup = entry.match, entry.match.setup
    scores = ", ".join(
        f"{setup.team_name(team)} {total}" for team, total in enumerate(match.totals)
    )
    if match.winners:
        ending = words.victory(match, match.winners, "the match")
    else:
        ending = f"Unfinished in round {len(match.rounds)}"
    rolls = words.counted(len(match.rolls), "roll")
    started = _started(entry, "%Y-%m-%d %H:%M") or "Date not known"
    return f"{started:16}  {setup.rules.name}, {rolls}: {scores}. {ending}."

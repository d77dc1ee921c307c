"""`beetle sheets`: score cards, signs and guides as one PDF."""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

import click

from beetle_kiosk.cli import output, places
from beetle_kiosk.cli.players import column_option, encoding_option, read_players
from beetle_kiosk.drive.host.printouts import NO_CODES, sheets_ahead
from beetle_kiosk.drive.host.results import file_name
from beetle_kiosk.drive.referee.state import Movement, Plan
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.setup import Scoring
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.serving.addresses import PORT
from beetle_kiosk.storage.folders import write_named
from beetle_kiosk.tools.printing import KINDS, PAPERS, USUAL_KINDS


def _choice(words: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(words), case_sensitive=False)


@click.command(context_settings={"show_default": True})
@click.option("--rules", default="classic", metavar="NAME|FILE", help="A rule set or rules file.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The PDF: beetle-sheets.pdf, or named after the title and date.",
)
@click.option("--title", default="", help="What the evening is called.")
@click.option("--date", default="", metavar="YYYY-MM-DD", help="Its date.")
@click.option("--paper", type=_choice(PAPERS), default="a4")
@click.option("--only", type=_choice(KINDS), multiple=True, help="Make just this. May be repeated.")
@click.option("--rounds", default=12, help="Squares on a score card.")
@click.option("--tables", type=int, help="Signs to make: enough for the players, or else 10.")
@click.option("--players", type=click.Path(path_type=Path), help="A list of names for the cards.")
@column_option
@encoding_option
@click.option("--movement", type=_choice(get_args(Movement)), default="both", help="Who moves.")
@click.option("--scoring", type=_choice(get_args(Scoring)), default="parts")
@click.option("--bonus", default=0, help="Extra points for the call.")
@click.option("--prizes", default=1, help="How many places get a prize: 1 to 3.")
@places.option
@click.option(
    "--port", type=click.IntRange(1, 65535), default=PORT, help="The port that the host will use."
)
def command(
    rules: str,
    out: Path | None,
    title: str,
    date: str,
    paper: str,
    only: tuple[str, ...],
    rounds: int,
    tables: int | None,
    players: Path | None,
    column: str | None,
    encoding: str | None,
    movement: Movement,
    scoring: Scoring,
    bonus: int,
    prizes: int,
    state_dir: Path | None,
    port: int,
) -> None:
    """Make score cards, a child's sheet, table signs, a guide and a tally sheet to print."""
    plan = Plan(
        load_checked(rules), rounds, scoring, bonus, movement, title=title, date=date, prizes=prizes
    )
    out = out or Path(file_name(plan, "sheets", ".pdf") if title or date else "beetle-sheets.pdf")
    if out.suffix.lower() != ".pdf":
        raise BeetleError(f"The name after --out must end in .pdf, not {out.name}.")
    names = read_players(players, column, encoding) if players else ()
    kinds = only or USUAL_KINDS
    state = places.for_drives(state_dir)
    made, warnings = sheets_ahead(plan, kinds, paper, tables, names, state, port)
    for each in warnings:
        output.warn(each)
    write_named(out, made.pdf())
    click.echo(f"Saved {out}")
    if "signs" in kinds and not any(each.startswith(NO_CODES) for each in warnings):
        click.echo("The codes on its signs open beetle host on this computer, and no other.")

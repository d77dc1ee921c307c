"""`beetle players`: the names in a list, as the host would read them."""

import codecs
from pathlib import Path

import click

from beetle_kiosk.cli.output import warn
from beetle_kiosk.drive.player_lists import MOST_BYTES, PlayerList, read_list
from beetle_kiosk.drive.player_lists.columns import Columns
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import ENCODINGS, read_bytes


def _encoding(typed: str) -> str:
    try:
        b"\xe2".decode(typed, "replace")
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{typed} is not known: try {_others('')}.") from error
    return codecs.lookup(typed).name


column_option = click.option(
    "--column",
    metavar="HEADING|N",
    help="Where the names are. 1+2 joins two columns; 1,2 takes a player from each.",
)
encoding_option = click.option(
    "--encoding", type=_encoding, metavar="NAME", help="For text that is not Unicode, as cp1250."
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@column_option
@encoding_option
def command(file: Path, column: str | None, encoding: str | None) -> None:
    """Print the names in a text, CSV, .xlsx or .ods FILE, one a line.

    Every line that is left out or doubtful is quoted on standard error.
    """
    click.echo("\n".join(read_players(file, column, encoding)))


def read_players(file: Path, column: str | None, encoding: str | None) -> tuple[str, ...]:
    """The names in a file. Whatever needs a look goes to standard error."""
    found = read_list(read_bytes(file, MOST_BYTES), str(file), column or "", encoding or "")
    if found.encoding and not encoding:
        taken = f"{found.encoding} ({ENCODINGS[found.encoding]})"
        warn(f"{file} is not Unicode, and was read as {taken}.")
        warn(f"If letters look wrong, add --encoding with one of {_others(found.encoding)}.")
    if found.columns:
        _report(found, found.columns)
    elif found.candidates:
        options = "".join(f"\n  --column {_described(each)}" for each in found.candidates)
        raise BeetleError(f"{file} has several columns of names: add one of these.{options}")
    if not found.names:
        raise BeetleError(f"{file} has no names in it: head them Name, or add --column.")
    return found.names


def _report(found: PlayerList, columns: Columns) -> None:
    unread = [f"“{grid.name}”" for grid in found.grids if grid is not columns.grid]
    unread += [f"“{name}” (hidden)" for name in found.hidden_sheets]
    if unread:
        warn(f"Only the sheet “{columns.grid.name}” was read, and not {', '.join(unread)}.")
    for line in found.lines:
        if not line.taken:
            warn(f"Left out row {line.row}, “{line.text}”. {line.why}")
        elif line.why:
            warn(f"Check row {line.row}, “{line.name}”. {line.why}")


def _described(columns: Columns) -> str:
    sheet = f"{columns.grid.name}: " if columns.grid.name else ""
    examples = ", ".join(cell[:40] for cell in columns.sample[:2])
    return f"{columns.numbers} for “{sheet}{columns.label}” ({examples}…)"


def _others(taken: str) -> str:
    return ", ".join(f"{name} ({label})" for name, label in ENCODINGS.items() if name != taken)

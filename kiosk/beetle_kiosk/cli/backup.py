"""`beetle backup`: everything in one file."""

import io
from pathlib import Path

import click

from beetle_kiosk.backup.making import to_save
from beetle_kiosk.cli import options, output, places
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage.folders import write_named


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@places.option
@options.config
def command(file: Path, config: Path | None, state_dir: Path | None) -> None:
    """Save the games, drives, keys, settings and your own files as FILE. Play can go on."""
    state, settings = places.find(config, state_dir)
    if config and not settings.is_file():
        raise BeetleError(f"There is no settings file {config}.")
    if not state.is_dir() and (state_dir or not settings.is_file()):
        raise BeetleError(f"There is no state folder {state}, so there is nothing to back up.")
    snapshot = to_save(state, settings)
    snapshot.write(packed := io.BytesIO())
    write_named(file, packed.getvalue(), private=True)
    for note in snapshot.notes:
        output.warn(f"beetle: {note}")
    if file.is_file():
        click.echo(f"Saved {file}. It holds names and keys, so keep it private.")

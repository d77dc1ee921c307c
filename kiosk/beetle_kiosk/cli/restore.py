"""`beetle restore`: go back to a backup, on this computer or another."""

from pathlib import Path

import click

from beetle_kiosk.backup.restoring import unpacked
from beetle_kiosk.cli import options, places


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@places.option
@options.config
def command(file: Path, config: Path | None, state_dir: Path | None) -> None:
    """Replace the games, drives, keys and settings with FILE's, first keeping what was there."""
    state, settings = places.find(config, state_dir)
    with unpacked(file, state, settings) as backup:
        kept = backup.restore()
    where = f"{state} and {settings}" if backup.settings else state
    click.echo(
        f"Restored the backup of {backup.made:%d %B %Y at %H:%M} to {where}.{backup.warning}"
    )
    click.echo(f"To go back, restore {kept}\nErasing names or beetles deletes that file too.")

"""`beetle backup`: everything in one file."""

import io
from collections.abc import Callable
from pathlib import Path

import click

from beetle_kiosk.backup.making import Snapshot, make_keys
from beetle_kiosk.cli import options, output
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.folders import write_named


def file_command(work: Callable[..., None]) -> click.Command:
    """A command that takes FILE, --state-dir and --config."""
    file = click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
    return click.command()(file(options.settings("state")(options.config(work))))


def places(config: Path | None, state_dir: str | None) -> tuple[Path, Path]:
    """The state folder and the settings file, as `play` finds them. Neither need exist."""
    path = settings_file.find(config) or settings_file.personal()
    given = options.given({"state_dir": state_dir})
    return Sources(given, file=settings_file.read_or_salvage(path)).folder, path.resolve()


@file_command
def command(file: Path, config: Path | None, state_dir: str | None) -> None:
    """Save the games, drives, keys, settings and your own files as FILE. Play can go on."""
    state, settings = places(config, state_dir)
    if config and not settings.is_file():
        raise BeetleError(f"There is no settings file {config}.")
    if not state.is_dir() and (state_dir or not settings.is_file()):
        raise BeetleError(f"There is no state folder {state}, so there is nothing to back up.")
    make_keys(state)
    snapshot = Snapshot(state, settings)
    snapshot.check_size()
    snapshot.write(packed := io.BytesIO())
    write_named(file, packed.getvalue(), private=True)
    for note in snapshot.notes:
        output.warn(f"beetle: {note}")
    if file.is_file():
        click.echo(f"Saved {file}. It holds names and keys, so keep it private.")

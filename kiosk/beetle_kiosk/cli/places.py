"""Where the state folder and the settings file are, for commands that need no other setting."""

from pathlib import Path

import click

from beetle_kiosk.cli import output
from beetle_kiosk.files.text import full_path
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.folders import state_folder

option = click.option(
    "--state-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the games, the drives and their keys are stored.",
)


def find(config: Path | None, state_dir: Path | None) -> tuple[Path, Path]:
    """The state folder and the settings file, as `play` finds them. Neither need exist."""
    path = settings_file.find(config) or settings_file.personal()
    return state_folder(state_dir or _named_in(path)), full_path(path, Path())


def for_drives(state_dir: Path | None) -> Path:
    """The state folder for drives. A Pi's card has no say, as its units watch the usual one."""
    usual = state_folder(state_dir)
    if state_dir or not (named := _named_in(settings_file.personal())):
        return usual
    if _holds(usual) <= _holds(named):
        return state_folder(named)
    # Beetle 2.0 stored it there whatever the settings said, and its signs must still open.
    output.warn(f"Using {usual / 'drive'}. For the home page and backups, move it to {named}.")
    return usual


def _named_in(config: Path) -> Path | None:
    named = settings_file.read_or_salvage(config).get("state_dir")
    return Path(named) if named else None


def _holds(state: Path) -> tuple[bool, bool]:
    """Whether it has a drive, and whether it has even keys for one."""
    return (state / "drive" / "drive.sqlite3").exists(), (state / "drive").exists()

"""`beetle scan`: photos of colouring sheets, into the collection or into a game of their own."""

import glob
from dataclasses import asdict
from itertools import count
from pathlib import Path

import click

from beetle_kiosk.cli import options, output
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import VERSION
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.messages import safe
from beetle_kiosk.settings.editing import toml_value
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import crayons
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.tools import scanning


@click.command("scan")
@click.argument("photos", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a rules file and its art in this folder, and leave the collection alone.",
)
@click.option("--rules", metavar="NAME|FILE", help="The rules, for a sheet of your own creature.")
@options.settings("state")
@options.config
def command(
    photos: tuple[Path, ...],
    out: Path | None,
    rules: str | None,
    config: Path | None,
    **typed: object,
) -> int:
    """Cut the creature out of each photo of a sheet from `beetle sheets --only colouring`."""
    sources = Sources.read(options.given(typed), config, forgiving=config is None)
    own = [load_checked(rules) if rules else sources.plan().rules]
    files = [file for photo in photos for file in _matching(photo)]
    failed = False
    for file in files:
        for page, cut in scanning.scan_pages(file, own, alone=len(files) == 1):
            label = f"{file}, {page}" if page else file
            try:
                click.echo(safe(f"{label}: {_saved(cut, out, sources.folder)}"))
            except BeetleError as error:
                output.warn(f"beetle: {label}: {error}")
                failed = True
    return int(failed)


def _matching(photo: Path) -> list[Path]:
    """The files that a pattern such as *.jpg stands for, which Windows' shells leave to us."""
    pattern = str(photo).replace("[", "[[]")
    found = [] if photo.exists() else glob.glob(pattern)  # noqa: PTH207 - it may be a full path.
    return sorted(map(Path, found)) or [photo]


def _saved(cut: scanning.CutOut | BeetleError, out: Path | None, state: Path) -> str:
    """Store it, and say where it is."""
    if isinstance(cut, BeetleError):
        raise cut
    if out:
        return f"play it with: beetle play --rules {_quoted(_save_game(cut, out))}"
    return f"{crayons.add(state, *cut).name} is in the collection."


def _save_game(cut: scanning.CutOut, folder: Path) -> Path:
    """Save a game under a free name. The photo's is not used, as it may tell a child's."""
    names = (folder / f"crayon-{number}.toml" for number in count(1))
    path = next(each for each in names if not (each.exists() or each.with_suffix(".svg").exists()))
    write_whole(art := path.with_suffix(".svg"), cut.svg)
    write_whole(path, _rules_file(cut.rules, art.name).encode())
    return path


def _rules_file(rules: Rules, art: str) -> str:
    keys = {"version": VERSION, **asdict(rules), "art": art}
    lines = []
    for table in (keys, *keys.pop("parts")):
        if table is not keys:
            lines += ["", f"[parts.{toml_value(table.pop('name'))}]"]
        lines += [f"{key} = {toml_value(value)}" for key, value in table.items() if value]
    return "\n".join([*lines, ""])


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)

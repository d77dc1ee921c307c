"""`beetle words`: the exhibit's script in one language, for a museum to record or translate."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from beetle_kiosk.cli import options, output
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit.gallery_file import read_gallery
from beetle_kiosk.modes.exhibit.words_file import shipped_file
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.tools.gallery_kit import script


@click.command("words")
@click.argument("language")
@options.config
@click.option("--file", "as_file", is_flag=True, help="Print the built-in words file, to edit.")
def command(language: str, config: Path | None, as_file: bool) -> None:
    """Print what the exhibit says in LANGUAGE, such as cy, as CSV: a row for each recording."""
    asked = options.given({"languages": language, "mode": exhibit.MODE.name})
    code = asked["languages"][0]
    if as_file:
        path = shipped_file(code) or shipped_file("en")
        click.echo(path and path.read_bytes(), nl=False)  # UTF-8, whatever the terminal's.
        return
    plan = replace(Sources.read({}, config), options=asked).plan(content=False)
    gallery = read_gallery(plan.settings, plan.rule_sets)
    for fault in gallery.faults:
        output.warn(f"beetle: {fault}")
    # A spreadsheet needs the byte order mark to know UTF-8, and no other encoding has a ŵ.
    encoding = "utf-8" if sys.stdout.isatty() else "utf-8-sig"
    click.echo(script(gallery, code).encode(encoding), nl=False)

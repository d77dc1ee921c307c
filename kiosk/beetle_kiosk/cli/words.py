"""`beetle words`: the exhibit's script in one language, for a museum to record or translate."""

import csv
import io
import sys
from dataclasses import replace
from pathlib import Path

import click

from beetle_kiosk.cli import options, output
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit.gallery_file import read_gallery
from beetle_kiosk.modes.exhibit.language import is_used
from beetle_kiosk.modes.exhibit.words import recording_script
from beetle_kiosk.modes.exhibit.words_file import shipped_file
from beetle_kiosk.settings.sources import Sources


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
    words, rows = gallery.languages[code], [("recording", "words", "recorded")]
    used = {key: forms for key, forms in words.lines.items() if is_used(key, plan.rules)}
    for name, text in recording_script(used).items():
        clips = words.voice.get(name)
        made = "" if not clips else "yes" if clips[0] in gallery.recordings else "built in"
        rows.append((name, f" {text}" if text[0] in "=+-@" else text, made))  # Never a formula.
    csv.writer(table := io.StringIO(), lineterminator="\n").writerows(rows)
    # A spreadsheet needs the byte order mark to know UTF-8, and no other encoding has a ŵ.
    click.echo(table.getvalue().encode("utf-8" if sys.stdout.isatty() else "utf-8-sig"), nl=False)

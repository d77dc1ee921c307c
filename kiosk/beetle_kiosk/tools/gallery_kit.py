"""What a museum needs to edit, translate and record its exhibit."""

import csv
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import IO

from beetle_assets import GALLERY
from beetle_kiosk.modes.exhibit.gallery import Gallery
from beetle_kiosk.modes.exhibit.gallery_file import read_gallery
from beetle_kiosk.modes.exhibit.language import is_used
from beetle_kiosk.modes.exhibit.words import recording_script
from beetle_kiosk.modes.exhibit.words_file import shipped_file
from beetle_kiosk.settings import own_files
from beetle_kiosk.settings.sources import Sources


def script(gallery: Gallery, code: str) -> str:
    """One language's recordings, as CSV."""
    words, rows = gallery.languages[code], [("recording", "words", "recorded")]
    used = {key: forms for key, forms in words.lines.items() if is_used(key, gallery.rules)}
    for name, text in recording_script(used).items():
        clips = words.voice.get(name)
        made = "" if not clips else "yes" if clips[0] in gallery.recordings else "built in"
        rows.append((name, f" {text}" if text[0] in "=+-@" else text, made))  # Never a formula.
    csv.writer(table := io.StringIO(), lineterminator="\n").writerows(rows)
    return table.getvalue()


def write_kit(sources: Sources, file: IO[bytes]) -> None:
    """Zip the gallery in force, with each language's built-in words and its script."""
    plan = replace(sources, options={"mode": "exhibit"}).plan(content=False)
    gallery, folder = read_gallery(plan.settings, plan.rule_sets), plan.settings.gallery
    files = own_files.gallery_files(Path(folder)) if folder else {}
    files = files or {"gallery.toml": GALLERY / "gallery.toml"}
    for code in gallery.languages:
        files[f"script-{code}.csv"] = script(gallery, code).encode("utf-8-sig")
        if path := shipped_file(code):
            name = f"built-in-{name}" if (name := f"words/{code}.toml") in files else name
            # Its title would overrule the one in the settings.
            files[name] = path.read_bytes().replace(b"\ntitle =", b"\n# title =")
    with zipfile.ZipFile(file, "w") as archive:
        for name, each in files.items():
            archive.writestr(f"gallery/{name}", own_files.contents(each))

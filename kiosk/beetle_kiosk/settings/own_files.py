"""A rules file or a gallery, together with the files that it names, so that it can be moved."""

import os
import posixpath
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import edited_bytes, read_to_edit, read_toml_text
from beetle_kiosk.files.zips import is_safe, safe_name
from beetle_kiosk.modes.exhibit.language import entries
from beetle_kiosk.settings.editing import toml_value

FOLDER = "own-files"
"""In the state folder. Each rule set or gallery that was uploaded or restored has a folder."""
_NAMING = re.compile(
    r"""(?im)^[^#\n]*?\b(?:art|recording|logo|photo)["']?\s*=\s*("(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
)

Files = dict[str, Path | bytes]
"""By each one's path within a folder: where it is now, or what it holds."""


def with_named(toml: Path, find: Callable[[str], Path | None]) -> Files:
    """A TOML file, and each that it names and `find` finds. Any outside its folder moves in."""
    files: Files = {(own := safe_name(toml.name)): toml}
    with suppress(BeetleError):  # Whatever reads it will say what is wrong.
        text = read_to_edit(toml)
        mentions = zip(_NAMING.finditer(read_toml_text(toml)), _NAMING.finditer(text), strict=False)
        for read, spelt in reversed(list(mentions)):
            if not ((typed := _value(read[1])) and (path := find(typed))):
                continue
            place = typed.removeprefix("./")
            if not is_safe(place) or typed.startswith("~") or files.get(place, path) != path:
                place = safe_name(posixpath.basename(typed.replace("\\", "/")))
                place = place if files.get(place, path) == path else f"{len(files)}/{place}"
                quoted = toml_value(place, is_unicode=False)
                text = text[: spelt.start(1)] + quoted + text[spelt.end(1) :]
                files[own] = edited_bytes(text)
            files[place] = path
    return files


def beside(toml: Path) -> Callable[[str], Path | None]:
    """Finds files as the readers of rules and galleries do."""

    def find(typed: str) -> Path | None:
        path = toml.parent / os.path.expanduser(typed)  # noqa: PTH111 - it never raises.
        return path if os.path.isfile(path) else None  # noqa: PTH113

    return find


def gallery_files(folder: Path) -> Files:
    """All that the exhibit could read in a gallery folder, which may hold much else."""
    found = entries(folder)
    files = with_named(toml, beside(toml)) if (toml := found.get("gallery.toml")) else {}
    for name, path in entries(found.get("words")).items():
        if path.is_dir():
            clips = filter(Path.is_file, entries(path).values())
            files |= {f"words/{safe_name(name)}/{safe_name(each.name)}": each for each in clips}
        elif name.endswith(".toml"):
            files[f"words/{safe_name(name)}"] = path
    return files


def contents(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def _value(quoted: str) -> str:
    with suppress(ValueError):
        return str(tomllib.loads(f"name = {quoted}")["name"]).strip()
    return ""

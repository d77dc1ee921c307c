"""The coloured beetles. Each is an SVG and a JSON label, in a folder and in its second copy.

They are files and not rows so that `beetle scan` can add one while a kiosk has the database. A
label is written after its SVG and removed before it, so after a power cut a beetle is whole or
absent. Each file can be checked alone: the SVG by its name, and the label by its checksum.
"""

import logging
import os
import zlib
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Literal

import msgspec

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.collected import MOST_COLOURED, Collected
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.storage.folders import write_whole

log = logging.getLogger(__name__)

FOLDER = "crayon"
FOLDERS = FOLDER, "copy-of-crayon"


@dataclass(frozen=True)
class _Label:
    version: Literal[1]
    crc: int
    beetle: msgspec.Raw


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def listed(state: Path) -> set[str]:
    """The name of each beetle that has a label."""
    return {name.removesuffix(".json") for name in _files(state) if name.endswith(".json")}


def names(state: Path) -> set[str]:
    """The name of every beetle, even one that is half made."""
    return set(map(_beetle_of, _files(state)))


def skin_path(state: Path, name: str) -> str:
    """The path of a beetle's picture. It is never stored, so that the folder can be moved."""
    return str(state / FOLDER / f"{name}.svg")


def read(state: Path, mending: bool = True) -> list[Collected]:
    """The crayon beetles. Only their labels are checked, as pictures are slow: see `mend`.

    Without `mending` nothing is written, and a picture that is missing is read from its copy.
    """
    beetles = []
    for name in listed(state):
        labels = (_labelled(_read(state / folder / f"{name}.json")) for folder in FOLDERS)
        if not (beetle := next(filter(None, labels), None)):
            log.warning("The crayon beetle %s is damaged, and is passed over.", name)
            continue
        if not os.path.exists(skin := skin_path(state, name)):  # noqa: PTH110 - it never raises.
            if mending:
                mend(state, name)
            else:
                skin = str(state / FOLDERS[1] / f"{name}.svg")
        beetles.append(replace(beetle, id=name, recipe=replace(beetle.recipe, skin=skin)))
    return beetles


def add(state: Path, rules: Rules, recipe: Recipe, svg: bytes) -> Collected:
    """Store a beetle. It is named by its contents, so the same photo twice makes one."""
    name = _name(svg)
    if len(listed(state) - {name}) >= MOST_COLOURED:
        raise BeetleError(
            f"The collection is full, with {MOST_COLOURED} coloured beetles",
            "erase one in the menu, under Our beetles.",
        )
    recipe = replace(recipe, skin=skin_path(state, name))
    beetle = Collected(name, timestamp(), rules, recipe, coloured=True)
    label = _label(msgspec.json.encode(beetle))
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file, contents in ((f"{name}.svg", svg), (f"{name}.json", label)):
            for folder in FOLDERS:
                write_whole(state / folder / file, contents)
    except OSError as error:
        raise BeetleError(f"It could not be saved in {state}: {error.strerror}.") from error
    return beetle


def mend(state: Path, name: str) -> None:
    """Make any of a beetle's files that is damaged or missing again, from its other copy."""
    for file in (f"{name}.svg", f"{name}.json"):
        found = {path: _read(path) for path in (state / each / file for each in FOLDERS)}
        sound = {path: data for path, data in found.items() if _is_sound(path, data)}
        for path in found.keys() - sound.keys() if sound else ():
            log.warning("%s is damaged or missing, and is made again from its copy.", path)
            with suppress(OSError):  # The next start tries again.
                write_whole(path, *sound.values())


def sound_files(state: Path) -> dict[str, bytes]:
    """Each whole beetle's two files, from whichever copy is sound."""
    found: dict[str, bytes] = {}
    for name in listed(state):
        paths = (state / each / f"{name}.{kind}" for each in FOLDERS for kind in ("svg", "json"))
        pair = {path.name: data for path in paths if _is_sound(path, data := _read(path))}
        found |= pair if len(pair) == 2 else {}
    return found


def relabel(state: Path, edit: Callable[[str], str]) -> None:
    """Put each beetle's JSON through `edit`, and write all its files to both folders."""
    for file, data in sound_files(state).items():
        new = data
        if file.endswith(".json"):
            new = _label(edit(msgspec.json.encode(_labelled(data)).decode()).encode())
        for folder in FOLDERS:
            write_whole(state / folder / file, new)


class Watcher:
    """Follows the folders during play. It checks each beetle once, and again if a file goes."""

    def __init__(self, state: Path) -> None:
        self._state, self._files = state, _listings(state)
        self._listed = listed(state)
        self._unchecked = set(self._listed)

    def tend(self) -> bool:
        """Check a beetle, once a second. Returns whether the beetles must be read again."""
        before, self._files = self._files, _listings(self._state)
        was, gone = self._listed, set[str]()
        if before != self._files:
            self._listed = listed(self._state)
            for old, new in zip(before, self._files, strict=True):
                gone |= {Path(file).stem for file in old - new} & self._listed
        self._unchecked |= gone
        if self._unchecked:
            mend(self._state, self._unchecked.pop())
        return bool(gone) or was != self._listed


def remove(state: Path, erased: Container[str]) -> None:
    """Delete these beetles' files and their copies, or raise OSError."""
    for file in sorted(_files(state)):
        if _beetle_of(file) in erased and file.endswith((".json", ".svg", ".draft")):
            for folder in FOLDERS:
                (state / folder / file).unlink(missing_ok=True)


def _files(state: Path) -> set[str]:
    return set[str]().union(*_listings(state))


def _listings(state: Path) -> list[set[str]]:
    found: list[set[str]] = [set() for _ in FOLDERS]
    for folder, files in zip(FOLDERS, found, strict=True):
        with suppress(OSError):
            files.update(os.listdir(f"{state}/{folder}"))  # noqa: PTH208 - asked every second.
    return found


def _beetle_of(file: str) -> str:
    """A draft is called `.NAME.svg.draft`."""
    return file.lstrip(".").partition(".")[0]


def _name(svg: bytes) -> str:
    return blake2b(svg, digest_size=6).hexdigest()


def _read(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _label(text: bytes) -> bytes:
    return msgspec.json.encode(_Label(1, zlib.crc32(text), msgspec.Raw(text)))


def _labelled(data: bytes) -> Collected | None:
    with suppress(ValueError, msgspec.DecodeError):
        label = msgspec.json.decode(data, type=_Label)
        if zlib.crc32(bytes(label.beetle)) == label.crc:
            return msgspec.json.decode(label.beetle, type=Collected)
    return None


def _is_sound(path: Path, data: bytes) -> bool:
    return _name(data) == path.stem if path.suffix == ".svg" else bool(_labelled(data))

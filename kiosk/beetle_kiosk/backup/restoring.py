"""Restore a backup. All of it is unpacked and checked elsewhere before anything changes."""

import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from beetle_kiosk.backup import MOST_BYTES, layout, name_for
from beetle_kiosk.backup.layout import Manifest
from beetle_kiosk.backup.making import Snapshot
from beetle_kiosk.engine.settings import keys_in
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import zips
from beetle_kiosk.files.text import read_to_edit
from beetle_kiosk.serving.keys import read
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.editing import changed
from beetle_kiosk.settings.sources import overrule_menu
from beetle_kiosk.storage import archive, crayons, ledger
from beetle_kiosk.storage.checking import CannotOpen, examine
from beetle_kiosk.storage.folders import KEPT, Swap, claim, writing_whole
from beetle_kiosk.storage.recovery import copy_of
from beetle_kiosk.storage.running import is_running
from beetle_kiosk.tools.settings_editor import Editor

OF_THE_COMPUTER = "screen", "emulate", "buttons", "sound_card", "bind"
"""A backup from another computer leaves these settings as they are."""
_SIGNS = " It has other keys: print again any table signs that were printed here."
_MOST_MANIFEST = 5_000_000


@dataclass(frozen=True)
class Unpacked:
    """A sound backup, made ready for one state folder and its settings file."""

    state: Path
    config: Path
    files: Path
    settings: bytes | None
    made: datetime
    warning: str
    """What will stop working, after a space."""

    def restore(self) -> Path:
        """Put it in place. Returns the backup of what was there."""
        for name, called in (("play", "The game"), ("host", "The drive’s host")):
            if is_running(self.state, name):
                raise BeetleError(f"{called} is running on {self.state}", "stop it first.")
        with claim(self.state, "play"), claim(self.state, "host"):
            when = datetime.now()
            while (kept := self.state / KEPT / name_for(when)).exists():
                when += timedelta(seconds=1)
            with writing_whole(kept, private=True) as file:
                Snapshot(self.state, self.config).write(file)
            old = layout.our_names(self.state)
            Swap(self.state).make(self.files, old, self.config, self.settings)
        return kept


@contextmanager
def unpacked(path: Path, state: Path, config: Path, called: str = "") -> Iterator[Unpacked]:
    """Raises BeetleError for a file that is not a whole backup which this Beetle can use."""
    called, state = called or str(path), state.resolve()
    with path.open("rb") as file:
        ours = layout.MANIFEST.encode() in file.read(100)
    if not (ours or zipfile.is_zipfile(path)):
        raise _foreign(called)
    with TemporaryDirectory(prefix="beetle-") as scratch:
        folder = Path(scratch)
        with zips.opened(path, called, MOST_BYTES) as packed:
            manifest = _manifest(packed, called)
            _unpack(packed, manifest, folder)
            made = datetime.fromisoformat(manifest.made)
            mover = _Mover(manifest, state)
            for name in layout.DATABASES.keys() & manifest.files:
                _move_database(folder / name, name, mover, called)
            crayons.relabel(folder, mover.moved)
            settings = _settings(folder / layout.SETTINGS, manifest, state, config)
        here, theirs = (read(each / layout.SIGNS_KEY) for each in (state, folder))
        yield Unpacked(state, config, folder, settings, made, _SIGNS * (here not in (None, theirs)))


def _foreign(called: str) -> BeetleError:
    return BeetleError(f"{called} is not a Beetle backup.")


def _newer(called: str) -> BeetleError:
    return BeetleError(f"{called} was made by a newer Beetle", "upgrade this one to restore it.")


def _manifest(packed: zipfile.ZipFile, called: str) -> Manifest:
    names = {name for name in packed.namelist() if not name.endswith("/")}
    if layout.MANIFEST not in names or packed.getinfo(layout.MANIFEST).file_size > _MOST_MANIFEST:
        raise _foreign(called)
    try:
        said = msgspec.json.decode(packed.read(layout.MANIFEST), type=dict[str, object])
        if msgspec.convert(said.get("version"), int) > layout.VERSION:
            raise _newer(called)
        manifest = msgspec.convert(said, Manifest)
    except msgspec.DecodeError as error:
        raise _foreign(called) from error
    places = [*manifest.moved.values(), *manifest.settings.values()]
    if names != {layout.MANIFEST, *manifest.files} or not all(map(zips.is_safe, places)):
        raise BeetleError(f"{called} has been changed since it was made.")
    if not (
        all(map(_is_known, manifest.files)) and manifest.settings.keys() <= {"rules", "gallery"}
    ):
        raise _foreign(called)
    return manifest


def _is_known(name: str) -> bool:
    fixed = name in (layout.SETTINGS, *layout.DATABASES) or name.startswith(f"{layout.SET_ASIDE}/")
    return fixed or bool(layout.AS_THEY_ARE.fullmatch(name) or layout.CRAYON.fullmatch(name))


def _unpack(packed: zipfile.ZipFile, manifest: Manifest, folder: Path) -> None:
    try:
        packed.extractall(folder, manifest.files)
    except (FileExistsError, FileNotFoundError, NotADirectoryError, IsADirectoryError) as error:
        raise zipfile.BadZipFile("one name is both a file and a folder") from error
    shutil.rmtree(folder / layout.SET_ASIDE, ignore_errors=True)


class _Mover:
    """Changes each full path in some JSON to where that file will be."""

    def __init__(self, manifest: Manifest, state: Path) -> None:
        self._new = {_json(old): _json(str(state / new)) for old, new in manifest.moved.items()}
        texts = self.moved(manifest.asked), manifest.asked
        self.asked = [f"{zlib.crc32(text.encode()):08x}" for text in texts]
        """The checksum of the settings that a match resumes under: as it will be, and as it was."""

    def moved(self, text: str) -> str:
        if not any(old in text for old in self._new):
            return text
        return re.sub(layout.JSON_TEXT, lambda found: self._new.get(found[0], found[0]), text)


def _move_database(path: Path, name: str, mover: _Mover, called: str) -> None:
    try:
        found = examine(path, layout.DATABASES[name])
    except CannotOpen as error:
        raise _newer(called) from error
    if not found.contents:
        raise zipfile.BadZipFile(name)
    with closing(found.contents.database) as database:
        if found.damaged:
            raise zipfile.BadZipFile(name)
        try:
            database.create_function("moved", 1, mover.moved)
            for table, column in layout.text_columns(database):
                database.execute(
                    f'UPDATE "{table}" SET "{column}" = moved("{column}")'
                    f""" WHERE typeof("{column}") = 'text' AND "{column}" != moved("{column}")"""
                )
            if name == archive.FILE:
                database.execute("UPDATE matches SET asked = ? WHERE asked = ?", mover.asked)
            ledger.begin(database, found.contents.ledger)
        except sqlite3.Error as error:
            raise zipfile.BadZipFile(name) from error
        for each in (path, copy_of(path)):
            each.write_bytes(database.serialize())


def _settings(path: Path, manifest: Manifest, state: Path, config: Path) -> bytes | None:
    """The new settings file, from the unpacked one. A backup never moves the state folder."""
    here, theirs = map(settings_file.read_or_salvage, (config, path))
    if elsewhere := manifest.computer != layout.this_computer():
        here = {**here, **_way_up(Editor(state, config))}
        if "rotate" in here:
            overrule_menu(path.parent, ["rotate"])
    if not (here or path.exists() or config.exists()):
        return None
    stay = {key: here.get(key) for key in ("state_dir", *_staying(here, theirs) * elsewhere)}
    text = read_to_edit(path) if path.exists() else "version = 1\n"
    path.write_bytes(changed(text, dict.fromkeys(["state_dir"])))
    if "state_dir" in settings_file.read_or_salvage(path):  # Spelt so as to be missed.
        raise zipfile.BadZipFile(path.name)
    path.unlink()
    places = {key: str(state / place) for key, place in manifest.settings.items()}
    return changed(text, stay | places)


def _way_up(editor: Editor) -> dict[str, int]:
    """The menu's `rotate`, which is in the database that a restore replaces."""
    return {key: value for key, value in editor.sources().menu.items() if key == "rotate"}


def _staying(here: Collection[str], theirs: Collection[str]) -> list[str]:
    """The keys that another computer's backup leaves. A spare kiosk with no wiring set takes it."""
    keys = [*OF_THE_COMPUTER, *({"mode"} - {*theirs})]
    for fitting in (keys_in("pins"), ("rotate",)):
        keys += fitting if any(key in here for key in fitting) else ()
    return keys


def _json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)

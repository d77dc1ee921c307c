"""Make a backup. It changes no file and takes no lock, so the game and the host can go on."""

import hashlib
import json
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import IO

import msgspec

from beetle_kiosk.backup import MOST_BYTES, layout
from beetle_kiosk.backup.layout import Manifest
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import zips
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.files.text import read_toml_text
from beetle_kiosk.media.recording import check_recording
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings import own_files
from beetle_kiosk.settings.own_files import Files
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import crayons, database
from beetle_kiosk.storage.folders import exports_folder

_PATH = re.compile(rf'"(rules|gallery|art|recording|skin)": ?({layout.JSON_TEXT})')
_ASIDE = re.compile(r".*\.(damaged|other|unconverted)-.*|.*/damaged-.*|.*\.old-key")


class Snapshot:
    """Everything as it is now. `notes` says what could not be taken."""

    def __init__(self, state: Path, config: Path) -> None:
        self.notes: list[str] = []
        self._state, self._moved = state, dict[str, str]()
        self._files: Files = {}
        found = self._take_state()
        has_settings = config.is_file()
        self._settings = settings_file.read_or_salvage(config) if has_settings else {}
        if has_settings:
            self._files[layout.SETTINGS] = config.read_bytes()
        named = [(key, path) for key, path in self._settings.items() if key in ("rules", "gallery")]
        # A rules file goes first, so that its art stays beside it.
        for key, path in (*named, *sorted(found, key=lambda each: (each[0] != "rules", each))):
            if path not in self._moved and Path(path).is_absolute():
                self._take_named(key, path)
        self.notes += [
            f"The settings name {path}, which could not be read, so it is not in the backup."
            for _, path in named
            if path not in (*self._moved, *BUILT_IN)
        ]

    def write(self, file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(layout.MANIFEST, msgspec.json.encode(self._manifest()))
            for name, each in self._files.items():
                archive.writestr(name, own_files.contents(each))

    def check_size(self) -> None:
        """Refuse to make what could not be restored."""
        files = self._files.values()
        size = sum(len(each) if isinstance(each, bytes) else each.stat().st_size for each in files)
        if size > 0.99 * MOST_BYTES or len(files) >= zips.MOST_FILES:
            raise BeetleError(
                f"A backup holds up to {MOST_BYTES // 10**6} MB, and this would be more",
                "remove a gallery that is not in use, or make its pictures smaller.",
            )

    def _manifest(self) -> Manifest:
        paths = {key: str(self._settings.get(key)) for key in ("rules", "gallery")}
        return Manifest(
            layout.VERSION,
            datetime.now().isoformat(timespec="seconds"),
            layout.this_computer(),
            list(self._files),
            self._moved,
            {key: self._moved[path] for key, path in paths.items() if path in self._moved},
            Sources({}, file=self._settings).asked(),
        )

    def _take_state(self) -> set[tuple[str, str]]:
        """Returns the paths that are stored, each with its key."""
        found = {each for name in layout.DATABASES for each in self._take_database(name)}
        for name, data in crayons.sound_files(self._state).items():
            self._files[f"{crayons.FOLDER}/{name}"] = data
            found |= set(_paths(data.decode())) if name.endswith(".json") else set()
        saved = {f"exports/{path.name}": path for path in exports_folder(self._state).glob("*")}
        for name, path in (dict(self._listing()) | saved).items():
            if _ASIDE.fullmatch(name):
                self._take_file(f"{layout.SET_ASIDE}/{name}", path)
            elif layout.AS_THEY_ARE.fullmatch(name):
                self._take_file(name, path)
        return found

    def _listing(self) -> Iterator[tuple[str, Path]]:
        for top in (self._state / name for name in (*layout.our_names(self._state), "exports")):
            for path in (top, *top.rglob("[!.]*")):
                yield path.relative_to(self._state).as_posix(), path

    def _take_file(self, name: str, path: Path) -> None:
        with suppress(FileNotFoundError):  # The host removes a round's rolls when it ends.
            if path.is_file():
                name = "/".join(map(zips.safe_name, name.split("/")))
                self._files[name] = path if name.startswith(own_files.FOLDER) else path.read_bytes()

    def _take_database(self, name: str) -> Iterator[tuple[str, str]]:
        path = self._state / name
        files = [each for end in ("", "-wal") for each in path.parent.glob(f"*{path.name}{end}")]
        if not files:
            return
        try:
            with closing(database.read(path.parent, layout.DATABASES[name])) as copy:
                self._files[name] = copy.serialize()
                for table, column in layout.text_columns(copy):
                    for (text,) in copy.execute(f'SELECT DISTINCT "{column}" FROM "{table}"'):
                        yield from _paths(str(text))
        except BeetleError as error:
            self.notes.append(f"{error} It is in the backup as it is, but will not be restored.")
            for each in files:
                self._take_file(f"{layout.SET_ASIDE}/{each.name}", each)

    def _take_named(self, key: str, typed: str) -> None:
        path, state = (Path(os.path.realpath(each)) for each in (typed, self._state))
        if path.is_relative_to(state):
            place = path.relative_to(state).as_posix()
            if place in self._files or any(name.startswith(f"{place}/") for name in self._files):
                self._moved[typed] = place
                return
        with suppress(OSError, BeetleError):
            if not (files := _used_files(key, Path(typed))):
                return
            for each in files.values():
                own_files.contents(each)  # So that one which cannot be read stops nothing else.
            digest = hashlib.sha256(os.fsencode(typed)).hexdigest()[:8]
            folder = f"{own_files.FOLDER}/{key}-{digest}"
            self._files |= {f"{folder}/{name}": each for name, each in files.items()}
            self._moved[typed] = folder if key == "gallery" else f"{folder}/{next(iter(files))}"
            for name, each in files.items():
                if isinstance(each, Path):
                    for spelt in (str(each), os.path.realpath(each)):
                        self._moved.setdefault(spelt, f"{folder}/{name}")


def to_save(state: Path, config: Path) -> Snapshot:
    """A snapshot for someone to keep, which is refused if it could not be restored."""
    _make_keys(state)
    snapshot = Snapshot(state, config)
    snapshot.check_size()
    return snapshot


def _make_keys(state: Path) -> None:
    """Before a backup, so that it opens the signs and kiosks that are made after it too."""
    with suppress(OSError):
        if not (state / layout.SIGNS_KEY).exists():
            TableLinks(state / "drive")
        if not (state / "drive" / "kiosk.key").exists():
            kiosk_key(state)


def _paths(text: str) -> Iterator[tuple[str, str]]:
    return ((key, json.loads(quoted)) for key, quoted in _PATH.findall(text))


def _used_files(key: str, path: Path) -> Files:
    """Only files of the right kind, as a path that came in a backup could name any at all."""
    if key == "gallery":
        return own_files.gallery_files(path)
    if key == "rules":
        is_rules = path.is_file() and "parts" in read_toml_text(path).lower()
        return own_files.with_named(path, own_files.beside(path)) if is_rules else {}
    if key == "recording":
        check_recording(path)
    elif key != "art" or path.suffix.lower() != ".svg":
        return {}
    return {zips.safe_name(path.name): path}

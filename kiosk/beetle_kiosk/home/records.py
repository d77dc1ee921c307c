"""What has been played, read from the state folder. Nothing is written, and no lock is taken."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from aiohttp import web

from beetle_kiosk.drawing import cache
from beetle_kiosk.drive.host import schema
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.home.site import Home
from beetle_kiosk.modes.classroom import lesson
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.overlays.collection_page import ERASING
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive, crayons, database
from beetle_kiosk.storage.checking import log_of
from beetle_kiosk.storage.collection import Collection
from beetle_kiosk.storage.folders import exports_folder
from beetle_kiosk.storage.recovery import copy_of, note_of

T = TypeVar("T")

CACHE_SECONDS = 300

thumbnails: dict[Collected, bytes] = {}
"""A cache, from which each reading takes the beetles that have gone."""


@dataclass(frozen=True)
class Games:
    """What the game has stored."""

    beetles: tuple[Collected, ...]
    days: tuple[days.Day, ...]
    lessons: list[lesson.Lesson]
    memory: Mapping[str, Any]


class _Cache(Generic[T]):
    """What was last read from a database, until it changes.

    A thread watches for that, so that erased names do not wait in memory for the next visit.
    """

    def __init__(self, file: str, read: Callable[[Path], T], folders: tuple[str, ...] = ()) -> None:
        self._file, self._read, self._folders = file, read, folders
        self._held: tuple[object, T] | None = None
        self._lock = threading.Lock()

    def __call__(self, state: Path) -> T:
        with self._lock:
            stamp = self._stamp(state)
            if not (held := self._held) or held[0] != stamp:
                self._held = held = stamp, self._read(state)
                threading.Thread(target=self._watch, args=(state, stamp), daemon=True).start()
            return held[1]

    def _watch(self, state: Path, stamp: object) -> None:
        until = time.monotonic() + CACHE_SECONDS
        while self._stamp(state) == stamp and time.monotonic() < until:
            time.sleep(1)
        with self._lock:
            if self._held and self._held[0] is stamp:
                self._held = None

    def _stamp(self, state: Path) -> object:
        """Files' times can be coarse, but the note counts every save."""
        main, found = state / self._file, list[object]([state])
        with suppress(OSError):
            found.append(note_of(main).read_bytes())
        labels = (path for each in self._folders for path in (state / each).glob("*"))
        for path in (main, log_of(main), copy_of(main), log_of(copy_of(main)), *labels):
            with suppress(OSError):
                found.append((path, (now := path.stat()).st_size, now.st_mtime_ns))
        return found


def _read_games(state: Path) -> Games:
    with archive.reading(state) as stored:
        memory, beetles = archive.memory(stored), Collection.read(stored, state, mending=False)
    going = memory.get(ERASING) or []  # Their files outlast a full disk or a power cut.
    beetles = beetles.without([each for each in beetles.coloured if each.id in going])
    for erased in set(thumbnails) - set(every := beetles.everything()):
        del thumbnails[erased]
        cache.clear()
    return Games(every, days.stored(memory), lesson.stored(memory), memory)


def _read_drives(state: Path) -> Mapping[int, Snapshot]:
    """Each drive that has had a round, by the serial that it starts at, the newest first."""
    with closing(database.read(state / "drive", schema.FORMAT)) as stored:
        every = {
            start: Snapshot(schema.read(stored, start).drive, schema.names(stored, start))
            for start in reversed(schema.beginnings(stored))
        }
    return {start: each for start, each in every.items() if each.drive.past}


def _read_coming(state: Path) -> Plan | None:
    """The settings of the latest drive, unless it is over or cannot be read."""
    with suppress(BeetleError), closing(database.read(state / "drive", schema.FORMAT)) as stored:
        for start in schema.beginnings(stored)[-1:]:
            if (latest := schema.read(stored, start).drive).stage != "prizes":
                return latest.plan
    return None


games = _Cache(archive.FILE, _read_games, crayons.FOLDERS[:1])
drives = _Cache(f"drive/{schema.FILE}", _read_drives)
coming = _Cache(f"drive/{schema.FILE}", _read_coming)


def plan(home: Home) -> KioskPlan:
    """The rules and the gallery of the settings file, as `beetle scan` and `history` take them."""
    options = {"state_dir": str(home.state)}
    if not home.config.exists():
        return Sources(options, forgiving=True).plan(content=False)
    return Sources.read(options, home.config, forgiving=True).plan(content=False)


def beetle(state: Path, id_: str) -> Collected:
    found = {each.id: each for each in games(state).beetles}.get(id_)
    return _there(found, "That beetle is no longer in the collection.")


def lesson_numbered(state: Path, number: str) -> lesson.Lesson:
    found = {str(each.number): each for each in games(state).lessons}.get(number)
    return _there(found, "That lesson is no longer kept.")


def drive(state: Path, start: str) -> Snapshot:
    return _there(drives(state).get(int(start)), "There is no such drive.")


def lesson_files(state: Path) -> dict[str, Path]:
    """What teachers have saved from the slides, which outlasts the lessons that are kept."""
    folders = state / "exports", exports_folder(state)  # A backup restores them to the first.
    found = (path for folder in folders for path in sorted(folder.glob("lesson-*")))
    return {path.name: path for path in found if path.suffix in (".png", ".csv")}


def _there(found: T | None, otherwise: str) -> T:
    if found is None:
        raise web.HTTPNotFound(text=otherwise)
    return found

"""Where state is kept, and who is using it."""

import errno
import hashlib
import json
import os
import shutil
import socket
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from beetle_hardware.pi import card
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import full_path
from beetle_kiosk.storage import running

CLAIM_SECONDS = 1.0  # For the last holder to finish stopping.
KEPT = "before-restoring"
"""The folder of the backups that are taken of whatever a restore replaces."""


def state_folder(given: Path | None) -> Path:
    """The state folder, with any restore that a power cut interrupted finished or undone."""
    folder = _named_folder(given)
    if os.path.isdir(folder / Swap.FOLDER):  # noqa: PTH112 - it never raises.
        with Swap(folder).settled():
            pass
    return folder


def _named_folder(given: Path | None) -> Path:
    if given:
        return full_path(given, Path())
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd.split(os.pathsep)[0])
    import platformdirs

    return platformdirs.user_state_path("beetle-kiosk", appauthor=False)


def exports_folder(state: Path) -> Path:
    """Where saved files go. On a desktop that is Documents, as nobody looks in the state folder."""
    import platformdirs

    if "STATE_DIRECTORY" in os.environ or state != state_folder(None):
        return state / "exports"
    return platformdirs.user_documents_path() / "Beetle"


def delete_kept(state: Path) -> None:
    """For an erasure, since the names are in these backups too."""
    _remove(state / KEPT)


def write_whole(path: Path, contents: bytes, *, private: bool = False) -> None:
    """Write a file whole or not at all, so that a full disk or a power cut spares the old one.

    A `private` file is for this user alone.
    """
    with writing_whole(path, private=private) as file:
        file.write(contents)


def write_settings(path: Path, contents: bytes, *, private: bool) -> None:
    """`write_whole` for a settings file. On a Pi's boot partition, root is asked to do it."""
    if path != card.CARD / "beetle.toml" or not os.access(card.SHARED, os.W_OK):
        write_whole(path, contents, private=private)
        return
    card.hand_over(path.name, contents)
    if not path.exists() or path.read_bytes() != contents:
        raise BeetleError("The settings could not be saved, as the card is full or read-only.")


@contextmanager
def writing_whole(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """`write_whole`, a piece at a time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except PermissionError as error:
        # Windows replaces no file that is open, and says only "Access is denied".
        if os.name == "nt" and error.filename2 and path.is_file() and os.access(path, os.W_OK):
            why = "it is open in another program. Close it there, and try again"
            raise PermissionError(error.errno, why, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_named(path: Path, contents: bytes, *, private: bool = False) -> None:
    """`write_whole` for a path that a user typed, which may be a link, a pipe or /dev/stdout."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(contents)
        else:
            write_whole(full_path(path, Path()), contents, private=private)
    except OSError as error:
        raise BeetleError(f"{path} cannot be written: {error.strerror}.") from error


class Claim:
    """One program's hold on a folder, by SQLite's lock on a file: portable, and it dies with us."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, ExitStack()
        self._locked: os.stat_result | None = None

    def hold(self) -> None:
        """Keep the lock, once a second. If another program gets in first, saving stops."""
        self.take(patience=0)

    def take(self, patience: float) -> bool:
        """Lock the file, again if it has been removed. False if another program has it."""
        with suppress(OSError):
            if self._locked and os.path.samestat(self._locked, self._path.stat()):
                return True
        self.close()
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = self._lock.enter_context(closing(sqlite3.connect(self._path, timeout=patience)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            self._locked = self._path.stat()
        except (OSError, sqlite3.Error) as error:
            # Any other fault is the folder's, and whatever stores there will report it.
            return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def close(self) -> None:
        self._locked = None
        self._lock.close()


@contextmanager
def claim(folder: Path, name: str) -> Iterator[Claim]:
    """Refuse a second `beetle NAME` on one folder."""
    path = folder / f"{name}.lock"
    with ExitStack() as stack:
        held = stack.enter_context(closing(Claim(path)))
        if not (_reserve(path, stack) and held.take(CLAIM_SECONDS)):
            raise BeetleError(
                f"beetle {name} is already running on {folder}",
                "stop it, or give this one another --state-dir.",
            )
        running.forget(folder, name)
        yield held


class Swap:
    """Replace a state folder's files and the settings file as one, even if the power is cut.

    The new files wait beside a journal. Writing the settings file commits them, and every later
    step can be repeated, so whoever next opens the folder finishes the swap or throws it away.
    """

    FOLDER = ".restoring"

    def __init__(self, state: Path) -> None:
        self._state, self._work = state, state / self.FOLDER
        self._new = self._work / "new"

    @contextmanager
    def settled(self) -> Iterator[None]:
        """Have the swap to ourselves, and leave none half done."""
        with closing(Claim(self._state / "restore.lock")) as held:
            if not held.take(patience=60):
                raise BeetleError(f"A backup is being restored in {self._state}", "wait for it.")
            self._finish()
            try:
                yield
            finally:
                self._finish()

    def make(self, new: Path, old: Iterable[str], config: Path, settings: bytes | None) -> None:
        """Put the files under `new` in place of the `old` names. None writes no settings file."""
        with self.settled():
            for path in filter(Path.is_file, new.rglob("*")):
                write_whole(self._new / path.relative_to(new), path.read_bytes(), private=True)
            journal = {"version": 1, "old": list(old), "config": str(config)}
            entry = json.dumps({**journal, "settings": _digest(settings)}).encode()
            flush(self._state, self._work, self._new, *self._new.rglob("*"))
            write_whole(self._work / "waiting", entry)
            flush(self._work)
            if settings is not None:
                write_settings(config, settings, private=not config.exists())
                flush(config.parent)

    def _finish(self) -> None:
        waiting, clearing, moving = (self._work / n for n in ("waiting", "clearing", "moving"))
        if waiting.exists():
            journal = json.loads(waiting.read_bytes())
            config = Path(journal["config"])
            done = journal["settings"] == _digest(config.read_bytes() if config.exists() else None)
            waiting.replace(clearing) if done else waiting.unlink()
            flush(self._work)
        if clearing.exists():
            for name in json.loads(clearing.read_bytes())["old"]:
                _remove(self._state / name)
            flush(self._state)
            clearing.replace(moving)
            flush(self._work)
        if moving.exists():
            places = {path: self._state / path.relative_to(self._new) for path in self._files()}
            for path, place in places.items():
                place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.replace(place)
            flush(self._state, *{place.parent for place in places.values()})
        _remove(self._work)

    def _files(self) -> Iterator[Path]:
        return filter(Path.is_file, self._new.rglob("*"))


def _digest(contents: bytes | None) -> str:
    return "" if contents is None else hashlib.sha256(contents).hexdigest()


def flush(*paths: Path) -> None:
    """Have these folders' entries reach the disk. Windows cannot open a folder, and needs none."""
    for folder in filter(Path.is_dir, paths):
        with suppress(OSError), ExitStack() as opened:
            opened.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            os.fsync(descriptor)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _reserve(path: Path, stack: ExitStack) -> bool:
    """Hold the path's name in Linux's kernel too, where removing the folder cannot reach it.

    Nothing listens on the socket. Windows needs none, as it refuses to remove a locked file.
    """
    if sys.platform == "linux":
        name = f"\0beetle-{hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()}"
        holder = stack.enter_context(socket.socket(socket.AF_UNIX))
        give_up = time.monotonic() + CLAIM_SECONDS
        while not holder.getsockname():
            try:
                holder.bind(name)
            except OSError as error:
                if error.errno != errno.EADDRINUSE or time.monotonic() >= give_up:
                    return error.errno != errno.EADDRINUSE
                time.sleep(0.05)
    return True

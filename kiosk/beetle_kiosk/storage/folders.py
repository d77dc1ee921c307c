"""Where state is kept, and who is using it."""

import errno
import hashlib
import os
import socket
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import full_path

CLAIM_SECONDS = 1.0  # For the last holder to finish stopping.


def state_folder(given: Path | None) -> Path:
    if given:
        return full_path(given, Path())
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd.split(":")[0])
    import platformdirs

    return platformdirs.user_state_path("beetle-kiosk", appauthor=False)


def exports_folder(state: Path) -> Path:
    """Where saved files go. On a desktop that is Documents, as nobody looks in the state folder."""
    import platformdirs

    if "STATE_DIRECTORY" in os.environ or state != state_folder(None):
        return state / "exports"
    return platformdirs.user_documents_path() / "Beetle"


def write_whole(path: Path, contents: bytes, *, private: bool = False) -> None:
    """Write a file whole or not at all, so that a full disk or a power cut spares the old one.

    A `private` file is for this user alone.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(contents)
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


def write_named(path: Path, contents: bytes) -> None:
    """`write_whole` for a path that a user typed, which may be a link, a pipe or /dev/stdout."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(contents)
        else:
            write_whole(full_path(path, Path()), contents)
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
        yield held


def _reserve(path: Path, stack: ExitStack) -> bool:
    """Hold the path's name in Linux's kernel too, where removing the folder cannot reach it.

    Nothing listens on the socket. Windows needs none, as it refuses to remove a locked file.
    """
    if sys.platform == "linux" and hasattr(socket, "AF_UNIX"):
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

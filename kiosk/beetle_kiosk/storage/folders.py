"""Where state is kept, and who is using it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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
    """On a desktop that is Documents, as people do not look in the usual state folder."""
    import platformdirs

    if "STATE_DIRECTORY" in os.environ or state != state_folder(None):
        return state / "exports"
    return platformdirs.user_documents_path() / "Beetle"


def write_whole(path: Path, contents: bytes, *, private: bool = False) -> None:
    """Whole or not at all, so that a full disk or a power cut spares the last file of that name.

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


@contextmanager
def claim(folder: Path, name: str) -> Iterator[None]:
    """Refuse a second `beetle NAME` on one folder. SQLite's lock is portable, and dies with us."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / f"{name}.lock", timeout=CLAIM_SECONDS)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Any other fault is the folder's, and whatever stores there will report it.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise BeetleError(
                    f"beetle {name} is already running on {folder}",
                    "stop it, or give this one another --state-dir.",
                ) from error
        yield

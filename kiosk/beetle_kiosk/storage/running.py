"""How the home page learns of a running game or host, and asks it to stop, whoever started it.

Files do both, since Windows has no signal that lets a program with no console finish its work.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

FOLDER = "home"
"""In the state folder. All that is in it is of this computer and this moment, so needs no copy."""


@dataclass(frozen=True)
class Status:
    """What a running program says of itself."""

    mode: str = ""
    screen: str = ""
    bound: str = ""
    """The address that it listens on, if it has pages."""
    port: int = 0
    paths: dict[str, str] = field(default_factory=dict, repr=False)
    """Its links, most of them secret, without their address and by whom they are for."""
    reached: bool = False
    """Whether any other device has got through to it."""
    admitted: int = 0
    """How many times its owner's link has been opened, so that a screen can stop showing it."""
    pid: int = field(default_factory=os.getpid)
    version: Literal[1] = 1


class Beacon:
    """A program's end, for as long as it has its claim. `tick` is for once a second."""

    def __init__(self, state: Path, name: str, stop: Callable[[], object]) -> None:
        self._state, self._name, self._stop = state, name, stop
        self._path = state / FOLDER / f"{name}.json"
        self._told: Status | None = None

    def tick(self, status: Status) -> None:
        with suppress(OSError):  # Playing matters more than being seen.
            if status != self._told or not self._path.exists():
                self._path.parent.mkdir(mode=0o700, exist_ok=True)
                self._path.touch(0o600)  # No fsync: it would hold up the first picture.
                self._path.write_bytes(msgspec.json.encode(status))
                self._told = status
            if self._path.with_suffix(".stop").exists():
                self._stop()

    def close(self) -> None:
        forget(self._state, self._name)


def forget(state: Path, name: str) -> None:
    """Remove a program's status, and any request that it stop. One that was killed leaves them."""
    for kind in ("json", "stop"):
        with suppress(OSError):
            path = state / FOLDER / f"{name}.{kind}"
            os.truncate(path, 0)  # Windows removes no file while the home page is reading it.
            path.unlink()


def is_running(state: Path, name: str) -> bool:
    """Whether `beetle NAME` has its claim, which cannot outlive it as a file can."""
    if not os.path.isfile(path := state / f"{name}.lock"):  # noqa: PTH113
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def status(state: Path, name: str) -> Status | None:
    """What it last said, which means nothing unless it `is_running`."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((state / FOLDER / f"{name}.json").read_bytes(), type=Status)
    return None


def ask_to_stop(state: Path, name: str) -> None:
    (state / FOLDER).mkdir(mode=0o700, exist_ok=True)
    (state / FOLDER / f"{name}.stop").touch()

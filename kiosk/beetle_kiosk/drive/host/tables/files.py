"""The judge's notes on the round in hand, so that a restarted host can carry on.

Each kiosk holds its own rolls, so these files are not flushed. One that is lost or damaged costs
only what a restart would cost without it.
"""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Generic, Literal, TypeVar

import msgspec

log = logging.getLogger(__name__)

T = TypeVar("T")


class _RoundFile(msgspec.Struct, Generic[T]):
    version: Literal[1]
    drive: str
    round: int
    value: T


class RoundFiles:
    """A folder of JSON values that belong to one round. A later round's take the same files."""

    def __init__(self, folder: Path, drive: str, round_: int) -> None:
        self.key = drive, round_
        self._folder = folder
        self._written: dict[str, bytes] = {}
        self._failed = False

    def read(self, name: str, kind: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            text = (self._folder / f"{name}.json").read_bytes()
            stored = msgspec.json.decode(text, type=_RoundFile[msgspec.Raw])
            if (stored.drive, stored.round) == self.key:
                return msgspec.json.decode(stored.value, type=kind)
        return None

    def write(self, name: str, value: object) -> None:
        text = msgspec.json.encode(_RoundFile(1, *self.key, value))
        if self._written.get(name) == text:
            return
        try:
            if not (path := self._folder / f"{name}.json").exists():
                self._folder.mkdir(mode=0o700, exist_ok=True)
                path.touch()
            with path.open("r+b") as file:  # Replacing or emptying a file makes ext4 flush it.
                file.write(text.ljust(path.stat().st_size))
            self._written[name] = text
        except OSError as error:
            if not self._failed:
                log.warning("The tables' rolls are not being saved (%s).", error)
            self._failed = True

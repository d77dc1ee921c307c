"""The secrets in a folder: a key for each kind of visitor, and which links have been withdrawn.

Each file has a second copy with a checksum. They are not in a database, so that `beetle sheets` can
make one while a host runs, and a user can delete or copy a key.
"""

import logging
import operator
import re
import secrets
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.storage.recovery import copy_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_PREFIX, _DIGITS = "beetle-key-1 ", 24
_USES = {"tables": "Signs that are already printed", "kiosk": "Kiosks with the old key"}


@dataclass(frozen=True)
class _Sealed:
    version: Literal[2]
    crc: int
    value: msgspec.Raw


class Keyring:
    """The keys in one folder, made and mended as they are asked for.

    `tell` is given whatever has befallen a file. A folder that cannot be read raises OSError.
    """

    def __init__(self, folder: Path, tell: Callable[[str], None] = log.warning) -> None:
        self.folder, self.tell = folder, tell
        self._files: dict[Path, tuple[bytes, bytes]] = {}

    def key(self, holder: str, *, expected: bool = False, must_save: bool = True) -> str:
        """The key in HOLDER.key. Deleting that file, or copying another over it, replaces it.

        `expected` says that there has been one. Without `must_save`, a new one may be only for now.
        """
        path = self.folder / f"{holder}.key"
        stored, copy = read(path), unsealed(read(copy_of(path)), str)
        text = (stored or b"").decode("ascii", "replace").strip()
        found = text[-_DIGITS:] if re.fullmatch(f"{_PREFIX}[0-9a-f]{{{_DIGITS}}}", text) else ""
        if copy and stored is not None and found != copy and not _is_another(found, copy):
            self.tell(f"{path.name} was damaged, and has been mended from its copy.")
            found = copy
        current, news = found or secrets.token_hex(_DIGITS // 2), ""
        if current != copy and (copy or (not found and (stored is not None or expected))):
            cause = "changed" if found else "missing" if stored is None else "damaged"
            uses = _USES.get(holder, "Links with the old key")
            news = f"{path.name} was {cause}, so there is a new key. {uses} no longer work."
        try:
            if copy and current != copy:
                self._write(old := path.with_suffix(".old-key"), _plain(copy))
                news += f" To go back, stop Beetle and copy {old.name} over {path.name}."
            self.keep(path, _plain(current), sealed(current))
        except OSError:
            if must_save and not found:
                raise
            self._files[path] = _plain(current), sealed(current)
        if news:
            self.tell(news)
        return current

    def keep(self, path: Path, contents: bytes, copy: bytes) -> None:
        """Write a file and its copy, if they differ from these. Only the file's failure raises."""
        if read(path) != contents:
            self._write(path, contents)
        self._files[path] = contents, copy
        if read(copy_of(path)) != copy:
            with suppress(OSError):  # One that is out of date must go, and `tend` then makes it.
                copy_of(path).unlink(missing_ok=True)
                self._write(copy_of(path), copy)

    def tend(self) -> None:
        """Save again what went with a folder that was removed, or could not be saved before."""
        for path, (contents, copy) in self._files.items():
            with suppress(OSError):
                if not copy_of(path).exists():
                    if not path.exists():
                        self._write(path, contents)
                    self._write(copy_of(path), copy)

    def _write(self, path: Path, contents: bytes) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, contents, private=True)


def kiosk_key(state: Path) -> str:
    """What kiosks know this computer's drive by. Ask before starting two programs that need it."""
    return Keyring(state / "drive").key("kiosk")


def read(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def sealed(value: object) -> bytes:
    text = msgspec.json.encode(value)
    return msgspec.json.encode(_Sealed(2, zlib.crc32(text), msgspec.Raw(text)))


def unsealed(data: bytes | None, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    with suppress(ValueError, msgspec.DecodeError):
        found = msgspec.json.decode(data or b"", type=_Sealed)
        if zlib.crc32(bytes(found.value)) == found.crc:
            return msgspec.json.decode(found.value, type=kind)
    return None


def _plain(secret: str) -> bytes:
    return f"{_PREFIX}{secret}\n".encode()


def _is_another(found: str, copy: str) -> bool:
    """Damage leaves most digits alone. Two random keys share one or two."""
    return bool(found) and sum(map(operator.eq, found, copy)) <= _DIGITS // 2

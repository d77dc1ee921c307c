"""The drive's own art and recording, as the host offers them to kiosks."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from beetle_kiosk.drive.link.own_files import MOST_BYTES, digest
from beetle_kiosk.drive.link.wire import portable
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import read_bytes
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.recording import as_wav


class OfferedFile(NamedTuple):
    name: str = ""
    """Its SHA-256, or empty if there is none, or it has been lost since the drive began."""
    data: bytes = b""


def offered(rules: Rules) -> tuple[OfferedFile, OfferedFile]:
    """The art, and the recording as plain WAV."""
    art = rules.art if rules.art != portable(rules).art else None
    return _offer(art, sound=False), _offer(rules.recording, sound=True)


def _offer(path: str | None, sound: bool) -> OfferedFile:
    if path:
        with suppress(OSError):
            found = Path(path).stat()
            return _read(Path(path), sound, (found.st_mtime_ns, found.st_size))
    return OfferedFile()


@lru_cache(maxsize=2)
def _read(path: Path, sound: bool, version: object) -> OfferedFile:
    with suppress(BeetleError):
        data = read_bytes(as_wav(path) if sound else path, MOST_BYTES)
        return OfferedFile(digest(data), data)
    return OfferedFile()

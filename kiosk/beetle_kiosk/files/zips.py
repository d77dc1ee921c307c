"""Zip files from anywhere, and the names of files that every system can hold."""

import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import shortened

MOST_FILES = 20_000
_MOST_INDEX = 200 * MOST_FILES
_MOST_RATIO, _ANY_RATIO = 100, 30_000_000
"""Past so many bytes, nothing of Beetle's packs that much smaller."""
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
_UNSAFE = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]$|^$'
    r"|^(?=(con|prn|aux|nul|com.|lpt.|con\w+\$) *(\.|$))",
    re.IGNORECASE,
)


def safe_name(name: str) -> str:
    """One file's name, with _ for whatever Windows or FAT would refuse or take for a device."""
    return _UNSAFE.sub("_", name[-100:])


def is_safe(path: str) -> bool:
    """Whether a path with / stays inside its folder, and means the same on every system."""
    return len(path) <= 240 and all(safe_name(part) == part for part in path.split("/"))


@contextmanager
def opened(path: Path, called: str, most: int) -> Iterator[zipfile.ZipFile]:
    """A zip that unpacks to at most so many bytes, of plain files with safe names."""
    too_large = BeetleError(
        f"{called} is too large: the most is {most // 10**6} MB unpacked, in {MOST_FILES:,} files."
    )
    if (packed := path.stat().st_size) > most or _index_bytes(path) > _MOST_INDEX:
        raise too_large
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            size = sum(each.file_size for each in entries)
            if len(entries) > MOST_FILES or size > min(most, _ANY_RATIO + _MOST_RATIO * packed):
                raise too_large
            _check_entries(entries, called)
            yield archive
    except _DAMAGE as error:
        raise BeetleError(f"{called} is damaged, or was not copied whole.") from error


def _check_entries(entries: list[zipfile.ZipInfo], called: str) -> None:
    seen: set[str] = set()
    for each in entries:
        name, kind = each.filename.removesuffix("/"), stat.S_IFMT(each.external_attr >> 16)
        if not is_safe(name) or name.lower() in seen or kind not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise BeetleError(f"{called} holds {shortened(name)!r}, which is not safe to unpack.")
        # Python unpacks the other methods without a limit.
        if (
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            or each.flag_bits & 1
        ):
            raise BeetleError(f"{called} has a password, or is not an ordinary zip file.")
        if each.header_offset < 0:
            raise zipfile.BadZipFile(name)
        seen.add(name.lower())


def _index_bytes(path: Path) -> int:
    """The size that the file claims for its index, which `ZipFile` reads with no limit."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2**16 - 100))
        tail = file.read()
    if (end := tail.rfind(b"PK\5\6", 0, len(tail) - 18)) < 0:
        return 0
    is_zip64 = tail[max(0, end - 20) : end].startswith(b"PK\6\7")
    return int.from_bytes(
        tail[end - 36 : end - 28] if is_zip64 else tail[end + 12 : end + 16], "little"
    )

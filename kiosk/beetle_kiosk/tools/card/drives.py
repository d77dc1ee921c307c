"""Find flashed cards among this computer's drives."""

import os
import sys
from pathlib import Path
from string import ascii_uppercase

from beetle_kiosk.tools.card.partition import is_flashed

ROOT = Path("/")
_MOUNTS = ("Volumes/*", "media/*", "media/*/*", "run/media/*", "run/media/*/*")
_SEM_FAILCRITICALERRORS = 1
_REMOVABLE, _FIXED = 2, 3  # Some readers say that they are fixed. A network drive may hang.


def flashed_cards() -> list[Path]:
    """The boot partitions that are mounted now, whether or not Beetle could install from them."""
    return [drive for drive in _drives() if is_flashed(drive)]


def _drives() -> list[Path]:
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        # Or an empty reader brings up "Insert a disk". It stays set, for a card that is pulled out.
        kernel.SetErrorMode(kernel.GetErrorMode() | _SEM_FAILCRITICALERRORS)
        kinds = {f"{each}:\\": kernel.GetDriveTypeW(f"{each}:\\") for each in ascii_uppercase}
        return [Path(drive) for drive, kind in kinds.items() if kind in (_REMOVABLE, _FIXED)]
    found = sorted(path for pattern in _MOUNTS for path in ROOT.glob(pattern))
    return [path for path in found if not _is_inside_a_drive(path)]


def _is_inside_a_drive(path: Path) -> bool:
    """Such as a copy of a card that is kept on a USB disk."""
    return os.path.ismount(path.parent) and not os.path.ismount(path)

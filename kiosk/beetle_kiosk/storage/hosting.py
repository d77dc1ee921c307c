"""Whether a Pi is to host a drive. It is one file, so the wish outlasts a power cut.

The game's menu, the home page and the installer write it. systemd runs the host while it is there.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from beetle_kiosk.storage.folders import write_whole

FILE = "hosting.json"


@dataclass(frozen=True)
class Hosting:
    """How the drive is to be hosted."""

    own_wifi: bool
    is_table: bool
    """Whether the Pi's own screen and button are a table too."""
    key: str = field(repr=False)
    """What its kiosks know the host by."""
    version: Literal[1] = 1


def wanted(state: Path) -> Hosting | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((state / FILE).read_bytes(), type=Hosting)
    return None


def want(state: Path, hosting: Hosting | None) -> None:
    if hosting:
        write_whole(state / FILE, msgspec.json.encode(hosting), private=True)
    elif (state / FILE).exists():
        (state / FILE).unlink()
        folder = os.open(state, os.O_RDONLY)
        try:
            os.fsync(folder)  # She may pull the plug at once.
        finally:
            os.close(folder)

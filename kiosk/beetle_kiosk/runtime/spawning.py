"""Start another of Beetle's commands, with no console, to run on whatever becomes of this one."""

import subprocess
import sys
from collections.abc import Mapping
from typing import IO, Any

_DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


def spawn(
    command: str, options: Mapping[str, object], errors: IO[bytes] | None = None
) -> "subprocess.Popen[bytes]":
    """Anyone on the computer can read the options, so none may be a secret. None is left out."""
    words = [
        f"--{'' if value else 'no-'}{key}" if isinstance(value, bool) else f"--{key}={value}"
        for key, value in options.items()
        if value is not None
    ]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "beetle_kiosk", command, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,  # It prints its links there.
        stderr=errors or subprocess.DEVNULL,
        **_DETACHED,
    )

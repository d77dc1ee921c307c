"""Find and read the settings file."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import KeyFault, parse_toml, read_toml_text

ON_THE_CARD = Path("/boot/firmware/beetle.toml")


def personal() -> Path:
    """Where this user's own settings file is, or would be."""
    import platformdirs

    return platformdirs.user_config_path("beetle-kiosk", appauthor=False) / "beetle.toml"


def find(given: Path | None) -> Path | None:
    if given:
        return given
    # Unlike pathlib's, this test passes over a folder that we may not look in.
    return next(filter(os.path.isfile, (personal(), ON_THE_CARD)), None)


def read(path: Path) -> dict[str, Any]:
    text = read_toml_text(path)
    try:
        return _keys(text, path)
    except KeyFault as fault:
        raise BeetleError(f"{path}{_line_of(fault.key, text)}: {fault}") from fault


def salvage(path: Path) -> dict[str, Any]:
    """What the lines that are right say, for a kiosk that has never had a good file."""
    good: dict[str, Any] = {}
    with suppress(BeetleError):
        for line in read_toml_text(path).splitlines():
            with suppress(BeetleError):
                good |= _keys(line, path)
    return good


def read_or_salvage(path: Path) -> dict[str, Any]:
    try:
        return read(path)
    except BeetleError:
        return salvage(path)


def _keys(text: str, path: Path) -> dict[str, Any]:
    from beetle_kiosk.settings.reading import read_keys  # Slow to import, and there may be no file.

    return read_keys(parse_toml(text, path), path.parent)


def _line_of(key: str, text: str) -> str:
    words = "[-_ ]".join(map(re.escape, re.split("[-_ ]", key)))
    pattern = re.compile(rf"""\s*\[?["']?{words}["']?\s*[=\].]""", re.IGNORECASE)
    lines = [number for number, line in enumerate(text.split("\n"), 1) if pattern.match(line)]
    return f", line {lines[-1]}" if lines else ""

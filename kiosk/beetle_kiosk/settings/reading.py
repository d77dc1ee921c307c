"""Read settings as they were typed, in options or in a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beetle_kiosk.engine import setting_readers as readers
from beetle_kiosk.engine.settings import LENGTH_KEYS, SETTINGS
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.rules import locate
from beetle_kiosk.files.text import KeyFault, full_path, tidy_keys
from beetle_kiosk.modes import MODES

VERSION = 1
WORDS = {key: each.takes for key, each in SETTINGS.items() if not callable(each.takes)}
WORDS["mode"] = tuple(MODES)


def _version(key: str, value: object) -> int:
    if str(value) != str(VERSION):
        raise BeetleError(f"this Beetle reads version {VERSION} of the settings, not {value}.")
    return VERSION


READERS: dict[str, values.Reader[Any]] = {
    "version": _version,
    **{
        key: each.takes if callable(each.takes) else values.choice(WORDS[key])
        for key, each in SETTINGS.items()
    },
}


def read_keys(typed: Mapping[str, object], folder: Path) -> dict[str, Any]:
    """Clean values. Paths are taken from `folder`, and a fault says which key it is in."""
    clean: dict[str, Any] = {}
    for key, value in tidy_keys(typed, READERS).items():
        try:
            clean[key] = READERS[key](key, value)
            if key == "rules":
                clean[key] = locate(clean[key], folder)
            elif READERS[key] is readers.path:
                clean[key] = str(full_path(clean[key], folder))
        except BeetleError as error:
            raise KeyFault(key, str(error)) from error
    if len(lengths := [key for key in LENGTH_KEYS if key in clean]) > 1:
        raise KeyFault(lengths[1], f"{' and '.join(lengths)} each set the length: keep only one.")
    clean.pop("version", None)
    return clean

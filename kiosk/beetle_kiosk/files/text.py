"""Read a small file that a person typed."""

import difflib
import logging
import os
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.messages import hide_secrets, holds_secret

log = logging.getLogger(__name__)

MOST_TOML_BYTES = 64_000
MISPLACED_SECRET = '{} looks like a drive’s key, which belongs in drive_key = "…".'
_MOST_DOTS = 100
_NAME = re.compile(r"\[?[^\W\d](?:[^\W\d]|[ .-]){0,29}\]?")
_SECRET_NAME = re.compile("dri|ke?y|pass|secret|token", re.IGNORECASE)

ENCODINGS = {
    "cp1252": "Western European",
    "mac-roman": "Old Mac",
    "cp850": "MS-DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese",
    "cp932": "Japanese",
}
"""The ones to offer, by Python's names."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DETECTED = frozenset((*_UNICODE, "cp1252", "cp1250", "cp1251", "cp1253", "cp1254"))
"""With mac-roman among them, Siân is often read as Si‚n."""


def full_path(typed: str | Path, folder: Path) -> Path:
    """A path as typed, from that folder. pathlib's ways raise on ~nobody and on a loop of links."""
    return Path(os.path.realpath(folder / os.path.expanduser(typed)))  # noqa: PTH111


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BeetleError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise BeetleError(f"{path} is larger than the limit of {limit // 1000:,} KB.")
    return data


def decode(data: bytes, encoding: str = "") -> str:
    """Text from bytes as Notepad, Excel or any editor saved them."""
    text = data.decode(encoding or _detect(data), "replace")
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def _detect(data: bytes) -> str:
    """This is `chardet.detect` less its naming of the language, which takes 30 MB for any file."""
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core as detect

    best = detect(data, EncodingEra.ALL, len(data), include_encodings=_DETECTED)[0]
    return best.encoding or "utf-8"  # It names none for a file that is not text.


def guessed_encoding(data: bytes) -> str:
    """The encoding that `decode` takes, if the text is not Unicode and so it may be wrong."""
    return "" if data.isascii() or (encoding := _detect(data)) in _UNICODE else encoding


def encoding_warning(path: Path, data: bytes) -> str:
    """Which encoding was guessed for a file, if one was, and how to put it right."""
    if not (encoding := guessed_encoding(data)):
        return ""
    taken = f"{encoding} ({ENCODINGS[encoding]})"
    return (
        f"{path} is not Unicode, and was read as {taken}. If letters look wrong, save it as UTF-8."
    )


@lru_cache(maxsize=8)
def text_of(path: Path, data: bytes) -> str:
    """A file's text. A guess at its encoding is logged, and the cache makes that once."""
    if warning := encoding_warning(path, data):
        log.warning("%s", warning)
    return decode(data)


def read_toml_text(path: Path) -> str:
    """A TOML file's text, less the no-break spaces that come with a line from a web page."""
    text = text_of(path, read_bytes(path, MOST_TOML_BYTES)).replace("\N{NO-BREAK SPACE}", " ")
    return "\n".join(text.splitlines()) + "\n"


def read_to_edit(path: Path) -> str:
    """Text for `edited_bytes`. Letters that could only be guessed stay the bytes that they were."""
    data = read_bytes(path, MOST_TOML_BYTES)
    text = data.decode("ascii", "surrogateescape") if guessed_encoding(data) else decode(data)
    return re.sub(r"\r\n?", "\n", text)


def edited_bytes(text: str) -> bytes:
    """What to write back, after a change in ASCII to the text from `read_to_edit`."""
    return text.encode("utf-8", "surrogateescape")


def parse_toml(text: str, source: object) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        # tomllib's memory grows as the square of the number of parts in a name like a.b.c.
        if len(re.findall(r"""\.[ \t]*[\w"'-]""", line)) > _MOST_DOTS:
            raise BeetleError(f"{source}, line {number}: this has far too many dots.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        cause = _cause(lines[number - 1], str(error))
        raise BeetleError(f"{source}, line {number}: {cause}.") from None
    except (RecursionError, ValueError) as error:
        raise BeetleError(f"{source} has a value that is far too long or deep.") from error


def _cause(line: str, complaint: str) -> str:
    """The line may hold a secret, so only a plain name or a plain word is ever quoted from it."""
    typed, equals, value = (part.strip() for part in line.partition("="))
    key = typed if _NAME.fullmatch(typed) else ""
    if "overwrite" in complaint or "twice" in complaint:
        return f"{key or 'this'} is given twice"
    if re.search(r"(^|[=\[,])\s*[“”„‘’«]|[“”’»]\s*\]?\s*$", line):
        return 'use straight quotes (") in place of the curly quotes'
    if not (equals and key) and not typed.startswith("["):
        return "a line must look like name = value, or start with # if it is a note"
    if "\\" in value:
        return "write / in place of each \\"
    if value.lower() in ("true", "false") and not value.islower():
        return f"write {value.lower()} in small letters"
    if " " in key:
        return f"write {key.replace(' ', '_')} in place of {key}"
    if key and value and value[0] not in "\"'[{":
        plain = re.fullmatch(r"\D{1,30}", value) and not _SECRET_NAME.search(key)
        return f'put the value in quotes, as in {key} = "{value if plain else "…"}"'
    return re.sub(r" \(at .*", "", complaint).lower()


def tidy_keys(table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Keys in any letter case, with - or _. An unknown one is refused, with the likeliest fix."""
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        key = re.sub(r"[- ]", "_", typed.strip().lower())
        if key not in known:
            raise KeyFault(typed, _unknown(typed, key, known))
        if key in tidy:
            raise KeyFault(typed, f"{key} is given twice.")
        tidy[key] = value
    return tidy


def _unknown(typed: str, key: str, known: Collection[str]) -> str:
    if holds_secret(typed):
        return MISPLACED_SECRET.format("this name")
    return f"{shortened(typed)} is not a known key{suggestion(key, known)}"


def shortened(text: str) -> str:
    """Text short enough for a message. A secret is hidden first, while it can be recognised."""
    text = hide_secrets(text)
    return text if len(text) <= 60 else f"{text[:59]}…"


class KeyFault(BeetleError):
    """A fault that can be traced to one key, and so to a line."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def suggestion(word: str, known: Collection[str]) -> str:
    """The end of a sentence about an unknown word."""
    if close := difflib.get_close_matches(word, known, n=1):
        return f": did you mean {close[0]}?"
    return f": choose from {', '.join(known)}."

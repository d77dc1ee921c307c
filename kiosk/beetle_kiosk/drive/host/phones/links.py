"""The link on each table's sign. It can be printed long before the host has an address."""

import hmac
import logging
import secrets
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from beetle_kiosk.drive.host.keys import key
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.referee.state import MOST_TABLES, insist
from beetle_kiosk.printing.details import TableLink
from beetle_kiosk.storage.folders import write_whole

log = logging.getLogger(__name__)

LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code spells nothing, and no letter that passes for a digit."""
CODE_LENGTH = 8


class _Choices(msgspec.Struct, frozen=True):
    version: Literal[1]
    on: bool = True
    replaced: dict[int, str] = {}
    """For each table whose link has been replaced, what makes its new one differ."""


class TableLinks:
    """A code is made from the folder's key and the table's number, and tells nothing of another."""

    def __init__(self, folder: Path) -> None:
        self._key, self._path = key(folder, "tables"), folder / "table-links.json"
        self._choices = self._read()

    @property
    def on(self) -> bool:
        return self._choices.on

    @cached_property
    def host_name(self) -> str:
        """The name that the host answers to by multicast DNS, whatever its address."""
        return f"beetle-{self._letters('name')[:4].lower()}.local"

    def code(self, table: int) -> str:
        """As it is printed: two groups of four letters."""
        letters = self._letters(f"table {table} {self._choices.replaced.get(table, '')}")
        return f"{letters[:4]}-{letters[4:]}"

    def path(self, table: int) -> str:
        return f"/t/{self.code(table)}"

    def printed(self, count: int, port: int) -> tuple[TableLink, ...]:
        """For the signs of the first `count` tables. There are none while links are off."""
        origin = f"http://{self.host_name}:{port}"
        tables = range(1, min(count, MOST_TABLES) + 1) if self.on else ()
        return tuple(TableLink(origin + self.path(table), self.code(table)) for table in tables)

    def table_of(self, typed: str) -> int | None:
        """Whatever the case, spaces and hyphens. It is for the caller to heed `on`."""
        letters = "".join(filter(str.isalnum, typed.upper()))
        return self._tables.get(self._sign(f"look up {letters[:4]}-{letters[4:]}"))

    def replace(self, table: int) -> None:
        insist(1 <= table <= MOST_TABLES, f"Tables are numbered from 1 to {MOST_TABLES}.")
        replaced = {**self._choices.replaced, table: secrets.token_hex(8)}
        self._write(msgspec.structs.replace(self._choices, replaced=replaced))

    def switch(self, on: bool) -> None:
        self._write(msgspec.structs.replace(self._choices, on=on))

    @cached_property
    def _tables(self) -> dict[bytes, int]:
        """By a signature of the code, so that the time of a look-up gives nothing away."""
        tables = range(1, MOST_TABLES + 1)
        return {self._sign(f"look up {self.code(table)}"): table for table in tables}

    def _sign(self, words: str) -> bytes:
        return hmac.digest(self._key.encode(), words.encode(errors="replace"), "sha256")

    def _letters(self, words: str) -> str:
        number, base = int.from_bytes(self._sign(words)), len(LETTERS)
        return "".join(LETTERS[number // base**place % base] for place in range(CODE_LENGTH))

    def _read(self) -> _Choices:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_Choices)
        except FileNotFoundError:
            return _Choices(1)
        except (OSError, msgspec.DecodeError, UnicodeError):
            log.warning(
                "%s cannot be read, so table links are off. If you turn them on, "
                "replace again any link that you had replaced.",
                self._path,
            )
            return _Choices(1, on=False)

    def _write(self, choices: _Choices) -> None:
        try:
            write_whole(self._path, msgspec.json.encode(choices), private=True)
        except OSError as error:
            raise NotSaved(f"That was not saved ({error}). Check the host's disk.") from error
        self._choices = choices
        vars(self).pop("_tables", None)

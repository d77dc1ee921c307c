"""The link on each table's sign. It can be printed long before the host has an address."""

import hmac
import secrets
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.referee.state import MOST_TABLES, insist
from beetle_kiosk.serving.keys import Keyring, read, sealed, unsealed
from beetle_kiosk.storage.recovery import copy_of
from beetle_kiosk.tools.printing.details import TableLink

LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code spells nothing, and no letter that passes for a digit."""
CODE_LENGTH = 8


def short_code(key: str, words: str) -> str:
    """Two groups of four letters, which tell nothing of the key."""
    number = int.from_bytes(hmac.digest(key.encode(), words.encode(), "sha256"))
    base = len(LETTERS)
    return tidied("".join(LETTERS[number // base**place % base] for place in range(CODE_LENGTH)))


def tidied(typed: str) -> str:
    letters = "".join(filter(str.isalnum, typed.upper()))
    return f"{letters[:4]}-{letters[4:]}"


class _Choices(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    saves: int = 0
    """Tells the later of the two copies."""
    on: bool = True
    replaced: dict[int, str] = {}
    """For each table whose link has been replaced, what makes its new one differ."""


class TableLinks:
    """Every table's code. Each is made from the folder's key, and tells nothing of another."""

    def __init__(self, folder: Path, keys: Keyring | None = None) -> None:
        self._keys, self._path = keys or Keyring(folder), folder / "table-links.json"
        used = self._path.exists() or copy_of(self._path).exists()
        self._choices = self._read()
        # Before the key, whose copy is how a later start knows that there were choices to lose.
        with suppress(NotSaved):
            self._write(self._choices)
        self._key = self._keys.key("tables", expected=used)

    @property
    def on(self) -> bool:
        return self._choices.on

    @cached_property
    def host_name(self) -> str:
        """The name that the host answers to by multicast DNS, whatever its address."""
        return f"beetle-{short_code(self._key, 'name')[:4].lower()}.local"

    def code(self, table: int) -> str:
        """A table's code as it is printed."""
        return short_code(self._key, f"table {table} {self._choices.replaced.get(table, '')}")

    def path(self, table: int) -> str:
        return f"/t/{self.code(table)}"

    def printed(self, count: int, port: int, address: str = "") -> tuple[TableLink, ...]:
        """The links for the first `count` tables' signs. There are none while links are off.

        Any phone can open an `address`, which is known ahead only on a Pi's own Wi-Fi.
        """
        origin = f"http://{address or self.host_name}:{port}"
        tables = range(1, min(count, MOST_TABLES) + 1) if self.on else ()
        return tuple(TableLink(origin + self.path(table), self.code(table)) for table in tables)

    def table_of(self, typed: str) -> int | None:
        """The table with this code, however it is spaced or cased, even while links are off."""
        return self._tables.get(self._sign(f"look up {tidied(typed)}"))

    def replace(self, table: int) -> None:
        insist(1 <= table <= MOST_TABLES, f"Tables are numbered from 1 to {MOST_TABLES}.")
        replaced = {**self._choices.replaced, table: secrets.token_hex(8)}
        self._change(replaced=replaced)

    def switch(self, on: bool) -> None:
        self._change(on=on)

    @cached_property
    def _tables(self) -> dict[bytes, int]:
        """Each table by a signature of its code, so that a look-up's time gives nothing away."""
        tables = range(1, MOST_TABLES + 1)
        return {self._sign(f"look up {self.code(table)}"): table for table in tables}

    def _sign(self, words: str) -> bytes:
        return hmac.digest(self._key.encode(), words.encode(errors="replace"), "sha256")

    def _read(self) -> _Choices:
        """The stored choices. If both copies are lost, any link may be stale, so all are off."""
        files = read(self._path), read(copy_of(self._path))
        with suppress(ValueError, msgspec.DecodeError):  # As Beetle 2.0 left it, with no checksum.
            return msgspec.json.decode(files[0] or b"", type=_Choices)
        if sound := [each for data in files if (each := unsealed(data, _Choices))]:
            return max(sound, key=lambda each: each.saves)
        if files == (None, None) and not copy_of(self._path.with_name("tables.key")).exists():
            return _Choices(1)
        self._keys.tell(
            f"{self._path.name} and its copy are lost, so table links are off. If you turn them "
            "on, under Phones, replace again any link that you had replaced."
        )
        return _Choices(1, on=False)

    def _change(self, **changes: object) -> None:
        self._write(
            msgspec.structs.replace(self._choices, saves=self._choices.saves + 1, **changes)
        )

    def _write(self, choices: _Choices) -> None:
        try:
            self._keys.keep(self._path, sealed(choices), sealed(choices))
        except OSError as error:
            raise NotSaved(f"That was not saved ({error}). Check the host's disk.") from error
        self._choices = choices
        vars(self).pop("_tables", None)

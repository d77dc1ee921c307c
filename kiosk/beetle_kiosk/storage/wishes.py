"""What a Pi has been asked to run. Each wish is a file, for which systemd starts a unit.

So the game needs no privilege to ask, and nothing listens until it has.
"""

import secrets
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from beetle_hardware.pi import Hotspot
from beetle_kiosk.storage.folders import Claim, flush, write_whole
from beetle_kiosk.storage.running import FOLDER

Flag = Literal["asked", "asked-own", "paired", "tablet"]
"""Set-up is open; it wants the Pi's own Wi-Fi whatever else there is; a phone is kept paired; the
screen is a tablet, and so needs a network. The first two do not outlast a restart.
"""
HOSTING_NOTE = "hosting.txt"
"""An export, by which a laptop knows a host's card. It cannot see the wishes."""


@dataclass(frozen=True)
class Hosting:
    """How a Pi hosts a drive."""

    own_wifi: bool = False
    rules: str = ""
    is_table: bool = True
    """Whether its own screen and button play too."""
    version: Literal[1] = 1


@dataclass(frozen=True)
class _OwnWifi:
    name: str
    password: str
    version: Literal[1] = 1


@dataclass(frozen=True)
class _HostsWifi:
    name: str
    version: Literal[1] = 1


def random_letters(count: int) -> str:
    """A secret to be typed from a screen. No letter of it is mistaken for another."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(count))


def new_hotspot() -> Hotspot:
    return Hotspot(f"Beetle-{1000 + secrets.randbelow(9000)}", random_letters(12))


class Wishes:
    """Those of one state folder."""

    def __init__(self, state: Path) -> None:
        self._folder = state / FOLDER

    def has(self, flag: Flag) -> bool:
        return (self._folder / flag).exists()

    def set(self, flag: Flag, wanted: bool = True) -> None:
        if wanted != self.has(flag):
            self._write(flag, b"" if wanted else None)

    def hosting(self) -> Hosting | None:
        try:
            return msgspec.json.decode((self._folder / "hosting").read_bytes(), type=Hosting)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError:  # systemd starts the host all the same.
            return Hosting()

    def set_hosting(self, hosting: Hosting | None) -> None:
        self._write("hosting", msgspec.json.encode(hosting) if hosting else None)

    def hosts_wifi(self) -> str:
        """The Wi-Fi that a table of a set leaves any other for."""
        with suppress(FileNotFoundError, msgspec.DecodeError):
            data = (self._folder / "hosts-wifi").read_bytes()
            return msgspec.json.decode(data, type=_HostsWifi).name
        return ""

    def set_hosts_wifi(self, name: str) -> None:
        self._write("hosts-wifi", msgspec.json.encode(_HostsWifi(name)) if name else None)

    def hotspot(self) -> Hotspot:
        """This Pi's own Wi-Fi, which is made up when it is first asked for."""
        with closing(Claim(self._folder / "own-wifi.lock")) as held:
            held.take(patience=5)  # Three programs may ask at once.
            if not (own := self.stored_hotspot()):
                self.set_hotspot(own := new_hotspot())
            return own

    def stored_hotspot(self) -> Hotspot | None:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            own = msgspec.json.decode((self._folder / "own-wifi").read_bytes(), type=_OwnWifi)
            return Hotspot(own.name, own.password)
        return None

    def set_hotspot(self, hotspot: Hotspot) -> None:
        self._write("own-wifi", msgspec.json.encode(_OwnWifi(hotspot.name, hotspot.password)))

    def _write(self, name: str, contents: bytes | None) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if contents is None:
            (self._folder / name).unlink(missing_ok=True)
        else:
            write_whole(self._folder / name, contents, private=True)
        flush(self._folder)

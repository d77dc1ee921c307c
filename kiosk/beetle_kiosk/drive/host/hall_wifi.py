"""The Wi-Fi that the signs, the board and the kiosks show to the hall.

It is a Pi's own, or else whatever the organiser has typed for the purpose. No password is ever
taken from the network that the computer has joined.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from beetle_hardware.pi import OWN_ADDRESS
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.protocol.wifi import Wifi
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.storage.wishes import Wishes
from beetle_kiosk.tools.card.wifi import WifiNetwork

FILE = "wifi.json"
NOT_TABLES = 2
"""The organiser's phone, and whatever shows the board."""


@dataclass(frozen=True)
class HallWifi:
    """What is shown, if anything is."""

    shown: Wifi | None = None
    address: str = ""
    """The host's, on a Pi's own Wi-Fi. On any other it may change."""


@dataclass(frozen=True)
class _Typed:
    wifi: Wifi
    version: Literal[1]


def read(folder: Path) -> HallWifi:
    """`folder` is the drive's."""
    wishes = Wishes(folder.parent)
    with suppress(OSError):  # Signs are still printed for a folder that cannot be read.
        if not ((wish := wishes.hosting()) and wish.own_wifi):
            return HallWifi(typed(folder))
        own = wishes.hotspot()
        return HallWifi(Wifi(own.name, own.password), OWN_ADDRESS)
    return HallWifi()


def room(devices: int, other_kiosks: int = 0) -> int:
    """How many tables' phones fit on a Wi-Fi that holds so many devices."""
    return max(0, devices - NOT_TABLES - other_kiosks)


def typed(folder: Path) -> Wifi | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((folder / FILE).read_bytes(), type=_Typed).wifi
    return None


def save(folder: Path, name: str, password: str) -> str:
    """Store what she typed, or forget it if that is nothing. Returns what to tell her."""
    name, password = name.strip(), password.strip()  # A phone's keyboard adds a space.
    if not name and not password:
        (folder / FILE).unlink(missing_ok=True)
        return "The hall is shown no Wi-Fi."
    if any(each < " " or "\x7f" <= each <= "\x9f" for each in name + password):
        raise BeetleError("Type the name and the password again: one has a hidden character.")
    WifiNetwork(name, password)  # It refuses what no router would take.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(folder / FILE, msgspec.json.encode(_Typed(Wifi(name, password), 1)), private=True)
    return "The board and the kiosks show it, and so will any signs that you print."

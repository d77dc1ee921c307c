"""A set of kiosks: one card is the host's, and the computer remembers its Wi-Fi for the tables'.

All of them have this computer's key for kiosks, so it can stand in for the host on the same Wi-Fi.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from beetle_hardware.pi import OWN_ADDRESS, Hotspot
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.storage.wishes import new_hotspot
from beetle_kiosk.tools.card.preparing import Choices, HostCard
from beetle_kiosk.tools.card.wifi import WifiNetwork

FILE = "drive/host-card.json"


@dataclass(frozen=True)
class KioskSet:
    """What the latest host's card was given."""

    own: Hotspot
    """The same for every host's card, so that the tables find a replacement."""
    router: WifiNetwork | None
    country: str
    version: Literal[1] = 1

    @property
    def network(self) -> WifiNetwork:
        return self.router or WifiNetwork(self.own.name, self.own.password)


def remembered(state: Path) -> KioskSet | None:
    with suppress(FileNotFoundError):
        try:
            return msgspec.json.decode((state / FILE).read_bytes(), type=KioskSet)
        except (ValueError, msgspec.DecodeError) as error:
            again = "Delete it, and make the host's card and the tables' again."
            raise BeetleError(f"{state / FILE} is damaged. {again}") from error
    return None


def for_host(choices: Choices, state: Path) -> Choices:
    """It hosts on the network that was chosen, or else on its own."""
    if not choices.country:
        raise BeetleError("A host's card needs its Wi-Fi's country, for the tables' too.")
    kiosk_key(state)
    own = before.own if (before := remembered(state)) else new_hotspot()
    router = choices.network and choices.network.hashed()
    made = KioskSet(own, router, choices.country)
    write_whole(state / FILE, msgspec.json.encode(made), private=True)
    host = HostCard(None if router else own, (state / "drive" / "kiosk.key").read_bytes())
    settings = {**choices.settings, "drive_key": None, "drive_host": None}
    return replace(choices, settings=settings, host=host)


def for_table(choices: Choices, state: Path) -> Choices:
    """It gets the key and, unless a network was chosen, the Wi-Fi of the host's card."""
    settings = {"mode": "table", **choices.settings, "drive_key": kiosk_key(state)}
    if choices.network or not (made := remembered(state)):
        return replace(choices, settings=settings)
    settings = {"drive_host": None if made.router else OWN_ADDRESS, **settings}
    network = replace(made.network, preferred=True)
    return Choices(settings, network, choices.country or made.country, offline=not made.router)

"""What only a Raspberry Pi can do: its Wi-Fi, its clock, its power and its services."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from beetle_hardware.protocols import HardwareError

OWN_ADDRESS = "10.42.0.1"
"""Where a Pi is, on its own Wi-Fi."""
JOIN_SECONDS = 45.0

Security = Literal["open", "wpa2", "wpa3", "other"]
"""A network that takes both is "wpa2". "other" is WEP, or asks for a user name."""
Failure = Literal["password", "not found", "no address", "unsupported", "no answer"]


@dataclass(frozen=True)
class Hotspot:
    """The name and password of a Pi's own Wi-Fi."""

    name: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Nearby:
    """A Wi-Fi in range."""

    name: str
    strength: int
    """From 0 to 100."""
    security: Security = "wpa2"
    saved: bool = False


@dataclass(frozen=True)
class Network:
    """How a Pi is connected now."""

    wifi: Literal["absent", "off", "searching", "joining", "joined", "own"] = "searching"
    """It is "joining" only during `Pi.join`, and "own" only once phones can join."""
    name: str = ""
    """Of the Wi-Fi that it has joined, is joining or is making."""
    address: str = ""
    """On that Wi-Fi."""
    wired: str = ""
    """Its address on a cable."""


@dataclass(frozen=True)
class ClockState:
    """Where the date comes from."""

    zone: str = "Europe/London"
    from_network: bool = False
    chip: bool = False
    """Whether a clock chip answers."""


class JoinFailed(HardwareError):
    """A Wi-Fi could not be joined. Its text says why, in words for the owner."""

    def __init__(self, name: str, reason: Failure) -> None:
        super().__init__(f"“{name}” {_WHY[reason]}")
        self.reason = reason


_WHY: dict[Failure, str] = {
    "password": "did not take that password. Check it, capitals too, and try again.",
    "not found": "is not in range. Check its spelling. A Pi Zero sees only 2.4 GHz networks.",
    "no address": "let the kiosk in, but its router gave it no address. Restart the router.",
    "unsupported": "needs a user name or a kind of password that this kiosk cannot give.",
    "no answer": "did not answer in time. Check the password, or move nearer to the router.",
}


class Pi(Protocol):
    """Every call may wait, and may raise HardwareError. Any thread may call.

    Any program may look. Only the home page's unit is allowed to change things.
    """

    def network(self) -> Network: ...

    def nearby(self) -> list[Nearby]:
        """Strongest first. While it makes its own Wi-Fi, these are the ones seen just before."""

    def saved(self) -> list[str]:
        """The Wi-Fi networks that it joins by itself."""

    def join(self, name: str, password: str, seconds: float = JOIN_SECONDS) -> None:
        """Leave any other Wi-Fi for this one, which is saved only once it has worked.

        A name that is not in range is tried as a hidden one. With no password, a saved network
        is tried with the one that it has. Raises JoinFailed.
        """

    def forget(self, name: str) -> None: ...

    def share(self, hotspot: Hotspot) -> None:
        """Make its own Wi-Fi, in place of any other, until `stop_sharing` or a restart."""

    def stop_sharing(self) -> None: ...

    def guests(self) -> int:
        """How many devices are on its own Wi-Fi."""

    def most_guests(self) -> int:
        """How many devices its chip is thought to hold."""

    def country(self) -> str:
        """Two capitals. With none, the radio keeps to the channels that every country allows."""

    def set_country(self, code: str) -> None: ...

    def clock(self) -> ClockState: ...

    def set_clock(self, seconds: float, zone: str = "") -> None:
        """Set the time since 1970, in the clock chip too, and a zone such as Europe/London."""

    def restart(self) -> None: ...

    def shut_down(self) -> None: ...

    def start_unit(self, unit: str) -> None: ...

    def stop_unit(self, unit: str) -> None:
        """It returns once the unit has stopped."""

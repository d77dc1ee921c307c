"""A Pi that is only a few fields, for tests to set and to look at."""

from dataclasses import dataclass, field, replace

from beetle_hardware.pi import (
    JOIN_SECONDS,
    OWN_ADDRESS,
    ClockState,
    Hotspot,
    JoinFailed,
    Nearby,
    Network,
)


@dataclass
class FakePi:
    routers: dict[str, str] = field(default_factory=dict)
    """The networks in range, strongest first, with their passwords."""
    passwords: dict[str, str] = field(default_factory=dict)
    """Those that it has saved."""
    now: Network = field(default_factory=Network)
    hotspot: Hotspot | None = None
    devices: int = 0
    most_devices: int = 19
    code: str = "GB"
    time: ClockState = field(default_factory=ClockState)
    set_to: float | None = None
    power: str = "on"
    units: dict[str, bool] = field(default_factory=dict)
    """Whether each was last started or stopped."""

    def network(self) -> Network:
        return self.now

    def nearby(self) -> list[Nearby]:
        return [
            Nearby(name, 90 // number, "wpa2" if password else "open", name in self.passwords)
            for number, (name, password) in enumerate(self.routers.items(), 1)
        ]

    def saved(self) -> list[str]:
        return sorted(self.passwords)

    def join(self, name: str, password: str, seconds: float = JOIN_SECONDS) -> None:
        password = password or self.passwords.get(name, "")
        self.hotspot, self.now = None, Network(wired=self.now.wired)
        if self.routers.get(name) != password:
            raise JoinFailed(name, "password" if name in self.routers else "not found")
        self.passwords[name] = password
        self.now = Network("joined", name, "192.168.1.23", self.now.wired)

    def forget(self, name: str) -> None:
        self.passwords.pop(name, None)
        if (self.now.wifi, self.now.name) == ("joined", name):
            self.now = Network(wired=self.now.wired)

    def share(self, hotspot: Hotspot) -> None:
        self.hotspot, self.now = hotspot, Network("own", hotspot.name, OWN_ADDRESS, self.now.wired)

    def stop_sharing(self) -> None:
        if self.hotspot:
            self.hotspot, self.now = None, Network(wired=self.now.wired)

    def guests(self) -> int:
        return self.devices

    def most_guests(self) -> int:
        return self.most_devices

    def country(self) -> str:
        return self.code

    def set_country(self, code: str) -> None:
        self.code = code

    def clock(self) -> ClockState:
        return self.time

    def set_clock(self, seconds: float, zone: str = "") -> None:
        self.set_to, self.time = seconds, replace(self.time, zone=zone or self.time.zone)

    def restart(self) -> None:
        self.power = "restarting"

    def shut_down(self) -> None:
        self.power = "off"

    def start_unit(self, unit: str) -> None:
        self.units[unit] = True

    def stop_unit(self, unit: str) -> None:
        self.units[unit] = False

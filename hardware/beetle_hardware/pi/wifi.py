"""A Pi's Wi-Fi, through NetworkManager.

A profile starts in memory and goes when it stops, so that a power cut leaves the saved ones alone.
"""

import os
import select
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from jeepney import MatchRule, Message, message_bus
from jeepney.io.blocking import DBusConnection

from beetle_hardware.pi import (
    OWN_ADDRESS,
    Failure,
    Hotspot,
    JoinFailed,
    Nearby,
    Network,
    Security,
)
from beetle_hardware.pi.bus import PATIENCE, Refused, Remote, plain, service
from beetle_hardware.protocols import HardwareError

Profile = dict[str, dict[str, tuple[str, Any]]]

OWN, JOINING = "beetle-own", "beetle-joining"
SCAN_SECONDS, SHARE_SECONDS, BELIEVED_FOR = 10.0, 60.0, 20.0
_WIFI, _SECURITY = "802-11-wireless", "802-11-wireless-security"

# NetworkManager's own numbers.
_CABLE, _RADIO = 1, 2
_UNAVAILABLE, _GETTING_ADDRESS, _ACTIVATED, _FAILED = 20, 70, 100, 120
_UP, _GOING_DOWN = 2, 3
_PSK, _SAE, _OWE_TRANSITION = 0x100, 0x400, 0x1000
_TO_DISK, _PROHIBIT = 1, 8
_REASONS: dict[int, Failure] = {
    **dict.fromkeys((5, 15, 16, 17), "no address"),
    **dict.fromkeys((7, 8), "password"),
    **dict.fromkeys((9, 10), "unsupported"),
    53: "not found",
}


@contextmanager
def manager() -> Iterator["Manager"]:
    with service("NetworkManager") as root:
        yield Manager(root)


class Watch:
    """The network, for those who ask every second. It is read again only after a change."""

    def __init__(self) -> None:
        self._turn, self._opened = threading.Lock(), ExitStack()
        self._known: tuple[Network, DBusConnection, float] | None = None

    def network(self) -> Network:
        with self._turn:
            if self._known:
                network, bus, until = self._known
                if time.monotonic() < until and not select.select([bus.sock], [], [], 0)[0]:
                    return network
            self._known = None
            self._opened.close()
            bus = self._opened.enter_context(service("NetworkManager")).connection
            with suppress(OSError):  # The reading will say so.
                _listen(bus, MatchRule(type="signal", member="StateChanged"))
            with manager() as now:
                self._known = now.network(), bus, time.monotonic() + BELIEVED_FOR
            return self._known[0]


class Manager:
    """NetworkManager, and the first radio that it has."""

    def __init__(self, root: Remote) -> None:
        self._root = root
        paths = root.call("GetDevices")[0]
        self._devices = {path: root.at(path, "Device").properties() for path in paths}
        radios = (path for path, each in self._devices.items() if each.get("DeviceType") == _RADIO)
        self._path = next(radios, "")
        self.interface: str = self._devices.get(self._path, {}).get("IpInterface", "")

    def network(self) -> Network:
        cables = (each for each in self._devices.values() if each.get("DeviceType") == _CABLE)
        wired = next(filter(None, map(self._address, cables)), "")
        if not self._path:
            return Network("absent", wired=wired)
        radio, active = self._devices[self._path], self._active()
        if JOINING in active:
            return Network("joining", self._name(active[JOINING][1]), wired=wired)
        for called, (path, each) in active.items():
            if path == radio["ActiveConnection"] and (address := self._address(radio)):
                return Network(
                    "own" if called == OWN else "joined", self._name(each), address, wired
                )
        return Network("off" if radio["State"] <= _UNAVAILABLE else "searching", wired=wired)

    def scan(self) -> list[Nearby]:
        self._switch_on()
        radio = self._root.at(self._path, "Device.Wireless")
        before = radio.properties()["LastScan"]
        with suppress(Refused):  # It is busy, and what it saw last will do.
            radio.call("RequestScan", "a{sv}", {})
            _wait(lambda: radio.properties()["LastScan"] != before, SCAN_SECONDS)
        paths = radio.call("GetAccessPoints")[0]
        points = filter(None, (self._root.at(path, "AccessPoint").properties() for path in paths))
        found: dict[str, Nearby] = {}
        for point in sorted(points, key=lambda each: -each["Strength"]):
            if name := _text(point["Ssid"]).strip("\0"):
                found.setdefault(name, Nearby(name, point["Strength"], _security(point)))
        return list(found.values())

    def saved(self) -> list[tuple[str, Remote]]:
        """Each network that it joins by itself, and its profile."""
        settings = self._root.at(f"{self._root.path}/Settings", "Settings")
        profiles = (
            self._root.at(path, "Settings.Connection")
            for path in settings.call("ListConnections")[0]
        )
        return [
            (_text(wifi["ssid"]), profile)
            for profile in profiles
            if (wifi := (given := _settings(profile)).get(_WIFI))
            and wifi.get("mode") != "ap"
            and given["connection"]["id"] != JOINING
        ]

    def join(self, name: str, password: str, seen: Nearby | None, seconds: float) -> None:
        older = [profile for called, profile in self.saved() if called == name]
        security = seen.security if seen else "wpa2" if password else "open"
        if security == "other":
            raise JoinFailed(name, "unsupported")
        key = {"key-mgmt": "sae" if security == "wpa3" else "wpa-psk", "psk": password}
        if older and not password and (kind := _settings(older[0]).get(_SECURITY)):
            secrets = plain(older[0].call("GetSecrets", "s", _SECURITY)[0].get(_SECURITY, {}))
            key = {"key-mgmt": kind["key-mgmt"], "psk": secrets.get("psk", "")}
        elif security == "open":
            key = {}
        if key and not key["psk"]:
            raise JoinFailed(name, "password")
        profile = _profile(JOINING, name)
        profile[_WIFI]["hidden"] = "b", not seen
        if key:
            profile[_SECURITY] = {word: ("s", value) for word, value in key.items()}
        try:
            made, failure = self._try(profile, seconds)
        except Refused as error:
            if error.kind != "InvalidProperty":
                raise
            raise JoinFailed(name, "password" if _SECURITY in str(error) else "not found") from None
        if failure:
            raise JoinFailed(name, "not found" if failure == "no answer" and not seen else failure)
        # Always a new profile: Raspberry Pi OS keeps those named netplan-… in files that a power
        # cut can empty, and any other in a keyfile.
        profile["connection"] |= {
            "id": ("s", f"beetle-{profile['connection']['uuid'][1][:8]}"),
            "autoconnect": ("b", True),
            "autoconnect-retries": ("i", 0),  # For ever: the router may be switched on last.
        }
        made.call("Update2", "a{sa{sv}}ua{sv}", profile, _TO_DISK, {})
        os.sync()  # The old one goes only once the new one is on the card.
        self.delete(older)

    def delete(self, profiles: list[Remote]) -> None:
        for profile in profiles:
            profile.call("Delete")
        os.sync()

    def share(self, hotspot: Hotspot) -> None:
        profile = _profile(OWN, hotspot.name)
        profile[_WIFI] |= {"mode": ("s", "ap"), "band": ("s", "bg"), "channel": ("u", 6)}
        profile[_SECURITY] = {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", hotspot.password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),  # Off: with it, some Pis' chips start no network, or admit nobody.
        }
        # What is meant for the Pi itself has been delivered before this rule is reached.
        no_further = {
            "family": ("i", 2),
            "priority": ("u", 1),
            "iifname": ("s", self._devices.get(self._path, {}).get("Interface", "")),
            "action": ("y", _PROHIBIT),
        }
        profile["ipv4"] = {
            "method": ("s", "shared"),
            "address-data": ("aa{sv}", [{"address": ("s", OWN_ADDRESS), "prefix": ("u", 24)}]),
            "routing-rules": ("aa{sv}", [no_further]),
        }
        profile["ipv6"] = {"method": ("s", "disabled")}
        if self._try(profile, SHARE_SECONDS)[1]:
            raise HardwareError("The kiosk could not make its own Wi-Fi", "restart it.")

    def stop(self, called: str) -> None:
        if found := self._active().get(called):
            with suppress(Refused):  # It has just stopped by itself.
                self._root.call("DeactivateConnection", "o", found[0])

    def _try(self, profile: Profile, seconds: float) -> tuple[Remote, Failure | None]:
        """Start a profile, and give it, with why it failed if it did."""
        self._switch_on()
        bus, changes = self._root.connection, deque[Message]()
        rule = MatchRule(type="signal", path=self._path, member="StateChanged")
        _listen(bus, rule)
        with bus.filter(rule, queue=changes):
            asked = profile, self._path, "/", {"persist": ("s", "volatile")}
            made, path, _ = self._root.call("AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *asked)
            active = self._root.at(path, "Connection.Active")
            _wait(lambda: active.properties().get("State", _GOING_DOWN) >= _UP, seconds)
            is_up = active.properties().get("State") == _UP
        failure: Failure | None = None
        if not is_up:
            self.stop(profile["connection"]["id"][1])
            failure = why_it_failed([each.body for each in changes])
        return self._root.at(made, "Settings.Connection"), failure

    def _switch_on(self) -> None:
        """Raspberry Pi OS keeps the radio off until it is given a country."""
        if not self._path:
            raise HardwareError("This Pi has no Wi-Fi", "plug in a network cable.")
        if not self._root.properties()["WirelessEnabled"]:
            self._root.set("WirelessEnabled", "b", True)
        radio = self._root.at(self._path, "Device")
        _wait(lambda: radio.properties().get("State", 0) > _UNAVAILABLE, SHARE_SECONDS)

    def _active(self) -> dict[str, tuple[str, dict[str, Any]]]:
        """The connections that are up or on their way up, by their profiles' names."""
        paths = self._root.properties()["ActiveConnections"]
        found = ((path, self._root.at(path, "Connection.Active").properties()) for path in paths)
        return {each["Id"]: (path, each) for path, each in found if each and each["State"] <= _UP}

    def _name(self, active: dict[str, Any]) -> str:
        given = _settings(self._root.at(active["Connection"], "Settings.Connection"))
        return _text(given.get(_WIFI, {}).get("ssid", b""))

    def _address(self, device: dict[str, Any]) -> str:
        if device["State"] != _ACTIVATED:
            return ""
        given = self._root.at(device["Ip4Config"], "IP4Config").properties().get("AddressData", [])
        return next((str(plain(each)["address"]) for each in given), "")


def why_it_failed(changes: list[tuple[int, int, int]]) -> Failure:
    """From each state that the radio went to, with the one before and NetworkManager's reason."""
    for state, _, reason in changes:
        if state == _FAILED and reason in _REASONS:
            return _REASONS[reason]
    return "no address" if changes and changes[-1][0] == _GETTING_ADDRESS else "no answer"


def _listen(bus: DBusConnection, rule: MatchRule) -> None:
    bus.send_and_get_reply(message_bus.AddMatch(rule), timeout=PATIENCE)


def _profile(called: str, name: str) -> Profile:
    return {
        "connection": {
            "id": ("s", called),
            "uuid": ("s", str(uuid.uuid4())),
            "type": ("s", _WIFI),
            "autoconnect": ("b", False),
        },
        _WIFI: {"ssid": ("ay", name.encode(errors="replace"))},
    }


def _settings(profile: Remote) -> dict[str, dict[str, Any]]:
    with suppress(Refused):  # It has just gone, or is one user's own.
        return {name: plain(each) for name, each in profile.call("GetSettings")[0].items()}
    return {}


def _security(point: dict[str, Any]) -> Security:
    offers = (point["WpaFlags"] | point["RsnFlags"]) & ~_OWE_TRANSITION
    if offers & (_PSK | _SAE):
        return "wpa2" if offers & _PSK else "wpa3"
    return "other" if offers or point["Flags"] & 1 else "open"


def _text(name: bytes) -> str:
    return name.decode(errors="replace")


def _wait(holds: Callable[[], bool], seconds: float) -> None:
    give_up = time.monotonic() + seconds
    while not holds() and time.monotonic() < give_up:
        time.sleep(0.5)

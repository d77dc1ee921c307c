"""This computer's network addresses. Nothing is sent to find them, and no route is needed."""

import re
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from beetle_kiosk.errors import BeetleError

EVERYWHERE = "0.0.0.0"
PORT = 8013
# By an adapter's name or, on Windows, its maker's description.
_VIRTUAL = re.compile("^(docker|br-|veth|virbr|vmnet|vbox)|virtual ethernet|virtualbox|vmware")
_VPN = re.compile(
    r"^(u?tun|tap|wg|zt)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx"
    "|anyconnect|pangp|fortinet|juniper|sonicwall|check point"
)


def split(bind: str, port: int | None, usual: int = PORT) -> tuple[str, int]:
    """The address and port in ADDRESS, ADDRESS:PORT, :PORT or [IPV6]:PORT."""
    address, colon, tail = bind.strip().rpartition(":")
    if not colon or (":" in address and not address.endswith("]")):
        return bind.strip().strip("[]") or EVERYWHERE, usual if port is None else port
    if not (tail.isdecimal() and int(tail[:9]) < 65536):
        raise BeetleError(f"--bind takes an address and perhaps a port, not {bind!r}.")
    if port not in (None, int(tail)):
        raise BeetleError(f"--bind gives port {tail} and --port gives {port}: keep one.")
    return address.strip("[]") or EVERYWHERE, int(tail)


def reachable(bound: str) -> list[str]:
    """Our addresses, likeliest first: a real network's private one, and loopback only if none."""
    if bound == "::":
        return _own(version=6) or ["::1"]
    return (_own(version=4) or ["127.0.0.1"]) if bound == EVERYWHERE else [bound]


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def from_within(bound: str) -> str:
    """Where this computer reaches its own server."""
    return {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(bound, bound)


def _own(version: int) -> list[str]:
    """This computer's addresses, less those of VPNs and of adapters that are down."""
    import psutil

    ranked, states = [], {}
    with suppress(OSError):  # A container may refuse to say.
        states = psutil.net_if_stats()
    for adapter in ifaddr.get_adapters():
        label = adapter.nice_name.lower()
        for each in adapter.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            state = states.get(each.nice_name)
            if _VPN.search(label) or (state and (not state.isup or "pointopoint" in state.flags)):
                continue
            if ip.version == version and not ip.is_loopback:
                # Windows' own VPN has whatever name it was given, and a network of one address.
                virtual = bool(_VIRTUAL.search(label)) or each.network_prefix == 32
                ranked.append((ip.is_link_local, virtual, not ip.is_private, str(ip)))
    return [address for *_, address in sorted(ranked)]


def origin(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

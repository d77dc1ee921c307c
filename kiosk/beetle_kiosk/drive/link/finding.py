"""Find the host. It must prove that it holds the key before a kiosk sends the key to it."""

import hmac
import http.client
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from beetle_kiosk.drive.link import wire
from beetle_kiosk.drive.link.connection import Address
from beetle_kiosk.protocol.messages import Trouble
from beetle_kiosk.serving.addresses import PORT, is_loopback

PATIENCE = 2.0
BROWSE = 2.0
MOST_HOSTS = 8


def parse(typed: str) -> Address | None:
    """The host's address from what was typed: with or without a port, or any of its links."""
    with suppress(ValueError):
        return str(ip_address(typed)), PORT
    try:
        parts = urlsplit(typed if "//" in typed else f"//{typed}")
        return (parts.hostname, parts.port or PORT) if parts.hostname and " " not in typed else None
    except ValueError:
        return None


def find(
    key: str, typed: str | None, last: Address | None
) -> tuple[Address, wire.Welcome] | Trouble:
    given = parse(typed) if typed else None
    trouble: Trouble = "address" if typed and not given else "searching"
    for address in _candidates(given, last):
        challenge = secrets.token_hex(16)
        if welcome := _hail(address, challenge):
            wanted = welcome.signed(key, challenge).proof
            if hmac.compare_digest(welcome.proof.encode(), wanted.encode()):
                return address, welcome
            trouble = "key"
    return trouble


def _candidates(given: Address | None, last: Address | None) -> Iterator[Address]:
    if given and is_loopback(given[0]):  # The host is on this machine, or nowhere.
        yield given
        return
    yield from dict.fromkeys(filter(None, (given, last)))
    with suppress(OSError, RuntimeError):  # There is no network yet.
        yield from _advertised()


def _hail(address: Address, challenge: str) -> wire.Welcome | None:
    try:
        with closing(http.client.HTTPConnection(*address, timeout=PATIENCE)) as host:
            host.request("GET", f"/hello/{challenge}")
            return wire.decode(host.getresponse().read(1000), wire.Welcome)
    except (OSError, ValueError, http.client.HTTPException):
        return None


def _advertised() -> list[Address]:
    """The hosts that zeroconf finds. It is opened afresh, as the Wi-Fi may just have come up."""
    from zeroconf import BadTypeInNameException, ServiceBrowser, Zeroconf

    names: list[str] = []
    found: list[Address] = []
    with Zeroconf() as zeroconf:
        with ServiceBrowser(zeroconf, wire.SERVICE, [lambda name, **_: names.append(name)]):
            time.sleep(BROWSE)
        for name in list(dict.fromkeys(names))[:MOST_HOSTS]:
            with suppress(BadTypeInNameException):  # The browser passes on names that this refuses.
                if (host := zeroconf.get_service_info(wire.SERVICE, name, 1000)) and host.port:
                    found += [(each, host.port) for each in host.parsed_addresses()[:MOST_HOSTS]]
    return found

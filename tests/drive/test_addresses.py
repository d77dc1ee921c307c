"""Which of a laptop's addresses the host offers, with stand-ins for its adapters."""

from types import SimpleNamespace

import ifaddr
import pytest

from beetle_kiosk.serving import addresses

WIFI = ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20", 24, "")


@pytest.fixture
def offered(monkeypatch):
    def offered(*rows):
        """A row has a name, a description, an address, its prefix, and flags or None if down."""
        adapters = [
            ifaddr.Adapter(name, description, [ifaddr.IP(address, prefix, name)])
            for name, description, address, prefix, _ in rows
        ]
        states = {n: SimpleNamespace(isup=f is not None, flags=f or "") for n, *_, f in rows}
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)
        return addresses.reachable(addresses.EVERYWHERE)

    return offered


@pytest.mark.parametrize(
    "other",
    [
        ("Ethernet", "Realtek PCIe GbE Family Controller", "10.0.0.5", 24, None),
        ("Ethernet 2", "TAP-Windows Adapter V9", "10.8.0.6", 24, ""),
        ("Ethernet 3", "Cisco AnyConnect Virtual Miniport Adapter", "10.1.2.3", 20, ""),
        ("Ethernet 4", "PANGP Virtual Ethernet Adapter Secure", "10.1.2.3", 32, ""),
        ("home", "WireGuard Tunnel", "10.6.0.2", 24, ""),
        ("office", "office", "10.6.0.2", 24, "up,pointopoint,running"),
        ("tailscale0", "tailscale0", "100.64.0.7", 32, "up,running"),
    ],
)
def test_an_adapter_that_is_down_or_a_vpn_is_not_offered(offered, other):
    assert offered(other, WIFI) == ["192.168.1.20"]
    assert offered(other) == ["127.0.0.1"]


@pytest.mark.parametrize(
    "other",
    [
        ("Work", "Work", "10.1.2.3", 32, ""),
        ("VMnet8", "VMware Virtual Ethernet Adapter for VMnet8", "192.168.0.1", 24, ""),
        ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20, ""),
        ("docker0", "docker0", "172.17.0.1", 16, "up,running"),
        ("eth0", "eth0", "169.254.3.4", 16, "up,running"),
    ],
)
def test_a_doubtful_address_comes_after_the_halls(offered, other):
    assert offered(other, WIFI) == ["192.168.1.20", other[2]]

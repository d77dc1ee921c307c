"""When a Pi makes its own Wi-Fi."""

import pytest

from beetle_hardware.pi import JoinFailed, Network
from beetle_kiosk.runtime.keeper import JOIN_PATIENCE, SEEK_HOST_EVERY, TRY_SAVED_AFTER, Keeper
from beetle_kiosk.storage.wishes import Hosting, Wishes, new_hotspot
from tests.fake_pi import FakePi


class Bench:
    def __init__(self, state):
        self.pi, self.wishes, self.now = FakePi({"Hall": "tea and cake"}), Wishes(state), 0.0
        self.keeper = Keeper(self.pi, self.wishes, lambda: self.now)

    def after(self, seconds=0):
        self.now += seconds
        self.keeper.tend()
        return self.pi.now.wifi


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_it_is_off_until_asked_for_and_goes_off_afterwards(bench, tmp_path):
    assert (bench.after(9999), bench.keeper.is_wanted()) == ("searching", False)
    bench.wishes.set("asked")
    assert bench.after() == bench.after(9999) == "own"
    assert bench.pi.hotspot == Wishes(tmp_path).hotspot() != Wishes(tmp_path / "b").hotspot()
    bench.wishes.set_hotspot(changed := new_hotspot())
    assert (bench.after(), bench.pi.hotspot) == ("own", changed)
    bench.wishes.set("asked", False)
    assert bench.after() == "searching"


@pytest.mark.parametrize("network", [Network("joined", "Hall"), Network(wired="192.168.1.9")])
def test_a_network_is_left_only_on_request_and_only_once(bench, network):
    bench.pi.now = network
    bench.wishes.set("asked")
    assert bench.after(9999) == network.wifi
    bench.wishes.set("asked-own")
    assert bench.after() == "own"
    bench.pi.join("Hall", "tea and cake")
    assert bench.after(9999) == "joined"


def test_a_failed_join_brings_it_back_and_one_under_way_is_left_alone(bench):
    bench.wishes.set("asked")
    bench.pi.now = Network("joining", "Hall")
    assert bench.after(9999) == "joining"
    with pytest.raises(JoinFailed, match="“Hall” did not take that password"):
        bench.pi.join("Hall", "coffee and cake")
    assert bench.after() == "own"


@pytest.mark.parametrize("wish", ["paired", "tablet"])
def test_a_kiosk_that_starts_before_its_router_goes_back_to_it(bench, wish, systemd):
    assert f"/home/{wish}\n" in (systemd / "beetle-wifi.path").read_text()
    bench.pi.passwords["Hall"] = "tea and cake"
    bench.wishes.set(wish)
    assert (bench.after(JOIN_PATIENCE - 1), bench.after(1)) == ("searching", "own")
    bench.pi.devices = 1
    assert bench.after(TRY_SAVED_AFTER) == "own"
    bench.pi.devices = 0
    assert (bench.after(TRY_SAVED_AFTER - 1), bench.after(1)) == ("own", "searching")
    assert (bench.after(JOIN_PATIENCE - 1), bench.after(1)) == ("searching", "own")


def test_a_host_keeps_to_the_wifi_that_was_chosen(bench):
    bench.wishes.set_hosting(Hosting(own_wifi=False))
    assert bench.after(9999) == "searching"
    bench.pi.join("Hall", "tea and cake")
    bench.wishes.set_hosting(Hosting(own_wifi=True))
    assert bench.after() == bench.after(9999) == "own"
    bench.pi.stop_sharing()  # As when its firmware crashes.
    assert bench.after() == "own"


def test_a_table_leaves_another_wifi_for_its_hosts_and_makes_none(bench):
    bench.wishes.set_hosts_wifi("Beetle-1234")
    bench.pi.passwords["Beetle-1234"] = "from the card"
    assert bench.keeper.is_wanted() and bench.after(9999) == "searching"
    bench.pi.join("Hall", "tea and cake")
    assert (bench.after(SEEK_HOST_EVERY), bench.pi.now.name) == ("joined", "Hall")
    bench.pi.routers["Beetle-1234"] = "from the card"
    assert (bench.after(SEEK_HOST_EVERY), bench.pi.now.name) == ("joined", "Beetle-1234")

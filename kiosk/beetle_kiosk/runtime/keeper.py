"""Decide when a Pi makes its own Wi-Fi. It runs as beetle-wifi.service, while there is a wish."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from beetle_hardware.pi import Hotspot, Network, Pi
from beetle_hardware.protocols import HardwareError
from beetle_kiosk.storage.folders import state_folder
from beetle_kiosk.storage.wishes import Wishes

log = logging.getLogger(__name__)

LOOK_EVERY = 2.0
JOIN_PATIENCE = 30.0
"""How long the saved networks have, before the Pi makes its own."""
TRY_SAVED_AFTER = 180.0
"""How long its own stands empty, before the saved networks have another turn."""
SEEK_HOST_EVERY = 45.0


class Keeper:
    """It compares the wishes with the network, at each `tend`."""

    def __init__(self, pi: Pi, wishes: Wishes, clock: Callable[[], float] = time.monotonic) -> None:
        self._pi, self._wishes, self._clock = pi, wishes, clock
        self._shared: Hotspot | None = None
        self._sought = self._content = clock()
        """When it last looked for its host, and when the network that it is on was last of use."""

    def is_wanted(self) -> bool:
        return self._must_be_reached() or bool(self._wishes.hosting() or self._wishes.hosts_wifi())

    def tend(self) -> None:
        network, wishes = self._pi.network(), self._wishes
        hosting = wishes.hosting()
        needed = (hosting and hosting.own_wifi) or (wishes.has("asked") and wishes.has("asked-own"))
        if network.wifi in ("absent", "joining"):
            self._content = self._clock()
        elif network.wifi == "own":
            if not (needed or self._is_still_of_use(network)):
                self._pi.stop_sharing()
                self._content = self._clock()
            elif self._shared != wishes.hotspot():
                self._share()
        elif needed or (self._is_stranded(network) and self._must_be_reached()):
            self._share()
        elif network.wifi == "joined" and not (hosting or wishes.has("asked")):
            self._seek_host(network)
        if needed and network.wifi != "joining":  # Once only, so as not to undo the next join.
            wishes.set("asked-own", False)

    def _must_be_reached(self) -> bool:
        return self._wishes.has("asked") or self._wishes.has("paired") or self._wishes.has("tablet")

    def _is_stranded(self, network: Network) -> bool:
        if network.wifi == "joined" or network.wired:
            self._content = self._clock()
            return False
        return self._clock() - self._content >= JOIN_PATIENCE or not self._pi.saved()

    def _is_still_of_use(self, network: Network) -> bool:
        """After a power cut the router is slower than the Pi, which must not stay away for good."""
        if not self._must_be_reached():
            return False
        if self._clock() - self._content < TRY_SAVED_AFTER:
            return True
        self._content = self._clock()
        has_another = network.wired or self._pi.saved()
        return self._wishes.has("asked") or not has_another or self._pi.guests() > 0

    def _seek_host(self, network: Network) -> None:
        """A table that starts before its host may join another Wi-Fi, and would never leave it."""
        name = self._wishes.hosts_wifi()
        if name not in ("", network.name) and self._clock() - self._sought >= SEEK_HOST_EVERY:
            self._sought = self._clock()
            if any(each.name == name and each.saved for each in self._pi.nearby()):
                self._pi.join(name, "")

    def _share(self) -> None:
        self._pi.share(hotspot := self._wishes.hotspot())
        self._shared, self._content = hotspot, self._clock()


def main() -> None:
    from beetle_hardware.pi.real import RealPi

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    pi, said = RealPi(), ""
    keeper = Keeper(pi, Wishes(state_folder(None)))
    try:
        while keeper.is_wanted():
            try:
                keeper.tend()
            except HardwareError as error:
                if said != (said := str(error)):
                    log.warning("%s", said)
            time.sleep(LOOK_EVERY)
    finally:
        with suppress(HardwareError):
            pi.stop_sharing()


if __name__ == "__main__":
    main()

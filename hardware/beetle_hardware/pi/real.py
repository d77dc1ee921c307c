"""The Pi itself: NetworkManager, timedated, logind and systemd. set-up.rules says who may ask."""

import json
import re
import subprocess
import time
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path

from beetle_hardware.pi import JOIN_SECONDS, ClockState, Hotspot, Nearby, Network, card, wifi
from beetle_hardware.pi.bus import Refused, service
from beetle_hardware.protocols import HardwareError

ROOT = Path("/")
TIME_SERVICE = "systemd-timesyncd.service"
_WATCH = wifi.Watch()


class RealPi:
    """The `Pi` that this is running on."""

    def network(self) -> Network:
        return _WATCH.network()

    def nearby(self) -> list[Nearby]:
        saved = self.saved()
        return [replace(each, saved=each.name in saved) for each in self._scan()]

    def saved(self) -> list[str]:
        with wifi.manager() as manager:
            return sorted({name for name, _ in manager.saved()})

    def join(self, name: str, password: str, seconds: float = JOIN_SECONDS) -> None:
        seen = next((each for each in self._scan() if each.name == name), None)
        with wifi.manager() as manager:
            manager.join(name, password, seen, seconds)

    def forget(self, name: str) -> None:
        with wifi.manager() as manager:
            manager.delete([profile for called, profile in manager.saved() if called == name])

    def share(self, hotspot: Hotspot) -> None:
        self._scan()
        with wifi.manager() as manager:
            manager.share(hotspot)

    def stop_sharing(self) -> None:
        with wifi.manager() as manager:
            manager.stop(wifi.OWN)

    def guests(self) -> int:
        with wifi.manager() as manager, suppress(OSError, subprocess.SubprocessError):
            if manager.network().wifi == "own":
                ask = ["iw", "dev", manager.interface, "station", "dump"]
                return subprocess.check_output(ask, timeout=20).count(b"Station ")
        return 0

    def most_guests(self) -> int:
        """Others' figures. None is known for a Zero 2 W, which is given the least."""
        model = _read(ROOT / "proc/device-tree/model")
        if not re.search(r"(Pi|Module) (4|5|500)\b|Pi 3 Model . Plus", model):
            return 10 if "Pi 3" in model else 7
        firmware = (ROOT / "lib/firmware/cypress/cyfmac43455-sdio.bin").resolve()
        return 19 if "minimal" in firmware.name else 7

    def country(self) -> str:
        found = re.search(r"ieee80211_regdom=([A-Z]{2})", _read(card.CARD / "cmdline.txt"))
        return found[1] if found else ""

    def set_country(self, code: str) -> None:
        if not re.fullmatch("[A-Z]{2}", code):
            raise HardwareError("A country is a two-letter code, such as GB, IE or US.")
        card.hand_over("country", code.encode())
        if self.country() != code:
            raise HardwareError("The country could not be saved on the card.")

    def clock(self) -> ClockState:
        with service("timedate1") as dates:
            zone = dates.properties()["Timezone"]
        from_network = (ROOT / "run/systemd/timesync/synchronized").exists()
        return ClockState(zone, from_network, (ROOT / "sys/class/rtc/rtc0").exists())

    def set_clock(self, seconds: float, zone: str = "") -> None:
        began, now = time.monotonic(), self.clock()
        if zone and zone != now.zone:
            with service("timedate1") as dates, suppress(Refused):  # A phone may know newer zones.
                dates.call("SetTimezone", "sb", zone, False)
            time.tzset()
        if now.from_network:
            return
        # timedated refuses while this runs. Turning it off there would outlast a power cut.
        with suppress(Refused):
            self.stop_unit(TIME_SERVICE)
        try:
            with service("timedate1") as dates:
                microseconds = round((seconds + time.monotonic() - began) * 1e6)
                dates.call("SetTime", "xbb", microseconds, False, False)
            (card.SHARED / "clock-set").touch()
        finally:
            with suppress(Refused):
                self.start_unit(TIME_SERVICE)

    def restart(self) -> None:
        with service("login1", "Manager") as login:
            login.call("Reboot", "b", False)

    def shut_down(self) -> None:
        with service("login1", "Manager") as login:
            login.call("PowerOff", "b", False)

    def start_unit(self, unit: str) -> None:
        with service("systemd1", "Manager") as systemd:
            systemd.call("StartUnit", "ss", unit, "replace")

    def stop_unit(self, unit: str) -> None:
        with service("systemd1", "Manager") as systemd:
            (job,) = systemd.call("StopUnit", "ss", unit, "replace")
            while any(job in each for each in systemd.call("ListJobs")[0]):
                time.sleep(0.2)

    def _scan(self) -> list[Nearby]:
        """A radio that is making a network cannot look for others, so the last look is kept."""
        last = card.SHARED / "nearby.json"
        with wifi.manager() as manager:
            if manager.network().wifi not in ("own", "joining"):
                found = manager.scan()
                with suppress(OSError):
                    last.write_text(json.dumps([*map(astuple, found)]))
                return found
        with suppress(ValueError):
            return [Nearby(*each) for each in json.loads(_read(last))]
        return []


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""

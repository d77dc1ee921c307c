"""Why a Pi is on no network, as far as NetworkManager can tell."""

import logging
import os
import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from beetle_kiosk.engine.events import Notice
from beetle_kiosk.messages import safe

log = logging.getLogger(__name__)

WHEN_WELL, WHEN_WRONG = 60, 10
"""Seconds between looks. A Pi that has just started gets the longer time to join."""
_WHERE = "in Set up from a phone, or Build a kiosk."
"""While it installs, only the second will do."""


def trouble() -> str:
    """The likeliest cause, with its cure. Nothing if there is a network, or no way to tell."""
    try:
        return safe(_trouble())
    except (OSError, subprocess.SubprocessError):
        return ""


def _trouble() -> str:
    devices = [each for each in _pairs("TYPE,STATE", "device") if each[0] in ("wifi", "ethernet")]
    if any(state.startswith("connected") for _, state in devices):
        return ""
    radio = dict(devices).get("wifi")
    given = [uuid for kind, uuid in _pairs("TYPE,UUID", "connection") if kind == "802-11-wireless"]
    if not (radio and given):
        return f"There is no network. Plug in a cable, or choose a Wi-Fi {_WHERE}"
    if radio == "unavailable":
        return f"The Wi-Fi is off until it knows its country. Choose that {_WHERE}"
    if "IP configuration" in radio:
        return "The Wi-Fi let the kiosk in, but its router gives it no address. Restart the router."
    keys = {_setting(uuid, ".ssid"): _setting(uuid, "-security.key-mgmt") for uuid in given}
    for security, name in _pairs("SECURITY,SSID", "device", "wifi", "list", "--rescan", "no"):
        if name in keys:
            return f"The Wi-Fi “{name}” {_refusal(security.split(), keys[name])}"
    return (
        f"No Wi-Fi called “{'” or “'.join(keys)}” is in range. Is its router or host on? "
        f"A Zero sees only 2.4 GHz. If it is hidden or misspelt, type its name {_WHERE}"
    )


def _refusal(offered: list[str], ours: str) -> str:
    if "802.1X" in offered:
        return "asks for a user name, which Beetle cannot give. Use a phone's hotspot, or a cable."
    if "WPA3" in offered and ours == "sae":
        return "needs WPA3, which a Zero lacks. If the password is right, have it allow WPA2."
    if ours == "sae":
        return f"has no WPA3. Choose it again {_WHERE}"
    if "WPA3" in offered and "WPA2" not in offered:
        return f"takes only WPA3. Have it allow WPA2, or choose it again {_WHERE}"
    if "WPA3" in offered and ours:
        return "mixes WPA2 and WPA3. If the password is right, set the router to WPA2 alone."
    if bool(ours) != any(each.startswith("WPA") for each in offered):
        return "has no WPA password, but was given one." if ours else "needs its password."
    return "will not let the kiosk in. Its password may be wrong, or its signal weak."


def _nmcli(fields: str, *words: str) -> list[str]:
    command = ["nmcli", "--escape", "no", "--get-values", fields, *words]
    english = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    output = subprocess.check_output(command, env=english, stderr=subprocess.DEVNULL, timeout=20)
    return output.decode(errors="replace").splitlines()


def _pairs(fields: str, *words: str) -> list[tuple[str, str]]:
    return [line.partition(":")[::2] for line in _nmcli(fields, *words)]


def _setting(uuid: str, name: str) -> str:
    return "".join(_nmcli(f"802-11-wireless{name}", "connection", "show", uuid))


@dataclass
class WifiWatch:
    """A job that shows and logs the `trouble` of a kiosk which needs a network."""

    post: Callable[[Notice], None]
    clock: Callable[[], float] = time.monotonic
    fault: str = ""
    _last: float = field(init=False)

    def __post_init__(self) -> None:
        self._last = self.clock()

    def __call__(self) -> None:
        if self.clock() >= self._last + (WHEN_WRONG if self.fault else WHEN_WELL):
            self._last = self.clock()
            threading.Thread(target=self._look, name="wifi", daemon=True).start()

    def _look(self) -> None:
        before, self.fault = self.fault, trouble()
        if self.fault != before:
            log.warning("%s", self.fault or "The network is back.")
            self.post(Notice("wifi", self.fault))

"""A set of kiosks finds its host, whichever is plugged in first. It needs root, for `ip netns`.

The programs are real, and run on what `beetle card` wrote. Each Pi is a network namespace, and a
veth pair stands in for the Wi-Fi, so NetworkManager's part is not shown.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path

import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.serving.addresses import PORT
from beetle_kiosk.storage import running
from tests.home.visiting import until
from tests.tools.card.cards import PASSWORD, fake_pip, flash, installed

NETWORKS = {"10.42.0": [], "192.168.7": ["--wifi=Hall", f"--wifi-password={PASSWORD}"]}
"""Its own Wi-Fi and a router's, with what makes a host's card for each."""
ALONE = 8


class Kiosk:
    def __init__(self, folder, name, opened, *options):
        self.card, self.state, self.opened = flash(folder / name), folder / f"{name}-state", opened
        assert run(["card", str(self.card), f"--state-dir={folder / 'laptop'}", *options]) == 0
        self.wishes, self.name = installed(self.card, self.state), f"beetle-{os.getpid()}-{name}"
        subprocess.run(["ip", "netns", "add", self.name], check=True)
        opened.callback(subprocess.run, ["ip", "netns", "delete", self.name], check=True)
        self.ip("link set lo up")

    def ip(self, words):
        subprocess.run(["ip", "-n", self.name, *words.split()], check=True)

    def plug_in(self):
        self._start("play", f"--config={self.card / 'beetle.toml'}")
        if self.wishes.hosting():
            self._start("host")

    def _start(self, name, *options):
        words = ["tests.on_pi", str(PORT), name, f"--state-dir={self.state}", *options]
        process = subprocess.Popen(
            ["ip", "netns", "exec", self.name, sys.executable, "-m", *words],
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
            cwd=self.card,
            stdin=subprocess.PIPE,
        )
        self.opened.enter_context(process)
        self.opened.callback(process.kill)
        until(lambda: running.status(self.state, name))

    def kiosks_alive(self):
        """As the organiser's page says."""
        time.sleep(1)
        link = f"http://127.0.0.1:{PORT}{running.status(self.state, 'host').paths['organiser']}"
        curl = ["curl", "--silent", "--location", "--cookie", "", "--noproxy", "*", link]
        page = subprocess.check_output(["ip", "netns", "exec", self.name, *curl], text=True)
        return int(found[1]) if (found := re.search(r"(\d+) kiosks? alive", page)) else 0


def evening(folder, opened, network, host_first):
    host = Kiosk(folder, "host", opened, "--host", *NETWORKS[network])
    table = Kiosk(folder, "table", opened, "--table=2")
    host.ip(f"link add wlan0 type veth peer wlan0 netns {table.name}")
    first, second = (host, table) if host_first else (table, host)
    first.plug_in()
    time.sleep(ALONE)
    second.plug_in()  # Each is running before it has an address.
    for number, kiosk in enumerate((host, table), 1):
        kiosk.ip(f"address add {network}.{number}/24 dev wlan0")
        kiosk.ip("link set wlan0 up")
    began = time.monotonic()
    until(lambda: host.kiosks_alive() == 2)
    return time.monotonic() - began


def kiosks(times):
    if os.geteuid():
        print("A set of kiosks was not tried, as its namespaces need root.")
        return
    for _, network, host_first in product(range(times), NETWORKS, (True, False)):
        with ExitStack() as opened:
            folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
            fake_pip(opened.enter_context(pytest.MonkeyPatch.context()), folder)
            seconds = evening(folder, opened, network, host_first)
        order = "host" if host_first else "table"
        print(f"== On {network}.0, {order} first: both were tables after {seconds:.0f} s.")

"""How long one table's shout takes to stop all the others, on loopback.

The clock runs from the winning press until the stop is in the last kiosk's inbox. That covers
storing the roll, the broker, the host's commit and the broker again. The host is its own process.
The kiosks share this one, so the time that they then take to act, one after another, is left out.
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from beetle_kiosk.protocol.messages import Told
from tests.drive.hosting import names
from tests.drive.link.hall import RACE
from tests.drive.link.network import link_of, network

ROUNDS, TARGET = 10, 100


def shout(hall, caller, stops):
    hall.start()
    hall.roll(caller, *RACE[:-1])
    time.sleep(0.3)
    stops.clear()
    began = time.perf_counter()
    hall.roll(caller, RACE[-1])
    while len(stops) < len(hall.tables):
        time.sleep(0.01)
    taken = max(stops.values()) - began
    hall.until(lambda: not any(each.table.playing for each in hall.tables))
    hall.until(lambda: "Every table is in" in hall.phone.get("/").text, every=0.2)
    hall.phone.press("finish")
    return taken * 1000


def listen(table, stops):
    def post(event):
        if isinstance(event, Told) and event.hall.callers:
            stops.setdefault(table, time.perf_counter())
        table.adapters.inbox.post(event)

    link_of(table)._post = post


def main() -> None:
    print(f"A shout stops every table. Target: within {TARGET} ms.")
    found = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
    for broker in ("built-in", "mosquitto")[: 2 if found else 1]:
        for count in (10, 100):
            with tempfile.TemporaryDirectory() as folder, network(Path(folder), broker) as hall:
                hall.phone.seat(names(4 * count))
                stops = {}
                for table in range(1, count + 1):
                    listen(hall.add(table), stops)
                hall.see("Round 1 of")
                times = [shout(hall, hall.tables[each], stops) for each in range(ROUNDS)]
            verdict = "ok" if max(times) <= TARGET else "OVER"
            median = statistics.median(times)
            print(
                f"{broker:9} {count:3} tables: median {median:5.1f} ms, "
                f"worst of {ROUNDS} {max(times):5.1f} ms {verdict}"
            )

"""Fingers and eyes for the guest: python3 /opt/trial/bench.py COMMAND [NUMBER...]"""

import array
import fcntl
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

HEADER = next(Path("/sys/devices/platform/gpio-sim").glob("gpiochip*"))
BIG, LAMP = 5, 12


def _ground(pin, seconds):
    (HEADER / f"sim_gpio{pin}/pull").write_text("pull-down")
    time.sleep(seconds)
    (HEADER / f"sim_gpio{pin}/pull").write_text("pull-up")


def _press():
    if lamp():
        _ground(BIG, 0.1)
    time.sleep(0.5)


def _count(rows):
    with closing(sqlite3.connect("file:/var/lib/beetle/beetle.sqlite?mode=ro", uri=True)) as store:
        return store.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def lamp():
    return int((HEADER / f"sim_gpio{LAMP}/value").read_text())


def rolls():
    return _count("rolls")


def games():
    """Those that were finished under the card's own rules."""
    return _count("matches WHERE state = 'finished' AND setup LIKE '%Our own%'")


def roll():
    """Press whenever the lamp is lit, as a player would, until a roll is stored."""
    before = rolls()
    while rolls() == before:
        _press()
    return rolls()


def play():
    while not games():
        roll()
    return rolls()


def finish():
    while not _count("matches WHERE state = 'finished'"):
        _press()
    return rolls()


def throw(least):
    """Press until a drive's round has this many rolls, and give how many it has."""
    rolls = "memory, json_each(memory.value, '$.throws') WHERE memory.key = 'drive sitting'"
    while _count(rolls) < least:
        _press()
    return _count(rolls)


def press_on():
    while True:
        _press()


def listen(seconds):
    """The loudest sample that comes back round the loopback card."""
    record = f"arecord -q -D plughw:Loopback,1 -f S16_LE -r 22050 -t raw -d {seconds}"
    return max(map(abs, array.array("h", subprocess.check_output(record.split()))))


def keyboard_is_muted():
    get_mode, off = 0x4B44, 4
    with Path("/dev/tty12").open("rb") as console:
        return int(array.array("i", fcntl.ioctl(console, get_mode, bytes(4)))[0] == off)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(int, sys.argv[2:])))

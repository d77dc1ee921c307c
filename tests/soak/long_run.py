"""Ten days of rolls through the real runtime and a real screen. Nothing may grow."""

import ctypes
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from beetle_hardware.inputs import Key
from beetle_kiosk.engine.events import Tick
from tests.hardware.bench import bench
from tests.running import run, settle, until

SAMPLES = 10
PAPER_MEGABYTES = 90
M_MMAP_THRESHOLD = -3


def start_up_seconds(folder, options=("--players", "4")):
    """The least CPU time of three launches on a copy of the state."""
    times = []
    with tempfile.TemporaryDirectory() as copy:
        subprocess.run(["cp", "-r", f"{folder}/.", copy], check=True)
        command = [sys.executable, "-m", "beetle_kiosk", "--screen", "terminal", *options]
        for _ in range(3):
            before = sum(psutil.Process().cpu_times()[2:4])
            subprocess.run(
                [*command, "--state-dir", copy], input=b"", check=True, capture_output=True
            )
            times.append(sum(psutil.Process().cpu_times()[2:4]) - before)
    return min(times)


def soak(screen, rolls, press, wait):
    samples, me = [], psutil.Process()
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 262144)  # As beetle.service sets it.

    def drive(loop):
        skipped = [0.0]  # The pauses between presses are skipped, not waited for.
        loop.adapters.inbox.clock = lambda: time.monotonic() + skipped[0]
        done = 0
        for sample in range(1, SAMPLES + 1):
            while done < rolls * sample // SAMPLES:
                before = loop.kiosk.state.match
                skipped[0] += 1
                loop.adapters.inbox.post(Tick())
                press(loop)
                wait(loop)
                done += len(loop.kiosk.state.match.rolls) > len(before.rolls)
            disk = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
            memory = me.memory_info().rss / 1e6
            samples.append(
                (done, memory, me.num_fds(), me.num_threads(), start_up_seconds(folder), disk)
            )
            print("{:8,} {:9.1f} {:11} {:7} {:10.2f} {:7.1f}".format(*samples[-1]), flush=True)

    print(f"{screen}\n   rolls memory MB descriptors threads start-up s disk MB")
    with tempfile.TemporaryDirectory() as name:
        run(folder := Path(name), drive, screen, players=4)
    (_, memory, files, threads, start, _), last = samples[1], samples[-1]
    assert last[1] < memory * 1.05, "memory grew"
    assert last[2:4] == (files, threads), "descriptors or threads grew"
    # A start checks the whole history, which is still filling after ten days.
    assert last[4] < start * 1.5, "start-up slowed"
    return max(sample[1] for sample in samples)


def paper(rolls):
    with bench(quick=True) as rig:
        assert soak("epd7in5_V2", rolls, lambda loop: rig.tap(), settle) <= PAPER_MEGABYTES


def colour(rolls):
    def drawn(loop):
        until(loop, lambda: not loop.adapters.inbox.waiting())
        until(loop, lambda: loop.adapters.screen._seen == loop.kiosk.scene())

    soak("window", rolls, lambda loop: loop.adapters.inbox.post(Key("space")), drawn)

"""The suite's random trials, each made that many times longer, and every case of its sweeps."""

import os
import subprocess
import sys

USUAL = {
    "BEETLE_HANDS": 13,
    "BEETLE_FLIPS": 20,
    "BEETLE_HALLS": 20,
    "BEETLE_PRESSES": 2000,
    "BEETLE_REHEARSALS": 1,
}
TESTS = "no_flip or host_settles_only or no_run_of_presses or random_presses or any_hand"
TESTS += " or sweep or hypothesis"  # Markers.


def seeds(times):
    longer = {name: str(count * times) for name, count in USUAL.items()}
    longer["BEETLE_SWEEPS"] = "1"
    command = [sys.executable, "-m", "pytest", "-n", "auto", "-k", TESTS]
    subprocess.run(command, env=os.environ | longer, check=True)

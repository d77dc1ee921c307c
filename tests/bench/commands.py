"""The CPU and memory of the commands that finish by themselves, on a new folder and a full one."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.released import BEETLE, TODAY
from tests.drive.hosting import names
from tests.home.stocking import stock_everything

# A child's peak memory starts from its parent's, so a small parent does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_ANYWHERE = """--help
rules
rules cootie
words cy
odds --players 6
odds --rules cootie --players 6 --plot {folder}/odds.png
replay --rolls 1,2,3,3,4,5,6 --json
replay --rolls 1,2,3,3,4,5,6 --out {folder}/replay.gif
players {folder}/players.txt
sheets --only signs --tables 250 --out {folder}/signs.pdf --state-dir {folder}/new
sheets --only certificate --prizes 3 --out {folder}/certificates.pdf"""
_ON_A_FOLDER = """settings
doctor
history
history --json
history --days
history --pdf {folder}/report.pdf
backup {state}.zip
restore {state}.zip"""


def cost(words, version=TODAY):
    """A command's seconds of CPU, and its peak megabytes."""
    command = [sys.executable, "-S", "-c", _MEASURE, *BEETLE, *map(str, words)]
    seconds, peak = map(float, subprocess.check_output(command, **version.options()).split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        listed = (name + " " + letter for letter in "ABCDEFGHJKL" for name in names(90))
        Path(folder, "players.txt").write_text("\n".join(listed), "utf-8")
        stock_everything(Path(folder, "full"))
        lines = [(line, "") for line in _ANYWHERE.splitlines()]
        for state in ("new", "full"):
            lines += [
                (f"{line} --state-dir {{state}}", state) for line in _ON_A_FOLDER.splitlines()
            ]
        for line, state in lines:
            words = [each.format(folder=folder, state=Path(folder, state)) for each in line.split()]
            shown = " ".join(words).replace(f"{folder}/", "")
            print("{:5.2f} s {:4.0f} MB  {}".format(*cost(words), shown), flush=True)

"""The kiosk's speed through the real runtime, beside the release and the maker's driver path.

The panel, its SPI bus and the pins are emulated, with real delays. Each part runs in a process of
its own, so that start-up and memory are those of a kiosk.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copytree
from statistics import mean, median

from tests.bench.released import PROJECT, TODAY, released
from tests.bench.stock import FLOOR, stock_partial
from tests.xvfb import virtual_display

PANEL = "epd7in5_V2"
LAUNCH = 1.5


@contextmanager
def state_folder():
    (PROJECT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=PROJECT / "build") as folder:  # On a real disk.
        yield folder


def output(script, words, version=TODAY, start=subprocess.Popen, **environment):
    """What one of the scripts here prints, on that version, with its service's allocator."""
    command = [sys.executable, "-P", Path(__file__).with_name(f"{script}.py"), *words]
    allocator = version.allocator("beetle")
    options = version.options(SDL_AUDIODRIVER="dummy", **allocator, **environment)
    with start(command, stdout=subprocess.PIPE, text=True, **options) as child:
        printed = child.communicate()[0]
    assert child.returncode == 0
    return printed


def part(name, version=TODAY, **environment):
    with state_folder() as folder:
        return json.loads(output("kiosk_parts", [name, folder], version, **environment))


def launch(screen, stored=None, **how):
    """The seconds, and the CPU, from starting the process to its first frame."""
    with state_folder() as folder:
        if stored:
            copytree(stored, folder, dirs_exist_ok=True)
        words = ["--screen", screen, "--players", "4", "--state-dir", folder]
        words += ["--bind", "127.0.0.1:0"] * (screen == "browser")
        began = time.monotonic()
        sent, cpu = map(float, output("launching", words, **how).splitlines()[-1].split())
    return sent - began, cpu


def launches(title, screen, share=None, times=5, **how):
    """Today's beside the release's, turn and turn about."""
    runs = [[launch(screen, version=v, **how) for v in (released(), TODAY)] for _ in range(times)]
    (then, cpu_then), (now, cpu) = (
        map(median, zip(*each, strict=True)) for each in zip(*runs, strict=True)
    )
    row(title, now, then * share if share else LAUNCH, "s")
    print(f"  {released().name}: {then:.2f} s, so {now / then:.2f} of it.", end=" ")
    print(f"CPU: {cpu:.2f} s, against {cpu_then:.2f}")


def fill(folder):
    """Fill a state folder's history and its collection."""
    from beetle_kiosk.engine.effects import BeginMatch, Remember
    from beetle_kiosk.game.collected import MOST_FINISHED, crowding
    from beetle_kiosk.runtime.loop import CROWDED
    from beetle_kiosk.storage.store import Store
    from beetle_kiosk.storage.writing import MOST_MATCHES
    from tests.home.stocking import stock_games
    from tests.screens.samples import begin, roll_on

    stock_games(Path(folder), MOST_FINISHED, 2000)
    *_, match = roll_on(begin(4))
    with closing(Store(Path(folder))) as store:
        store.keep([BeginMatch(match)] * MOST_MATCHES)
        store.keep([Remember(CROWDED, crowding(store.collection))])  # As the last win would have.


def launching():
    launches("Launch to first frame sent, median", PANEL, 0.6, times=9)
    with state_folder() as folder:
        fill(folder)
        full = median(launch(PANEL, folder)[0] for _ in range(3))
    row("  with a full history and collection", full, LAUNCH, "s")
    with virtual_display("1920x1080") as display:
        launches("Launch to a window's first picture", "window", DISPLAY=display)
    launches("Launch until a browser can connect", "browser")


def row(measure, value, target, unit, least=False):
    met = value >= target if least else value <= target
    print(f"{measure:52} {value:7.3g} {unit:9} target {target:<5.3g} {'' if met else 'MISSED'}")


def high(values):
    return sorted(values)[int(len(values) * 0.99) - 1]


def main() -> None:
    stock = stock_partial()
    print(f"The maker's path: {stock.cpu * 1000:.0f} ms of CPU, {stock.wall / FLOOR:.3f} x floor")
    print(f"The floor, wire time plus waveform: {FLOOR * 1000:.0f} ms")
    presses, rolls = part("presses"), part("rolls")
    before = part("presses", released())
    row("Press to click and lamp, 99th percentile", high(presses["delays"]) * 1000, 5, "ms")
    print(f"  {released().name}: {high(before['delays']) * 1000:.2g} ms")
    row("Press to glass, partial refresh, median", median(rolls["glass"]) / FLOOR, 1.06, "x floor")
    row("Press to glass, partial refresh, worst", max(rolls["glass"]) / FLOOR, 1.06, "x floor")
    within = sum(each <= 1.06 * FLOOR for each in rolls["glass"])
    print(f"  {within} of {len(rolls['glass'])} partial refreshes were within the target")
    rested = median(rolls["rested"])
    print(f"  After a pause, with the high voltage off: {rested / FLOOR:.2f} x floor")
    row("High voltage on with no refresh, longest", rolls["voltage"], 5, "s")
    row("CPU above idle for a roll, mean", mean(rolls["cpu"]) * 1000, stock.cpu * 100, "ms")
    launching()
    row("Idle CPU", rolls["idle"] * 100, 1, "%")
    row("Peak memory with e-paper", max(presses["peak"], rolls["peak"]) / 1e6, 70, "MB")
    print(f"  {released().name}: {before['peak'] / 1e6:.1f} MB")
    with virtual_display("1920x1080") as display:
        moving = part("animation", DISPLAY=display)
    row("Animation at 1920x1080, mean", mean(moving["rates"]), 30, "frames/s", least=True)
    row("Animation at 1920x1080, slowest roll", min(moving["rates"]), 30, "frames/s", least=True)
    row("Press to click and lamp there, 99th percentile", high(moving["delays"]) * 1000, 5, "ms")

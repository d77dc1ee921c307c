"""The measuring processes of the kiosk's benchmark. A thread plays, as lgpio's would.

They run on the release too.
"""

import json
import random
import sys
import threading
import time

from beetle_hardware.inputs import Closed
from beetle_hardware.protocols import Refresh
from beetle_kiosk import cli
from beetle_kiosk.cli.play import play
from beetle_kiosk.screens.picture import motion
from tests.hardware.bench import bench
from tests.running import painted


def playing(folder, player, screen="epd7in5_V2", cooldown=0.02, options=()):
    """Run `beetle play` while `player` presses, and return what that measured."""
    measured = {}

    def drive(loop):
        def measure():
            try:
                measured.update(player(loop))
            finally:
                loop.adapters.inbox.post(Closed())

        threading.Thread(target=measure).start()
        return loop.run()

    play.__defaults__ = (drive,)
    game = f"--screen {screen} --players 4 --rounds 99 --buttons gpio --cooldown {cooldown}"
    assert cli.run([*game.split(), *options, "--state-dir", folder]) == 0
    return {**measured, "peak": peak_memory()}


def peak_memory():
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))


def wait_for(done):
    while not done():
        time.sleep(0.05)


def stamp(owner, method, times):
    """Note when each call of a method returns."""
    real = getattr(owner, method)
    setattr(owner, method, lambda *args: (real(*args), times.append(time.monotonic())))


def press_delays(rig, loop, count):
    """The lamp goes out first and the click follows, so the click's time covers both."""
    clicks, delays, luck = [], [], random.Random(1)
    stamp(loop.adapters.speaker, "play", clicks)
    for _ in range(count):
        wait_for(rig.lit)
        time.sleep(luck.uniform(0, 0.15))
        clicks.clear()
        pressed = time.monotonic()
        rig.pin().hold(False, 0.03)
        wait_for(lambda: clicks)
        assert not rig.lit()
        delays.append(clicks[0] - pressed)
        rig.pin().hold(True, 0.03)
    return delays


def presses(folder):
    """Presses come faster than the panel can draw, so the painter is always at work."""
    with bench() as rig:
        return playing(folder, lambda loop: {"delays": press_delays(rig, loop, 400)})


def rolls(folder):
    changes = []

    def player(loop):
        wait_for(lambda: painted(loop))
        time.sleep(1)
        cpu = time.process_time()
        time.sleep(20)
        idle = (time.process_time() - cpu) / 20
        glass, costs = [], []
        for _ in range(60):
            wait_for(rig.lit)
            quick = rig.chip.high_voltage
            cpu, pressed = time.process_time(), time.monotonic()
            rig.tap()
            time.sleep(0.7)
            wait_for(lambda: painted(loop))
            costs.append(time.process_time() - cpu - idle * (time.monotonic() - pressed))
            if quick and rig.chip.refreshes[-1] is Refresh.PARTIAL:
                glass.append(changes[-1] - pressed)
        rested = []
        while len(rested) < 3:
            time.sleep(5)
            wait_for(lambda: rig.lit() and not (rig.chip.high_voltage or rig.chip.refreshing))
            pressed = time.monotonic()
            rig.tap()
            time.sleep(0.9)
            wait_for(lambda: painted(loop))
            if rig.chip.refreshes[-1] is Refresh.PARTIAL:
                rested.append(changes[-1] - pressed)
        voltage = rig.chip.longest_idle_voltage
        return {"idle": idle, "glass": glass, "cpu": costs, "rested": rested, "voltage": voltage}

    with bench(on_glass=lambda _: changes.append(time.monotonic())) as rig:
        return playing(folder, player, cooldown=0.5)


def animation(folder):
    def player(loop):
        frames, rates = [], []
        stamp(loop.adapters.screen._display, "show", frames)
        time.sleep(3)
        for _ in range(40):
            wait_for(rig.lit)
            pressed = time.monotonic()
            rig.tap()
            time.sleep(1.2)
            if seconds := min(motion(loop.kiosk.scene()), 1.2):
                rates.append(sum(0 < each - pressed <= seconds for each in frames) / seconds)
        return {"rates": rates, "delays": press_delays(rig, loop, 200)}

    with bench() as rig:
        return playing(folder, player, "fullscreen")


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))

"""A painter on an emulated panel and the fake clock."""

from functools import lru_cache, partial

from beetle_kiosk.screens.painter import Frame, Painter
from tests.hardware.pictures import noise


@lru_cache(32)
def _patchwork(size, seed):
    """Pillow packs this far faster than noise, which the panel's own tests use."""
    return noise((8, 12), seed).resize(size)


class FakeTimer:
    """`threading.Timer`, for a clock that only `Easel.work` moves while it is running."""

    def __init__(self, easel, seconds, call):
        self.easel, self.at, self.call = easel, easel.clock.now + seconds, call

    def start(self):
        self.easel.timer = self

    def cancel(self):
        self.easel.timer = None

    join = cancel


class Easel:
    """Steps a painter by hand on the fake clock, unless a test starts its thread."""

    def __init__(self, rig, partials=5, timer=None):
        self.chip, self.clock = rig.chip, rig.clock
        self.reports, self.shown = [], []
        self.timer, timer = None, timer or partial(FakeTimer, self)
        self.painter = Painter(
            rig.panel(), self.reports.append, partials, now=rig.clock.monotonic, timer=timer
        )

    def picture(self, seed):
        return _patchwork(self.chip.SIZE, seed)

    def work(self, seconds):
        """Keep the painter's thread away from the panel, as slow drawing does."""
        end = self.clock.now + seconds
        if seconds and self.timer and self.timer.at <= end:
            self.clock.now = max(self.clock.now, self.timer.at)
            self.timer.call()
        self.clock.now = max(self.clock.now, end)

    def offer(self, seed, drawing=0, prewarming=0, **flags):
        def draw():
            self.work(drawing)
            return self.picture(seed)

        def shown():
            self.shown.append((seed, self.chip.glass == self.picture(seed)))
            self.work(prewarming)

        self.painter.show(Frame(draw, shown, **flags))

    def show(self, *seeds, **flags):
        for seed in seeds:
            self.offer(seed, **flags)
            self.wait(0)

    def wait(self, seconds):
        while (next_job := self.painter.step()) is not None and next_job <= seconds:
            self.clock.sleep(next_job)
            seconds -= next_job
        self.clock.sleep(seconds)

    def refreshes(self):
        taken = list(self.chip.refreshes)
        self.chip.refreshes.clear()
        return taken

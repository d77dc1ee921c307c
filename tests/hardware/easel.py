"""A painter on an emulated panel and the fake clock."""

from functools import lru_cache

from beetle_kiosk.screens.painter import Frame, Painter
from tests.hardware.pictures import noise


@lru_cache(32)
def _patchwork(size, seed):
    """Pillow packs this far faster than noise, which the panel's own tests use."""
    return noise((8, 12), seed).resize(size)


class Easel:
    """Steps a painter by hand on the fake clock, unless a test starts its thread."""

    def __init__(self, rig, partials=5):
        self.chip, self.clock = rig.chip, rig.clock
        self.reports, self.shown = [], []
        self.painter = Painter(rig.panel(), self.reports.append, partials, now=rig.clock.monotonic)

    def picture(self, seed):
        return _patchwork(self.chip.SIZE, seed)

    def work(self, seconds):
        """Keep the painter's thread away from the panel, as slow drawing does."""
        end = self.clock.now + seconds
        while self.clock.now < end:
            wait = self.painter.guard()
            self.clock.sleep(max(0, min(wait, end - self.clock.now)))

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

"""A Pi's game, as a journey, with a fake for what only a Pi can do."""

from contextlib import ExitStack, closing, contextmanager

from beetle_kiosk.runtime.set_up import Companion
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.storage.running import Beacon, Status
from beetle_kiosk.storage.wishes import Wishes
from tests.journey import Journey


class PiKiosk(Journey):
    def __init__(self, folder, pi, *given, **options):
        super().__init__(folder, *given, **options)
        self.pi, self.wishes = pi, Wishes(folder)
        self.companion = Companion(self.loop, folder, pi)
        self.adapters.periodic += [self.companion, self._finish_looking]
        self._finish_looking()

    def _finish_looking(self):
        if self.companion.looking.is_alive():
            self.companion.looking.join()

    def keep_wifi(self):
        """What the unit that keeps the Wi-Fi would do, and time for the screen to follow."""
        alone = self.pi.now.wifi != "joined" and not self.pi.now.wired
        if self.wishes.has("asked-own") or (alone and self.wishes.has("asked")):
            self.pi.share(self.wishes.hotspot())
        return self.wait(3)

    def skip(self, seconds):
        """Wait without living through each second."""
        self.inbox.time += seconds
        return self.wait(2)

    @property
    def path(self):
        """Of the link on the screen."""
        return "/" + self.scene.codes[-1].text.split("/", 3)[3]


@contextmanager
def seen_running(folder, name, **status):
    with ExitStack() as opened:
        opened.enter_context(claim(folder, name))
        opened.enter_context(closing(Beacon(folder, name, print))).tick(Status(**status))
        yield

"""What a kiosk shows while it cannot reach its state folder. Play then would be lost."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.engine.effects import Quit, Say
from beetle_kiosk.engine.events import Event, Notice
from beetle_kiosk.engine.kiosk import Kiosk
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.overlays.menu import opened_by
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.runtime.loop import Adapters, Loop
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.checking import CannotOpen
from beetle_kiosk.storage.database import Unreachable, reach

log = logging.getLogger(__name__)

AGAIN = Quit()
"""How the loop ends for the kiosk to be put together again, as it is once the folder is there."""


@dataclass(frozen=True)
class Waiting(ModeState):
    """The kiosk's state while its folder cannot be reached."""

    menu = ()
    public = True

    why: str

    def step(self, event: Event, now: Now) -> Step:
        return self, ()

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return self, ()

    def live(self) -> frozenset[str]:
        return frozenset()

    def deadline(self) -> float:
        return NEVER

    def scene(self) -> MessageCard:
        return MessageCard("Waiting for the saved games", self.why, (), "Beetle starts by itself")


def start(adapters: Adapters, plan: KioskPlan, folder: Path, why: Unreachable) -> Loop:
    """A loop that looks for the folder once a second."""
    log.error("%s Beetle is waiting for it.", why)
    notice = Notice("store", "Nothing can be saved yet.", "not-saving")
    kiosk = Kiosk(plan, Waiting(str(why)), opened_by, notices={notice: NEVER})
    loop = Loop(adapters, kiosk, [Say((notice.clip,))])

    def look() -> None:
        with suppress(Unreachable):
            with suppress(CannotOpen):  # The start will say so.
                reach(folder, archive.FORMAT).close()
            loop.quit = loop.quit or AGAIN

    adapters.periodic.append(look)
    return loop

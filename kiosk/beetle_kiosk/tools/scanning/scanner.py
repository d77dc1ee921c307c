"""Take photos into the collection while play goes on."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from queue import Queue

from beetle_kiosk.engine.effects import Scan
from beetle_kiosk.engine.events import TASK, Notice
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.words import counted
from beetle_kiosk.messages import safe
from beetle_kiosk.storage import crayons
from beetle_kiosk.tools.scanning import scan_pages

log = logging.getLogger(__name__)

MOST_UPLOADS = 3
"""How many may wait, since they do so in memory."""
NOTICE_SECONDS = 15.0


def collect(
    photo: Path | bytes, own_rules: Sequence[Rules], state: Path
) -> Iterator[tuple[str, Collected | BeetleError]]:
    """Add each page's creature to the collection. Yields its label, with the beetle or a fault."""
    for page, cut in scan_pages(photo, own_rules):
        try:
            yield page, cut if isinstance(cut, BeetleError) else crayons.add(state, *cut)
        except BeetleError as error:
            yield page, error


class Scanner:
    """A queue of photos, scanned one at a time on a thread that the exit does not wait for."""

    def __init__(self, state: Path, post: Callable[[Notice], None]) -> None:
        self._state, self._post = state, post
        self._waiting: Queue[Scan] = Queue()
        self._thread = threading.Thread(target=self._serve, name="scans", daemon=True)

    def __call__(self, scan: Scan) -> None:
        if isinstance(scan.photo, bytes) and self._waiting.qsize() >= MOST_UPLOADS:
            text = "Too many photos at once: send that one again."
            self._post(Notice("upload", text, lasts=NOTICE_SECONDS))
            return
        self._waiting.put(scan)
        if not self._thread.is_alive():
            self._thread.start()

    def wait(self) -> None:
        self._waiting.join()

    def _serve(self) -> None:
        """Scan each photo. A batch gets one notice, so that a success hides no failure."""
        added: list[str] = []
        faults: list[str] = []
        while True:
            scan = self._waiting.get()
            self._post(Notice(TASK, "Looking at the photo…"))
            place = len(added) + len(faults) + 1
            for page, found in collect(scan.photo, scan.rules, self._state):
                if isinstance(found, Collected):
                    added.append(found.name)
                else:
                    faults.append(
                        safe(f"{_label(scan, page, place, self._waiting.empty())}{found}")
                    )
                    log.warning("%s", faults[-1])
            if self._waiting.empty():
                self._post(Notice(TASK, _outcome(added, faults), lasts=NOTICE_SECONDS))
                added, faults = [], []
            del scan  # Or the photo would stay in memory until the next.
            self._waiting.task_done()


def _label(scan: Scan, page: str, place: int, is_last: bool) -> str:
    """The prefix that says which photo a fault is about. One from a browser has no name."""
    unnamed = "" if place == 1 and is_last and not page else f"Photo {place}"
    name = scan.photo.name if isinstance(scan.photo, Path) else unnamed
    return f"{name}, {page}: " if page else name and f"{name}: "


def _outcome(added: list[str], faults: list[str]) -> str:
    """A fault never follows a beetle's name, or it would seem to be about that beetle."""
    if not faults:
        who = added[0] if len(added) == 1 else counted(len(added), "beetle")
        return f"{who} joined Our beetles, and can be picked for a game."
    total = len(added) + len(faults)
    return f"{len(faults)} of {total} photos could not be added. " * (total > 1) + faults[0]

"""Write the files that a technician or a teacher takes away, and say truly where they went."""

import csv
import io
import logging
import math
import shutil
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.engine.effects import DeleteExports, Export, Printable
from beetle_kiosk.engine.events import TASK, Event, ExportsDeleted, Notice
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.runtime.service import supervised
from beetle_kiosk.screens.view import Downloader, View
from beetle_kiosk.storage.folders import exports_folder, write_whole

log = logging.getLogger(__name__)

PICTURE_SIZE = (1920, 1080)
NOTICE_SECONDS = 10.0
CARD = Path("/boot/firmware/beetle-exports")
"""The service's own folder is private, and systemd/to-card.sh copies from there to here.

An empty file there tells it to erase the copy.
"""
CARD_LEAST_FREE = 100 * 2**20  # As in that script.
CARD_PATIENCE = 15.0


class Exporter:
    """The writer of exports. It has a thread, as a chart is slow to draw. The exit waits for it."""

    def __init__(
        self,
        state: Path,
        post: Callable[[Event], None],
        downloader: Callable[[], Downloader | None] = lambda: None,
    ) -> None:
        self._state, self._post, self._downloader = state, post, downloader
        self._waiting: SimpleQueue[tuple[Export | DeleteExports, Downloader | None]] = SimpleQueue()
        self._worker = ThreadPoolExecutor(1, "exports")
        self._last: Future[None] | None = None
        self._failed: dict[str, tuple[float, str]] = {}
        """When and why each file failed, so that the next one's success does not hide it."""
        if supervised():
            _resume_erasing(exports_folder(state))

    def __call__(self, export: Export | DeleteExports) -> None:
        """Queue an export or a deletion. A file also goes to the page that asked for it."""
        self._waiting.put((export, self._downloader()))
        self._last = self._worker.submit(self._save_all)

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def _save_all(self) -> None:
        folder, paths, all_sent = exports_folder(self._state), [], True
        while not self._waiting.empty():
            export, download = self._waiting.get()
            if isinstance(export, Export):
                paths.append(path := self._save(export, folder))
                all_sent &= bool(download and export.name not in self._failed and download(path))
            else:
                gone = self._delete(export, folder)
                paths = [each for each in paths if each not in gone]
        if not paths:
            return
        if failure := self._failure(folder):
            self._tell(failure)
        elif supervised():
            self._tell("Copying to the card…", CARD_PATIENCE)
            self._tell(_await_card(paths))
        else:
            self._tell("" if all_sent else f"Saved in {folder}")

    def _tell(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        self._post(Notice(TASK, notice, lasts=seconds))

    def _save(self, export: Export, folder: Path) -> Path:
        self._failed.pop(export.name, None)
        if isinstance(export.content, Printable):  # A poster takes a while.
            self._tell("Making the PDF…", math.inf)
        try:
            write_whole(folder / export.name, contents(export))
        except Exception as error:  # Nobody else would hear of it on this thread.
            log.error("%s could not be saved in %s: %r", export.name, folder, error)
            cause = getattr(error, "strerror", None) or str(error)
            self._failed[export.name] = time.monotonic(), cause
        return folder / export.name

    def _delete(self, deletion: DeleteExports, folder: Path) -> list[Path]:
        drafts = [f".{each}.draft" for each in deletion.patterns]  # What a power cut leaves.

        def doomed(place: Path, *patterns: str) -> set[Path]:
            found = (path for each in patterns for path in place.glob(each))
            return {path for path in found if path.name not in deletion.spared}

        files = doomed(folder, *deletion.patterns, *drafts)
        on_card = doomed(CARD, *deletion.patterns) if supervised() else set()
        files |= {folder / path.name for path in on_card}
        news = ""
        for path in files:
            try:
                if supervised() and path.suffix != ".draft":
                    write_whole(path, b"")
                else:
                    path.unlink(missing_ok=True)
            except OSError as error:
                news = f"{path} could not be erased: {error.strerror}."
        if on_card and not news:
            self._tell("Erasing from the card…", CARD_PATIENCE)
            if not _soon(lambda: not any(path.exists() for path in on_card)):
                news = f"A copy is still on the card: delete it from {CARD.name} with a laptop."
        self._tell(news)
        self._post(ExportsDeleted(deletion.patterns, news))
        return list(files)

    def _failure(self, folder: Path) -> str:
        since = time.monotonic() - NOTICE_SECONDS
        self._failed = {name: each for name, each in self._failed.items() if each[0] > since}
        if not self._failed:
            return ""
        (_, cause), *_ = self._failed.values()
        return f"{', '.join(self._failed)} could not be saved in {folder}: {cause}."


def contents(export: Export) -> bytes:
    """An export as a PDF, a PNG or CSV."""
    if isinstance(export.content, Printable):
        from beetle_kiosk.tools.printing.printables import (
            to_pdf,  # Slow to import, and seldom wanted.
        )

        return to_pdf(export.content)
    if isinstance(export.content, Scene):
        picture = io.BytesIO()
        View(export.content).draw(Look(PICTURE_SIZE, COLOUR_DISPLAY)).image.save(picture, "PNG")
        return picture.getvalue()
    csv.writer(text := io.StringIO(newline="")).writerows(export.content)
    return text.getvalue().encode("utf-8-sig")


def _resume_erasing(folder: Path) -> None:
    """Wake the script for an erasure that a power cut stopped, and forget those that are done."""
    with suppress(OSError):
        for path in [each for each in folder.glob("*.pdf") if not each.stat().st_size]:
            write_whole(path, b"") if (CARD / path.name).exists() else path.unlink()


def _await_card(paths: list[Path]) -> str:
    def copied() -> bool:
        return all(map(_is_on_card, paths))

    with suppress(OSError):
        if shutil.disk_usage(CARD.parent).free >= CARD_LEAST_FREE:
            _soon(copied)
        if copied():
            return f"Saved on the card, in {CARD.name}"
        if shutil.disk_usage(CARD.parent).free < CARD_LEAST_FREE:
            return "Not copied to the card, which is nearly full. Make room, and save again."
    return f"Saved in {paths[0].parent}, but not copied to the card."


def _soon(done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + CARD_PATIENCE
    while not done() and time.monotonic() < deadline:
        time.sleep(0.2)
    return done()


def _is_on_card(path: Path) -> bool:
    try:
        return path.read_bytes() == (CARD / path.name).read_bytes()
    except OSError:
        return False

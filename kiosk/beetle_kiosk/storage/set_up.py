"""What passes between a Pi's game, which has the screen and the buttons, and its home page."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from beetle_kiosk.storage.running import FOLDER

PHONES = "phones.json"
"""The page's pairings. It exists once any phone has been let in."""

Request = Literal["codes", "test", "game", "clock", "off"]
"""What to put on the screen, that the date has been set, or to shut down."""


@dataclass(frozen=True)
class Showing:
    """What the game says."""

    code: str = field(default="", repr=False)
    """It lets one phone in, for as long as it is on the screen."""
    buttons: tuple[tuple[str, bool], ...] = ()
    """During a test: each, and whether it has been pressed."""
    table: bool = False
    """The kiosk is a table at a drive."""
    log: tuple[str, ...] = ()
    version: Literal[1] = 1


class Exchange:
    """Files that appear whole. None need outlast a power cut, so none waits for the disk."""

    def __init__(self, state: Path) -> None:
        self.folder = state / FOLDER
        self._showing = self.folder / "showing.json"

    def say(self, showing: Showing) -> None:
        self._put(self._showing, msgspec.json.encode(showing))

    def showing(self) -> Showing:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._showing.read_bytes(), type=Showing)
        return Showing()

    def ask(self, request: Request, words: str = "") -> None:
        """`words` go on the screen with the codes."""
        line = f"{request} {' '.join(words.split())}"
        self._put(self.folder / f"{time.monotonic_ns():020}.request", line.encode(errors="replace"))

    def take(self) -> list[tuple[str, str]]:
        """Each request since last time, with its words."""
        taken = []
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.request")):
                line = path.read_text("utf-8", "replace")
                path.unlink()
                taken.append(line.partition(" ")[::2])
        return taken

    def _put(self, path: Path, data: bytes) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (draft := path.with_suffix(".draft")).touch(0o600)
        draft.write_bytes(data)
        draft.replace(path)

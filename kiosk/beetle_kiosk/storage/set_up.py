"""What passes between a Pi's game, which has the screen and the buttons, and its home page."""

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
    """The two files. Neither need outlast a power cut, so neither waits for the disk."""

    def __init__(self, state: Path) -> None:
        self.folder = state / FOLDER
        self._showing, self._requests = self.folder / "showing.json", self.folder / "requests"

    def say(self, showing: Showing) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (draft := self._showing.with_suffix(".draft")).touch(0o600)
        draft.write_bytes(msgspec.json.encode(showing))
        draft.replace(self._showing)

    def showing(self) -> Showing:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._showing.read_bytes(), type=Showing)
        return Showing()

    def ask(self, request: Request, words: str = "") -> None:
        """`words` go on the screen with the codes."""
        with self._requests.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{request} {' '.join(words.split())}\n")

    def take(self) -> list[tuple[str, str]]:
        """Each request since last time, with its words."""
        with suppress(OSError):
            taken = self._requests.replace(self._requests.with_suffix(".taken"))
            lines = taken.read_text("utf-8", "replace").splitlines()
            return [line.partition(" ")[::2] for line in lines]
        return []

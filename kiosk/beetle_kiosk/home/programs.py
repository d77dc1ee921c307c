"""The game and the host, as the home page starts and stops them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from beetle_kiosk.storage.running import Status

Name = Literal["play", "host", "rehearse"]
NAMES: tuple[Name, ...] = ("play", "host", "rehearse")


@dataclass(frozen=True)
class Program:
    """How one program is now."""

    stage: Literal["stopped", "starting", "running", "stopping"] = "stopped"
    status: Status | None = None
    """What it says of itself or, until it does, what it was started as."""
    fault: str = ""
    """Why it has stopped, in plain words, if nobody asked it to."""
    detail: str = ""
    """The last thing that it said, for whoever is asked to help."""

    @property
    def alive(self) -> bool:
        return self.stage != "stopped"


class Programs(Protocol):
    """What runs them, such as child processes on a desktop."""

    def look(self) -> Mapping[Name, Program]:
        """How each is now. It never waits."""

    async def start(self, name: Name, **options: str | bool) -> None:
        """Begin it, unless it is alive. `options` are settings for this run, and never secrets."""

    async def stop(self, name: Name) -> None:
        """Stop it cleanly, wait until it has gone, and forget any fault."""

    async def restart(self, name: Name) -> None:
        """If it is alive, stop it and start it as it was, so that it reads its files again."""

    async def close(self) -> None:
        """The home page is ending: stop whatever nobody else could."""

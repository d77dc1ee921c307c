"""Stand-ins for the clock and the sound card."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path


class FakeClock:
    """A Clock on which sleeping takes no time, and moves the clock on."""

    def __init__(self) -> None:
        self.now = 0.0

    def monotonic(self) -> float:
        return self.now

    def sleep(self, seconds: float, /) -> None:
        self.now += seconds


@dataclass
class FakeSpeaker:
    """A Speaker. `said` has an entry for each call of `say`."""

    played: list[Path] = field(default_factory=list)
    said: list[tuple[Path, ...]] = field(default_factory=list)
    volume: float = 1.0

    def play(self, clip: Path) -> None:
        self.played.append(clip)

    def say(self, clips: Sequence[Path]) -> None:
        self.said.append(tuple(clips))

    def set_volume(self, volume: float) -> None:
        self.volume = volume

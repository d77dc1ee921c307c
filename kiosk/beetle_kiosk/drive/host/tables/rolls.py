"""One table's rolls in a round: which of them count, and what they add up to."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

from beetle_kiosk.drive.host.tables.stops import GRACE, Stops
from beetle_kiosk.game.round import Round
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.drive_table.round import replay
from beetle_kiosk.protocol.messages import Styles, TableProgress, Throws

IN_TIME = 3.0
"""A shout or a score that takes longer than this to reach the host is late."""


@lru_cache(maxsize=512)
def round_after(rules: Rules, number: int, throws: Throws) -> Round:
    """The creatures and the turn after these throws, without the rolls themselves."""
    return replace(replay(rules, number, throws), rolls=())


@dataclass
class CountedRolls:
    """The rolls that count at one table, as the judge stores them.

    For each roll made while the hall was stopped, the table's last roll is dropped. That leaves it
    where it would have been if it had waited.
    """

    throws: Throws = ()
    void: int = 0
    """How many were made while the hall was stopped."""
    phase: int = 0
    """The hall's `Stops.phase` when the table was last heard."""
    untimed: bool = False
    """Some of the throws may have been made while the hall was stopped."""
    left: dict[int, int] = field(default_factory=dict)
    """For each seat whose player has left, how many throws there had been by then."""
    styles: Styles = ()


class HeardRolls:
    """All that the host has heard of one table: what counts, when, and its latest report."""

    def __init__(self, counted: CountedRolls) -> None:
        self.counted = counted
        self.progress: TableProgress | None = None
        self.heard_at = -math.inf
        self._times: dict[int, float] = {}
        self._left_at: dict[int, float] = {}

    def is_ahead_of(self, progress: TableProgress | None) -> bool:
        """Whether a kiosk in that state lacks some of the rolls."""
        made = len(progress.throws) + progress.taken_back if progress else 0
        return made < len(self.counted.throws) + self.counted.void

    def hear(self, progress: TableProgress, times: list[float], at: float, stops: Stops) -> None:
        """Count or void each new roll. `times` are those of the latest, by the host's clock."""
        counted, dropped = self.counted, progress.taken_back
        too_many_to_send = any(progress.parts) and not progress.throws
        if too_many_to_send:
            counted.untimed, self.progress, self.heard_at = True, progress, at
        shared = min(len(counted.throws), len(progress.throws))
        if dropped == counted.void and counted.throws[:shared] != progress.throws[:shared]:
            counted.untimed = True  # Two kiosks have each played this table.
        if self.is_ahead_of(progress):
            return
        counted.void, count = max(counted.void, dropped), len(counted.throws)
        for back in range(len(progress.throws) + dropped - count - counted.void, 0, -1):
            time = times[-back] if back <= len(times) else None
            in_play = stops.in_play(time, counted.phase)
            if in_play is False:
                counted.void += 1
            else:
                counted.untimed |= not in_play
                self._count(count, time)
                count += 1
        counted.throws, counted.phase = progress.throws[:count], stops.phase
        counted.styles = progress.styles
        if dropped == counted.void:
            self._times = dict(enumerate(times, count - len(times))) | self._times
        self.progress, self.heard_at = progress, at

    def follow_leavers(self, seats: set[int], time: float) -> None:
        left, count = self.counted.left, len(self.counted.throws)
        self._left_at |= dict.fromkeys(seats - left.keys(), time)
        self.counted.left = {seat: left.get(seat, count) for seat in seats}

    @property
    def caller(self) -> int | None:
        """The seat, from 1, that has finished with rolls that count."""
        progress, count = self.progress, len(self.counted.throws)
        if not (progress and progress.caller) or len(progress.throws) > count:
            return None
        stayed = self.counted.left.get(progress.caller - 1, count) == count
        return progress.caller if stayed else None

    @property
    def finished_at(self) -> float | None:
        if self.counted.untimed or not self.caller:
            return None
        return self._times.get(len(self.counted.throws) - 1)

    def made_by(self, time: float) -> int | None:
        """How many throws had been made when news of a shout at that time would have come."""
        for count in range(len(self.counted.throws), 0, -1):
            if count - 1 not in self._times:
                return None
            if self._times[count - 1] <= time + GRACE:
                return count
        return 0

    def parts(self, rules: Rules, number: int, count: int | None = None) -> tuple[int | None, ...]:
        """Each seat's parts after all the throws, or `count`. None for a leaver who has none."""
        throws, progress = self.counted.throws[:count], self.progress
        parts: list[int | None]
        if progress and count is None and progress.throws in (throws, ()):
            parts = list(progress.parts)
        else:
            parts = [sum(each) for each in round_after(rules, number, throws).creatures]
        for seat, until in self.counted.left.items():
            parts[seat] = round_after(rules, number, throws[:until]).parts(seat) or None
        return tuple(parts)

    def _count(self, index: int, time: float | None) -> None:
        if time is not None:
            self._times[index] = time
        for seat, until in self.counted.left.items():
            if until != index:
                continue
            if time is None or seat not in self._left_at:
                self.counted.untimed = True
            elif time <= self._left_at[seat]:
                self.counted.left[seat] += 1

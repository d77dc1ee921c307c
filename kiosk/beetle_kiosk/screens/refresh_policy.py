"""The refresh policy: which refresh an e-paper panel should have, and when it is switched off.

It is pure: the time is passed in.
"""

from dataclasses import dataclass, replace
from math import inf

from beetle_hardware.protocols import Refresh

PAUSE = 3.0  # With no new picture for this long, a flash is unlikely to hold anyone up.
VOLTAGE_OFF_AFTER = 3.5  # Idle high voltage damages a panel for good, so 5 s is the limit.
SLEEP_AFTER = 30.0  # Sleep loses the chip's RAM, so the next picture has to flash.
DAY = 24 * 60 * 60.0
GHOSTED = 5  # Quick refreshes that leave enough ghosting to be worth a full one.


@dataclass(frozen=True)
class IdleJob:
    """A refresh of the picture that is already there or, with None, going to sleep."""

    at: float
    refresh: Refresh | None


@dataclass(frozen=True)
class RefreshPolicy:
    """A panel's recent history, and what follows from it. A new one starts with a full refresh."""

    limit: int  # Of partial refreshes in a row. With 0, no quick waveform is used at all.
    partials: int = 0  # Since the last whole-screen refresh.
    ghosting: int = 0  # Quick refreshes since the last full one.
    awake: bool = False
    powered: bool = False  # The board has its supply, whether or not the high voltage is on.
    voltage_off_at: float = inf  # Infinite while the high voltage is off.
    changed_at: float = 0.0
    full_at: float | None = None
    resting: bool = False
    brink: bool = False

    def expecting(self, *, resting: bool, brink: bool) -> "RefreshPolicy":
        return replace(self, resting=resting, brink=brink)

    def refresh_for(self, *, urgent: bool) -> Refresh:
        """How to show a new picture."""
        if self.full_at is None or not self.limit:
            return Refresh.FULL
        allowed = self.limit if urgent else self._allowed
        return Refresh.PARTIAL if self.awake and self.partials < allowed else Refresh.FAST

    def idle_job(self) -> IdleJob | None:
        """What to do next, if no new picture comes first."""
        if self.full_at is None:
            return None
        pause = self.changed_at + PAUSE
        if self.awake and self.resting and self.ghosting >= GHOSTED:
            return IdleJob(pause, Refresh.FULL)
        if self.awake and self.partials >= max(self._allowed, 1):
            return IdleJob(pause, Refresh.FAST)
        if self.powered:
            return IdleJob(self.changed_at + SLEEP_AFTER, None)
        return IdleJob(self.full_at + DAY, Refresh.FULL)

    def showed(self, refresh: Refresh, now: float, *, urgent: bool) -> "RefreshPolicy":
        after = replace(self.refreshed(refresh, now), changed_at=now)
        # However short the round was, its end earns the full refresh.
        return replace(after, ghosting=GHOSTED) if urgent and refresh is not Refresh.FULL else after

    def refreshed(self, refresh: Refresh, now: float) -> "RefreshPolicy":
        return replace(
            self,
            awake=True,
            powered=True,
            voltage_off_at=now + VOLTAGE_OFF_AFTER,
            partials=self.partials + 1 if refresh is Refresh.PARTIAL else 0,
            ghosting=0 if refresh is Refresh.FULL else self.ghosting + 1,
            full_at=now if refresh is Refresh.FULL else self.full_at,
        )

    def woken(self, now: float) -> "RefreshPolicy":
        return replace(self, powered=True, voltage_off_at=now + VOLTAGE_OFF_AFTER)

    def voltage_off(self) -> "RefreshPolicy":
        return replace(self, voltage_off_at=inf)

    def slept(self, *, power_cut: bool) -> "RefreshPolicy":
        return replace(self.voltage_off(), awake=False, powered=not power_cut)

    def failed(self) -> "RefreshPolicy":
        """A fault cuts the power, and leaves the glass unknown."""
        return RefreshPolicy(self.limit, resting=self.resting, brink=self.brink)

    @property
    def _allowed(self) -> int:
        """The most partials in a row. On the brink of a win, one is saved for it."""
        return self.limit - self.brink

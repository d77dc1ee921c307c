"""Stand-ins for the edges of the hardware: the clock and the pins."""

from gpiozero.pins.mock import MockPin


class FakeClock:
    """A Clock on which sleeping takes no time, and moves the clock on."""

    def __init__(self) -> None:
        self.now = 0.0

    def monotonic(self) -> float:
        return self.now

    def sleep(self, seconds: float, /) -> None:
        self.now += seconds


class QuietPin(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, so that it can run all day."""

    def _change_state(self, value: bool) -> bool:
        changed = bool(super()._change_state(value))
        self.states.clear()
        return changed

"""Holds the wall clock against the monotonic one, since a laptop sleeps and has its clock changed.

Timers are stored as wall-clock times, which is all that processes share. Whoever acts on one reads
the time here, and learns what has happened to it since the last reading.
"""

from datetime import datetime, timedelta
from time import monotonic
from typing import NamedTuple

from django.utils import timezone

SMALLEST_JUMP = timedelta(seconds=1)
# A stored time that is further ahead than this was written before the clock was put back.
LEEWAY = timedelta(seconds=5)
_SECONDS_TO_READ = 0.1


class ClockReading(NamedTuple):
    now: datetime
    jump: timedelta  # by how much the wall clock was changed
    seconds_passed: float

    def may_have_slept(self, patience: float) -> bool:
        """Most monotonic clocks stop in sleep, so it cannot be told from a jump forwards."""
        return self.seconds_passed > patience or self.jump > timedelta(0)


class SteadyClock:
    """For one thread."""

    def __init__(self) -> None:
        self._last: tuple[datetime, float] | None = None

    def read(self) -> ClockReading:
        now, steady = both = _both_clocks()
        (then, steady_then), self._last = self._last or both, both
        jump = now - then - timedelta(seconds=steady - steady_then)
        return ClockReading(
            now, jump if abs(jump) >= SMALLEST_JUMP else timedelta(0), steady - steady_then
        )


def _both_clocks() -> tuple[datetime, float]:
    while True:  # a pause between the two would pass for a jump
        steady, now = monotonic(), timezone.now()
        if monotonic() - steady < _SECONDS_TO_READ:
            return now, steady

"""Clocks: a precise one made from a rough sleep, and one that can be slowed and stopped."""

from collections.abc import Callable
from typing import Protocol

from glutpace.timing.units import MS, US


class Clock(Protocol):
    margin_ns: int  # how late it is expected to wake

    def now_ns(self) -> int: ...

    def sleep_until(self, deadline_ns: int, /) -> int:
        """Returns the time, which is never before the deadline."""


class PreciseClock:
    """Sleeps until just before a deadline and spins the rest, for as short a time as will do."""

    MIN_SPIN_NS = 30 * US
    margin_ns = 100 * US

    def __init__(
        self, now_ns: Callable[[], int], sleep_ns: Callable[[int], object], max_spin_ns: int
    ) -> None:
        self.now_ns, self._sleep_ns, self._max_spin_ns = now_ns, sleep_ns, max_spin_ns
        self._spin_ns = max_spin_ns / 2

    def sleep_until(self, deadline_ns: int) -> int:
        now_ns = self.now_ns
        spin_ns, left_ns = self._spin_ns, deadline_ns - now_ns()
        # A processor wakes more slowly from a long sleep, which also leaves more time to spin in.
        if (duration_ns := left_ns - int(max(spin_ns, min(left_ns / 200, MS)))) > 0:
            self._sleep_ns(duration_ns)
            # These steps balance where one sleep in fifty overshoots the spin.
            if now_ns() > deadline_ns:
                self._spin_ns = min(spin_ns * 1.28, self._max_spin_ns)
            elif spin_ns > self.MIN_SPIN_NS:
                self._spin_ns = spin_ns * 0.995
        while (time_ns := now_ns()) < deadline_ns:
            pass
        return time_ns


class ProgramClock:
    """The time that a program sees, which pause and slow motion part from the real time."""

    def __init__(self, source: Clock) -> None:
        self.source, self.margin_ns = source, source.margin_ns
        self.speed = 1.0
        self._real_origin_ns = self._origin_ns = 0
        # Until the speed first changes, calls go straight to the source.
        self.now_ns: Callable[[], int] = source.now_ns
        self.sleep_until: Callable[[int], int] = source.sleep_until
        self.to_real: Callable[[int], int] = int

    def set_speed(self, speed: float) -> None:
        real_ns = self.source.now_ns()
        self._origin_ns, self._real_origin_ns = self.from_real(real_ns), real_ns
        self.speed = speed
        self.now_ns = lambda: self.from_real(self.source.now_ns())
        self.sleep_until, self.to_real = self._scaled_sleep_until, self._scaled_to_real

    def from_real(self, real_ns: int) -> int:
        return self._origin_ns + int((real_ns - self._real_origin_ns) * self.speed)

    def _scaled_to_real(self, time_ns: int) -> int:
        """While the clock stands still, every time is now."""
        if not self.speed:
            return self.source.now_ns()
        return self._real_origin_ns - int((self._origin_ns - time_ns) // self.speed)

    def _scaled_sleep_until(self, deadline_ns: int) -> int:
        return self.from_real(self.source.sleep_until(self.to_real(deadline_ns)))

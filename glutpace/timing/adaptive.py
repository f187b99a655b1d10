"""Lowers the rate to a whole fraction of the cap, which a monitor can also show evenly."""

import math

from glutpace.timing.stats import percentile
from glutpace.timing.units import MS

SPELL_NS = 500 * MS
SPELLS_TO_CHANGE = 4
HEADROOM = 0.85  # the gap between this and 1 is what stops the rate from oscillating


class Adaptive:
    def __init__(self, cap_period_ns: float) -> None:
        self._cap_period_ns = cap_period_ns
        self._divisor = 1
        self._spell_end_ns = 0
        self._works_ns: list[int] = []
        self._wishes: list[int] = []  # the divisors that the latest spells would have liked

    def observe(self, now_ns: int, work_ns: int) -> int:
        """Returns the number to divide the cap by."""
        if not self._works_ns:
            self._spell_end_ns = max(self._spell_end_ns + SPELL_NS, now_ns)
        self._works_ns.append(work_ns)
        if now_ns >= self._spell_end_ns:
            self._wishes = [*self._wishes, self._wish()][-SPELLS_TO_CHANGE:]
            self._works_ns = []
            if len(self._wishes) == SPELLS_TO_CHANGE:
                # It moves only as far as every spell agrees.
                self._divisor = max(min(self._wishes), min(self._divisor, max(self._wishes)))
        return self._divisor

    def _wish(self) -> int:
        work_ns: int = percentile(sorted(self._works_ns), 0.9)
        periods = work_ns / self._cap_period_ns
        if periods > self._divisor:
            return math.ceil(periods)
        return min(self._divisor, max(1, math.ceil(periods / HEADROOM)))

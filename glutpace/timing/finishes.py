"""When to call glFinish after a swap.

With some drivers that is the only call to show when a refresh comes. But it spins until then, and
keeps the next frame's drawing from overlapping the wait, so it is called as little as will do.
"""

from glutpace.timing.stats import median
from glutpace.timing.swaps import BLOCKED_NS, SLOWEST_REFRESH_NS, Swap
from glutpace.timing.units import US

MAX_SKIPPED = 4  # swaps in a row, while nothing waits
MAX_WAITS = 36  # before the monitor is followed
LOST_FRAME_WAITS = 13  # what one that has cost a frame counts as
LOST_FRAME_LENGTH = 1.4  # times that of a frame without the call
SPIN_NS = 300 * US
SPINS_PER_DOUBT = 4


class Finishes:
    def __init__(self, cap_period_ns: float) -> None:
        self.do_wait = False  # for the monitor
        self._free_frame_ns = max(cap_period_ns, SLOWEST_REFRESH_NS)  # a frame without them
        self._skipped = MAX_SKIPPED
        self._waits = self._doubts = self._called_ns = 0

    @property
    def may_finish_drawing(self) -> bool:
        """Whether a glFinish before the next swap would wait for the drawing alone."""
        return not (self._skipped and self.do_wait)

    @property
    def is_due(self) -> bool:
        return self.do_wait or self._skipped >= MAX_SKIPPED

    def call_ns(self, now_ns: int, refresh_ns: int) -> int:
        """A wait that is foreseen is slept, unless the forecast is in doubt."""
        return refresh_ns - SPIN_NS if self.do_wait and self._doubts <= SPINS_PER_DOUBT else now_ns

    def add(self, swap: Swap) -> None:
        if swap.finish_ns is None:
            self._skipped += 1
            return
        if self._skipped > MAX_WAITS and self._called_ns:  # they have had a rest
            self._free_frame_ns = (swap.issued_ns - self._called_ns) / self._skipped
        self._skipped, self._called_ns = 0, swap.issued_ns
        # One that returns at once after our sleep shows only the sleep, so two bring real spins.
        if self.do_wait and swap.finish_ns < SPIN_NS / 3:
            self._doubts = min(self._doubts, SPINS_PER_DOUBT) + SPINS_PER_DOUBT
        elif self._doubts:
            self._doubts -= 1

    def judge(self, swaps: list[Swap]) -> None:
        if finishes_ns := [swap.finish_ns for swap in swaps if swap.finish_ns is not None]:
            self.do_wait = median(finishes_ns) >= BLOCKED_NS / 2

    def have_cost_too_much(self, swaps: list[Swap]) -> bool:
        """Counts the last of these swaps, for which the monitor was not followed."""
        if (swaps[-1].finish_ns or 0) >= BLOCKED_NS:
            length_ns = swaps[-1].returned_ns - swaps[-2:][0].returned_ns
            is_lost = length_ns > LOST_FRAME_LENGTH * self._free_frame_ns
            self._waits += LOST_FRAME_WAITS if is_lost else 1
            self.do_wait |= self._waits > MAX_WAITS
        return self._waits > MAX_WAITS

    def rest(self) -> None:
        self._waits = 0

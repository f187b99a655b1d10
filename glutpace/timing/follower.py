"""Times swaps against a monitor's refreshes: as late as the driver allows, with its queue empty.

Each swap is issued `ahead_ns` before the refresh at which the driver should let go of it. That time
shrinks a little with each frame, until one of two things happens. A frame misses its refresh, which
shows the lead that the driver needs. Or swaps stop blocking, which shows that it queues frames.
"""

from abc import ABC, abstractmethod

from glutpace.timing.swaps import RefreshGrid, Swap
from glutpace.timing.units import MS

JITTER_NS = 1 * MS  # a swap that returns further from a refresh than this is a stray
MAX_STRAYS = 6
MAX_MISSES = 8
MISSES_PER_FRAME = 0.0005  # are forgotten


class Follower(ABC):
    def __init__(self, grid: RefreshGrid, cap_period_ns: float, ahead_ns: int) -> None:
        self.grid, self._cap_period_ns, self.ahead_ns = grid, cap_period_ns, ahead_ns
        self.lead_ns: float | None = None  # that the driver needs, once a miss has shown it
        self.queue: int | None = None  # how many frames it lets wait, once that is known
        self.margin_ns = 0  # how late a swap may be, and still make its refresh
        self.successor: Follower = self  # which is to follow from the next frame on
        self._refreshes = 1  # for each frame
        self._misses = 0.0
        self._strays = 0
        self._is_disproved = False

    @property
    def period_ns(self) -> float:
        return self._refreshes * self.grid.interval_ns

    @property
    def misses_too_often(self) -> bool:
        return self._misses > MAX_MISSES

    @property
    def has_failed(self) -> bool:
        return self._is_disproved or self.misses_too_often or self._strays >= MAX_STRAYS

    def next_deadline_ns(self, swap: Swap, deadline_ns: int, was_wanted: bool) -> int:
        """Learns from the swap for this deadline. `was_wanted`: its frame was asked for in time."""
        refresh_ns = self.grid.nearest_ns(deadline_ns + self.ahead_ns)
        free_ns = self._free_ns(swap, deadline_ns)
        self._misses = max(0, self._misses - MISSES_PER_FRAME)
        if was_wanted:
            refresh_ns = self.grid.nearest_ns(self._learn(swap, deadline_ns, refresh_ns))
        else:
            self._strays += 1
        # A frame that is already overdue may still make its refresh, unless that has passed too.
        periods = max(1, (free_ns - refresh_ns + min(self.ahead_ns, 0)) // self.period_ns + 1)
        return refresh_ns + round(periods * self.period_ns) - self.ahead_ns

    @abstractmethod
    def _learn(self, swap: Swap, deadline_ns: int, refresh_ns: int) -> int:
        """Returns the refresh that the frame got. Going on from there saves a second uneven one."""

    def _free_ns(self, swap: Swap, deadline_ns: int) -> int:
        """When the driver can take the next frame."""
        return swap.returned_ns

    def _count_miss(self, late_ns: int) -> None:
        """The plain clock too would have lost a frame that was a whole period late."""
        self._misses += late_ns < self.period_ns

"""What can be seen of a driver: when each swap was issued, and when it let the program go on."""

from typing import NamedTuple

from glutpace.timing.stats import median
from glutpace.timing.units import MS, SECOND

BLOCKED_NS = 1 * MS  # a swap that returns sooner has not waited for anything
MAX_SPEED_UP = 0.01  # of the cap, for the sake of a rate that the monitor can show evenly
MAX_SLOWDOWN = 0.003  # unless the monitor itself is that much slower
FASTEST_REFRESH_NS, SLOWEST_REFRESH_NS = SECOND / 370, SECOND / 48


class Swap(NamedTuple):
    issued_ns: int
    returned_ns: int  # after any calls that followed it to find the driver's wait
    finish_ns: int | None = None  # how much of that a glFinish took, if there was one

    @property
    def duration_ns(self) -> int:
        return self.returned_ns - self.issued_ns


class RefreshGrid:
    """A monitor's refreshes. The longer they have been watched, the more exact the interval is."""

    def __init__(self, returns_ns: list[int], rough_interval_ns: int) -> None:
        half = len(returns_ns) // 2
        spans_ns = [end - start for start, end in zip(returns_ns, returns_ns[half:], strict=False)]
        unbroken_ns = [s for s in spans_ns if abs(s - half * rough_interval_ns) < BLOCKED_NS]
        self.interval_ns = median(unbroken_ns) / half if unbroken_ns else rough_interval_ns
        self._anchor_ns = returns_ns[-1]
        self._anchor_ns += _earliest([self.offset_ns(time_ns) for time_ns in returns_ns[-5:]])
        self._first_ns = self._anchor_ns - round(half * self.interval_ns)

    @property
    def age_ns(self) -> int:
        return self._anchor_ns - self._first_ns

    def nearest_ns(self, time_ns: int) -> int:
        refreshes = round((time_ns - self._anchor_ns) / self.interval_ns)
        return self._anchor_ns + round(refreshes * self.interval_ns)

    def offset_ns(self, time_ns: int) -> int:
        return time_ns - self.nearest_ns(time_ns)

    def correct(self, returns_ns: list[int]) -> None:
        error_ns = _earliest([self.offset_ns(time_ns) for time_ns in returns_ns])
        self._anchor_ns = self.nearest_ns(returns_ns[-1]) + error_ns
        self.interval_ns = self.age_ns / round(self.age_ns / self.interval_ns)


def _earliest(offsets_ns: list[int]) -> int:
    """A swap can return late but never early, so the earliest but one shows the refresh best."""
    return sorted(offsets_ns)[1]

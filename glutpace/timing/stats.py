"""Recent frame times, in bounded memory."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from glutpace.timing.units import MS, SECOND

RECENT_FRAMES = 1000


class Stats(NamedTuple):
    """The rate is that of the last second; percentiles are of the last 1,000 frames."""

    fps: float
    cap_fps: float
    frame_ms_p50: float
    frame_ms_p90: float
    frame_ms_p99: float
    frames: int
    late_frames: int
    ticks: int
    dropped_ticks: int


def percentile(ordered: Any, share: float) -> Any:
    """Of a sorted list or array."""
    return ordered[int(share * len(ordered))] if len(ordered) else 0


def median(values: Iterable[int]) -> int:
    return int(percentile(sorted(values), 0.5))


def low(ordered: Any, one_in: int) -> Any:
    """The shortest of the longest frames, one in so many. MangoHud's "1% low" is its rate."""
    return ordered[-max(1, len(ordered) // one_in)] if len(ordered) else 0


class FrameTimes:
    def __init__(self) -> None:
        self.frames = self.late_frames = self.first_ns = 0
        self.recent_ns: deque[int] = deque(maxlen=RECENT_FRAMES + 1)

    def add(self, shown_ns: int, late: bool) -> None:
        if not self.frames:
            self.first_ns = shown_ns
        self.frames += 1
        self.late_frames += late
        self.recent_ns.append(shown_ns)

    def lengths_ns(self) -> list[int]:
        """Shortest first."""
        return sorted([end - start for start, end in pairwise(list(self.recent_ns))])

    def mean_fps(self) -> float:
        span_ns = self.recent_ns[-1] - self.first_ns if self.frames else 0
        return (self.frames - 1) * SECOND / span_ns if span_ns else 0.0

    def fps(self, now_ns: int) -> float:
        times_ns = list(self.recent_ns)
        first = min(bisect_left(times_ns, now_ns - SECOND), len(times_ns) - 2)
        if first < 0 or times_ns[-1] == times_ns[first]:
            return 0.0
        length_ns = (times_ns[-1] - times_ns[first]) / (len(times_ns) - 1 - first)
        has_stopped = now_ns - times_ns[-1] > max(SECOND, 2 * length_ns)
        return 0.0 if has_stopped else SECOND / length_ns

    def snapshot(self, now_ns: int, cap_fps: float, ticks: int = 0, dropped: int = 0) -> Stats:
        lengths_ns = self.lengths_ns()
        p50, p90, p99 = (percentile(lengths_ns, share) / MS for share in (0.5, 0.9, 0.99))
        counts = self.frames, self.late_frames, ticks, dropped
        return Stats(self.fps(now_ns), cap_fps, p50, p90, p99, *counts)

"""Finds the monitor's refreshes in the times at which swaps return.

A swap that blocks may be waiting for a refresh, or may just be slow. To tell which, every second
swap is issued a little later (a dither): a slow swap then returns later too, and a vsynced one
does not. Under vsync the dither cannot be seen, so it stays on, and shows when vsync goes away.
"""

from itertools import pairwise

from glutpace.timing.stats import median
from glutpace.timing.units import MS, SECOND, US

SWAPS_PER_VERDICT = 12
BLOCKED_NS = 1 * MS
DITHER_NS = 800 * US
AHEAD_NS = 2 * MS  # a swap is issued this long before its refresh, less the dither
TOLERANCE = 0.01  # between the cap and the rate that the monitor can show evenly
RETRIAL_NS = 60 * SECOND
MAJORITY = 0.6  # of swaps must ignore the dither; some always return late


class Vsync:
    def __init__(self, cap_period_ns: float) -> None:
        self.followed = False
        self.on_trial = False
        self.dither_ns = 0  # for the next swap
        self._cap_period_ns = cap_period_ns
        self._swaps: list[tuple[int, int]] = []
        self._slow_swap_ns = self._retrial_ns = 0  # what a failed trial found, and its expiry

    def observe(self, issued_ns: int, returned_ns: int) -> tuple[int, float] | None:
        """Now and then returns a grid that follows the monitor: a past deadline and the period."""
        if self.followed or self.on_trial:
            self.dither_ns = DITHER_NS - self.dither_ns
        elif returned_ns - issued_ns < BLOCKED_NS:
            self._swaps.clear()
            return None
        self._swaps.append((issued_ns, returned_ns))
        if len(self._swaps) < SWAPS_PER_VERDICT:
            return None
        swaps, self._swaps = self._swaps, []
        return self._judge(swaps)

    def _judge(self, swaps: list[tuple[int, int]]) -> tuple[int, float] | None:
        gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(swaps)]
        beat_ns = median([returned for _, returned in gaps])
        regular = (
            abs(beat_ns - self._cap_period_ns) <= TOLERANCE * self._cap_period_ns
            and median([abs(returned - beat_ns) for _, returned in gaps]) < DITHER_NS / 4
        )
        blocked_ns = median([returned - issued for issued, returned in swaps])
        now_ns = swaps[-1][1]

        if not (self.followed or self.on_trial):
            changed = abs(blocked_ns - self._slow_swap_ns) > max(BLOCKED_NS, blocked_ns / 4)
            self.on_trial = regular and (changed or now_ns > self._retrial_ns)
            return None

        unmoved = sum(abs(back - beat_ns) < abs(back - issued) / 2 for issued, back in gaps)
        self.followed = regular and unmoved > MAJORITY * len(gaps)
        if self.on_trial and not self.followed:
            self._slow_swap_ns, self._retrial_ns = blocked_ns, now_ns + RETRIAL_NS
        self.on_trial = False
        if not self.followed:
            self.dither_ns = 0
            return None
        # A swap can return late but never early, so the earliest ones show the refresh best.
        half_ns = beat_ns // 2
        offsets = sorted((back - now_ns + half_ns) % beat_ns - half_ns for _, back in swaps[-5:])
        return now_ns + offsets[1] - AHEAD_NS, beat_ns

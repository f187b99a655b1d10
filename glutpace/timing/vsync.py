"""Decides whether swaps wait for a monitor, and when to follow it and when to leave it alone.

A swap that blocks may be waiting for a refresh, or may just be slow. In a trial, every second swap
is issued a little later (a dither): a slow swap then takes as long as ever, and a vsynced one
returns when it would have anyway.
"""

from itertools import pairwise

from glutpace.timing.finishes import Finishes
from glutpace.timing.follower import Follower
from glutpace.timing.lead_follower import LeadFollower
from glutpace.timing.stats import median
from glutpace.timing.swaps import (
    BLOCKED_NS,
    MAX_SLOWDOWN,
    MAX_SPEED_UP,
    SLOWEST_REFRESH_NS,
    RefreshGrid,
    Swap,
)
from glutpace.timing.units import MS, SECOND, US

SWAPS_PER_VERDICT = 12
DITHER_NS = 800 * US
MAJORITY = 0.6  # of a trial's swaps must agree; some always return late
SLOW_SPREAD = 0.3  # of its usual time
RETRIAL_NS = 60 * SECOND
MAX_SLOW_SWAP_NS = 100 * MS  # a longer one is a compositor holding back a hidden window

# After a failure, frames keep to the plain clock for a while, and for longer each time.
MIN_BACK_OFF_NS, MAX_BACK_OFF_NS = 1 * SECOND, 256 * SECOND
BACK_OFF_FACTOR = 4
FINISH_BACK_OFF_NS = 16 * SECOND  # at least, if a try means spinning in glFinish
MISSES_BACK_OFF_NS = 128 * SECOND  # at least, if the last one has cost frames
FORGIVENESS = 0.05  # of the time that following lasted is taken off the next back-off


class Vsync:
    def __init__(self, cap_period_ns: float) -> None:
        self.follower: Follower | None = None
        self.on_trial = False
        self.dither_ns = 0  # for the next swap
        self.slow_swap_ns = 0  # what a swap takes that a trial has shown to wait for nothing
        self.finishes = Finishes(cap_period_ns)
        self.failures = 0
        self._cap_period_ns = cap_period_ns
        self._swaps: list[Swap] = []
        self._retrial_ns = self._followed_ns = self._resume_ns = self._back_off_ns = 0

    def finish_ns(self, now_ns: int, deadline_ns: int) -> int | None:
        """When to call glFinish after the swap for this deadline, if at all."""
        if self.follower:
            return self.finishes.call_ns(now_ns, deadline_ns + self.follower.ahead_ns)
        is_due = self._swaps or self.finishes.is_due
        return now_ns if is_due and now_ns >= self._resume_ns else None

    def follow(self, swap: Swap, deadline_ns: int, was_wanted: bool) -> int | None:
        """Returns the next deadline while the monitor is followed."""
        self.finishes.add(swap)
        if not (follower := self.follower):
            return self._watch(swap)
        next_ns = follower.next_deadline_ns(swap, deadline_ns, was_wanted)
        self.follower = follower = follower.successor
        if not follower.has_failed:
            return next_ns
        lasted_ns = swap.returned_ns - self._followed_ns
        self._back_off_ns -= round(FORGIVENESS * lasted_ns / BACK_OFF_FACTOR)
        self._back_off(swap.returned_ns, MISSES_BACK_OFF_NS if follower.misses_too_often else 0)
        return None

    def _watch(self, swap: Swap) -> int | None:
        swaps, now_ns = self._swaps, swap.returned_ns
        if self.on_trial:
            self.dither_ns = DITHER_NS - self.dither_ns
        else:
            if swap.finish_ns is not None:
                self.finishes.do_wait = swap.finish_ns >= BLOCKED_NS
            if swap.duration_ns < BLOCKED_NS or now_ns < self._resume_ns:
                swaps.clear()
                return None
        swaps.append(swap)
        if self.finishes.have_cost_too_much(swaps):
            self._back_off(now_ns)
        if len(swaps) == SWAPS_PER_VERDICT:
            self._consider_trial(swaps, now_ns)
        elif len(swaps) == 2 * SWAPS_PER_VERDICT:
            return self._end_trial(swaps[SWAPS_PER_VERDICT:], now_ns)
        return None

    def _consider_trial(self, swaps: list[Swap], now_ns: int) -> None:
        self.finishes.judge(swaps)
        duration_ns = median(swap.duration_ns for swap in swaps)
        is_new = abs(duration_ns - self.slow_swap_ns) >= max(BLOCKED_NS, duration_ns / 4)
        # Below the cap frames are uneven anyway, so a trial may check whether the swap is work.
        may_check = self._is_below_cap(swaps) and now_ns >= self._retrial_ns
        if self._could_follow(swaps):
            self.on_trial = is_new or may_check
        elif self.finishes.do_wait:
            self._back_off(now_ns)
        else:
            self.on_trial = may_check and duration_ns < MAX_SLOW_SWAP_NS
        if not self.on_trial:
            swaps.clear()

    def _end_trial(self, swaps: list[Swap], now_ns: int) -> int | None:
        returns_ns = [swap.returned_ns for swap in self._swaps]
        self.on_trial, self.dither_ns, self._swaps = False, 0, []
        self.slow_swap_ns = 0
        beat_ns = median(gaps_ns := _gaps_ns(swaps))
        duration_ns = median(swap.duration_ns for swap in swaps)
        on_beat = sum(abs(gap_ns - beat_ns) < DITHER_NS / 2 for gap_ns in gaps_ns)
        is_vsynced = on_beat > MAJORITY * len(gaps_ns)
        if is_vsynced and self._could_follow(swaps):
            grid = RefreshGrid(returns_ns, beat_ns)
            self.follower = LeadFollower(grid, self._cap_period_ns, duration_ns)
            self._followed_ns = now_ns
            return grid.nearest_ns(now_ns + beat_ns) - duration_ns
        if not is_vsynced and _are_slow(swaps) and not self.finishes.do_wait:
            self.slow_swap_ns, self._retrial_ns = duration_ns, now_ns + RETRIAL_NS
        else:
            self._back_off(now_ns)
        return None

    def _could_follow(self, swaps: list[Swap]) -> bool:
        """Whether swaps return at a steady beat: that of the cap, or of a monitor below it."""
        cap_ns, beat_ns = self._cap_period_ns, median(gaps_ns := _gaps_ns(swaps))
        if not cap_ns or median(abs(gap_ns - beat_ns) for gap_ns in gaps_ns) > DITHER_NS / 2:
            return False
        slowdown = beat_ns / cap_ns - 1
        if slowdown <= MAX_SLOWDOWN:
            return slowdown >= -MAX_SPEED_UP
        # A queue hides for some seconds that a monitor a little slower than the cap holds it back.
        is_held_back = slowdown <= MAX_SPEED_UP or self._is_below_cap(swaps)
        return beat_ns <= SLOWEST_REFRESH_NS and is_held_back

    def _is_below_cap(self, swaps: list[Swap]) -> bool:
        period_ns = (swaps[-1].issued_ns - swaps[0].issued_ns) / (len(swaps) - 1)
        return period_ns > self._cap_period_ns * (1 + MAX_SLOWDOWN)

    def _back_off(self, now_ns: int, least_ns: int = 0) -> None:
        least_ns = max(least_ns, FINISH_BACK_OFF_NS if self.finishes.do_wait else MIN_BACK_OFF_NS)
        self._back_off_ns = min(max(least_ns, self._back_off_ns * BACK_OFF_FACTOR), MAX_BACK_OFF_NS)
        self._resume_ns = now_ns + self._back_off_ns
        self.follower, self.on_trial, self.dither_ns = None, False, 0
        self.finishes.rest()
        self.failures += 1
        self._swaps.clear()


def _are_slow(trial: list[Swap]) -> bool:
    """A slow swap varies a little, and the dither does not shorten it as it does a wait."""
    durations_ns = [swap.duration_ns for swap in trial]
    saved_ns = median(durations_ns[::2]) - median(durations_ns[1::2])
    ordered_ns = sorted(durations_ns)
    is_steady = ordered_ns[-2] - ordered_ns[1] < SLOW_SPREAD * median(ordered_ns)
    return is_steady and saved_ns < DITHER_NS / 2


def _gaps_ns(swaps: list[Swap]) -> list[int]:
    return [second.returned_ns - first.returned_ns for first, second in pairwise(swaps)]

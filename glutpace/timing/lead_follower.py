"""Follows a driver that blocks until each frame is shown, and learns the lead that it needs."""

from glutpace.timing.follower import JITTER_NS, Follower
from glutpace.timing.queue_follower import QueueFollower
from glutpace.timing.swaps import BLOCKED_NS, FASTEST_REFRESH_NS, MAX_SLOWDOWN, RefreshGrid, Swap
from glutpace.timing.units import MS, SECOND, US

STEP_NS = 400 * US  # that a deadline slides in one frame, and so how exactly the lead is found
RETURNS_PER_CORRECTION = 8
MAX_BLOCK_PERIODS = 3  # a longer wait is a compositor holding back a hidden window

MAX_UNCONFIRMED_LEAD_NS = 2 * MS  # a longer one takes two misses in a row, as one may be a stall
SURPRISE_MEMORY_NS = 30 * SECOND
LEAD_MEMORY_FRAMES = 180_000  # a lead fades, in case it was measured in a bad moment

# Most machines stall only now and then, so a close call is soon forgotten and input stays fresh.
MIN_MARGIN_NS = 1200 * US
CLOSE_CALL_NS = 500 * US
MAX_RISE_NS = 1500 * US
DECAY_NS = 3 * US  # each frame

# One that keeps costing frames is given all the time that its stalls have needed, for minutes.
RESTLESS_MISSES = 4
MAX_RESTLESS_STALL_NS = 5 * MS
RESTLESS_DECAY_NS = 50


class LeadFollower(Follower):
    def __init__(self, grid: RefreshGrid, cap_period_ns: float, ahead_ns: int) -> None:
        super().__init__(grid, cap_period_ns, ahead_ns)
        self.margin_ns = MIN_MARGIN_NS
        self._is_miss_in_doubt = self._is_restless = False
        self._surprised_until_ns = 0
        self._returns_ns: list[int] = []

    def _learn(self, swap: Swap, deadline_ns: int, refresh_ns: int) -> int:
        grid, room_ns = self.grid, refresh_ns - swap.issued_ns
        late_ns = swap.returned_ns - refresh_ns
        has_just_missed, self._is_miss_in_doubt = self._is_miss_in_doubt, False
        if self.lead_ns is not None:
            self._learn_margin(room_ns - round(self.lead_ns))
            self.lead_ns *= 1 - 1 / LEAD_MEMORY_FRAMES
        elif min(late_ns, 2 * swap.duration_ns) >= 0.9 * FASTEST_REFRESH_NS:
            if room_ns > MAX_UNCONFIRMED_LEAD_NS and not has_just_missed:
                self._is_miss_in_doubt = True
                return swap.returned_ns - round(self.period_ns / 4)
            self._find_refreshes(late_ns)

        if self._has_waited_for_refresh(swap):
            got_ns = grid.nearest_ns(swap.returned_ns)
            self._note_return(swap.returned_ns)
            self._is_disproved |= got_ns < refresh_ns  # the lead has shrunk by a whole refresh
            if got_ns > refresh_ns:
                self._count_miss(swap.issued_ns - deadline_ns)
                self._learn_lead(room_ns, got_ns)
            refresh_ns = got_ns
        elif self.lead_ns is not None or self.ahead_ns > 2 * BLOCKED_NS:
            self._strays += 1
        elif self.ahead_ns < -BLOCKED_NS:
            self.successor = QueueFollower(grid, self._cap_period_ns, self.ahead_ns - STEP_NS, swap)

        self.ahead_ns -= STEP_NS
        if self.lead_ns is not None:
            safe_ns = min(self.lead_ns + self.margin_ns, self.period_ns)
            self.ahead_ns = max(self.ahead_ns, round(safe_ns))
        return refresh_ns

    def _has_waited_for_refresh(self, swap: Swap) -> bool:
        least_ns, most_ns = min(BLOCKED_NS, self.margin_ns / 2), MAX_BLOCK_PERIODS * self.period_ns
        error_ns = abs(self.grid.offset_ns(swap.returned_ns))
        is_on_grid = error_ns < min(JITTER_NS, self.grid.interval_ns / 4)
        return is_on_grid and least_ns <= swap.duration_ns < most_ns

    def _note_return(self, time_ns: int) -> None:
        self._strays = max(0, self._strays - 1)
        self._returns_ns.append(time_ns)
        if len(self._returns_ns) == RETURNS_PER_CORRECTION:
            self.grid.correct(self._returns_ns)
            self._returns_ns.clear()

    def _find_refreshes(self, late_ns: int) -> None:
        """The first miss is one refresh late, which shows how many refreshes a frame lasts."""
        refreshes = round(self.period_ns / late_ns)
        if refreshes > 1 and abs(self.period_ns / refreshes - late_ns) < late_ns / 10:
            # Frames slower than the cap are worth following only if the monitor is that slow.
            self._is_disproved |= self.period_ns > self._cap_period_ns * (1 + MAX_SLOWDOWN)
            self.grid.interval_ns, self._refreshes = self.period_ns / refreshes, refreshes

    def _learn_lead(self, room_ns: int, now_ns: int) -> None:
        """From a swap that had this much room before its refresh, and missed it."""
        if self.lead_ns is None:
            self.lead_ns, self.queue = max(0, room_ns), 0
        elif room_ns > self.lead_ns:
            # It should have been in time. Once, that may be a stall; twice, the lead has grown.
            if now_ns < self._surprised_until_ns:
                self.lead_ns = min(room_ns, self.lead_ns + MAX_RISE_NS)
            else:
                self._learn_margin(-MAX_RISE_NS)
            self._surprised_until_ns = now_ns + SURPRISE_MEMORY_NS

    def _learn_margin(self, spare_ns: int) -> None:
        """From the time that a swap had to spare. A stall that no rise would cover is ignored."""
        margin_ns, wanted_ns = self.margin_ns, max(0, CLOSE_CALL_NS - spare_ns)
        is_still_restless = self._is_restless and margin_ns > MIN_MARGIN_NS
        self._is_restless = is_still_restless or self._misses > RESTLESS_MISSES
        if self._is_restless:
            margin_ns += wanted_ns if margin_ns - spare_ns < MAX_RESTLESS_STALL_NS else 0
            margin_ns -= RESTLESS_DECAY_NS
        else:
            margin_ns += min(wanted_ns, MAX_RISE_NS) if spare_ns >= -MAX_RISE_NS else 0
            margin_ns -= DECAY_NS
        # A swap that is a whole refresh early would be shown at the one before. With refreshes to
        # spare, the plain clock's frames wait for half of one on average, so ours wait no longer.
        interval_ns = self.grid.interval_ns
        most_ns = interval_ns - JITTER_NS if self._refreshes == 1 else interval_ns / 2 - STEP_NS
        self.margin_ns = round(min(max(margin_ns, MIN_MARGIN_NS), most_ns))

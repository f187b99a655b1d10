"""Times swaps against a monitor's refreshes: as late as the driver allows, with its queue empty.

Each swap is issued `ahead_ns` before the refresh at which the driver should let go of it. That time
shrinks a little with each frame, until one of two things happens. A frame misses its refresh, which
shows the lead that the driver needs. Or swaps stop blocking, which shows that it queues frames.
"""

from glutpace.timing.swaps import BLOCKED_NS, MAX_SLOWDOWN, SLOWEST_REFRESH_NS, RefreshGrid, Swap
from glutpace.timing.units import MS, NEVER, SECOND, US

STEP_NS = 400 * US  # the most that a deadline slides in one frame; timers keep up with this
FASTEST_REFRESH_NS = SECOND / 370
JITTER_NS = 1 * MS  # a swap that returns further from a refresh than this is a stray
MAX_STRAYS = 6
RETURNS_PER_CORRECTION = 8

MIN_MARGIN_NS = 1200 * US  # beyond the lead, for frames that are ready a little late
NEAR_MISS_NS = 500 * US
MARGIN_RISE_NS = 1500 * US  # at most, for each near miss
MARGIN_DECAY_NS = 3 * US  # each frame
MAX_UNCONFIRMED_LEAD_NS = 2 * MS  # a longer one takes two misses in a row, as one may be a stall
SURPRISE_MEMORY_NS = 30 * SECOND
LEAD_MEMORY_FRAMES = 36_000  # a lead fades, in case it was measured in a bad moment

MAX_MISSES = 5  # in a burst
MISSES_PER_FRAME = 0.002  # in the long run

MAX_QUEUE = 3
RETURNS_PER_REFILL = 4
MAX_UNCHECKED_NS = 300 * SECOND
MAX_UNCHECKED_AGES = 16  # the grid is trusted for this many times as long as it has been watched
MAX_UNCHECKED_LOSS = 60  # frames, were the monitor to be replaced by one as fast as the cap
MAX_QUEUE_SLOWDOWN = 1.25  # of the cap's period; with a slower monitor that loss comes too soon


class Follower:
    def __init__(self, grid: RefreshGrid, cap_period_ns: float, ahead_ns: int) -> None:
        self.grid, self._cap_period_ns, self.ahead_ns = grid, cap_period_ns, ahead_ns
        self.lead_ns: float | None = None  # that the driver needs, once a miss has shown it
        self.queue: int | None = None  # how many frames it lets wait, once that is known
        self.margin_ns = MIN_MARGIN_NS
        self._refreshes = 1  # for each frame
        self._misses = 0.0
        self._strays = self._surprised_until_ns = 0
        self._is_miss_in_doubt = False
        self._has_failed = False
        self._returns_ns: list[int] = []
        self._bare_swap_ns: int | None = None  # with room in the queue; known once there is some
        self._refill_ns = NEVER

    @property
    def period_ns(self) -> float:
        return self._refreshes * self.grid.interval_ns

    @property
    def has_failed(self) -> bool:
        return self._has_failed or self._misses > MAX_MISSES or self._strays >= MAX_STRAYS

    def next_deadline_ns(self, swap: Swap, deadline_ns: int, was_wanted: bool) -> int:
        """Learns from the swap for this deadline. `was_wanted`: its frame was asked for in time."""
        refresh_ns = self.grid.nearest_ns(deadline_ns + self.ahead_ns)
        self._misses = max(0, self._misses - MISSES_PER_FRAME)
        free_ns = swap.returned_ns
        if not was_wanted:
            self._strays += 1
        elif self._bare_swap_ns is None:
            refresh_ns = self._follow_lead(swap, refresh_ns)
        else:
            refresh_ns = self._follow_queue(swap, refresh_ns, self._bare_swap_ns)
            if swap.issued_ns > deadline_ns + self.period_ns / 2:
                # It has missed its refresh, and the next frame must not queue up behind it.
                self._misses += 1
                free_ns = max(free_ns, swap.issued_ns + round(self.period_ns / 2))
        refresh_ns = self.grid.nearest_ns(refresh_ns)
        # A frame that is already overdue may still make its refresh, unless that has passed too.
        periods = max(1, (free_ns - refresh_ns + min(self.ahead_ns, 0)) // self.period_ns + 1)
        return refresh_ns + round(periods * self.period_ns) - self.ahead_ns

    # A driver that blocks until each frame is shown

    def _follow_lead(self, swap: Swap, refresh_ns: int) -> int:
        """Returns the refresh that the frame got. Going on from there saves a second uneven one."""
        grid, room_ns = self.grid, refresh_ns - swap.issued_ns
        late_ns = swap.returned_ns - refresh_ns
        has_just_missed, self._is_miss_in_doubt = self._is_miss_in_doubt, False
        if self.lead_ns is not None:
            self._learn_margin(room_ns - round(self.lead_ns))
            self.lead_ns *= 1 - 1 / LEAD_MEMORY_FRAMES
        elif min(late_ns, 2 * swap.duration_ns) >= 0.9 * FASTEST_REFRESH_NS:
            if room_ns > MAX_UNCONFIRMED_LEAD_NS and not has_just_missed:
                self._is_miss_in_doubt = True
                return grid.nearest_ns(swap.returned_ns - round(self.period_ns / 4))
            self._find_refreshes(late_ns)
        got_ns = grid.nearest_ns(swap.returned_ns)
        is_on_grid = abs(swap.returned_ns - got_ns) < min(JITTER_NS, grid.interval_ns / 4)
        if is_on_grid and swap.duration_ns >= min(BLOCKED_NS, self.margin_ns / 2):
            self._strays = max(0, self._strays - 1)
            self._note_return(swap.returned_ns)
            self._has_failed |= got_ns < refresh_ns  # the lead has shrunk by a whole refresh
            if got_ns > refresh_ns:
                self._learn_from_miss(room_ns, got_ns)
            refresh_ns = got_ns
        elif self.lead_ns is not None or self.ahead_ns > 2 * BLOCKED_NS:
            self._strays += 1
        elif self.ahead_ns < -BLOCKED_NS:
            self._start_draining(swap)

        self.ahead_ns -= STEP_NS
        if self.lead_ns is not None:
            safe_ns = min(self.lead_ns + self.margin_ns, self.period_ns)
            self.ahead_ns = max(self.ahead_ns, round(safe_ns))
        return refresh_ns

    def _learn_from_miss(self, room_ns: int, now_ns: int) -> None:
        self._misses += 1
        if self.lead_ns is None:
            self.lead_ns, self.queue = max(0, room_ns), 0
        elif room_ns > self.lead_ns:
            # It should have been in time. Once, that may be a stall; twice, the lead has grown.
            if now_ns < self._surprised_until_ns:
                self.lead_ns = room_ns
            else:
                self._learn_margin(-MARGIN_RISE_NS)
            self._surprised_until_ns = now_ns + SURPRISE_MEMORY_NS

    def _find_refreshes(self, late_ns: int) -> None:
        """The first miss is one refresh late, which shows how many refreshes a frame lasts."""
        refreshes = round(self.period_ns / late_ns)
        if refreshes > 1 and abs(self.period_ns / refreshes - late_ns) < late_ns / 10:
            # Frames slower than the cap are worth following only if the monitor is that slow.
            self._has_failed |= self.period_ns > self._cap_period_ns * (1 + MAX_SLOWDOWN)
            self.grid.interval_ns, self._refreshes = self.period_ns / refreshes, refreshes

    def _learn_margin(self, spare_ns: int) -> None:
        is_stall = spare_ns < -MARGIN_RISE_NS  # which no rise would have covered
        rise_ns = 0 if is_stall else min(max(0, NEAR_MISS_NS - spare_ns), MARGIN_RISE_NS)
        # A swap that is a whole refresh early would be shown at the one before.
        least_ns = min(MIN_MARGIN_NS, self.grid.interval_ns / 3)
        most_ns = self.grid.interval_ns - JITTER_NS
        margin_ns = self.margin_ns + rise_ns - MARGIN_DECAY_NS
        self.margin_ns = round(min(max(margin_ns, least_ns), most_ns))

    def _note_return(self, time_ns: int) -> None:
        self._returns_ns.append(time_ns)
        if len(self._returns_ns) == RETURNS_PER_CORRECTION:
            self.grid.correct(self._returns_ns)
            self._returns_ns.clear()

    # A driver that blocks only when its queue is full

    def _start_draining(self, swap: Swap) -> None:
        slowest_ns = min(SLOWEST_REFRESH_NS, self._cap_period_ns * MAX_QUEUE_SLOWDOWN)
        self._has_failed |= self.period_ns > slowest_ns
        self._bare_swap_ns, self.margin_ns = swap.duration_ns, round(self.period_ns / 2)
        self._returns_ns.clear()
        self._plan_refill(swap.returned_ns)

    def _follow_queue(self, swap: Swap, refresh_ns: int, bare_swap_ns: int) -> int:
        """An empty queue shows nothing of the monitor, so now and then it is filled again."""
        self._strays = 0
        if swap.duration_ns < bare_swap_ns + BLOCKED_NS:
            self._returns_ns.clear()
        else:
            self._returns_ns.append(swap.returned_ns)
            if len(self._returns_ns) == RETURNS_PER_REFILL:
                refresh_ns = self._learn_from_full_queue(refresh_ns)

        # The lead cannot be seen through a queue, so a swap comes halfway between two refreshes.
        empty_ns = self.margin_ns - round((self.queue or MAX_QUEUE) * self.period_ns)
        if swap.issued_ns < self._refill_ns:
            self.ahead_ns = max(empty_ns, self.ahead_ns - STEP_NS)
        else:
            self.ahead_ns += STEP_NS
            self._has_failed |= self.ahead_ns > 1.5 * self.period_ns  # no queue is filling
        return refresh_ns

    def _learn_from_full_queue(self, refresh_ns: int) -> int:
        grid, returns_ns, self._returns_ns = self.grid, self._returns_ns, []
        offsets_ns = sorted(map(grid.offset_ns, returns_ns))
        if offsets_ns[-2] - offsets_ns[0] > JITTER_NS or abs(offsets_ns[1]) > self.period_ns / 4:
            self._has_failed = True
            return refresh_ns
        got_ns = grid.nearest_ns(returns_ns[-1])
        grid.correct(returns_ns)
        self._misses += got_ns < self._refill_ns  # a frame that missed has filled it unasked

        # It is full this many refreshes sooner than expected, so it holds that many fewer frames.
        sooner = round((got_ns - refresh_ns) / self.period_ns)
        self.queue = max(self.queue or 0, (self.queue or MAX_QUEUE) - sooner)
        self._has_failed |= not 0 < self.queue <= MAX_QUEUE
        self.ahead_ns += got_ns - refresh_ns
        self._plan_refill(got_ns)
        return got_ns

    def _plan_refill(self, now_ns: int) -> None:
        unchecked_ns = min(MAX_UNCHECKED_NS, MAX_UNCHECKED_AGES * self.grid.age_ns)
        if (loss_per_ns := 1 / self._cap_period_ns - 1 / self.period_ns) > 0:
            unchecked_ns = min(unchecked_ns, round(MAX_UNCHECKED_LOSS / loss_per_ns))
        self._refill_ns = now_ns + unchecked_ns

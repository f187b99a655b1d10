"""Follows a driver that blocks only when its queue is full, and keeps that queue empty.

An empty queue shows nothing of the monitor, so now and then it is filled again.
"""

from glutpace.timing.follower import JITTER_NS, Follower
from glutpace.timing.swaps import BLOCKED_NS, SLOWEST_REFRESH_NS, RefreshGrid, Swap
from glutpace.timing.units import SECOND, US

MAX_QUEUE = 3
STEP_NS = 900 * US  # a queue hides the slide, but variable refresh would show a faster one
SHORT_STEP_NS = 200 * US  # for a program that has little time to spare
MAX_FILL_PERIODS = 1.5  # past the point at which swaps should block
MARGIN_RISE_NS = 1500 * US  # for each miss

RETURNS_PER_REFILL = 4
MAX_UNCHECKED_NS = 300 * SECOND
MAX_UNCHECKED_AGES = 16  # the grid is trusted for this many times as long as it has been watched
MAX_UNCHECKED_LOSS = 30  # frames, were the monitor to be replaced by one as fast as the cap
MAX_SLOWDOWN = 1.25  # of the cap's period; with a slower monitor that loss comes too soon


class QueueFollower(Follower):
    def __init__(self, grid: RefreshGrid, cap_period_ns: float, ahead_ns: int, bare: Swap) -> None:
        """`bare` is a swap that found room in the queue."""
        super().__init__(grid, cap_period_ns, ahead_ns)
        self._is_disproved = self.period_ns > min(SLOWEST_REFRESH_NS, cap_period_ns * MAX_SLOWDOWN)
        self.margin_ns = round(self.period_ns / 2)  # since a queue hides the lead
        self._blocked_ns = bare.duration_ns + BLOCKED_NS
        self._returns_ns: list[int] = []
        self._plan_refill(bare.returned_ns)

    @property
    def _empty_ahead_ns(self) -> int:
        return self.margin_ns - round((self.queue or MAX_QUEUE) * self.period_ns)

    def _has_missed(self, swap: Swap, deadline_ns: int) -> bool:
        is_empty = self.ahead_ns <= self._empty_ahead_ns
        return is_empty and swap.issued_ns > deadline_ns + self.margin_ns

    def _free_ns(self, swap: Swap, deadline_ns: int) -> int:
        if self._has_missed(swap, deadline_ns):  # the next frame must not queue up behind it
            return max(swap.returned_ns, swap.issued_ns + round(self.period_ns / 2))
        return swap.returned_ns

    def _learn(self, swap: Swap, deadline_ns: int, refresh_ns: int) -> int:
        self._strays, late_ns = 0, swap.issued_ns - deadline_ns
        if self._has_missed(swap, deadline_ns):
            self._learn_from_miss(late_ns)
        is_filling = swap.issued_ns >= self._refill_ns
        is_draining = not is_filling and self.ahead_ns > self._empty_ahead_ns
        # While a queue of one drains, a swap that comes within the lead blocks as if it were full.
        if swap.duration_ns >= self._blocked_ns and not is_draining:
            self._returns_ns.append(swap.returned_ns)
            is_full = len(self._returns_ns) == RETURNS_PER_REFILL
            return self._learn_from_full_queue(refresh_ns) if is_full else refresh_ns
        self._returns_ns.clear()
        if is_filling:
            self.ahead_ns += STEP_NS if late_ns < STEP_NS else SHORT_STEP_NS
            self._is_disproved |= self.ahead_ns > MAX_FILL_PERIODS * self.period_ns
        else:
            self.ahead_ns = max(self._empty_ahead_ns, self.ahead_ns - STEP_NS)
        return refresh_ns

    def _learn_from_miss(self, late_ns: int) -> None:
        self._count_miss(late_ns)
        if late_ns < self.period_ns:
            self.margin_ns = min(self.margin_ns + MARGIN_RISE_NS, round(self.period_ns))

    def _learn_from_full_queue(self, refresh_ns: int) -> int:
        grid, returns_ns, self._returns_ns = self.grid, self._returns_ns, []
        offsets_ns = sorted(map(grid.offset_ns, returns_ns))
        if offsets_ns[-2] - offsets_ns[0] > JITTER_NS or abs(offsets_ns[1]) > self.period_ns / 4:
            self._is_disproved = True
            return refresh_ns
        got_ns = grid.nearest_ns(returns_ns[-1])
        grid.correct(returns_ns)
        if got_ns < self._refill_ns:  # a frame that missed has filled it unasked
            self._learn_from_miss(0)

        # It is full this many refreshes sooner than expected, so it holds that many fewer frames.
        sooner = round((got_ns - refresh_ns) / self.period_ns)
        self.queue = max(self.queue or 0, (self.queue or MAX_QUEUE) - sooner)
        self._is_disproved |= not 0 < self.queue <= MAX_QUEUE
        self.ahead_ns += got_ns - refresh_ns
        self._plan_refill(got_ns)
        return got_ns

    def _plan_refill(self, now_ns: int) -> None:
        unchecked_ns = min(MAX_UNCHECKED_NS, MAX_UNCHECKED_AGES * self.grid.age_ns)
        if (loss_per_ns := 1 / self._cap_period_ns - 1 / self.period_ns) > 0:
            unchecked_ns = min(unchecked_ns, round(MAX_UNCHECKED_LOSS / loss_per_ns))
        self._refill_ns = now_ns + unchecked_ns

"""What a window's recent frames have cost, and so how long the next one needs."""

from collections import deque

from glutpace.timing.stats import median
from glutpace.timing.swaps import BLOCKED_NS
from glutpace.timing.units import MS, SECOND, US

RECENT_FRAMES = 64
COST_FACTOR = 1.03  # a frame is allowed a little longer than the worst recent ones
WORK_VARIATION = 1.5  # times what the driver is known to need: any longer is something else

# A machine that wakes late once will do so again, and probably by more.
MIN_OVERRUN_NS = 500 * US
SLACK_PER_OVERRUN = 4
MAX_SLACK_NS = 5 * MS
SLACK_HALF_LIFE_NS = 120 * SECOND

# Slack starts a frame at most this share of a period ahead, so that input stays fresh. The share
# rises while that leaves frames late, as it does when other programs keep every core busy.
USUAL_REACH, MAX_REACH = 0.58, 0.95
REACH_PER_LATE_FRAME = 0.06
REACH_DECAY = 0.0001  # each frame


def is_within(duration_ns: int, known_ns: int, allowance_ns: int = BLOCKED_NS) -> bool:
    return duration_ns < allowance_ns + known_ns * WORK_VARIATION


class Rendering:
    """What glFinish shows that the driver needs for a frame. One long call proves nothing."""

    def __init__(self) -> None:
        self.usual_ns = self._last_ns = 0
        self.is_in_doubt = False

    def add(self, finish_ns: int) -> None:
        self.is_in_doubt = not is_within(finish_ns, self._last_ns)
        self.usual_ns, self._last_ns = min(finish_ns, self._last_ns), finish_ns


class Costs:
    def __init__(self, margin_ns: int) -> None:
        self._margin_ns = margin_ns
        self.usual_ns = margin_ns  # what half of the frames need at most
        self.worst_ns = margin_ns  # what nearly all of them do
        self.with_slack_ns = margin_ns  # and room for this machine's late wake-ups
        self.works_ns: deque[int] = deque(maxlen=RECENT_FRAMES)  # costs with their swaps
        self._costs_ns: deque[int] = deque(maxlen=RECENT_FRAMES)
        self._slack_ns, self._reach = 0.0, USUAL_REACH

    def usual_work_ns(self) -> int:
        return median(self.works_ns)

    def add(self, cost_ns: int, period_ns: float) -> None:
        """A cost runs from when a frame should have started until it was ready."""
        self._learn_slack(cost_ns, period_ns)
        self._costs_ns.append(cost_ns)
        ordered_ns = sorted(self._costs_ns)
        self.usual_ns = ordered_ns[(len(ordered_ns) - 1) // 2] + self._margin_ns
        # The second worst, so that one long frame does not make input stale for a second.
        self.worst_ns = int(ordered_ns[-2:][0] * COST_FACTOR) + self._margin_ns
        room_ns = max(0, self._reach * period_ns - self.worst_ns)
        self.with_slack_ns = self.worst_ns + int(min(self._slack_ns, room_ns))

    def _learn_slack(self, cost_ns: int, period_ns: float) -> None:
        self._slack_ns *= 0.5 ** (period_ns / SLACK_HALF_LIFE_NS)
        self._reach = max(USUAL_REACH, self._reach - REACH_DECAY)
        can_wake_late = self._margin_ns > 0
        has_warmed_up = len(self._costs_ns) == RECENT_FRAMES
        overrun_ns = cost_ns - self.worst_ns
        if can_wake_late and has_warmed_up and MIN_OVERRUN_NS < overrun_ns < MAX_SLACK_NS:
            wanted_ns = min(SLACK_PER_OVERRUN * overrun_ns, MAX_SLACK_NS)
            self._slack_ns = max(self._slack_ns, wanted_ns)
            if cost_ns > max(self.with_slack_ns, self._reach * period_ns):
                needed = max(self._reach, cost_ns / period_ns)
                self._reach = min(needed + REACH_PER_LATE_FRAME, MAX_REACH)

"""When frames start and when they are shown."""

from collections import deque
from typing import Literal

from glutpace.timing.adaptive import Adaptive
from glutpace.timing.stats import median
from glutpace.timing.units import SECOND, US
from glutpace.timing.vsync import AHEAD_NS, Vsync

DEFAULT_FPS = 60.0
COST_FACTOR = 1.03  # a frame is allowed a little longer than the worst recent ones
LATE_NS = 500 * US  # a frame shown this long after its time counts as late


class Cap:
    """The highest frame rate. Governors share one, and must be restarted when it changes."""

    def __init__(self, fps: float = DEFAULT_FPS) -> None:
        self.fps, self.adaptive = fps, False  # 0 fps is no cap
        self.setting: float | Literal["monitor"] = fps  # what was asked for


class Governor:
    """Deadlines on an absolute grid, and a start for each frame that just meets its deadline."""

    def __init__(self, cap: Cap, margin_ns: int) -> None:
        self.cap, self._margin_ns = cap, margin_ns
        self.frames = 0  # shown or skipped
        self.deadline_ns = 0  # of the next frame
        self.start_ns = 0  # of the next frame
        self.lead_ns = margin_ns  # what a frame is expected to cost
        self.usual_lead_ns = margin_ns  # what half of the frames cost at most
        self.period_ns = 0.0  # 0 is uncapped
        self._costs_ns: deque[int] = deque(maxlen=64)
        self._works_ns: deque[int] = deque(maxlen=64)  # costs with their swaps
        self._origin_ns = self._index = 0
        self.restart()

    @property
    def could_run_fps(self) -> float:
        """About how fast the program would run with no cap and no vsync; 0 until it is known."""
        work_ns = median(self._works_ns)
        return SECOND / work_ns if work_ns else 0.0

    def restart(self) -> None:
        cap = self.cap
        self._adaptive = Adaptive(SECOND / cap.fps) if cap.adaptive and cap.fps else None
        self._set_rate(cap.fps)

    def nearest_deadline_ns(self, time_ns: int) -> int:
        return self._origin_ns + round(self._nearest_index(time_ns) * self.period_ns)

    def skip_to(self, time_ns: int) -> None:
        """Passes over the deadlines before this one, for a program that wants only some."""
        if self.period_ns:
            self._aim(max(self._index, self._nearest_index(time_ns)))

    def release_ns(self, ready_ns: int) -> int:
        """When to show the frame that was ready at this time."""
        if self.vsync.on_trial:
            return max(ready_ns, self.deadline_ns) + self.vsync.dither_ns
        return self.deadline_ns + self.vsync.dither_ns

    def is_late(self, asked_ns: int, shown_ns: int) -> bool:
        late_ns = self.deadline_ns + self.vsync.dither_ns + LATE_NS
        return asked_ns <= self.deadline_ns and shown_ns > late_ns and self.period_ns > 0

    def shown(self, asked_ns: int, cost_ns: int, shown_ns: int, returned_ns: int) -> None:
        """Moves on to the next frame. The swap was issued at `shown_ns`, and may have blocked."""
        self._works_ns.append(cost_ns + (0 if self.vsync.followed else returned_ns - shown_ns))
        if not self.period_ns:
            self.frames += 1
            self._origin_ns = self.deadline_ns = self.start_ns = shown_ns
            return
        self._predict(cost_ns)
        if refresh := self.vsync.observe(shown_ns, returned_ns):
            self._origin_ns, self.period_ns = refresh
        if self.vsync.followed:
            if shown_ns > self.deadline_ns + AHEAD_NS and returned_ns - shown_ns > AHEAD_NS:
                # It missed its refresh. Going on from the one it got saves a second uneven frame.
                self._origin_ns = returned_ns - AHEAD_NS
            self.frames += 1
            self._aim(int((returned_ns - self._origin_ns) // self.period_ns) + 1)
        else:
            if self.period_ns != SECOND / self.fps:  # it has lost the monitor
                self._set_period(SECOND / self.fps)
            self.advance(asked_ns, shown_ns)
        if self._adaptive:
            divisor = self._adaptive.observe(shown_ns, cost_ns, returned_ns - shown_ns)
            if self.fps != self.cap.fps / divisor:
                self._set_rate(self.cap.fps / divisor)

    def skipped(self, asked_ns: int, time_ns: int) -> None:
        """No frame was held until this deadline, so the next one must not start before it."""
        self.advance(asked_ns, time_ns)
        self.start_ns = max(self.start_ns, self.deadline_ns - round(self.period_ns))

    def advance(self, asked_ns: int, time_ns: int) -> None:
        """Uses up a deadline. The grid starts afresh rather than let frames catch up in a burst."""
        self.frames += 1
        if asked_ns > self.deadline_ns or time_ns >= self.deadline_ns + self.period_ns:
            self._origin_ns, self._index = time_ns, 0
        self._aim(self._index + 1)

    def _predict(self, cost_ns: int) -> None:
        self._costs_ns.append(cost_ns)
        # The second worst, so that one hiccup does not make input stale for a second.
        ordered_ns = sorted(self._costs_ns)
        worst_ns = ordered_ns[-2:][0]
        self.usual_lead_ns = ordered_ns[(len(ordered_ns) - 1) // 2] + self._margin_ns
        self.lead_ns = int(worst_ns * COST_FACTOR) + self._margin_ns

    def _set_rate(self, fps: float) -> None:
        self.fps = fps
        self._set_period(SECOND / fps if fps else 0.0)
        self.vsync = Vsync(self.period_ns)

    def _set_period(self, period_ns: float) -> None:
        self._origin_ns = self.deadline_ns - round(self.period_ns)
        self.period_ns = period_ns
        self._aim(1 if self.frames else 0)

    def _nearest_index(self, time_ns: int) -> int:
        return round((time_ns - self._origin_ns) / self.period_ns)

    def _aim(self, index: int) -> None:
        self._index = index
        self.deadline_ns = self._origin_ns + round(index * self.period_ns)
        self.start_ns = self.deadline_ns - self.lead_ns

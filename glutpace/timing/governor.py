"""When frames start and when they are shown."""

from typing import Literal

from glutpace.timing.adaptive import Adaptive
from glutpace.timing.costs import Costs
from glutpace.timing.swaps import Swap
from glutpace.timing.units import SECOND, US
from glutpace.timing.vsync import Vsync

DEFAULT_FPS = 60.0
LATE_NS = 500 * US  # a frame shown this long after its time counts as late
FLAT_OUT = 0.9  # of a period: a program whose frames take this long cannot run in a burst


class Cap:
    """The highest frame rate. Governors share one, and must be restarted when it changes."""

    def __init__(self, fps: float = DEFAULT_FPS) -> None:
        self.fps, self.adaptive = fps, False  # 0 fps is no cap
        self.setting: float | Literal["monitor"] = fps  # what was asked for


class Governor:
    """Deadlines on an absolute grid, and a start for each frame that just meets its deadline."""

    def __init__(self, cap: Cap, margin_ns: int) -> None:
        self.cap, self._costs = cap, Costs(margin_ns)
        self.frames = 0  # shown or skipped
        self.deadline_ns = 0  # of the next frame
        self.start_ns = 0  # of the next frame
        self.lead_ns = margin_ns  # what a frame is expected to cost
        self.usual_lead_ns = margin_ns  # what half of the frames cost at most
        self.period_ns = 0.0  # 0 is uncapped
        self._origin_ns = self._index = self._unfollowed_ns = 0
        self.restart()

    @property
    def could_run_fps(self) -> float:
        """About how fast the program would run with no cap and no vsync; 0 until it is known."""
        work_ns = self._costs.usual_work_ns()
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
        return self.deadline_ns

    def is_late(self, asked_ns: int, free_ns: int, shown_ns: int) -> bool:
        """The frame before, of any window, let go at `free_ns`. Its delay is not this one's."""
        follower = self.vsync.follower
        grace_ns = follower.margin_ns if follower else LATE_NS + self.vsync.dither_ns
        grace_ns += max(0, free_ns - self.start_ns)
        if shown_ns <= self.deadline_ns + grace_ns or not self.period_ns:
            return False
        had_time = free_ns + self.usual_lead_ns <= self.deadline_ns + LATE_NS
        return had_time and asked_ns <= self.deadline_ns

    def shown(self, asked_ns: int, cost_ns: int, swap: Swap, work_ns: int) -> None:
        """Moves on to the next frame. Work is the cost and the swap, less any wait in that."""
        was_following = self.vsync.follower is not None
        if not was_following:
            self._unfollowed_ns = self.deadline_ns
        next_ns = self.vsync.follow(swap, self.deadline_ns, asked_ns <= self.deadline_ns)
        if not self.period_ns:
            self.shown_uncapped(swap.issued_ns, work_ns)
            return

        costs, follower = self._costs, self.vsync.follower
        costs.works_ns.append(work_ns)
        costs.add(cost_ns, self.period_ns)
        self.usual_lead_ns = costs.usual_ns
        self.lead_ns = costs.worst_ns if follower else costs.with_slack_ns  # it has its own margin
        if follower and next_ns is not None:
            self.period_ns = follower.period_ns
            self._advance_to(next_ns)
        else:
            if was_following:
                # It goes back to the grid that it left, or each try would undo the same drift.
                self._origin_ns, self.period_ns = self._unfollowed_ns, SECOND / self.fps
                self._aim(self._nearest_index(self.deadline_ns))
            has_waited = work_ns < cost_ns + swap.duration_ns
            if asked_ns <= self.deadline_ns and self._cannot_keep_up(swap.issued_ns, has_waited):
                # No burst can follow. It stays a frame behind, so that quicker frames are not held.
                self._advance_to(swap.issued_ns)
            else:
                self.advance(asked_ns, swap.issued_ns)
        if self._adaptive:
            fps = self.cap.fps / self._adaptive.observe(swap.issued_ns, work_ns)
            if fps != self.fps:
                self._set_rate(fps)

    def shown_uncapped(self, issued_ns: int, work_ns: int) -> None:
        self._costs.works_ns.append(work_ns)
        self.frames += 1
        self._origin_ns = self.deadline_ns = self.start_ns = issued_ns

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

    def _advance_to(self, deadline_ns: int) -> None:
        self.frames += 1
        self._origin_ns = deadline_ns
        self._aim(0)

    def _cannot_keep_up(self, issued_ns: int, has_waited: bool) -> bool:
        """Whether it is a whole frame behind for its own slowness or the driver's, not a stall."""
        periods_late = (issued_ns - self.deadline_ns) / self.period_ns
        if periods_late < 1 or not self.frames:
            return False
        is_held_back = has_waited and periods_late < 2
        return is_held_back or self._costs.usual_work_ns() > FLAT_OUT * self.period_ns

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

"""A window, as the timing core sees it, and how its frames are held until their deadlines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from glutpace.timing.clock import Clock
from glutpace.timing.costs import Rendering, is_within
from glutpace.timing.governor import Governor
from glutpace.timing.swaps import BLOCKED_NS, Swap
from glutpace.timing.units import MS, US

# Waiting for the driver would slow a program that has no time to spare, so there it is done only
# for a sample of frames, to learn what the swap's time goes on.
SAMPLE_EVERY = 100
SAMPLE_FRAMES = 2  # the first may also wait for the frames before it
MIN_SAMPLE_GAP_NS = 200 * MS  # for uncapped frames

GPU_SWAP_NS = 250 * US  # the most that handing a picture over takes

MIN_ANIMATED_FRAMES = 3  # in a row; a still picture is drawn twice after a resize
MAX_ANIMATED_PAUSE_NS = 20 * MS

Shown = tuple[int, int, bool]  # when, the frame's work, and whether it was late


class Surface(ABC):
    def __init__(self, governor: Governor) -> None:
        self.governor = governor
        self.posted_ns: int | None = None  # when the pending redisplay was asked for
        self.waits_for_buffer = False  # the driver did, after the last swap
        self._rendering = Rendering()
        self._animated_frames = 0
        self._sample_ns = 0  # the next sample comes no sooner
        self._returned_ns = 0  # from the last swap

    @property
    @abstractmethod
    def has_gpu(self) -> bool:
        """If not, a swap has the picture to copy. If so, a slow swap can only be waiting."""

    @abstractmethod
    def display(self) -> None:
        """Draws a frame, and presents it through the scheduler; or does nothing, if hidden."""

    @abstractmethod
    def finish(self) -> None:
        """Waits for the driver to carry out what it has been given."""

    @abstractmethod
    def flip(self) -> None:
        """Shows the picture."""

    @abstractmethod
    def claim_buffer(self) -> None:
        """Waits for a free back buffer, as the next frame's first drawing call otherwise would."""

    def present(
        self, clock: Clock, asked_ns: int, started_ns: int, surfaces: Sequence["Surface"]
    ) -> Shown:
        """Shows a finished frame on time. `surfaces` are all that share the loop."""
        governor, ready_ns = self.governor, clock.now_ns()
        is_sample = ready_ns >= self._sample_ns and governor.frames % SAMPLE_EVERY < SAMPLE_FRAMES
        if governor.fps or is_sample or self.waits_for_buffer or governor.vsync.on_trial:
            if is_sample and governor.frames % SAMPLE_EVERY == SAMPLE_FRAMES - 1:
                self._sample_ns = ready_ns + MIN_SAMPLE_GAP_NS
            is_sample = is_sample or self._rendering.is_in_doubt
            return self._hold(clock, asked_ns, started_ns, surfaces, is_sample)
        # Uncapped frames may come by the ten thousand, so they take the shortest way.
        self.flip()
        returned_ns = clock.now_ns()
        if returned_ns - ready_ns < BLOCKED_NS:
            governor.shown_uncapped(ready_ns, work_ns := returned_ns - started_ns)
            return ready_ns, work_ns, False
        swap = Swap(ready_ns, returned_ns)
        return self._book(asked_ns, ready_ns - started_ns, swap, self._rendering.usual_ns, False)

    def _hold(
        self,
        clock: Clock,
        asked_ns: int,
        started_ns: int,
        surfaces: Sequence["Surface"],
        is_sample: bool,
    ) -> Shown:
        governor, ready_ns, rendering_ns = self.governor, clock.now_ns(), self._rendering.usual_ns
        must_measure = is_sample or governor.cap.adaptive
        has_time = ready_ns - started_ns + rendering_ns < governor.period_ns
        is_early = has_time and ready_ns < governor.deadline_ns
        if (is_early or must_measure) and governor.vsync.finishes.may_finish_drawing:
            # Drivers put off drawing until the swap. Have it done now, so that the cost is known
            # and the swap has only to show the picture.
            self.finish()
            drawn_ns, ready_ns, rendering_ns = ready_ns, clock.now_ns(), 0
            self._rendering.add(ready_ns - drawn_ns)
        issued_ns = clock.sleep_until(governor.release_ns(ready_ns))
        self.flip()

        # Some drivers wait for vsync not in the swap but in a later call: make that call now.
        self._claim_early(clock, asked_ns, surfaces)
        cost_ns, vsync = ready_ns - started_ns, governor.vsync
        has_time = cost_ns + rendering_ns < governor.period_ns - MS or bool(vsync.follower)
        # In glFinish, other windows would wait too.
        may_finish = (has_time and len(surfaces) == 1) or (is_sample and not vsync.finishes.do_wait)
        finish_ns = self._finish_swap(clock) if may_finish else None

        free_ns = max((surface._returned_ns for surface in surfaces), default=0)
        is_late = governor.is_late(asked_ns, free_ns, issued_ns)
        swap = Swap(issued_ns, clock.now_ns(), finish_ns)
        return self._book(asked_ns, cost_ns, swap, rendering_ns, is_late)

    def _book(
        self, asked_ns: int, cost_ns: int, swap: Swap, rendering_ns: int, is_late: bool
    ) -> Shown:
        """`rendering_ns` is about how much of the drawing was left for the swap to do."""
        governor, self._returned_ns = self.governor, swap.returned_ns
        known_ns, allowance_ns = rendering_ns, GPU_SWAP_NS
        if not self.has_gpu:
            known_ns, allowance_ns = rendering_ns + governor.vsync.slow_swap_ns, BLOCKED_NS
        is_all_work = is_within(swap.duration_ns, known_ns, allowance_ns)
        swap_ns = swap.duration_ns if is_all_work else known_ns
        governor.shown(asked_ns, cost_ns, swap, work_ns := cost_ns + swap_ns)
        return swap.issued_ns + min(rendering_ns, swap.duration_ns), work_ns, is_late

    def _claim_early(self, clock: Clock, asked_ns: int, surfaces: Sequence["Surface"]) -> None:
        # Only in an animation: a buffer that waits long for its frame may miss a resize.
        is_prompt = asked_ns <= self.governor.deadline_ns + MAX_ANIMATED_PAUSE_NS
        self._animated_frames = self._animated_frames + 1 if is_prompt else 0
        self.waits_for_buffer = False
        if self._animated_frames < MIN_ANIMATED_FRAMES or not self.has_gpu:
            return
        # One refresh frees every window's buffer. Waiting in turn would take a refresh for each.
        waiters = (other for other in surfaces if other.waits_for_buffer)
        if self.governor.vsync.follower or all(w._returned_ns < self._returned_ns for w in waiters):
            start_ns = clock.now_ns()
            self.claim_buffer()
            self.waits_for_buffer = clock.now_ns() - start_ns >= BLOCKED_NS

    def _finish_swap(self, clock: Clock) -> int | None:
        """Returns how long glFinish took. It may spin, so any wait that is foreseen is slept."""
        governor = self.governor
        if (due_ns := governor.vsync.finish_ns(clock.now_ns(), governor.deadline_ns)) is None:
            return None
        called_ns = clock.sleep_until(due_ns)
        self.finish()
        return clock.now_ns() - called_ns

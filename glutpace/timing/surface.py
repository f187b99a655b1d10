"""A window, as the timing core sees it, and how its frames are held until their deadlines."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from glutpace.timing.clock import Clock
from glutpace.timing.governor import Governor
from glutpace.timing.units import MS

PROBE_EVERY = 64  # frames, in a program with no time to spare


class Shown(NamedTuple):
    time_ns: int
    work_ns: int
    is_late: bool


class Surface(ABC):
    def __init__(self, governor: Governor) -> None:
        self.governor = governor
        self.posted_ns: int | None = None  # when the pending redisplay was asked for

    @abstractmethod
    def display(self) -> None:
        """Draws a frame, and presents it through the scheduler; or does nothing, if hidden."""

    @abstractmethod
    def finish(self) -> None:
        """Waits for the driver to carry out what it has been given."""

    @abstractmethod
    def flip(self) -> None:
        """Shows the picture."""

    def present(self, clock: Clock, asked_ns: int, started_ns: int, is_alone: bool) -> Shown:
        """Shows a finished frame on time."""
        governor, ready_ns = self.governor, clock.now_ns()
        if ready_ns < governor.deadline_ns or governor.cap.adaptive:
            # Drivers put off drawing until the swap. Have it done now, so that the cost is known
            # and the swap has only to show the picture.
            self.finish()
            ready_ns = clock.now_ns()
        shown_ns = clock.sleep_until(governor.release_ns(ready_ns)) if governor.fps else ready_ns
        self.flip()

        cost_ns = ready_ns - started_ns
        # Some drivers wait for vsync not in the swap but in a later call: make that call now. It
        # would slow a program that has no time to spare, or has other windows to draw.
        has_time = cost_ns < governor.period_ns - MS or not governor.frames % PROBE_EVERY
        if has_time and governor.fps and is_alone:
            self.finish()
        is_late = governor.is_late(asked_ns, shown_ns)
        governor.shown(asked_ns, cost_ns, shown_ns, clock.now_ns())
        return Shown(shown_ns, cost_ns, is_late)

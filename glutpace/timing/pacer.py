"""The governor for any loop."""

from collections.abc import Iterator
from contextlib import contextmanager

from glutpace.timing.clock import Clock
from glutpace.timing.governor import Cap, Governor
from glutpace.timing.stats import FrameTimes, Stats
from glutpace.timing.swaps import Swap
from glutpace.timing.units import SECOND, checked_fps


class ClockPacer:
    def __init__(self, fps: float, clock: Clock) -> None:
        self._clock = clock
        self._governor = Governor(Cap(checked_fps(fps)), clock.margin_ns)
        self._times = FrameTimes()
        self._shown_ns = self._moment_ns = self._free_ns = clock.now_ns()
        self._governor.advance(self._shown_ns, self._shown_ns)
        # A frame is booked by the call after it, so that nothing delays the caller's flip.
        self._unbooked = False
        self._cost_ns: int | None = None  # known only in `frame`

    @property
    def fps(self) -> float:
        """The cap; 0 is uncapped."""
        return self._governor.cap.fps

    @fps.setter
    def fps(self, fps: float) -> None:
        if checked_fps(fps) != self.fps:
            self._book()
            self._governor.cap.fps = float(fps)
            self._governor.restart()

    def stats(self) -> Stats:
        self._book()
        return self._times.snapshot(self._clock.now_ns(), self.fps)

    def wait(self) -> float:
        """Waits for the next frame, and returns the seconds since the last one."""
        self._book()
        previous_ns, self._cost_ns, self._unbooked = self._shown_ns, None, True
        self._shown_ns = self._moment_ns = self._clock.sleep_until(self._governor.deadline_ns)
        return (self._shown_ns - previous_ns) / SECOND

    @contextmanager
    def frame(self) -> Iterator[float]:
        """Starts the block as late as its cost allows and ends it on time, so flip right after it.

        Gives the seconds between the moment that the last frame shows and the moment of this one.
        """
        self._book()
        governor, clock = self._governor, self._clock
        start_ns = max(clock.now_ns(), governor.start_ns)
        previous_ns = self._moment_ns
        self._moment_ns = max(governor.deadline_ns, clock.sleep_until(start_ns), previous_ns)
        yield (self._moment_ns - previous_ns) / SECOND
        ready_ns = clock.now_ns()
        self._cost_ns, self._unbooked = ready_ns - start_ns, True
        self._shown_ns = clock.sleep_until(governor.release_ns(ready_ns))

    def _book(self) -> None:
        if not self._unbooked:
            return
        self._unbooked = False
        governor, shown_ns = self._governor, self._shown_ns
        asked_ns = 0  # a loop always wants its next frame
        self._times.add(shown_ns, governor.is_late(asked_ns, self._free_ns, shown_ns))
        if self._cost_ns is None:
            governor.advance(asked_ns, shown_ns)
        else:
            self._free_ns = self._clock.now_ns()
            governor.shown(asked_ns, self._cost_ns, Swap(shown_ns, self._free_ns), self._cost_ns)

"""Runs what is due: timers, idle, ticks and displays."""

from collections.abc import Callable
from typing import Generic, TypeVar

from glutpace.timing.clock import ProgramClock
from glutpace.timing.governor import Cap, Governor
from glutpace.timing.idle import IdlePace
from glutpace.timing.surface import Shown, Surface
from glutpace.timing.ticks import MAX_WAIT_NS, Ticks
from glutpace.timing.timers import Timer, Timers
from glutpace.timing.units import MS

S = TypeVar("S", bound=Surface)


class Scheduler(Generic[S]):
    def __init__(self, clock: ProgramClock, cap: Cap, call: Callable[..., None]) -> None:
        """`call(callback, *arguments)` runs one of the program's callbacks."""
        self.clock, self._cap, self.call = clock, cap, call
        self.surfaces: list[S] = []
        self.busy_since_ns = 0  # where the cost of the next frame is counted from
        self.idle: Callable[[], object] | None = None
        self.ticks = Ticks(lambda: clock.now_ns())  # a clock may replace that method
        self._metronome = self.new_governor()
        self._ready_ns: int | None = None  # when the running callback was due
        self.clear()

    def clear(self) -> None:
        self.timers = Timers(self._metronome)
        self.ticks.tickers.clear()
        self._asked: list[Surface] = []  # for a frame, by the running callback
        self.set_idle(None)
        self._has_stepped = False

    def new_governor(self) -> Governor:
        return Governor(self._cap, self.clock.margin_ns)

    def restart_governors(self) -> None:
        for governor in self._metronome, *(surface.governor for surface in self.surfaces):
            governor.restart()

    def start_work(self, time_ns: int) -> None:
        self.busy_since_ns = time_ns

    def set_idle(self, idle: Callable[[], object] | None) -> None:
        if not (idle and self.idle):  # one that replaces another keeps its pace
            self._idle_pace = IdlePace()
        self.idle = idle

    def post(self, surface: Surface) -> None:
        """Asks for a frame. Safe from any thread."""
        if surface.posted_ns is None:
            surface.posted_ns = self.clock.now_ns() if self._ready_ns is None else self._ready_ns
        if surface not in self._asked:
            self._asked.append(surface)

    def step(self, with_idle: bool = True) -> None:
        now_ns, timers = self.clock.now_ns, self.timers
        outer = self._ready_ns, self._asked, timers.firing  # a callback may pump the loop itself
        try:
            if timers.armed:
                timers.place()
            if timers.next_ns() <= now_ns():
                for timer in timers.take_due(now_ns()):
                    self._fire(timer)
                timers.firing = None
            # As in GLUT, idle does not come before the first display.
            if self.idle and with_idle and self._has_stepped:
                pace = self._idle_pace
                if (due_ns := pace.next_ns()) <= (start_ns := now_ns()):
                    self._ready_ns, self._asked = due_ns or start_ns, []
                    self.call(self.idle)
                    pace.called(start_ns, now_ns(), self._asked)
            if self.ticks.tickers:
                self._keep_ticking()
            for surface in self.surfaces[:]:
                if surface.posted_ns is not None and surface.governor.start_ns <= now_ns():
                    self._display(surface, surface.posted_ns)
            self._has_stepped = True
        finally:
            self._ready_ns, self._asked, timers.firing = outer

    def next_ns(self, with_idle: bool = True) -> int:
        """When to step again, or NEVER."""
        if self.timers.armed:
            self.timers.place()
        next_ns = self.timers.next_ns()
        if self.idle and with_idle and (due_ns := self._idle_pace.next_ns()) < next_ns:
            next_ns = due_ns
        if self.ticks.tickers:
            self._post_for_ticks()
            next_ns = min(next_ns, self.ticks.time_ns + MAX_WAIT_NS)
        for surface in self.surfaces:
            if surface.posted_ns is not None and surface.governor.start_ns < next_ns:
                next_ns = surface.governor.start_ns
        return next_ns

    def present(self, surface: Surface, at_once: bool = False) -> Shown:
        """Shows a finished frame: on time, or else `at_once` without using up a deadline."""
        clock, started_ns = self.clock, self.busy_since_ns
        if at_once:
            shown = Shown(now_ns := clock.now_ns(), now_ns - started_ns, is_late=False)
            surface.flip()
        else:
            asked_ns = started_ns if self._ready_ns is None else self._ready_ns
            shown = surface.present(clock, asked_ns, started_ns, len(self.surfaces) == 1)
            if surface not in self._asked:
                self._asked.append(surface)
        self.busy_since_ns = clock.now_ns()
        return shown

    def _fire(self, timer: Timer) -> None:
        start_ns = self.clock.now_ns()
        governor = timer.governor or self._metronome
        if start_ns > timer.due_ns + governor.period_ns:  # a stall: no burst to catch up
            if timer.deadline_ns is not None:
                timer.deadline_ns += start_ns - timer.due_ns
            timer.due_ns = start_ns
        elif timer.deadline_ns is not None:
            governor.skip_to(timer.deadline_ns)
        self._ready_ns, self._asked, self.timers.firing = timer.due_ns, [], timer
        self.call(timer.callback, timer.value)
        if self._asked:
            timer.governor = self._asked[0].governor
        if timer.delay_ns <= MS:
            timer.pace = timer.pace or IdlePace()
            timer.pace.called(start_ns, self.clock.now_ns(), self._asked)

    def _post_for_ticks(self) -> None:
        for ticker in self.ticks.tickers:
            for surface in self.surfaces:
                is_ticked = surface is ticker.surface or ticker.surface not in self.surfaces
                if is_ticked and surface.posted_ns is None:
                    surface.posted_ns = surface.governor.start_ns or self.busy_since_ns

    def _keep_ticking(self) -> None:
        self._post_for_ticks()
        now_ns = time_ns = self.clock.now_ns()
        is_due = now_ns >= self.ticks.time_ns + MAX_WAIT_NS
        for surface in self.surfaces:
            if surface.posted_ns is not None and surface.governor.start_ns <= now_ns:
                # A frame shows the moment of its deadline, which lies on an even grid.
                is_due, time_ns = True, max(time_ns, surface.governor.deadline_ns)
        if is_due:
            self._ready_ns, self._asked = now_ns, []
            self.ticks.run_until(time_ns)

    def _display(self, surface: Surface, asked_ns: int) -> None:
        governor = surface.governor
        frames = governor.frames
        surface.posted_ns, self._ready_ns, self._asked = None, asked_ns, []
        surface.display()
        if governor.frames == frames:  # it showed nothing, but the pace holds
            governor.skipped(asked_ns, self.clock.now_ns())

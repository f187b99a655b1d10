"""Runs what is due: timers, idle, ticks and displays."""

from collections.abc import Callable
from typing import Generic, TypeVar

from glutpace.timing.clock import ProgramClock
from glutpace.timing.governor import Cap, Governor
from glutpace.timing.idle import IdlePace, Watch, late_start_ns
from glutpace.timing.surface import Shown, Surface
from glutpace.timing.ticks import MAX_WAIT_NS, Ticks
from glutpace.timing.timers import Timer, Timers
from glutpace.timing.units import MS, NEVER

S = TypeVar("S", bound=Surface)

PATIENT_DELAY_NS = 100 * MS  # a timer this slow loses little to any hold


class Scheduler(Generic[S]):
    def __init__(
        self, clock: ProgramClock, cap: Cap, call: Callable[..., None], watch: Watch
    ) -> None:
        """`call(callback, *arguments)` runs one of the program's callbacks."""
        self.clock, self._cap, self.call, self._watch = clock, cap, call, watch
        self.surfaces: list[S] = []
        self.busy_since_ns = 0  # where the cost of the next frame is counted from
        self.idle: Callable[[], object] | None = None
        self.ticks = Ticks(lambda: clock.now_ns())  # a clock may replace that method
        self._metronome = self.new_governor()
        self._ready_ns: int | None = None  # when the running callback was due
        self._burst_end_ns = self._presented_ns = 0
        self.clear()

    def clear(self) -> None:
        self.timers = Timers(self._metronome)
        self.ticks.tickers.clear()
        self.asked: list[Surface] = []  # for a frame, by the running callback
        self._restless: list[Surface] = []  # GLUT would draw these between any two idle calls
        self._crowded_until_ns = 0  # callbacks have lately wanted to run between frames
        self.set_idle(None)
        self._has_stepped = False

    def new_governor(self) -> Governor:
        return Governor(self._cap, self.clock.margin_ns)

    def restart_governors(self) -> None:
        for governor in self._metronome, *(surface.governor for surface in self.surfaces):
            governor.restart()

    def start_work(self, time_ns: int) -> None:
        self.busy_since_ns = time_ns

    def interrupt(self) -> None:
        """Something has happened that the loop must see before idle is called again."""
        self._burst_end_ns = 0

    def set_idle(self, idle: Callable[[], object] | None) -> None:
        if not (idle and self.idle):  # one that replaces another keeps its pace
            self._idle_pace = IdlePace(self._watch)
        self.idle = idle

    def post(self, surface: Surface) -> None:
        """Asks for a frame. Safe from any thread."""
        if surface.posted_ns is None:
            surface.posted_ns = self.clock.now_ns() if self._ready_ns is None else self._ready_ns
        if surface not in self.asked:
            self.asked.append(surface)

    def step(self, with_idle: bool = True, input_due_ns: int = 0) -> None:
        """A working idle callback is called again and again until the input is due."""
        now_ns, timers = self.clock.now_ns, self.timers
        outer = self._ready_ns, self.asked, timers.firing  # a callback may pump the loop itself
        try:
            if timers.armed:
                timers.place()
            if timers.next_ns() <= now_ns():
                for timer in timers.take_due(now_ns()):
                    self._fire(timer)
                timers.firing = None
            # As in GLUT, idle does not come before the first display.
            due_ns = self._idle_pace.next_ns() if with_idle and self._has_stepped else NEVER
            if self.idle and due_ns <= (start_ns := now_ns()):
                self._ready_ns, self.asked = due_ns or start_ns, self._restless[:]
                self._run_idle(self.idle, start_ns, input_due_ns)
            if self.ticks.tickers:
                self._keep_ticking()
            for surface in self.surfaces[:]:
                if surface.posted_ns is not None and self._is_due(surface):
                    self._display(surface, surface.posted_ns)
            self._has_stepped = True
        finally:
            self._ready_ns, self.asked, timers.firing = outer

    def next_ns(self, with_idle: bool = True) -> int:
        """When to step again, or NEVER."""
        if self.idle and with_idle and not self._cap.fps:
            return 0
        if self.timers.armed:
            self.timers.place()
        next_ns = self.timers.next_ns()
        if self.idle and with_idle and (due_ns := self._idle_pace.next_ns()) < next_ns:
            next_ns = due_ns
        if self.ticks.tickers:
            self._post_for_ticks()
            next_ns = min(next_ns, self.ticks.time_ns + MAX_WAIT_NS)
        for surface in self.surfaces:
            if surface.posted_ns is not None and (start_ns := self._start_ns(surface)) < next_ns:
                next_ns = start_ns
        return next_ns

    def present(self, surface: Surface, at_once: bool = False) -> Shown:
        """Shows a finished frame: on time, or else `at_once` without using up a deadline."""
        clock, started_ns = self.clock, self.busy_since_ns
        if at_once:
            shown = (now_ns := clock.now_ns()), now_ns - started_ns, False
            surface.flip()
        else:
            asked_ns = started_ns if self._ready_ns is None else self._ready_ns
            shown = surface.present(clock, asked_ns, started_ns, self.surfaces)
            if surface not in self.asked:
                self.asked.append(surface)
        self.busy_since_ns = self._presented_ns = clock.now_ns()
        return shown

    def _fire(self, timer: Timer) -> None:
        start_ns = self.clock.now_ns()
        governor = timer.governor or self._metronome
        timer.blocked_ns = max(0, self._presented_ns - timer.due_ns) if self._cap.fps else 0
        if start_ns > timer.due_ns + governor.period_ns:  # a stall: no burst to catch up
            if timer.deadline_ns is not None:
                timer.deadline_ns += start_ns - timer.due_ns
            timer.due_ns = start_ns
        elif timer.deadline_ns is not None:
            governor.skip_to(timer.deadline_ns)
        self._ready_ns, self.asked, self.timers.firing = timer.due_ns, [], timer
        if timer.delay_ns <= MS and timer.streak is not None:
            timer.pace = timer.pace or IdlePace(self._watch)
            self._call_paced(timer.pace, start_ns, timer.callback, timer.value)
            self._restless += [s for s, _ in timer.pace.awaited if s.posted_ns is not None]
        else:
            if timer.deadline_ns is None and timer.streak and timer.delay_ns < PATIENT_DELAY_NS:
                self._crowded_until_ns = start_ns + 2 * timer.delay_ns + round(governor.period_ns)
            self.call(timer.callback, timer.value)
        if self.asked:
            timer.governor = self.asked[0].governor

    def _run_idle(self, idle: Callable[[], object], start_ns: int, input_due_ns: int) -> None:
        pace, call, now_ns = self._idle_pace, self.call, self.clock.now_ns
        self._burst_end_ns = input_due_ns
        self._call_paced(pace, start_ns, idle)
        if not self.asked and pace.next_ns() <= now_ns() < self._burst_end_ns:
            # A whole step of the loop would take longer than many a call does.
            self._burst_end_ns = min(self.next_ns(with_idle=False), self._burst_end_ns)
            while not self.asked and (start_ns := now_ns()) < self._burst_end_ns:
                call(idle)
            if self.asked and self._cap.fps:
                pace.called(start_ns, now_ns(), self.asked)

    def _call_paced(
        self, pace: IdlePace, start_ns: int, callback: Callable[..., object], *arguments: int
    ) -> None:
        if not self._cap.fps:
            pace.awaited.clear()
            self.call(callback, *arguments)
            return
        self.call(pace.call, start_ns, callback, *arguments)
        pace.called(start_ns, self.clock.now_ns(), self.asked)
        if not pace.awaited:
            self._crowded_until_ns = start_ns + round(self._metronome.period_ns)

    def _is_due(self, surface: Surface) -> bool:
        """A frame's usual cost includes the callbacks before it, so they must not count twice."""
        if self.busy_since_ns < self._crowded_until_ns:
            return self._start_ns(surface) <= self.busy_since_ns
        return surface.governor.start_ns <= self.clock.now_ns()

    def _start_ns(self, surface: Surface) -> int:
        is_crowded = self.busy_since_ns < self._crowded_until_ns
        return late_start_ns(surface.governor) if is_crowded else surface.governor.start_ns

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
            if surface.posted_ns is not None and self._is_due(surface):
                # A frame shows the moment of its deadline, which lies on an even grid.
                is_due, time_ns = True, max(time_ns, surface.governor.deadline_ns)
        if is_due:
            self._ready_ns, self.asked = now_ns, []
            self.ticks.run_until(time_ns)

    def _display(self, surface: Surface, asked_ns: int) -> None:
        governor = surface.governor
        frames = governor.frames
        surface.posted_ns, self._ready_ns, self.asked = None, asked_ns, []
        surface.display()
        if restless := self._restless:
            self._restless = [s for s in restless if s.posted_ns is not None and s is not surface]
        if surface.posted_ns == asked_ns:  # it has posted itself
            self._restless.append(surface)
        if governor.frames == frames:  # it showed nothing, but the pace holds
            governor.skipped(asked_ns, self.clock.now_ns())

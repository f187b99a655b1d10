"""A real GLUT on a clock that moves only when the program waits, so that every run is the same."""

import threading
from time import perf_counter_ns, sleep  # these two stay real
from typing import Any, Protocol

from glutpace.backend import Backend, Hooks
from glutpace.system.enums import GLUT
from glutpace.timing.clock import Clock
from glutpace.timing.governor import DEFAULT_FPS
from glutpace.timing.units import MS, SECOND, US

START_NS = 1000 * SECOND
READ_NS = 1 * US  # no two readings are equal, since programs divide by their difference
MAX_AHEAD_NS = 1 * MS  # readings that get further ahead than this are a busy-wait

OPENING_NS = 1 * MS  # what a window takes to open, so that no program divides by an elapsed 0
MIN_POLL_NS, MAX_POLL_NS = 1 * US, 500 * US  # what a pass takes that finds nothing to do
THREAD_POLL_NS = 2 * MS
SETTLING_REAL_NS = 100 * MS  # for a window manager to answer
APPEARING_REAL_NS = 2 * SECOND
CASCADE_PX = 16


class Listener(Protocol):
    """Hears of the moments at which a recording may have to take a picture, or to stop."""

    def before_time_moves(self) -> None: ...
    def before_program_sleeps(self) -> None: ...
    def nothing_will_happen(self) -> None: ...


def in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _has_threads() -> bool:
    return threading.active_count() > 1


class VirtualClock:
    margin_ns = 0  # it never wakes late

    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self._now_ns = self._read_ns = START_NS
        self._moved_at_real_ns = perf_counter_ns()

    def now_ns(self) -> int:
        return self._now_ns

    def sleep_until(self, deadline_ns: int) -> int:
        if deadline_ns > self._now_ns:
            for listener in self.listeners:
                listener.before_time_moves()
            if _has_threads():  # they live in real time, so do not outrun them
                due_real_ns = self._moved_at_real_ns + deadline_ns - self._now_ns
                sleep(max(0, due_real_ns - perf_counter_ns()) / SECOND)
            self._now_ns, self._moved_at_real_ns = deadline_ns, perf_counter_ns()
        return self._now_ns

    def read_ns(self) -> int:
        """The time for the program, which runs a little ahead of the loop's as it is read."""
        self._read_ns = max(self._now_ns, self._read_ns + READ_NS)
        if self._read_ns > self._now_ns + MAX_AHEAD_NS:
            self.sleep_until(self._read_ns)
        return self._read_ns

    def catch_up(self) -> None:
        """Makes the next reading agree with the loop's time."""
        self.sleep_until(self._read_ns + READ_NS)

    def sleep(self, seconds: float) -> None:
        sleep(min(seconds, 0))  # refuses what the real one refuses
        for listener in self.listeners:
            listener.before_program_sleeps()
        self.sleep_until(max(self._now_ns, self._read_ns) + round(float(seconds) * SECOND))


class Virtual:
    """Wraps either real back end, and passes on to it whatever has nothing to do with time."""

    input_gap_ns = 0
    uncapped_fps = DEFAULT_FPS  # uncapped frames would take no time at all

    def __init__(self, real: Backend, clock: VirtualClock) -> None:
        self._real, self._clock = real, clock
        self.clock: Clock = clock
        self._has_pumped = False
        self._pumped_at_ns: int | None = None  # unless a frame or a wait has come since
        self._waited_at_ns, self._poll_ns = 0, MIN_POLL_NS
        self._corner: list[int] = []  # of the next window
        self._active_at_real_ns = self._opened_at_real_ns = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def open(self, arguments: list[str], hooks: Hooks) -> list[bytes]:
        self._hooks = hooks
        return self._real.open(arguments, hooks._replace(step_meanwhile=lambda: None))

    def attach(self) -> object:
        context = self._real.attach()
        self._real.set_vsync(False)
        self._opened_at_real_ns = perf_counter_ns()
        if not self._has_pumped:
            self._clock.sleep_until(self._clock.now_ns() + OPENING_NS)
        if not self.glut.glutGet(GLUT.WINDOW_PARENT):
            if self._corner:  # GLUT does not draw a window that another covers
                self.glut.glutPositionWindow(*self._corner)
            corner = self._corner or map(self.glut.glutGet, (GLUT.WINDOW_X, GLUT.WINDOW_Y))
            self._corner = [position + CASCADE_PX for position in corner]
        return context

    def pump(self) -> None:
        clock = self._clock
        if not self._has_pumped:
            self._has_pumped = True
            clock.catch_up()
        if self._pumped_at_ns == clock.now_ns() and not self._awaits_window():
            # The step is short at first, for a hand-made limiter that is nearly due.
            clock.sleep_until(min(clock.now_ns() + self._poll_ns, self._hooks.next_deadline_ns()))
            self._poll_ns = min(2 * self._poll_ns, MAX_POLL_NS)
        self._pumped_at_ns = clock.now_ns()
        self.glut.glutGet(GLUT.WINDOW_WIDTH)  # a round trip, so events always come in the same pass
        self._real.pump()

    def wait(self, timeout_ns: int | None) -> None:
        now_ns, self._pumped_at_ns = self._clock.now_ns(), None
        if self._waited_at_ns != now_ns:  # one more pass first, for the events that this one caused
            self._waited_at_ns, self._active_at_real_ns = now_ns, perf_counter_ns()
        elif self._awaits_window():
            self._real.wait(SETTLING_REAL_NS)
        elif timeout_ns is not None or _has_threads():
            self._clock.sleep_until(now_ns + (timeout_ns or THREAD_POLL_NS))
        elif (left_ns := self._active_at_real_ns + SETTLING_REAL_NS - perf_counter_ns()) > 0:
            self._real.wait(left_ns)
        else:
            for listener in self._clock.listeners:
                listener.nothing_will_happen()

    def flip(self, swaps: bool) -> None:
        self._real.flip(swaps)
        self._pumped_at_ns, self._poll_ns = None, MIN_POLL_NS
        self._active_at_real_ns = perf_counter_ns()

    def read_ns(self) -> int:
        if in_main_thread():
            self._clock.read_ns()  # so that a busy-wait ends
        return self._clock.now_ns()

    def refresh_hz(self, x: int, y: int) -> float:
        return DEFAULT_FPS

    def set_vsync(self, on: bool) -> bool:
        return True

    def _awaits_window(self) -> bool:
        is_new = perf_counter_ns() < self._opened_at_real_ns + APPEARING_REAL_NS
        return is_new and not self._hooks.is_on_screen()

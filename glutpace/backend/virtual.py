"""A real GLUT on a clock that moves only when the program waits, so that every run is the same."""

import threading
from time import perf_counter_ns, sleep  # these two stay real
from typing import Any

from glutpace.backend import Backend, Handler, Hooks
from glutpace.backend.busy_time import BusyTime
from glutpace.backend.scripted import INPUT_REGISTRARS, ScriptedGlut
from glutpace.system.enums import GLUT
from glutpace.timing.clock import Clock
from glutpace.timing.governor import DEFAULT_FPS
from glutpace.timing.units import MS, NEVER, SECOND, US

START_NS = 1000 * SECOND
READ_NS = 1 * US  # no two readings are equal, since programs divide by their difference
MAX_AHEAD_NS = 1 * MS  # readings that get further ahead than this are a busy-wait

OPENING_NS = 1 * MS  # what a window takes to open, so that no program divides by an elapsed 0
REAL_PUMP_PASSES = 64  # a busy program has the window system read only once in so many
THREAD_POLL_NS = 2 * MS
SETTLING_REAL_NS = 100 * MS  # for a window manager to answer
APPEARING_REAL_NS = 2 * SECOND


class Listener:
    """Hears of the moments at which to take a picture, to give input, or to stop."""

    def give_input(self) -> None:
        """The program is reading its input."""

    def alarm_ns(self) -> int:
        """When the program is next to read its input, even if it has nothing else to do."""
        return NEVER

    def before_time_moves(self, to_ns: int) -> None: ...
    def before_program_sleeps(self) -> None: ...
    def nothing_will_happen(self) -> None: ...


def _has_other_threads() -> bool:
    if threading.active_count() == 1:
        return False
    current = threading.current_thread()
    return any(thread is not current and thread.is_alive() for thread in threading.enumerate())


class VirtualClock:
    """One thread moves it: the one that has opened GLUT, and until then the main one."""

    margin_ns = 0  # it never wakes late

    def __init__(self) -> None:
        self.listener = Listener()
        self.has_been_read = False  # by the program, in this pass of the loop
        self.owner: threading.Thread | None = threading.main_thread()
        self._now_ns = self._read_ns = self._read_elsewhere_ns = START_NS
        self._moved_at_real_ns = perf_counter_ns()

    def is_own_thread(self) -> bool:
        return threading.current_thread() is self.owner

    def disown(self) -> None:
        """For a forked process, which lives in real time as other threads do."""
        self.owner = None

    def now_ns(self) -> int:
        return self._now_ns

    def sleep_until(self, deadline_ns: int) -> int:
        if deadline_ns > self._now_ns:
            self.listener.before_time_moves(deadline_ns)
            if _has_other_threads():  # they live in real time, so do not outrun them
                due_real_ns = self._moved_at_real_ns + deadline_ns - self._now_ns
                sleep(max(0, due_real_ns - perf_counter_ns()) / SECOND)
            if self.is_own_thread():  # another may have opened GLUT meanwhile
                self._now_ns, self._moved_at_real_ns = deadline_ns, perf_counter_ns()
        return self._now_ns

    def read_ns(self) -> int:
        """The time for the program, which runs a little ahead of the loop's as it is read."""
        if not self.is_own_thread():
            # It has to run on in real time, as the owner may be waiting for this thread.
            time_ns = self._now_ns + perf_counter_ns() - self._moved_at_real_ns
            self._read_elsewhere_ns = max(time_ns, self._read_elsewhere_ns + READ_NS)
            return self._read_elsewhere_ns
        self._read_ns, self.has_been_read = max(self._now_ns, self._read_ns + READ_NS), True
        if self._read_ns > self._now_ns + MAX_AHEAD_NS:
            self.sleep_until(self._read_ns)
        return self._read_ns

    def catch_up(self) -> None:
        """Makes the next reading agree with the loop's time."""
        self.sleep_until(self._read_ns + READ_NS)

    def sleep(self, seconds: float) -> None:
        if not self.is_own_thread():
            sleep(seconds)
            return
        sleep(min(seconds, 0))  # refuses what the real one refuses
        self.listener.before_program_sleeps()
        self.sleep_until(max(self._now_ns, self._read_ns) + round(float(seconds) * SECOND))


class Virtual:
    """Wraps either real back end, and passes on whatever has nothing to do with time or input."""

    input_gap_ns = 0
    uncapped_fps = DEFAULT_FPS  # uncapped frames would take no time at all

    def __init__(self, real: Backend) -> None:
        self._real = real
        self.virtual_clock, self.glut = VirtualClock(), ScriptedGlut(real.glut)
        self.clock: Clock = self.virtual_clock
        self._has_pumped = False
        self._pumped_at_ns: int | None = None  # unless a frame or a wait has come since
        self._waited_at_ns, self._busy = 0, BusyTime()
        self._opened_at_real_ns = 0
        self._shown: set[int] = set()  # the numbers of the windows that are not hidden

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def open(self, arguments: list[str], hooks: Hooks) -> list[bytes]:
        self._hooks, self.virtual_clock.owner = hooks, threading.current_thread()
        return self._real.open(arguments, hooks._replace(step_meanwhile=lambda: None))

    def close(self) -> None:
        self.glut.clear()
        self._shown.clear()
        self._real.close()

    def listen(self, registrar: str, handler: Handler | None, *options: int) -> None:
        if handler:
            self.glut.handlers[registrar] = handler
        if registrar == "glutWindowStatusFunc":
            self._real.listen(registrar, self._on_status)
        elif not registrar.startswith(INPUT_REGISTRARS):
            self._real.listen(registrar, handler, *options)

    def attach(self) -> object:
        context = self._real.attach()
        self._real.set_vsync(False)
        self._opened_at_real_ns = perf_counter_ns()
        if not self._has_pumped:
            self.virtual_clock.sleep_until(self.virtual_clock.now_ns() + OPENING_NS)
        return context

    def pump(self) -> None:
        clock = self.virtual_clock
        if not self._has_pumped:
            self._has_pumped = True
            clock.catch_up()
        if self._pumped_at_ns == clock.now_ns() and not self._awaits_window():
            deadline_ns, has_read_clock = self._hooks.next_deadline_ns(), clock.has_been_read
            clock.sleep_until(
                self._busy.end_of_pass_ns(clock.now_ns(), deadline_ns, has_read_clock)
            )
        self._pumped_at_ns, clock.has_been_read = clock.now_ns(), False
        if (passes := self._busy.passes) < REAL_PUMP_PASSES or not passes % REAL_PUMP_PASSES:
            self._pump_real()
        clock.listener.give_input()

    def resize(self, width: int, height: int) -> None:
        """Resizes the current window as its user would, with no time passing for the program."""
        glut, number = self.glut, self.glut.glutGetWindow()
        glut.glutReshapeWindow(width, height)
        give_up_real_ns = perf_counter_ns() + SETTLING_REAL_NS
        self._pump_real()
        glut.glutSetWindow(number)
        while (left_ns := give_up_real_ns - perf_counter_ns()) > 0:
            if (width, height) == tuple(map(glut.glutGet, (GLUT.WINDOW_WIDTH, GLUT.WINDOW_HEIGHT))):
                break
            self._real.wait(min(left_ns, MS))
        self._pump_real()

    def wait(self, timeout_ns: int | None) -> None:
        clock = self.virtual_clock
        now_ns, self._pumped_at_ns = clock.now_ns(), None
        self._busy.note_wait(now_ns)
        if self._waited_at_ns != now_ns:  # one more pass first, for the events that this one caused
            self._waited_at_ns = now_ns
        elif self._awaits_window():
            self._real.wait(SETTLING_REAL_NS)
        elif timeout_ns is not None or _has_other_threads():
            due_ns = now_ns + (timeout_ns or THREAD_POLL_NS)
            clock.sleep_until(min(due_ns, clock.listener.alarm_ns()))
        elif (left_ns := self.glut.changed_at_real_ns + SETTLING_REAL_NS - perf_counter_ns()) > 0:
            self._real.wait(left_ns)
        else:
            clock.listener.nothing_will_happen()

    def flip(self, swaps: bool) -> None:
        self._real.flip(swaps)
        self._pumped_at_ns = None
        self._busy.note_frame(self.virtual_clock.now_ns())

    def read_ns(self) -> int:
        time_ns = self.virtual_clock.read_ns()  # so that a busy-wait ends
        return self.virtual_clock.now_ns() if self.virtual_clock.is_own_thread() else time_ns

    def refresh_hz(self, x: int, y: int) -> float:
        return DEFAULT_FPS

    def set_vsync(self, on: bool) -> bool:
        return True

    def _on_status(self, status: int) -> None:
        """The picture has the windows side by side, so none is ever covered."""
        number, handlers = self.glut.glutGetWindow(), self.glut.handlers
        if status == GLUT.HIDDEN:
            self._shown.discard(number)
            handlers["glutWindowStatusFunc"](status)
        elif number not in self._shown:
            self._shown.add(number)
            handlers["glutWindowStatusFunc"](GLUT.FULLY_RETAINED)
        if status == GLUT.FULLY_COVERED:  # GLUT would not ask for its picture
            self.glut.glutSetWindow(number)
            handlers["glutDisplayFunc"]()

    def _pump_real(self) -> None:
        self.glut.glutGet(GLUT.WINDOW_WIDTH)  # a round trip, so events always come in the same pass
        self._real.pump()

    def _awaits_window(self) -> bool:
        is_new = perf_counter_ns() < self._opened_at_real_ns + APPEARING_REAL_NS
        return is_new and not self._hooks.is_on_screen()

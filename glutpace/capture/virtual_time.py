"""A clock that moves only when the program waits, with the loop and Python tied to it."""

import datetime
import random
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from time import perf_counter_ns, sleep  # these two stay real
from types import ModuleType
from typing import Any, Literal

from glutpace import pacer
from glutpace.loop.lifecycle import WINDOW_WIDTH
from glutpace.loop.loop import DEFAULT_FPS, Loop
from glutpace.loop.observer import Frame, Observer
from glutpace.loop.window import Window
from glutpace.system import real_clock
from glutpace.system.libraries import glut
from glutpace.timing import governor
from glutpace.timing.units import MS, SECOND, US

START_NS = 1000 * SECOND
EPOCH_NS = 1_704_103_740 * SECOND - START_NS  # the start is 2024-01-01 10:09:00 UTC
READ_NS = 1 * US  # no two readings are equal, since programs divide by their difference
MAX_AHEAD_NS = 1 * MS  # readings that get further ahead than this are a busy-wait
SEED = 0

OPENING_NS = 1 * MS  # what a window takes to open, so that no program divides by an elapsed 0
MIN_POLL_NS, MAX_POLL_NS = 1 * US, 500 * US  # what a pass takes that finds nothing to do
THREAD_POLL_NS = 2 * MS
SETTLING_REAL_NS = 100 * MS  # for a window manager to answer
APPEARING_REAL_NS = 2 * SECOND
CASCADE_PX = 16

# Each clock in `time`, with what it adds to the virtual time.
_CLOCKS = {
    "time": EPOCH_NS,
    "monotonic": 0,
    "perf_counter": 0,
    "process_time": -START_NS,
    "thread_time": -START_NS,
}
# These wait for things outside the program, so their timeouts have to be real.
_REAL_TIME_PACKAGES = (
    *("asyncio.", "concurrent.", "multiprocessing.", "queue.", "selectors.", "socket."),
    *("subprocess.", "glutpace.loop.", "glutpace.system."),
)


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _has_threads() -> bool:
    return threading.active_count() > 1


class VirtualClock:
    def __init__(self) -> None:
        self.before_move: Callable[[], None] = lambda: None
        self.before_sleep: Callable[[], None] = lambda: None  # one of the program's own
        self._now_ns = self._read_ns = START_NS
        self._moved_at_real_ns = perf_counter_ns()

    def now_ns(self) -> int:
        return self._now_ns

    def sleep_until(self, deadline_ns: int) -> int:
        if deadline_ns > self._now_ns:
            self.before_move()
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
        self.before_sleep()
        self.sleep_until(max(self._now_ns, self._read_ns) + round(float(seconds) * SECOND))


class VirtualLoop(Observer):
    """Stands in for the loop's desktop, where it waits, and for the methods that need real time."""

    def __init__(
        self, loop: Loop, clock: VirtualClock, camera: Observer, on_still: Callable[[], None]
    ) -> None:
        self._loop, self._clock, self._camera, self._on_still = loop, clock, camera, on_still
        self._desktop, self._step = loop.desktop, loop.step
        self._set_fps, self._elapsed_ms = loop.set_fps, loop.elapsed_ms
        self._passed_at_ns: int | None = None  # unless a frame or a wait has come since
        self._waited_at_ns = 0
        self._poll_ns = MIN_POLL_NS
        self._stirred_at_real_ns = self._opened_at_real_ns = 0

        loop.clock.follow(clock)
        loop.observers.extend([self, camera])
        vars(loop).update(
            desktop=self, step=self.step, set_fps=self.set_fps, elapsed_ms=self.elapsed_ms
        )
        vars(pacer)["real_clock"] = lambda: clock if _in_main_thread() else real_clock()
        governor.COST_MARGIN_NS = 0  # or the first frame would be shorter than the rest

    # For the loop's own methods

    def set_fps(self, fps: float | Literal["monitor"], adaptive: bool = False) -> None:
        """Uncapped frames would take no time at all, and monitors differ."""
        self._set_fps(DEFAULT_FPS if fps in (0, "monitor") else fps, adaptive)

    def elapsed_ms(self) -> int:
        if _in_main_thread():
            self._clock.read_ns()  # so that a busy-wait ends
        return self._elapsed_ms()

    def step(self, with_idle: bool = True) -> None:
        loop, clock = self._loop, self._clock
        if not loop.has_started:
            clock.catch_up()
        if self._passed_at_ns == clock.now_ns() and not self._awaits_window():
            self._poll()
        self._passed_at_ns = clock.now_ns()
        if loop.windows.live:
            glut.glutGet(WINDOW_WIDTH)  # a round trip, so events come in the same pass every time
        loop.observers.sort(key=lambda observer: observer is self._camera)  # after the overlay
        self._step(with_idle)

    def shown(self, window: Window, frame: Frame) -> None:
        self._passed_at_ns, self._poll_ns = None, MIN_POLL_NS
        self._stirred_at_real_ns = perf_counter_ns()

    def _poll(self) -> None:
        """Short at first, for a hand-made limiter that is nearly due; never past a timer."""
        now_ns, due_ns = self._clock.now_ns(), self._loop.scheduler.next_ns(with_idle=False)
        self._clock.sleep_until(min(now_ns + self._poll_ns, due_ns))
        self._poll_ns = min(2 * self._poll_ns, MAX_POLL_NS)

    def _awaits_window(self) -> bool:
        is_new = perf_counter_ns() < self._opened_at_real_ns + APPEARING_REAL_NS
        return is_new and not any(window.visible for window in self._loop.windows.live)

    # For the desktop

    def __getattr__(self, name: str) -> Any:
        return getattr(self._desktop, name)

    def attach(self) -> None:
        self._desktop.attach()
        self._desktop.set_swap_interval(0)
        self._opened_at_real_ns = perf_counter_ns()
        if not self._loop.has_started:
            self._clock.sleep_until(self._clock.now_ns() + OPENING_NS)
        tops = [window for window in self._loop.windows.live if not window.parent]
        for index, window in enumerate(tops if len(tops) > 1 else ()):
            with window.made_current():  # GLUT does not draw a window that is fully covered
                glut.glutPositionWindow(index * CASCADE_PX, index * CASCADE_PX)

    def set_swap_interval(self, refreshes: int) -> bool:
        return True

    def wait(self, timeout_ns: int | None) -> None:
        now_ns, self._passed_at_ns = self._clock.now_ns(), None
        if self._waited_at_ns != now_ns:  # one more pass first, for the events that this one caused
            self._waited_at_ns, self._stirred_at_real_ns = now_ns, perf_counter_ns()
        elif self._awaits_window():
            self._desktop.wait(SETTLING_REAL_NS)
        elif timeout_ns is not None or _has_threads():
            self._clock.sleep_until(now_ns + (timeout_ns or THREAD_POLL_NS))
        elif (left_ns := self._stirred_at_real_ns + SETTLING_REAL_NS - perf_counter_ns()) > 0:
            self._desktop.wait(left_ns)
        else:
            self._on_still()


class _StandIn:
    """Takes the place of a function in `time`. Like one, it is not a method when put in a class."""

    def __init__(self, name: str, virtual: Callable[..., object]) -> None:
        self.__name__, self._real, self._virtual = name, getattr(time, name), virtual
        setattr(time, name, self)

    def __call__(self, *arguments: object) -> object:
        module = sys._getframe(1).f_globals.get("__name__")
        if _in_main_thread() and not f"{module}.".startswith(_REAL_TIME_PACKAGES):
            return self._virtual(*arguments)
        return self._real(*arguments)


def replace_python_clocks(clock: VirtualClock) -> None:
    """Modules that have already taken a function out of `time` keep the real one."""

    def read_ns(offset_ns: int) -> int:
        return clock.read_ns() + offset_ns

    def read_s(offset_ns: int) -> float:
        return (clock.read_ns() + offset_ns) / SECOND

    def of_now(convert: Callable[[float], object], seconds: float | None = None) -> object:
        return convert(read_s(EPOCH_NS) if seconds is None else seconds)

    _StandIn("sleep", clock.sleep)
    for name, offset_ns in _CLOCKS.items():
        _StandIn(name, partial(read_s, offset_ns))
        _StandIn(f"{name}_ns", partial(read_ns, offset_ns))
    for name in "localtime", "gmtime", "ctime":
        _StandIn(name, partial(of_now, getattr(time, name)))
    asctime, strftime = time.asctime, time.strftime
    _StandIn("asctime", lambda when=None: asctime(when or time.localtime()))
    _StandIn("strftime", lambda form, when=None: strftime(form, when or time.localtime()))
    _replace_datetime()


def _replace_datetime() -> None:
    """`today` asks `time.time`, but `now` asks the system, and a built-in class cannot change."""
    real = datetime.datetime

    class Kin(type):
        def __instancecheck__(cls, value: object) -> bool:
            return type.__instancecheck__(real if cls is Virtual else cls, value)

    class Virtual(datetime.datetime, metaclass=Kin):
        __slots__ = ()
        __module__, __qualname__ = "datetime", "datetime"

        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> "Virtual":
            return cls.fromtimestamp(time.time(), tz)

        @classmethod
        def utcnow(cls) -> "Virtual":
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    Virtual.__name__ = "datetime.datetime"  # for repr
    vars(datetime)["datetime"] = Virtual


def seed_generators() -> None:
    """Also where a program asks for a fresh seed, as `random.seed()` and `default_rng()` do."""
    fresh_bits, seed = random.Random(SEED).getrandbits, random.seed
    seed(SEED)
    vars(random)["seed"] = lambda a=None, version=2: seed(
        fresh_bits(64) if a is None else a, version
    )

    def seed_numpy(module: ModuleType) -> None:
        module.seed(SEED)
        module.bit_generator.randbits = fresh_bits

    if module := sys.modules.get("numpy.random"):
        seed_numpy(module)
    else:
        sys.meta_path.insert(0, _AfterImport("numpy.random", seed_numpy))


class _AfterImport:
    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self._name, self._action = name, action

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != self._name:
            return None
        self._name = ""
        spec: Any = find_spec(name)
        load = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (load(module), self._action(module))
        found: ModuleSpec = spec
        return found

"""Every change that a capture makes to Python's clocks and random numbers."""

import copyreg
import datetime
import os
import pickle
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

import numpy.random

from glutpace.backend.virtual import START_NS, VirtualClock
from glutpace.pacer import thread_clock
from glutpace.timing.units import SECOND

EPOCH_NS = 1_704_103_740 * SECOND - START_NS  # the start is 2024-01-01 10:09:00 UTC
SEED = 0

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
    *("subprocess.", "glutpace.backend.", "glutpace.system."),
)
# It reads the processor time to tell sleep from work, and on virtual time only sleep takes any.
_IDLE_WATCHER = "glutpace.loop.watch"


class _StandIn:
    """Takes the place of a function in `time`. Like one, it is not a method when put in a class."""

    def __init__(self, name: str, virtual: Callable[..., object]) -> None:
        self.__name__, self._real, self._virtual = name, getattr(time, name), virtual
        setattr(time, name, self)

    def __call__(self, *arguments: object) -> object:
        module = sys._getframe(1).f_globals.get("__name__")
        if module == _IDLE_WATCHER:
            return 0
        if not f"{module}.".startswith(_REAL_TIME_PACKAGES):
            return self._virtual(*arguments)
        return self._real(*arguments)

    def __reduce__(self) -> tuple[object, ...]:
        """A child process may be given `time.sleep` to run."""
        return resolve_name, (f"time:{self.__name__}",)


def replace_python_clocks(clock: VirtualClock) -> None:
    """Modules that have already taken a function out of `time` keep the real one."""

    def read_ns(offset_ns: int) -> int:
        return clock.read_ns() + offset_ns

    def read_s(offset_ns: int) -> float:
        return (clock.read_ns() + offset_ns) / SECOND

    def of_now(convert: Callable[[float], object], seconds: float | None = None) -> object:
        return convert(read_s(EPOCH_NS) if seconds is None else seconds)

    thread_clock.set(clock)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=clock.disown)
    _StandIn("sleep", clock.sleep)
    for name, offset_ns in _CLOCKS.items():
        _StandIn(name, partial(read_s, offset_ns))
        _StandIn(f"{name}_ns", partial(read_ns, offset_ns))
    if sys.platform != "win32":
        offsets_ns = defaultdict(int, {time.CLOCK_REALTIME: EPOCH_NS})
        _StandIn("clock_gettime", lambda which: read_s(offsets_ns[which]))
        _StandIn("clock_gettime_ns", lambda which: read_ns(offsets_ns[which]))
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

    def reduce(value: datetime.datetime) -> tuple[type[Virtual], tuple[object, ...]]:
        """Pickle finds a class by its name, which is no longer that of the real one."""
        return Virtual, tuple(value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)[1])

    copyreg.pickle(real, reduce)
    Virtual.__name__ = "datetime.datetime"  # for repr
    vars(datetime)["datetime"] = Virtual


def seed_generators() -> None:
    """Also where a program asks for a fresh seed, as `random.seed()` and `default_rng()` do."""
    fresh_bits, seed = random.Random(SEED).getrandbits, random.seed
    seed(SEED)
    vars(random)["seed"] = lambda a=None, version=2: seed(
        fresh_bits(64) if a is None else a, version
    )
    numpy.random.seed(SEED)
    vars(numpy.random.bit_generator)["randbits"] = fresh_bits

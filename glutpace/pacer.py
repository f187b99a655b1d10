"""The limiter alone, on this system's clock."""

from contextvars import ContextVar

from glutpace.system import real_clock
from glutpace.timing.clock import Clock
from glutpace.timing.pacer import ClockPacer

# A capture sets this, in the thread whose time is virtual.
thread_clock: ContextVar[Clock | None] = ContextVar("thread_clock", default=None)


class Pacer(ClockPacer):
    """Paces any loop, in any thread: call `wait()` once a frame, or draw inside `with frame():`."""

    def __init__(self, fps: float = 60) -> None:
        super().__init__(fps, thread_clock.get() or real_clock())

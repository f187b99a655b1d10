"""The limiter alone, on this system's clock."""

from glutpace.system import real_clock
from glutpace.timing.pacer import ClockPacer


class Pacer(ClockPacer):
    """Paces any loop, in any thread: call `wait()` once a frame, or draw inside `with frame():`."""

    def __init__(self, fps: float = 60) -> None:
        super().__init__(fps, real_clock())

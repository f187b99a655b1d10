"""What differs between operating systems, and the C libraries. Importing it loads no OpenGL."""

import sys
import time
from collections.abc import Callable
from typing import Protocol

from glutpace.timing.clock import PreciseClock

if sys.platform == "win32":
    from glutpace.system import win32 as _this_system
elif sys.platform == "darwin":
    from glutpace.system import macos as _this_system
else:
    from glutpace.system import linux as _this_system

sleep_ns = _this_system.sleep_ns


class Desktop(Protocol):
    """The window system. All but `connect` and `wake` need a GLUT window to have been made."""

    def connect(self, display: str | None, fail: Callable[[Exception], None]) -> None:
        """Comes before glutInit, and raises SetupError where that would end the process.

        Errors that come later go to `fail`.
        """

    def attach(self) -> None:
        """A new window is current."""

    def detach(self) -> None:
        """Comes before glutExit, with every window gone."""

    def set_title(self, title: str) -> None:
        """Gives the current window's title the characters that GLUT's cannot have."""

    def wait(self, timeout_ns: int | None) -> None:
        """Returns on input, a signal, `wake` or the timeout, and may return sooner."""

    def wake(self) -> None:
        """Ends the current wait, or the next. Safe from any thread."""

    def refresh_hz(self, x: int = 0, y: int = 0) -> float | None:
        """Of the monitor that shows this point, if known."""

    def swap_interval(self) -> int | None:
        """Of the current window, if known."""

    def set_swap_interval(self, refreshes: int) -> bool:
        """For the current window. Returns whether the driver offers that."""


def desktop(meanwhile: Callable[[], None] = lambda: None) -> Desktop:
    """Windows keeps GLUT from returning while a window is dragged, and calls `meanwhile` then."""
    if sys.platform == "win32":
        return _this_system.Desktop(meanwhile)
    return _this_system.Desktop()


def real_clock() -> PreciseClock:
    return PreciseClock(time.perf_counter_ns, sleep_ns, _this_system.MAX_SPIN_NS)

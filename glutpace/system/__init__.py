"""What differs between operating systems, and the C libraries. Importing it loads no OpenGL."""

import sys
import time
from collections.abc import Callable

from glutpace.timing.clock import PreciseClock

if sys.platform == "win32":
    from glutpace.system import win32 as _this_system
elif sys.platform == "darwin":
    from glutpace.system import macos as _this_system
else:
    from glutpace.system import linux as _this_system

sleep_ns = _this_system.sleep_ns
Desktop = _this_system.Desktop


def desktop(meanwhile: Callable[[], None] = lambda: None) -> Desktop:
    """Windows keeps GLUT from returning while a window is dragged, and calls `meanwhile` then."""
    if sys.platform == "win32":
        return Desktop(meanwhile)
    return Desktop()


def real_clock() -> PreciseClock:
    return PreciseClock(time.perf_counter_ns, sleep_ns, _this_system.MAX_SPIN_NS)

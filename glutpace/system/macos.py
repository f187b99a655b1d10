"""macOS. Only Apple's GLUT can wait for input there, so long waits are in `backend.apple_glut`."""

import ctypes
import threading
import time
from collections.abc import Callable
from functools import cache

from glutpace.errors import SetupError
from glutpace.system.native import Library, ffi, gl_address, symbol_address
from glutpace.timing.units import MS, SECOND, US

MAX_SPIN_NS = 300 * US
MAX_WAIT_NS = 3 * MS  # neither input nor `wake` ends a wait
LAST_SLEEP_NS = 200 * US

CGL_SWAP_INTERVAL = 222


@cache
def _core_graphics() -> ctypes.CDLL:
    return ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")


# On both of Apple's processors, a CGPoint is passed as its two doubles would be.
quartz = Library(
    lambda name: symbol_address(_core_graphics(), name),
    """
    int CGGetOnlineDisplayList(unsigned room, unsigned *displays, unsigned *count)
    int CGGetDisplaysWithPoint(double x, double y, unsigned room, unsigned *displays, unsigned *)
    unsigned CGMainDisplayID(void)
    void * CGDisplayCopyDisplayMode(unsigned display)
    double CGDisplayModeGetRefreshRate(void *mode)
    void CGDisplayModeRelease(void *mode)
    """,
)
cgl = Library(
    gl_address,
    """
    void * CGLGetCurrentContext(void)
    int CGLSetCurrentContext(void *context)
    int CGLChoosePixelFormat(int *attributes, void **format, int *screens)
    void CGLReleasePixelFormat(void *format)
    int CGLCreateContext(void *format, void *shared, void **context)
    int CGLGetParameter(void *context, int name, int *value)
    int CGLSetParameter(void *context, int name, int *value)
    """,
)


def sleep_ns(duration_ns: int) -> None:
    """To save power, macOS lets a sleep run over by up to a quarter. So close in by steps."""
    deadline_ns = time.perf_counter_ns() + duration_ns
    while (left_ns := deadline_ns - time.perf_counter_ns()) > 0:
        time.sleep((left_ns if left_ns < LAST_SLEEP_NS else left_ns * 0.78) / SECOND)


class Desktop:
    def __init__(self) -> None:
        self._spare_context = ffi.NULL

    def connect(self, display: str | None, fail: Callable[[Exception], None]) -> None:
        if threading.current_thread() is not threading.main_thread():
            raise SetupError("on macOS only the main thread can have windows: call GLUT from there")
        count = ffi.new("unsigned *")
        if quartz.CGGetOnlineDisplayList(0, ffi.NULL, count) or not count[0]:
            raise SetupError("there is no display: run this from the Mac's own desktop")

    def attach(self, *_: object) -> None:
        """Apple's GLUT needs no help with a window, nor with its title, which it reads as UTF-8."""

    detach = set_title = hide_current_window = attach

    def make_spare_context_current(self) -> None:
        """A CGL context needs no window."""
        if not self._spare_context:
            pixel_format, context = ffi.new("void **"), ffi.new("void **")
            cgl.CGLChoosePixelFormat([0], pixel_format, ffi.new("int *"))  # any will do
            if not pixel_format[0]:
                return
            cgl.CGLCreateContext(pixel_format[0], ffi.NULL, context)
            cgl.CGLReleasePixelFormat(pixel_format[0])
            self._spare_context = context[0]
        cgl.CGLSetCurrentContext(self._spare_context)

    def is_spare_context_current(self) -> bool:
        return bool(self._spare_context and cgl.CGLGetCurrentContext() == self._spare_context)

    def wait(self, timeout_ns: int | None) -> None:
        sleep_ns(MAX_WAIT_NS if timeout_ns is None else min(timeout_ns, MAX_WAIT_NS))

    def wake(self) -> None:
        """Every wait is about to end anyway."""

    def refresh_hz(self, x: int = 0, y: int = 0) -> float | None:
        display, count = ffi.new("unsigned *"), ffi.new("unsigned *")
        quartz.CGGetDisplaysWithPoint(x, y, 1, display, count)
        mode = quartz.CGDisplayCopyDisplayMode(display[0] if count[0] else quartz.CGMainDisplayID())
        if not mode:
            return None
        hertz: float = quartz.CGDisplayModeGetRefreshRate(mode)
        quartz.CGDisplayModeRelease(mode)
        return hertz or None  # some built-in panels report 0

    def swap_interval(self) -> int | None:
        value = ffi.new("int *")
        failed = cgl.CGLGetParameter(cgl.CGLGetCurrentContext(), CGL_SWAP_INTERVAL, value)
        return None if failed else int(value[0])

    def set_swap_interval(self, refreshes: int) -> bool:
        return not cgl.CGLSetParameter(cgl.CGLGetCurrentContext(), CGL_SWAP_INTERVAL, [refreshes])

"""Linux, through X11. A Wayland desktop runs freeglut through Xwayland, so it is X11 too."""

import ctypes
import os
import signal
import struct
import sys
from collections.abc import Callable
from functools import cache
from time import sleep
from typing import Any

from glutpace.errors import GlutpaceError, SetupError
from glutpace.system.native import Library, ffi, gl_address, symbol_address
from glutpace.timing.units import MS, SECOND, US

MAX_SPIN_NS = 120 * US
MAX_WAIT_NS = 250 * MS  # a signal that another thread receives does not end a wait
TIME_SLICE_NS = 100 * US  # the shortest that Linux grants

EFD_CLOEXEC = 0o2000000
PR_SET_PDEATHSIG = 1
PR_SET_TIMERSLACK = 29
POLLIN = 1
GLX_RGBA_TYPE, GLX_SWAP_INTERVAL_EXT = 0x8014, 0x20F1
GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_PBUFFER_HEIGHT, GLX_PBUFFER_WIDTH = (
    0x8010,
    4,
    0x8040,
    0x8041,
)

# glibc has no function for sched_setattr before 2.41, and its number differs between processors.
SCHED_SETATTR_NUMBERS = {"x86_64": 314, "aarch64": 274} if sys.maxsize > 2**32 else {}
SCHED_ATTR = struct.Struct("IIQi4xQ16x")  # its own size, policy, flags, nice value, time slice

_libc = ctypes.CDLL(None)
_prctl = _libc.prctl
_prctl.argtypes = ctypes.c_int, ctypes.c_ulong


# `select` fails beside over 1,024 open files, and Python's `poll` counts whole milliseconds.
libc = Library(
    lambda name: symbol_address(_libc, name),
    "int ppoll(int *descriptors, unsigned long count, long *timeout, void *signals)",
)


@cache
def _libx11() -> ctypes.CDLL:
    return ctypes.CDLL("libX11.so.6")


x11 = Library(
    lambda name: symbol_address(_libx11(), name),
    """
    void * XOpenDisplay(char *name)
    int XCloseDisplay(void *display)
    int XConnectionNumber(void *display)
    int XDefaultScreen(void *display)
    int XPending(void *display)
    int XUnmapWindow(void *display, size_t window)
    void * XGetImage(void *display, size_t window, int, int, int, int, size_t planes, int format)
    int XDestroyImage(void *image)
    int XFree(void *memory)
    int XSync(void *display, int discard)
    size_t XInternAtom(void *display, char *name, int only_if_exists)
    int XChangeProperty(void *display, size_t window, size_t, size_t, int, int, char *data, int)
    int XGetErrorText(void *display, int code, char *text, int size)
    void * XSetErrorHandler(void *handler)
    void * XSetIOErrorHandler(void *handler)
    void XSetIOErrorExitHandler(void *display, void *handler, void *data)
    """,
)
glx = Library(
    gl_address,
    """
    void * glXGetCurrentContext(void)
    void * glXGetCurrentDisplay(void)
    unsigned long glXGetCurrentDrawable(void)
    int glXMakeCurrent(void *display, unsigned long drawable, void *context)
    void ** glXChooseFBConfig(void *display, int screen, int *attributes, int *count)
    void * glXCreateNewContext(void *display, void *config, int type, void *shared, int is_direct)
    unsigned long glXCreatePbuffer(void *display, void *config, int *attributes)
    char * glXQueryExtensionsString(void *display, int screen)
    void glXQueryDrawable(void *display, unsigned long drawable, int name, unsigned *value)
    void glXSwapIntervalEXT(void *display, unsigned long drawable, int interval)
    int glXSwapIntervalMESA(unsigned interval)
    int glXGetSwapIntervalMESA(void)
    int glXSwapIntervalSGI(int interval)
    """,
)


def sleep_ns(duration_ns: int) -> None:
    _prctl(PR_SET_TIMERSLACK, 1)  # or Linux would let each of this thread's sleeps run 50 µs over
    _shorten_time_slice()
    sleep(duration_ns / SECOND)


def _shorten_time_slice() -> None:
    """A thread that wakes on a busy core may wait milliseconds for its turn.

    Since Linux 6.12, one with a shorter time slice goes first. It gets no more of the core by that.
    """
    if sys.platform == "linux" and os.sched_getscheduler(0) == os.SCHED_OTHER:
        nice = os.getpriority(os.PRIO_PROCESS, 0)
        attributes = SCHED_ATTR.pack(SCHED_ATTR.size, os.SCHED_OTHER, 0, nice, TIME_SLICE_NS)
        if number := SCHED_SETATTR_NUMBERS.get(os.uname().machine):
            _libc.syscall(number, 0, attributes, 0)


def end_with_parent() -> None:
    _prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Desktop:
    """The window system. All but `connect` and `wake` need a GLUT window to have been made."""

    def __init__(self) -> None:
        self._display = self._spare_display = self._spare_context = ffi.NULL
        self._name, self._wakes, self._is_lost = "", -1, False
        self._handlers: tuple[Any, ...] = ()
        self._previous_handlers = [ffi.NULL, ffi.NULL]

    def connect(self, display: str | None, fail: Callable[[Exception], None]) -> None:
        """Comes before glutInit, and raises where that would end the process."""
        name = display or os.environ.get("DISPLAY", "")
        if name != self._name or self._is_lost or not name:
            # It stays open, because an X server restarts whenever its last client leaves.
            if not (spare := name and x11.XOpenDisplay(os.fsencode(name))):
                raise SetupError(
                    (f"cannot open the display {name!r}" if name else "there is no display")
                    + ": run on a desktop (on Wayland, with Xwayland), or use"
                    " `glutpace run --headless`"
                )
            self._spare_display, self._spare_context = spare, ffi.NULL
            self._name, self._is_lost = name, False
            self._survive_loss(spare)
        self._has_glut = True
        self._catch_errors(fail)
        if self._wakes < 0:
            self._wakes = _libc.eventfd(0, EFD_CLOEXEC)

    def attach(self) -> None:
        _prctl(PR_SET_TIMERSLACK, 1)
        self._display = glx.glXGetCurrentDisplay()
        # Each pair is a `struct pollfd`: the descriptor, then two shorts that share an int.
        connection = x11.XConnectionNumber(self._display)
        self._polled = ffi.new("int[]", [connection, 0, self._wakes, 0])
        self._events = ffi.cast("short *", self._polled)
        self._events[2] = self._events[6] = POLLIN
        self._survive_loss(self._display)

    def detach(self) -> None:
        """If X closes first, Mesa keeps the window's memory, and its next connection may fail."""
        if display := glx.glXGetCurrentDisplay():
            glx.glXMakeCurrent(display, 0, ffi.NULL)
            x11.XSync(display, 0)

    def make_spare_context_current(self) -> None:
        """Comes after glutExit."""
        self._display, self._has_glut = ffi.NULL, False
        display, count = self._spare_display, ffi.new("int *")
        if self._is_lost:
            return
        if not self._spare_context:
            wanted = [GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, 0]
            configs = glx.glXChooseFBConfig(display, x11.XDefaultScreen(display), wanted, count)
            if not count[0]:
                return
            size = [GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, 0]
            self._pbuffer = glx.glXCreatePbuffer(display, configs[0], size)
            create = glx.glXCreateNewContext
            self._spare_context = create(display, configs[0], GLX_RGBA_TYPE, ffi.NULL, True)
            x11.XFree(configs)
        glx.glXMakeCurrent(display, self._pbuffer, self._spare_context)

    def is_spare_context_current(self) -> bool:
        return bool(self._spare_context and glx.glXGetCurrentContext() == self._spare_context)

    def hide_current_window(self) -> None:
        x11.XUnmapWindow(self._display, glx.glXGetCurrentDrawable())
        x11.XSync(self._display, 0)

    def set_title(self, title: str) -> None:
        name, kind = (
            x11.XInternAtom(self._display, a, 0) for a in (b"_NET_WM_NAME", b"UTF8_STRING")
        )
        window, text = glx.glXGetCurrentDrawable(), title.encode(errors="replace")
        x11.XChangeProperty(self._display, window, name, kind, 8, 0, text, len(text))

    def wait(self, timeout_ns: int | None) -> None:
        if x11.XPending(self._display):  # Xlib may hold events that the socket no longer shows
            return
        if timeout_ns is None or timeout_ns > MAX_WAIT_NS:
            timeout_ns = MAX_WAIT_NS
        if (
            libc.ppoll(self._polled, 2, divmod(timeout_ns, SECOND), ffi.NULL) > 0
            and self._events[7]
        ):
            os.read(self._wakes, 8)

    def wake(self) -> None:
        os.write(self._wakes, bytes(ctypes.c_uint64(1)))

    def refresh_hz(self, x: int = 0, y: int = 0) -> float | None:
        from glutpace.system.xrandr import refresh_hz

        return refresh_hz(int(ffi.cast("uintptr_t", self._display)), x, y)

    def swap_interval(self) -> int | None:
        if self._offers(b"GLX_EXT_swap_control"):
            value, drawable = ffi.new("unsigned *"), glx.glXGetCurrentDrawable()
            glx.glXQueryDrawable(self._display, drawable, GLX_SWAP_INTERVAL_EXT, value)
            return int(value[0])
        return glx.glXGetSwapIntervalMESA() if self._offers(b"GLX_MESA_swap_control") else None

    def set_swap_interval(self, refreshes: int) -> bool:
        if self._offers(b"GLX_EXT_swap_control"):
            glx.glXSwapIntervalEXT(self._display, glx.glXGetCurrentDrawable(), refreshes)
            return True
        if self._offers(b"GLX_MESA_swap_control"):
            return not glx.glXSwapIntervalMESA(refreshes)
        if refreshes and self._offers(b"GLX_SGI_swap_control"):
            return not glx.glXSwapIntervalSGI(refreshes)
        return False

    def _offers(self, extension: bytes) -> bool:
        """GLX gives an address for any name at all, so only its list of extensions tells."""
        names = glx.glXQueryExtensionsString(self._display, x11.XDefaultScreen(self._display))
        return extension in ffi.string(names).split()

    def _catch_errors(self, fail: Callable[[Exception], None]) -> None:
        """Xlib's own handlers end the process. Errors of other toolkits go to the ones before."""

        def pass_on(index: int, *arguments: object) -> int:
            handler = ffi.cast(ffi.typeof(self._handlers[index]), self._previous_handlers[index])
            return int(handler(*arguments))

        def refused(display: object, event: object) -> int:
            if not self._owns(display):
                return pass_on(0, display, event)
            code = ffi.cast("unsigned char *", event)[4 * ffi.sizeof("long")]  # error_code
            text = ffi.new("char[]", 200)
            x11.XGetErrorText(display, code, text, len(text))
            cause = ffi.string(text).decode(errors="replace")
            fail(GlutpaceError(f"the X server refused a request: {cause}"))
            return 0

        def lost(display: object) -> int:
            if not self._owns(display):
                return pass_on(1, display)
            self._is_lost = True
            fail(SetupError("the X server has gone away; start the program again once it is back"))
            return 0

        if not self._handlers:  # a toolkit that came later passes our errors on to these in turn
            self._handlers = (
                ffi.callback("int(void *, void *)", refused),
                ffi.callback("int(void *)", lost),
            )
            setters = x11.XSetErrorHandler, x11.XSetIOErrorHandler
            self._previous_handlers = [s(h) for s, h in zip(setters, self._handlers, strict=True)]

    def _owns(self, display: object) -> bool:
        """GLUT's connection is known only once it has a window."""
        is_unknown = self._has_glut and not self._display
        return is_unknown or display in (self._display, self._spare_display)

    def _survive_loss(self, display: object) -> None:
        if x11.has("XSetIOErrorExitHandler"):  # since libX11 1.7
            x11.XSetIOErrorExitHandler(display, _carry_on, ffi.NULL)


_carry_on = ffi.callback("void(void *, void *)", lambda display, data: None)

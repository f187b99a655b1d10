"""Linux, through X11. A Wayland desktop runs freeglut through Xwayland, so it is X11 too."""

import ctypes
import os
import select
import signal
from collections.abc import Callable
from functools import cache
from time import sleep

from glutpace.errors import GlutpaceError, SetupError
from glutpace.system.native import Library, ffi, gl_address, pyopengl_platform, symbol_address
from glutpace.timing.units import MS, SECOND, US

MAX_SPIN_NS = 120 * US
MAX_WAIT_NS = 250 * MS  # a signal that another thread receives does not end a wait

EFD_CLOEXEC = 0o2000000
PR_SET_PDEATHSIG = 1
PR_SET_TIMERSLACK = 29
GLX_SWAP_INTERVAL_EXT = 0x20F1

_libc = ctypes.CDLL(None)
_prctl = _libc.prctl
_prctl.argtypes = ctypes.c_int, ctypes.c_ulong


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
    sleep(duration_ns / SECOND)


def end_with_parent() -> None:
    _prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Desktop:
    """The window system. All but `connect` and `wake` need a GLUT window to have been made."""

    def __init__(self) -> None:
        self._display = self._spare_display = ffi.NULL
        self._wakes = -1
        self._descriptors: list[int] = []

    def connect(self, display: str | None, fail: Callable[[Exception], None]) -> None:
        """Comes before glutInit, and raises where that would end the process."""
        name = display or os.environ.get("DISPLAY", "")
        spare = x11.XOpenDisplay(os.fsencode(name)) if name else None
        if not spare:
            raise SetupError(
                (f"cannot open the display {name!r}" if name else "there is no display")
                + ": run on a desktop (on Wayland, with Xwayland), or use `glutpace run --headless`"
            )
        # It stays open, because an X server restarts whenever its last client leaves.
        if self._spare_display:
            x11.XCloseDisplay(self._spare_display)
        self._spare_display = spare
        self._catch_errors(fail)
        self._survive_loss(spare)
        if self._wakes < 0:
            self._wakes = _libc.eventfd(0, EFD_CLOEXEC)

    def attach(self) -> None:
        _prctl(PR_SET_TIMERSLACK, 1)
        self._display = glx.glXGetCurrentDisplay()
        self._descriptors = [x11.XConnectionNumber(self._display), self._wakes]
        self._survive_loss(self._display)
        if not pyopengl_platform().GetCurrentContext():
            # PyOpenGL was imported before glutpace on a Wayland desktop, and looks only to EGL.
            from OpenGL import platform

            platform.GetCurrentContext = platform.PLATFORM.GetCurrentContext = lambda: int(
                ffi.cast("uintptr_t", glx.glXGetCurrentContext())
            )

    def detach(self) -> None:
        """If X closes first, Mesa keeps the window's memory, and its next connection may fail."""
        if display := glx.glXGetCurrentDisplay():
            glx.glXMakeCurrent(display, 0, ffi.NULL)
            x11.XSync(display, 0)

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
        if self._wakes in select.select(self._descriptors, (), (), timeout_ns / SECOND)[0]:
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
        """Xlib's own handlers end the process."""

        def refused(display: object, event: object) -> int:
            code = ffi.cast("unsigned char *", event)[4 * ffi.sizeof("long")]  # error_code
            text = ffi.new("char[]", 200)
            x11.XGetErrorText(display, code, text, len(text))
            cause = ffi.string(text).decode(errors="replace")
            fail(GlutpaceError(f"the X server refused a request: {cause}"))
            return 0

        def lost(_display: object) -> int:
            fail(SetupError("the X server has gone away; start the program again once it is back"))
            return 0

        self._handlers = (
            ffi.callback("int(void *, void *)", refused),
            ffi.callback("int(void *)", lost),
        )
        x11.XSetErrorHandler(self._handlers[0])
        x11.XSetIOErrorHandler(self._handlers[1])

    def _survive_loss(self, display: object) -> None:
        if x11.has("XSetIOErrorExitHandler"):  # since libX11 1.7
            x11.XSetIOErrorExitHandler(display, _carry_on, ffi.NULL)


_carry_on = ffi.callback("void(void *, void *)", lambda display, data: None)

"""Windows. `long` has 32 bits here even in a 64-bit process, so no prototype uses it."""

import ctypes
import struct
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from glutpace.errors import SetupError
from glutpace.system.native import Library, callback, ffi, gl_address, symbol_address
from glutpace.timing.units import MS, SECOND

MAX_SPIN_NS = 1 * MS
MAX_WAIT_NS = 100 * MS  # Ctrl-C does not end a wait

HIGH_RESOLUTION, TIMER_ALL_ACCESS = 0x2, 0x1F0003
INFINITE = WAIT_FAILED = 0xFFFFFFFF
QS_ALLINPUT, QS_TIMER, MWMO_INPUTAVAILABLE = 0x1CFF, 0x10, 0x4
GUI_INMOVESIZE, GUI_INMENUMODE = 0x2, 0x4
WM_SIZE, WM_SETTEXT, WM_SHOWWINDOW = 0x5, 0xC, 0x18
SIZE_MAXIMIZED, USER_TIMER_MINIMUM_MS = 2, 10
MONITOR_DEFAULTTONEAREST, QDC_ONLY_ACTIVE_PATHS, GET_SOURCE_NAME = 2, 2, 1
WS_POPUP, PFD_DRAW_TO_WINDOW, PFD_SUPPORT_OPENGL = 0x80000000, 0x4, 0x20
SWP_NOSIZE, SWP_NOMOVE, SWP_NOZORDER, SWP_NOACTIVATE, SWP_HIDEWINDOW = 0x1, 0x2, 0x4, 0x10, 0x80
SRCCOPY, DIB_RGB_COLORS = 0xCC0020, 0

# Windows' structures, with the fields that matter here.
GUI_THREAD_INFO = struct.Struct("II6P16x")  # size, flags, windows
MONITOR_INFO = struct.Struct("I36x64s")  # size, device name
SOURCE_NAME = struct.Struct("II12s64s")  # request, size, source, device name
PATH_INFO = struct.Struct("12s36xII16x")  # source, refresh rate as a fraction
PIXEL_FORMAT = struct.Struct("HHIxB30x")  # size, version, flags, colour bits
BITMAP_INFO = struct.Struct("IiiHH28x")  # header size, width, height, planes, bits a pixel
MODE_INFO_BYTES, BITMAP_HEADER_BYTES = 64, 40

_load = cache(ctypes.CDLL)


def _dll(name: str, prototypes: str) -> Library:
    return Library(lambda function: symbol_address(_load(name), function), prototypes)


kernel = _dll(
    "kernel32",
    """
    void * CreateWaitableTimerExW(void *security, void *name, unsigned flags, unsigned access)
    int SetWaitableTimer(void *timer, int64_t *due, int period_ms, void *, void *, int resume)
    void * CreateEventW(void *security, int manual_reset, int is_set, void *name)
    int SetEvent(void *event)
    unsigned WaitForSingleObject(void *handle, unsigned timeout_ms)
    int CloseHandle(void *handle)
    unsigned GetCurrentThreadId(void)
    """,
)
user = _dll(
    "user32",
    """
    unsigned MsgWaitForMultipleObjectsEx(unsigned count, void **, unsigned ms, unsigned, unsigned)
    void * WindowFromDC(void *device)
    void * GetDC(void *window)
    void * CreateWindowExA(int,char *,char *,unsigned,int,int,int,int,void *,void *,void *,void *)
    int SetWindowPos(void *window, void *above, int x, int y, int width, int height, unsigned flags)
    intptr_t DefWindowProcW(void *window, unsigned message, uintptr_t, char *data)
    int PostMessageW(void *window, unsigned message, uintptr_t, intptr_t)
    int IsZoomed(void *window)
    int IsWindowVisible(void *window)
    int GetClientRect(void *window, int *rect)
    uintptr_t SetTimer(void *window, uintptr_t name, unsigned period_ms, void *callback)
    int GetGUIThreadInfo(unsigned thread, char *info)
    void * MonitorFromRect(int *rect, unsigned flags)
    int GetMonitorInfoW(void *monitor, char *info)
    int GetDisplayConfigBufferSizes(unsigned flags, unsigned *paths, unsigned *modes)
    int QueryDisplayConfig(unsigned flags, unsigned *, char *paths, unsigned *, char *modes, void *)
    int DisplayConfigGetDeviceInfo(char *request)
    """,
)
gdi = _dll(
    "gdi32",
    """
    int ChoosePixelFormat(void *device, char *wanted)
    int SetPixelFormat(void *device, int number, char *wanted)
    void * CreateCompatibleDC(void *device)
    void * CreateCompatibleBitmap(void *device, int width, int height)
    void * SelectObject(void *device, void *object)
    int BitBlt(void *to, int, int, int width, int height, void *source, int, int, unsigned how)
    int GetDIBits(void *device, void *bitmap, unsigned, unsigned rows, void *, char *info, unsigned)
    int DeleteDC(void *device)
    int DeleteObject(void *object)
    """,
)
multimedia = _dll("winmm", "unsigned timeBeginPeriod(unsigned period_ms)")
wgl = Library(
    gl_address,
    """
    void * wglGetCurrentDC(void)
    void * wglGetCurrentContext(void)
    void * wglCreateContext(void *device)
    int wglMakeCurrent(void *device, void *context)
    int wglSwapIntervalEXT(int interval)
    int wglGetSwapIntervalEXT(void)
    """,
)


def _owned(handle: Any) -> Any:
    if not handle:
        raise SetupError("Windows has no handle left for a timer: close some programs")
    return ffi.gc(handle, kernel.CloseHandle)


class _Timer(threading.local):
    """One a thread, because setting a timer cancels its earlier setting."""

    handle: Any = None

    def set(self, delay_ns: int) -> Any:
        if not self.handle:
            create = partial(kernel.CreateWaitableTimerExW, ffi.NULL, ffi.NULL)
            if not (handle := create(HIGH_RESOLUTION, TIMER_ALL_ACCESS)):  # before version 1803
                multimedia.timeBeginPeriod(1)
                handle = create(0, TIMER_ALL_ACCESS)
            self.handle = _owned(handle)
        due = [min(-1, -delay_ns // 100)]  # in 100 ns; a negative time counts from now
        kernel.SetWaitableTimer(self.handle, due, 0, ffi.NULL, ffi.NULL, False)
        return self.handle


_timer = _Timer()


def sleep_ns(duration_ns: int) -> None:
    if duration_ns > MAX_WAIT_NS:
        deadline_ns = time.perf_counter_ns() + duration_ns
        time.sleep((duration_ns - MAX_WAIT_NS) / SECOND)  # rough, but Ctrl-C ends it
        duration_ns = deadline_ns - time.perf_counter_ns()
    kernel.WaitForSingleObject(_timer.set(duration_ns), INFINITE)


def shown_pixels(width: int, height: int) -> bytearray:
    """Of the current window according to GDI, as BGRA, bottom row first. Black if it cannot say."""
    device, pixels = wgl.wglGetCurrentDC(), bytearray(4 * width * height)
    copy, bitmap = gdi.CreateCompatibleDC(device), gdi.CreateCompatibleBitmap(device, width, height)
    gdi.SelectObject(copy, bitmap)
    gdi.BitBlt(copy, 0, 0, width, height, device, 0, 0, SRCCOPY)
    gdi.DeleteDC(copy)  # a bitmap cannot be read while a device holds it
    info = ffi.new("char[]", BITMAP_INFO.pack(BITMAP_HEADER_BYTES, width, height, 1, 32))
    gdi.GetDIBits(device, bitmap, 0, height, ffi.from_buffer(pixels), info, DIB_RGB_COLORS)
    gdi.DeleteObject(bitmap)
    return pixels


def _ask(function: Callable[[Any], object], layout: struct.Struct, *fields: object) -> Any:
    """Has Windows fill in a structure. If it fails, the fields come back as they were given."""
    function(record := ffi.new("char[]", layout.pack(*fields)))
    return layout.unpack_from(ffi.buffer(record))


def _text(wide: bytes) -> str:
    return wide.decode("utf-16-le", "replace").partition("\0")[0]


def _current_window() -> Any:
    return user.WindowFromDC(wgl.wglGetCurrentDC())


def _hidden_context() -> tuple[Any, Any]:
    """A device and a GL context for it. Windows gives a context only to a window."""
    window = user.CreateWindowExA(0, b"STATIC", b"", WS_POPUP, 0, 0, 1, 1, *[ffi.NULL] * 4)
    device = user.GetDC(window)
    wanted = PIXEL_FORMAT.pack(PIXEL_FORMAT.size, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, 24)
    gdi.SetPixelFormat(device, gdi.ChoosePixelFormat(device, wanted), wanted)
    return device, wgl.wglCreateContext(device)


def _active_paths() -> list[tuple[bytes, int, int]]:
    counts = ffi.new("unsigned[2]")
    user.GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, counts, counts + 1)
    paths = ffi.new("char[]", counts[0] * PATH_INFO.size)
    modes = ffi.new("char[]", counts[1] * MODE_INFO_BYTES)
    if user.QueryDisplayConfig(QDC_ONLY_ACTIVE_PATHS, counts, paths, counts + 1, modes, ffi.NULL):
        return []
    return list(PATH_INFO.iter_unpack(ffi.buffer(paths, counts[0] * PATH_INFO.size)))


class Desktop:
    def __init__(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        self._meanwhile = meanwhile
        self._waker: Any = None
        self._maximised: set[Any] = set()
        self._spare_device = self._spare_context = ffi.NULL

    def connect(self, display: str | None, fail: Callable[[Exception], None]) -> None:
        if not self._waker:
            self._waker = _owned(kernel.CreateEventW(ffi.NULL, False, False, ffi.NULL))
            signature = "void(__stdcall *)(void *, unsigned, uintptr_t, unsigned)"
            self._on_timer = callback(signature, self._tick, fail)

    def attach(self) -> None:
        # While a window is dragged, Windows runs a loop of its own, which does serve timers.
        user.SetTimer(_current_window(), 1, USER_TIMER_MINIMUM_MS, self._on_timer)

    def detach(self) -> None:
        pass

    def make_spare_context_current(self) -> None:
        # A window ends with its thread, so the one that an earlier loop made may be gone.
        if not (self._spare_context and self._use_spare_context()):
            self._spare_device, self._spare_context = _hidden_context()
            self._use_spare_context()

    def is_spare_context_current(self) -> bool:
        return bool(self._spare_context and wgl.wglGetCurrentContext() == self._spare_context)

    def hide_current_window(self) -> None:
        # ShowWindow would have freeglut call the program's visibility callback at once.
        only_hide = SWP_HIDEWINDOW | SWP_NOSIZE | SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE
        user.SetWindowPos(_current_window(), ffi.NULL, 0, 0, 0, 0, only_hide)

    def set_title(self, title: str) -> None:
        """Corrects freeglut, which has read the title's bytes in the system's code page."""
        if title.isascii() or "\N{REPLACEMENT CHARACTER}" in title:
            return  # that was right for ASCII, and for bytes that were not UTF-8
        # SetWindowTextW would pass through freeglut's window procedure, which is not Unicode.
        text = f"{title}\0".encode("utf-16-le", "replace")
        user.DefWindowProcW(_current_window(), WM_SETTEXT, 0, text)

    def wait(self, timeout_ns: int | None) -> None:
        timer = _timer.set(MAX_WAIT_NS if timeout_ns is None else min(timeout_ns, MAX_WAIT_NS))
        # Without the flag, a message that has been peeked at but not taken would not end the wait.
        outcome = user.MsgWaitForMultipleObjectsEx(
            2, [self._waker, timer], INFINITE, QS_ALLINPUT & ~QS_TIMER, MWMO_INPUTAVAILABLE
        )
        if outcome == WAIT_FAILED:
            raise SetupError("Windows will not wait for this program's input: start it again")

    def wake(self) -> None:
        kernel.SetEvent(self._waker)

    def refresh_hz(self, x: int = 0, y: int = 0) -> float | None:
        """EnumDisplaySettings is simpler, but would say 59 or 60 for 59.94."""
        monitor = user.MonitorFromRect([x, y, x + 1, y + 1], MONITOR_DEFAULTTONEAREST)
        _, name = _ask(partial(user.GetMonitorInfoW, monitor), MONITOR_INFO, MONITOR_INFO.size, b"")
        for source, refreshes, seconds in _active_paths():
            request = GET_SOURCE_NAME, SOURCE_NAME.size, source, b""
            *_, device = _ask(user.DisplayConfigGetDeviceInfo, SOURCE_NAME, *request)
            # A virtual display reports 0 or 1 for "the default".
            if _text(device) == _text(name) and 0 < seconds < refreshes:
                return refreshes / seconds
        return None

    def swap_interval(self) -> int | None:
        return wgl.wglGetSwapIntervalEXT() if wgl.has("wglGetSwapIntervalEXT") else None

    def set_swap_interval(self, refreshes: int) -> bool:
        return wgl.has("wglSwapIntervalEXT") and bool(wgl.wglSwapIntervalEXT(refreshes))

    def _use_spare_context(self) -> bool:
        return bool(wgl.wglMakeCurrent(self._spare_device, self._spare_context))

    def _tick(self, window: Any, *_: object) -> None:
        self._announce_if_maximised(window)
        self._step_if_held()

    def _announce_if_maximised(self, window: Any) -> None:
        """freeglut 3.0 takes a window that comes back maximised from the task bar for hidden."""
        if not (user.IsZoomed(window) and user.IsWindowVisible(window)):
            self._maximised.discard(window)
        elif window not in self._maximised:
            self._maximised.add(window)
            user.GetClientRect(window, rect := ffi.new("int[4]"))
            user.PostMessageW(window, WM_SHOWWINDOW, True, 0)
            user.PostMessageW(window, WM_SIZE, SIZE_MAXIMIZED, rect[3] << 16 | rect[2])

    def _step_if_held(self) -> None:
        about_us = partial(user.GetGUIThreadInfo, kernel.GetCurrentThreadId())
        flags = _ask(about_us, GUI_THREAD_INFO, GUI_THREAD_INFO.size, 0, *[0] * 6)[1]
        if flags & (GUI_INMOVESIZE | GUI_INMENUMODE):
            self._meanwhile()

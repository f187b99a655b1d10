"""One contract for every system module: for real on this system, and on fakes of the others.

The fakes are C functions with the vendors' signatures, so a wrong prototype shows here too.
"""

import ctypes
import importlib.util
import itertools
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, c_double, c_int, c_int64, c_size_t, c_uint, c_uint16, c_void_p
from types import SimpleNamespace

import pytest
from harness import PATIENCE_S, TESTS, eventually
from system_contract import CONTRACT

from glutpace.errors import SetupError
from glutpace.system import native
from glutpace.timing.units import MS, SECOND

# The contract


def test_this_system_keeps_the_contract(request):
    if sys.platform == "linux":
        request.getfixturevalue("screen")
    command = [sys.executable, TESTS / "system_contract.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE_S)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == [clause.__name__ for clause in CONTRACT]


@pytest.mark.parametrize("clause", CONTRACT)
@pytest.mark.parametrize("name", ["windows", "macos"])
def test_a_faked_system_keeps_the_contract(name, clause, request):
    fake = request.getfixturevalue(name)
    clause(fake.module, fake.desktop)


# Fakes


def exported(result, *parameters):
    def mark(method):
        method.c_type = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(result, *parameters)
        return method

    return mark


def structure(**fields):
    return type("Structure", (ctypes.Structure,), {"_fields_": list(fields.items())})


class Fake:
    """Loads a fresh copy of a system module, whose libraries are this object's methods."""

    def load(self, name, loader, monkeypatch, *arguments):
        methods = {name: getattr(self, name) for name in vars(type(self))}
        self.library = library = SimpleNamespace(
            **{name: m.c_type(m) for name, m in methods.items() if hasattr(m, "c_type")}
        )
        monkeypatch.setattr(native, "gl_address", lambda name: native.symbol_address(library, name))
        spec = importlib.util.find_spec(f"glutpace.system.{name}")
        self.module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.module)
        setattr(self.module, loader, lambda *_: library)
        self.failures = []
        self.desktop = self.module.Desktop(*arguments)
        self.desktop.connect(None, self.failures.append)
        self.desktop.attach()
        return self


Rect = structure(left=c_int, top=c_int, right=c_int, bottom=c_int)
Luid = structure(low=c_uint, high=c_int)
DeviceName = c_uint16 * 32
MonitorInfo = structure(size=c_uint, whole=Rect, work=Rect, flags=c_uint, device=DeviceName)
ThreadInfo = structure(size=c_uint, flags=c_uint, windows=c_void_p * 6, caret=Rect)
SourceName = structure(type=c_uint, size=c_uint, adapter=Luid, id=c_uint, device=DeviceName)
PathSource = structure(adapter=Luid, id=c_uint, mode=c_uint, status=c_uint)
PathTarget = structure(
    adapter=Luid,
    id=c_uint,
    mode=c_uint,
    technology=c_uint,
    rotation=c_uint,
    scaling=c_uint,
    refresh=c_uint * 2,
    scanlines=c_uint,
    available=c_int,
    status=c_uint,
)
DisplayPath = structure(source=PathSource, target=PathTarget, flags=c_uint)
PixelFormat = structure(
    size=c_uint16, version=c_uint16, flags=c_uint, bits=ctypes.c_ubyte * 20, masks=c_uint * 3
)
UINTS = POINTER(c_uint)


def device_name(number):
    return DeviceName(*map(ord, f"\\\\.\\DISPLAY{number}"))


class Win32(Fake):
    DEVICE, WINDOW = 0x1100, 0x2200
    QS_KEY, QS_TIMER = 0x1, 0x10

    def __init__(self):
        self.has_high_resolution, self.period_ms = True, None
        self._handles = itertools.count(4, 4)
        self.signalled_at = {}  # by handle
        self.timers, self.closed = [], []
        self.queue = 0  # the kinds of message in it, all of which have been peeked at
        self.woken_by = None
        self.gui_flags = self.interval = 0
        self.rates = [(60_000, 1001), (144, 1)]  # of two monitors, side by side
        self.meanwhile = lambda: None
        self.context, self.hidden = None, []
        self.is_maximised, self.posted = False, []
        self.formats = {}  # of the windows that were made, by handle, which is their device's too

    def _new_handle(self):
        self.signalled_at[handle := next(self._handles)] = float("inf")
        return handle

    def _wait(self, handles, has_input=lambda: False):
        while True:
            for index, handle in enumerate(handles):
                if self.signalled_at[handle] <= time.perf_counter():
                    self.signalled_at[handle] = float("inf")  # each resets itself
                    self.woken_by = "timer" if handle in self.timers else "event"
                    return index
            if has_input():
                self.woken_by = "input"
                return len(handles)
            time.sleep(0.0005)

    @exported(c_void_p, c_void_p, c_void_p, c_uint, c_uint)
    def CreateWaitableTimerExW(self, security, name, flags, access):
        if flags & 2 and not self.has_high_resolution:
            return None
        assert not flags & 1 and access & 0x100002 == 0x100002  # SYNCHRONIZE, TIMER_MODIFY_STATE
        self.timer_flags = flags
        self.timers.append(handle := self._new_handle())
        return handle

    @exported(c_int, c_void_p, POINTER(c_int64), c_int, c_void_p, c_void_p, c_int)
    def SetWaitableTimer(self, timer, due, period_ms, routine, argument, resume):
        # A positive time is a date, counted from 1601.
        self.signalled_at[timer] = time.perf_counter() - due[0] / 1e7 if due[0] < 0 else 0
        return True

    @exported(c_void_p, c_void_p, c_int, c_int, c_void_p)
    def CreateEventW(self, security, manual_reset, is_set, name):
        assert not manual_reset and not is_set
        return self._new_handle()

    @exported(c_int, c_void_p)
    def SetEvent(self, event):
        self.signalled_at[event] = 0
        return True

    @exported(c_int, c_void_p)
    def CloseHandle(self, handle):
        self.closed.append(handle)
        return True

    @exported(c_uint, c_void_p, c_uint)
    def WaitForSingleObject(self, handle, timeout_ms):
        return self._wait([handle])

    @exported(c_uint, c_uint, POINTER(c_void_p), c_uint, c_uint, c_uint)
    def MsgWaitForMultipleObjectsEx(self, count, handles, timeout_ms, mask, flags):
        return self._wait(handles[:count], lambda: flags == 4 and self.queue & mask)

    @exported(c_uint, c_uint)
    def timeBeginPeriod(self, period_ms):
        self.period_ms = period_ms
        return 0

    @exported(c_void_p)
    def wglGetCurrentDC(self):
        return self.DEVICE

    @exported(c_void_p, c_void_p)
    def WindowFromDC(self, device):
        return self.WINDOW if device == self.DEVICE else None

    @exported(c_void_p, c_uint, *[ctypes.c_char_p] * 2, c_uint, *[c_int] * 4, *[c_void_p] * 4)
    def CreateWindowExA(self, extended_style, kind, title, style, *place_and_owners):
        assert kind == b"STATIC" and not style & 0x10000000  # WS_VISIBLE
        self.formats[window := next(self._handles)] = None
        return window

    @exported(c_void_p, c_void_p)
    def GetDC(self, window):
        return window

    @exported(c_int, c_void_p, POINTER(PixelFormat))
    def ChoosePixelFormat(self, device, wanted):
        asked = wanted[0]
        assert (asked.size, asked.version, asked.flags) == (ctypes.sizeof(PixelFormat), 1, 0x24)
        return 7

    @exported(c_int, c_void_p, c_int, POINTER(PixelFormat))
    def SetPixelFormat(self, device, number, wanted):
        self.formats[device] = number
        return True

    @exported(c_void_p, c_void_p)
    def wglCreateContext(self, device):
        return next(self._handles) if self.formats.get(device) == 7 else None

    @exported(c_int, c_void_p, c_void_p)
    def wglMakeCurrent(self, device, context):
        self.context = context if device in self.formats else None
        return device in self.formats

    @exported(c_void_p)
    def wglGetCurrentContext(self):
        return self.context

    @exported(c_int, c_void_p, c_void_p, *[c_int] * 4, c_uint)
    def SetWindowPos(self, window, above, x, y, width, height, flags):
        self.hidden += [window] * (flags & 0x83 == 0x83)  # and neither moved nor resized
        return True

    @exported(c_size_t, c_void_p, c_uint, c_size_t, POINTER(c_uint16))
    def DefWindowProcW(self, window, message, _, text):
        assert (window, message) == (self.WINDOW, 0xC)
        length = next(index for index in range(1000) if not text[index])
        self.title = ctypes.string_at(text, 2 * length).decode("utf-16-le")
        return True

    @exported(c_int, c_void_p)
    def IsZoomed(self, window):
        return self.is_maximised

    @exported(c_int, c_void_p)
    def IsWindowVisible(self, window):
        return window not in self.hidden

    @exported(c_int, c_void_p, POINTER(Rect))
    def GetClientRect(self, window, rect):
        rect[0] = Rect(0, 0, 0x780, 0x420)
        return True

    @exported(c_int, c_void_p, c_uint, c_size_t, ctypes.c_ssize_t)
    def PostMessageW(self, window, *message):
        self.posted += [message] * (window == self.WINDOW)
        return True

    @exported(c_size_t, c_void_p, c_size_t, c_uint, c_void_p)
    def SetTimer(self, window, name, period_ms, procedure):
        kind = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)
        function = kind(None, c_void_p, c_uint, c_size_t, c_uint)(procedure)
        self.dispatch_timer = lambda: function(window, 0x113, name, 0)
        return name

    @exported(c_uint)
    def GetCurrentThreadId(self):
        return 77

    @exported(c_int, c_uint, POINTER(ThreadInfo))
    def GetGUIThreadInfo(self, thread, info):
        assert (thread, info[0].size) == (77, ctypes.sizeof(ThreadInfo))
        info[0].flags = self.gui_flags
        return True

    @exported(c_void_p, POINTER(Rect), c_uint)
    def MonitorFromRect(self, rect, flags):
        return 1 + (rect[0].left >= 1920) if flags == 2 else None

    @exported(c_int, c_void_p, POINTER(MonitorInfo))
    def GetMonitorInfoW(self, monitor, info):
        assert info[0].size == ctypes.sizeof(MonitorInfo)
        info[0].device = device_name(monitor)
        return True

    @exported(c_int, c_uint, UINTS, UINTS)
    def GetDisplayConfigBufferSizes(self, flags, paths, modes):
        paths[0], modes[0] = len(self.rates) + 1, 2 * len(self.rates)  # it may ask for too much
        return 0

    @exported(c_int, c_uint, UINTS, POINTER(DisplayPath), UINTS, c_void_p, c_void_p)
    def QueryDisplayConfig(self, flags, count, paths, mode_count, modes, topology):
        if not self.rates:
            return 5  # ERROR_ACCESS_DENIED, as in a remote session
        count[0] = len(self.rates)
        for index, rate in enumerate(self.rates):
            paths[index].source = PathSource(Luid(9, 8), index)
            paths[index].target.refresh[:] = rate
        return 0

    @exported(c_int, POINTER(SourceName))
    def DisplayConfigGetDeviceInfo(self, request):
        asked = request[0]
        assert (asked.type, asked.size, asked.adapter.high) == (1, ctypes.sizeof(SourceName), 8)
        asked.device = device_name(asked.id + 1)
        return 0

    @exported(c_int, c_int)
    def wglSwapIntervalEXT(self, interval):
        self.interval = interval
        return True

    @exported(c_int)
    def wglGetSwapIntervalEXT(self):
        return self.interval


class Quartz(Fake):
    CONTEXT = 0x3300

    def __init__(self):
        self.rates = {1: 59.94, 2: 0.0}  # by display, side by side
        self.modes_held = self.formats_held = self.contexts_made = self.interval = 0
        self.context, self.has_renderer = self.CONTEXT, True

    @exported(c_int, c_uint, UINTS, UINTS)
    def CGGetOnlineDisplayList(self, room, displays, count):
        count[0] = room if displays else len(self.rates)
        return 0

    @exported(c_int, c_double, c_double, c_uint, UINTS, UINTS)
    def CGGetDisplaysWithPoint(self, x, y, room, displays, count):
        count[0] = 0 <= x < 2 * 1920 and 0 <= y < 1080
        if count[0]:
            displays[0] = 1 + (x >= 1920)
        return 0

    @exported(c_uint)
    def CGMainDisplayID(self):
        return 1

    @exported(c_void_p, c_uint)
    def CGDisplayCopyDisplayMode(self, display):
        self.modes_held += display in self.rates
        return display if display in self.rates else None

    @exported(c_double, c_void_p)
    def CGDisplayModeGetRefreshRate(self, mode):
        return self.rates[mode]

    @exported(None, c_void_p)
    def CGDisplayModeRelease(self, mode):
        self.modes_held -= 1

    @exported(c_void_p)
    def CGLGetCurrentContext(self):
        return self.context

    @exported(c_int, c_void_p)
    def CGLSetCurrentContext(self, context):
        self.context = context
        return 0

    @exported(c_int, POINTER(c_int), POINTER(c_void_p), POINTER(c_int))
    def CGLChoosePixelFormat(self, attributes, pixel_format, screens):
        """With no match, it gives no format and no error either."""
        self.formats_held += self.has_renderer
        pixel_format[0], screens[0] = (0x4400, 1) if self.has_renderer else (None, 0)
        return 0

    @exported(None, c_void_p)
    def CGLReleasePixelFormat(self, pixel_format):
        self.formats_held -= 1

    @exported(c_int, c_void_p, c_void_p, POINTER(c_void_p))
    def CGLCreateContext(self, pixel_format, shared, context):
        assert (pixel_format, shared, self.formats_held) == (0x4400, None, 1)
        self.contexts_made += 1
        context[0] = self.CONTEXT + self.contexts_made
        return 0

    @exported(c_int, c_void_p, c_int, POINTER(c_int))
    def CGLSetParameter(self, context, name, value):
        assert (context, name) == (self.CONTEXT, 222)
        self.interval = value[0]
        return 0

    @exported(c_int, c_void_p, c_int, POINTER(c_int))
    def CGLGetParameter(self, context, name, value):
        assert (context, name) == (self.CONTEXT, 222)
        value[0] = self.interval
        return 0


@pytest.fixture
def windows(monkeypatch):
    fake = Win32()
    yield fake.load("win32", "_load", monkeypatch, lambda: fake.meanwhile())
    fake.module._timer = fake.desktop._waker = None  # closed while the fake is still there


@pytest.fixture
def macos(monkeypatch):
    return Quartz().load("macos", "_core_graphics", monkeypatch)


# Windows


def test_windows_wakes_for_input_already_peeked_at_but_not_for_its_drag_timer(windows):
    windows.queue = windows.QS_TIMER
    windows.desktop.wait(MS)
    assert windows.woken_by == "timer"
    windows.module.MAX_WAIT_NS = PATIENCE_S * SECOND
    windows.queue = windows.QS_KEY
    windows.desktop.wait(None)
    assert windows.woken_by == "input"


@pytest.mark.parametrize(("is_new", "flags", "period_ms"), [(True, 2, None), (False, 0, 1)])
def test_windows_uses_the_finest_timer_that_it_has(windows, is_new, flags, period_ms):
    windows.has_high_resolution = is_new
    windows.module.sleep_ns(MS)
    assert (windows.timer_flags, windows.period_ms) == (flags, period_ms)


def test_windows_gives_each_thread_one_timer_and_closes_it(windows):
    for _ in range(2):
        thread = threading.Thread(target=lambda: [windows.module.sleep_ns(1) for _ in range(3)])
        thread.start()
        thread.join()
    assert len(set(windows.timers)) == 2
    assert windows.closed == windows.timers


def test_windows_steps_the_loop_only_during_a_drag_and_passes_on_its_exceptions(windows):
    windows.meanwhile = lambda: sys.exit(3)
    windows.dispatch_timer()
    assert windows.failures == []
    windows.gui_flags = 2
    windows.dispatch_timer()
    assert [failure.code for failure in windows.failures] == [3]


def test_windows_tells_freeglut_once_each_time_that_a_window_shows_maximised(windows):
    for windows.is_maximised in False, True, True, False, True:
        windows.dispatch_timer()
    windows.desktop.hide_current_window()
    for windows.is_maximised in False, True:
        windows.dispatch_timer()
    assert windows.posted == [(0x18, 1, 0), (0x5, 2, 0x0420_0780)] * 2


def test_windows_has_the_exact_rate_of_each_monitor(windows):
    assert [windows.desktop.refresh_hz(x, 0) for x in (0, 2000)] == [60_000 / 1001, 144]
    for windows.rates in [(0, 0)], [(1, 1)], []:
        assert windows.desktop.refresh_hz() is None


def test_windows_makes_another_spare_context_only_when_its_window_is_gone(windows):
    for _ in range(2):
        windows.desktop.make_spare_context_current()
    assert len(windows.formats) == 1
    windows.formats.clear()
    windows.desktop.make_spare_context_current()
    assert windows.desktop.is_spare_context_current()


def test_windows_hides_the_current_window(windows):
    windows.desktop.hide_current_window()
    assert windows.hidden == [windows.WINDOW]


def test_windows_corrects_only_the_titles_that_were_utf_8(windows):
    for title in "Привет 🙂".encode(), "标题".encode("gbk"), b"ASCII":
        windows.desktop.set_title(title.decode(errors="replace"))
    assert windows.title == "Привет 🙂"


def test_windows_software_renderer_has_no_swap_control(windows):
    del windows.library.wglSwapIntervalEXT, windows.library.wglGetSwapIntervalEXT
    assert windows.desktop.swap_interval() is None
    assert windows.desktop.set_swap_interval(1) is False


@pytest.mark.parametrize("answer", [None, 1, 2, 3, c_void_p(-1).value])
def test_a_drivers_odd_answer_is_no_function(monkeypatch, answer):
    platform = SimpleNamespace(GL=None, getExtensionProcedure=lambda name: answer)
    monkeypatch.setattr(native, "pyopengl_platform", lambda: platform)
    assert native.gl_address("glBlitFramebuffer") is None


@pytest.mark.parametrize("forced", ["single", "double"])
@pytest.mark.parametrize("asked", ["GLUT_SINGLE", "GLUT_DOUBLE"])
def test_programs_run_with_only_the_calls_of_gl_1_1(launch, screen, asked, forced):
    """As on Windows' own software renderer."""
    source = f"""
        from OpenGL.raw.GL.VERSION import GL_1_0, GL_1_1
        from glutpace.loop import buffers
        from glutpace.system.libraries import gl as own, gl_address
        own._find = lambda name: name in vars(GL_1_0) | vars(GL_1_1) and gl_address(name)
        buffers.Buffers._knows = lambda self, name: name == GL_LIST_INDEX
        def display():
            glClearColor(1, 0, 0, 1)
            glClear(GL_COLOR_BUFFER_BIT)
            glutSwapBuffers() if {asked} else glFlush()
        window(display, {asked})
        glutKeyboardFunc(lambda key, x, y: glutLeaveMainLoop())
        glutMainLoop()
    """
    program = launch(source, "--hud", "--buffer", forced)
    eventually(lambda: screen.pixel() == (255, 0, 0))
    screen.key("shift+F3", "shift+F5", "shift+F6", "q")
    assert program.result() == []
    assert "the overlay needs OpenGL 3" in program.stderr


# macOS


def test_macos_sleeps_end_on_time_though_the_system_stretches_each(macos):
    clock = SimpleNamespace(now_ns=0, sleeps=0, perf_counter_ns=lambda: clock.now_ns)

    def sleep(seconds):
        clock.now_ns += int(seconds * SECOND * 1.25)
        clock.sleeps += 1

    clock.sleep, macos.module.time = sleep, clock
    macos.module.sleep_ns(16 * MS)
    assert 0 <= clock.now_ns - 16 * MS < macos.module.MAX_SPIN_NS / 2
    assert clock.sleeps <= 4


def test_macos_has_the_rate_of_each_monitor(macos):
    assert [macos.desktop.refresh_hz(x, 5) for x in (0, 2000, -50)] == [59.94, None, 59.94]
    assert macos.modes_held == 0


@pytest.mark.parametrize("has_renderer", [True, False])
def test_macos_makes_one_spare_context_if_it_can(macos, has_renderer):
    macos.has_renderer = has_renderer
    for _ in range(2):
        macos.desktop.make_spare_context_current()
    assert (macos.contexts_made, macos.formats_held) == (has_renderer, 0)
    assert macos.desktop.is_spare_context_current() == has_renderer


def test_macos_refuses_other_threads_and_no_display(macos):
    with ThreadPoolExecutor(1) as thread, pytest.raises(SetupError, match="main thread"):
        thread.submit(macos.desktop.connect, None, print).result()
    macos.rates = {}
    with pytest.raises(SetupError, match="no display"):
        macos.desktop.connect(None, print)


def test_macos_has_no_extension_lookup(monkeypatch):
    monkeypatch.setattr(native, "pyopengl_platform", lambda: SimpleNamespace(GL=None))
    monkeypatch.setattr(native, "sys", SimpleNamespace(platform="darwin"))
    assert native.gl_address("glBindSampler") is None

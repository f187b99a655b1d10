"""Importing this before glutpace's GLUT makes freeglut look and behave like Apple's."""

import atexit
import ctypes
import heapq
import itertools
import os
import select
import sys
import time

from glutpace.backend.apple_glut import AppleGlut
from glutpace.loop.instance import the_loop
from glutpace.system import glut_api
from glutpace.system.libraries import glut_address, glut_library
from glutpace.system.linux import glx, x11
from glutpace.system.native import Library, ffi, pyopengl_platform, symbol_address

FREEGLUT_ONLY = """
MainLoopEvent Exit SetOption GetModeValues InitErrorFunc InitWarningFunc InitContext CloseFunc
BitmapString BitmapHeight StrokeString StrokeHeight StrokeWidthf StrokeLengthf SetMenuFont
LeaveFullScreen FullScreenToggle MouseWheelFunc PositionFunc AppStatusFunc Multi SetVertexAttrib
"""
RARE_SHAPES = "Cylinder", "RhombicDodecahedron", "SierpinskiSponge", "Teacup", "Teaspoon"

_library = glut_library()
free = Library(lambda name: symbol_address(_library, name), glut_api.ALL)

passes = 0
interruptions = []  # each runs inside the next pass, as AppKit's own code would
_idle = _display = None
_timers = []
_order = itertools.count()
_close_callbacks = {}
_closed_by_button = set()
_menus = {}  # freeglut's numbers, by Apple's


class _Restricted:
    def __getattr__(self, name):
        hidden = tuple(f"glut{word}" for word in FREEGLUT_ONLY.split())
        if name.startswith(hidden) or name.endswith(RARE_SHAPES):
            raise AttributeError(name)
        return getattr(_library, name)


pyopengl_platform().GLUT = _Restricted()


def _fatal(message):
    print(f"GLUT Fatal Error: {message}", file=sys.stderr, flush=True)
    os._exit(1)


apple = Library(glut_address, glut_api.ALL + glut_api.APPLE_ONLY)
apple.has = lambda name: name == "glutCheckLoop" or bool(glut_address(name))


def _replaces(function):
    setattr(apple, function.__name__, function)


def _fire_timers():
    now = time.perf_counter()
    while _timers and _timers[0][0] <= now:
        *_, function, value = heapq.heappop(_timers)
        function(value)


def _next_timer_s():
    return max(0, _timers[0][0] - time.perf_counter()) if _timers else 1e6


def track_until(condition):
    """As while a menu is open or a window is resized: nothing runs but timers."""
    while not condition():
        time.sleep(_next_timer_s())
        _fire_timers()


def quit_application():
    ctypes.CDLL(None).exit(0)


@_replaces
def glutIdleFunc(function):
    global _idle
    _idle = function


@_replaces
def glutTimerFunc(delay_ms, function, value):
    heapq.heappush(_timers, (time.perf_counter() + delay_ms / 1000, next(_order), function, value))


@_replaces
def glutCheckLoop():
    global passes, _display
    passes += 1
    _fire_timers()  # before it chooses how long to wait, as -limitDateForMode: does
    _display = _display or glx.glXGetCurrentDisplay()
    if not _idle and not x11.XPending(_display):
        select.select([x11.XConnectionNumber(_display)], (), (), _next_timer_s())
    _fire_timers()
    free.glutMainLoopEvent()
    if _display:
        x11.XPending(_display)  # which also sends what is queued
    while interruptions:
        interruptions.pop()()
    if _idle:
        _idle()


@_replaces
def glutInit(count, arguments):
    free.glutInit(count, arguments)  # a second call is fatal
    free.glutSetOption(0x1F9, 2)  # closing a window is the program's affair
    os.chdir("/")
    atexit.register(free.glutExit)  # or freeglut would do so after Python has shut down


@ffi.callback("void(void)")
def _on_close():
    if function := _close_callbacks.pop(free.glutGetWindow(), None):
        _closed_by_button.add(free.glutGetWindow())
        function()


@_replaces
def glutWMCloseFunc(function):
    if not free.glutGet(0x75):  # GLUT_WINDOW_PARENT
        _close_callbacks[free.glutGetWindow()] = function
        free.glutWMCloseFunc(_on_close)


@_replaces
def glutDestroyWindow(number):
    _close_callbacks.pop(number, None)
    if number not in _closed_by_button:
        free.glutDestroyWindow(number)


@_replaces
def glutCreateMenu(function):
    number = next(number for number in itertools.count(1) if number not in _menus)
    _menus[number] = free.glutCreateMenu(function)
    return number


@_replaces
def glutDestroyMenu(number):
    del _menus[number]  # windows keep the menu itself


@_replaces
def glutSetMenu(number):
    free.glutSetMenu(_menus[number])


@_replaces
def glutGetMenu():
    return next((ours for ours, theirs in _menus.items() if theirs == free.glutGetMenu()), 0)


def _needing_utf8(function):
    def checked(text, *rest):
        if text.decode(errors="ignore").encode() != text:
            _fatal("out of memory")
        return function(text, *rest)

    return checked


for _name in "glutCreateWindow", "glutSetWindowTitle", "glutAddMenuEntry":
    setattr(apple, _name, _needing_utf8(getattr(free, _name)))
the_loop(AppleGlut(apple))

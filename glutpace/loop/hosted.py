"""The same loop on Apple's GLUT, which lacks freeglut's calls and alone can wait for input.

Apple's glutMainLoop does nothing but repeat glutCheckLoop, and never returns. So the loop repeats
that call itself, with GLUT's timers to end each wait, and exceptions leave it as on any system.
"""

import atexit
import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from time import perf_counter_ns
from typing import Any

from glutpace.errors import SetupError, warn_once
from glutpace.loop.lifecycle import Windows
from glutpace.loop.session import Session
from glutpace.system.libraries import gl, glut, glut_address
from glutpace.system.native import Library, callback, ffi, symbol_address
from glutpace.timing.units import MS, NEVER

MARGIN_NS = 2 * MS  # GLUT's timers are this rough, so the desktop does the end of a wait
MAX_WAIT_NS = 50 * MS  # neither a signal nor another thread can end a wait
MAX_SHARED_WAIT_NS = 4 * MS  # once another thread has tried to

STROKE_HEIGHT = 152.381
BITMAP_HEIGHTS = {
    "8_BY_13": 14,
    "9_BY_15": 16,
    "TIMES_ROMAN_10": 14,
    "TIMES_ROMAN_24": 29,
    "HELVETICA_10": 14,
    "HELVETICA_12": 16,
    "HELVETICA_18": 23,
}
# Apple's GLUT ends the process on text that is not UTF-8. This is what each call is given.
ENCODINGS = {
    **dict.fromkeys(["glutCreateWindow", "glutSetWindowTitle", "glutSetIconTitle"], "utf-8"),
    **dict.fromkeys(["glutAddMenuEntry", "glutChangeToMenuEntry"], "latin-1"),
    **dict.fromkeys(["glutAddSubMenu", "glutChangeToSubMenu"], "latin-1"),
}

apple = Library(
    glut_address,
    """
    void glutCheckLoop(void)
    void glutIdleFunc(void (*)(void))
    void glutTimerFunc(unsigned delay_ms, void (*)(int value), int value)
    """,
)
libc = Library(
    lambda name: symbol_address(ctypes.CDLL(None), name),
    """
    int __cxa_atexit(void (*)(void *), void *argument, void *owner)
    void __cxa_finalize(void *owner)
    """,
)


class Host:
    """Takes over the desktop's waiting, and gives `glut` the calls that the loop relies on."""

    def __init__(self, session: Session, windows: Windows, meanwhile: Callable[[], None]) -> None:
        if not apple.has("glutCheckLoop"):
            raise SetupError("this GLUT library cannot share its main loop: install freeglut")
        self._session, self._meanwhile = session, meanwhile
        self._wait_briefly = session.desktop.wait
        vars(session.desktop).update(wait=self.wait, wake=self.wake)
        self._max_wait_ns = MAX_WAIT_NS
        self._until_ns = 0  # when the pass in progress is to end
        self._alarms_ns: list[int] = []  # of GLUT's timers, which cannot be cancelled
        self._on_alarm = callback("void(*)(int)", self._ring, session.fail)
        self._on_idle = callback("void(*)(void)", lambda: None, session.fail)
        glut.override("glutMainLoopEvent", lambda: self._pass(MAX_WAIT_NS, self._on_idle))
        _Lifetimes(session, windows)
        _add_extras()
        _run_exit_handlers_on_quit()

    def wait(self, timeout_ns: int | None) -> None:
        block_ns = NEVER if timeout_ns is None else timeout_ns - MARGIN_NS
        if block_ns < MS:
            self._wait_briefly(timeout_ns)
        else:
            self._session.run(self._pass, min(block_ns, self._max_wait_ns), ffi.NULL)

    def wake(self) -> None:
        if threading.current_thread() is not threading.main_thread():
            self._max_wait_ns = MAX_SHARED_WAIT_NS

    def _pass(self, duration_ns: int, idle: Any) -> None:
        """With an idle callback, glutCheckLoop never waits; with none, until input or a timer."""
        self._until_ns = perf_counter_ns() + duration_ns
        self._arm(self._until_ns)
        apple.glutIdleFunc(idle)
        apple.glutCheckLoop()

    def _arm(self, due_ns: int) -> None:
        now_ns = perf_counter_ns()
        self._alarms_ns = [alarm_ns for alarm_ns in self._alarms_ns if alarm_ns > now_ns + MS]
        if due_ns < min(self._alarms_ns, default=NEVER) - MS:
            apple.glutTimerFunc(max(0, due_ns - now_ns) // MS, self._on_alarm, 0)
            self._alarms_ns.append(due_ns)

    def _ring(self, _: int) -> None:
        if self._session.depth:
            # GLUT may fire a timer just before it starts to wait, and then needs another.
            self._arm(max(self._until_ns, perf_counter_ns() + MARGIN_NS))
            if perf_counter_ns() > self._until_ns + MARGIN_NS:  # a menu or a resize has the loop
                self._meanwhile()


class _Lifetimes:
    """Makes GLUT, its windows and its menus begin and end as freeglut's do.

    Apple's close callback only reports the button, and is not called when a window is destroyed.
    """

    def __init__(self, session: Session, windows: Windows) -> None:
        self._windows = windows
        self._on_close: Any = None
        self._on_button = callback(
            "void(*)(void)", lambda: self._destroy_window(glut.glutGetWindow()), session.fail
        )
        self._game = 0
        self._dead_menus: list[int] = []
        self._attached: dict[tuple[int, int], int] = {}  # menus, by window and button
        stand_ins: dict[str, Callable[..., object]] = {
            "glutInit": self._init,
            "glutWMCloseFunc": self._listen_for_close,
            "glutDestroyWindow": self._destroy_window,
            "glutEnterGameMode": self._enter_game_mode,
            "glutLeaveGameMode": self._leave_game_mode,
            "glutAttachMenu": self._attach_menu,
            "glutDestroyMenu": self._destroy_menu,
        }
        self._real = {name: getattr(glut, name) for name in stand_ins}
        for name, stand_in in (stand_ins | {"glutExit": self._exit}).items():
            glut.override(name, stand_in)

    def _init(self, *arguments: object) -> None:
        if init := self._real.pop("glutInit", None):  # it stays initialised for good
            init(*arguments)

    def _exit(self) -> None:
        while self._windows.all:
            self._destroy_window(next(iter(self._windows.all)))  # parents come first
        while self._dead_menus:
            self._real["glutDestroyMenu"](self._dead_menus.pop())
        glut.glutMainLoopEvent()  # windows leave the screen only in a pass

    def _listen_for_close(self, on_close: Any) -> None:
        self._on_close = on_close
        self._real["glutWMCloseFunc"](self._on_button)

    def _destroy_window(self, number: int) -> None:
        self._report_closing(number)
        self._real["glutDestroyWindow"](number)

    def _enter_game_mode(self) -> int:
        self._game = int(self._real["glutEnterGameMode"]())
        return self._game

    def _leave_game_mode(self) -> None:
        self._report_closing(self._game)
        self._real["glutLeaveGameMode"]()

    def _report_closing(self, number: int) -> None:
        if window := self._windows.all.get(number):
            for child in [other for other in self._windows.all.values() if other.parent is window]:
                self._report_closing(child.number)
            with window.made_current():
                self._on_close()
            self._attached = {key: menu for key, menu in self._attached.items() if key[0] != number}

    def _attach_menu(self, button: int) -> None:
        self._attached[glut.glutGetWindow(), button] = glut.glutGetMenu()
        self._real["glutAttachMenu"](button)

    def _destroy_menu(self, number: int) -> None:
        """Only detaches it for now, or Apple's GLUT would give its number to the next menu."""
        self._dead_menus.append(number)
        for (window, button), menu in self._attached.items():
            if menu == number:
                with self._windows.all[window].made_current():
                    glut.glutDetachMenu(button)


def _add_extras() -> None:
    """The commonest of freeglut's own calls. The rest raise an error that names them."""
    glut.override("glutBitmapHeight", _bitmap_height)
    glut.override("glutBitmapString", _bitmap_string)
    glut.override("glutStrokeHeight", lambda font: STROKE_HEIGHT)
    glut.override("glutStrokeString", _stroke_string)
    for name in "glutBitmapLength", "glutStrokeLength":
        glut.override(name, partial(_longest_line, getattr(glut, name)))
    for name in "glutSetOption", "glutSetMenuFont", "glutMouseWheelFunc":
        glut.override(name, partial(_do_without, name))
    for name, encoding in ENCODINGS.items():
        glut.override(name, partial(_with_utf8, getattr(glut, name), encoding))


@cache
def _bitmap_height(font: int) -> int:
    from OpenGL.GLUT import fonts

    (name,) = (name for name in BITMAP_HEIGHTS if vars(fonts)[f"GLUT_BITMAP_{name}"].value == font)
    return BITMAP_HEIGHTS[name]


def _bitmap_string(font: int, text: bytes) -> None:
    *lines, last = text.split(b"\n")
    for line in lines:
        _bitmap_string(font, line)
        gl.glBitmap(0, 0, 0, 0, -glut.glutBitmapLength(font, line), -_bitmap_height(font), ffi.NULL)
    for character in last:
        glut.glutBitmapCharacter(font, character)


def _stroke_string(font: int, text: bytes) -> None:
    *lines, last = text.split(b"\n")
    for line in lines:
        gl.glPushMatrix()
        _stroke_string(font, line)
        gl.glPopMatrix()
        gl.glTranslatef(0, -STROKE_HEIGHT, 0)
    for character in last:
        glut.glutStrokeCharacter(font, character)


def _longest_line(length: Callable[[int, bytes], int], font: int, text: bytes) -> int:
    return max(length(font, line) for line in text.split(b"\n"))


def _do_without(name: str, *_: object) -> None:
    warn_once(name, f"Apple's GLUT has no {name}, so this call does nothing")


def _with_utf8(function: Callable[..., object], encoding: str, *arguments: object) -> object:
    return function(
        *(a.decode(encoding, "replace").encode() if isinstance(a, bytes) else a for a in arguments)
    )


def _run_exit_handlers_on_quit() -> None:
    """Quit, in the application's menu, calls C's exit. Logs and output must not be lost."""
    is_armed = True

    def on_c_exit(_: object) -> None:
        if is_armed:
            atexit.unregister(disarm)
            atexit._run_exitfuncs()
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()

    def disarm() -> None:
        """C must not call into a Python that has shut down, and forgets only what it has run."""
        nonlocal is_armed
        is_armed = False
        libc.__cxa_finalize(handler)

    handler = ffi.callback("void(void *)", on_c_exit)
    libc.__cxa_atexit(handler, ffi.NULL, handler)
    atexit.register(disarm)
